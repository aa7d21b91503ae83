//! One typed question about the figures. The built-in driver, a model, the command line and the window all ask this.

use std::borrow::Cow;

use jiff::civil::Date;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Comparison, Days, Grain, add_days};

/// Computes a table from the planner's sales, stock, open orders, items, suppliers and forecasts. Filter by whatever
/// the question names, and give a period only if it names one. Examples:
/// {"measures":["units"],"filters":[{"dimension":"item","values":["Enamel mug"]}],"group_by":["month"]} and
/// {"measures":["revenue"],"group_by":["category"],"period":{"first":"2026-10-01","last":"2026-10-31"}}
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct DemandQuery {
    /// What to compute. With none, the values of group_by are listed.
    #[serde(default)]
    pub measures: Vec<Measure>,
    /// A row must pass all of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub filters: Vec<QueryFilter>,
    /// One row for each value. Leave it out for one total.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub group_by: Vec<Dimension>,
    /// Of sales, visits, the forecast, or the days on which open orders are due. Leave it out for all data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Days")]
    #[ts(optional)]
    pub period: Option<Days>,
    /// Another period. It adds that period's figure and the change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Days")]
    #[ts(optional)]
    pub compare_to: Option<Days>,
    /// Gives the mean for one day, week, month, item or the like, in place of the sum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Dimension")]
    #[ts(optional)]
    pub mean_per: Option<Dimension>,
    /// Adds the first measure's share of the total over all values of this dimension.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Dimension")]
    #[ts(optional)]
    pub share_among: Option<Dimension>,
    /// Adds the first measure's place among all values of this dimension, highest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Dimension")]
    #[ts(optional)]
    pub rank_among: Option<Dimension>,
    /// Keeps the rows whose figures pass all of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub having: Vec<Threshold>,
    /// Sorts by the first measure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Order")]
    #[ts(optional)]
    pub order: Option<Order>,
    /// The most rows. Rows that tie with the last are kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64")]
    #[ts(optional)]
    pub limit: Option<usize>,
    /// Applies the limit within each value of this dimension.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Dimension")]
    #[ts(optional)]
    pub limit_within: Option<Dimension>,
    /// The periods were named from the data's last day, as "last month" is. A pinned question moves them by this step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    #[ts(optional)]
    pub rolls_by: Option<TimeUnit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Units,
    Revenue,
    CostOfSales,
    Margin,
    MarginPercent,
    Price,
    UnitsReturned,
    Orders,
    OrderValue,
    Customers,
    FirstSale,
    LastSale,
    OnHand,
    Committed,
    Available,
    StockValue,
    RetailValue,
    CoverWeeks,
    CoverDays,
    RunOutDate,
    ExcessUnits,
    ExcessValue,
    OnOrder,
    OnOrderValue,
    Overdue,
    NextDue,
    Forecast,
    ForecastRevenue,
    ForecastError,
    Visits,
    UniqueVisitors,
    PeakHour,
    Items,
    CurrentPrice,
    UnitCost,
    LeadTimeDays,
    MinimumOrder,
    MinimumOrderValue,
    CasePack,
}

/// The records that a measure is computed from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RecordKind {
    Sales,
    Stock,
    OpenOrders,
    Forecast,
    Visits,
    Terms,
}

impl Measure {
    pub fn records(self) -> RecordKind {
        use Measure::*;
        match self {
            Units | Revenue | CostOfSales | Margin | MarginPercent | Price | UnitsReturned | Orders | OrderValue
            | Customers | FirstSale | LastSale => RecordKind::Sales,
            OnHand | Committed | Available | StockValue | RetailValue | CoverWeeks | CoverDays | RunOutDate
            | ExcessUnits | ExcessValue => RecordKind::Stock,
            OnOrder | OnOrderValue | Overdue | NextDue => RecordKind::OpenOrders,
            Forecast | ForecastRevenue | ForecastError => RecordKind::Forecast,
            Visits | UniqueVisitors | PeakHour => RecordKind::Visits,
            Items | CurrentPrice | UnitCost | LeadTimeDays | MinimumOrder | MinimumOrderValue | CasePack => {
                RecordKind::Terms
            }
        }
    }

    /// Whether the rows' figures add up to the total's.
    pub fn is_sum(self) -> bool {
        use Measure::*;
        matches!(self, Units | Revenue | CostOfSales | Margin | UnitsReturned | Visits | Forecast | ForecastRevenue)
            || matches!(self, OnHand | Committed | Available | StockValue | RetailValue | ExcessUnits | ExcessValue)
            || matches!(self, OnOrder | OnOrderValue | Overdue)
    }

