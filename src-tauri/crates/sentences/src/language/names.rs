//! Links words to the planner's own items, categories, suppliers, locations and the values of other columns.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use almanac_domain::{Dimension, Scope};
use almanac_plan::Catalogue;
use almanac_text::{is_stop_word, stem};

use super::tokens::singular;
use super::{Token, tokens};

/// These never tell one company from another.
const LEGAL_FORMS: [&str; 11] = ["co", "ltd", "inc", "llc", "plc", "gmbh", "corp", "limited", "company", "sa", "bv"];
const MOST_TOKENS: usize = 16;
/// Short forms that files spell out, and the reverse.
const ALIASES: [(&str, &str); 6] = [
    ("uk", "united kingdom"),
    ("britain", "united kingdom"),
    ("usa", "united states"),
    ("ireland", "eire"),
    ("holland", "netherlands"),
    ("uae", "united arab emirates"),
];

/// What some words may stand for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    /// `Item` has codes, and `Name` the words that several items' names hold.
    pub dimension: Dimension,
    pub values: Vec<String>,
    /// The words are the whole name, and not a part of it.
    pub is_whole: bool,
}

impl Link {
    /// `None` for a location or another column of the sales.
    pub fn scope(&self) -> Option<Scope> {
        let scope: fn(String) -> Scope = match self.dimension {
            Dimension::Item => Scope::Item,
            Dimension::Name => Scope::Named,
            Dimension::Category => Scope::Category,
            Dimension::Supplier => Scope::Supplier,
            _ => return None,
        };
        let mut scopes: Vec<Scope> = self.values.iter().cloned().map(scope).collect();
        if scopes.len() == 1 { scopes.pop() } else { Some(Scope::AnyOf(scopes)) }
    }

    fn is_of_one_kind_with(&self, other: &Self) -> bool {
        self.dimension == other.dimension || (self.dimension.is_item_or_name() && other.dimension.is_item_or_name())
    }
}

struct Entry {
    dimension: Dimension,
    value: String,
    keys: Vec<String>,
}

#[derive(Default)]
pub struct Names {
    entries: Vec<Entry>,
    /// By the keys, joined without spaces, so that "hack saw" is "hacksaw".
    whole: HashMap<String, Vec<usize>>,
    /// By a word's key. Codes are not here: a part of a code means nothing.
    holding: HashMap<String, Vec<usize>>,
    /// As they are written, for mending typos.
    words: BTreeSet<String>,
    /// The headers of the sales' other columns.
    columns: Vec<String>,
}

impl Names {
    /// Items, categories and suppliers. It is built once for a catalogue.
    pub fn of(catalogue: &Catalogue) -> Arc<Self> {
        catalogue.derived(|| Self::with(catalogue, []))
    }

