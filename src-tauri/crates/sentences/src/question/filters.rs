//! The planner's own names in a question, as filters.

use almanac_domain::{Dimension, QueryFilter, Scope};

use almanac_plan::query::WEEKDAYS;

use super::reader::Reader;
use super::words::Word;
use crate::language::{Link, Meaning, When};

#[derive(Debug, Default)]
pub struct Filters {
    pub filters: Vec<QueryFilter>,
    /// The dimensions of which several values were named, so that each gets its row.
    pub listed: Vec<Dimension>,
    /// Where each name that is not excluded stands.
    pub places: Vec<(usize, Dimension)>,
    /// "All stores" lifts a follow-up's filter.
    pub lifted: Vec<Dimension>,
}

struct Mention {
    place: usize,
    link: Link,
    exclude: bool,
    /// "And", "or" or a comma stands between it and the one before.
    is_listed: bool,
}

pub fn read(reader: &mut Reader) -> Filters {
    let mut mentions: Vec<Mention> = Vec::new();
    for place in reader.places() {
        let Some(link) = link_at(reader, place) else { continue };
        reader.take(place);
        take_labels(reader, place, &link.dimension);
        let last = mentions.last();
        let between =
            Vec::from_iter((last.map_or(0, |last| last.place + 1)..place).filter(|place| reader.at(*place).is_some()));
        let is_joint = |place: &usize| {
            matches!(reader.word(*place), Some(Word::And | Word::Versus | Word::Also | Word::Compare(_)))
                || reader.phrases[*place].words == ","
        };
        let is_label =
            |place: &usize| matches!(reader.word(*place), Some(Word::Dimension(Dimension::Item) | Word::What));
        let follows = last.is_some() && between.iter().all(|place| is_joint(place) || is_label(place));
        let is_listed = follows && between.iter().any(is_joint);
        // After a comma or a preposition, a name of another kind is no longer excepted: "without Paint, at Bath".
        let stays_excluded = last.is_some_and(|last| {
            let is_and = between.iter().any(|place| reader.word(*place) == Some(&Word::And));
            let qualifies = between.iter().all(is_label)
                && link.dimension.is_of_item()
                && last.link.dimension.is_of_item()
                && !reader.is_led_by(place, &["in", "for"]);
            last.exclude && follows && (is_and || qualifies || (is_listed && last.link.dimension == link.dimension))
        });
        let exclude = take_exception(reader, place) || stays_excluded;
        mentions.push(Mention { place, link, exclude, is_listed });
        if let Some(after) =
            (place + 1..reader.phrases.len()).find(|after| reader.at(*after).is_some() && !is_label_at(reader, *after))
            && reader.word(after) == Some(&Word::Excepted)
        {
            reader.take(after);
            let list = mentions.iter().rposition(|mention| !mention.is_listed).unwrap_or(0);
            // In "take Paint out", the verb goes with its "out".
            let start = mentions[list]
                .place
                .checked_sub(1)
                .filter(|verb| ["take", "taking"].contains(&&*reader.phrases[*verb].words));
            start.into_iter().for_each(|verb| reader.take(verb));
            mentions[list..].iter_mut().for_each(|mention| mention.exclude = true);
        }
    }
    let mut filters = gather(reader, mentions);
    for place in reader.places() {
        if let Some(Word::Dimension(dimension)) = reader.word(place).cloned()
            && reader.is_led_by(place, &["all", "whole", "entire"])
            && !dimension.is_time()
            && reader.phrases.len() > 1
            && (dimension != Dimension::Item || !reader.has(&Word::What))
            && !reader.says(|word| matches!(word, Word::Sort(_) | Word::Versus | Word::Chart))
            && (reader.word_before(place) != Some(&Word::What))
        {
            reader.take(place);
            filters.lifted.push(dimension);
        }
    }
    filters
}

fn is_label_at(reader: &Reader, place: usize) -> bool {
    reader.word(place) == Some(&Word::Dimension(Dimension::Item))
}

