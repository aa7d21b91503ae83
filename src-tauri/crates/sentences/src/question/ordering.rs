//! The order and the limit of a query's rows, and their shares, ranks and means.

use almanac_domain::{Aspect, Comparison, DemandQuery, Dimension, Measure, Order, RecordKind, Threshold, TimeUnit};

use super::filters::Filters;
use super::grouping::Rows;
use super::reader::Reader;
use super::words::Word;

const RANKED_BY_DEFAULT: usize = 5;

pub fn set_order(reader: &mut Reader, query: &mut DemandQuery, rows: &Rows) {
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

pub fn set_share_and_place(reader: &mut Reader, query: &mut DemandQuery, filters: &Filters) {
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

pub fn set_mean(reader: &mut Reader, query: &mut DemandQuery, rows: &Rows) {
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
            (_, RecordKind::Sales)
                if query.group_by.contains(&Dimension::Weekday)
                    || query.filters.iter().any(|filter| filter.dimension == Dimension::Weekday) =>
            {
                Some(Dimension::Time(TimeUnit::Day))
            }
            (_, RecordKind::Sales) if reader.has(&Word::Orders) => Some(reader.known.order()),
            (_, RecordKind::Sales | RecordKind::Visits | RecordKind::Forecast) => Some(Dimension::Time(TimeUnit::Week)),
            _ => Some(Dimension::Item),
        };
    }
    reader.take_all(|word| *word == Word::Mean);
}
