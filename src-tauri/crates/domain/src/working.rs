//! The facts behind an order line: every term with its origin, the arithmetic, and what each rule did.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Currency, Days, Grain, ItemStatus, LocationStock, Reasoned};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Working {
    pub period: Grain,
    pub lead_time_days: Term,
    /// The part of the lead time that the supplier's receipts have added; below zero if they come early.
    pub days_late: f64,
    pub review_days: Term,
    /// The supplier's next closure, if it is near.
    pub closure: Option<Closure>,
    /// The end of the item's season, if it falls within the horizon or just before.
    #[ts(type = "string | null")]
    pub season_ends: Option<Date>,
    /// The day on which the request ends the horizon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<String>", optional)]
    pub until: Option<Date>,
    /// The part of the lead time that a rule has added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub days_added: Option<f64>,
    pub on_hand: Term,
    pub committed: Term,
    /// The arrivals that count.
    pub on_order: Term,
    pub backorders: Term,
    pub minimum: Term,
    pub case_pack: Term,
    /// At the quantity that is ordered, in the line's currency.
    pub unit_cost: Option<Term>,
    /// The quantity from which `unit_cost` holds, where it is a price break's.
    pub price_break: Option<f64>,
    /// Present where `unit_cost` was converted from another currency.
    pub exchange: Option<Exchange>,
    /// Empty unless a file names them.
    pub locations: Vec<LocationStock>,
    pub arrivals: Vec<Arrival>,
    pub basis: Basis,
    /// The rules whose scope holds the item, strongest first.
    pub rules: Vec<RuleOutcome>,
    /// What rules did to the quantity once it was sized, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub moves: Vec<RuleMove>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct RuleMove {
    /// An index of the draft's `rules`.
    pub rule: usize,
    pub from: f64,
    pub to: f64,
}