/// Of the things that a name may stand for, the one that the words around it point to.
fn link_at(reader: &Reader, place: usize) -> Option<Link> {
    let links = match reader.at(place)? {
        Meaning::Name(links) => links,
        Meaning::Word(Word::Kind(scope)) => return Some(of_kind(reader, scope)),
        Meaning::Word(Word::Weekdays(days)) => return Some(of_weekdays(days)),
        // "An average Saturday" is every Saturday, and not the last.
        Meaning::Time(When::Weekday(day)) if reader.has(&Word::Mean) || reader.is_led_by(place, &["a"]) => {
            return Some(of_weekdays(&[WEEKDAYS[day.to_monday_zero_offset() as usize]]));
        }
        _ => return None,
    };
    let beside = [reader.word(place + 1), reader.word_before(place)];
    let is_labelled = |link: &&Link| {
        beside.contains(&Some(&Word::Dimension(link.dimension.clone()))) && link.dimension != Dimension::Item
    };
    let is_from = |link: &&Link| {
        link.dimension == Dimension::Supplier
            && !links[0].is_whole
            && (reader.is_led_by(place, &["from", "with"]) || reader.word(place + 1) == Some(&Word::Supplies))
    };
    links.iter().find(is_labelled).or(links.iter().find(is_from)).or(links.first()).cloned()
}

fn of_weekdays(days: &[&str]) -> Link {
    Link { dimension: Dimension::Weekday, values: days.iter().map(|day| (*day).to_owned()).collect(), is_whole: true }
}

fn of_kind(reader: &Reader, scope: &Scope) -> Link {
    let catalogue = reader.known.catalogue;
    let (dimension, values) = match scope {
        Scope::Class(name) => (Dimension::Class, vec![name.clone()]),
        Scope::Status(status) => (Dimension::Status, vec![format!("{status:?}").to_lowercase()]),
        other => (
            Dimension::Item,
            catalogue.items_in(other).into_iter().map(|index| catalogue.items[index].code.clone()).collect(),
        ),
    };
    Link { dimension, values, is_whole: true }
}

/// "The Bath store", "supplier Pennine" and "the Paint range" say only what the name is.
fn take_labels(reader: &mut Reader, place: usize, dimension: &Dimension) {
    for beside in [Some(place + 1), place.checked_sub(1)].into_iter().flatten() {
        let touches = reader.lead_ins.get(beside.max(place)).is_some_and(Vec::is_empty);
        let is_asked_for =
            matches!(reader.word_before(beside), Some(Word::What | Word::By | Word::Each)) && beside < place;
        let is_label = match reader.word(beside) {
            Some(Word::Dimension(Dimension::Item)) => {
                reader.phrases[beside].words == "range" || (*dimension == Dimension::Item && !reader.is_plural(beside))
            }
            Some(Word::Dimension(Dimension::Location)) => {
                !dimension.is_of_item() && beside > place || *dimension == Dimension::Location
            }
            Some(Word::Dimension(label)) => label == dimension,
            Some(Word::Supplies) => {
                reader.phrases[beside].words == "supplies" && *dimension == Dimension::Category && beside > place
            }
            _ => false,
        };
        if touches && is_label && !is_asked_for {
            reader.take(beside);
        }
    }
}

fn take_exception(reader: &mut Reader, place: usize) -> bool {
    for before in (0..place).rev() {
        match reader.word(before) {
            Some(Word::Except | Word::Not) => {}
            Some(Word::None) if reader.phrases[before].words == "no" => {}
            Some(Word::Fall)
                if reader.phrases[before].words == "drop" && !reader.is_led_by(place, &["in", "for", "at", "of"]) => {}
            Some(Word::And)
                if reader.phrases[before].words == "but"
                    && before > 0
                    && reader.phrases[before - 1].words != ","
                    && reader.lead_ins[place].is_empty()
                    && !reader.has(&Word::FollowOn) => {}
            Some(Word::Dimension(Dimension::Item) | Word::What | Word::Supplies | Word::By) => continue,
            None if reader.at(before).is_none()
                && matches!(reader.phrases[before].meaning, Meaning::Word(Word::Dimension(_))) =>
            {
                continue;
            }
            _ => return false,
        }
        reader.take(before);
        return true;
    }
    false
}

