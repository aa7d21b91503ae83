//! Whether a message goes on from the last table, and what it keeps of it.

use almanac_domain::{DemandQuery, Dimension, QueryFilter, TableCard};

use super::filters::Filters;
use super::reader::Reader;
use super::words::Word;
use crate::language::Phrase;

/// The last table's query, if the message is a follow-up to it.
pub fn query_to_edit(reader: &Reader, earlier: Option<&TableCard>) -> Option<DemandQuery> {
    let table = earlier?;
    if !is_follow_up(reader) {
        return None;
    }
    let mut query = table.figures.as_ref()?.query.clone();
    // "Do that without Paint" asks the question again, and not about its rows.
    let asks_again = reader.says_any(&[Word::FollowOn, Word::Except, Word::Excepted]);
    if points_back(reader) && !asks_again {
        keep_to_rows(&mut query, table);
    }
    Some(query)
}

/// "And…", "what about…", "just Bath", "by month".
pub fn opens(reader: &Reader) -> bool {
    use Word::*;
    let is_opening =
        reader.phrases.first().is_some_and(|first| first.is_any(&[And, Only, Except, By, Also, Including]));
    is_opening || reader.is_led_by(0, &["now"]) || reader.says_any(&[Instead, FollowOn])
}

/// "It", "those" and "their" mean the last table's rows, unless the message has given them something else to mean.
pub fn points_back(reader: &Reader) -> bool {
    let Some(pointer) = reader.places().find(|place| is_pointer(reader, *place)) else {
        // "What sold best there?", and not "how many are there?"
        let ends_with_there = reader.message.to_lowercase().trim_end_matches(['?', '.', ' ']).ends_with(" there");
        return ends_with_there && !reader.says(Word::Have);
    };
    let before = &reader.phrases[..pointer];
    if before.iter().any(Phrase::is_name) {
        return false;
    }
    // "Which items are dead, and what are they worth?"
    let has_subject = before
        .iter()
        .any(|phrase| matches!(phrase.word(), Some(Word::Dimension(_) | Word::Sellers(_) | Word::State(_))));
    let is_later_clause = before.iter().skip(1).any(|phrase| phrase.is_mark() || phrase.is(Word::And));
    !(has_subject && is_later_clause)
}

fn is_pointer(reader: &Reader, place: usize) -> bool {
    let phrase = &reader.phrases[place];
    match phrase.word() {
        Some(Word::Pointer) => true,
        // "That store"
        Some(Word::Dimension(_)) => reader.lead_ins[place].last().is_some_and(|word| word == "that"),
        // "Break that down"
        Some(Word::Chart) => phrase.words.contains(" that "),
        _ => false,
    }
}

/// It says so, or it is too little to be a question of its own.
fn is_follow_up(reader: &Reader) -> bool {
    use Word::*;
    if opens(reader) || points_back(reader) {
        return true;
    }
    let has_measure = reader.says_where(|word| matches!(word, Measure(_) | State(_)))
        || reader.says_any(&[Sales, Sold, Earn, Bought, Supplies, Have, InStock, Money, Units, Cost, Margin, Orders])
        || reader.says_any(&[HowMany, HowLong, Who, Where]);
    let has_ranking = reader.says_where(|word| matches!(word, Rank(..) | Sellers(_)));
    let has_name_or_time = reader.has_phrase(|phrase| phrase.is_name() || phrase.is_time());
    if !has_measure {
        // "Best in May" and "how is Bath?" are whole without a measure.
        let asks_report = reader.says(Report) && !reader.says(Versus);
        return !(has_name_or_time && (has_ranking || asks_report));
    }
    // "In units?" names a measure, and nothing to measure.
    let has_subject = has_name_or_time || reader.says_where(|word| matches!(word, Dimension(_) | State(_)));
    !has_subject && !has_ranking && reader.phrases.len() <= 4 && !reader.says(Total)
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
pub fn merge_filters(reader: &Reader, query: &mut DemandQuery, found: &Filters) {
    let adds = reader.says_any(&[Word::Also, Word::Including]);
    let mut new = found.filters.clone();
    for mut old in std::mem::take(&mut query.filters) {
        let are_items_lifted = old.dimension.is_of_item() && found.lifted.contains(&Dimension::Item);
        if are_items_lifted || found.lifted.contains(&old.dimension) {
            continue;
        }
        let included = new.iter_mut().filter(|filter| !filter.exclude);
        if old.exclude {
            // "Include Paint again"
            for filter in included.filter(|filter| filter.dimension == old.dimension) {
                old.values.retain(|value| !filter.values.contains(value));
            }
            if !old.values.is_empty() {
                query.filters.push(old);
            } else if adds {
                new.retain(|filter| filter.dimension != old.dimension);
            }
            continue;
        }
        let mut is_replaced = false;
        for filter in included {
            if filter.dimension == old.dimension && (adds || reader.says(Word::Versus)) {
                filter.values.splice(0..0, old.values.iter().cloned());
            }
            is_replaced |= replaces(reader, &filter.dimension, &old.dimension);
        }
        if !is_replaced {
            query.filters.push(old);
        }
    }
    query.filters.extend(new);
}

/// An item replaces a category, and so does a supplier after "what about". "Just" and "of those" narrow it instead.
fn replaces(reader: &Reader, new: &Dimension, old: &Dimension) -> bool {
    if new == old {
        return true;
    }
    if !new.is_of_item() || !old.is_of_item() || reader.says(Word::Only) || points_back(reader) {
        return false;
    }
    new.is_item_or_name() || old.is_item_or_name() || reader.says(Word::FollowOn)
}
