//! What questions, requests for a buy and rules have in common: figures, dates and the planner's own names.
//!
//! [`cut`] turns a sentence into phrases. Each reader brings its own [`Vocabulary`], and must account for every phrase.

mod amount;
mod calendar;
mod codes;
mod fillers;
mod names;
mod phrase;
mod phrases;
mod time;
mod tokens;
mod vocabulary;

pub use amount::{Amount, Unit};
pub use calendar::{Tense, When, YearPart, earlier};
pub use codes::LONG_CODE;
pub use fillers::{FILLERS, is_container};
pub use names::{Link, Names};
pub use phrase::{Meaning, Phrase, written};
pub use phrases::{Sentence, cut};
pub use time::days_named;
pub use tokens::{Token, is_among, is_digits, tokens};
pub use vocabulary::Vocabulary;
