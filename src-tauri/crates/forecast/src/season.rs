//! Seasonal shapes: a group's, and an item's own, each trusted as far as it stands out from noise.
//! A shape holds one factor per period of the season, starting at the first period to be forecast.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::history::{History, average, is_intermittent, known};

/// With fewer items, a group's shape is mostly one item's noise.
const LEAST_LENDERS: usize = 4;
/// Variance, between items, of how strongly they follow their group's shape.
const STRENGTH_VARIANCE: f64 = 0.25;
/// A shape that never strays further than this from flat is not worth calling a season.
const LEAST_SWING: f64 = 0.01;

/// In a season of this many periods or more, holidays fall in different periods from year to year.
const WEEKLY: usize = 26;
/// The share of a swing that goes to each neighbouring period. Tuned on weekly jewelry sales.
const BLUR: f64 = 0.27;
/// A missed holiday also drags the level down, and items differ in how much of it comes late. Set on sixteen cuts of
/// weekly jewelry sales, the last of which has a late holiday.
const OVERDUE_WEIGHT: f64 = 2.5;

/// Sums of samples, for a mean and its doubt.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Tally {
    fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }
}

/// How far an item's demand lies above its trend, as a share, for each period of the season.
pub(crate) struct Swings(Vec<Tally>);

impl Swings {
    /// `None` until a quarter of the season has been seen twice: before that, growth and season look alike.
    pub(crate) fn of(values: &[f64], season: usize) -> Option<Self> {
        if season < 2 || values.len() < season.saturating_add((season / 4).max(2)) {
            return None;
        }
        let trend = moving_average(values, season);
        let (half, last) = (season / 2, trend.len() - 1);
        let growth = ((trend[last] / trend[0]).ln() / last as f64).clamp(-0.7 / season as f64, 0.7 / season as f64);
        let mut tallies = vec![Tally::default(); season];
        for (period, value) in values.iter().enumerate() {
            let nearest = period.saturating_sub(half).min(last);
            let beyond = period as f64 - (nearest + half) as f64;
            // The moving average stops half a season short of each end. Long histories can spare those periods.
            if beyond != 0.0 && trend.len() >= 3 * season {
                continue;
            }
            let carried = if beyond == 0.0 || growth.is_nan() { 1.0 } else { (growth * beyond).exp() };
            let ratio = value / (trend[nearest] * carried);
            if ratio.is_finite() {
                tallies[(period + season - values.len() % season) % season].add(ratio - 1.0);
            }
        }
        Some(Self(tallies))
    }

    /// How strongly the item follows a lent shape: a regression slope, drawn towards one.
    fn strength(&self, lent: &[f64]) -> f64 {
        let (mut xx, mut xy, mut yy, mut count) = (0.0, 0.0, 0.0, 0.0);
        for (tally, x) in self.0.iter().zip(lent) {
            xx += tally.count * x * x;
            xy += tally.sum * x;
            yy += tally.squares;
            count += tally.count;
        }
        if xx < 1e-12 || count < 3.0 {
            return 1.0;
        }
        let prior = (yy - xy * xy / xx).max(0.0) / (count - 1.0) / STRENGTH_VARIANCE;
        ((xy + prior) / (xx + prior)).clamp(0.0, 2.0)
    }
}

/// Centred over one whole season; entry 0 belongs to period `season / 2`. NaN where mostly left out.
fn moving_average(values: &[f64], season: usize) -> Vec<f64> {
    let mut running = vec![(0.0, 0.0)];
    running.extend(values.iter().scan((0.0, 0.0), |(sum, count), value| {
        if !value.is_nan() {
            *sum += value;
            *count += 1.0;
        }
        Some((*sum, *count))
    }));
    let mean = |(from, to): (&(f64, f64), &(f64, f64))| {
        let count = to.1 - from.1;
        if 2.0 * count >= season as f64 { (to.0 - from.0) / count } else { f64::NAN }
    };
    let means: Vec<f64> = running.iter().zip(&running[season..]).map(mean).collect();
    if season % 2 == 1 { means } else { means.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect() }
}

/// The share of the tallies' departure from `expected` that is not noise, from an analysis of variance.
fn trust(tallies: &[Tally], expected: &[f64]) -> f64 {
    let (mut between, mut within, mut seen, mut repeats) = (0.0, 0.0, 0.0, 0.0);
    for (tally, expected) in tallies.iter().zip(expected).filter(|(tally, _)| tally.count > 0.0) {
        between += tally.count * (tally.mean() - expected).powi(2);
        within += (tally.squares - tally.sum * tally.mean()).max(0.0);
        seen += 1.0;
        repeats += tally.count - 1.0;
    }
    if seen < 2.0 || repeats < 0.75 * tallies.len() as f64 || between < 1e-12 {
        return 0.0;
    }
    let ratio = (between / (seen - 1.0)) / (within / repeats);
    let by_chance = 1.0 + (2.0 / (seen - 1.0) + 2.0 / repeats).sqrt();
    if ratio > by_chance { 1.0 - 1.0 / ratio } else { 0.0 }
}

