//! The int8 product with AVX-512 VNNI. It gives the very numbers that rten's kernel does, but reads the input as it
//! lies and never stores the whole-number products.

use std::arch::x86_64::{_mm512_dpbusd_epi32, _mm512_set1_epi32, _mm512_setzero_si512};

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, Level, i8x64, i32x16, kernel};
use rten_simd::Isa;
use rten_simd::isa::Avx512Isa;
use rten_simd::ops::BitOps;

use super::int8::{Codes, Scaling};

/// One instruction multiplies 4 inputs by their weights for each of 16 outputs.
const STEP: usize = 4;
const LANES: usize = 16;
/// A tile of 6 rows by 4 vectors keeps its sums in 24 of the 32 registers.
const ROWS: usize = 6;
const VECTORS: usize = 4;
const PANEL: usize = VECTORS * LANES;

/// The weights of one step's inputs for one panel of outputs.
type Block = [i8x64<Avx512>; VECTORS];

pub struct Matrix {
    simd: Avx512,
    /// Only rten has a prefetch that is safe to call.
    isa: Avx512Isa,
    /// Panel after panel, in the order in which they are read.
    blocks: Vec<Block>,
    inputs: usize,
    outputs: usize,
}

impl Matrix {
    /// `codes` has a row for each input. `None` if the processor or the matrix's shape does not suit.
    pub fn pack(codes: &[i8], outputs: usize) -> Option<Self> {
        let (simd, inputs) = (Level::new().as_avx512()?, codes.len() / outputs);
        if !inputs.is_multiple_of(STEP) || !outputs.is_multiple_of(PANEL) {
            return None;
        }
        let mut blocks = Vec::with_capacity(codes.len() / (STEP * PANEL));
        for panel in (0..outputs).step_by(PANEL) {
            for step in codes.chunks_exact(STEP * outputs) {
                let mut block = [[0; STEP]; PANEL];
                for (input, row) in step.chunks_exact(outputs).enumerate() {
                    for (lane, code) in block.iter_mut().zip(&row[panel..]) {
                        lane[input] = *code;
                    }
                }
                let vectors = block.as_flattened().as_chunks::<{ STEP * LANES }>().0;
                blocks.push(std::array::from_fn(|vector| vectors[vector].simd_into(simd)));
            }
        }
        Some(Self { simd, isa: Avx512Isa::new()?, blocks, inputs, outputs })
    }

    pub fn multiply(&self, input: &Codes, scaling: &Scaling, output: &mut Vec<f32>) {
        output.resize(input.bytes.len() / self.inputs * self.outputs, 0.0);
        for (index, panel) in self.blocks.chunks_exact(self.inputs / STEP).enumerate() {
            let tiles = input.bytes.chunks(ROWS * self.inputs).zip(output.chunks_mut(ROWS * self.outputs));
            for (tile, (rows, output)) in tiles.enumerate() {
                // A short text would mostly wait for its weights, so each tile fetches a quarter of the next panel.
                let ahead = panel.as_ptr_range().end.cast::<i8>().wrapping_add(tile % VECTORS * STEP * LANES);
                let products = multiply_tile(self.simd, self.isa, rows, panel, ahead);
                self.simd.vectorize(
                    #[inline(always)]
                    || {
                        let first = index * PANEL;
                        for (output, products) in output.chunks_exact_mut(self.outputs).zip(&products) {
                            scaling.dequantise(input, first, products.as_flattened(), &mut output[first..]);
                        }
                    },
                );
            }
        }
    }
}

kernel!(
    fn multiply_tile(
        simd: Avx512,
        isa: Avx512Isa,
        rows: &[u8],
        panel: &[Block],
        ahead: *const i8,
    ) -> [[[i32; LANES]; VECTORS]; ROWS] {
        let steps = rows.as_chunks::<STEP>().0;
        // A last tile that is short repeats its last row, and the caller ignores those products.
        let last = steps.len() - panel.len();
        let mut rows = [steps; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &steps[last.min(index * panel.len())..][..panel.len()];
        }
        let mut sums = [[_mm512_setzero_si512(); VECTORS]; ROWS];
        for (step, weights) in panel.iter().enumerate() {
            isa.i8().prefetch(ahead.wrapping_add(step * size_of::<Block>()));
            for row in 0..ROWS {
                let inputs = _mm512_set1_epi32(i32::from_le_bytes(rows[row][step]));
                for vector in 0..VECTORS {
                    sums[row][vector] = _mm512_dpbusd_epi32(sums[row][vector], inputs, weights[vector].into());
                }
            }
        }
        let mut products = [[[0; LANES]; VECTORS]; ROWS];
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                products[row][vector] = i32x16::simd_from(simd, sums[row][vector]).into();
            }
        }
        products
    }
);
