//! The sentences of the policy and of a planner's memories, each with its rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use almanac_domain::{Authority, Effect, Error, Origin, Result, Rule, RuledSentence, Scope, ScopeNames, now};
use almanac_plan::Catalogue;
use almanac_sentences::memory::document::{Statement, statements};
use almanac_sentences::memory::in_context;
use almanac_sentences::rules::{Reading, describe};
use almanac_store::{Records, Setting};
use jiff::civil::Date;

use super::{Planning, today};

/// By sentence, so that a correction lapses when its sentence is rewritten.
pub(crate) type Corrections = BTreeMap<String, Vec<Rule>>;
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

/// Reads the texts of one authority.
pub(super) struct Reader<'a> {
    planning: &'a Planning<'a>,
    catalogue: &'a Arc<Catalogue>,
    authority: Authority,
    corrections: Corrections,
    written_on: WrittenOn,
}

impl Reader<'_> {
    pub fn read(&self, text: &str, memory: Option<&str>, saved_at: Option<&str>) -> Vec<Sentence> {
        let mut found = Vec::new();
        let mut last: Option<&str> = None;
        for statement in statements(text) {
            let is_same_line =
                |last: &&str| text.lines().any(|line| line.contains(*last) && line.contains(statement.sentence));
            let whole = self.sentence(&statement, last.filter(is_same_line), memory, saved_at);
            last = (!statement.is_heading).then_some(statement.words);
            let is_settled = whole.ruled.corrected || !whole.reading.rules.is_empty();
            let lines = if is_settled { Vec::new() } else { statement.lines() };
            let lines: Vec<Sentence> = lines.iter().map(|line| self.sentence(line, None, memory, saved_at)).collect();
            // A last line that is no rule may be the tail of a wrapped sentence, and qualify it.
            if lines.last().is_some_and(|last| last.ruled.corrected || !last.reading.rules.is_empty()) {
                found.extend(lines.into_iter().scan(true, doubt_after_unread_line));
            } else {
                found.push(whole);
            }
        }
        found
    }

    fn sentence(
        &self,
        statement: &Statement,
        earlier: Option<&str>,
        memory: Option<&str>,
        saved_at: Option<&str>,
    ) -> Sentence {
        let mut reading = Reading::default();
        if !statement.is_heading {
            let (words, day) =
                (self.planning.without_own_name(statement.words), self.day_of(statement.sentence, saved_at));
            reading = self.planning.reading((earlier, words), self.catalogue, self.authority, day, saved_at.is_some());
            reading = in_context(reading, statement, self.catalogue);
        }
        let by_hand = self.corrections.get(statement.sentence);
        let rules = by_hand.cloned().unwrap_or_else(|| if reading.sure { reading.rules.clone() } else { Vec::new() });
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
        self.read(text, memory, None)
    }
}

/// A line that is no rule may be a heading, which the lines below it depend on.
fn doubt_after_unread_line(all_read: &mut bool, mut line: Sentence) -> Option<Sentence> {
    if !*all_read && !line.ruled.corrected {
        (line.reading.sure, line.ruled.rules, line.ruled.readings) = (false, Vec::new(), Vec::new());
    }
    *all_read &= !line.reading.rules.is_empty();
    Some(line)
}

pub(super) fn last_day(catalogue: &Catalogue) -> Date {
    catalogue.as_of.unwrap_or_else(today)
}

impl<'a> Planning<'a> {
    /// The policy's sentences, then the memories', oldest first.
    pub fn rules(&self) -> Result<Vec<RuledSentence>> {
        self.read(|records| self.rules_in(records, &self.engine().catalogue_in(records)?))
    }

    pub(super) fn rules_in(&self, records: &Records, catalogue: &Arc<Catalogue>) -> Result<Vec<RuledSentence>> {
        Ok(self.sentences_in(records, catalogue)?.into_iter().map(|sentence| sentence.ruled).collect())
    }

    pub(super) fn sentences_in(&self, records: &Records, catalogue: &Arc<Catalogue>) -> Result<Vec<Sentence>> {
        let mut sentences = Vec::new();
        if let Some(policy) = records.policy_in_force()? {
            let saved_at = (!policy.sample).then_some(policy.changed_at.as_str());
            sentences = self.reader(records, catalogue, Authority::Policy)?.read(&policy.text, None, saved_at);
        }
        let mut memories = records.memories(self.planner())?;
        memories.retain(|memory| !memory.is_removed());
        memories.sort_by(|left, right| left.changed_at.cmp(&right.changed_at));
        let reader = self.reader(records, catalogue, Authority::Preference)?;
        for memory in memories {
            let saved_at = (memory.origin != Origin::Sample).then_some(memory.changed_at.as_str());
            sentences.extend(reader.read(&memory.note, Some(&memory.id), saved_at));
        }
        Ok(sentences)
    }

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

    /// To be called as `text` is saved in place of `earlier`.
    pub(crate) fn note_saved(&self, records: &Records, authority: Authority, text: &str, earlier: &str) -> Result<()> {
        if records.setting::<String>(Setting::ReaderSince)?.is_none() {
            records.set_setting(Setting::ReaderSince, &now())?;
        }
        let catalogue = self.engine().catalogue_in(records)?;
        let mut reader = self.reader(records, &catalogue, authority)?;
        let before = reader.written_on.clone();
        for Sentence { ruled, reading, .. } in reader.read_new(text, earlier, None) {
            let has_dates =
                |rule: &Rule| rule.from.or(rule.until).is_some() || matches!(rule.effect, Effect::ArriveBy(_));
            if let Some(day) = catalogue.as_of.filter(|_| reading.rules.iter().any(has_dates)) {
                reader.written_on.entry(ruled.sentence).or_insert(day);
            }
        }
        self.write_readings(records, &catalogue)?;
        if reader.written_on == before {
            return Ok(());
        }
        records.set_setting(self.written_on(authority), &reader.written_on)
    }

