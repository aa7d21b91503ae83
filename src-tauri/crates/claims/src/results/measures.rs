//! The words by which a sentence names a measure.

use std::ops::Range;

use almanac_domain::Measure::{self, *};

use crate::{Pattern, pattern};

/// Of several words beside one figure, the strongest counts: "forecast sales" are a forecast.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Count,
    Loose,
    Exact,
    Overriding,
}

/// Where two start at the same place, the earlier is taken.
const WORDS: &[(&str, Strength, &[Measure])] = &[
    (r"forecast error|error|wape|mape", Strength::Overriding, &[ForecastError]),
    (r"r[au]n(?:s|ning)?[ -]out|stock[ -]?out|sell out", Strength::Overriding, &[RunOutDate, CoverWeeks, CoverDays]),
    (
        r"forecast\w*|expect\w*|project\w*|predict\w*|will (?:sell|take|make)",
        Strength::Overriding,
        &[Forecast, ForecastRevenue, RunOutDate, NextDue, OnOrder, CoverWeeks, CoverDays],
    ),
    (r"excess|surplus|overstock\w*", Strength::Overriding, &[ExcessUnits, ExcessValue]),
    (r"overdue|late", Strength::Overriding, &[Overdue]),
    (r"returns|returned", Strength::Overriding, &[UnitsReturned]),
    (r"cost of (?:sales|goods(?: sold)?)|cogs", Strength::Exact, &[CostOfSales]),
    (r"unit costs?|cost price", Strength::Exact, &[UnitCost]),
    (r"retail value|at retail", Strength::Overriding, &[RetailValue]),
    (r"(?:stock|inventory) value|at cost", Strength::Exact, &[StockValue, OnOrderValue]),
    (r"minimum(?: order)?(?: value| quantity)?|moq", Strength::Exact, &[MinimumOrder, MinimumOrderValue]),
    (r"on[ -]order|open orders?|incoming|inbound", Strength::Exact, &[OnOrder, OnOrderValue, NextDue]),
    (r"order value|average order|basket|(?:per|an) order", Strength::Exact, &[OrderValue, OnOrderValue]),
    (r"on[ -]hand|in stock", Strength::Exact, &[OnHand, StockValue, RetailValue]),
    (r"first (?:sale|sold)", Strength::Exact, &[FirstSale]),
    (r"(?:last|latest) (?:sale|sold)", Strength::Exact, &[LastSale]),
    (r"revenue|turnover|takings|income", Strength::Exact, &[Revenue]),
    (r"margins?|profits?", Strength::Exact, &[Margin, MarginPercent]),
    (r"prices?|priced", Strength::Exact, &[Price, CurrentPrice]),
    (r"committed|reserved|allocated", Strength::Exact, &[Committed]),
    (r"available", Strength::Exact, &[Available]),
    (r"cover|lasts", Strength::Exact, &[CoverWeeks, CoverDays]),
    (r"due|arriv\w+", Strength::Exact, &[NextDue, OnOrder, OnOrderValue]),
    (r"lead[ -]times?", Strength::Exact, &[LeadTimeDays]),
    (r"case (?:pack|size)s?|(?:case|pack)s? of", Strength::Exact, &[CasePack]),
    (r"(?:unique )?visitors", Strength::Exact, &[UniqueVisitors]),
    (r"visits", Strength::Exact, &[Visits]),
    (r"peak\w*", Strength::Count, &[PeakHour]),
    (r"customers|buyers", Strength::Loose, &[Customers]),
    (r"orders|invoices|transactions", Strength::Loose, &[Orders, OnOrder, OnOrderValue]),
    (r"sold|sells?|selling|sales|demand", Strength::Loose, &[Units, Revenue, Price]),
    (r"costs?", Strength::Loose, &[UnitCost, CostOfSales, StockValue, OnOrderValue]),
    (r"stock|inventory", Strength::Loose, &[OnHand, Available, StockValue, RetailValue, CoverWeeks, CoverDays]),
    (r"units|volume|quantity", Strength::Count, COUNTS_OF_UNITS),
];

pub const COUNTS_OF_UNITS: &[Measure] = &[
    Units,
    UnitsReturned,
    OnHand,
    Committed,
    Available,
    ExcessUnits,
    OnOrder,
    Overdue,
    Forecast,
    MinimumOrder,
    CasePack,
];

static ANY_WORD: Pattern = pattern!(format!(
    r"\b(?:{})\b",
    WORDS.iter().map(|(words, ..)| format!("({words})")).collect::<Vec<_>>().join("|")
));

#[derive(Debug, Clone)]
pub struct NamedMeasure {
    pub span: Range<usize>,
    pub strength: Strength,
    /// Any of these.
    pub measures: &'static [Measure],
}

pub fn measures(text: &str) -> Vec<NamedMeasure> {
    let mut found = Vec::new();
    for groups in ANY_WORD.captures_iter(text) {
        if let Some(index) = groups.iter().skip(1).position(|group| group.is_some()) {
            let (_, strength, measures) = WORDS[index];
            found.push(NamedMeasure { span: groups.get_match().range(), strength, measures });
        }
    }
    found
}
