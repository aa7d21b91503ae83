//! Watched folders. A scan compares each file's size and time with the last scan's, which works on any drive and
//! misses nothing that happened while Almanac was closed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use almanac_domain::{Collection, Error, ImportReport, Monitor, Problem, Result, WatchedFolder, now};
use almanac_store::{Folder, Records, SeenFile};
use jiff::Timestamp;

use super::files::Listing;
use super::{Import, Tables, merge};
use crate::Desk;
use crate::planning::Unseen;

impl Desk {
    pub fn watch_folder(&self, path: &Path, collection: Option<Collection>) -> Result<()> {
        let path = path.canonicalize().map_err(|error| Error::io("watch", path, &error))?;
        if !path.is_dir() {
            return Err(Error::invalid(format!("{} is a file. Name a folder to watch.", path.display())));
        }
        self.write(|records| {
            let watched = records.folders(&self.planner)?;
            match watched.iter().find(|held| path.starts_with(&held.path) || Path::new(&held.path).starts_with(&path)) {
                Some(held) => {
                    Err(Error::conflict(format!("{} is watched already. Stop watching it first.", held.path)))
                }
                None => records.add_folder(
                    &self.planner,
                    &Folder { path: path.display().to_string(), collection, ..Folder::default() },
                ),
            }
        })
    }

    /// Its documents stay.
    pub fn unwatch_folder(&self, path: &Path) -> Result<()> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned());
        let was_watched = self.write(|records| records.remove_folder(&self.planner, &path.display().to_string()))?;
        was_watched.then_some(()).ok_or_else(|| {
            Error::not_found(format!("{} is not watched. `almanac watch list` shows the folders.", path.display()))
        })
    }

    pub fn watched_folders(&self) -> Result<Vec<WatchedFolder>> {
        let describe = |folder: Folder| {
            let problems = folder.files.iter().flat_map(|(file, seen)| {
                seen.problems.iter().map(|message| Problem { file: file.clone(), message: message.clone() })
            });
            let (problems, away) = (problems.collect(), is_away(&folder));
            WatchedFolder {
                files: folder.files.len(),
                waiting: folder
                    .files
                    .iter()
                    .filter(|(_, seen)| seen.waiting_since.is_some())
                    .map(|(file, _)| file.clone())
                    .collect(),
                problems,
                away,
                path: folder.path,
                collection: folder.collection,
            }
        };
        Ok(self.store().read(|records| records.folders(&self.planner))?.into_iter().map(describe).collect())
    }

    /// Imports what is new or changed in the watched folders, and removes what has left them.
    pub fn scan_folders(&self, monitor: &dyn Monitor) -> Result<ImportReport> {
        let folders = self.store().read(|records| records.folders(&self.planner))?;
        let mut import = Import::new(self, &Tables::Hold, monitor);
        let outcome = folders.iter().filter(|folder| !is_away(folder)).try_for_each(|folder| import.scan(folder));
        if import.report == ImportReport::default() && outcome.is_ok() {
            return Ok(import.report);
        }
        import.finish(outcome)
    }
}

/// An unplugged drive leaves no folder, or an empty one.
fn is_away(folder: &Folder) -> bool {
    Path::new(&folder.path).read_dir().map_or(true, |mut entries| entries.next().is_none() && !folder.files.is_empty())
}

fn stamp(file: &Path) -> Option<String> {
    let metadata = file.metadata().ok()?;
    let changed = metadata.modified().ok()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    Some(format!("{} {}", metadata.len(), changed.as_nanos()))
}

