//! The words that name no measure by themselves: "sales", "units", "value", "cost". They turn the measures beside them
//! into units or money, or else ask for the sales.

use almanac_domain::Measure::{self, *};
use almanac_domain::{CellKind, Dimension, RecordKind};

use super::findings::Findings;
use super::reader::Reader;
use super::words::{State, Word};
use crate::language::Phrase;

/// Each measure in units, and the same thing in money.
const PAIRS: [(Measure, Measure); 5] = [
    (Units, Revenue),
    (OnHand, StockValue),
    (OnOrder, OnOrderValue),
    (ExcessUnits, ExcessValue),
    (Forecast, ForecastRevenue),
];

/// Which of those words a question has.
struct Cues {
    /// The places of "in money" and "in units".
    money_at: Option<usize>,
    units_at: Option<usize>,
    wants_money: bool,
    /// By the word, or by "how many".
    wants_units: bool,
    says_sales: bool,
    /// "Make", "take"
    says_earn: bool,
    says_cost: bool,
    /// A named measure stands beside the ranking, and stays first.
    has_leader: bool,
}

impl Cues {
    fn take(reader: &mut Reader, found: &Findings, has_leader: bool) -> Self {
        let money_at = reader.find(|word| *word == Word::Money);
        let units_at = reader.find(|word| *word == Word::Units);
        reader.take_all(&[Word::Money, Word::Units]);
        let counts_units =
            reader.says_text(&["how many"]) && found.grouping.counted.is_none() && found.grouping.subjects.is_empty();
        Self {
            money_at,
            units_at,
            wants_money: money_at.is_some(),
            wants_units: units_at.is_some() || counts_units,
            says_sales: reader.take_all(&[Word::Sales, Word::Sold]) || reader.says_sellers(),
            says_earn: reader.take_all(&[Word::Earn]),
            says_cost: reader.take_all(&[Word::Cost]),
            has_leader,
        }
    }
}

/// `measures` are those that are named outright.
pub fn read(reader: &mut Reader, measures: &mut Vec<Measure>, found: &Findings, has_leader: bool) {
    let cues = Cues::take(reader, found, has_leader);
    add_measure_of_ranking(reader, measures, &cues);
    if measures.is_empty() {
        *measures = implied_stock(reader, found, &cues);
    }
    value_the_stock(reader, measures, found, &cues);
    // "The stock on order" is one thing.
    let is_list = reader.says_any(&[Word::And, Word::Also, Word::Versus]) || reader.message.contains(',');
    if measures.contains(&OnOrder) && !is_list && found.thresholds.having.is_empty() {
        measures.retain(|measure| *measure != OnHand);
    }

    let mut sales = named_sales(reader, measures, found, &cues);
    if sales.is_empty() {
        sales = implied_sales(reader, measures, found, &cues);
    }
    drop_refused(reader, &mut sales, measures);
    if sales_come_first(reader, &cues) {
        measures.splice(0..0, sales);
    } else {
        measures.extend(sales);
    }
    if let Some(counted) = found.grouping.counted {
        add_count(reader, measures, counted, found, &cues);
    }
}

/// "Dearest" ranks by the price, or by the cost where the planner is the buyer. "Top earners" ranks by revenue.
fn add_measure_of_ranking(reader: &Reader, measures: &mut Vec<Measure>, cues: &Cues) {
    let implied = reader.phrases.iter().find_map(|phrase| match phrase.word() {
        Some(Word::Rank(_, measure)) => *measure,
        _ => None,
    });
    let Some(implied) = implied else { return };
    let is_buying = cues.says_cost || measures.contains(&UnitCost) || reader.says(Word::Bought);
    match implied {
        Price if is_buying || !reader.known.sales.has_revenue => measures.insert(0, UnitCost),
        Price if measures.is_empty() && reader.known.has_costs() => measures.extend([Price, UnitCost]),
        _ if !cues.has_leader => measures.insert(0, implied),
        _ => {}
    }
}

