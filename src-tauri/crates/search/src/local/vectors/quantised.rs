//! Vectors in a byte for each number, which moves a cosine by about a thousandth.

use almanac_domain::PassageKey;

/// Keeps a dot product of 4,096 numbers within an `i32`.
const PROBE_STEPS: f32 = 2047.0;

pub struct Quantised {
    passage: PassageKey,
    scale: f32,
    codes: Box<[u8]>,
}

/// The vector is `codes`, read as signed bytes, times `scale`.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub passage: PassageKey,
    pub scale: f32,
    pub codes: &'a [u8],
}

impl Quantised {
    pub fn new(passage: PassageKey, vector: &[f32]) -> Self {
        let scale = largest(vector) / 127.0;
        Self { passage, scale, codes: vector.iter().map(|number| nearest_whole(number / scale) as u8).collect() }
    }

    pub fn row(&self) -> Row<'_> {
        Row { passage: self.passage, scale: self.scale, codes: &self.codes }
    }
}

impl Row<'_> {
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        self.codes.iter().map(|code| f32::from(*code as i8) * self.scale)
    }
}

/// A query's vector, in the forms that a scan compares.
pub struct Probe {
    pub scale: f32,
    pub codes: Vec<i16>,
    /// A bit for each number that is above zero, and one for each that is large.
    pub signs: Vec<u64>,
    pub large: Vec<u64>,
}

impl Probe {
    pub fn new(vector: &[f32]) -> Self {
        let scale = largest(vector) / PROBE_STEPS;
        let usual = (vector.iter().map(|number| number * number).sum::<f32>() / vector.len() as f32).sqrt();
        Self {
            scale,
            codes: vector.iter().map(|number| nearest_whole(number / scale)).collect(),
            signs: bits(vector.iter().map(|number| *number > 0.0)),
            large: bits(vector.iter().map(|number| number.abs() > usual)),
        }
    }
}

pub fn bits(flags: impl Iterator<Item = bool>) -> Vec<u64> {
    let mut words = Vec::with_capacity(8);
    for (at, flag) in flags.enumerate() {
        if at % 64 == 0 {
            words.push(0);
        }
        words[at / 64] |= u64::from(flag) << (at % 64);
    }
    words
}

fn largest(vector: &[f32]) -> f32 {
    vector.iter().fold(1e-20, |largest, number| number.abs().max(largest))
}

/// `round` is a call into libm on the oldest processors that the build allows.
fn nearest_whole(number: f32) -> i16 {
    (number + 0.5_f32.copysign(number)) as i16
}
