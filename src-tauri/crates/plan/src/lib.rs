//! From imported records to an order list: histories, rules and arithmetic. It takes and returns facts, and does no I/O.

mod attention;
mod budget;
mod catalogue;
mod comparables;
mod coverage;
mod draft;
mod events;
mod forecasts;
mod history;
mod item;
mod ledger;
mod line;
mod packed;
mod projection;
mod receipts;
pub mod replay;
pub mod rules;
mod scopes;
mod score;
mod supplier_orders;
mod suppliers;
mod totals;
mod views;

pub use almanac_forecast::{Backtest, Forecast, spikes};
pub use attention::concerns;
pub use catalogue::{Catalogue, Corrections};
pub use draft::{Draft, MOST_LEAD_TIME_DAYS, check_request, draft, total_cost};
pub use forecasts::{Learned, MOST_PERIODS};
pub use history::{History, Omission, Period};
pub use item::{Item, Sale, sum};
pub use ledger::{Applied, Batch, Consequence, Ledger, Lines};
pub use packed::PackedLines;
pub use projection::project;
pub use score::score;
pub use supplier_orders::supplier_orders;
pub use totals::Measure;
