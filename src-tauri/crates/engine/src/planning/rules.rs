//! The sentences of the policy and of a planner's memories, each with its rules.

use std::collections::BTreeMap;

use almanac_domain::{Authority, Error, Result, Rule, RuledSentence};
use almanac_plan::Catalogue;
use almanac_sentences::rules::{describe, read};
use almanac_store::{Records, Setting};
use almanac_text::sentences;

use super::Planning;

/// By sentence, so that a correction lapses when its sentence is rewritten.
type Corrections = BTreeMap<String, Vec<Rule>>;

impl Planning<'_> {
    /// The policy's sentences, then the memories', oldest first.
    pub fn rules(&self) -> Result<Vec<RuledSentence>> {
        self.read(|records| self.rules_in(records, &*self.engine().catalogue_in(records)?))
    }

    pub(super) fn rules_in(&self, records: &Records, catalogue: &Catalogue) -> Result<Vec<RuledSentence>> {
        let mut memories = records.memories(self.planner())?;
        memories.retain(|memory| !memory.is_removed());
        memories.sort_by(|left, right| left.changed_at.cmp(&right.changed_at));
        let policy = records.policy_in_force()?.map(|policy| (policy.text, None)).into_iter().collect();
        let preferences = memories.into_iter().map(|memory| (memory.note, Some(memory.id))).collect();
        let texts: [(Authority, Vec<_>); 2] = [(Authority::Policy, policy), (Authority::Preference, preferences)];

        let mut ruled = Vec::new();
        for (authority, texts) in texts.into_iter().filter(|(_, texts)| !texts.is_empty()) {
            let corrections: Corrections = records.setting(self.corrections(authority))?.unwrap_or_default();
            for (text, memory) in texts {
                for span in sentences(&text) {
                    let sentence = text[span].to_owned();
                    let by_hand = corrections.get(&sentence);
                    let rules = by_hand.cloned().unwrap_or_else(|| read(self.without_own_name(&sentence), catalogue));
                    let readings = rules.iter().map(|rule| describe(rule, catalogue.currency.as_ref())).collect();
                    let corrected = by_hand.is_some();
                    ruled.push(RuledSentence {
                        authority,
                        sentence,
                        memory: memory.clone(),
                        rules,
                        readings,
                        corrected,
                    });
                }
            }
        }
        Ok(ruled)
    }

    /// Sets a sentence's rules by hand; an empty list makes it advice. With none given, it is read afresh.
    pub fn correct_rules(&self, authority: Authority, sentence: &str, rules: Option<Vec<Rule>>) -> Result<()> {
        let catalogue = self.engine().catalogue()?;
        for rule in rules.iter().flatten() {
            almanac_plan::rules::check(rule)?;
            if !catalogue.items.is_empty() && catalogue.items_in(&rule.scope).is_empty() {
                return Err(Error::invalid("No item falls under this rule. Check the name's spelling under Demand."));
            }
        }
        if !self.rules()?.iter().any(|held| held.authority == authority && held.sentence == sentence) {
            return Err(Error::conflict("That sentence has changed in the meantime. Look at it again."));
        }
        self.desk.write(|records| {
            let mut corrections: Corrections = records.setting(self.corrections(authority))?.unwrap_or_default();
            match rules {
                Some(rules) => corrections.insert(sentence.to_owned(), rules),
                None => corrections.remove(sentence),
            };
            records.set_setting(self.corrections(authority), &corrections)
        })
    }

    /// "Priya prefers…" is Priya's own preference, and says nothing of another planner's buys.
    fn without_own_name<'a>(&self, sentence: &'a str) -> &'a str {
        let named = sentence.split_once(' ').filter(|(first, _)| first.to_lowercase() == self.planner().as_str());
        named.map_or(sentence, |(_, rest)| rest)
    }

    fn corrections(&self, authority: Authority) -> Setting<'_> {
        if authority == Authority::Policy { Setting::PolicyRules } else { Setting::PreferenceRules(self.planner()) }
    }
}
