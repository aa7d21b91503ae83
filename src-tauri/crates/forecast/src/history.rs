//! An item's past demand, and the cleaning that lets the rest of the crate trust it.

/// Far above any real quantity, and low enough that sums of squares stay finite.
const LARGEST: f64 = 1e30;
/// Anything less is rounding left over from netting, and would overflow a ratio.
const SMALLEST: f64 = 1e-9;

/// Demand by period, oldest first. All the histories of a catalogue end at the same period.
#[derive(Clone, Copy, Debug)]
pub struct History<'a> {
    /// NaN is a period that the planner left out. A period of net returns counts as no demand.
    pub values: &'a [f64],
    /// The category to borrow a seasonal shape from. `None` borrows from the whole catalogue.
    pub group: Option<u32>,
}

/// Any number as a usable quantity; NaN becomes zero.
pub(crate) fn quantity(value: f64) -> f64 {
    if value >= SMALLEST { value.min(LARGEST) } else { 0.0 }
}

/// Quantities, with NaN where a period is unknown.
pub(crate) fn cleaned(values: &[f64]) -> Vec<f64> {
    values.iter().map(|&value| if value.is_finite() { quantity(value) } else { f64::NAN }).collect()
}

pub(crate) fn known(values: &[f64]) -> impl Iterator<Item = f64> {
    values.iter().copied().filter(|value| !value.is_nan())
}

/// Zero when there are no values.
pub(crate) fn average(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0_usize), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f64
}

/// Syntetos and Boylan's cut: over 1.32 periods from one sale to the next.
pub(crate) fn is_intermittent(values: &[f64]) -> bool {
    known(values).count() as f64 > 1.32 * values.iter().filter(|&&value| value > 0.0).count() as f64
}
