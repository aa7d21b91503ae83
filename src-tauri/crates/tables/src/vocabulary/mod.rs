//! What the words in headers and cells mean. A header's roles are ranked: the lower wins, and a tie may be a doubt.

mod glossary;
pub mod measures;
pub mod movements;
mod names;
mod phrases;
pub mod statuses;
mod terms;
pub mod units;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use phrases::VETOES;
pub use terms::Terms;

use crate::Role;
use crate::words::{any_listed, key, listed, words};

/// The rank of a delivery date, which sales have as well as open orders.
pub const AS_IN_SALES: u8 = 3;
/// The rank of a header that has a known word among others.
pub const BY_WORD: u8 = 5;
/// From this rank on, a name is too general to show that a file is a planning table.
pub const VAGUE: u8 = 6;
pub const LAST_RESORT: u8 = 10;
const LONGEST_HEADER: usize = 80;

/// Words that make a column with "quantity" in its name something other than units sold.
pub const NOT_UNITS: &str = "price cost value revenue amount usd eur gbp margin profit tax discount forecast fcst \
    budget plan target normalized normalised percent pct share avg average min max minimum maximum per return returns \
    returned refund refunded cancelled canceled hand stock inventory available open remaining reorder safety case pack \
    uom measure weight ly prior previous ytd cumulative umsatz preis wert prix precio importe b";

pub type Ranks = Vec<(Role, u8)>;

static RANKS: LazyLock<HashMap<&str, Ranks>> = LazyLock::new(|| {
    let mut ranks: HashMap<&str, Ranks> = HashMap::new();
    for (role, rank, names) in names::NAMES {
        for name in names.split(' ') {
            ranks.entry(name).or_default().push((*role, *rank));
        }
    }
    ranks
});

/// The roles that a header can have, each once, with its best rank.
pub fn roles(header: &str) -> Ranks {
    if header.len() > LONGEST_HEADER || !header.contains(char::is_alphabetic) {
        return Vec::new();
    }
    let header = own_part(header);
    let mut found = by_name(header);
    let terms = Terms::of(header);
    let mut phrased = by_phrase(&terms);
    if phrased.iter().all(|(_, rank)| *rank >= BY_WORD)
        && let Some((before, inside)) = header.split_once(['(', '['])
    {
        let money = Terms::of(inside).has("money value margin");
        phrased.extend(by_phrase(&Terms::of(before)).into_iter().filter(|(role, _)| !money || !role.is_count()));
    }
    for (role, rank) in phrased {
        if rank_of(&found, role).is_none() {
            found.push((role, rank));
        }
    }
    if let Some((role, rank)) = by_word(&words(header), &terms) {
        // "Qty allocated" is no quantity sold, but "Delivery date" may be the only date that sales have.
        let general = role == Role::Quantity && found.iter().any(|(_, rank)| *rank < VAGUE);
        if rank_of(&found, role).is_none() && !general && (role != Role::Date || rank_of(&found, Role::Due).is_none()) {
            found.push((role, rank));
        }
    }
    found
}

/// The one role that a cell would have as a header, if every word of it is known.
pub fn plain_role(cell: &str, by_terms: bool) -> Option<Role> {
    if cell.len() > LONGEST_HEADER || !cell.contains(char::is_alphabetic) {
        return None;
    }
    if let Some((role, _)) = by_name(cell).first() {
        return Some(*role);
    }
    let terms = Terms::of(cell);
    if let Some((role, _)) = by_word(&words(cell), &terms) {
        return Some(role);
    }
    if !by_terms || !terms.unknown.is_empty() {
        return None;
    }
    by_phrase(&terms).first().map(|(role, _)| *role)
}

/// Whether the whole header is a known name for the role.
pub fn is_named(header: &str, role: Role) -> bool {
    rank_of(&by_name(header), role).is_some()
}

pub fn rank_of(ranks: &Ranks, role: Role) -> Option<u8> {
    ranks.iter().find(|found| found.0 == role).map(|found| found.1)
}

/// Odoo heads a line's fields "Order Lines/Product".
fn own_part(header: &str) -> &str {
    match header.split_once('/') {
        Some((parent, field)) if any_listed("lines lignes lineas positionen", &words(parent)) => field,
        _ => header,
    }
}

fn by_name(header: &str) -> Ranks {
    let whole = key(header);
    let unsummed = ["sumof", "summevon", "sommede", "sumade"].iter().find_map(|sum| whole.strip_prefix(sum));
    if let Some(ranks) = RANKS.get(whole.as_str()).or_else(|| RANKS.get(unsummed?)) {
        // "Qty ($)" has the same letters as "Qty".
        let money = header.contains(['$', '€', '£', '%']);
        return ranks.iter().copied().filter(|(role, _)| !money || !role.is_count()).collect();
    }
    let Some((before, inside)) = header.split_once(['(', '[']) else { return Vec::new() };
    let money = Terms::of(inside).has("money value margin");
    let ranks = RANKS.get(key(before).as_str()).into_iter().flatten();
    ranks.copied().filter(|(role, _)| !money || !role.is_count()).collect()
}

fn by_phrase(terms: &Terms) -> Ranks {
    let mut found = Ranks::new();
    if terms.known.is_empty() {
        return found;
    }
    for (role, rank, pattern) in PATTERNS.iter() {
        if rank_of(&found, *role).is_none() && pattern.fits(terms) {
            found.push((*role, *rank));
        }
    }
    found
}

struct Pattern {
    /// For each term that must be there, its alternatives.
    needed: Vec<Vec<&'static str>>,
    allowed: Vec<&'static str>,
    open: bool,
}

static PATTERNS: LazyLock<Vec<(Role, u8, Pattern)>> =
    LazyLock::new(|| phrases::PHRASES.iter().map(|(role, rank, text)| (*role, *rank, Pattern::of(text))).collect());

impl Pattern {
    fn of(text: &'static str) -> Self {
        let needed = text.split(' ').filter(|part| !part.starts_with(['?', '*']));
        Self {
            needed: needed.map(|part| part.split('|').collect()).collect(),
            allowed: text.split([' ', '|', '?']).chain(phrases::NOISE.split(' ')).collect(),
            open: text.ends_with('*'),
        }
    }

    fn fits(&self, terms: &Terms) -> bool {
        let has_one = |choices: &Vec<&str>| choices.iter().any(|term| terms.known.contains(term));
        if self.needed.len() > terms.known.len() || !self.needed.iter().all(has_one) {
            return false;
        }
        let mut others = terms.known.iter().filter(|term| !self.allowed.contains(term));
        if self.open {
            others.all(|term| !listed(VETOES, term))
        } else {
            others.next().is_none() && terms.unknown.is_empty()
        }
    }
}

fn by_word(words: &[String], terms: &Terms) -> Option<(Role, u8)> {
    let has = |list| any_listed(list, words);
    let whole = words.concat();
    let role = match () {
        () if words.len() > 5 => return None,
        () if whole.contains("leadtime") && !has("demand deviation std variance") => Role::LeadTimeDays,
        () if whole.contains("onhand") && !has("value cost days weeks date") && !terms.has("money") => Role::OnHand,
        () if terms.has("qty") && !has(NOT_UNITS) && !terms.has("money value price cost reorder min max") => {
            Role::Quantity
        }
        () if terms.has("date") && !has("birth due expiry expiration to field type") => Role::Date,
        () if has("sku") && !has("count") => Role::Item,
        () => return None,
    };
    Some((role, BY_WORD))
}
