//! What a question wants computed. A word that could mean two things ("sales", "margin") gives both.

use almanac_domain::{CellKind, DemandQuery, Dimension, Measure, RecordKind};

use super::Problem;
use super::filters::Filters;
use super::grouping::Rows;
use super::reader::Reader;
use super::thresholds::Tests;
use super::words::{State, Word};
use crate::language::Meaning;

/// What the other passes found.
pub struct Context<'a> {
    pub filters: &'a Filters,
    pub rows: &'a Rows,
    pub tests: &'a Tests,
    pub has_period: bool,
    pub is_ahead: bool,
    /// The measures of the query that a follow-up edits.
    pub earlier: &'a [Measure],
}

/// The first is the one that is ranked. None, if the question names none.
pub fn read(reader: &mut Reader, context: &Context) -> Result<Vec<Measure>, Problem> {
    use Measure::*;
    let mut found: Vec<(usize, Measure)> = Vec::new();
    let asks_percent = reader.has(&Word::Percent)
        && !reader.says(|word| matches!(word, Word::Rise | Word::Fall | Word::Change | Word::Share));
    for place in reader.places() {
        let measures = match reader.word(place) {
            Some(Word::Measure(Margin)) if asks_percent && is_margin_in_percent(reader) => vec![MarginPercent, Margin],
            Some(Word::Measure(measure)) => vec![*measure],
            Some(Word::InStock) => vec![OnHand],
            Some(Word::Margin) if ranks_margin_in_percent(reader, context, asks_percent) => vec![MarginPercent, Margin],
            Some(Word::Margin) => vec![Margin, MarginPercent],
            _ => continue,
        };
        reader.take(place);
        found.extend(measures.into_iter().map(|measure| (place, measure)));
    }
    // In "the top five by revenue, with their stock", the measure beside the ranking leads.
    let is_lead = |place: usize| {
        place > 0
            && (reader.phrases[place - 1].words == "by"
                || matches!(reader.phrases[place - 1].meaning, Meaning::Word(Word::Rank(..))))
    };
    found.sort_by_key(|(place, _)| !is_lead(*place));
    let has_lead = found.first().is_some_and(|(place, _)| is_lead(*place));
    let mut measures = Vec::from_iter(found.iter().map(|(_, measure)| *measure));
    if measures.first() == Some(&MarginPercent) {
        reader.take_all(|word| *word == Word::Percent);
    }
    if measures.contains(&Overdue) || measures.contains(&LeadTimeDays) && !reader.has(&Word::And) {
        measures.retain(|measure| *measure != OnOrder);
    }
    read_timing(reader, &mut measures, context);
    read_purchases(reader, &mut measures, context)?;
    read_sales(reader, &mut measures, context, has_lead);
    if measures.iter().any(|measure| {
        matches!(measure, OnOrder | OnOrderValue | Overdue | NextDue | LeadTimeDays | MinimumOrder | CasePack)
    }) {
        reader.take_all(|word| matches!(word, Word::Orders | Word::Future));
    } else if reader.take_all(|word| *word == Word::Orders)
        && !measures.contains(&OrderValue)
        && !measures.contains(&LastSale)
    {
        let is_alone = !reader.says(|word| matches!(word, Word::Units | Word::Money | Word::Measure(Revenue)));
        measures.retain(|measure| !is_alone || !matches!(measure, Units | Revenue));
        measures.insert(if is_alone { 0 } else { measures.len() }, Orders);
    }
    if (context.is_ahead || reader.has(&Word::Future) || measures.contains(&Forecast))
        && !measures.contains(&ForecastError)
    {
        to_forecast(reader, &mut measures);
    }
    if measures.contains(&ForecastError) {
        measures.retain(|measure| *measure != Forecast);
    }
    // "Days" in "the lead time in days", and "date" in "the date of the last sale".
    if measures.iter().any(|measure| measure.kind() == CellKind::Date || *measure == LeadTimeDays) {
        reader.take_all(|word| matches!(word, Word::Dimension(Dimension::Time(_))));
    }
    let mut distinct = Vec::new();
    measures.into_iter().for_each(|measure| distinct.extend((!distinct.contains(&measure)).then_some(measure)));
    Ok(distinct)
}

