//! Puts what the passes found together as one query: a new one, or the last one edited.

use almanac_domain::{
    Aspect, CellKind, Comparison, DemandQuery, Dimension, Measure, Order, RecordKind, TableCard, Threshold, TimeUnit,
    days_between,
};

use super::filters::Filters;
use super::grouping::Rows;
use super::reader::Reader;
use super::thresholds::{DAYS_DEAD, DAYS_TO_RUN_OUT, Tests};
use super::times::Times;
use super::words::{State, Word};
use super::{Problem, Understood, filters, follow_up, grouping, measures, thresholds, times};
use crate::language::{Meaning, Tense, When};

const RANKED_BY_DEFAULT: usize = 5;
/// Words that several items' names hold give a row for each, up to this many.
const MOST_ITEMS_SHOWN_APART: usize = 12;

pub fn build(reader: &mut Reader, earlier: Option<&TableCard>) -> Result<Understood, Problem> {
    if let Some(problem) = reader.unknown() {
        return Err(problem);
    }
    if reader.phrases.iter().all(|phrase| phrase.meaning == Meaning::Mark) {
        return Err(Problem::NothingAsked);
    }
    let mut base = None;
    if let Some(table) = earlier.filter(|_| follow_up::goes_on(reader)) {
        base = table.figures.as_ref().map(|figures| figures.query.clone());
        base.iter_mut()
            .filter(|_| follow_up::points_back(reader) && !sorts_only(reader))
            .for_each(|base| follow_up::keep_to_rows(base, table));
    }
    let held = Vec::from_iter(base.iter().flat_map(|base| base.measures.clone()));
    let filters = filters::read(reader);
    let tests = thresholds::read(reader, held.first().copied());
    let times = times::read(reader, base.as_ref())?;
    let rows = grouping::read(reader, &filters, tests.first.is_some());
    let has_period = times.period.is_some() || base.as_ref().is_some_and(|base| base.period.is_some());
    let context = measures::Context {
        filters: &filters,
        rows: &rows,
        tests: &tests,
        has_period,
        is_ahead: times.is_ahead,
        earlier: &held,
    };
    let named = measures::read(reader, &context)?;

    let mut query = base.clone().unwrap_or_default();
    follow_up::merge_filters(reader, &mut query, &filters);
    let is_bare = named.is_empty()
        && tests.first.is_none()
        && rows.subjects.is_empty()
        && rows.cuts.is_empty()
        && rows.rank.is_none()
        && times.period.is_none();
    if is_bare
        && (filters.filters.is_empty() && base.is_none()
            || base.as_ref() == Some(&query)
                && reader.unplaced().is_none()
                && rows.sort.is_none()
                && rows.limit.is_none()
                && !reader.has(&Word::Total)
                && !times.is_lifted)
    {
        return Err(Problem::NothingAsked);
    }
    set_periods(&mut query, &times);
    set_measures(reader, &mut query, &named, &context, base.is_some());
    set_tests(reader, &mut query, &tests, &rows);
    measures::settle_price(reader, &mut query);
    set_groups(reader, &mut query, &context, &times, base.is_some());
    set_order(reader, &mut query, &rows);
    set_share_and_place(reader, &mut query, &filters);
    set_mean(reader, &mut query, &rows);
    if let Some(problem) = reader.unplaced() {
        return Err(problem);
    }

    let is_plain = times.period.is_none()
        && tests.first.is_none()
        && rows.rank.is_none()
        && rows.subjects.is_empty()
        && rows.cuts.is_empty();
    let is_of_items = !query.filters.is_empty()
        && query.filters.iter().all(|filter| filter.dimension.is_of_item() && !filter.exclude);
    let asks_figure = reader.says(|word| {
        matches!(
            word,
            Word::Measure(_)
                | Word::HowMany
                | Word::HowMuch
                | Word::Total
                | Word::Money
                | Word::Units
                | Word::Margin
                | Word::Cost
                | Word::InStock
                | Word::Earn
                | Word::HowLong
        )
    });
    let is_ours =
        reader.lead_ins.iter().flatten().any(|word| ["we", "our", "my", "i", "me", "us"].contains(&word.as_str()));
    let is_concept = is_plain
        && query.filters.is_empty()
        && !is_ours
        && !reader.says(|word| matches!(word, Word::Total | Word::HowMany | Word::HowMuch | Word::Have | Word::Mean));
    let wants_reports = is_plain
        && is_of_items
        && !asks_figure
        && base.is_none()
        && query.measures.first().is_some_and(|it| it.records() != RecordKind::Terms);
    Ok(Understood {
        query,
        wants_reports,
        is_vague: base.is_none() && (is_concept || is_bare && !reader.has(&Word::Report)),
        remarks: Vec::new(),
    })
}

