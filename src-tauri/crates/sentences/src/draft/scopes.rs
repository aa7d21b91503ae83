//! The items that a message adds to a draft, takes out of it, or keeps it to.

use almanac_domain::{Dimension, Scope};

use super::clause::Clause;
use super::message::Edit;
use super::words::Word;
use crate::language::{Meaning, Phrase, is_digits};

/// What is done with the names that follow it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verb {
    Set,
    Add,
    Remove,
    Narrow,
}

/// The changes of scope over a message's clauses.
pub struct ScopeEdits {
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

impl ScopeEdits {
    pub fn new(has_draft: bool) -> Self {
        Self { has_draft, edits: Vec::new() }
    }

    pub fn into_edits(self) -> Vec<Edit> {
        self.edits
    }

    /// Whether there are items to add to or to narrow: the draft's, or those of an earlier clause.
    fn has_items(&self) -> bool {
        self.has_draft || !self.edits.is_empty()
    }

    /// `has_terms` says that the clause has set a term of the whole draft.
    pub fn read(&mut self, clause: &mut Clause, has_terms: bool) {
        let Some(last_name) = clause.places().rfind(|place| named(clause, *place).is_some()) else {
            self.read_without_names(clause, has_terms);
            return;
        };
        let mut is_swapping = clause.take_all(&[Word::Swap]);
        let mut verb = if is_swapping { Some(Verb::Remove) } else { self.opening_verb(clause, last_name) };
        let mut list = Vec::new();
        for place in clause.places() {
            if let Some(next) = self.verb_at(clause, place, last_name, verb, &list) {
                self.finish(verb, std::mem::take(&mut list), has_terms && place > 0 && !self.has_draft);
                verb = Some(next);
                clause.take(place);
                continue;
            }
            let is_everything_but =
                clause.word(place) == Some(&Word::Everything) && clause.word(place + 1) == Some(&Word::Remove);
            if is_everything_but && self.has_draft && list.is_empty() && verb.is_none() {
                self.edits.push(Edit::Items(Scope::All));
            } else if is_swapping && !list.is_empty() && clause.is_led_by(place, &["for", "with", "to"]) {
                // In "swap the tents for stoves", the second list starts here.
                self.finish(Some(Verb::Remove), std::mem::take(&mut list), has_terms);
                (is_swapping, verb) = (false, Some(Verb::Add));
            }
            if let Some(name) = named(clause, place) {
                list.push(name);
                clause.take(place);
            }
        }
        // "Switch to camping" swaps nothing out.
        self.finish(if is_swapping { Some(Verb::Set) } else { verb }, list, has_terms);
        clause.take_all(&[Word::Removed, Word::Add]);
    }

    /// The verb of the clause's first names, where it does not stand before them: "take the cleats out", "tents too".
    fn opening_verb(&self, clause: &Clause, last_name: usize) -> Option<Verb> {
        if clause.has(Word::InsteadOf) || (self.has_draft && corrects_an_item(clause)) {
            return Some(Verb::Add);
        }
        let trailing = Vec::from_iter((last_name + 1..clause.phrases.len()).filter_map(|place| clause.word(place)));
        let ends_with = |words: &[Word]| trailing.iter().any(|word| words.contains(word));
        // After "drop the tents", "the stoves too" and "and the stoves" are dropped as well.
        let follows_removal = matches!(self.edits.last(), Some(Edit::Remove(_)));
        // In "Camping but leave the stove out", the "out" goes with the "but".
        let mut from_first_name = clause.places().skip_while(|place| named(clause, *place).is_none());
        let has_exception = from_first_name.any(|place| place < last_name && clause.word(place) == Some(&Word::Remove));
        if ends_with(&[Word::Removed]) && !has_exception && !clause.phrases[0].reads(&["only", "just"]) {
            Some(Verb::Remove)
        } else if self.has_items() && ends_with(&[Word::Added, Word::Too, Word::Add]) {
            Some(if follows_removal && clause.has(Word::Too) { Verb::Remove } else { Verb::Add })
        } else if self.has_items() && ends_with(&[Word::Only]) {
            Some(Verb::Narrow)
        } else if clause.has_any(&[Word::Instead, Word::FollowOn]) {
            Some(Verb::Set)
        } else if self.has_items() && clause.word(0) == Some(&Word::And) {
            Some(if follows_removal { Verb::Remove } else { Verb::Add })
        } else {
            None
        }
    }

    /// The verb that stands at a place. `current` is the verb so far, and `list` its names.
    fn verb_at(
        &self,
        clause: &Clause,
        place: usize,
        last_name: usize,
        current: Option<Verb>,
        list: &[Named],
    ) -> Option<Verb> {
        let is_removing = current == Some(Verb::Remove);
        match clause.word(place)? {
            Word::Remove | Word::Not | Word::InsteadOf => Some(Verb::Remove),
            // "Drop the tents plus the stoves"
            Word::Add if is_removing && clause.phrases[place].reads(&["also", "plus", "as well as"]) => {
                Some(Verb::Remove)
            }
            Word::Add => Some(Verb::Add),
            Word::Only if place < last_name && !is_removing => {
                Some(if self.has_items() || !list.is_empty() { Verb::Narrow } else { Verb::Set })
            }
            _ => None,
        }
    }

    /// "Everything instead", "drop that one"
    fn read_without_names(&mut self, clause: &mut Clause, has_terms: bool) {
        let removes = clause.has_any(&[Word::Remove, Word::Removed]);
        let wants_everything = clause.has(Word::Everything)
            && (clause.phrases.len() == 1 || clause.has_any(&[Word::Instead, Word::FollowOn, Word::Add, Word::Order]));
        if self.has_draft && wants_everything && !has_terms && !removes {
            clause.take_all(&[Word::Add]);
            self.edits.push(Edit::Items(Scope::All));
        } else if self.has_draft && removes && clause.has(Word::Pointer) {
            clause.take_all(&[Word::Remove, Word::Removed]);
            self.edits.push(Edit::Remove(None));
        } else if has_terms {
            // In "add a budget" and "switch to 95%", the verb is the term's.
            clause.take_all(&[Word::Add, Word::Swap]);
        }
    }

