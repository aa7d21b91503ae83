//! Gathers lines by item, in the order of first appearance, and finds each item's usual description.

use foldhash::HashMap;

use crate::Item;
use crate::numbers::is_nothing;
use crate::triage::Entry;
use crate::words::composed;

/// A column of free text must not cost memory or time for each row.
const MOST_SPELLINGS: usize = 12;

#[derive(Default)]
struct Votes(Vec<(String, u64)>);

impl Votes {
    fn add(&mut self, text: &str, weight: u64) {
        if let Some((_, votes)) = self.0.iter_mut().find(|(known, _)| known == text) {
            *votes += weight;
        } else if !is_nothing(text) && self.0.len() < MOST_SPELLINGS {
            self.0.push((text.to_owned(), weight));
        }
    }

    fn winner(self) -> Option<String> {
        self.0.into_iter().rev().max_by_key(|(_, votes)| *votes).map(|(text, _)| composed(&text).into_owned())
    }
}

pub struct Catalogue<Line> {
    places: HashMap<Box<str>, usize>,
    items: Vec<(Item<Line>, Votes, Votes)>,
}

impl<Line> Catalogue<Line> {
    pub fn new() -> Self {
        Self { places: HashMap::default(), items: Vec::new() }
    }

    /// The lines of the entry's item. The description on a row that is not `usual` counts only if there is no other.
    pub fn lines(&mut self, entry: &Entry, usual: bool) -> &mut Vec<Line> {
        let code = composed(entry.item);
        let place = self.places.get(&*code).copied().unwrap_or_else(|| {
            let item = Item { code: code.to_string(), name: None, category: None, lines: Vec::new() };
            self.places.insert(code.into(), self.items.len());
            self.items.push((item, Votes::default(), Votes::default()));
            self.items.len() - 1
        });
        let (item, names, categories) = &mut self.items[place];
        names.add(entry.name, if usual { 1 << 20 } else { 1 });
        categories.add(entry.category, 1);
        &mut item.lines
    }

    pub fn into_items(self) -> Vec<Item<Line>> {
        let named = |(item, names, categories): (Item<Line>, Votes, Votes)| Item {
            name: names.winner(),
            category: categories.winner(),
            ..item
        };
        self.items.into_iter().map(named).collect()
    }
}
