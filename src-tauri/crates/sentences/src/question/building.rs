//! Puts what the passes found together as one query: a new one, or the last one edited.

use almanac_domain::{CellKind, DemandQuery, Dimension, Measure, QueryFilter, RecordKind, TableCard, TimeUnit};

use super::filters::Filters;
use super::ordering::{set_mean, set_order, set_share_and_place};
use super::reader::Reader;
use super::states::set_tests;
use super::subjects::set_groups;
use super::times::Times;
use super::words::Word;
use super::{Problem, Understood, filters, follow_up, grouping, measures, thresholds, times};
use crate::language::Meaning;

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
    // "Sold in Bath but not in Frome" would need a test between two rows.
    let is_also_named =
        |dimension: &Dimension| filters.filters.iter().any(|filter| !filter.exclude && filter.dimension == *dimension);
    let is_contrast =
        |filter: &&QueryFilter| filter.exclude && !filter.dimension.is_of_item() && is_also_named(&filter.dimension);
    if let Some(filter) = filters.filters.iter().find(is_contrast).filter(|_| base.is_none()) {
        return Err(Problem::Unplaced(vec![format!("not {}", filter.values.join(" or "))]));
    }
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

    // "Split that by shop", after a question that got no answer.
    if base.is_none()
        && follow_up::points_back(reader)
        && filters.filters.is_empty()
        && tests.first.is_none()
        && (named.is_empty() || times.period.is_none() && rows.rank.is_none())
    {
        return Err(Problem::NothingBefore);
    }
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
