//! The int8 product on rten's kernels, for any processor.

use fearless_simd::{Level, Simd, dispatch};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::int8::{Codes, Scaling};
use crate::Failure;

pub struct Matrix(PackedBMatrix<i8>);

impl Matrix {
    /// `codes` has a row for each input.
    pub fn pack(codes: &[i8], outputs: usize) -> Self {
        let codes = NdTensorView::from_data([codes.len() / outputs, outputs], codes);
        Self(GemmExecutor::<u8, i8, i32>::new().prepack_b(codes))
    }

    pub fn multiply(&self, input: &Codes, scaling: &Scaling, output: &mut Vec<f32>) -> Result<(), Failure> {
        let weights = GemmInputB::Packed(&self.0);
        let (rows, outputs) = (input.bytes.len() / weights.rows().max(1), weights.cols());
        let codes = GemmInputA::Unpacked(NdTensorView::from_data([rows, weights.rows()], &input.bytes[..]));
        let mut products = Vec::with_capacity(rows * outputs);
        let room = &mut products.spare_capacity_mut()[..rows * outputs];
        let products =
            GemmExecutor::<u8, i8, i32>::new().gemm_uninit(room, codes, weights, GemmUninitOptions::default())?;
        output.resize(products.len(), 0.0);
        dispatch!(Level::new(), simd => dequantise(simd, products, outputs, input, scaling, output));
        Ok(())
    }
}

#[inline(always)]
fn dequantise<S: Simd>(_: S, products: &[i32], outputs: usize, input: &Codes, scaling: &Scaling, output: &mut [f32]) {
    for (output, products) in output.chunks_exact_mut(outputs).zip(products.chunks_exact(outputs)) {
        scaling.dequantise(input, 0, products, output);
    }
}
