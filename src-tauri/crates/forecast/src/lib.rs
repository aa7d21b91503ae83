//! Demand forecasts and their doubt. Pure arithmetic on periods: it knows nothing of dates, files or items' names.

mod backtest;
mod calibration;
mod catalogue;
mod comparables;
mod forecast;
mod history;
mod model;
mod normal;
mod season;
mod smoothing;
mod spikes;
mod spread;

pub use backtest::Backtest;
pub use catalogue::forecast_all;
pub use forecast::{Forecast, Pattern};
pub use history::History;
pub use spikes::spikes;
