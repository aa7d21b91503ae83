//! The planner's own names in a question, as filters.

use almanac_domain::{Dimension, QueryFilter, Scope};
use almanac_plan::query::WEEKDAYS;

use super::reader::Reader;
use super::reading::Problem;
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

impl Filters {
    /// The excluded side of "sold in Bath but not in Frome". That would need a test between two rows, which no query
    /// has.
    pub fn contrast(&self) -> Option<&QueryFilter> {
        let mut excluded = self.filters.iter().filter(|filter| filter.exclude && !filter.dimension.is_of_item());
        excluded.find(|filter| includes(&self.filters, &filter.dimension))
    }
}

/// The filters that keep to some values of the dimension.
pub fn including<'a>(filters: &'a [QueryFilter], dimension: &'a Dimension) -> impl Iterator<Item = &'a QueryFilter> {
    filters.iter().filter(move |filter| filter.dimension == *dimension && !filter.exclude)
}

pub fn includes(filters: &[QueryFilter], dimension: &Dimension) -> bool {
    including(filters, dimension).next().is_some()
}

pub fn includes_one(filters: &[QueryFilter], dimension: &Dimension) -> bool {
    including(filters, dimension).any(|filter| filter.values.len() == 1)
}

/// The dimensions of which a filter keeps several values.
pub fn listed(filters: &[QueryFilter]) -> Vec<Dimension> {
    let lists = filters.iter().filter(|filter| !filter.exclude && filter.values.len() > 1);
    lists.map(|filter| filter.dimension.clone()).collect()
}

/// One name in the question.
struct Mention {
    place: usize,
    link: Link,
    exclude: bool,
    /// "And", "or" or a comma stands between it and the one before.
    is_listed: bool,
}

pub fn read(reader: &mut Reader) -> Result<Filters, Problem> {
    let mut mentions: Vec<Mention> = Vec::new();
    for place in reader.places() {
        let Some(link) = link_at(reader, place) else { continue };
        reader.take(place);
        take_labels(reader, place, &link.dimension);
        let mut mention = Mention { place, link, exclude: false, is_listed: false };
        if let Some(previous) = mentions.last() {
            continue_list(reader, previous, &mut mention);
        }
        mention.exclude |= take_exception_before(reader, place);
        mentions.push(mention);
        take_exception_after(reader, place, &mut mentions);
    }

    let mut places = Vec::new();
    let mut filters = Vec::new();
    for mention in mentions {
        if !mention.exclude {
            places.push((mention.place, mention.link.dimension.clone()));
        }
        merge(reader, &mut filters, mention)?;
    }
    Ok(Filters { listed: listed(&filters), lifted: take_lifted(reader), filters, places })
}

/// Notes whether a name goes on the list of the one before it, and whether that one's "except" reaches it.
fn continue_list(reader: &Reader, previous: &Mention, mention: &mut Mention) {
    let (mut has_joint, mut has_and) = (false, false);
    for place in (previous.place + 1..mention.place).filter(|place| reader.is_free(*place)) {
        match reader.word(place) {
            Some(Word::And) => (has_joint, has_and) = (true, true),
            Some(Word::Versus | Word::Also | Word::Compare(_)) => has_joint = true,
            Some(Word::Dimension(Dimension::Item) | Word::What) => {}
            _ if reader.phrases[place].words == "," => has_joint = true,
            _ => return,
        }
    }
    mention.is_listed = has_joint;

    // After a comma or a preposition, a name of another kind is no longer excepted: "without Paint, at Bath".
    let (earlier, own) = (&previous.link.dimension, &mention.link.dimension);
    let is_reached = if has_joint {
        has_and || earlier == own
    } else {
        earlier.is_of_item() && own.is_of_item() && !reader.is_led_by(mention.place, &["in", "for"])
    };
    mention.exclude = previous.exclude && is_reached;
}

/// "Paint and Tools aside" excludes the whole list that ends at `place`.
fn take_exception_after(reader: &mut Reader, place: usize, mentions: &mut [Mention]) {
    let matters =
        |later: &usize| reader.is_free(*later) && reader.word(*later) != Some(&Word::Dimension(Dimension::Item));
    let Some(next) = (place + 1..reader.phrases.len()).find(matters) else { return };
    if reader.word(next) != Some(&Word::Excepted) {
        return;
    }
    reader.take(next);
    let start = mentions.iter().rposition(|mention| !mention.is_listed).unwrap_or(0);
    let list = &mut mentions[start..];
    // In "take Paint out", the verb goes with its "out".
    if reader.phrase_before(list[0].place).is_some_and(|verb| verb.reads(&["take", "taking"])) {
        reader.take(list[0].place - 1);
    }
    for mention in list {
        mention.exclude = true;
    }
}

