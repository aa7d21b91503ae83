//! From imported lines to an order list: histories, rules and arithmetic. Nothing here does I/O.

mod budget;
mod catalogue;
mod comparables;
mod draft;
mod history;
mod line;
pub mod question;
mod report;
pub mod rules;
mod score;
pub mod words;

pub use catalogue::{Batch, Catalogue, Item, Lines, MOST_PERIODS};
pub use draft::{check_request, draft};
pub use score::score;
