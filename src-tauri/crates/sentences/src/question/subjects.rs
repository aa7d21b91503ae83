//! What a query groups by, where the question says so only by its shape: "what sold best?", "Bath against Wells".

use almanac_domain::{Aspect, Comparison, DemandQuery, Dimension, Measure, Threshold, TimeUnit};

use super::measures;
use super::reader::Reader;
use super::times::Times;
use super::words::Word;
use crate::language::Meaning;

/// Words that several items' names hold give a row for each, up to this many.
const MOST_ITEMS_SHOWN_APART: usize = 12;

pub fn set_groups(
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
        is_follow_up && !query.group_by.is_empty() && (!is_seller || query.group_by.contains(&Dimension::Item));
    if subjects.is_empty() && !keeps_groups && !asks_place && query.measures != [Measure::PeakHour] {
        let opens_with_what = reader.phrases.iter().take(3).any(|phrase| phrase.meaning == Meaning::Word(Word::What));
        let is_moving = reader.says(|word| matches!(word, Word::Rise | Word::Fall))
            && opens_with_what
            && !reader.has(&Word::Percent)
            && !reader.has(&Word::Units)
            && !reader.says_measure(&[Measure::Revenue])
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
    let asks_chart = reader.phrases.iter().any(|phrase| ["chart", "graph", "plot"].contains(&&*phrase.words));
    let is_uncut = subjects.is_empty() && cuts.is_empty() && !keeps_groups;
    let asks_series = reader.take_all(|word| *word == Word::Trend) || (asks_chart && is_uncut);
    if asks_series && query.compare_to.is_none() && !cuts.iter().chain(&subjects).any(Dimension::is_time) {
        cuts.push(Dimension::Time(match query.period.map_or(i32::MAX, |period| period.count()) {
            ..=31 => TimeUnit::Day,
            32..=100 => TimeUnit::Week,
            _ => TimeUnit::Month,
        }));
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
        Measure::UnitCost
            | Measure::CurrentPrice
            | Measure::MinimumOrder
            | Measure::CasePack
            | Measure::LeadTimeDays
            | Measure::RunOutDate
            | Measure::NextDue
    );
    // "When is the next delivery, and how many are on it?" needs each delivery's own units.
    if is_one
        && query.measures.contains(&Measure::NextDue)
        && reader.says(|word| matches!(word, Word::HowMany | Word::HowMuch | Word::Units))
    {
        (query.measures, query.group_by) = (vec![Measure::OnOrder], vec![Dimension::Time(TimeUnit::Day)]);
        query.having.push(Threshold {
            measure: Measure::OnOrder,
            comparison: Comparison::Over,
            value: 0.0,
            of: Aspect::Value,
        });
    } else if (is_few && *first != Measure::Items) || (is_term && !is_one && !reader.has(&Word::Mean)) {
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