    /// The same, with locations and the values of other columns.
    pub fn with<'a>(catalogue: &Catalogue, others: impl IntoIterator<Item = (Dimension, &'a [String])>) -> Self {
        let mut names = Self::default();
        for category in catalogue.categories() {
            names.add(Dimension::Category, category, category, true);
        }
        for supplier in catalogue.supplier_list() {
            names.add(Dimension::Supplier, &supplier.supplier, &supplier.supplier, true);
        }
        for (dimension, values) in others {
            if let Dimension::Column(header) = &dimension {
                names.columns.push(header.clone());
            }
            for value in values {
                names.add(dimension.clone(), value, value, !value.contains(char::is_numeric));
            }
        }
        for item in &catalogue.items {
            let is_bare_code =
                item.name == item.code && item.code.contains(char::is_numeric) && !item.code.contains(' ');
            if is_bare_code || item.name != item.code {
                names.add(Dimension::Item, &item.code, &item.code, false);
            }
            if !is_bare_code {
                names.add(Dimension::Item, &item.code, &item.name, item.is_goods());
            }
        }
        names
    }

    fn add(&mut self, dimension: Dimension, value: &str, written: &str, has_parts: bool) {
        let (index, tokens) = (self.entries.len(), tokens(written));
        let keys = keys(&tokens);
        self.whole.entry(keys.concat()).or_default().push(index);
        if has_parts {
            for key in BTreeSet::from_iter(&keys) {
                self.holding.entry(key.clone()).or_default().push(index);
            }
            self.words.extend(tokens.into_iter().map(|token| token.text));
        }
        self.entries.push(Entry { dimension, value: value.to_owned(), keys });
    }

    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    pub fn has_word(&self, word: &str) -> bool {
        let key = singular(word);
        self.holding.contains_key(&key) || self.whole.contains_key(&key)
    }

    /// For a code of one token.
    pub fn has_item_code(&self, code: &str) -> bool {
        let is_it = |entry: &Entry| entry.dimension == Dimension::Item && entry.value.eq_ignore_ascii_case(code);
        self.whole.get(code).is_some_and(|entries| entries.iter().any(|entry| is_it(&self.entries[*entry])))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// Each value with its dimension, and an item's name as its words.
    pub fn values(&self) -> impl Iterator<Item = (&Dimension, &str)> {
        self.entries.iter().map(|entry| (&entry.dimension, entry.value.as_str()))
    }

    /// The longest name that the tokens start with, likeliest reading first, and how many tokens it takes. A part of a
    /// name needs a word that is not `reserved` by the reader.
    pub fn read(&self, tokens: &[Token], reserved: &dyn Fn(&str) -> bool) -> Option<(Vec<Link>, usize)> {
        if tokens.first()?.is_mark() || tokens[0].text == "and" {
            return None;
        }
        let mut found = None;
        for length in 1..=tokens.len().min(MOST_TOKENS) {
            let run = &tokens[..length];
            let last = &run[length - 1];
            if last.text == "and" || (last.is_mark() && last.text != ")" && last.text != "%") {
                continue;
            }
            let mut links = self.whole_names(run);
            for part in self.parts(run, reserved) {
                if !links.iter().any(|link| link.is_of_one_kind_with(&part)) {
                    links.push(part);
                }
            }
            if !links.is_empty() {
                found = Some((links, length));
            }
        }
        found
    }

    /// The same with no word reserved.
    pub fn read_any(&self, tokens: &[Token]) -> Option<(Vec<Link>, usize)> {
        self.read(tokens, &|_| false)
    }

    /// The same with every word reserved, so that only a whole name is found.
    pub fn read_whole(&self, tokens: &[Token]) -> Option<(Vec<Link>, usize)> {
        self.read(tokens, &|_| true)
    }

    fn whole_names(&self, run: &[Token]) -> Vec<Link> {
        let alias = ALIASES.iter().find(|(short, _)| run.len() == 1 && run[0].text == *short);
        let spelt_out = alias.and_then(|(_, long)| self.whole.get(&keys(&tokens(long)).concat()));
        let entries = self.whole.get(&keys(run).concat()).or(spelt_out);
        let mut entries = entries.cloned().unwrap_or_default();
        // Figures are not joined as words are: "95%" is not the code 95, nor "12, 85" the code 1285.
        if run.len() > 1 && run.iter().all(|token| token.is_mark() || token.text.parse::<f64>().is_ok()) {
            let is_as_written =
                |entry: &Entry| tokens(&entry.value).iter().map(|it| &it.text).eq(run.iter().map(|it| &it.text));
            entries.retain(|entry| is_as_written(&self.entries[*entry]));
        }
        self.links(&entries, true)
    }

    /// The names that hold all of these words, likeliest kind first.
    fn parts(&self, run: &[Token], reserved: &dyn Fn(&str) -> bool) -> Vec<Link> {
        let is_common = |token: &Token| {
            let word = token.text.as_str();
            reserved(word)
                || is_stop_word(word)
                || LEGAL_FORMS.contains(&word)
                || word.len() < 2
                || word.parse::<f64>().is_ok()
        };
        let (first, last) = (&run[0].text, &run[run.len() - 1].text);
        // A lone letter such as the "S" of a size may open a name, and "a" and "I" may not.
        let opens_badly = is_stop_word(first) && (first.len() > 1 || first == "a" || first == "i");
        let has_break = run.iter().any(|token| [",", "?", "."].contains(&&*token.text));
        if opens_badly || is_stop_word(last) || has_break || run.iter().all(is_common) {
            return Vec::new();
        }
        let keys = keys(run);
        let mut entries = self.entries_holding(&keys);
        // In "tea and coffee" or "mug stock", the words are one name only where they stand together in it.
        let has_no_marks = run.len() == keys.len();
        for (place, token) in run.iter().enumerate() {
            let is_later_figure = place > 0 && token.text.parse::<f64>().is_ok();
            if has_no_marks && is_common(token) && !is_later_figure {
                let around = &keys[place.saturating_sub(1)..keys.len().min(place + 2)];
                entries.retain(|entry| self.entries[*entry].keys.windows(around.len()).any(|window| window == around));
            }
        }
        let opens = |link: &Link| {
            let mut own =
                entries.iter().map(|entry| &self.entries[*entry]).filter(|entry| entry.dimension == link.dimension);
            own.any(|entry| entry.keys.iter().find(|key| *key != "the") == keys.first())
        };
        let mut links = self.links(&entries, false);
        links.sort_by_key(|link| match link.dimension {
            Dimension::Category => 0,
            Dimension::Location => 1,
            Dimension::Item => 2,
            _ if opens(link) => 3,
            _ => 4,
        });
        for link in &mut links {
            if link.dimension == Dimension::Item && link.values.len() > 1 {
                let words: Vec<&str> = run.iter().map(|token| self.as_in_names(&token.text)).collect();
                *link = Link { dimension: Dimension::Name, values: vec![words.join(" ")], is_whole: false };
            }
        }
        links
    }

    /// The intersection of the keys' lists, starting from the shortest.
    fn entries_holding(&self, keys: &[String]) -> Vec<usize> {
        let lists: Vec<&[usize]> =
            keys.iter().map(|key| self.holding.get(key).map_or(&[][..], Vec::as_slice)).collect();
        let mut entries = lists.iter().copied().min_by_key(|list| list.len()).unwrap_or_default().to_vec();
        entries.retain(|entry| lists.iter().all(|list| list.binary_search(entry).is_ok()));
        entries
    }

    /// Items are found by their words' stems, and the stemmer does not know that "MCBs" is a plural.
    fn as_in_names<'a>(&'a self, typed: &'a str) -> &'a str {
        let key = singular(typed);
        let initial = typed.chars().next().unwrap_or(' ');
        let forms = Vec::from_iter(self.words().filter(|word| word.starts_with(initial) && singular(word) == key));
        match forms.first() {
            Some(form) if forms.iter().all(|word| stem(word) != stem(typed)) => form,
            _ => typed,
        }
    }

    fn links(&self, entries: &[usize], is_whole: bool) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for Entry { dimension, value, .. } in entries.iter().map(|entry| &self.entries[*entry]) {
            match links.iter_mut().find(|link| link.dimension == *dimension) {
                Some(link) if link.values.last() == Some(value) => {}
                Some(link) => link.values.push(value.clone()),
                None => links.push(Link { dimension: dimension.clone(), values: vec![value.clone()], is_whole }),
            }
        }
        links
    }
}

fn keys(tokens: &[Token]) -> Vec<String> {
    tokens.iter().filter(|token| !token.is_mark()).map(|token| singular(&token.text)).collect()
}
