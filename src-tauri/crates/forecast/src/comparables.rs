//! A forecast for a brand-new item, from the forecasts of similar ones.

use crate::forecast::{Forecast, Pattern};
use crate::history::{average, cleaned};
use crate::spread::Spread;

/// The variance of the log of demand, even where the comparables agree. A judgement: it is not fitted.
const LEAST_DOUBT: f64 = 0.8;
/// Past this, more doubt would lower a lognormal's 0.9 quantile, and the buy with it.
const MOST_DOUBT: f64 = 1.6;

impl Forecast {
    /// The comparables' average, drawn towards the item's `own` first periods, each of which counts as much as it.
    pub fn from_comparables(comparables: &[&Forecast], own: &[f64]) -> Self {
        let across = |of: &dyn Fn(&Forecast) -> f64| average(comparables.iter().map(|&other| of(other)));
        let factor = |step: isize| {
            if comparables.is_empty() { 1.0 } else { across(&|other| other.spread.seasonal_factor(step)) }
        };

        // The floor keeps a sale made out of season from being multiplied without limit.
        let own_levels: Vec<f64> = (cleaned(own).into_iter().zip(-(own.len() as isize)..))
            .filter(|(value, _)| !value.is_nan())
            .map(|(value, step)| value / factor(step).max(0.5))
            .collect();
        let seen = own_levels.len() as f64;
        let own_level = average(own_levels);
        let own_share = if comparables.is_empty() { 1.0 } else { seen / (seen + 1.0) };

        let periods = comparables.iter().map(|other| other.mean.len()).max().unwrap_or(1);
        let mean = |step: usize| {
            own_share * own_level * factor(step as isize) + (1.0 - own_share) * across(&|other| other.mean_at(step))
        };

        let centre = across(&|other| other.level().ln_1p());
        let disagreement = across(&|other| (other.level().ln_1p() - centre).powi(2));
        let surprise = own_share * (own_level.ln_1p() - centre).powi(2);
        Self {
            pattern: Pattern::New,
            method: if seen > 0.0 { "similar items, and its first sales" } else { "similar items" }.into(),
            mean: (0..periods).map(mean).collect(),
            spread: Spread::Guessed {
                log_variance: (LEAST_DOUBT + disagreement + surprise).min(MOST_DOUBT) / (1.0 + seen / 3.0),
            },
        }
    }
}
