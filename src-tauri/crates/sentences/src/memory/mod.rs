//! The English of memory: how a document's sentences are read, and what saving one will do.

pub mod document;
pub mod effects;
pub mod habits;
mod in_context;

use std::sync::LazyLock;

use almanac_domain::Memory;
pub use in_context::in_context;
use regex::Regex;

use crate::words::pattern;

static OF_BUYING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)[0-9%£$€]|\b(?:(?:re|over|under)?-?(?:order|buy|stock)|bought|purchas|replenish|cover|inventor|service|budget|spend|lead|late
        |deliver|ship|pallet|suppl|demand|sell|sale|short|run|shelf|shelves|buffer|safe|lean|hold|keep|week|fortnight|month|never|stop)",
    )
});

/// Whether a sentence that code cannot read has any of the words that a rule would.
pub fn may_bear_on_buys(sentence: &str) -> bool {
    OF_BUYING.is_match(sentence)
}

/// What became of a change that was taken back.
pub fn undone(change: &Memory) -> String {
    let outcome = if change.is_removed() { "is saved again" } else { "is no longer saved" };
    format!("Undone: “{}” {outcome}.", change.note)
}
