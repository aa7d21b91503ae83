//! Cuts the policy or a memory into sentences, and gives each its rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use almanac_domain::{Authority, Effect, Result, Rule, RuledSentence, now};
use almanac_plan::Catalogue;
use almanac_sentences::memory::document::{Statement, statements};
use almanac_sentences::memory::in_context;
use almanac_sentences::rules::{Reading, describe};
use almanac_store::{Records, Setting};
use jiff::civil::Date;

use super::reading_cache::LEAST_WORTH_WRITING;
use super::rule_corrections::Corrections;
use super::{Planning, last_day};

/// The data's last day when each sentence with dates was saved. "Until January" counts from it.
type WrittenOn = BTreeMap<String, Date>;

/// A sentence with the rules in force, and with what the reader made of it.
#[derive(Debug, Clone)]
pub(super) struct Sentence {
    pub ruled: RuledSentence,
    pub reading: Reading,
    pub is_heading: bool,
    /// None for the sample's, and for one that is not saved.
    pub saved_at: Option<String>,
}

impl Sentence {
    /// It was read as rules, or set by hand.
    fn is_understood(&self) -> bool {
        self.ruled.corrected || !self.reading.rules.is_empty()
    }
}

/// Whether a text is stored, and since when.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Saved<'a> {
    No,
    WithSample,
    At(&'a str),
}

/// Reads the texts of one authority.
pub(super) struct Reader<'a> {
    planning: &'a Planning<'a>,
    catalogue: &'a Arc<Catalogue>,
    authority: Authority,
    corrections: Corrections,
    written_on: WrittenOn,
}

impl Reader<'_> {
    pub fn read(&self, text: &str, memory: Option<&str>, saved: Saved) -> Vec<Sentence> {
        let mut found = Vec::new();
        let mut previous: Option<&str> = None;
        for statement in statements(text) {
            // The sentence before may name this one's items, if they share a line.
            let earlier = previous.filter(|previous| share_a_line(text, previous, statement.sentence));
            let whole = self.sentence(&statement, earlier, memory, saved);
            previous = if statement.is_heading { None } else { Some(statement.words) };
            if whole.is_understood() {
                found.push(whole);
                continue;
            }
            // It may be a list without full stops, so each of its lines is read alone.
            let mut lines: Vec<Sentence> =
                statement.lines().iter().map(|line| self.sentence(line, None, memory, saved)).collect();
            // A last line that is no rule may be the tail of a wrapped sentence, and qualify it.
            if lines.last().is_some_and(Sentence::is_understood) {
                unsure_after_unread_line(&mut lines);
                found.extend(lines);
            } else {
                found.push(whole);
            }
        }
        found
    }

    fn sentence(&self, statement: &Statement, earlier: Option<&str>, memory: Option<&str>, saved: Saved) -> Sentence {
        let saved_at = if let Saved::At(moment) = saved { Some(moment) } else { None };
        let mut reading = Reading::default();
        if !statement.is_heading {
            let words = self.planning.without_own_name(statement.words);
            let day = self.day_of(statement.sentence, saved_at);
            reading = self.planning.reading((earlier, words), self.catalogue, self.authority, day, saved != Saved::No);
            reading = in_context(reading, statement, self.catalogue);
        }
        let by_hand = self.corrections.get(statement.sentence);
        let rules = match by_hand {
            Some(rules) => rules.clone(),
            None if reading.sure => reading.rules.clone(),
            None => Vec::new(),
        };
        let ruled = RuledSentence {
            authority: self.authority,
            sentence: statement.sentence.to_owned(),
            memory: memory.map(str::to_owned),
            readings: rules.iter().map(|rule| describe(rule, self.catalogue.currency.as_ref())).collect(),
            corrected: by_hand.is_some(),
            rules,
        };
        Sentence { ruled, reading, is_heading: statement.is_heading, saved_at: saved_at.map(str::to_owned) }
    }

    /// Where no day was noted, as before any data was loaded, the day of saving stands in once the data has reached it.
    fn day_of(&self, sentence: &str, saved_at: Option<&str>) -> Date {
        let latest = last_day(self.catalogue);
        let saved_on = saved_at.and_then(|at| at.get(..10)?.parse::<Date>().ok());
        self.written_on.get(sentence).copied().unwrap_or(saved_on.map_or(latest, |day| day.min(latest)))
    }

    /// Reads `text` as it will be read once it has taken the place of `earlier`.
    pub fn read_new(&mut self, text: &str, earlier: &str, memory: Option<&str>) -> Vec<Sentence> {
        self.written_on.retain(|sentence, _| earlier.contains(sentence) || !text.contains(sentence));
        self.read(text, memory, Saved::No)
    }
}

/// A line that is no rule may be a heading that limits the lines below it, so those wait for the planner's yes.
fn unsure_after_unread_line(lines: &mut [Sentence]) {
    let Some(unread) = lines.iter().position(|line| line.reading.rules.is_empty()) else { return };
    for line in &mut lines[unread + 1..] {
        if !line.ruled.corrected {
            line.reading.sure = false;
            line.ruled.rules.clear();
            line.ruled.readings.clear();
        }
    }
}

fn share_a_line(text: &str, one: &str, other: &str) -> bool {
    text.lines().any(|line| line.contains(one) && line.contains(other))
}

fn has_dates(rule: &Rule) -> bool {
    rule.from.is_some() || rule.until.is_some() || matches!(rule.effect, Effect::ArriveBy(_))
}

impl<'a> Planning<'a> {
    pub(super) fn reader(
        &'a self,
        records: &Records,
        catalogue: &'a Arc<Catalogue>,
        authority: Authority,
    ) -> Result<Reader<'a>> {
        self.load_readings(records, catalogue)?;
        let written_on = records.setting(self.written_on(authority))?.unwrap_or_default();
        Ok(Reader {
            planning: self,
            catalogue,
            authority,
            corrections: self.corrections(records, authority)?,
            written_on,
        })
    }

    /// Records the day that its sentences' dates count from. To be called as `text` is saved in place of `earlier`.
    pub(crate) fn note_saved(&self, records: &Records, authority: Authority, text: &str, earlier: &str) -> Result<()> {
        if records.setting::<String>(Setting::ReaderSince)?.is_none() {
            records.set_setting(Setting::ReaderSince, &now())?;
        }
        let catalogue = self.engine().catalogue_in(records)?;
        let mut reader = self.reader(records, &catalogue, authority)?;
        let before = reader.written_on.clone();
        for Sentence { ruled, reading, .. } in reader.read_new(text, earlier, None) {
            if let Some(day) = catalogue.as_of
                && reading.rules.iter().any(has_dates)
            {
                reader.written_on.entry(ruled.sentence).or_insert(day);
            }
        }
        self.write_readings(records, &catalogue, LEAST_WORTH_WRITING)?;
        if reader.written_on == before {
            return Ok(());
        }
        records.set_setting(self.written_on(authority), &reader.written_on)
    }

    /// "Priya prefers…" is Priya's own preference, and says nothing of another planner's buys.
    pub(super) fn without_own_name<'s>(&self, sentence: &'s str) -> &'s str {
        match sentence.split_once(' ') {
            Some((first, rest)) if first.to_lowercase() == self.planner().as_str() => rest,
            _ => sentence,
        }
    }

    fn written_on(&self, authority: Authority) -> Setting<'_> {
        if authority == Authority::Policy { Setting::PolicyDays } else { Setting::PreferenceDays(self.planner()) }
    }
}