/// What a question that names neither a measure nor the sales is about: "what do we have?", "and in money?"
fn implied_stock(reader: &Reader, found: &Findings, cues: &Cues) -> Vec<Measure> {
    let Findings { thresholds, grouping, .. } = found;
    let asks_unit_cost = cues.says_cost && found.earlier_measures.iter().all(|measure| !measure.is_sum());
    if cues.says_sales || cues.says_earn || asks_unit_cost {
        return Vec::new();
    }
    if thresholds.states.contains(&State::Excess) {
        return if reader.known.has_costs() { vec![ExcessUnits, ExcessValue] } else { vec![ExcessUnits] };
    }
    let asks_what_we_have = reader.says(Word::Have) && !found.has_period;
    if !(cues.wants_money || cues.wants_units || cues.says_cost) {
        let asks_other = grouping.counted.is_some() || !grouping.subjects.is_empty() || !thresholds.having.is_empty();
        return if asks_what_we_have && !asks_other { vec![OnHand] } else { Vec::new() };
    }

    // "In money" after a question about stock means the stock's value.
    if let Some(earlier) = found.earlier_measures.first().copied().map(in_units)
        && earlier != Units
        && earlier.is_sum()
        && earlier.kind() != CellKind::Money
    {
        return vec![earlier];
    }
    if let Some(tested @ (OnHand | OnOrder)) = thresholds.having.first().map(|threshold| in_units(threshold.measure)) {
        return vec![tested];
    }
    let is_idle_stock =
        thresholds.states.contains(&State::Dead) || (thresholds.states.contains(&State::Unsold) && cues.wants_money);
    if asks_what_we_have || is_idle_stock { vec![OnHand] } else { Vec::new() }
}

/// "Value", "cost" and "how much" put stock and open orders in money. Without either, "cost" is a measure itself.
fn value_the_stock(reader: &Reader, measures: &mut Vec<Measure>, found: &Findings, cues: &Cues) {
    const STOCK: [Measure; 4] = [OnHand, OnOrder, ExcessUnits, Overdue];
    if has_any(measures, &[StockValue, RetailValue]) {
        if !cues.wants_units {
            measures.retain(|measure| *measure != OnHand);
        }
        return;
    }
    let is_list = reader.says(Word::And);
    // In "sales value and stock", the money is that of the sales.
    let money_is_of_sales = cues.wants_money && cues.says_sales && is_list && !cues.has_leader;
    let asks_value = cues.wants_money || (cues.says_cost && !is_list);
    if has_any(measures, &STOCK) && asks_value && !money_is_of_sales {
        let valued = measures.iter().copied().map(in_money).collect();
        let unvalued = std::mem::replace(measures, valued);
        // "The value of the stock on order" is one thing.
        if measures.contains(&OnOrderValue) && !is_list {
            measures.retain(|measure| *measure != StockValue);
        }
        if cues.wants_units {
            measures.extend(unvalued);
        }
    } else if cues.says_cost {
        let is_of_sales = cues.says_sales && found.has_period && !cues.has_leader && found.grouping.rank.is_none();
        measures.push(if is_of_sales { CostOfSales } else { UnitCost });
    } else if let [only] = measures[..]
        && STOCK.contains(&only)
        && reader.says(Word::HowMuch)
        && !cues.wants_units
        && reader.known.has_costs()
    {
        measures.push(in_money(only));
    }
}

/// Whether a named measure accounts for the word "sales" already, as in "sales forecast".
fn covers_sales(measures: &[Measure]) -> bool {
    measures.iter().any(|measure| measure.records() == RecordKind::Sales || matches!(measure, Forecast | Visits))
}

/// The units sold and the revenue, where "units" and "money" belong to no other measure. In the question's order.
fn named_sales(reader: &Reader, measures: &[Measure], found: &Findings, cues: &Cues) -> Vec<Measure> {
    let is_about_other = measures.iter().any(|measure| measure.records() != RecordKind::Sales)
        || (found.thresholds.tests_records(RecordKind::Sales) && !measures.is_empty());
    let units_are_of_other = if measures.contains(&Revenue) {
        cues.units_at.is_none() && !cues.says_sales
    } else {
        covers_sales(measures) && !reader.says(Word::And)
    };
    let has_money = measures.iter().any(|measure| measure.kind() == CellKind::Money);

    let mut sales = Vec::new();
    if cues.wants_units && (cues.says_sales || !is_about_other) && !units_are_of_other {
        sales.push(Units);
    }
    if cues.wants_money && (cues.says_sales || cues.says_earn || !is_about_other) && !has_money {
        sales.push(Revenue);
    }
    if cues.money_at < cues.units_at {
        sales.reverse();
    }
    sales
}

