//! What items learn from each other: a season, and a record of errors. It is learnt once, and then fits any one item.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::backtest::{Backtest, Score, pool_errors};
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

#[derive(Debug, Serialize, Deserialize)]
pub struct Pool {
    season: usize,
    swings: GroupSwings,
    /// As they were at each of `CUTS`.
    earlier_swings: Vec<GroupSwings>,
    calibrations: [Arc<Calibration>; POOLS],
}

impl Pool {
    /// `season` is the number of periods in a cycle.
    pub fn learn(histories: &[History], season: usize) -> Self {
        let values: Vec<Vec<f64>> = histories.par_iter().map(recent).collect();
        let cut_at = |cut: usize| -> Vec<History> {
            let before = values.iter().map(|values| split(values, cut).0);
            before.zip(histories).map(|(values, history)| History { values, group: history.group }).collect()
        };
        let swings_of = |histories: &[History]| -> Vec<Option<Swings>> {
            histories.par_iter().map(|history| Swings::of(history.values, season)).collect()
        };

        let mut earlier_swings = Vec::new();
        let mut pools: [Errors; POOLS] = Default::default();
        for cut in CUTS {
            let before = cut_at(cut);
            let own = swings_of(&before);
            let groups = GroupSwings::of(&before, &own);
            let models: Vec<Model> =
                before.par_iter().zip(own).map(|(history, own)| fit(*history, own, &groups)).collect();
            let mut errors: [Errors; POOLS] = Default::default();
            for (model, values) in models.iter().zip(&values) {
                pool_errors(model, split(values, cut).1, &mut errors[pool_of(model)]);
            }
            for (pool, errors) in pools.iter_mut().flatten().zip(errors.iter().flatten()) {
                pool.extend(either_way(errors));
            }
            earlier_swings.push(groups);
        }
        let mut calibrations = pools.map(Calibration::of);
        calibrations[2..2 + TRICKLES.len()].iter_mut().for_each(|calibration| calibration.narrow(TRICKLE_MARGIN));

        let whole = cut_at(0);
        let swings = GroupSwings::of(&whole, &swings_of(&whole));
        Self { season, swings, earlier_swings, calibrations: calibrations.map(Arc::new) }
    }

    pub fn forecast(&self, history: &History, periods: usize) -> Forecast {
        let model = self.fit(&recent(history), history.group, &self.swings);
        Forecast {
            pattern: model.pattern,
            method: model.method(),
            mean: model.means().take(periods).collect(),
            spread: Spread::Measured {
                calibration: Arc::clone(&self.calibrations[pool_of(&model)]),
                noise: model.noise,
            },
        }
    }

    /// `None` if the history is too short.
    pub fn backtest(&self, history: &History) -> Option<Backtest> {
        let values = recent(history);
        let mut score = Score::default();
        for (cut, groups) in CUTS.into_iter().zip(&self.earlier_swings) {
            let (before, after) = split(&values, cut);
            score.add(&self.fit(before, history.group, groups), before, after);
        }
        score.backtest()
    }

    fn fit(&self, values: &[f64], group: Option<u32>, groups: &GroupSwings) -> Model {
        fit(History { values, group }, Swings::of(values, self.season), groups)
    }
}

/// One forecast of `periods` periods for each history, in order.
pub fn forecast_all(histories: &[History], season: usize, periods: usize) -> Vec<Forecast> {
    let pool = Pool::learn(histories, season);
    histories.par_iter().map(|history| pool.forecast(history, periods)).collect()
}

fn recent(history: &History) -> Vec<f64> {
    cleaned(&history.values[history.values.len().saturating_sub(LONGEST_HISTORY)..])
}

/// The periods before the last `cut`, and those.
fn split(values: &[f64], cut: usize) -> (&[f64], &[f64]) {
    values.split_at(values.len().saturating_sub(cut))
}

fn fit(history: History, own: Option<Swings>, groups: &GroupSwings) -> Model {
    Model::fit(history.values, Shape::of(own.as_ref(), groups.lent_to(history.group)))
}

/// Items whose errors have a like shape are calibrated together.
fn pool_of(model: &Model) -> usize {
    match model.pattern {
        Pattern::Dense | Pattern::Seasonal => 0,
        Pattern::Short | Pattern::New => 1,
        Pattern::Intermittent => 2 + TRICKLES.iter().filter(|&&trickle| model.level() >= trickle).count(),
    }
}