impl Working {
    pub fn days_to_arrival(&self) -> f64 {
        self.lead_time_days.value + self.closure.map_or(0.0, |closure| closure.delays_this)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Closure {
    pub days: Days,
    /// The days by which it delays an order of today, and the next order.
    pub delays_this: f64,
    pub delays_next: f64,
    /// For the goods to come before it.
    #[ts(type = "string")]
    pub last_day_to_order: Date,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Term {
    pub value: f64,
    pub origin: TermOrigin,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TermOrigin {
    /// Nothing states it, so it is assumed.
    Default,
    File(String),
    /// The file of the supplier's terms.
    SupplierFile(String),
    Edit,
    SupplierEdit,
    Request,
    /// Buys that were marked as placed.
    PlacedBuys,
    /// A rule of the policy, or a preference.
    Rule,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Exchange {
    pub currency: Currency,
    pub unit_cost: f64,
    pub rate: f64,
}

/// Goods that are on order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Arrival {
    pub units: f64,
    #[ts(type = "string | null")]
    pub due: Option<Date>,
    /// Of the purchase order.
    pub number: Option<String>,
    /// From a buy that was marked as placed, and not from a file.
    pub placed: bool,
    pub state: ArrivalState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ArrivalState {
    Counted,
    AfterHorizon,
    /// A placed buy that was due before the latest count, which is taken to hold it.
    Received,
    /// Of a placed buy, and booked in since the latest count. It counts.
    Delivered,
}

impl ArrivalState {
    pub fn counts(self) -> bool {
        matches!(self, Self::Counted | Self::Delivered)
    }
}

/// What the quantity rests on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "nearly every line has a forecast, so a box would save nothing")]
pub enum Basis {
    /// The item's status allows no order.
    Status(ItemStatus),
    /// By the item with this code.
    Replaced(String),
    NoForecast,
    Forecast(Sizing),
}

/// From the forecast to whole cases.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Sizing {
    /// The planner's own forecast, in units a period.
    pub own_forecast: Option<Reasoned>,
    /// The latest periods, which were left out as a stock-out.
    pub stock_out_periods: usize,
    /// The code of the item whose history it has taken over.
    pub inherits: Option<String>,
    /// The names of the uplifts within the horizon.
    pub uplifts: Vec<String>,
    /// Present if customers do not wait.
    pub lost_sales: Option<LostSales>,
    /// The most that a cap on cover allows in stock and on order, whether it cut the line or not.
    pub ceiling: Option<f64>,
    /// The expected demand that the shelf cannot meet before the order comes.
    pub short_before_arrival: f64,
    /// Demand over the horizon.
    pub expected: f64,
    pub need: f64,
    /// The need, raised to the minimum and rounded up to cases.
    pub rounded: f64,
    /// Present where a cap on cover cut the line.
    pub cap: Option<CoverLimit>,
    /// Present where a rule set the target, in place of the service level's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub ruled_target: Option<RuleMove>,
    /// The most that rules allow on this line, whether they cut it or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub most: Option<f64>,
    /// The rules' multiple, in whole cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub multiple: Option<f64>,
}

/// Means over the projected stock.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct LostSales {
    pub lost_before_arrival: f64,
    pub stock_at_arrival: f64,
    /// Until the next order comes.
    pub demand_after_arrival: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct CoverLimit {
    /// The most units in stock and on order.
    pub ceiling: f64,
    /// What can still be ordered, in whole cases.
    pub room: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct RuleOutcome {
    /// An index of the draft's `rules`.
    pub rule: usize,
    pub verdict: RuleVerdict,
    /// The figure that its condition tested, if it has one and the figure is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub evidence: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleVerdict {
    Applied,
    /// A stronger rule asks for the same.
    Agrees,
    /// By the rule with this index.
    Overruled(usize),
    ConditionNotMet,
    /// It needs the item's price and cost, and one is unknown.
    NoMargin,
    /// A quantity that was set by hand breaks it.
    BrokenByHand,
    /// It has not begun, or is over.
    OutsideDates,
    /// It needs the item's cost, which is unknown.
    NoCost,
    /// Its amount is in a currency for which no rate is known.
    NoRate,
}

/// What needs the planner's eye on a line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Exception {
    NoSales {
        has_visits: bool,
    },
    /// The line is held: `quantity` is what the arithmetic gave.
    StoppedSelling {
        #[ts(type = "string")]
        last_sale: Date,
        quantity: f64,
    },
    /// Held: the least that the supplier sells lasts more than half a year. `weeks` is absent if no demand is expected.
    LongMinimum {
        weeks: Option<f64>,
        quantity: f64,
    },
    /// Held.
    AfterSeason {
        #[ts(type = "string")]
        arrives_on: Date,
        quantity: f64,
    },
    /// One sale is most of the recent demand.
    OneOrder {
        units: f64,
        #[ts(type = "string")]
        day: Date,
    },
    /// `most` is the most that it has sold in as long as the horizon, or had on one order.
    FarAbove {
        most: f64,
    },
    /// So many of its units are for demand that falls before it arrives.
    MostlyLate {
        units: f64,
    },
    Overdue {
        units: f64,
        #[ts(type = "string")]
        due: Date,
        number: Option<String>,
    },
    /// A quantity was set by hand, but the item is no longer bought.
    ChangeIgnored {
        quantity: f64,
    },
    AboveCap {
        ceiling: f64,
    },
    CapCollides {
        minimum: f64,
    },
    CappedBelowTarget,
    NewItem,
    NotCounted,
    /// The latest count of its location lacks the item, so this earlier file's is used.
    OldCount {
        file: String,
    },
    /// Some of its figures are in cases of unknown size.
    UnknownCasePack,
    ChangedByHand {
        from: f64,
        to: f64,
        reason: String,
    },
    BreaksTerms {
        case_pack: f64,
        smallest_order: f64,
    },
    CutByBudget {
        from: f64,
        to: f64,
        budget: f64,
    },
    FewReports {
        cited: usize,
        required: usize,
    },
    /// Nothing is ordered, since it would come after the day that the request is for.
    ArrivesTooLate {
        #[ts(type = "string")]
        arrives_on: Date,
        #[ts(type = "string")]
        until: Date,
    },
    /// Held: its supplier's order comes to `value`, and a rule asks for `minimum`.
    SmallOrder {
        value: f64,
        minimum: f64,
        quantity: f64,
    },
    /// The line, or the order that it is part of, comes to `value`.
    NeedsApproval {
        value: f64,
        above: f64,
    },
    /// A rule's target is less than the demand that is expected before the next order comes.
    TargetBelowDemand {
        expected: f64,
    },
}

impl Exception {
    /// What the arithmetic gave, if this holds the line.
    pub fn held_quantity(&self) -> Option<f64> {
        match self {
            Self::StoppedSelling { quantity, .. }
            | Self::LongMinimum { quantity, .. }
            | Self::SmallOrder { quantity, .. }
            | Self::AfterSeason { quantity, .. } => Some(*quantity),
            _ => None,
        }
    }
}

/// What can be done with stock or orders that exist. It changes no quantity until the planner acts on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Advice {
    Chase {
        order: Arrival,
    },
    PullForward {
        order: Arrival,
    },
    /// `units` of the order are surplus.
    Cancel {
        order: Arrival,
        units: f64,
    },
    /// From a location that has more than it needs. Absent is the stock that no file placed.
    Transfer {
        from: Option<String>,
        units: f64,
    },
}

/// What a planner must know of the data before trusting a figure.
#[derive(Debug, Clone, PartialEq)]
pub enum DataWarning {
    Stale {
        as_of: Date,
        days: i32,
    },
    Undated,
    /// Its sales end before the others', so the periods since lack them.
    LocationLags {
        location: String,
        last_day: Date,
    },
}

/// What a planner should know of a whole draft.
#[derive(Debug, Clone, PartialEq)]
pub enum DraftNote {
    Data(DataWarning),
    /// `rule` is an index of the draft's `rules`.
    Budget {
        rule: usize,
        amount: f64,
        outcome: BudgetOutcome,
    },
    FewReports {
        cited: usize,
        required: usize,
    },
    /// The request's rule gives way to the rule `by`.
    RequestOverruled {
        rule: usize,
        by: usize,
        lines: usize,
    },
    AboveCap {
        lines: usize,
    },
    /// `supplier` is absent for the whole buy, and for the items that have none.
    NeedsApproval {
        rule: usize,
        supplier: Option<String>,
        value: f64,
    },
    /// `is_held` unless the draft has only some of the supplier's items, or the planner set quantities by hand.
    SmallOrder {
        rule: usize,
        supplier: Option<String>,
        value: f64,
        is_held: bool,
    },
    /// No item falls under the rule.
    CoversNothing {
        rule: usize,
    },
    Held {
        lines: usize,
        cost: f64,
    },
    /// `has_terms` if other files or edits give terms or costs.
    NoStock {
        has_terms: bool,
    },
    Unpriced {
        lines: usize,
    },
    /// These lines are left out of the total and of any budget.
    NoRate {
        currency: Currency,
        lines: usize,
        cost: f64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BudgetOutcome {
    Cuts {
        lines: usize,
        saved: f64,
    },
    ExceededByHand,
    /// By buys that were placed in the same week, month or quarter.
    Spent(f64),
    Unpriced {
        lines: usize,
    },
}
