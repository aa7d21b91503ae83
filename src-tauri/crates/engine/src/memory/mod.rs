//! A planner's memories: every change is a new version, so every change can be undone.

mod matching;
mod proposals;

use almanac_domain::{Error, Memory, MemoryChange, Offer, Origin, Result, SavedMemory, new_id, now};
use almanac_store::Records;
pub(crate) use matching::{Match, to_forget};

use crate::{Desk, checked_text};

const MOST_CHARACTERS: usize = 2000;

/// Where a change to memory was asked for.
#[derive(Debug, Clone, Copy)]
pub struct Place<'a> {
    pub origin: Origin,
    pub thread: Option<&'a str>,
}

impl From<Origin> for Place<'_> {
    fn from(origin: Origin) -> Self {
        Self { origin, thread: None }
    }
}

/// A memory is one line, so that it cannot pose as several in a list.
pub(crate) fn checked_note(note: &str) -> Result<String> {
    let lines: Vec<&str> = note.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    checked_text("A memory", &lines.join(" "), MOST_CHARACTERS)
}

impl Desk {
    /// All of them, oldest first.
    pub fn memories(&self) -> Result<Vec<Memory>> {
        self.memories_where(|memory| !memory.is_removed())
    }

    pub fn removed_memories(&self) -> Result<Vec<Memory>> {
        self.memories_where(Memory::is_removed)
    }

    fn memories_where(&self, wanted: fn(&Memory) -> bool) -> Result<Vec<Memory>> {
        Ok(self.store().read(|records| records.memories(&self.planner))?.into_iter().filter(wanted).collect())
    }

    /// Oldest first.
    pub fn memory_history(&self, id: &str) -> Result<Vec<Memory>> {
        self.store().read(|records| self.versions(records, id)).map(|(versions, _)| versions)
    }

    /// Saves at once. If the note repeats or contradicts an older one, the result offers to replace that.
    pub fn add_memory<'a>(&self, note: &str, place: impl Into<Place<'a>>) -> Result<SavedMemory> {
        let note = checked_note(note)?;
        let memories = self.memories()?;
        if let Some(same) = memories.iter().find(|memory| matching::same_words(&memory.note, &note)) {
            return Ok(SavedMemory { memory: same.clone(), already_saved: true, proposal: None });
        }
        self.save_and_compare(&note, memories, |records| self.first_version(records, &note, place.into()))
    }

    pub fn edit_memory(&self, id: &str, note: &str, origin: Origin) -> Result<SavedMemory> {
        let note = checked_note(note)?;
        let (mut this, others): (Vec<Memory>, _) = self.memories()?.into_iter().partition(|memory| memory.id == id);
        if let Some(memory) = this.pop().filter(|memory| memory.note == note) {
            return Ok(SavedMemory { memory, already_saved: true, proposal: None });
        }
        self.save_and_compare(&note, others, |records| {
            self.next_version(records, &self.live(records, id)?, &note, MemoryChange::Edited, origin.into())
        })
    }

    pub fn remove_memory<'a>(&self, id: &str, place: impl Into<Place<'a>>) -> Result<Memory> {
        self.write(|records| {
            let memory = self.live(records, id)?;
            self.next_version(records, &memory, &memory.note, MemoryChange::Removed, place.into())
        })
    }

    /// Goes back to the wording of `version`. Without one, brings back a removed memory or else the wording before.
    pub fn restore_memory(&self, id: &str, version: Option<u32>, origin: Origin) -> Result<Memory> {
        self.write(|records| {
            let (versions, latest) = self.versions(records, id)?;
            let wanted = match version {
                Some(version) => versions.iter().find(|memory| memory.version == version).ok_or_else(|| {
                    Error::not_found(format!("This memory has versions 1 to {}, and no {version}.", latest.version))
                })?,
                None if latest.is_removed() => &latest,
                None => versions.iter().rfind(|memory| memory.note != latest.note).unwrap_or(&latest),
            };
            if wanted.note == latest.note && !latest.is_removed() {
                return Ok(latest.clone());
            }
            self.next_version(records, &latest, &wanted.note, MemoryChange::Restored, origin.into())
        })
    }

    /// Takes back the change that made `version`, if nothing has happened to the memory since.
    pub fn undo_memory_change(&self, id: &str, version: u32, origin: Origin) -> Result<Memory> {
        self.write(|records| {
            let (versions, latest) = self.versions(records, id)?;
            if latest.version != version {
                return Err(Error::conflict(
                    "This memory has changed since. Its history, under Memory, has every version.",
                ));
            }
            match versions.iter().nth_back(1).filter(|before| !before.is_removed()) {
                Some(before) => {
                    self.next_version(records, &latest, &before.note, MemoryChange::Restored, origin.into())
                }
                None => self.next_version(records, &latest, &latest.note, MemoryChange::Removed, origin.into()),
            }
        })
    }

    fn save_and_compare(
        &self,
        note: &str,
        others: Vec<Memory>,
        save: impl FnOnce(&Records) -> Result<Memory>,
    ) -> Result<SavedMemory> {
        let overlap = matching::overlap(note, others, self.engine.embedder().as_deref())?;
        self.write(|records| {
            let memory = save(records)?;
            let offer = overlap.map(|(older, overlap)| Offer::Replace { older, newer: memory.clone(), overlap });
            let proposal = offer.map(|offer| self.propose_in(records, offer)).transpose()?;
            Ok(SavedMemory { memory, already_saved: false, proposal })
        })
    }

    pub(crate) fn first_version(&self, records: &Records, note: &str, place: Place) -> Result<Memory> {
        let memory = version(new_id(), 1, note, MemoryChange::Added, place);
        records.add_memory_version(&self.planner, &memory).map(|()| memory)
    }

    fn next_version(
        &self,
        records: &Records,
        latest: &Memory,
        note: &str,
        change: MemoryChange,
        place: Place,
    ) -> Result<Memory> {
        let memory = version(latest.id.clone(), latest.version + 1, note, change, place);
        records.add_memory_version(&self.planner, &memory).map(|()| memory)
    }

    /// All versions, and the latest. Another planner's memory gets the same answer as one that never was.
    fn versions(&self, records: &Records, id: &str) -> Result<(Vec<Memory>, Memory)> {
        let versions = records.memory_versions(&self.planner, id)?;
        let latest = versions.last().cloned();
        let missing = || Error::not_found(format!("You have no memory '{id}'. `almanac memory list` shows yours."));
        Ok((versions, latest.ok_or_else(missing)?))
    }

    fn live(&self, records: &Records, id: &str) -> Result<Memory> {
        let (_, latest) = self.versions(records, id)?;
        if latest.is_removed() {
            return Err(Error::not_found(format!("The memory '{id}' has been removed. Restore it first.")));
        }
        Ok(latest)
    }
}

fn version(id: String, version: u32, note: &str, change: MemoryChange, place: Place) -> Memory {
    let thread = place.thread.map(str::to_owned);
    Memory {
        id,
        note: note.to_owned(),
        version,
        change,
        origin: place.origin,
        thread,
        changed_at: now(),
        last_used_at: None,
    }
}
