//! Brings files into the library. Each batch commits by itself and an unchanged record is skipped, so running the
//! same import again is how it resumes.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use almanac_domain::{
    Collection, Document, Error, ErrorCode, ImportReport, ImportRequest, Monitor, Problem, Progress, Result, Stage,
    fingerprint,
};
use almanac_formats::{EXTENSIONS, Entry};
use almanac_search::cut;
use almanac_store::{Saved, Setting};
use walkdir::WalkDir;

use crate::{Desk, TableRequest};

const MOST_FILE_BYTES: u64 = 1 << 30;
const BATCH: usize = 250;

const TABLE_EXTENSIONS: [&str; 3] = ["xlsx", "xls", "gz"];

/// What an import does with a file of sales, visits or stock.
#[derive(Debug, Clone)]
pub enum Tables {
    /// Lists it in the report, for the planner to preview.
    Hold,
    /// If the request names a kind of table, every file is read as that.
    Import(TableRequest),
}

struct Import<'a> {
    desk: &'a Desk,
    tables: &'a Tables,
    monitor: &'a dyn Monitor,
    report: ImportReport,
    /// The content of every id that this import has met.
    seen: HashMap<(Collection, String), u64>,
}

impl Desk {
    /// Saves the records and makes them searchable by keyword. [`crate::Engine::embed_pending`] does the rest.
    pub fn import(&self, request: &ImportRequest, tables: &Tables, monitor: &dyn Monitor) -> Result<ImportReport> {
        let absolute =
            |path: &String| std::path::absolute(path).map_or(path.clone(), |path| path.display().to_string());
        let resumable = ImportRequest { paths: request.paths.iter().map(absolute).collect(), ..request.clone() };
        self.write(|records| records.set_setting(Setting::UnfinishedImport(&self.planner), &resumable))?;

        let mut import = Import { desk: self, tables, monitor, report: ImportReport::default(), seen: HashMap::new() };
        match request.paths.iter().try_for_each(|path| import.path(Path::new(path), request.collection)) {
            Ok(()) => self.dismiss_unfinished_import()?,
            Err(error) if error.code == ErrorCode::Cancelled => import.report.cancelled = true,
            Err(error) => return Err(error),
        }
        let report = import.report;
        for collection in &report.collections {
            self.engine.candidates.prepare(&self.shelf(*collection))?;
        }
        tracing::info!(report.added, report.updated, report.unchanged, problems = report.problems.len(), "imported");
        Ok(report)
    }

    pub fn dismiss_unfinished_import(&self) -> Result<()> {
        self.store().write(|records| records.clear_setting(Setting::UnfinishedImport(&self.planner)))
    }
}

