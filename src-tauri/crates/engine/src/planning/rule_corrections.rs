//! The rules that a planner has set by hand for a sentence, in place of what it is read as.

use std::collections::BTreeMap;

use almanac_domain::{Authority, Error, Result, Rule};
use almanac_store::{Records, Setting};

use super::Planning;
use super::rule_reader::Saved;
use super::scopes::check;

/// By sentence, so that a correction lapses when its sentence is rewritten.
pub(crate) type Corrections = BTreeMap<String, Vec<Rule>>;

impl Planning<'_> {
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

    /// Corrects the last sentence of a new memory to `rules`, unless it is read so already.
    pub(crate) fn ensure_rules(&self, records: &Records, note: &str, rules: &[Rule]) -> Result<()> {
        let catalogue = self.engine().catalogue_in(records)?;
        let sentences = self.reader(records, &catalogue, Authority::Preference)?.read(note, None, Saved::No);
        match sentences.last() {
            Some(last) if last.ruled.rules != rules => {
                self.set_correction(records, Authority::Preference, &last.ruled.sentence, Some(rules.to_vec()))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn corrections(&self, records: &Records, authority: Authority) -> Result<Corrections> {
        Ok(records.setting(self.corrected_rules(authority))?.unwrap_or_default())
    }

    fn corrected_rules(&self, authority: Authority) -> Setting<'_> {
        if authority == Authority::Policy { Setting::PolicyRules } else { Setting::PreferenceRules(self.planner()) }
    }
}