/// "Sort them by revenue" keeps the question, and not just its rows.
fn sorts_only(reader: &Reader) -> bool {
    reader.has(&Word::FollowOn) || reader.says(|word| matches!(word, Word::Except | Word::Excepted))
}

fn set_periods(query: &mut DemandQuery, times: &Times) {
    if times.is_lifted {
        (query.period, query.compare_to, query.rolls_by) = (None, None, None);
    }
    let Some(period) = times.period else { return };
    // A follow-up's new period moves the comparison with it.
    let moved = query.period.zip(query.compare_to).and_then(|(held, before)| {
        let step = (crate::language::earlier(held, Some(TimeUnit::Year)) == Some(before)).then_some(TimeUnit::Year);
        crate::language::earlier(period, step)
    });
    let rolls_by = if query.period == Some(period) { query.rolls_by } else { times.rolls_by };
    (query.period, query.compare_to, query.rolls_by) = (Some(period), times.compare_to.or(moved), rolls_by);
}

fn set_measures(
    reader: &Reader,
    query: &mut DemandQuery,
    named: &[Measure],
    context: &measures::Context,
    is_follow_up: bool,
) {
    let measures::Context { rows, tests, filters, .. } = context;
    let asks_names = !rows.subjects.is_empty() && rows.rank.is_none() && rows.sort.is_none() && tests.first.is_none();
    let is_list =
        (asks_names || reader.has(&Word::Supplies) || reader.has(&Word::Bought) || lists_items(reader, filters))
            && rows.rank.is_none()
            && rows.cuts.iter().all(|cut| cut.is_of_item());
    let asks_change = reader.says(|word| {
        matches!(word, Word::Rise | Word::Fall | Word::Change | Word::Share | Word::Percent | Word::Versus | Word::Mean)
    });
    if !named.is_empty() {
        let adds = is_follow_up && reader.says(|word| matches!(word, Word::Also | Word::Including));
        if !adds {
            if query.measures.first().map(|it| it.records()) != named.first().map(|it| it.records()) && is_follow_up {
                (query.mean_per, query.share_among) = (None, None);
            }
            query.measures.clear();
        }
        query.measures.extend(named.iter().filter(|measure| !context.earlier.contains(measure) || !adds));
    } else if is_list
        && !asks_change
        && (!is_follow_up
            || reader.says(|word| matches!(word, Word::Who | Word::Supplies))
            || follow_up::points_back(reader) && asks_names)
        && (query.period.is_none() || is_follow_up)
    {
        (query.measures, query.period, query.compare_to, query.order) = (Vec::new(), None, None, None);
    } else if query.measures.is_empty() && (!is_follow_up || rows.rank.is_some()) {
        query.measures = match tests.having.first() {
            Some(test) if rows.rank.is_none() || tests.states.is_empty() && test.value != 0.0 => vec![test.measure],
            _ => measures::usual(reader, rows, filters),
        };
    }
    let is_timeless = |measure: &Measure| {
        matches!(measure.records(), RecordKind::Stock | RecordKind::Terms | RecordKind::OpenOrders)
            || measure.kind() == CellKind::Date
    };
    let was_timed = context.earlier.iter().any(|measure| measure.records() == RecordKind::Sales);
    let names_time = reader.phrases.iter().any(|phrase| matches!(phrase.meaning, Meaning::Time(_)));
    if is_follow_up && was_timed && !names_time && query.measures.iter().all(is_timeless) && query.having.is_empty() {
        (query.period, query.compare_to, query.rolls_by) = (None, None, None);
        query.group_by.retain(|dimension| !dimension.is_time());
    }
    if query.measures.contains(&Measure::Visits)
        && reader.known.catalogue.items.iter().any(|item| item.traffic.unique_visitors.is_some())
        && !query.measures.contains(&Measure::UniqueVisitors)
    {
        query.measures.push(Measure::UniqueVisitors);
    }
}

