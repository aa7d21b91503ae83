//! Fits one item: takes the season out, averages the smoothers that suit it, and measures its noise.

use crate::forecast::Pattern;
use crate::history::{average, is_intermittent, known};
use crate::momentum::Momentum;
use crate::season::Shape;
use crate::smoothing::{self, Fit, Line};
use crate::spread::Noise;
use crate::swings::WEEKLY;

/// An item is new up to this many known periods.
const NEW: usize = 3;
/// Below this many known periods, a trend or a variance is mostly chance.
const SHORT: usize = 12;
/// The weight of the fading trend beside Theta and slow smoothing, when all fit alike. Tuned on M3 monthly.
const DAMPED_WEIGHT: f64 = 0.2;
/// How sharply a smoother loses weight as it fits worse than Theta. Tuned on M3 monthly.
const MERIT_POWER: i32 = 3;
/// Between these deviations of a week, as shares of its mean, the reverting smoother takes over from the fitted ones.
/// Tuned on VN2 before 2024 and the earlier cuts of jewelry.
const CALM: f64 = 0.25;
const NOISY: f64 = 0.45;

#[derive(Clone, Copy)]
pub(crate) struct Season {
    pub(crate) periods: usize,
    /// Whether the item or its lenders have been through one, even if it proved flat.
    pub(crate) is_measured: bool,
}

pub(crate) struct Model {
    pub(crate) pattern: Pattern,
    pub(crate) noise: Noise,
    line: Line,
    span: usize,
}

impl Model {
    pub(crate) fn fit(values: &[f64], shape: Shape, season: Season) -> Self {
        let steps = -(values.len() as isize)..;
        let adjusted: Vec<f64> =
            values.iter().zip(steps).filter_map(|(&value, step)| shape.adjusted(value, step)).collect();
        if adjusted.is_empty() && !shape.is_flat() {
            return Self::fit(values, Shape::default(), season);
        }
        let pattern = match known(values).count() {
            0..=NEW => Pattern::New,
            count if count < SHORT => Pattern::Short,
            _ if is_intermittent(&adjusted) => Pattern::Intermittent,
            _ if shape.is_flat() => Pattern::Dense,
            _ => Pattern::Seasonal,
        };
        let span = adjusted.len();
        if span == 0 {
            return Self { pattern, noise: Noise::guessed(0.0), line: Line::default(), span };
        }

        let (theta, slow) = (smoothing::theta(&adjusted), smoothing::slow(&adjusted));
        let fitted = if span < SHORT {
            slow.line
        } else if pattern == Pattern::Intermittent {
            Line::blend(&[(1.0, theta.line), (1.0, slow.line), (1.0, smoothing::chance_times_size(&adjusted))])
        } else {
            let damped = smoothing::damped(&adjusted);
            let merit = |fit: Fit| ((theta.misfit + 1e-18) / (fit.misfit + 1e-18)).min(10.0).powi(MERIT_POWER);
            Line::blend(&[(1.0, theta.line), (merit(slow), slow.line), (DAMPED_WEIGHT * merit(damped), damped.line)])
        };

        let mean = average(adjusted.iter().copied());
        let noisiness = match pattern {
            _ if span < SHORT || mean == 0.0 => 0.0,
            Pattern::Intermittent => 1.0,
            _ if season.periods < WEEKLY => 0.0,
            _ => (((theta.misfit / span as f64).sqrt() / mean - CALM) / (NOISY - CALM)).clamp(0.0, 1.0),
        };
        let mut line = fitted;
        // Until a season has been measured, the long-run mean may be that of another time of year.
        if noisiness > 0.0 && season.is_measured {
            let reverting = smoothing::reverting(&adjusted, fitted.level.max(0.0), slow.misfit / span as f64);
            line = Line::blend(&[(1.0 - noisiness, fitted), (noisiness, reverting)]);
        }
        let gain = theta.gain - noisiness * (theta.gain - smoothing::REVERTING_GAIN).max(0.0);

        let level = line.level.max(0.0);
        let unflattered = (1.0 + shape.leverage) / (1.0 - shape.leverage);
        let measured = smoothing::recent_variance(&adjusted, theta.gain, level) * unflattered;
        let guessed = Noise::guessed(mean);
        let guesswork = SHORT.saturating_sub(span) as f64 / SHORT as f64;
        let noise = Noise {
            variance: measured + guesswork * guessed.variance,
            // Between rare sales, a fitted gain is chance.
            gain: if pattern == Pattern::Intermittent { 0.0 } else { gain },
            level_doubt: 1.0 / span as f64,
            counted: known(values).all(|value| value == (value as u64) as f64),
            growth: 0.0,
            shape,
        };
        Self { pattern, noise, line, span }
    }

    /// Moves with the item's group. A fall leaves the noise as it was, since it may not last.
    pub(crate) fn follow(&mut self, momentum: Momentum) {
        let factor = momentum.lift.exp();
        self.line.level *= factor;
        self.noise.variance *= factor.max(1.0);
        self.noise.growth = momentum.growth;
    }

    pub(crate) fn means(&self) -> impl Iterator<Item = f64> {
        self.line.ahead(self.span).zip(0..).map(|(level, step)| level * self.noise.shape.factor(step))
    }

    pub(crate) fn level(&self) -> f64 {
        self.line.level.max(0.0)
    }

    pub(crate) fn method(&self) -> String {
        let base = match self.pattern {
            _ if self.span == 0 => return "no history".into(),
            Pattern::New | Pattern::Short => "average of a short history",
            Pattern::Intermittent => "how often it sells, and how much",
            Pattern::Dense | Pattern::Seasonal => "recent level and trend",
        };
        let season = match &self.noise.shape {
            shape if shape.is_flat() => "",
            shape if shape.leverage > 0.0 => ", with its own season",
            _ => ", with the season of other items",
        };
        format!("{base}{season}")
    }
}
