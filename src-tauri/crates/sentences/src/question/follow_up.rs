//! Whether a message goes on from the last table, and what it keeps of it.

use almanac_domain::{DemandQuery, Dimension, QueryFilter, TableCard};

use super::filters::Filters;
use super::reader::Reader;
use super::words::Word;
use crate::language::Meaning;

/// "And…", "what about…", "just Bath", "by month".
pub fn opens(reader: &Reader) -> bool {
    use Word::*;
    let first = reader.phrases.first().map(|phrase| &phrase.meaning);
    let is_opening = matches!(first, Some(Meaning::Word(FollowOn | And | Only | Except | By | Also | Including)));
    is_opening || reader.is_led_by(0, &["now"]) || reader.has(&Instead) || reader.has(&FollowOn)
}

/// "It", "those" and "their" mean the last table's rows, unless the message has given them something else to mean.
pub fn points_back(reader: &Reader) -> bool {
    let is_pointer = |place: &usize| {
        reader.phrases[*place].meaning == Meaning::Word(Word::Pointer)
            || matches!(reader.phrases[*place].meaning, Meaning::Word(Word::Dimension(_)))
                && reader.lead_ins[*place].last().is_some_and(|word| word == "that")
            || reader.phrases[*place].words.contains(" that ")
                && reader.phrases[*place].meaning == Meaning::Word(Word::Chart)
    };
    let Some(pointer) = reader.places().find(is_pointer) else {
        return reader.message.to_lowercase().trim_end_matches(['?', '.', ' ']).ends_with(" there")
            && !reader.has(&Word::Have);
    };
    let before = &reader.phrases[..pointer];
    let has_subject = before
        .iter()
        .any(|phrase| matches!(phrase.meaning, Meaning::Word(Word::Dimension(_) | Word::Sellers(_) | Word::State(_))));
    let is_later_clause =
        before.iter().skip(1).any(|phrase| matches!(phrase.meaning, Meaning::Mark | Meaning::Word(Word::And)));
    let has_name = before.iter().any(|phrase| matches!(phrase.meaning, Meaning::Name(_)));
    !(has_name || has_subject && is_later_clause)
}

pub fn goes_on(reader: &Reader) -> bool {
    use Word::*;
    let count =
        |is_it: fn(&Meaning<Word>) -> bool| reader.phrases.iter().filter(|phrase| is_it(&phrase.meaning)).count();
    let measures = count(|meaning| {
        matches!(
            meaning,
            Meaning::Word(
                Measure(_)
                    | Sales
                    | Sold
                    | Earn
                    | Bought
                    | Supplies
                    | Have
                    | InStock
                    | Money
                    | Units
                    | Cost
                    | Margin
                    | Orders
                    | State(_)
                    | HowMany
                    | HowLong
                    | Who
                    | Where
            )
        )
    });
    let rankings = count(|meaning| matches!(meaning, Meaning::Word(Rank(..) | Sellers(_))));
    let subjects = count(|meaning| {
        matches!(meaning, Meaning::Name(_) | Meaning::Time(_) | Meaning::Word(Dimension(_) | State(_)))
    });
    let names = count(|meaning| matches!(meaning, Meaning::Name(_) | Meaning::Time(_)));
    let is_fragment =
        measures == 0 && !(rankings > 0 && names > 0) && !(reader.has(&Report) && names > 0 && !reader.has(&Versus));
    opens(reader)
        || points_back(reader)
        || is_fragment
        || (subjects == 0 && rankings == 0 && reader.phrases.len() <= 4 && !reader.has(&Total))
}

/// Narrows the query to the rows that the table showed, if they were a choice among more.
pub fn keep_to_rows(query: &mut DemandQuery, table: &TableCard) {
    let Some(figures) = &table.figures else { return };
    if query.limit.is_none() && query.having.is_empty() && !query.measures.is_empty() {
        return;
    }
    for dimension in query.group_by.clone() {
        let Some(column) = figures.fields.iter().position(|field| field.dimension.as_ref() == Some(&dimension)) else {
            continue;
        };
        let mut values = Vec::from_iter(table.rows.iter().filter_map(|row| row[column].as_str().map(str::to_owned)));
        values.dedup();
        if let (Dimension::Time(_), [days]) = (&dimension, &figures.row_periods[..]) {
            query.period = Some(*days);
            query.rolls_by = None;
        } else if !matches!(dimension, Dimension::Time(_)) {
            query.filters.retain(|filter| filter.dimension != dimension);
            query.filters.push(QueryFilter { dimension: dimension.clone(), values: values.clone(), exclude: false });
        }
        if values.len() == 1 {
            query.group_by.retain(|other| *other != dimension);
        }
    }
    (query.limit, query.limit_within, query.order, query.having) = (None, None, None, Vec::new());
}

/// A name takes the place of one of its kind, unless it is added with "also" or narrows with "just".
pub fn merge_filters(reader: &Reader, query: &mut DemandQuery, own: &Filters) {
    let adds = reader.says(|word| matches!(word, Word::Also | Word::Including));
    let narrows = reader.has(&Word::Only) || points_back(reader);
    let is_alike = |one: &Dimension, other: &Dimension| one == other || (one.is_of_item() && other.is_of_item());
    query.filters.retain(|held| {
        !own.lifted
            .iter()
            .any(|lifted| *lifted == held.dimension || *lifted == Dimension::Item && held.dimension.is_of_item())
    });
    let held = std::mem::take(&mut query.filters);
    let mut own = own.filters.clone();
    for mut held in held {
        let named = own.iter_mut().filter(|filter| !filter.exclude);
        if held.exclude {
            // "Include Paint again"
            for filter in named.filter(|filter| filter.dimension == held.dimension) {
                held.values.retain(|value| !filter.values.contains(value));
            }
            if held.values.is_empty() && adds {
                own.retain(|filter| filter.dimension != held.dimension);
            }
            query.filters.extend((!held.values.is_empty()).then_some(held));
            continue;
        }
        let mut is_replaced = false;
        for filter in named {
            if filter.dimension == held.dimension && (adds || reader.has(&Word::Versus)) {
                filter.values.splice(0..0, held.values.iter().cloned());
            }
            let is_item = |dimension: &Dimension| matches!(dimension, Dimension::Item | Dimension::Name);
            let is_other_kind = is_alike(&filter.dimension, &held.dimension)
                && !narrows
                && (is_item(&filter.dimension) || is_item(&held.dimension) || reader.has(&Word::FollowOn));
            is_replaced |= filter.dimension == held.dimension || is_other_kind;
        }
        query.filters.extend((!is_replaced).then_some(held));
    }
    query.filters.extend(own);
}