fn is_margin_in_percent(reader: &Reader) -> bool {
    let percent = reader.phrases.iter().position(|phrase| phrase.meaning == Meaning::Word(Word::Percent));
    percent.is_none_or(|place| {
        !reader.is_led_by(place + 1, &["of"]) || reader.says_measure(&[Measure::Revenue]) || reader.has(&Word::Sales)
    })
}

/// "The best margin" is a rate, and "the most margin last month" is money.
fn ranks_margin_in_percent(reader: &Reader, context: &Context, asks_percent: bool) -> bool {
    let is_amount =
        reader.phrases.iter().any(|phrase| ["most", "least", "total", "how much"].contains(&&*phrase.words));
    let is_tested = context.tests.having.iter().any(|test| test.measure == Measure::MarginPercent);
    asks_percent && is_margin_in_percent(reader)
        || is_tested
        || !(is_amount || context.has_period || reader.has(&Word::Money) || reader.has(&Word::Share))
}

/// "When" and "how long".
fn read_timing(reader: &mut Reader, measures: &mut Vec<Measure>, context: &Context) {
    use Measure::*;
    let has = |measures: &[Measure], wanted: &[Measure]| measures.iter().any(|measure| wanted.contains(measure));
    if context.tests.states.contains(&State::RunningOut) {
        measures.splice(0..0, [RunOutDate, OnHand]);
        reader.take_all(|word| matches!(word, Word::When | Word::HowLong | Word::Future));
    }
    if reader.has(&Word::HowLong) {
        if has(measures, &[CoverWeeks, CoverDays, OnHand]) {
            let in_days = reader.phrases.iter().any(|phrase| phrase.words == "how many days");
            measures.retain(|measure| !matches!(measure, CoverWeeks | CoverDays));
            measures.insert(0, if in_days { CoverDays } else { CoverWeeks });
        } else if has(measures, &[LeadTimeDays, OnOrder]) || reader.has(&Word::Earn) {
            measures.retain(|measure| !matches!(measure, LeadTimeDays | OnOrder));
            measures.insert(0, LeadTimeDays);
        }
        if has(measures, &[CoverWeeks, CoverDays, LeadTimeDays, LastSale, NextDue]) {
            reader.take_all(|word| matches!(word, Word::HowLong | Word::Future | Word::Earn));
        }
    }
    if reader.has(&Word::When) {
        if has(measures, &[OnOrder]) {
            measures.insert(
                usize::from(
                    context.rows.rank.is_none()
                        && measures[0] == OnOrder
                        && reader.phrases[0].meaning != Meaning::Word(Word::When),
                ),
                NextDue,
            );
        } else if has(measures, &[Visits, UniqueVisitors]) && context.rows.rank.is_some() {
            *measures = vec![PeakHour];
        }
        if has(measures, &[NextDue, LastSale, FirstSale, PeakHour]) {
            reader.take_all(|word| *word == Word::When);
        }
    }
    if has(measures, &[NextDue]) {
        measures.push(OnOrder);
    }
    if has(measures, &[CoverWeeks, CoverDays]) {
        measures.sort_by_key(|measure| !matches!(measure, CoverWeeks | CoverDays));
        measures.push(OnHand);
        reader.take_all(|word| matches!(word, Word::Future | Word::Mean | Word::Sales | Word::Sold));
    }
}

/// A customer's buying is a sale. The planner's own is sourcing, or else past purchases, which no file holds.
fn read_purchases(reader: &mut Reader, measures: &mut Vec<Measure>, context: &Context) -> Result<(), Problem> {
    let dimensions = || {
        let filters = context.filters.filters.iter().map(|filter| &filter.dimension);
        filters.chain(&context.rows.subjects).chain(&context.rows.cuts)
    };
    let is_of_customers = dimensions().any(|dimension| matches!(dimension, Dimension::Column(_)))
        || context.rows.counted == Some(Measure::Customers)
        || context.earlier.iter().any(|measure| measure.records() == RecordKind::Sales)
            && !dimensions().any(|it| *it == Dimension::Supplier);
    let is_sourcing = dimensions().any(|dimension| *dimension == Dimension::Supplier) && !context.has_period;
    while let Some(place) = reader.find(|word| *word == Word::Bought) {
        let is_money = reader.phrases[place].words.starts_with("spen") || reader.phrases[place].words == "paid us";
        if is_of_customers {
            reader.phrases[place].meaning = Meaning::Word(Word::Sold);
            measures.extend(is_money.then_some(Measure::Revenue));
        } else if !measures.is_empty() && !is_money
            || (is_sourcing && !is_money && !reader.has(&Word::HowMuch))
            || reader.has(&Word::Cost)
        {
            reader.take(place);
        } else {
            return Err(Problem::Purchases);
        }
    }
    // "Who sells us the hacksaw?", "What does Ashdown make?"
    let asks_supplier =
        context.rows.subjects == [Dimension::Supplier] && context.rows.rank.is_none() && context.rows.sort.is_none();
    let is_to_us = reader.message.to_lowercase().contains(" us")
        && reader.phrases.iter().any(|phrase| phrase.words.starts_with("sell"));
    if is_sourcing && measures.is_empty() && (is_to_us || asks_supplier && reader.has(&Word::Who)) {
        reader.take_all(|word| matches!(word, Word::Sold | Word::Earn));
    }
    reader.take_all(|word| *word == Word::Supplies);
    Ok(())
}

