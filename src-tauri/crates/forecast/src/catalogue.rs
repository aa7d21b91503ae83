//! Forecasts a whole catalogue at once, so that items can share a season and a record of errors.

use std::sync::Arc;

use rayon::prelude::*;

use crate::backtest::{Score, pool_errors};
use crate::calibration::{Calibration, Errors, either_way};
use crate::forecast::{Forecast, Pattern};
use crate::history::{History, cleaned};
use crate::model::Model;
use crate::season::{GroupSwings, Shape, Swings};
use crate::spread::Spread;

/// How many periods each backtest holds out. Everything is fitted again, shapes included, so nothing leaks.
const CUTS: [usize; 10] = [1, 2, 4, 6, 8, 10, 13, 16, 19, 24];
/// Older periods cost time and barely move a smoother. This is three years of days.
const LONGEST_HISTORY: usize = 1096;
/// Units a period that split the intermittent items: the slowest have the most lopsided errors. Tuned on car parts.
const TRICKLES: [f64; 2] = [0.1, 0.5];
/// Quantiles of whole units overshoot where a total is a unit or two. Tuned on the latest cuts of car parts.
const TRICKLE_MARGIN: f64 = 0.8;
const POOLS: usize = 3 + TRICKLES.len();

/// One forecast of `periods` periods for each history, in order. `season` is the number of periods in a cycle.
pub fn forecast_all(histories: &[History], season: usize, periods: usize) -> Vec<Forecast> {
    let recent = |history: &History| cleaned(&history.values[history.values.len().saturating_sub(LONGEST_HISTORY)..]);
    let values: Vec<Vec<f64>> = histories.par_iter().map(recent).collect();
    let cut_at = |cut: usize| -> Vec<History> {
        let before = values.iter().map(|values| &values[..values.len().saturating_sub(cut)]);
        before.zip(histories).map(|(values, history)| History { values, group: history.group }).collect()
    };

    let mut scores = vec![Score::default(); histories.len()];
    let mut pools: [Errors; POOLS] = Default::default();
    for cut in CUTS {
        let mut errors: [Errors; POOLS] = Default::default();
        for ((model, values), score) in fit_all(&cut_at(cut), season).iter().zip(&values).zip(&mut scores) {
            let (before, after) = values.split_at(values.len().saturating_sub(cut));
            score.add(model, before, after);
            pool_errors(model, after, &mut errors[pool_of(model)]);
        }
        for (pool, errors) in pools.iter_mut().flatten().zip(errors.iter().flatten()) {
            pool.extend(either_way(errors));
        }
    }
    let mut calibrations = pools.map(Calibration::of);
    calibrations[2..2 + TRICKLES.len()].iter_mut().for_each(|calibration| calibration.narrow(TRICKLE_MARGIN));
    let calibrations = calibrations.map(Arc::new);

    let forecast = |(model, score): (Model, Score)| Forecast {
        pattern: model.pattern,
        method: model.method(),
        mean: model.means().take(periods).collect(),
        backtest: score.backtest(),
        spread: Spread::Measured { calibration: Arc::clone(&calibrations[pool_of(&model)]), noise: model.noise },
    };
    fit_all(&cut_at(0), season).into_par_iter().zip(scores).map(forecast).collect()
}

fn fit_all(histories: &[History], season: usize) -> Vec<Model> {
    let swings: Vec<_> = histories.par_iter().map(|history| Swings::of(history.values, season)).collect();
    let groups = GroupSwings::of(histories, &swings);
    let fit = |(history, own): (&History, &Option<Swings>)| {
        Model::fit(history.values, Shape::of(own.as_ref(), groups.lent_to(history.group)))
    };
    histories.par_iter().zip(&swings).map(fit).collect()
}

/// Items whose errors have a like shape are calibrated together.
fn pool_of(model: &Model) -> usize {
    match model.pattern {
        Pattern::Dense | Pattern::Seasonal => 0,
        Pattern::Short | Pattern::New => 1,
        Pattern::Intermittent => 2 + TRICKLES.iter().filter(|&&trickle| model.level() >= trickle).count(),
    }
}