/// "What is in Garden?", "What do we get from Pennine?"
fn lists_items(reader: &Reader, filters: &Filters) -> bool {
    let is_group = |(_, dimension): &(usize, Dimension)| dimension.is_of_item() && *dimension != Dimension::Item;
    reader.has(&Word::What)
        && !reader.has(&Word::Report)
        && !filters.places.is_empty()
        && filters.places.iter().all(is_group)
}

fn set_tests(reader: &mut Reader, query: &mut DemandQuery, tests: &Tests, rows: &Rows) {
    use Measure::*;
    let as_of = reader.known.catalogue.as_of;
    query.having.retain(|held| !tests.having.iter().any(|test| test.measure == held.measure));
    query.having.extend(&tests.having);
    let test = |query: &mut DemandQuery, measure: Measure, comparison: Comparison, value: f64| {
        if query.having.iter().all(|held| held.measure != measure) {
            query.having.push(Threshold { measure, comparison, value, of: Aspect::Value });
        }
    };
    let names_item = query.filters.iter().any(|filter| filter.dimension == Dimension::Item && !filter.exclude);
    if tests.states.contains(&State::RunningOut) {
        let days = query.period.take().zip(as_of).map(|(period, as_of)| f64::from(days_between(as_of, period.last)));
        if days.is_some() || !(names_item || reader.has(&Word::When) || rows.rank.is_some() || !tests.having.is_empty())
        {
            test(query, RunOutDate, Comparison::AtMost, days.unwrap_or(DAYS_TO_RUN_OUT));
        }
        (query.rolls_by, query.order) = (None, Some(Order::Lowest));
    }
    if tests.states.iter().any(|state| matches!(state, State::Dead | State::Unsold)) {
        let is_ever = reader
            .phrases
            .iter()
            .any(|phrase| phrase.words == "never" || phrase.meaning == Meaning::Time(When::Always));
        if query.period.is_none() && !is_ever {
            query.period = as_of.and_then(|as_of| When::Trailing(TimeUnit::Day, DAYS_DEAD).days(as_of, Tense::Past));
            query.rolls_by = Some(TimeUnit::Day);
        }
        let is_by_item = query.filters.iter().all(|filter| filter.dimension.is_of_item())
            && rows.subjects.iter().chain(&rows.cuts).all(Dimension::is_of_item);
        if reader.known.catalogue.has_stock() && is_by_item {
            if tests.states.contains(&State::Dead)
                && reader.phrases.iter().any(|phrase| phrase.words.ends_with("stock") || phrase.words.ends_with("dust"))
            {
                test(query, OnHand, Comparison::Over, 0.0);
            }
            query.measures.retain(|measure| *measure != Units);
            let beside = [Some(OnHand), reader.known.has_costs().then_some(StockValue)];
            query
                .measures
                .extend(Vec::from_iter(beside.into_iter().flatten().filter(|it| !query.measures.contains(it))));
        }
    }
    // In "out of stock but on order", the second is a test too. In "…and how many are on order?" it is asked for.
    let Some(first) = tests.first else { return };
    for place in reader.places() {
        let measure = match reader.phrases[place].meaning {
            Meaning::Word(Word::InStock) => OnHand,
            Meaning::Word(Word::Measure(OnOrder)) => OnOrder,
            Meaning::Word(Word::Sold)
                if tests.having.iter().all(|test| test.measure.records() != RecordKind::Sales)
                    && rows.rank.is_none() =>
            {
                Units
            }
            _ => continue,
        };
        let asks = |word: &Word| {
            matches!(
                word,
                Word::HowMany | Word::HowMuch | Word::What | Word::Pointer | Word::When | Word::Also | Word::Units
            )
        };
        let is_asked_for = reader.phrases[first.min(place)..place].iter().any(|phrase| {
            matches!(&phrase.meaning, Meaning::Word(word) if asks(word))
                && phrase.words != "anything"
                && phrase.words != "something"
        });
        let is_tested = tests.having.iter().any(|test| test.measure.records() == measure.records());
        if !is_asked_for && !is_tested && !(measure == Units && place < first && reader.has(&Word::HowMany)) {
            test(query, measure, Comparison::Over, 0.0);
        }
    }
}