impl Import<'_> {
    fn path(&mut self, path: &Path, collection: Option<Collection>) -> Result<()> {
        let files = if path.is_dir() { self.files_in(path) } else { vec![path.to_owned()] };
        for file in files {
            self.stop_if_cancelled()?;
            match self.file(&file, collection) {
                Err(error) if !matches!(error.code, ErrorCode::Cancelled | ErrorCode::Storage) => {
                    self.problem(&file, error.message)
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn file(&mut self, file: &Path, collection: Option<Collection>) -> Result<()> {
        let bytes = read_bytes(file)?;
        if collection.is_none() && self.is_table(file, &bytes) {
            return match self.tables {
                Tables::Import(request) => self.desk.engine.import_table_bytes(file, &bytes, request, &mut self.report),
                Tables::Hold => {
                    self.report.to_preview.push(file.display().to_string());
                    Ok(())
                }
            };
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let contents = almanac_formats::read(&name, &bytes, collection)?;
        contents.problems.into_iter().for_each(|message| self.problem(file, message));
        self.save(file, contents.collection, contents.entries)
    }

    fn is_table(&self, file: &Path, bytes: &[u8]) -> bool {
        let is_told =
            matches!(self.tables, Tables::Import(request) if request.choices != almanac_tables::Choices::default());
        let may_be = file.extension().is_none() || ends_in(file, &["csv", "tsv", "txt", "text", "tab", "dat"]);
        is_told
            || ends_in(file, &TABLE_EXTENSIONS)
            || may_be && almanac_tables::glance(bytes, None).is_some_and(|glance| glance.kind.is_some())
    }

    /// Skips hidden files, and says how many others it left out.
    fn files_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let (mut files, mut others) = (Vec::new(), Vec::new());
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
            match entry.map(walkdir::DirEntry::into_path) {
                Ok(path) if !path.is_file() => {}
                Ok(path) if ends_in(&path, &EXTENSIONS) || ends_in(&path, &TABLE_EXTENSIONS) => files.push(path),
                Ok(path) => others.push(path),
                Err(error) => {
                    self.problem(folder, format!("Part of the folder cannot be read: {error}. Check its permissions."))
                }
            }
        }
        let kinds = "Almanac reads JSON Lines, JSON, CSV, XLSX, Markdown and text.";
        match others.first() {
            Some(first) => self.problem(
                folder,
                format!("Left out {} of another kind, such as {}. {kinds}", others.len(), first.display()),
            ),
            None if files.is_empty() => self.problem(folder, format!("The folder holds no files. {kinds}")),
            None => {}
        }
        files
    }

    fn save(&mut self, file: &Path, collection: Collection, entries: Vec<Entry>) -> Result<()> {
        let shelf = self.desk.shelf(collection);
        let origin = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned()).display().to_string();
        let mut documents = Vec::new();
        for Entry { mut document, line } in entries {
            document.file = Some(origin.clone());
            if line.is_none() {
                document.id = self.id_of_whole_file(collection, &document)?;
            }
            let content = document.content_fingerprint();
            match self.seen.get(&(collection, document.id.clone())) {
                None => {
                    self.seen.insert((collection, document.id.clone()), content);
                    documents.push(document);
                }
                Some(earlier) if *earlier == content => self.report.unchanged += 1,
                Some(_) => {
                    let (line, id) = (line.unwrap_or(1), &document.id);
                    self.problem(file, format!("line {line}: an earlier record has the id '{id}' too, and was kept. Give this one an id of its own."));
                }
            }
        }
        if !documents.is_empty() && !self.report.collections.contains(&collection) {
            self.report.collections.push(collection);
        }
        for (index, batch) in documents.chunks(BATCH).enumerate() {
            self.stop_if_cancelled()?;
            let batch: Vec<_> = batch.iter().map(|document| (document.clone(), cut(collection, document))).collect();
            for saved in self.desk.store().write(|records| records.save_documents(&shelf, &batch))? {
                *match saved {
                    Saved::Added => &mut self.report.added,
                    Saved::Updated => &mut self.report.updated,
                    Saved::Unchanged => &mut self.report.unchanged,
                } += 1;
            }
            let done = (index * BATCH + batch.len()) as u64;
            self.monitor.report(Progress { stage: Stage::Saving, done, total: documents.len() as u64 });
        }
        Ok(())
    }

    /// The file's name, unless a different file of that name has it: `a/todo.md` must not overwrite `b/todo.md`.
    fn id_of_whole_file(&self, collection: Collection, document: &Document) -> Result<String> {
        let shelf = self.desk.shelf(collection);
        let by_path = format!("{}-{:08x}", document.id, fingerprint(&document.file) as u32);
        self.desk.store().read(|records| {
            let is_another = |held: Document| held.file != document.file && held.text != document.text;
            let taken = records.document(&shelf, &by_path)?.is_some()
                || records.document(&shelf, &document.id)?.is_some_and(is_another);
            Ok(if taken { by_path.clone() } else { document.id.clone() })
        })
    }

    fn stop_if_cancelled(&self) -> Result<()> {
        if self.monitor.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    fn problem(&mut self, file: &Path, message: String) {
        self.report.problems.push(Problem { file: file.display().to_string(), message });
    }
}

fn ends_in(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|end| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// A text file in any common encoding.
pub fn read_text(file: &Path) -> Result<String> {
    almanac_formats::decode(&read_bytes(file)?)
}

pub(crate) fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    use std::io::Read;
    let too_large = || Error::bad_input("The file is larger than 1 GiB. Split it, and import the parts.");
    let unreadable = |error| Error::io("read", file, &error);
    let opened = fs::File::open(file).map_err(unreadable)?;
    if opened.metadata().map_err(unreadable)?.len() > MOST_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::new();
    opened.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MOST_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}
