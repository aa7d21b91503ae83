//! The items that a message adds to a draft, takes out of it, or keeps it to.

use almanac_domain::{Dimension, Scope};

use super::Edit;
use super::clause::Clause;
use super::words::Word;
use crate::language::Meaning;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verb {
    Set,
    Add,
    Remove,
    Narrow,
}

/// The changes of scope over a message's clauses.
pub struct Picking {
    has_draft: bool,
    edits: Vec<Edit>,
}

struct Named {
    scope: Scope,
    is_supplier: bool,
    /// "And" or a comma stands before it.
    is_listed: bool,
    /// "Everything from Corvid" is an entry of its own.
    stands_alone: bool,
}

impl Picking {
    pub fn new(has_draft: bool) -> Self {
        Self { has_draft, edits: Vec::new() }
    }

    pub fn edits(self) -> Vec<Edit> {
        self.edits
    }

    pub fn read(&mut self, clause: &mut Clause, has_terms: bool) {
        let places = 0..clause.phrases.len();
        let has_names = places.clone().any(|place| named(clause, place).is_some());
        let is_instead = clause.has(&Word::Instead) || clause.has(&Word::FollowOn);
        if !has_names {
            return self.read_without_names(clause, has_terms, is_instead);
        }
        let is_trailed_by = |words: &[Word]| {
            places
                .clone()
                .rev()
                .take_while(|place| named(clause, *place).is_none())
                .any(|place| clause.word(place).is_some_and(|word| words.contains(word)))
        };
        let has_items = self.has_draft || !self.edits.is_empty();
        let mut verb = match () {
            _ if is_trailed_by(&[Word::Removed]) && !["only", "just"].contains(&&*clause.phrases[0].words) => {
                Some(Verb::Remove)
            }
            _ if is_trailed_by(&[Word::Added, Word::Too, Word::Add]) && has_items => Some(
                self.last_verb().filter(|verb| *verb == Verb::Remove && clause.has(&Word::Too)).unwrap_or(Verb::Add),
            ),
            _ if is_trailed_by(&[Word::Only]) && has_items => Some(Verb::Narrow),
            _ if is_instead => Some(Verb::Set),
            _ if clause.word(0) == Some(&Word::And) && has_items => Some(self.last_verb().unwrap_or(Verb::Add)),
            _ => None,
        };
        let (mut list, mut swaps) = (Vec::new(), clause.take_all(|word| *word == Word::Swap).is_some());
        if swaps {
            verb = Some(Verb::Remove);
        } else if clause.has(&Word::InsteadOf) {
            verb = Some(Verb::Add);
        }
        for place in places {
            let next = match clause.word(place) {
                Some(Word::Remove | Word::Not | Word::InsteadOf) => Some(Verb::Remove),
                Some(Word::Add) => Some(
                    if verb == Some(Verb::Remove)
                        && ["also", "plus", "as well as"].contains(&&*clause.phrases[place].words)
                    {
                        Verb::Remove
                    } else {
                        Verb::Add
                    },
                ),
                Some(Word::Only)
                    if (place + 1..clause.phrases.len()).any(|later| named(clause, later).is_some())
                        && verb != Some(Verb::Remove) =>
                {
                    Some(if has_items || !list.is_empty() { Verb::Narrow } else { Verb::Set })
                }
                Some(Word::Everything)
                    if list.is_empty()
                        && self.has_draft
                        && verb.is_none()
                        && matches!(clause.word(place + 1), Some(Word::Remove)) =>
                {
                    self.edits.push(Edit::Items(Scope::All));
                    None
                }
                _ if swaps && !list.is_empty() && clause.is_led_by(place, &["for", "with", "to"]) => {
                    swaps = false;
                    self.finish(Some(Verb::Remove), std::mem::take(&mut list), has_terms);
                    verb = Some(Verb::Add);
                    None
                }
                _ => None,
            };
            if let Some(next) = next {
                self.finish(verb, std::mem::take(&mut list), has_terms && place > 0 && !self.has_draft);
                verb = Some(next);
                clause.take(place);
            } else if let Some(name) = named(clause, place) {
                list.push(name);
                clause.take(place);
            }
        }
        // "Switch to camping" swaps nothing out.
        self.finish(if swaps { Some(Verb::Set) } else { verb }, list, has_terms);
        clause.take_all(|word| matches!(word, Word::Removed | Word::Add));
    }