fn set_groups(
    reader: &mut Reader,
    query: &mut DemandQuery,
    context: &measures::Context,
    times: &Times,
    is_follow_up: bool,
) {
    let measures::Context { rows, tests, filters, .. } = context;
    let mut subjects = rows.subjects.clone();
    let is_named = |query: &DemandQuery, dimension: &Dimension| {
        query.filters.iter().any(|filter| filter.dimension == *dimension && !filter.exclude && filter.values.len() == 1)
    };
    let is_seller = reader.says(|word| matches!(word, Word::Sellers(_)));
    let is_ranked = rows.rank.is_some() || (rows.sort.is_some() && rows.cuts.is_empty());
    let asks_place = reader.has(&Word::Place) || reader.has(&Word::Where) && rows.sort.is_some();
    let mut listed = Vec::from_iter(
        query
            .filters
            .iter()
            .filter(|filter| !filter.exclude && filter.values.len() > 1)
            .map(|filter| filter.dimension.clone()),
    );
    listed.retain(|dimension| {
        filters.listed.contains(dimension)
            || filters.filters.iter().any(|filter| filter.dimension == *dimension) && is_follow_up
    });
    let compares = reader.says(|word| matches!(word, Word::Versus | Word::Compare(_)));
    let keeps_groups =
        is_follow_up && !query.group_by.is_empty() && !(is_seller && !query.group_by.contains(&Dimension::Item));
    if subjects.is_empty() && !keeps_groups && !asks_place && query.measures != [Measure::PeakHour] {
        let opens_with_what = reader.phrases.iter().take(3).any(|phrase| phrase.meaning == Meaning::Word(Word::What));
        let is_moving = reader.says(|word| matches!(word, Word::Rise | Word::Fall))
            && opens_with_what
            && !reader.has(&Word::Percent) && !reader.has(&Word::Units) && !reader.says_measure(&[Measure::Revenue])
            && !reader.lead_ins.iter().flatten().any(|word| ["the", "our"].contains(&word.as_str()));
        let asks_what = opens_with_what
            && !reader.has(&Word::Total)
            && !reader.has(&Word::Report)
            && match query.measures.first() {
                Some(Measure::OnOrder | Measure::Overdue | Measure::NextDue) => true,
                Some(Measure::OnHand) => reader.has(&Word::InStock) || reader.has(&Word::Have),
                Some(Measure::Units) => {
                    reader.has(&Word::Sold)
                        && !reader.has(&Word::Units)
                        && !reader.has(&Word::Mean)
                        && times.compare_to.is_none()
                }
                _ => false,
            };
        if is_ranked && reader.take_all(|word| *word == Word::When) {
            subjects.push(Dimension::Time(TimeUnit::Month));
        } else if is_ranked
            && rows.cuts.len() == 1
            && !is_seller
            && (is_named(query, &Dimension::Item)
                || rows.cuts[0].is_time() && rows.limit.is_none() && !reader.has(&Word::Each))
        {
            subjects.extend(rows.cuts.clone());
        } else if is_ranked
            && !listed.is_empty()
            && !is_seller
            && rows.limit.is_none()
            && (compares || reader.has(&Word::What) || reader.has(&Word::Who))
            && !reader.has(&Word::Each)
        {
            subjects.push(listed.remove(0));
        } else if is_ranked
            || is_moving && listed.is_empty()
            || tests.first.is_some() && rows.cuts.is_empty()
            || !query.having.is_empty() && rows.cuts.is_empty()
            || query.measures.is_empty()
            || asks_what && rows.cuts.is_empty() && !is_named(query, &Dimension::Item)
        {
            subjects.push(Dimension::Item);
        }
    }
    // A test of an item's state stays one, whatever it is cut by.
    if !tests.states.is_empty() && subjects.is_empty() && !keeps_groups {
        subjects.push(Dimension::Item);
    }
    let mut cuts = rows.cuts.clone();
    cuts.retain(|cut| !subjects.contains(cut));
    if reader.take_all(|word| *word == Word::Trend)
        || reader.phrases.iter().any(|phrase| ["chart", "graph", "plot"].contains(&&*phrase.words))
            && subjects.is_empty()
            && cuts.is_empty()
            && !keeps_groups
    {
        if query.compare_to.is_none() && !cuts.iter().chain(&subjects).any(Dimension::is_time) {
            let days = query.period.map_or(i32::MAX, |period| period.count());
            cuts.push(Dimension::Time(if days <= 31 {
                TimeUnit::Day
            } else if days <= 100 {
                TimeUnit::Week
            } else {
                TimeUnit::Month
            }));
        }
    }
    if cuts.iter().any(Dimension::is_time) && query.compare_to.is_none() {
        reader.take_all(|word| matches!(word, Word::Rise | Word::Fall | Word::Change));
    }
    let is_open = subjects.is_empty() && cuts.is_empty();
    if is_open || compares || reader.has(&Word::Each) {
        cuts.extend(Vec::from_iter(
            listed.into_iter().filter(|dimension| !cuts.contains(dimension) && !subjects.contains(dimension)),
        ));
    }
    cuts.extend(times.rows.filter(|_| is_open).map(Dimension::Time));
    if !subjects.is_empty() || !cuts.is_empty() {
        let named = |dimension: &Dimension| {
            query
                .filters
                .iter()
                .any(|filter| filter.dimension == *dimension && !filter.exclude && filter.values.len() > 1)
        };
        let keeps_ranking = query.limit.is_some() && subjects.is_empty() && reader.has(&Word::Each);
        let stays = |held: &&Dimension| {
            !subjects.contains(held)
                && !cuts.contains(held)
                && (keeps_ranking || subjects.is_empty() && (named(held) || reader.has(&Word::Also)))
        };
        let held = Vec::from_iter(query.group_by.iter().filter(stays).cloned());
        if keeps_ranking {
            query.limit_within = cuts.first().cloned();
        } else if is_follow_up && rows.rank.is_none() && subjects.is_empty() {
            (query.limit, query.order, query.limit_within) = (None, None, None);
        }
        if rows.rank.is_some() && !subjects.is_empty() {
            query.limit_within = cuts.first().cloned().filter(|_| !reader.has(&Word::Who));
        }
        query.group_by = if query.limit_within.is_some() {
            [cuts, subjects, held].concat()
        } else {
            [held, subjects, cuts].concat()
        };
    } else if is_follow_up && reader.has(&Word::Total) && reader.phrases.len() <= 5 && query.having.is_empty() {
        (query.group_by, query.order, query.limit) = (Vec::new(), None, None);
    }
    show_items_apart(reader, query);
    if query.group_by.len() > 1
        || !query.group_by.is_empty() && !filters.listed.is_empty()
        || query.compare_to.is_some()
        || query.measures.len() > 1 && !reader.says(|word| matches!(word, Word::Compare(_)))
    {
        take_comparison(reader, query, times);
    } else if !query.group_by.is_empty() {
        reader.take_all(|word| *word == Word::Versus);
    }
}