/// What "sales" and "make" mean where the question says neither units nor money.
fn implied_sales(reader: &Reader, measures: &[Measure], found: &Findings, cues: &Cues) -> Vec<Measure> {
    if cues.says_earn && measures.is_empty() {
        // What a shop "makes" or "earns" may be its margin. What it "takes" is its revenue.
        let may_be_margin =
            reader.has_phrase(|phrase| phrase.words.starts_with("ma") || phrase.words.starts_with("earn"));
        return if may_be_margin && reader.known.has_costs() { vec![Revenue, Margin] } else { vec![Revenue] };
    }
    // "The margin of the best sellers" still needs the sales to rank by.
    let ranks_sellers = reader.says_sellers() && !cues.has_leader && !measures.contains(&Revenue);
    let is_covered = (covers_sales(measures) && !ranks_sellers) || found.thresholds.tests_records(RecordKind::Sales);
    if !cues.says_sales || is_covered {
        return Vec::new();
    }
    let follows_sales = matches!(found.earlier_measures.first(), Some(Units | Revenue));
    if follows_sales && measures.is_empty() && !reader.says_sellers() {
        return found.earlier_measures.clone();
    }
    usual(reader, found)
}

/// "Not revenue" and "rather than units" name what is not wanted.
fn drop_refused(reader: &mut Reader, sales: &mut Vec<Measure>, others: &mut Vec<Measure>) {
    for place in reader.places() {
        let refuses = match reader.word(place) {
            Some(Word::Not) => true,
            Some(Word::Versus) => reader.word_before(place) == Some(&Word::Instead),
            Some(Word::Instead) => reader.is_led_by(place + 1, &["of"]),
            _ => false,
        };
        if !refuses || sales.len() + others.len() <= 1 {
            continue;
        }
        let next = reader.phrases[place + 1..].iter().find(|phrase| !phrase.is(Word::By));
        let refused = match next.and_then(Phrase::word) {
            Some(Word::Units) => Units,
            Some(Word::Money | Word::Measure(Revenue)) => Revenue,
            _ => continue,
        };
        sales.retain(|measure| *measure != refused);
        others.retain(|measure| *measure != refused);
        reader.take(place);
    }
}

/// The first measure is the one that is ranked: "by units", or else whichever the question names first.
fn sales_come_first(reader: &Reader, cues: &Cues) -> bool {
    if cues.units_at.is_some_and(|place| reader.follows_text(place, "by")) {
        return true;
    }
    let is_sales = |phrase: &Phrase<Word>| {
        matches!(phrase.word(), Some(Word::Units | Word::Sellers(_) | Word::Sold | Word::Money))
    };
    let is_other =
        |phrase: &Phrase<Word>| matches!(phrase.word(), Some(Word::Measure(_) | Word::Margin | Word::InStock));
    let Some(other) = reader.phrases.iter().position(is_other) else { return false };
    !cues.has_leader && reader.phrases[..other].iter().any(is_sales)
}

/// "How many items did we sell?" may count units or items, so it gets both. "How many lines" counts items alone.
fn add_count(reader: &Reader, measures: &mut Vec<Measure>, counted: Measure, found: &Findings, cues: &Cues) {
    let counts_lines = reader.says(Word::Distinct) || reader.says_text(&["skus", "lines", "products"]);
    match (counted, measures.first()) {
        (Items, Some(Units)) if !counts_lines => measures.insert(1, Items),
        (Items, Some(OnHand)) if found.grouping.rank.is_none() => measures.push(Items),
        _ => {
            if !(cues.wants_units || cues.wants_money || reader.says_measure(&[Revenue])) {
                measures.retain(|measure| !matches!(measure, Units | Revenue));
            }
            measures.insert(0, counted);
        }
    }
}

/// Units and revenue both. Items are ranked by units, and stores or months by money, unless the verb is "sold".
pub fn usual(reader: &Reader, found: &Findings) -> Vec<Measure> {
    let (known, grouping) = (reader.known, &found.grouping);
    if !known.sales.has_revenue {
        let has_only_visits = known.sales.days.is_none() && known.catalogue.visit_days.is_some();
        return vec![if has_only_visits { Visits } else { Units }];
    }
    let names_item = found.filters.filters.iter().any(|filter| filter.dimension.is_item_or_name() && !filter.exclude);
    let rows_are_items = grouping.dimensions().all(|dimension| *dimension == Dimension::Item)
        && (grouping.rank.is_some() || !grouping.subjects.is_empty());
    let says_sold = (reader.says(Word::Sold) || reader.says_sellers()) && !reader.says(Word::HowMuch);
    if says_sold || names_item || rows_are_items { vec![Units, Revenue] } else { vec![Revenue, Units] }
}

pub fn has_any(measures: &[Measure], wanted: &[Measure]) -> bool {
    measures.iter().any(|measure| wanted.contains(measure))
}

fn in_money(measure: Measure) -> Measure {
    PAIRS.into_iter().find(|(units, _)| *units == measure).map_or(measure, |(_, money)| money)
}

fn in_units(measure: Measure) -> Measure {
    PAIRS.into_iter().find(|(_, money)| *money == measure).map_or(measure, |(units, _)| units)
}
