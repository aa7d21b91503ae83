//! What a sentence of a memory or the policy does to the draft.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Authority, Currency, Rule, RuledSentence};

/// Of a memory, or of the policy as a whole.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Effects {
    /// Code holds some item to a rule of it.
    pub enforced: bool,
    /// Its rules in plain words, or why it has none.
    pub reading: String,
    /// How many items its rules cover.
    pub items: usize,
    pub sentences: Vec<SentenceEffect>,
    /// Absent where nothing was drafted to find out.
    pub impact: Option<Impact>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SentenceEffect {
    #[serde(flatten)]
    pub ruled: RuledSentence,
    pub standing: Standing,
    pub reading: String,
    pub items: usize,
    /// The sentences that overrule it or that it overrules, and what else stands in its way.
    pub warnings: Vec<String>,
    pub suggestion: Option<SuggestedRules>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Enforced,
    /// Its reading is unsure, and waits for a yes.
    Waiting,
    Advice,
    Heading,
    Expired,
    CoversNothing,
    /// On every line that it covers.
    Overruled,
}

/// Rules that are enforced only after a yes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SuggestedRules {
    pub source: SuggestionSource,
    pub rules: Vec<Rule>,
    pub reading: String,
    pub items: usize,
    /// What a yes would do.
    pub impact: Option<Impact>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SuggestionSource {
    Unsure,
    Nearest,
    Model,
    Habit,
}

impl SuggestedRules {
    /// The reading, with where it comes from and what it would do.
    pub fn introduced(&self) -> String {
        let source = match self.source {
            SuggestionSource::Unsure => "It may mean",
            SuggestionSource::Nearest => "The nearest rule is",
            SuggestionSource::Model => "The language model proposes",
            SuggestionSource::Habit => "The rule is",
        };
        let impact = self.impact.iter().flat_map(|impact| [Some(&impact.summary), impact.warning.as_ref()]).flatten();
        impact.fold(format!("{source} “{}”", self.reading), |text, more| format!("{text} {more}"))
    }
}

/// The draft of the whole catalogue, without some rules and with them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Impact {
    pub lines_moved: usize,
    pub units_before: f64,
    pub units_after: f64,
    /// Both are absent if no line that is ordered has a cost.
    pub cost_before: Option<f64>,
    pub cost_after: Option<f64>,
    pub currency: Option<Currency>,
    /// The largest moves, largest first.
    pub largest: Vec<MovedLine>,
    pub summary: String,
    /// Present if the buy moves by more than a quarter.
    pub warning: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct MovedLine {
    pub item: String,
    pub name: String,
    pub from: f64,
    pub to: f64,
}

impl Impact {
    /// The change as a share of the buy: in money, or else in units. Infinite if there was no buy.
    pub fn share(&self) -> f64 {
        let (before, after) = self.cost_before.zip(self.cost_after).unwrap_or((self.units_before, self.units_after));
        if before == after { 0.0 } else { (after - before) / before }
    }
}

/// A sentence that an earlier release read otherwise. Today's reading is the one in force.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ChangedReading {
    pub authority: Authority,
    pub sentence: String,
    pub earlier_rules: Vec<Rule>,
    pub earlier: String,
    pub reading: String,
}

/// The names that a rule's scope can take.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ScopeNames {
    pub categories: Vec<String>,
    pub suppliers: Vec<String>,
}

/// A quantity that a planner set by hand, in place of the one that was computed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandChange {
    pub item: String,
    pub name: String,
    pub supplier: Option<String>,
    pub category: Option<String>,
    /// The number of the saved buy; none for the draft that is being worked on.
    pub buy: Option<String>,
    pub drafted_on: Date,
    pub from: f64,
    pub to: f64,
    pub target: f64,
    pub case_pack: f64,
}

/// Changes of one kind, and the rule that would have made them.
#[derive(Debug, Clone, PartialEq)]
pub struct Habit {
    pub rule: Rule,
    pub changes: Vec<HandChange>,
}