/// "Hammers" may be meant together or one by one, so the answer has each and their total. Terms are never pooled.
fn show_items_apart(reader: &Reader, query: &mut DemandQuery) {
    let Some(first) = query.measures.first().filter(|_| query.group_by.is_empty() && query.rank_among.is_none()) else {
        return;
    };
    let catalogue = reader.known.catalogue;
    let named = query
        .filters
        .iter()
        .find(|filter| filter.dimension == Dimension::Name && !filter.exclude && filter.values.len() == 1);
    let is_few = named.is_some_and(|filter| {
        catalogue.items_in(&almanac_domain::Scope::Named(filter.values[0].clone())).len() <= MOST_ITEMS_SHOWN_APART
    });
    let is_one = query
        .filters
        .iter()
        .any(|filter| filter.dimension == Dimension::Item && !filter.exclude && filter.values.len() == 1);
    let is_term = matches!(
        first,
        Measure::UnitCost | Measure::CurrentPrice | Measure::MinimumOrder
            | Measure::CasePack
            | Measure::LeadTimeDays
            | Measure::RunOutDate
            | Measure::NextDue
    );
    if (is_few && *first != Measure::Items) || (is_term && !is_one && !reader.has(&Word::Mean)) {
        query.group_by.push(Dimension::Item);
    }
}