/// The dimensions of "all stores" and "the whole range", unless the question wants a row for each.
fn take_lifted(reader: &mut Reader) -> Vec<Dimension> {
    let mut lifted = Vec::new();
    let wants_rows = reader.says_where(|word| matches!(word, Word::Sort(_) | Word::Versus | Word::Chart));
    if wants_rows || reader.phrases.len() <= 1 {
        return lifted;
    }
    for place in reader.places() {
        let Some(Word::Dimension(dimension)) = reader.word(place).cloned() else { continue };
        let is_asked_for =
            reader.word_before(place) == Some(&Word::What) || (dimension == Dimension::Item && reader.says(Word::What));
        if reader.is_led_by(place, &["all", "whole", "entire"]) && !dimension.is_time() && !is_asked_for {
            reader.take(place);
            lifted.push(dimension);
        }
    }
    lifted
}

/// Of the things that a name may stand for, the one that the words around it point to.
fn link_at(reader: &Reader, place: usize) -> Option<Link> {
    let links = match reader.at(place)? {
        Meaning::Name(links) => links,
        Meaning::Word(Word::Kind(scope)) => return Some(of_kind(reader, scope)),
        Meaning::Word(Word::Weekdays(days)) => return Some(of_weekdays(days)),
        // "An average Saturday" is every Saturday, and not the last.
        Meaning::Time(When::Weekday(day)) if reader.says(Word::Mean) || reader.is_led_by(place, &["a"]) => {
            return Some(of_weekdays(&[WEEKDAYS[day.to_monday_zero_offset() as usize]]));
        }
        _ => return None,
    };
    // "The Bath store"
    let beside = [reader.word(place + 1), reader.word_before(place)];
    for link in links {
        if link.dimension != Dimension::Item && beside.contains(&Some(&Word::Dimension(link.dimension.clone()))) {
            return Some(link.clone());
        }
    }
    // "From Pennine", where a part of an item's name is "Pennine" too.
    let is_source = reader.is_led_by(place, &["from", "with"]) || reader.word(place + 1) == Some(&Word::Supplies);
    if is_source
        && let Some(supplier) = links.iter().find(|link| link.dimension == Dimension::Supplier)
        && !links[0].is_whole
    {
        return Some(supplier.clone());
    }
    links.first().cloned()
}

fn of_weekdays(days: &[&str]) -> Link {
    Link { dimension: Dimension::Weekday, values: days.iter().map(|day| (*day).to_owned()).collect(), is_whole: true }
}

/// "Class A", "discontinued" or "seasonal" as a filter. One that a query has no dimension for lists its items.
fn of_kind(reader: &Reader, scope: &Scope) -> Link {
    let (dimension, values) = match scope {
        Scope::Class(name) => (Dimension::Class, vec![name.clone()]),
        Scope::Status(status) => (Dimension::Status, vec![format!("{status:?}").to_lowercase()]),
        other => (Dimension::Item, codes_in(reader, other)),
    };
    Link { dimension, values, is_whole: true }
}

fn codes_in(reader: &Reader, scope: &Scope) -> Vec<String> {
    let catalogue = reader.known.catalogue;
    catalogue.items_in(scope).into_iter().map(|index| catalogue.items[index].code.clone()).collect()
}

/// "The Bath store", "supplier Pennine" and "the Paint range" say only what the name is.
fn take_labels(reader: &mut Reader, place: usize, dimension: &Dimension) {
    for beside in [Some(place + 1), place.checked_sub(1)].into_iter().flatten() {
        let touches = reader.lead_ins.get(beside.max(place)).is_some_and(Vec::is_empty);
        let is_after = beside > place;
        // "Which store" asks for one.
        let is_asked_for = !is_after && matches!(reader.word_before(beside), Some(Word::What | Word::By | Word::Each));
        let is_label = match reader.word(beside) {
            Some(Word::Dimension(Dimension::Item)) => {
                reader.phrases[beside].words == "range" || (*dimension == Dimension::Item && !reader.is_plural(beside))
            }
            Some(Word::Dimension(Dimension::Location)) => {
                *dimension == Dimension::Location || (is_after && !dimension.is_of_item())
            }
            Some(Word::Dimension(label)) => label == dimension,
            // "Cleaning supplies"
            Some(Word::Supplies) => {
                is_after && *dimension == Dimension::Category && reader.phrases[beside].words == "supplies"
            }
            _ => false,
        };
        if touches && is_label && !is_asked_for {
            reader.take(beside);
        }
    }
}

