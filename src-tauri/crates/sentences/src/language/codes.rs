//! Tells whether a figure that is also one of the planner's codes, such as "100", stands for that code.
//!
//! Where nothing shows that it does, it stays a figure.

use almanac_domain::Dimension;

use super::{Names, Token, amount, is_among, is_digits, time};

/// "Item 100"
const LABELS: &str = "item sku code product store customer order invoice branch warehouse";
/// "Under 1041"
const COMPARISONS: &str = "than over under above below least most within top it budget";
/// "Between 100 and 250" and "to 100, 250" are no lists of codes.
const BEFORE_FIGURES: &str = "between from to by at x";
const LIMITS: &str = "budget cap limit spend spending";
/// "1500 of the bolts" and "2000 pcs" count something.
const COUNTING: &str = "of units unit pcs pieces cases boxes";
/// Goods follow these and a "for", or those and an "of". A figure follows others, such as "an order of".
const FOR_GOODS: &str = "buy order reorder draft po sales demand forecast revenue stock";
const OF_GOODS: &str = "sales units cases much many";
/// "Drop 100."
const VERBS: &str = "add include drop remove delete kill lose ditch scrap axe cancel skip exclude except without \
    bar draft reorder the put";
/// After a figure, these show that it counts nothing.
const AFTER_GOODS: &str =
    "and or at in on by for from with under within since last this next did do does only all need";
/// These do so even where the figure follows a verb that a quantity could follow too.
const ENDINGS: &str = ", . ? ! ; - and please pls thanks thx too back line out";
const JOINTS: &str = ", and or + /";
/// After the last figure of a list, these show that it starts something else: "007 and 12, 500 max".
const AFTER_FIGURES: &str = "x to : = each more less max tops budget cap limit service lead off";
/// Shorter codes look like everyday quantities.
pub const LONG_CODE: usize = 4;

/// The token at `at` is a figure, and also a whole name of this `dimension`.
pub fn is_meant(sentence: &str, tokens: &[Token], at: usize, dimension: &Dimension, names: &Names) -> bool {
    let words = Words { tokens, names };
    let (text, before) = (words.at(at), words.before(at));
    let is_padded = text.len() > 1 && text.starts_with('0') && is_digits(text);
    let is_item = *dimension == Dimension::Item;
    // "Order 100" is an order's number in a question, and a quantity in "order 100 mugs".
    let is_labelled = is_among(before, LABELS) && !(is_item && before == "order" && !words.ends_goods(at));
    if is_labelled || sentence[..tokens[at].span.start].ends_with('#') || is_padded && !words.starts_time(at) {
        return true;
    }
    if words.is_money(at) || words.is_count(at) || is_among(before, COMPARISONS) {
        return false;
    }
    let is_long = text.len() >= LONG_CODE && !words.starts_time(at);
    is_long || is_item && (words.is_in_list(at) || words.is_introduced(at))
}

struct Words<'a> {
    tokens: &'a [Token],
    names: &'a Names,
}