/// "More" and "than" without a figure set two rows or two periods side by side.
fn take_comparison(reader: &mut Reader, query: &mut DemandQuery, times: &Times) {
    let more = reader.find(|word| matches!(word, Word::Compare(_))).and_then(|place| reader.word(place).cloned());
    let asks_which = query
        .group_by
        .iter()
        .any(|dimension| !query.filters.iter().any(|filter| filter.dimension == *dimension && !filter.exclude));
    if let (Some(Word::Compare(comparison)), true) = (more, asks_which) {
        // "Which items sell more in Bath than in Frome?" would need a test between two rows.
        let (Some(measure), Some(_)) = (query.measures.first(), query.compare_to) else { return };
        let is_over = matches!(comparison, Comparison::Over | Comparison::AtLeast);
        let is_ratio = reader.says(|word| matches!(word, Word::Rise | Word::Fall | Word::Change));
        if !is_ratio {
            let comparison = if is_over != times.is_reversed { Comparison::Over } else { Comparison::Under };
            query.having.push(Threshold { measure: *measure, comparison, value: 0.0, of: Aspect::Change });
        }
    }
    reader.take_all(|word| matches!(word, Word::Versus | Word::Compare(_)));
}

fn set_order(reader: &mut Reader, query: &mut DemandQuery, rows: &Rows) {
    let in_percent = reader.has(&Word::Percent) || reader.phrases.iter().any(|phrase| phrase.words == "fastest");
    let (rises, falls) = (reader.has(&Word::Rise), reader.has(&Word::Fall));
    let is_among_rows = query
        .group_by
        .iter()
        .any(|dimension| !query.filters.iter().any(|filter| filter.dimension == *dimension && !filter.exclude))
        || rows.rank.is_some();
    let by_change = |rise: bool| match (rise, in_percent) {
        (true, false) => Order::BiggestRise,
        (true, true) => Order::BiggestRisePercent,
        (false, false) => Order::BiggestFall,
        (false, true) => Order::BiggestFallPercent,
    };
    let was_by_change = query.order.is_some_and(|order| order.aspect() != Aspect::Value);
    if query.compare_to.is_some() && (rises != falls) && is_among_rows && !query.group_by.is_empty() {
        // "Grew least" is the smallest rise, and "the worst drop" the biggest fall.
        let is_least =
            rows.rank == Some(false) && !reader.phrases.iter().any(|phrase| phrase.words == "worst" && falls);
        query.order = Some(by_change(rises != is_least));
        let is_listing = rows.rank.is_none() && rows.limit.is_none() && !rows.subjects.is_empty()
            || rows.rank.is_none() && query.group_by == [Dimension::Item] && rows.cuts.is_empty();
        query.having.retain(|test| test.of != Aspect::Change || test.value != 0.0);
        if let Some(measure) = query
            .measures
            .first()
            .filter(|_| is_listing && query.limit.is_none() && query.having.iter().all(|test| test.of == Aspect::Value))
        {
            let comparison = if rises { Comparison::Over } else { Comparison::Under };
            query.having.push(Threshold { measure: *measure, comparison, value: 0.0, of: Aspect::Change });
        }
    } else if let Some(from_top) = rows.rank.or(rows.sort).filter(|_| !query.group_by.is_empty()) {
        let first = query.measures.first().copied();
        let said = |words: &[&str]| reader.phrases.iter().any(|phrase| words.contains(&&*phrase.words));
        // The best or fastest lead time is the shortest, and the slowest the longest.
        let is_inverted = matches!(first, Some(Measure::LeadTimeDays | Measure::ForecastError | Measure::RunOutDate))
            && said(&["best", "worst", "fastest", "slowest"])
            || first == Some(Measure::LastSale) && said(&["longest"])
            || first == Some(Measure::ForecastError) && said(&["accurate", "accuracy"]) && said(&["most", "least"]);
        let is_soonest =
            first == Some(Measure::RunOutDate) && rows.rank == Some(true) && !said(&["longest", "furthest"]);
        let from_top = from_top != is_inverted && !is_soonest;
        query.order = Some(match () {
            _ if was_by_change && query.compare_to.is_some() => by_change(from_top),
            _ if reader.has(&Word::Change) && query.compare_to.is_some() => return,
            _ if from_top => Order::Highest,
            _ => Order::Lowest,
        });
    } else if was_by_change && in_percent {
        query.order = query.order.map(|order| by_change(order.is_descending()));
    }
    if query.compare_to.is_some() {
        reader.take_all(|word| matches!(word, Word::Rise | Word::Fall | Word::Change | Word::Percent));
    } else if query
        .group_by
        .iter()
        .any(|dimension| query.filters.iter().any(|filter| filter.dimension == *dimension && filter.values.len() == 2))
    {
        reader.take_all(|word| *word == Word::Change);
    }
    let is_among_named = query.group_by.iter().all(|dimension| {
        query.filters.iter().any(|filter| filter.dimension == *dimension && !filter.exclude && filter.values.len() <= 4)
    });
    if query.group_by.is_empty() {
        (query.order, query.limit) = (None, None);
    } else if rows.limit.is_some() {
        query.limit = rows.limit;
    } else if rows.rank.is_some() && !is_among_named && rows.sort.is_none() {
        let is_named_alone = !rows.is_plural
            && (!rows.subjects.is_empty()
                || reader.phrases.iter().any(|phrase| phrase.words.ends_with("seller"))
                || query.group_by.last() != Some(&Dimension::Item));
        let is_flipped = rows.subjects.is_empty() && !rows.is_plural && query.limit.is_some();
        query.limit = if is_flipped {
            query.limit
        } else {
            Some(if is_named_alone || query.limit_within.is_some() && !rows.is_plural { 1 } else { RANKED_BY_DEFAULT })
        };
    }
}

