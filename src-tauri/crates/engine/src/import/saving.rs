//! Saves the records of one file in batches, each under its own id or merged into the paper that it is.

use std::collections::HashSet;
use std::path::Path;

use almanac_domain::{Collection, Document, IdKind, Problem, Progress, Result, Shelf, Stage, now};
use almanac_search::cut;
use almanac_store::{Records, Saved};

use super::placing::{Notice, Placing};
use super::{Earlier, Import, merge};

const BATCH: usize = 250;

pub struct Batch<'a> {
    file: &'a Path,
    collection: Collection,
    total: usize,
    done: usize,
    waiting: Vec<Document>,
    /// The id and content of each of the file's records so far.
    met: HashSet<(String, u64)>,
    /// The documents that they became. No two records of one file are merged.
    ids: HashSet<String>,
    notices: Vec<Notice>,
}

impl<'a> Batch<'a> {
    pub fn new(file: &'a Path, collection: Collection, total: usize) -> Self {
        let (waiting, met, ids, notices) = Default::default();
        Self { file, collection, total, done: 0, waiting, met, ids, notices }
    }

    fn save(
        &mut self,
        records: &Records,
        shelf: &Shelf,
        original: Option<&[u8]>,
        earlier: &mut Earlier,
    ) -> Result<Vec<Saved>> {
        let waiting = std::mem::take(&mut self.waiting);
        let suggested: Vec<String> = waiting.iter().flat_map(|it| earlier.moves.suggest(self.collection, it)).collect();
        let held = records.merge_candidates(shelf, &waiting, &suggested)?;
        let mut placing = Placing::new(records, shelf, &held, &mut self.ids, earlier);
        let (mut saving, mut was_held) = (Vec::new(), Vec::new());
        for incoming in waiting {
            let (document, is_update) = placing.place(incoming)?;
            if let Some((digest, bytes)) = document.details.original.as_ref().zip(original) {
                records.keep_original(shelf, digest, bytes)?;
            }
            let passages = cut(self.collection, &document);
            saving.push((document, passages));
            was_held.push(is_update);
        }
        let Placing { merged, replaced, notices, .. } = placing;
        self.notices.extend(notices);
        records.keep_versions(shelf, &replaced, &now())?;
        if !merged.is_empty() {
            records.erase_documents(shelf, &merged)?;
        }
        let outcomes = records.save_documents(shelf, &saving)?.into_iter().zip(was_held);
        Ok(outcomes.map(|(saved, held)| if held && saved == Saved::Added { Saved::Updated } else { saved }).collect())
    }
}

impl Import<'_> {
    /// `original` is the document's PDF.
    pub(super) fn add(
        &mut self,
        batch: &mut Batch,
        document: Document,
        line: Option<usize>,
        original: Option<Vec<u8>>,
    ) -> Result<()> {
        batch.done += 1;
        let (id, content) = (document.id.clone(), document.content_fingerprint());
        let is_own = merge::id_kind(&document) == IdKind::Own;
        let earlier = is_own.then(|| *self.seen.entry((batch.collection, id.clone())).or_insert(content));
        if earlier.is_some_and(|earlier| earlier != content) {
            let line = line.unwrap_or(1);
            self.problem(
                batch.file,
                format!(
                    "line {line}: an earlier record has the id '{id}' too, and was kept. Give this one an id of its \
                     own."
                ),
            );
            return Ok(());
        }
        if !batch.met.insert((id, content)) {
            self.report.unchanged += 1;
            return Ok(());
        }
        if original.is_some() {
            self.flush(batch, None)?;
        }
        batch.waiting.push(document);
        if original.is_some() || batch.waiting.len() == BATCH { self.flush(batch, original.as_deref()) } else { Ok(()) }
    }

    /// Gives the documents that the file's records became.
    pub(super) fn close(&mut self, mut batch: Batch) -> Result<Vec<(Collection, String)>> {
        self.flush(&mut batch, None)?;
        self.tell(batch.file, &batch.notices);
        let mut ids = Vec::from_iter(batch.ids);
        ids.sort();
        let documents: Vec<_> = ids.into_iter().map(|id| (batch.collection, id)).collect();
        self.earlier.fresh.extend(documents.clone());
        Ok(documents)
    }

    fn tell(&mut self, file: &Path, notices: &[Notice]) {
        const MOST_NAMED: usize = 20;
        let mut warnings = Vec::new();
        for notice in notices {
            match notice {
                Notice::Conflict { title } => self.problem(
                    file,
                    format!(
                        "“{title}” was edited in Almanac, and in this file too. The edit was kept; remove the note to \
                         import the file."
                    ),
                ),
                Notice::Beside { title, other, id } => warnings.push(format!(
                    "“{title}” is not a version of “{other}”, which came under the same name. Both are kept, the new \
                     one as '{id}'."
                )),
                Notice::Replaced { title, id } => warnings.push(format!(
                    "'{id}' was “{title}”, and its content is now another. The earlier version is under Removed and \
                     replaced (`almanac removed`)."
                )),
            }
        }
        if warnings.len() > MOST_NAMED {
            let more = warnings.split_off(MOST_NAMED).len();
            warnings.push(format!("{more} more records came under the name or id of another work. Nothing was lost."));
        }
        let file = file.display().to_string();
        self.report.warnings.extend(warnings.into_iter().map(|message| Problem { file: file.clone(), message }));
    }

    fn flush(&mut self, batch: &mut Batch, original: Option<&[u8]>) -> Result<()> {
        if batch.waiting.is_empty() {
            return Ok(());
        }
        self.stop_if_cancelled()?;
        if !self.report.collections.contains(&batch.collection) {
            self.report.collections.push(batch.collection);
        }
        let shelf = self.desk.shelf(batch.collection);
        for saved in self.desk.store().write(|records| batch.save(records, &shelf, original, &mut self.earlier))? {
            *match saved {
                Saved::Added => &mut self.report.added,
                Saved::Updated => &mut self.report.updated,
                Saved::Unchanged => &mut self.report.unchanged,
            } += 1;
        }
        if batch.total > 1 {
            self.monitor.report(Progress { stage: Stage::Saving, done: batch.done as u64, total: batch.total as u64 });
        }
        Ok(())
    }
}
