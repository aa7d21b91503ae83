//! Scores a forecast made from an earlier cut of the history against what came next.

use crate::calibration::{Errors, HORIZONS};
use crate::history::known;
use crate::model::Model;

/// How many periods after each cut count towards the error that the planner is shown.
const SHOWN_PERIODS: usize = 4;
/// Only totals that ended within this many periods are pooled. Tuned on weekly retail, whose errors grow in autumn.
const RECENT: usize = 8;

/// How the method did on this item's recent past, one to four periods ahead, without sight of those periods.
#[derive(Clone, Debug)]
pub struct Backtest {
    /// In units a period.
    pub mean_absolute_error: f64,
    /// Against repeating the last known period: below one is better. `None` where that made no error.
    pub scaled_error: Option<f64>,
    /// How many forecasts of single periods were scored.
    pub forecasts: usize,
}

/// One item's errors, summed over the cuts.
#[derive(Clone, Default)]
pub(crate) struct Score {
    error: f64,
    naive_error: f64,
    forecasts: usize,
}

impl Score {
    pub(crate) fn add(&mut self, model: &Model, before: &[f64], after: &[f64]) {
        let Some(naive) = before.iter().rev().find(|value| !value.is_nan()) else { return };
        for (actual, mean) in after.iter().zip(model.means()).take(SHOWN_PERIODS).filter(|pair| !pair.0.is_nan()) {
            self.error += (actual - mean).abs();
            self.naive_error += (actual - naive).abs();
            self.forecasts += 1;
        }
    }

    pub(crate) fn backtest(&self) -> Option<Backtest> {
        (self.forecasts > 0).then(|| Backtest {
            mean_absolute_error: self.error / self.forecasts as f64,
            scaled_error: (self.naive_error > 0.0).then(|| self.error / self.naive_error),
            forecasts: self.forecasts,
        })
    }
}

/// Adds the errors of the model's totals to a pool. A period that was left out counts as neither over nor under.
pub(crate) fn pool_errors(model: &Model, after: &[f64], pool: &mut Errors) {
    let mut periods = after.iter().zip(model.means());
    let (mut total, mut error, mut reached) = (0.0, 0.0, 0);
    for (horizon, errors) in HORIZONS.into_iter().zip(pool).take_while(|(horizon, _)| *horizon <= after.len()) {
        for (actual, mean) in periods.by_ref().take(horizon - reached) {
            total += mean;
            error += if actual.is_nan() { 0.0 } else { actual - mean };
        }
        reached = horizon;
        let deviation = model.noise.of_total(horizon as f64, total);
        if deviation > 0.0 && after.len() - horizon < RECENT && 4 * known(&after[..horizon]).count() >= 3 * horizon {
            errors.push(error / deviation);
        }
    }
}