fn set_share_and_place(reader: &mut Reader, query: &mut DemandQuery, filters: &Filters) {
    let named = |query: &DemandQuery| {
        Vec::from_iter(query.filters.iter().filter(|filter| !filter.exclude).map(|filter| filter.dimension.clone()))
    };
    if reader.has(&Word::Place) || reader.has(&Word::Where) && reader.says(|word| matches!(word, Word::Sort(_))) {
        query.rank_among = filters.places.first().map(|(_, dimension)| dimension.clone()).or(named(query).pop());
        if let Some(among) = &query.rank_among {
            query.group_by.retain(|dimension| dimension != among);
            (query.order, query.limit) = (None, None);
            reader.take_all(|word| *word == Word::Place);
        }
    }
    let is_tested = query.having.iter().any(|test| test.of == Aspect::Share);
    let place = reader.find(|word| matches!(word, Word::Share | Word::Percent));
    if place.is_none() && !is_tested || query.measures.is_empty() {
        return;
    }
    // "Paint's share of Bath" and "what share of Bath is Paint" both make Paint the part.
    let links = [
        "is",
        "was",
        "are",
        "were",
        "did",
        "does",
        "do",
        "from",
        "came from",
        "comes from",
        "come from",
        "went",
        "goes",
        "go",
        "to",
    ];
    let before = filters.places.iter().find(|(at, _)| Some(*at) < place);
    let after_verb = filters.places.iter().rfind(|(at, _)| reader.is_led_by(*at, &links));
    let part = after_verb
        .filter(|(at, _)| Some(*at) > place)
        .or(before)
        .or(filters.places.last())
        .map(|(_, dimension)| dimension.clone());
    let is_listed = |dimension: &Dimension| query.group_by.contains(dimension);
    let by_rows = query.group_by.iter().rfind(|dimension| !dimension.is_time()).cloned();
    let by_name = query.filters.iter().any(|filter| filter.dimension == Dimension::Name && !filter.exclude)
        && query.group_by == [Dimension::Item];
    let among = match (part, by_rows) {
        _ if by_name => {
            query.group_by.clear();
            Some(Dimension::Name)
        }
        (Some(part), Some(rows))
            if !is_listed(&part)
                && after_verb.is_some_and(|(_, dimension)| *dimension == part)
                && reader.has(&Word::Each)
                && rows != Dimension::Item =>
        {
            Some(part)
        }
        (_, Some(rows)) => Some(rows),
        (part, None) => part
            .or(named(query).pop())
            .or(query.filters.last().map(|filter| filter.dimension.clone()))
            .or(query.group_by.last().cloned()),
    };
    if among.is_some() && query.measures[0] != Measure::MarginPercent {
        query.share_among = among;
        reader.take_all(|word| matches!(word, Word::Share | Word::Percent));
    }
}