/// Takes the "except" that stands before a name, and returns whether there was one.
fn take_exception_before(reader: &mut Reader, name: usize) -> bool {
    for place in (0..name).rev() {
        let phrase = &reader.phrases[place];
        let is_exception = match reader.word(place) {
            Some(Word::Except | Word::Not) => true,
            Some(Word::None) => phrase.words == "no",
            // "Drop Paint", and not "the drop in Paint".
            Some(Word::Fall) => phrase.words == "drop" && !reader.is_led_by(name, &["in", "for", "at", "of"]),
            // "All stores but Bath", and not "the same, but for Bath".
            Some(Word::And) => {
                phrase.words == "but"
                    && reader.phrase_before(place).is_some_and(|before| before.words != ",")
                    && reader.lead_ins[name].is_empty()
                    && !reader.says(Word::FollowOn)
            }
            Some(Word::Dimension(Dimension::Item) | Word::What | Word::Supplies | Word::By) => continue,
            // The name's own label, which is taken already.
            None if matches!(phrase.word(), Some(Word::Dimension(_))) => continue,
            _ => false,
        };
        if is_exception {
            reader.take(place);
        }
        return is_exception;
    }
    false
}

/// Adds a name to the filters: as a part of the name before it, as one more value of its kind, or as a filter of its
/// own.
fn merge(reader: &Reader, filters: &mut Vec<QueryFilter>, mention: Mention) -> Result<(), Problem> {
    let Mention { place, link, exclude, is_listed } = mention;
    let filter = QueryFilter { dimension: link.dimension, values: link.values, exclude };
    let is_same_kind = |other: &QueryFilter| {
        let are_items = other.dimension.is_item_or_name() && filter.dimension.is_item_or_name();
        other.exclude == exclude && (other.dimension == filter.dimension || are_items)
    };
    let same_kind = filters.iter().position(is_same_kind);

    let count = filters.len();
    if let Some(last) = filters.last_mut()
        && last.exclude == exclude
        && last.dimension.is_of_item()
        && filter.dimension.is_of_item()
    {
        // "Blue" and "mugs" side by side are one thing, and so are "Pennine paint" after "except".
        let touches = place > 0 && !reader.is_free(place - 1) && !is_listed;
        if touches && (exclude || same_kind == Some(count - 1)) {
            *last = by_code(reader, last, &filter, Scope::AllOf);
            if last.values.is_empty() {
                return Err(Problem::NoSharedItem(reader.message[reader.phrases[place].span.clone()].to_owned()));
            }
            return Ok(());
        }
        // "Paint and the hacksaw" are the items of either.
        if same_kind.is_none() && is_listed && !exclude && !reader.follows_text(place, ",") {
            *last = by_code(reader, last, &filter, Scope::AnyOf);
            return Ok(());
        }
    }
    match same_kind {
        Some(index) => filters[index] = united(reader, &filters[index], &filter),
        None => filters.push(filter),
    }
    Ok(())
}

/// "The hacksaw and screws" are two rows: one item, and the items of a name.
fn united(reader: &Reader, one: &QueryFilter, other: &QueryFilter) -> QueryFilter {
    let (catalogue, is_mixed) = (reader.known.catalogue, one.dimension != other.dimension);
    let mut values = Vec::new();
    for filter in [one, other] {
        for mut value in &filter.values {
            if is_mixed
                && filter.dimension == Dimension::Item
                && let Some(index) = catalogue.find_exactly(value)
            {
                value = &catalogue.items[index].name;
            }
            if !values.contains(value) {
                values.push(value.clone());
            }
        }
    }
    let dimension = if is_mixed { Dimension::Name } else { other.dimension.clone() };
    QueryFilter { dimension, values, exclude: one.exclude }
}

/// Two filters as one list of codes. `join` says whether an item must be in either, or in both.
fn by_code(reader: &Reader, one: &QueryFilter, other: &QueryFilter, join: fn(Vec<Scope>) -> Scope) -> QueryFilter {
    let scope = |filter: &QueryFilter| {
        let link = Link { dimension: filter.dimension.clone(), values: filter.values.clone(), is_whole: true };
        link.scope().unwrap_or(Scope::AnyOf(Vec::new()))
    };
    let values = codes_in(reader, &join(vec![scope(one), scope(other)]));
    QueryFilter { dimension: Dimension::Item, values, exclude: one.exclude }
}
