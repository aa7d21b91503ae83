//! Finds a figure that may as well be an item's code as an amount. Almanac asks about it, since either guess would
//! order the wrong thing.

use almanac_plan::Catalogue;

use super::clause::Clause;
use super::scopes;
use super::words::Word;
use crate::language::{LONG_CODE, Meaning, Names, Phrase, is_digits};

/// `message` is all the phrases of the clause's message.
pub fn code_or_amount<'a>(
    clause: &'a Clause,
    message: &[Phrase<Word>],
    catalogue: &Catalogue,
    names: &Names,
) -> Option<&'a Phrase<Word>> {
    if let Some(figure) = clause.unexplained_figure() {
        // In "order 4410 and 4477", the second is a mistyped code sooner than a budget.
        let is_listed = is_digits(&figure.words) && message.iter().any(scopes::is_code);
        if is_listed || names.has_item_code(&figure.words) {
            return Some(figure);
        }
    }
    let place = clause.places().find(|place| counts_its_own_item(clause, *place, catalogue))?;
    Some(&clause.phrases[place])
}

/// "1000 pizza boxes", where 1000 is a pizza box's code.
fn counts_its_own_item(clause: &Clause, place: usize, catalogue: &Catalogue) -> bool {
    let figure = &clause.phrases[place];
    let Some(Meaning::Name(links)) = clause.at(place + 1) else { return false };
    if !figure.is_plain_number() || figure.words.len() < LONG_CODE || clause.has_lead_in(place + 1) {
        return false;
    }
    let (Some(item), Some(named)) = (catalogue.find_exactly(&figure.words), links[0].scope()) else { return false };
    catalogue.items_in(&named).contains(&item)
}
