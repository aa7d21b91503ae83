//! The sentences of the policy and of a planner's memories, each with its rules.

use std::collections::BTreeMap;

use almanac_domain::{Authority, Error, Result, Rule, RuledSentence};
use almanac_plan::rules;
use almanac_store::Setting;
use almanac_text::sentences;

use crate::Desk;

/// By sentence, so that a correction lapses when its sentence is rewritten.
type Corrections = BTreeMap<String, Vec<Rule>>;

impl Desk {
    /// The policy's sentences, then the memories', oldest first.
    pub fn rules(&self) -> Result<Vec<RuledSentence>> {
        let catalogue = self.engine.catalogue()?;
        let mut memories = self.memories()?;
        memories.sort_by(|left, right| left.changed_at.cmp(&right.changed_at));
        let policy = self.policy()?.map(|policy| (policy.text, None)).into_iter().collect();
        let preferences = memories.into_iter().map(|memory| (memory.note, Some(memory.id))).collect();
        let texts: [(Authority, Vec<_>); 2] = [(Authority::Policy, policy), (Authority::Preference, preferences)];

        let mut ruled = Vec::new();
        for (authority, texts) in texts {
            let corrections: Corrections =
                self.store().read(|records| records.setting(self.corrections(authority)))?.unwrap_or_default();
            for (text, memory) in texts {
                ruled.extend(sentences(&text).into_iter().map(|span| {
                    let sentence = text[span].to_owned();
                    let by_hand = corrections.get(&sentence);
                    let rules =
                        by_hand.cloned().unwrap_or_else(|| rules::read(self.without_own_name(&sentence), &catalogue));
                    let (readings, corrected) = (rules.iter().map(rules::describe).collect(), by_hand.is_some());
                    RuledSentence { authority, sentence, memory: memory.clone(), rules, readings, corrected }
                }));
            }
        }
        Ok(ruled)
    }

    /// Sets a sentence's rules by hand; an empty list makes it advice. With none given, it is read afresh.
    pub fn correct_rules(&self, authority: Authority, sentence: &str, rules: Option<Vec<Rule>>) -> Result<()> {
        let catalogue = self.engine.catalogue()?;
        for rule in rules.iter().flatten() {
            rules::check(rule)?;
            if !catalogue.items.is_empty() && !catalogue.items.iter().any(|item| rules::covers(&rule.scope, item)) {
                return Err(Error::invalid("No item falls under this rule. Check the name's spelling under Demand."));
            }
        }
        if !self.rules()?.iter().any(|held| held.authority == authority && held.sentence == sentence) {
            return Err(Error::conflict("That sentence has changed in the meantime. Look at it again."));
        }
        self.write(|records| {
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
        let named = sentence.split_once(' ').filter(|(first, _)| first.to_lowercase() == self.planner.as_str());
        named.map_or(sentence, |(_, rest)| rest)
    }

    fn corrections(&self, authority: Authority) -> Setting<'_> {
        if authority == Authority::Policy { Setting::PolicyRules } else { Setting::PreferenceRules(&self.planner) }
    }
}