    pub fn kind(self) -> CellKind {
        use Measure::*;
        match self {
            Revenue | CostOfSales | Margin | Price | CurrentPrice | OrderValue | StockValue | RetailValue
            | ExcessValue | OnOrderValue | ForecastRevenue | UnitCost | MinimumOrderValue => CellKind::Money,
            MarginPercent | ForecastError => CellKind::Percent,
            FirstSale | LastSale | RunOutDate | NextDue => CellKind::Date,
            _ => CellKind::Number,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CellKind {
    Text,
    /// As "2026-10-31".
    Date,
    Number,
    Money,
    /// 40.81 is 40.81%.
    Percent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

impl TimeUnit {
    pub const ALL: [Self; 5] = [Self::Day, Self::Week, Self::Month, Self::Quarter, Self::Year];

    /// Its grain, and how many periods of that it has.
    fn grain(self) -> (Grain, i32) {
        match self {
            Self::Day => (Grain::Day, 1),
            Self::Week => (Grain::Week, 1),
            Self::Month => (Grain::Month, 1),
            Self::Quarter => (Grain::Quarter, 1),
            Self::Year => (Grain::Month, 12),
        }
    }

    /// As [`Grain::index`].
    pub fn index(self, day: Date) -> i32 {
        let (grain, periods) = self.grain();
        grain.index(day).div_euclid(periods)
    }

    pub fn days(self, index: i32) -> Days {
        let (grain, periods) = self.grain();
        Days { first: grain.first_day(index * periods), last: grain.last_day((index + 1) * periods - 1) }
    }

    pub fn mean_days(self) -> f64 {
        let (grain, periods) = self.grain();
        grain.mean_days() * f64::from(periods)
    }

    /// The day that lies `count` of these later, if the calendar has it.
    pub fn moved(self, day: Date, count: i32) -> Option<Date> {
        let months = match self {
            Self::Day => return Some(add_days(day, count.into())),
            Self::Week => return Some(add_days(day, 7 * i64::from(count))),
            Self::Month => 1,
            Self::Quarter => 3,
            Self::Year => 12,
        };
        day.checked_add(jiff::Span::new().try_months(months * i64::from(count)).ok()?).ok()
    }
}

/// Written as its name. Any other name is a column of the sales files.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(from = "String", into = "String")]
#[ts(type = "string")]
pub enum Dimension {
    Item,
    /// Words of the items' names. Only a filter has it.
    Name,
    Category,
    Supplier,
    Class,
    Status,
    Location,
    Time(TimeUnit),
    Weekday,
    Column(String),
}

const DIMENSIONS: [(&str, Dimension); 13] = [
    ("item", Dimension::Item),
    ("name", Dimension::Name),
    ("category", Dimension::Category),
    ("supplier", Dimension::Supplier),
    ("class", Dimension::Class),
    ("status", Dimension::Status),
    ("location", Dimension::Location),
    ("day", Dimension::Time(TimeUnit::Day)),
    ("week", Dimension::Time(TimeUnit::Week)),
    ("month", Dimension::Time(TimeUnit::Month)),
    ("quarter", Dimension::Time(TimeUnit::Quarter)),
    ("year", Dimension::Time(TimeUnit::Year)),
    ("weekday", Dimension::Weekday),
];

impl Dimension {
    /// Those that every workspace has.
    pub fn own() -> impl Iterator<Item = Self> {
        DIMENSIONS.into_iter().map(|(_, dimension)| dimension)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Column(header) => header,
            own => DIMENSIONS.into_iter().find(|(_, dimension)| dimension == own).map_or("", |(name, _)| name),
        }
    }

    /// Whether an item has one value of it, whatever the sale.
    pub fn is_of_item(&self) -> bool {
        matches!(self, Self::Item | Self::Name | Self::Category | Self::Supplier | Self::Class | Self::Status)
    }

    /// Whether it picks items one by one, by code or by the words of their names.
    pub fn is_item_or_name(&self) -> bool {
        matches!(self, Self::Item | Self::Name)
    }

    pub fn is_time(&self) -> bool {
        matches!(self, Self::Time(_) | Self::Weekday)
    }
}

impl From<String> for Dimension {
    fn from(name: String) -> Self {
        let own = DIMENSIONS.into_iter().find(|(own, _)| *own == name);
        own.map_or(Self::Column(name), |(_, dimension)| dimension)
    }
}

impl From<Dimension> for String {
    fn from(dimension: Dimension) -> Self {
        dimension.name().to_owned()
    }
}

impl JsonSchema for Dimension {
    fn schema_name() -> Cow<'static, str> {
        "Dimension".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names = DIMENSIONS.map(|(name, _)| name).join(", ");
        json_schema!({ "type": "string", "description": format!("{names}, or a column of the sales file.") })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct QueryFilter {
    pub dimension: Dimension,
    /// Any of these. An item is its code or its name.
    pub values: Vec<String>,
    /// True keeps everything else.
    #[serde(default)]
    pub exclude: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    pub measure: Measure,
    pub comparison: Comparison,
    /// For a date, the days from the data's last day.
    pub value: f64,
    #[serde(default)]
    pub of: Aspect,
}

/// Which of a measure's figures is meant. A change needs `compare_to`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    #[default]
    Value,
    Before,
    Change,
    ChangePercent,
    Share,
    Rank,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Highest,
    Lowest,
    BiggestRise,
    BiggestFall,
    BiggestRisePercent,
    BiggestFallPercent,
}

impl Aspect {
    pub fn needs_comparison(self) -> bool {
        matches!(self, Self::Before | Self::Change | Self::ChangePercent)
    }
}

impl Order {
    pub fn aspect(self) -> Aspect {
        match self {
            Self::Highest | Self::Lowest => Aspect::Value,
            Self::BiggestRise | Self::BiggestFall => Aspect::Change,
            Self::BiggestRisePercent | Self::BiggestFallPercent => Aspect::ChangePercent,
        }
    }

    pub fn is_descending(self) -> bool {
        matches!(self, Self::Highest | Self::BiggestRise | Self::BiggestRisePercent)
    }
}

impl Comparison {
    pub fn passes(self, figure: f64, bound: f64) -> bool {
        match self {
            Self::Under => figure < bound,
            Self::AtMost => figure <= bound,
            Self::AtLeast => figure >= bound,
            Self::Over => figure > bound,
        }
    }
}