/// Shares each swing with its neighbours, since a holiday may come a period early or late.
fn blurred(swings: &[f64]) -> Vec<f64> {
    let season = swings.len();
    let neighbours = |at: usize| swings[(at + season - 1) % season] + swings[(at + 1) % season];
    (0..season).map(|at| (1.0 - 2.0 * BLUR) * swings[at] + BLUR * neighbours(at)).collect()
}

/// The swings that each group lends to its items. `None` is the whole catalogue.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GroupSwings(BTreeMap<Option<u32>, Vec<f64>>);

impl GroupSwings {
    pub(crate) fn of(histories: &[History], swings: &[Option<Swings>]) -> Self {
        let mut groups: BTreeMap<Option<u32>, (usize, Vec<Tally>)> = BTreeMap::new();
        for (history, swings) in histories.iter().zip(swings) {
            let Some(Swings(own)) = swings.as_ref().filter(|_| !is_intermittent(history.values)) else { continue };
            for group in std::iter::once(None).chain(history.group.map(Some)) {
                let (lenders, pooled) = groups.entry(group).or_insert_with(|| (0, vec![Tally::default(); own.len()]));
                *lenders += 1;
                for (pooled, own) in pooled.iter_mut().zip(own).filter(|(_, own)| own.count > 0.0) {
                    pooled.add(own.mean());
                }
            }
        }
        let lent = |pooled: &[Tally]| {
            let trust = trust(pooled, &vec![0.0; pooled.len()]);
            pooled.iter().map(|tally| trust * tally.mean()).collect()
        };
        let large = groups.into_iter().filter(|(_, (lenders, _))| *lenders >= LEAST_LENDERS);
        Self(large.map(|(group, (_, pooled))| (group, lent(&pooled))).collect())
    }

    pub(crate) fn lent_to(&self, group: Option<u32>) -> Option<&[f64]> {
        self.0.get(&group).or_else(|| self.0.get(&None)).map(Vec::as_slice)
    }
}

/// Factors that average one. The default is flat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    factors: Vec<f64>,
    /// The swings before they were blurred. Empty where holidays keep their periods.
    sharp: Vec<f64>,
    /// The weight of an average period in its own factor, which flatters errors measured on the same periods.
    pub(crate) leverage: f64,
}

impl Shape {
    pub(crate) fn of(own: Option<&Swings>, lent: Option<&[f64]>) -> Self {
        let mut swings = match (own, lent) {
            (None, None) => return Self::default(),
            (None, Some(lent)) => lent.to_vec(),
            (Some(own), None) => vec![0.0; own.0.len()],
            (Some(own), Some(lent)) => {
                let strength = own.strength(lent);
                lent.iter().map(|swing| strength * swing).collect()
            }
        };
        let mut leverage = 0.0;
        if let Some(Swings(own)) = own {
            let trust = trust(own, &swings);
            for (swing, tally) in swings.iter_mut().zip(own).filter(|(_, tally)| tally.count > 0.0) {
                *swing += trust * (tally.mean() - *swing);
            }
            leverage = trust / average(own.iter().map(|tally| tally.count)).max(2.0);
        }
        let mut sharp = Vec::new();
        if swings.len() >= WEEKLY {
            (sharp, swings) = (swings.clone(), blurred(&swings));
        }
        let mut factors: Vec<f64> = swings.iter().map(|swing| (1.0 + swing).max(0.0)).collect();
        let mean = average(known(&factors));
        factors.iter_mut().for_each(|factor| *factor /= mean);
        let swings = factors.iter().any(|factor| (factor - 1.0).abs() > LEAST_SWING);
        if swings { Self { factors, sharp, leverage } } else { Self::default() }
    }

    /// The demand, as a share of the level, that crosses into `step` or out of it if a holiday comes a period early or
    /// late. Within a horizon such moves cancel, so only those at its two ends matter to a total.
    pub(crate) fn crossing(&self, step: isize) -> f64 {
        let swing = |step: isize| self.sharp[step.rem_euclid(self.sharp.len() as isize) as usize];
        if self.sharp.is_empty() { 0.0 } else { swing(step) - swing(step - 1) }
    }

    /// The doubt, as a share of the level, that a holiday leaves if it was due in the last period and did not come.
    pub(crate) fn overdue(&self, last: f64, level: f64) -> f64 {
        let Some(expected) = self.sharp.last().filter(|_| level > 0.0 && !last.is_nan()) else { return 0.0 };
        OVERDUE_WEIGHT * (1.0 + expected - last / level).min(-self.crossing(0)).max(0.0)
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.factors.is_empty()
    }

    /// Step 0 is the first period to be forecast, and step -1 the last of the history.
    pub(crate) fn factor(&self, step: isize) -> f64 {
        if self.is_flat() { 1.0 } else { self.factors[step.rem_euclid(self.factors.len() as isize) as usize] }
    }

    /// The root mean square factor over a horizon, which is what scales the noise of its total.
    pub(crate) fn noise_factor(&self, horizon: f64) -> f64 {
        if self.is_flat() || horizon <= 0.0 {
            return 1.0;
        }
        let season = self.factors.len() as f64;
        let (whole, rest) = ((horizon / season).floor(), horizon % season);
        let times = |step: usize| whole + (rest - step as f64).clamp(0.0, 1.0);
        let squares: f64 = self.factors.iter().enumerate().map(|(step, factor)| times(step) * factor * factor).sum();
        (squares / horizon).sqrt()
    }
}
