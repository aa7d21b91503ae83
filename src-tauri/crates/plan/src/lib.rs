//! From imported records to an order list: histories, rules and arithmetic. It takes and returns facts, and does no I/O.

mod budget;
mod catalogue;
mod comparables;
mod coverage;
mod draft;
mod forecasts;
mod history;
mod item;
mod ledger;
mod line;
mod packed;
pub mod rules;
mod scopes;
mod score;
mod suppliers;
mod totals;

pub use almanac_forecast::{Backtest, Forecast, spikes};
pub use catalogue::{Catalogue, Corrections};
pub use draft::{Draft, MOST_LEAD_TIME_DAYS, check_request, draft, total_cost};
pub use forecasts::{Learned, MOST_PERIODS};
pub use history::{History, Omission, Period};
pub use item::{Item, Sale, sum};
pub use ledger::{Applied, Batch, Consequence, Ledger, Lines};
pub use packed::PackedLines;
pub use score::score;
pub use totals::Measure;
