//! Tells whether a figure that is also one of the planner's codes, such as "100", stands for that code.

use almanac_domain::Dimension;

use super::{Token, is_among, time};

/// "Item 100"
const CODE_LABELS: &str = "item sku code product store customer order invoice branch warehouse";
/// "Under 1041"
const COMPARISONS: &str = "than over under above below least most within top it budget";
/// Goods follow these and a "for", or those and an "of". A figure follows others, such as "an order of".
const FOR_GOODS: &str = "buy order reorder draft sales demand forecast revenue stock";
const OF_GOODS: &str = "sales units cases much many";
/// After a figure, these show that it counts nothing.
const AFTER_GOODS: &str = "and or at in on by from with under within since last this next did do does please only";
/// Shorter codes look like everyday quantities.
const LONG_CODE: usize = 4;

/// The token at `at` is a figure, and also a whole name of this `dimension`.
pub fn is_meant(tokens: &[Token], at: usize, dimension: &Dimension) -> bool {
    let text = &tokens[at].text;
    if is_among(word_before(tokens, at), CODE_LABELS) {
        return true;
    }
    if time::read(&tokens[at..]).is_some() || is_among(word_before(tokens, at), COMPARISONS) {
        return false;
    }
    let is_padded = text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_padded || text.len() >= LONG_CODE {
        return true;
    }
    *dimension == Dimension::Item && stands_for_goods(tokens, at)
}

/// "A buy for 100", "sales of 100 and 200 last month", but not "a buy for 100 mugs".
fn stands_for_goods(tokens: &[Token], at: usize) -> bool {
    let ends_there =
        tokens.get(at + 1).is_none_or(|next| is_among(&next.text, AFTER_GOODS) || is_among(&next.text, ", . ? !"));
    let mut first = at;
    while first >= 2
        && is_among(&tokens[first - 1].text, "and or ,")
        && tokens[first - 2].text.starts_with(char::is_numeric)
    {
        first -= 2;
    }
    let noun = word_before(tokens, first.saturating_sub(1));
    let is_introduced = match word_before(tokens, first) {
        "for" => is_among(noun, FOR_GOODS),
        // "Sales of 100 or more"
        "of" => is_among(noun, OF_GOODS) && tokens.get(at + 1).is_none_or(|next| next.text != "or"),
        lead => is_among(lead, "items skus codes products"),
    };
    is_introduced && ends_there
}

fn word_before(tokens: &[Token], at: usize) -> &str {
    at.checked_sub(1).map_or("", |before| &tokens[before].text)
}
