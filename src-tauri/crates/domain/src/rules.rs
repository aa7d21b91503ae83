//! What a sentence of the policy or of a memory means for a buy.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Rule {
    pub scope: Scope,
    pub condition: Option<Condition>,
    pub effect: Effect,
}

/// Widest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", content = "name", rename_all = "snake_case")]
pub enum Scope {
    All,
    Category(String),
    Supplier(String),
    /// The items whose names hold these words.
    Named(String),
    Item(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Condition {
    pub figure: Figure,
    pub comparison: Comparison,
    pub value: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    UniqueVisitors,
    ComparablesVisitors,
    PeakHour,
    HistoryWeeks,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Under,
    AtMost,
    AtLeast,
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum Effect {
    Stance(Stance),
    /// From 0 to 1.
    ServiceLevel(f64),
    /// In weeks.
    CoverCap(f64),
    Budget(f64),
    Promotion(TimeOfDay),
    LeastReports(u32),
    /// The service level that these costs call for. Only a request has it.
    Costs(Costs),
    /// The same, from each item's margin and this yearly share of its cost.
    HoldingRate(f64),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Costs {
    /// Of a unit for a week.
    pub holding: f64,
    /// Of a unit that is short.
    pub shortage: f64,
}

impl Effect {
    pub fn sets_service(self) -> bool {
        matches!(self, Self::Stance(_) | Self::ServiceLevel(_) | Self::Costs(_) | Self::HoldingRate(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Conservative,
    Neutral,
    Aggressive,
}

impl Stance {
    pub fn service_level(self) -> f64 {
        match self {
            Self::Conservative => 0.80,
            Self::Neutral => 0.90,
            Self::Aggressive => 0.95,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TimeOfDay {
    Morning,
    Afternoon,
    Evening,
}

/// Who set a rule, lowest precedence first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Authority {
    Preference,
    Request,
    Policy,
}

/// A sentence with its rules. One without any is advice: shown, and never enforced.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct RuledSentence {
    pub authority: Authority,
    pub sentence: String,
    /// The memory that it stands in.
    pub memory: Option<String>,
    pub rules: Vec<Rule>,
    /// Each rule in plain words.
    pub readings: Vec<String>,
    /// A planner set the rules by hand.
    pub corrected: bool,
}

/// One rule of a draft, with where it comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct RuleInForce {
    pub authority: Authority,
    /// Empty for the request's own.
    pub sentence: String,
    pub rule: Rule,
}