    fn finish(&mut self, verb: Option<Verb>, list: Vec<Named>, has_terms: bool) {
        let Some(scope) = combined(list) else { return };
        // "Add 4410. The eye bolts."
        if verb.is_none() && self.edits.contains(&Edit::Add(scope.clone())) {
            return;
        }
        self.edits.push(match verb {
            Some(Verb::Remove) => Edit::Remove(Some(scope)),
            Some(Verb::Narrow) => Edit::Narrow(scope),
            Some(Verb::Add) if self.has_items() => Edit::Add(scope),
            None if has_terms && self.has_items() => Edit::TermsFor(scope),
            None if !self.edits.is_empty() && !self.has_draft => Edit::Add(scope),
            _ => Edit::Items(scope),
        });
    }
}

/// "The stove not the tent" swaps one line for another, and keeps the rest.
fn corrects_an_item(clause: &Clause) -> bool {
    let is_item = |place: usize| named(clause, place).is_some_and(|name| matches!(name.scope, Scope::Item(_)));
    clause.phrases.len() == 3 && is_item(0) && clause.word(1) == Some(&Word::Not) && is_item(2)
}

fn named(clause: &Clause, place: usize) -> Option<Named> {
    let (scope, is_supplier) = match clause.at(place)? {
        Meaning::Word(Word::Kind(scope)) => (scope.clone(), false),
        Meaning::Name(links) => {
            // "From Pennine" is the supplier, though a part of an item's name is "Pennine" too.
            let is_from = clause.is_led_by(place, &["from", "with", "supplier", "vendor"]) && !links[0].is_whole;
            let supplier = links.iter().find(|link| link.dimension == Dimension::Supplier && is_from);
            let link = supplier.or_else(|| links.iter().find(|link| link.scope().is_some()))?;
            (link.scope()?, link.dimension == Dimension::Supplier)
        }
        _ => return None,
    };
    let before = |steps: usize| place.checked_sub(steps).map(|before| &clause.phrases[before].meaning);
    let stands_alone = before(1) == Some(&Meaning::Word(Word::Everything));
    // Codes need no comma between them: "4410 20815".
    let follows_code = place > 0
        && is_code(&clause.phrases[place - 1])
        && is_code(&clause.phrases[place])
        && !clause.has_lead_in(place);
    let is_listed = follows_code || before(1 + usize::from(stands_alone)) == Some(&Meaning::Word(Word::And));
    Some(Named { scope, is_supplier, is_listed, stands_alone })
}

/// An item that is named by a code of digits.
pub fn is_code(phrase: &Phrase<Word>) -> bool {
    phrase.is_name() && is_digits(&phrase.words)
}

/// Names side by side, which narrow each other: "blue tents from Kit".
#[derive(Default)]
struct Entry {
    things: Vec<Scope>,
    suppliers: Vec<Scope>,
    ends_with_supplier: bool,
}

impl Entry {
    fn is_things_from_suppliers(&self) -> bool {
        self.ends_with_supplier && !self.things.is_empty()
    }

    fn add(&mut self, name: Named) {
        self.ends_with_supplier = name.is_supplier;
        if name.is_supplier {
            self.suppliers.push(name.scope);
        } else {
            self.things.push(name.scope);
        }
    }

    fn scope(mut self) -> Option<Scope> {
        self.things.extend(joined(self.suppliers, Scope::AnyOf));
        joined(self.things, Scope::AllOf)
    }
}

/// Listed names are each in the scope, and names side by side narrow each other.
fn combined(list: Vec<Named>) -> Option<Scope> {
    let mut entries: Vec<Entry> = Vec::new();
    for name in list {
        // "Balls from Kit and Corvid" is one entry.
        let is_further_supplier = name.is_supplier && !name.stands_alone;
        let goes_on = entries
            .last()
            .is_some_and(|last| !name.is_listed || (is_further_supplier && last.is_things_from_suppliers()));
        if !goes_on {
            entries.push(Entry::default());
        }
        entries.last_mut()?.add(name);
    }
    // In "balls and gloves from Kit", the supplier holds for both.
    let (last, earlier) = entries.split_last_mut()?;
    if last.is_things_from_suppliers() {
        for entry in earlier.iter_mut().filter(|entry| entry.suppliers.is_empty()) {
            entry.suppliers.clone_from(&last.suppliers);
        }
    }
    joined(entries.into_iter().filter_map(Entry::scope).collect(), Scope::AnyOf)
}

fn joined(mut scopes: Vec<Scope>, join: fn(Vec<Scope>) -> Scope) -> Option<Scope> {
    if scopes.len() > 1 { Some(join(scopes)) } else { scopes.pop() }
}

/// All the names of the clause, as one scope.
pub fn take_all(clause: &mut Clause) -> Option<Scope> {
    let mut list = Vec::new();
    for place in clause.places() {
        if let Some(name) = named(clause, place) {
            list.push(name);
            clause.take(place);
        }
    }
    combined(list)
}

/// The clause's last name, which stays untaken.
pub fn peek_last(clause: &Clause) -> Option<Scope> {
    clause.places().rev().find_map(|place| named(clause, place)).map(|name| name.scope)
}

pub fn names_one_item(clause: &Clause) -> bool {
    matches!(peek_last(clause), Some(Scope::Item(_)))
}