impl Import<'_> {
    fn scan(&mut self, folder: &Folder) -> Result<()> {
        let listing = Listing::of(Path::new(&folder.path));
        // Stamped before they are read, so that a file that is still being written is read again.
        let stamps: BTreeMap<PathBuf, String> =
            listing.files.into_iter().filter_map(|file| stamp(&file).map(|stamp| (file, stamp))).collect();
        // Any import may have settled the columns of a file that waits, or been that file.
        let has_waiting = folder.files.values().any(|seen| seen.waiting_since.is_some());
        let imports = if has_waiting { self.desk.planning().data_imports()?.len() } else { 0 };
        let is_changed = |(file, stamp): &(&PathBuf, &String)| {
            let seen = folder.files.get(&*file.to_string_lossy());
            seen.is_none_or(|seen| seen.stamp != **stamp || seen.waiting_since.is_some_and(|since| since != imports))
        };
        let changed: Vec<PathBuf> = stamps.iter().filter(is_changed).map(|(file, _)| file.clone()).collect();
        let outcome = self.files(changed, folder.collection);
        let waiting = self.take_tables()?;

        let mut scanned = folder.clone();
        for (file, mut documents) in std::mem::take(&mut self.done) {
            let (stamp, path) = (stamps[&file].clone(), file.display().to_string());
            let problems = self.report.problems.iter().filter(|problem| problem.file == path);
            let problems: Vec<String> = problems.map(|problem| problem.message.clone()).collect();
            // What a damaged file held before has not left it.
            let before = folder.files.get(&path).filter(|_| !problems.is_empty());
            documents.extend(before.into_iter().flat_map(|seen| seen.documents.clone()));
            let documents = Vec::from_iter(HashSet::<_>::from_iter(documents));
            let waiting_since = waiting.get(&path).copied();
            scanned.files.insert(path, SeenFile { stamp, documents, problems, waiting_since });
        }
        if outcome.is_ok() && listing.faults.is_empty() && !is_away(folder) {
            let present: HashSet<_> = stamps.keys().map(|file| file.to_string_lossy()).collect();
            scanned.files.retain(|file, _| present.contains(file.as_str()));
        }
        if scanned != *folder {
            let desk = self.desk;
            self.report.removed += desk.store().write(|records| desk.record_scan(records, folder, &scanned))?;
        }
        outcome
    }

    /// Imports the planning files that need no look, oldest first. Gives the others, each with the number of imports.
    fn take_tables(&mut self) -> Result<HashMap<String, usize>> {
        let saved_at = |file: &str| Timestamp::try_from(Path::new(file).metadata().ok()?.modified().ok()?).ok();
        let files = std::mem::take(&mut self.report.to_preview).into_iter();
        let mut files: Vec<(Timestamp, String)> = files.filter_map(|file| Some((saved_at(&file)?, file))).collect();
        files.sort();
        let planning = self.desk.planning();
        let mut waiting = Vec::new();
        for (saved_at, file) in files {
            let path = Path::new(&file);
            let outcome = self.surviving(path, |import| planning.import_unseen(path, saved_at, &mut import.report))?;
            if let Some(Unseen::Waits(reason)) = outcome {
                self.problem(path, reason);
                self.report.to_preview.push(file.clone());
                waiting.push(file);
            }
        }
        let imports = if waiting.is_empty() { 0 } else { planning.data_imports()?.len() };
        Ok(waiting.into_iter().map(|file| (file, imports)).collect())
    }
}

impl Desk {
    /// Gives the number of documents removed. One that was edited, or that another source gave too, stays.
    fn record_scan(&self, records: &Records, before: &Folder, after: &Folder) -> Result<usize> {
        if !records.remove_folder(&self.planner, &after.path)? {
            return Ok(0);
        }
        records.add_folder(&self.planner, after)?;
        let present: HashSet<_> = after.files.values().flat_map(|seen| &seen.documents).collect();
        let mut removed = 0;
        for (collection, id) in
            before.files.values().flat_map(|seen| &seen.documents).filter(|it| !present.contains(it))
        {
            let shelf = self.shelf(*collection);
            let Some(document) = records.document(&shelf, id)? else { continue };
            let is_from_here = document.file.as_ref().is_some_and(|file| Path::new(file).starts_with(&after.path));
            if is_from_here && document.details.edited.is_none() && merge::origins(&document).len() == 1 {
                removed += usize::from(records.remove_document(&shelf, id, &now())?);
            }
        }
        Ok(removed)
    }
}
