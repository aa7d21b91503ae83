//! A dense layer: each row of the input times a matrix, plus a bias. Nearly all of a model's time is spent here.

mod int8;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vnni;

use int8::{Codes, Scaling};
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use crate::Failure;

pub enum Linear {
    Float {
        weights: PackedBMatrix<f32>,
        bias: Vec<f32>,
    },
    Int8(portable::Matrix, Scaling),
    #[cfg(target_arch = "x86_64")]
    Vnni(vnni::Matrix, Scaling),
}

impl Linear {
    /// `weights` has a row for each output.
    pub fn float(weights: &[f32], bias: Vec<f32>) -> Self {
        let weights = NdTensorView::from_data([bias.len(), weights.len() / bias.len()], weights);
        Self::Float { weights: GemmExecutor::<f32>::new().prepack_b(weights.transposed()), bias }
    }

    /// `codes` has a row for each input, and is symmetric: the code 0 is the weight 0.
    pub fn int8(codes: &[i8], scales: Vec<f32>, bias: Vec<f32>) -> Self {
        let outputs = bias.len();
        let scaling = Scaling::new(codes, scales, bias);
        #[cfg(target_arch = "x86_64")]
        if let Some(matrix) = vnni::Matrix::pack(codes, outputs) {
            return Self::Vnni(matrix, scaling);
        }
        Self::Int8(portable::Matrix::pack(codes, outputs), scaling)
    }

    /// Overwrites `output`. A vector that is used again need not be allocated and zeroed again.
    pub fn apply(&self, input: &[f32], output: &mut Vec<f32>) -> Result<(), Failure> {
        match self {
            Self::Float { weights, bias } => multiply_floats(input, weights, bias, output)?,
            Self::Int8(matrix, scaling) => matrix.multiply(&Codes::of(input), scaling, output)?,
            #[cfg(target_arch = "x86_64")]
            Self::Vnni(matrix, scaling) => matrix.multiply(&Codes::of(input), scaling, output),
        }
        Ok(())
    }
}

fn multiply_floats(
    input: &[f32],
    weights: &PackedBMatrix<f32>,
    bias: &[f32],
    output: &mut Vec<f32>,
) -> Result<(), Failure> {
    let weights = GemmInputB::Packed(weights);
    let rows = input.len() / weights.rows().max(1);
    let input = GemmInputA::Unpacked(NdTensorView::from_data([rows, weights.rows()], input));
    output.resize(rows * weights.cols(), 0.0);
    let options = GemmOptions { bias: Some(BiasVector::Row(bias)), ..GemmOptions::default() };
    Ok(GemmExecutor::<f32>::new().gemm(output, input, weights, options)?)
}