/// Units or money, of sales or of whatever else is named.
fn read_sales(reader: &mut Reader, measures: &mut Vec<Measure>, context: &Context, has_lead: bool) {
    use Measure::*;
    let Context { rows, tests, .. } = context;
    let first = |reader: &Reader, word: Word| reader.find(|other| *other == word);
    let (money_at, units_at) = (first(reader, Word::Money), first(reader, Word::Units));
    let says_sales = reader.take_all(|word| matches!(word, Word::Sales | Word::Sold))
        || reader.says(|word| matches!(word, Word::Sellers(_)));
    let (earns, costs) = (reader.take_all(|word| *word == Word::Earn), reader.take_all(|word| *word == Word::Cost));
    reader.take_all(|word| matches!(word, Word::Money | Word::Units));
    let counts_units = reader.phrases.iter().any(|phrase| phrase.words == "how many")
        && rows.counted.is_none()
        && rows.subjects.is_empty();
    let (in_money, in_units) = (money_at.is_some(), units_at.is_some() || counts_units);
    let (has_revenue, has_costs) = (reader.known.sales.has_revenue, reader.known.has_costs());

    if let Some(hint) = reader
        .phrases
        .iter()
        .find_map(|phrase| if let Meaning::Word(Word::Rank(_, hint)) = phrase.meaning { hint } else { None })
    {
        match hint {
            Price if costs || measures.contains(&UnitCost) || !has_revenue || reader.has(&Word::Bought) => {
                measures.insert(0, UnitCost)
            }
            Price if measures.is_empty() && has_costs => measures.extend([Price, UnitCost]),
            _ if !has_lead => measures.insert(0, hint),
            _ => {}
        }
    }
    let asks_unit_cost = costs && context.earlier.iter().all(|it| !it.is_sum());
    if measures.is_empty() && !says_sales && !earns && !asks_unit_cost {
        if tests.states.contains(&State::Excess) {
            measures.extend([ExcessUnits].into_iter().chain(has_costs.then_some(ExcessValue)));
        } else if in_money || in_units || costs {
            // "In money" after a question about stock means the stock's value.
            let is_held = reader.has(&Word::Have) && !context.has_period
                || tests.states.contains(&State::Dead)
                || tests.states.contains(&State::Unsold) && in_money;
            let held = context
                .earlier
                .first()
                .map(|measure| in_kind(*measure, false))
                .filter(|it| !matches!(it, Units) && it.is_sum() && it.kind() != CellKind::Money);
            let tested = tests
                .having
                .first()
                .map(|test| in_kind(test.measure, false))
                .filter(|it| matches!(it, OnHand | OnOrder));
            measures.extend(held.or(tested).or(is_held.then_some(OnHand)));
        } else if reader.has(&Word::Have)
            && !context.has_period
            && rows.counted.is_none()
            && rows.subjects.is_empty()
            && tests.having.is_empty()
        {
            measures.push(OnHand);
        }
    }
    let is_stock = |measure: &Measure| matches!(measure, OnHand | OnOrder | ExcessUnits | Overdue);
    if measures.contains(&StockValue) || measures.contains(&RetailValue) {
        measures.retain(|measure| *measure != OnHand || in_units);
    } else if measures.iter().any(is_stock)
        && (in_money || costs && !reader.has(&Word::And))
        && !(says_sales && !has_lead && money_at.is_some() && reader.has(&Word::And))
    {
        let valued = Vec::from_iter(measures.iter().map(|measure| in_kind(*measure, true)));
        let beside = std::mem::replace(measures, valued);
        // "The value of the stock on order" is one thing.
        if measures.contains(&OnOrderValue) && !reader.has(&Word::And) {
            measures.retain(|measure| *measure != StockValue);
        }
        measures.extend(beside.into_iter().filter(|_| in_units));
    } else if costs {
        measures.push(if says_sales && context.has_period && !has_lead && rows.rank.is_none() {
            CostOfSales
        } else {
            UnitCost
        });
    } else if reader.has(&Word::HowMuch) && !in_units && has_costs && measures.len() == 1 && is_stock(&measures[0]) {
        measures.push(in_kind(measures[0], true));
    }
    if measures.contains(&OnOrder)
        && !reader.has(&Word::And)
        && tests.having.is_empty()
        && !reader.has(&Word::Also)
        && !reader.has(&Word::Versus)
        && !reader.message.contains(',')
    {
        measures.retain(|measure| *measure != OnHand);
    }

    let absorbs_sales =
        |measure: &Measure| measure.records() == RecordKind::Sales || matches!(measure, Forecast | Visits);
    let is_absorbed = measures.iter().any(absorbs_sales);
    let is_tested = tests.having.iter().any(|test| test.measure.records() == RecordKind::Sales);
    let mut sales = Vec::new();
    let names_other =
        measures.iter().any(|measure| measure.records() != RecordKind::Sales) || is_tested && !measures.is_empty();
    if in_units
        && (says_sales || !names_other)
        && !(is_absorbed && !reader.has(&Word::And) && !measures.contains(&Revenue))
        && !(measures.contains(&Revenue) && units_at.is_none() && !says_sales)
    {
        sales.push((units_at.unwrap_or(0), Units));
    }
    if in_money
        && (says_sales || earns || !names_other)
        && !measures.iter().any(|measure| measure.kind() == CellKind::Money)
    {
        sales.push((money_at.unwrap_or(0), Revenue));
    }
    sales.sort_by_key(|(place, _)| *place);
    let mut sales = Vec::from_iter(sales.into_iter().map(|(_, measure)| measure));
    let is_seller = reader.says(|word| matches!(word, Word::Sellers(_)));
    if sales.is_empty() && earns && measures.is_empty() {
        sales.push(Revenue);
        sales.extend(
            (has_costs
                && reader
                    .phrases
                    .iter()
                    .any(|phrase| phrase.words.starts_with("ma") || phrase.words.starts_with("earn")))
            .then_some(Margin),
        );
    } else if sales.is_empty()
        && says_sales
        && (!is_absorbed || is_seller && !has_lead && !measures.contains(&Revenue))
        && !is_tested
    {
        if context.earlier.first().is_some_and(|it| matches!(it, Units | Revenue)) && measures.is_empty() && !is_seller
        {
            sales.extend(context.earlier);
        } else {
            sales = usual(reader, rows, context.filters);
        }
    }
    // "Not revenue" and "rather than units" name what is not wanted.
    for place in reader.places() {
        let is_refusal = reader.word(place) == Some(&Word::Not)
            || reader.word(place) == Some(&Word::Versus) && reader.word_before(place) == Some(&Word::Instead);
        let is_instead = reader.word(place) == Some(&Word::Instead) && reader.is_led_by(place + 1, &["of"]);
        let next =
            (place + 1..reader.phrases.len()).find(|next| reader.phrases[*next].meaning != Meaning::Word(Word::By));
        let refused = match next.map(|next| &reader.phrases[next].meaning) {
            Some(Meaning::Word(Word::Units)) => Units,
            Some(Meaning::Word(Word::Money | Word::Measure(Revenue))) => Revenue,
            _ => continue,
        };
        if (is_refusal || is_instead) && sales.len() + measures.len() > 1 {
            sales.retain(|measure| *measure != refused);
            measures.retain(|measure| *measure != refused);
            reader.take(place);
        }
    }
    let named_first = reader
        .phrases
        .iter()
        .position(|phrase| matches!(phrase.meaning, Meaning::Word(Word::Measure(_) | Word::Margin | Word::InStock)));
    let sales_first = reader.phrases.iter().position(|phrase| {
        matches!(phrase.meaning, Meaning::Word(Word::Units | Word::Sellers(_) | Word::Sold | Word::Money))
    });
    let leads = units_at.is_some_and(|place| place > 0 && reader.phrases[place - 1].words == "by")
        || !has_lead && sales_first < named_first && sales_first.is_some();
    measures.splice(if leads { 0..0 } else { measures.len()..measures.len() }, sales);
    match rows.counted {
        Some(Items)
            if measures.first() == Some(&Units)
                && !reader.has(&Word::Distinct)
                && !reader.phrases.iter().any(|phrase| ["skus", "lines", "products"].contains(&&*phrase.words)) =>
        {
            measures.insert(1, Items);
        }
        Some(Items) if measures.first() == Some(&OnHand) && rows.rank.is_none() => measures.push(Items),
        Some(counted) => {
            measures.retain(|measure| {
                !matches!(measure, Units | Revenue) || in_units || in_money || reader.says_measure(&[Revenue])
            });
            measures.insert(0, counted);
        }
        None => {}
    }
}

