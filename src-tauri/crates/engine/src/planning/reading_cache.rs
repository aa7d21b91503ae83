//! What the reader made of each sentence. Every draft needs them all, and reading is the slow part, so they are kept:
//! in memory, and among the planner's own records, where an erasure takes them too. They are derived.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Weak};

use almanac_domain::{Authority, Result, Rule, UserId, fingerprint};
use almanac_plan::Catalogue;
use almanac_sentences::rules::{Reading, reading_after, reading_on};
use almanac_store::{Records, Setting};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Planning;
use super::catalogue::corrections;

/// A limit is needed, because the preview reads a sentence at each pause in a planner's typing.
const MOST_IN_MEMORY: usize = 20_000;
/// While a sentence is being saved, fewer new readings than this are not worth the wait for the record to be written.
pub(super) const LEAST_WORTH_WRITING: usize = 8;

/// One planner's, in one catalogue. Each goes by the fingerprint of its words, authority and day.
#[derive(Default)]
pub(super) struct ReadingCache {
    catalogue: Weak<Catalogue>,
    planner: UserId,
    /// Of the build and of the records that the catalogue is made of.
    stamp: u64,
    known: HashMap<u64, Reading>,
    /// Those of saved sentences, and how many of them the record has.
    saved: HashSet<u64>,
    written: usize,
}

#[derive(Serialize, Deserialize)]
struct Record {
    stamp: u64,
    readings: BTreeMap<u64, Stored>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Stored(Vec<Rule>, bool, Vec<String>, Option<String>);

impl ReadingCache {
    fn is_of(&self, catalogue: &Arc<Catalogue>, planner: &UserId) -> bool {
        self.catalogue.ptr_eq(&Arc::downgrade(catalogue)) && self.planner == *planner
    }

    fn unwritten(&self) -> usize {
        self.saved.len() - self.written
    }
}

impl Planning<'_> {
    /// Stores the reading of every sentence in force, so that the next launch need not build the grammar.
    pub fn keep_readings(&self) -> Result<()> {
        self.rules()?;
        if self.engine().planning.readings.lock().unwritten() == 0 {
            return Ok(());
        }
        self.engine().store.write(|records| {
            // Another program may have erased the planner meanwhile.
            if !records.profiles()?.iter().any(|profile| profile.id == *self.planner()) {
                return Ok(());
            }
            self.write_readings(records, &self.engine().catalogue_in(records)?, 1)
        })
    }

    pub(super) fn load_readings(&self, records: &Records, catalogue: &Arc<Catalogue>) -> Result<()> {
        let kept = &self.engine().planning.readings;
        let is_loaded = |it: &ReadingCache| it.is_of(catalogue, self.planner()) && it.known.len() <= MOST_IN_MEMORY;
        if is_loaded(&kept.lock()) {
            return Ok(());
        }
        let edits = format!("{:?}", corrections(records)?);
        let stamp = fingerprint(catalogue.ledger().import_ids().chain([env!("PLANNING_BUILD"), &edits]));
        let (catalogue, planner) = (Arc::downgrade(catalogue), self.planner().clone());
        let mut readings = ReadingCache { catalogue, planner, stamp, ..ReadingCache::default() };
        // Another build's record may not even parse.
        let record = records.setting::<Record>(Setting::Readings(self.planner())).ok().flatten();
        if let Some(record) = record
            && record.stamp == stamp
        {
            for (key, Stored(rules, sure, unmatched, nearest)) in record.readings {
                readings.known.insert(key, Reading { rules, sure, unmatched, nearest });
                readings.saved.insert(key);
            }
        }
        readings.written = readings.saved.len();
        *kept.lock() = readings;
        Ok(())
    }

    /// `earlier` is the sentence before it in its paragraph, which may name its items.
    pub(super) fn reading(
        &self,
        (earlier, words): (Option<&str>, &str),
        catalogue: &Arc<Catalogue>,
        authority: Authority,
        day: Date,
        is_saved: bool,
    ) -> Reading {
        let read = || match earlier {
            Some(earlier) => reading_after(earlier, words, catalogue, authority, day),
            None => reading_on(words, catalogue, authority, day),
        };
        let mut readings = self.engine().planning.readings.lock();
        if !readings.is_of(catalogue, self.planner()) {
            return read();
        }
        let key = fingerprint([earlier.unwrap_or_default(), words, &format!("{authority:?} {day}")]);
        if is_saved {
            readings.saved.insert(key);
        }
        readings.known.entry(key).or_insert_with(read).clone()
    }

    /// Does nothing unless the record lacks at least `least_new` of them.
    pub(super) fn write_readings(&self, records: &Records, catalogue: &Arc<Catalogue>, least_new: usize) -> Result<()> {
        let mut readings = self.engine().planning.readings.lock();
        if !readings.is_of(catalogue, self.planner()) || readings.unwritten() < least_new {
            return Ok(());
        }
        let mut record = Record { stamp: readings.stamp, readings: BTreeMap::new() };
        for (key, reading) in readings.known.iter().filter(|(key, _)| readings.saved.contains(key)) {
            let Reading { rules, sure, unmatched, nearest } = reading.clone();
            let stored = Stored(rules, sure, unmatched, nearest);
            // A float may come back from JSON one bit off, so only a reading that survives the round trip is stored.
            let back = serde_json::to_string(&stored).and_then(|json| serde_json::from_str::<Stored>(&json));
            if back.is_ok_and(|back| back == stored) {
                record.readings.insert(*key, stored);
            }
        }
        readings.written = readings.saved.len();
        drop(readings);
        records.set_setting(Setting::Readings(self.planner()), &record)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Desk, Engine, Places};

    fn open(home: &tempfile::TempDir) -> Desk {
        let engine = Engine::open(Places::find(Some(home.path().join("home"))).unwrap()).unwrap();
        engine.open_profile("priya").unwrap()
    }

    /// How many sentences in force had to be read anew.
    fn read_anew(desk: &Desk) -> usize {
        desk.planning().rules().unwrap();
        desk.engine().planning.readings.lock().unwritten()
    }

    #[test]
    fn after_they_are_kept_the_next_launch_reads_no_sentence_and_has_the_same_rules() {
        let home = tempfile::TempDir::new().unwrap();
        open(&home).engine().load_sample().unwrap();
        let first = open(&home);
        assert!(read_anew(&first) > 0);
        first.planning().keep_readings().unwrap();

        let next = open(&home);
        assert_eq!(read_anew(&next), 0);
        assert_eq!(next.planning().rules().unwrap(), first.planning().rules().unwrap());
    }
}
