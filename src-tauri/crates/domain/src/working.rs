//! The facts behind an order line: every term with its origin, the arithmetic, and what each rule did.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Currency, Grain, ItemStatus, LocationStock, Reasoned};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Working {
    pub period: Grain,
    pub lead_time_days: Term,
    pub review_days: Term,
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
}

/// What the quantity rests on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The item's status allows no order.
    Status(ItemStatus),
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
    /// Demand over the horizon.
    pub expected: f64,
    pub need: f64,
    /// The need, raised to the minimum and rounded up to cases.
    pub rounded: f64,
    /// Present where a cap on cover cut the line.
    pub cap: Option<CoverLimit>,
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
    Cuts { lines: usize, saved: f64 },
    ExceededByHand,
    Unpriced { lines: usize },
}