    /// Sets a sentence's rules by hand; an empty list makes it advice. With none given, it is read afresh.
    pub fn correct_rules(&self, authority: Authority, sentence: &str, rules: Option<Vec<Rule>>) -> Result<()> {
        let catalogue = self.engine().catalogue()?;
        for rule in rules.iter().flatten() {
            check(rule, &catalogue)?;
        }
        if !self.rules()?.iter().any(|held| held.authority == authority && held.sentence == sentence) {
            return Err(Error::conflict("That sentence has changed in the meantime. Look at it again."));
        }
        self.desk.write(|records| self.set_correction(records, authority, sentence, rules))
    }

    pub(crate) fn set_correction(
        &self,
        records: &Records,
        authority: Authority,
        sentence: &str,
        rules: Option<Vec<Rule>>,
    ) -> Result<()> {
        let mut corrections = self.corrections(records, authority)?;
        match rules {
            Some(rules) => corrections.insert(sentence.to_owned(), rules),
            None => corrections.remove(sentence),
        };
        records.set_setting(self.corrected_rules(authority), &corrections)
    }

    /// Has a sentence of a memory that was just saved mean `rules`, however it is read.
    pub(crate) fn ensure_rules(&self, records: &Records, note: &str, rules: &[Rule]) -> Result<()> {
        let catalogue = self.engine().catalogue_in(records)?;
        let sentences = self.reader(records, &catalogue, Authority::Preference)?.read(note, None, None);
        match sentences.last() {
            Some(Sentence { ruled, .. }) if ruled.rules != rules => {
                self.set_correction(records, Authority::Preference, &ruled.sentence, Some(rules.to_vec()))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn corrections(&self, records: &Records, authority: Authority) -> Result<Corrections> {
        Ok(records.setting(self.corrected_rules(authority))?.unwrap_or_default())
    }

    pub fn scope_names(&self) -> Result<ScopeNames> {
        let catalogue = self.engine().catalogue()?;
        Ok(ScopeNames {
            categories: catalogue.categories().map(str::to_owned).collect(),
            suppliers: catalogue.supplier_names().map(str::to_owned).collect(),
        })
    }

    /// "Priya prefers…" is Priya's own preference, and says nothing of another planner's buys.
    pub(super) fn without_own_name<'s>(&self, sentence: &'s str) -> &'s str {
        let named = sentence.split_once(' ').filter(|(first, _)| first.to_lowercase() == self.planner().as_str());
        named.map_or(sentence, |(_, rest)| rest)
    }

    fn corrected_rules(&self, authority: Authority) -> Setting<'_> {
        if authority == Authority::Policy { Setting::PolicyRules } else { Setting::PreferenceRules(self.planner()) }
    }

    fn written_on(&self, authority: Authority) -> Setting<'_> {
        if authority == Authority::Policy { Setting::PolicyDays } else { Setting::PreferenceDays(self.planner()) }
    }
}

/// A rule that is set by hand or proposed must be sound, and each name in it must be in the catalogue.
pub(super) fn check(rule: &Rule, catalogue: &Catalogue) -> Result<()> {
    almanac_plan::rules::check(rule)?;
    if catalogue.items.is_empty() {
        return Ok(());
    }
    if let Effect::ReplacedBy(code) = &rule.effect {
        check_names(&Scope::Item(code.clone()), catalogue)?;
    }
    check_names(&rule.scope, catalogue)
}

fn check_names(scope: &Scope, catalogue: &Catalogue) -> Result<()> {
    match scope {
        Scope::AnyOf(scopes) | Scope::AllOf(scopes) => scopes.iter().try_for_each(|it| check_names(it, catalogue)),
        Scope::Not(scope) => check_names(scope, catalogue),
        Scope::Category(name)
        | Scope::Supplier(name)
        | Scope::Named(name)
        | Scope::Item(name)
        | Scope::Location(name)
            if covered(scope, catalogue).is_empty() =>
        {
            Err(Error::invalid(format!("No item falls under “{name}”. Check the name's spelling under Demand.")))
        }
        _ => Ok(()),
    }
}

/// The goods in a scope. One that names a location holds the items that have a line there.
pub(super) fn covered(scope: &Scope, catalogue: &Catalogue) -> Vec<usize> {
    let mut items = catalogue.items_in(scope);
    if items.is_empty() && catalogue.has_locations() && names_location(scope) {
        let lines = catalogue.per_location();
        items =
            lines.items_in(scope).iter().filter_map(|line| catalogue.find_exactly(&lines.items[*line].code)).collect();
        items.sort_unstable();
        items.dedup();
    }
    items.retain(|item| catalogue.items[*item].is_goods());
    items
}

fn names_location(scope: &Scope) -> bool {
    match scope {
        Scope::AnyOf(scopes) | Scope::AllOf(scopes) => scopes.iter().any(names_location),
        other => matches!(other, Scope::Location(_)),
    }
}
