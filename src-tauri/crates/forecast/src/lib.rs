//! Demand forecasts and their doubt. Pure arithmetic on periods: it knows nothing of dates, files or items' names.

mod backtest;
mod calibration;
mod comparables;
mod forecast;
mod gamma_poisson;
mod history;
mod lost_sales;
mod model;
mod momentum;
mod normal;
mod pool;
mod season;
mod smoothing;
mod spikes;
mod spread;
mod swings;

pub use backtest::Backtest;
pub use forecast::{Forecast, Pattern};
pub use history::History;
pub use lost_sales::{LostSales, Supply};
pub use pool::{Pool, forecast_all};
pub use spikes::spikes;