    fn read_without_names(&mut self, clause: &mut Clause, has_terms: bool, is_instead: bool) {
        let removes = clause.has(&Word::Remove) || clause.has(&Word::Removed);
        if clause.has(&Word::Everything)
            && self.has_draft
            && !has_terms
            && !removes
            && (is_instead || clause.has(&Word::Add) || clause.has(&Word::Order) || clause.phrases.len() == 1)
        {
            clause.take_all(|word| *word == Word::Add);
            self.edits.push(Edit::Items(Scope::All));
        } else if removes && self.has_draft && clause.has(&Word::Pointer) {
            clause.take_all(|word| matches!(word, Word::Remove | Word::Removed));
            self.edits.push(Edit::Remove(None));
        } else if has_terms {
            clause.take_all(|word| matches!(word, Word::Add | Word::Swap));
        }
    }

    fn last_verb(&self) -> Option<Verb> {
        matches!(self.edits.last(), Some(Edit::Remove(_))).then_some(Verb::Remove)
    }

    fn finish(&mut self, verb: Option<Verb>, list: Vec<Named>, has_terms: bool) {
        let Some(scope) = combined(list) else { return };
        self.edits.push(match verb {
            Some(Verb::Remove) => Edit::Remove(Some(scope)),
            Some(Verb::Narrow) => Edit::Narrow(scope),
            Some(Verb::Add) if self.has_draft || !self.edits.is_empty() => Edit::Add(scope),
            None if has_terms && (self.has_draft || !self.edits.is_empty()) => Edit::TermsFor(scope),
            None if !self.edits.is_empty() && !self.has_draft => Edit::Add(scope),
            _ => Edit::Items(scope),
        });
    }
}

fn named(clause: &Clause, place: usize) -> Option<Named> {
    let (scope, is_supplier) = match clause.at(place)? {
        Meaning::Word(Word::Kind(scope)) => (scope.clone(), false),
        Meaning::Name(links) => {
            let is_from = clause.is_led_by(place, &["from", "with", "supplier", "vendor"]) && !links[0].is_whole;
            let supplier = links.iter().find(|link| link.dimension == Dimension::Supplier && is_from);
            let link = supplier.or_else(|| links.iter().find(|link| link.scope().is_some()))?;
            (link.scope()?, link.dimension == Dimension::Supplier)
        }
        _ => return None,
    };
    let before = |steps: usize| place.checked_sub(steps).map(|before| &clause.phrases[before].meaning);
    let stands_alone = before(1) == Some(&Meaning::Word(Word::Everything));
    let is_listed = before(1 + usize::from(stands_alone)) == Some(&Meaning::Word(Word::And));
    Some(Named { scope, is_supplier, is_listed, stands_alone })
}

/// Listed names are each in the scope, and names side by side narrow each other. In "balls and gloves from Kit", the
/// supplier holds for both.
fn combined(list: Vec<Named>) -> Option<Scope> {
    // For each entry: its things, its suppliers, and whether the supplier came last.
    let mut entries: Vec<(Vec<Scope>, Vec<Scope>, bool)> = Vec::new();
    for Named { scope, is_supplier, is_listed, stands_alone } in list {
        let goes_on = entries.last().is_some_and(|(things, suppliers, is_last)| {
            !is_listed || is_supplier && !stands_alone && *is_last && !things.is_empty() && !suppliers.is_empty()
        });
        if !goes_on {
            entries.push((Vec::new(), Vec::new(), false));
        }
        let (things, suppliers, is_last) = entries.last_mut()?;
        *is_last = is_supplier;
        if is_supplier { suppliers.push(scope) } else { things.push(scope) }
    }
    if let Some((_, shared, _)) = entries.last().filter(|(things, _, is_last)| *is_last && !things.is_empty()).cloned()
    {
        for (_, suppliers, _) in entries.iter_mut().filter(|(_, suppliers, _)| suppliers.is_empty()) {
            suppliers.clone_from(&shared);
        }
    }
    let entry = |(mut things, suppliers, _): (Vec<Scope>, Vec<Scope>, bool)| {
        things.extend(joined(suppliers, Scope::AnyOf));
        joined(things, Scope::AllOf)
    };
    joined(entries.into_iter().filter_map(entry).collect(), Scope::AnyOf)
}

fn joined(mut scopes: Vec<Scope>, join: fn(Vec<Scope>) -> Scope) -> Option<Scope> {
    if scopes.len() > 1 { Some(join(scopes)) } else { scopes.pop() }
}

/// All the names of the clause, as one scope.
pub fn take_all(clause: &mut Clause) -> Option<Scope> {
    let mut list = Vec::new();
    for place in 0..clause.phrases.len() {
        if let Some(name) = named(clause, place) {
            list.push(name);
            clause.take(place);
        }
    }
    combined(list)
}

pub fn peek_last(clause: &Clause) -> Option<Scope> {
    (0..clause.phrases.len()).rev().find_map(|place| named(clause, place)).map(|name| name.scope)
}

pub fn names_one_item(clause: &Clause) -> bool {
    matches!(peek_last(clause), Some(Scope::Item(_)))
}