fn set_mean(reader: &mut Reader, query: &mut DemandQuery, rows: &Rows) {
    if rows.mean_per.is_some() {
        query.mean_per = rows.mean_per.clone();
        query.group_by.retain(|dimension| Some(dimension) != rows.mean_per.as_ref());
    }
    let Some(first) = query.measures.first().filter(|_| reader.has(&Word::Mean)) else { return };
    if query.mean_per.is_none() && (first.is_sum() || *first == Measure::Orders) {
        // After a table by month, "and the average?" is a month's.
        let held = query.group_by.iter().position(|dimension| {
            !rows.cuts.contains(dimension) && !rows.subjects.contains(dimension) && dimension.is_time()
        });
        query.mean_per = match (held, first.records()) {
            (Some(place), _) => Some(query.group_by.remove(place)),
            (_, RecordKind::Sales) if query.group_by.contains(&Dimension::Weekday) || query.filters.iter().any(|filter| filter.dimension == Dimension::Weekday) => {
                Some(Dimension::Time(TimeUnit::Day))
            }
            (_, RecordKind::Sales) if reader.has(&Word::Orders) => Some(reader.known.order()),
            (_, RecordKind::Sales | RecordKind::Visits | RecordKind::Forecast) => Some(Dimension::Time(TimeUnit::Week)),
            _ => Some(Dimension::Item),
        };
    }
    reader.take_all(|word| *word == Word::Mean);
}