fn gather(reader: &Reader, mentions: Vec<Mention>) -> Filters {
    let mut found = Filters::default();
    let mut merged: Vec<QueryFilter> = Vec::new();
    for Mention { place, link, exclude, is_listed } in mentions {
        if !exclude {
            found.places.push((place, link.dimension.clone()));
        }
        let filter = QueryFilter { dimension: link.dimension, values: link.values, exclude };
        let is_items = |filter: &QueryFilter| filter.dimension.is_of_item();
        let is_named = |filter: &QueryFilter| matches!(filter.dimension, Dimension::Item | Dimension::Name);
        let (last, touches) = (merged.len().checked_sub(1), place > 0 && reader.at(place - 1).is_none() && !is_listed);
        let same = merged.iter().position(|held| {
            held.exclude == exclude && (held.dimension == filter.dimension || is_named(held) && is_named(&filter))
        });
        match (same, last) {
            // "Blue" and "mugs" side by side are one thing, and so are "Pennine paint" after "except".
            (_, Some(last))
                if touches
                    && merged[last].exclude == exclude
                    && is_items(&filter)
                    && is_items(&merged[last])
                    && (exclude || same == Some(last)) =>
            {
                merged[last] = by_code(reader, [&merged[last], &filter], exclude, false);
            }
            (Some(same), _) => merged[same] = united(reader, &merged[same], filter),
            (None, Some(last))
                if is_listed
                    && !exclude
                    && !merged[last].exclude
                    && is_items(&filter)
                    && is_items(&merged[last])
                    && reader.phrases[place - 1].words != "," =>
            {
                merged[last] = by_code(reader, [&merged[last], &filter], false, true);
            }
            _ => merged.push(filter),
        }
    }
    for filter in merged.iter().filter(|filter| !filter.exclude && filter.values.len() > 1) {
        found.listed.push(filter.dimension.clone());
    }
    Filters { filters: merged, ..found }
}

/// "The hacksaw and screws" are two rows: one item, and the items of a name.
fn united(reader: &Reader, held: &QueryFilter, other: QueryFilter) -> QueryFilter {
    let (catalogue, is_mixed) = (reader.known.catalogue, held.dimension != other.dimension);
    let mut values = Vec::new();
    for filter in [held, &other] {
        for value in &filter.values {
            let item = catalogue.find_exactly(value).filter(|_| is_mixed && filter.dimension == Dimension::Item);
            let value = item.map_or(value, |index| &catalogue.items[index].name);
            if !values.contains(value) {
                values.push(value.clone());
            }
        }
    }
    QueryFilter { dimension: if is_mixed { Dimension::Name } else { other.dimension }, values, exclude: held.exclude }
}

/// The items in either of two filters, or in both.
fn by_code(reader: &Reader, filters: [&QueryFilter; 2], exclude: bool, either: bool) -> QueryFilter {
    let catalogue = reader.known.catalogue;
    let scope = |filter: &QueryFilter| {
        let link = Link { dimension: filter.dimension.clone(), values: filter.values.clone(), is_whole: true };
        link.scope().unwrap_or(Scope::AnyOf(Vec::new()))
    };
    let scopes = filters.map(scope).to_vec();
    let items = catalogue.items_in(&if either { Scope::AnyOf(scopes) } else { Scope::AllOf(scopes) });
    QueryFilter {
        dimension: Dimension::Item,
        values: items.into_iter().map(|index| catalogue.items[index].code.clone()).collect(),
        exclude,
    }
}