/// Units and revenue both. Items are ranked by units, and stores or months by money, unless the verb is "sold".
pub fn usual(reader: &Reader, rows: &Rows, filters: &Filters) -> Vec<Measure> {
    let names_item = filters
        .filters
        .iter()
        .any(|filter| matches!(filter.dimension, Dimension::Item | Dimension::Name) && !filter.exclude);
    let is_of_items = rows.subjects.iter().chain(&rows.cuts).all(|dimension| *dimension == Dimension::Item);
    let is_sold = reader.says(|word| matches!(word, Word::Sold | Word::Sellers(_))) && !reader.has(&Word::HowMuch);
    match (
        reader.known.sales.has_revenue,
        is_sold || names_item || is_of_items && (rows.rank.is_some() || !rows.subjects.is_empty()),
    ) {
        (false, _) if reader.known.sales.days.is_none() && reader.known.catalogue.visit_days.is_some() => {
            vec![Measure::Visits]
        }
        (false, _) => vec![Measure::Units],
        (true, true) => vec![Measure::Units, Measure::Revenue],
        (true, false) => vec![Measure::Revenue, Measure::Units],
    }
}

/// A price is today's, unless the question names a period, a mean, or something that only the sales know.
pub fn settle_price(reader: &Reader, query: &mut DemandQuery) {
    let mut dimensions = query.group_by.iter().chain(query.filters.iter().map(|filter| &filter.dimension));
    let is_averaged = reader.has(&Word::Mean)
        || reader.phrases.iter().any(|phrase| phrase.words == "asp" || phrase.words.starts_with("revenue"));
    let is_cut = reader.says(|word| {
        matches!(word, Word::Every(_) | Word::Trend) || matches!(word, Word::Dimension(it) if !it.is_of_item())
    });
    let is_current = query.period.is_none() && !is_averaged && !is_cut && dimensions.all(Dimension::is_of_item);
    let tested = query.having.iter_mut().map(|test| &mut test.measure);
    for measure in
        query.measures.iter_mut().chain(tested).filter(|it| matches!(it, Measure::Price | Measure::CurrentPrice))
    {
        *measure = if is_current { Measure::CurrentPrice } else { Measure::Price };
    }
}

/// The same thing in money, or in units.
fn in_kind(measure: Measure, in_money: bool) -> Measure {
    use Measure::*;
    let pairs = [
        (Units, Revenue),
        (OnHand, StockValue),
        (OnOrder, OnOrderValue),
        (ExcessUnits, ExcessValue),
        (Forecast, ForecastRevenue),
    ];
    match pairs.into_iter().find(|(units, money)| [*units, *money].contains(&measure)) {
        Some((_, money)) if in_money => money,
        Some((units, _)) => units,
        None => measure,
    }
}

fn to_forecast(reader: &mut Reader, measures: &mut Vec<Measure>) {
    use Measure::*;
    let in_money = reader.has(&Word::Money) || reader.has(&Word::Earn) || reader.says_measure(&[Revenue]);
    let is_of_sales = measures.iter().any(|measure| matches!(measure, Units | Revenue | Forecast));
    if is_of_sales {
        measures.retain(|measure| !matches!(measure, Units | Revenue | Forecast));
        measures.insert(0, if in_money { ForecastRevenue } else { Forecast });
    }
    if is_of_sales || reader.says(|word| matches!(word, Word::State(_))) {
        reader.take_all(|word| *word == Word::Future);
    }
}
