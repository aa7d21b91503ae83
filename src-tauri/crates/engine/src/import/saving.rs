//! Saves the records of one file in batches, each under its own id or merged into the paper that it is.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use almanac_domain::{Collection, Document, IdKind, Progress, Result, Shelf, Stage, digest};
use almanac_search::cut;
use almanac_store::{Records, Saved, names_of};

use super::{Import, merge};

const BATCH: usize = 250;

/// The documents that the import's earlier files gave.
pub type Fresh = HashSet<(Collection, String)>;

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
    /// The notes that were edited here and in their file.
    conflicts: Vec<String>,
}

impl<'a> Batch<'a> {
    pub fn new(file: &'a Path, collection: Collection, total: usize) -> Self {
        let (waiting, met, ids, conflicts) = Default::default();
        Self { file, collection, total, done: 0, waiting, met, ids, conflicts }
    }

    fn save(&mut self, records: &Records, shelf: &Shelf, original: Option<&[u8]>, fresh: &Fresh) -> Result<Vec<Saved>> {
        let waiting = std::mem::take(&mut self.waiting);
        let held = records.namesakes(shelf, &waiting)?;
        let mut by_name: HashMap<String, Vec<&Document>> = HashMap::new();
        for document in held.iter().filter(|held| !held.sample) {
            for name in names_of(document).into_iter().chain([document.id.clone()]) {
                by_name.entry(name).or_default().push(document);
            }
        }
        let taken: HashSet<&str> = held.iter().map(|held| held.id.as_str()).collect();
        let (mut saving, mut earlier, mut superseded) = (Vec::new(), Vec::new(), Vec::new());
        for incoming in waiting {
            let named = [incoming.id.clone()].into_iter().chain(names_of(&incoming));
            let candidates = named.filter_map(|name| by_name.get(&name)).flatten().copied();
            let candidates: Vec<&Document> =
                candidates.filter(|held| !self.ids.contains(&held.id) && !superseded.contains(&held.id)).collect();
            let found = merge::find(&incoming, &candidates, self.collection == Collection::Papers);
            let is_free = !taken.contains(&*incoming.id) && !self.ids.contains(&incoming.id);
            let document = match found {
                Some(held) if is_free && merge::id_kind(&incoming) > merge::id_kind(held) => {
                    superseded.push(held.id.clone());
                    records.move_marks(shelf, &held.id, &incoming.id)?;
                    Document { id: incoming.id.clone(), ..merge::combine(held, &incoming, false) }
                }
                Some(held) => self.updated(records, shelf, held, &incoming, fresh)?,
                None if is_free || merge::id_kind(&incoming) == IdKind::Own && !self.ids.contains(&incoming.id) => {
                    incoming
                }
                None => Document { id: self.free_id(records, shelf, &incoming.id)?, ..incoming },
            };
            // A PDF that stood alone, because its title was misread, is now part of its record.
            let is_absorbed = |held: &&&Document| {
                let is_bare = merge::id_kind(held) == IdKind::FileName && held.id != document.id;
                is_bare && held.details.original.is_some() && held.details.original == document.details.original
            };
            superseded.extend(candidates.iter().filter(is_absorbed).map(|held| held.id.clone()));
            if let Some((digest, bytes)) = document.details.original.as_ref().zip(original) {
                records.keep_original(shelf, digest, bytes)?;
            }
            self.ids.insert(document.id.clone());
            earlier.push(found);
            let passages = cut(self.collection, &document);
            saving.push((document, passages));
        }
        if !superseded.is_empty() {
            superseded.sort();
            superseded.dedup();
            records.erase_documents(shelf, &superseded)?;
        }
        let outcomes = records.save_documents(shelf, &saving)?;
        for digest in earlier.iter().flatten().filter_map(|held| held.details.original.as_ref()) {
            records.release_original(shelf, digest)?;
        }
        let outcomes = outcomes.into_iter().zip(earlier);
        Ok(outcomes
            .map(|(saved, held)| if held.is_some() && saved == Saved::Added { Saved::Updated } else { saved })
            .collect())
    }

    fn updated(
        &mut self,
        records: &Records,
        shelf: &Shelf,
        held: &Document,
        incoming: &Document,
        fresh: &Fresh,
    ) -> Result<Document> {
        let is_fresh = !incoming.is_full_text() && fresh.contains(&(self.collection, held.id.clone()));
        let mut document = match &held.details.edited {
            Some(imported) if self.collection != Collection::Papers => {
                self.conflicts.extend((*imported != digest(incoming.text.as_bytes())).then(|| held.title.clone()));
                held.clone()
            }
            _ => merge::combine(held, incoming, is_fresh),
        };
        let has_moved = |from: &String| held.is_full_text() == incoming.is_full_text() && !Path::new(from).exists();
        if let Some(file) =
            incoming.file.as_ref().filter(|_| held.file != incoming.file && held.file.as_ref().is_some_and(has_moved))
        {
            records.set_source_file(shelf, &held.id, file)?;
            document.file = Some(file.clone());
        }
        Ok(document)
    }

    /// `a/todo.md` must not overwrite `b/todo.md`, nor one bibliography's `smith2020` another's.
    fn free_id(&self, records: &Records, shelf: &Shelf, id: &str) -> Result<String> {
        let mut number = 2;
        loop {
            let numbered = format!("{id}-{number}");
            if !self.ids.contains(&numbered) && records.document(shelf, &numbered)?.is_none() {
                return Ok(numbered);
            }
            number += 1;
        }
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
            self.problem(batch.file, format!("line {line}: an earlier record has the id '{id}' too, and was kept. Give this one an id of its own."));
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
        for title in &batch.conflicts {
            self.problem(batch.file, format!("“{title}” was edited in Almanac, and in this file too. The edit was kept; remove the note to import the file."));
        }
        let mut ids = Vec::from_iter(batch.ids);
        ids.sort();
        let documents: Vec<_> = ids.into_iter().map(|id| (batch.collection, id)).collect();
        self.fresh.extend(documents.clone());
        Ok(documents)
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
        for saved in self.desk.store().write(|records| batch.save(records, &shelf, original, &self.fresh))? {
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
