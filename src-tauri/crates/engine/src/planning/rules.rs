//! The sentences in force: those of the policy and of a planner's memories, each with its rules.

use std::sync::Arc;

use almanac_domain::{Authority, Origin, Result, RuledSentence};
use almanac_plan::Catalogue;
use almanac_store::Records;

use super::Planning;
use super::rule_reader::{Saved, Sentence};

impl Planning<'_> {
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
            let saved = if policy.sample { Saved::WithSample } else { Saved::At(&policy.changed_at) };
            sentences = self.reader(records, catalogue, Authority::Policy)?.read(&policy.text, None, saved);
        }
        let mut memories = records.memories(self.planner())?;
        memories.retain(|memory| !memory.is_removed());
        memories.sort_by(|left, right| left.changed_at.cmp(&right.changed_at));
        let reader = self.reader(records, catalogue, Authority::Preference)?;
        for memory in memories {
            let saved = if memory.origin == Origin::Sample { Saved::WithSample } else { Saved::At(&memory.changed_at) };
            sentences.extend(reader.read(&memory.note, Some(&memory.id), saved));
        }
        Ok(sentences)
    }
}
