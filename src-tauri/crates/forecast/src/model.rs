//! Fits one item: takes the season out, averages the smoothers that suit it, and measures its noise.

use crate::forecast::Pattern;
use crate::history::{average, is_intermittent, known};
use crate::season::Shape;
use crate::smoothing::{self, Fit, Line};
use crate::spread::Noise;

/// An item is new up to this many known periods.
const NEW: usize = 3;
/// Below this many known periods, a trend or a variance is mostly chance.
const SHORT: usize = 12;
/// A period that is this far out of season says little about the level, and dividing by its factor inflates noise.
const LEAST_FACTOR: f64 = 0.2;
/// The weight of the fading trend beside Theta and slow smoothing, when all fit alike. Tuned on M3 monthly.
const DAMPED_WEIGHT: f64 = 0.2;
/// How sharply a smoother loses weight as it fits worse than Theta. Tuned on M3 monthly.
const MERIT_POWER: i32 = 3;

pub(crate) struct Model {
    pub(crate) pattern: Pattern,
    pub(crate) noise: Noise,
    line: Line,
    span: usize,
}

impl Model {
    pub(crate) fn fit(values: &[f64], shape: Shape) -> Self {
        let steps = -(values.len() as isize)..;
        let adjusted: Vec<f64> = (values.iter().zip(steps.map(|step| shape.factor(step))))
            .filter(|(value, factor)| !value.is_nan() && *factor >= LEAST_FACTOR)
            .map(|(value, factor)| value / factor)
            .collect();
        if adjusted.is_empty() && !shape.is_flat() {
            return Self::fit(values, Shape::default());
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
        let line = if span < SHORT {
            slow.line
        } else if pattern == Pattern::Intermittent {
            Line::blend(&[(1.0, theta.line), (1.0, slow.line), (1.0, smoothing::chance_times_size(&adjusted))])
        } else {
            let damped = smoothing::damped(&adjusted);
            let merit = |fit: Fit| ((theta.misfit + 1e-18) / (fit.misfit + 1e-18)).min(10.0).powi(MERIT_POWER);
            Line::blend(&[(1.0, theta.line), (merit(slow), slow.line), (DAMPED_WEIGHT * merit(damped), damped.line)])
        };

        let level = line.level.max(0.0);
        let unflattered = (1.0 + shape.leverage) / (1.0 - shape.leverage);
        let measured = smoothing::recent_variance(&adjusted, theta.gain, level) * unflattered;
        let guessed = Noise::guessed(average(adjusted.iter().copied()));
        let guesswork = SHORT.saturating_sub(span) as f64 / SHORT as f64;
        let noise = Noise {
            variance: measured + guesswork * guessed.variance,
            // Between rare sales, a fitted gain is chance.
            gain: if pattern == Pattern::Intermittent { 0.0 } else { theta.gain },
            level_doubt: 1.0 / span as f64,
            counted: known(values).all(|value| value == (value as u64) as f64),
            overdue: shape.overdue(values.last().copied().unwrap_or(f64::NAN), level),
            shape,
        };
        Self { pattern, noise, line, span }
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