impl Words<'_> {
    /// Empty beyond the sentence's end.
    fn at(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    fn before(&self, at: usize) -> &str {
        at.checked_sub(1).map_or("", |before| self.at(before))
    }

    fn is_figure(&self, at: usize) -> bool {
        self.at(at).starts_with(|first: char| first.is_ascii_digit())
    }

    fn starts_time(&self, at: usize) -> bool {
        time::read(&self.tokens[at..]).is_some()
    }

    /// "A budget of 5000", "cap it at 5000", "5000 to spend"
    fn is_money(&self, at: usize) -> bool {
        let follows_limit = (at.saturating_sub(3)..at).any(|earlier| is_among(self.at(earlier), LIMITS));
        follows_limit && is_among(self.before(at), "of at to is")
            || (self.at(at + 1), self.at(at + 2)) == ("to", "spend")
    }

    /// "2000 pcs", or a round figure before goods in the plural: "1000 pizza boxes". In "4410 eye bolts" it is a code.
    fn is_count(&self, at: usize) -> bool {
        let mut goods = (at + 1..self.tokens.len()).take_while(|later| self.is_name_word(*later));
        is_among(self.at(at + 1), COUNTING)
            || (self.at(at).ends_with("00") && goods.any(|word| self.at(word).ends_with('s')))
    }

    fn is_name_word(&self, at: usize) -> bool {
        self.names.has_word(self.at(at)) && !self.is_figure(at) && !self.ends_goods(at - 1)
    }

    fn ends_plainly(&self, at: usize) -> bool {
        let next = self.at(at + 1);
        next.is_empty() || is_among(next, ENDINGS)
    }

    fn ends_goods(&self, at: usize) -> bool {
        let is_open_range = self.at(at + 1) == "or" && !self.is_figure(at + 2);
        self.ends_plainly(at) || (is_among(self.at(at + 1), AFTER_GOODS) && !is_open_range)
    }

    /// The places of the figures that are listed with this one: "007, 12 and 250", or "85 100 030".
    fn list(&self, at: usize) -> Vec<usize> {
        let joins = |at: usize| is_among(self.at(at), JOINTS) || self.is_figure(at);
        let first = (0..at).rev().take_while(|earlier| joins(*earlier)).last().unwrap_or(at);
        let mut figures: Vec<usize> = (first..self.tokens.len()).take_while(|later| joins(*later)).collect();
        figures.retain(|place| self.is_figure(*place));
        // In "007 and 12, 250 units of each", the last is no part of it.
        figures.pop_if(|last| self.starts_something(*last));
        figures
    }

    /// The figure has a unit, counts the goods after it, or is told to be a term.
    fn starts_something(&self, at: usize) -> bool {
        let next = self.at(at + 1);
        let has_unit = amount::read(&self.tokens[at..]).is_some_and(|(_, length)| length > 1);
        let counts_goods = self.names.has_word(next) && !self.ends_goods(at);
        has_unit || counts_goods || is_among(next, COUNTING) || is_among(next, AFTER_FIGURES)
    }

    /// Another item's code is listed with it.
    fn is_in_list(&self, at: usize) -> bool {
        let list = self.list(at);
        let lead = self.before(*list.first().unwrap_or(&at));
        // "100 030" may be a hundred of 030.
        let is_bare_pair = matches!(list[..], [first, second] if second == first + 1);
        list.contains(&at)
            && !is_bare_pair
            && !is_among(lead, COMPARISONS)
            && !is_among(lead, BEFORE_FIGURES)
            && list.iter().any(|other| *other != at && self.names.has_item_code(self.at(*other)))
    }

    /// "A buy for 100", "sales of 100 last month", "50 of 100" and "drop 100", but not "a buy for 100 mugs".
    fn is_introduced(&self, at: usize) -> bool {
        let noun = self.before(at.saturating_sub(1));
        match self.before(at) {
            // "Swap 95 for 250", "qty 50 for 14"
            "swap" | "replace" => is_among(self.at(at + 1), "for with"),
            "for" | "with" if at >= 3 && is_among(self.at(at - 3), "swap replace qty quantity") => self.ends_goods(at),
            // "4410 not 500"
            "not" => noun.len() >= LONG_CODE && self.names.has_item_code(noun) && self.ends_plainly(at),
            "for" => is_among(noun, FOR_GOODS) && self.ends_goods(at) && !self.starts_time(at),
            "of" => {
                let is_counted = at >= 2 && self.is_figure(at - 2);
                (is_counted || is_among(noun, OF_GOODS) && !self.starts_time(at)) && self.ends_goods(at)
            }
            "on" => is_among(noun, "qty quantity"),
            "off" | "out" => is_among(noun, "leave take") && self.ends_plainly(at),
            "set" => self.at(at + 1) == "to" && self.is_figure(at + 2),
            "take" => self.at(at + 1) == "out",
            "leave" => is_among(self.at(at + 1), "out off"),
            "items" | "skus" | "codes" | "products" => self.ends_goods(at),
            verb => is_among(verb, VERBS) && self.ends_plainly(at),
        }
    }
}
