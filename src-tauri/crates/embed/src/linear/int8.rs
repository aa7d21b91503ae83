//! From numbers to bytes and back, as ONNX's `DynamicQuantizeLinear` and `MatMulInteger` define it.

use fearless_simd::{Level, Simd, dispatch};
use rten_simd::SimdOp;
use rten_vecmath::MinMax;

/// A layer's input, with its whole range, zero included, spread over a byte.
pub struct Codes {
    pub bytes: Vec<u8>,
    scale: f32,
    zero_point: u8,
}

impl Codes {
    pub fn of(input: &[f32]) -> Self {
        let (least, most) = MinMax::new(input).dispatch();
        let scale = ((most.max(0.0) - least.min(0.0)) / 255.0).max(f32::MIN_POSITIVE);
        let zero_point = (-least.min(0.0) / scale).round_ties_even() as u8;
        let mut bytes = vec![0; input.len()];
        dispatch!(Level::new(), simd => quantise(simd, input, 1.0 / scale, zero_point, &mut bytes));
        Self { bytes, scale, zero_point }
    }
}

#[inline(always)]
fn quantise<S: Simd>(_: S, input: &[f32], steps_in_one: f32, zero_point: u8, bytes: &mut [u8]) {
    // Adding this rounds a small number to a whole one, ties to even, and leaves it in the float's low bits. Unlike a
    // cast, the compiler does that with SIMD.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    for (byte, number) in bytes.iter_mut().zip(input) {
        let steps = (number * steps_in_one + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed();
        *byte = steps.wrapping_add(zero_point.into()).clamp(0, 255) as u8;
    }
}

/// For each of a layer's outputs: what a weight's code is worth, the sum of those codes, and the bias.
pub struct Scaling {
    scales: Vec<f32>,
    code_sums: Vec<i32>,
    bias: Vec<f32>,
}

impl Scaling {
    pub fn new(codes: &[i8], scales: Vec<f32>, bias: Vec<f32>) -> Self {
        let mut code_sums = vec![0; bias.len()];
        for row in codes.chunks(bias.len()) {
            for (sum, code) in code_sums.iter_mut().zip(row) {
                *sum += i32::from(*code);
            }
        }
        Self { scales, code_sums, bias }
    }

    /// Turns the products of one row of `input`, for the outputs from `first` on, back into numbers.
    #[inline(always)]
    pub fn dequantise(&self, input: &Codes, first: usize, products: &[i32], output: &mut [f32]) {
        let span = first..first + products.len();
        let (scales, code_sums, bias) = (&self.scales[span.clone()], &self.code_sums[span.clone()], &self.bias[span]);
        let output = &mut output[..products.len()];
        for at in 0..products.len() {
            let product = products[at] - i32::from(input.zero_point) * code_sums[at];
            output[at] = product as f32 * (input.scale * scales[at]) + bias[at];
        }
    }
}
