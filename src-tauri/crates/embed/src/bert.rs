//! A BERT encoder from plain weights, which is how most sentence models are published. It runs on the kernels of the
//! ONNX runtime, so that the program needs no second one.

use std::path::Path;

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::{Matrix, NdTensorView};
use rten_vecmath::{Gelu, Softmax};
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use crate::Failure;

#[derive(Deserialize)]
struct Config {
    model_type: String,
    hidden_act: String,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
}

pub struct Bert {
    config: Config,
    words: Vec<f32>,
    positions: Vec<f32>,
    token_types: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    mix: Linear,
    mix_norm: Norm,
    widen: Linear,
    narrow: Linear,
    norm: Norm,
}

struct Linear {
    weights: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Bert {
    pub fn load(weights: &Path) -> Result<Self, Failure> {
        let config: Config = serde_json::from_slice(&std::fs::read(weights.with_file_name("config.json"))?)?;
        let Config { hidden_size: width, intermediate_size: wide, num_attention_heads: heads, .. } = config;
        if (config.model_type.as_str(), config.hidden_act.as_str()) != ("bert", "gelu")
            || width == 0
            || !width.is_multiple_of(heads)
        {
            return Err(format!(
                "only BERT models can be read as safetensors; export this {} to ONNX",
                config.model_type
            )
            .into());
        }
        let bytes = std::fs::read(weights)?;
        let tensors = SafeTensors::deserialize(&bytes)?;
        // `shape` is that of the tensor's last dimensions.
        let numbers = |name: &str, shape: &[usize]| -> Result<Vec<f32>, Failure> {
            let tensor = tensors.tensor(name).or_else(|_| tensors.tensor(&format!("bert.{name}")))?;
            if tensor.dtype() != Dtype::F32 || !tensor.shape().ends_with(shape) || tensor.shape().len() > 2 {
                return Err(format!("{name} is not 32-bit floats in the shape that config.json gives").into());
            }
            Ok(tensor.data().as_chunks().0.iter().map(|number| f32::from_le_bytes(*number)).collect())
        };
        let norm = |name: &str| -> Result<Norm, Failure> {
            let part = |part: &str| numbers(&format!("{name}.LayerNorm.{part}"), &[width]);
            Ok(Norm { scale: part("weight")?, bias: part("bias")?, epsilon: config.layer_norm_eps })
        };
        let gemm = GemmExecutor::<f32>::new();
        let layer = |index: usize| -> Result<Layer, Failure> {
            let linear = |name: &str, shape: [usize; 2]| -> Result<Linear, Failure> {
                let weights = numbers(&format!("encoder.layer.{index}.{name}.weight"), &shape)?;
                let weights = gemm.prepack_b(NdTensorView::from_data(shape, &weights[..]).transposed());
                Ok(Linear { weights, bias: numbers(&format!("encoder.layer.{index}.{name}.bias"), &shape[..1])? })
            };
            Ok(Layer {
                query: linear("attention.self.query", [width, width])?,
                key: linear("attention.self.key", [width, width])?,
                value: linear("attention.self.value", [width, width])?,
                mix: linear("attention.output.dense", [width, width])?,
                mix_norm: norm(&format!("encoder.layer.{index}.attention.output"))?,
                widen: linear("intermediate.dense", [wide, width])?,
                narrow: linear("output.dense", [width, wide])?,
                norm: norm(&format!("encoder.layer.{index}.output"))?,
            })
        };
        Ok(Self {
            words: numbers("embeddings.word_embeddings.weight", &[width])?,
            positions: numbers("embeddings.position_embeddings.weight", &[width])?,
            token_types: numbers("embeddings.token_type_embeddings.weight", &[width])?,
            norm: norm("embeddings")?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_, _>>()?,
            config,
        })
    }

    /// Each token's state, one after the other.
    pub fn states(&self, tokens: &[u32]) -> Result<Vec<f32>, Failure> {
        let (width, gemm) = (self.config.hidden_size, GemmExecutor::new());
        let (mut words, mut places) = (Vec::new(), Vec::new());
        for (token, position) in tokens.iter().zip(self.positions.chunks(width)) {
            words.extend(self.words.chunks(width).nth(*token as usize).ok_or("its tokenizer is another model's")?);
            places.extend(position.iter().zip(&self.token_types).map(|(position, kind)| position + kind));
        }
        let mut states = self.norm.of_sum(words, &places);
        for layer in &self.layers {
            let attended = self.attend(&gemm, layer, &states)?;
            states = layer.mix_norm.of_sum(layer.mix.apply(&gemm, &attended)?, &states);
            let mut wide = layer.widen.apply(&gemm, &states)?;
            Gelu {}.map_mut(&mut wide);
            states = layer.norm.of_sum(layer.narrow.apply(&gemm, &wide)?, &states);
        }
        Ok(states)
    }

    fn attend(&self, gemm: &GemmExecutor, layer: &Layer, states: &[f32]) -> Result<Vec<f32>, Failure> {
        let width = self.config.hidden_size;
        let (count, size) = (states.len() / width, width / self.config.num_attention_heads);
        let [queries, keys, values] = [&layer.query, &layer.key, &layer.value].map(|linear| linear.apply(gemm, states));
        let projected = [queries?, keys?, values?];
        let (mut attended, mut shares, mut head) =
            (vec![0.0; states.len()], vec![0.0; count * count], vec![0.0; count * size]);
        for start in (0..width).step_by(size) {
            let matrices = projected.each_ref().map(|all| NdTensorView::from_data([count, width], &all[..]));
            let [queries, keys, values]: [Matrix; 3] =
                matrices.each_ref().map(|all| all.slice((.., start..start + size)));
            let scaled = GemmOptions { alpha: 1.0 / (size as f32).sqrt(), ..GemmOptions::default() };
            gemm.gemm(&mut shares, GemmInputA::Unpacked(queries), GemmInputB::Unpacked(keys.transposed()), scaled)?;
            for row in shares.chunks_mut(count) {
                Softmax::new_mut(row).dispatch();
            }
            let shares = GemmInputA::Unpacked(NdTensorView::from_data([count, count], &shares[..]));
            gemm.gemm(&mut head, shares, GemmInputB::Unpacked(values), GemmOptions::default())?;
            for (token, part) in attended.chunks_mut(width).zip(head.chunks(size)) {
                token[start..start + size].copy_from_slice(part);
            }
        }
        Ok(attended)
    }
}

impl Linear {
    fn apply(&self, gemm: &GemmExecutor, input: &[f32]) -> Result<Vec<f32>, Failure> {
        let weights = GemmInputB::Packed(&self.weights);
        let rows = input.len() / weights.rows().max(1);
        let input = GemmInputA::Unpacked(NdTensorView::from_data([rows, weights.rows()], input));
        let mut output = vec![0.0; rows * weights.cols()];
        gemm.gemm(
            &mut output,
            input,
            weights,
            GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() },
        )?;
        Ok(output)
    }
}

impl Norm {
    fn of_sum(&self, mut states: Vec<f32>, more: &[f32]) -> Vec<f32> {
        states.iter_mut().zip(more).for_each(|(state, more)| *state += more);
        for token in states.chunks_mut(self.scale.len()) {
            let mean = token.iter().sum::<f32>() / token.len() as f32;
            let variance = token.iter().map(|state| (state - mean).powi(2)).sum::<f32>() / token.len() as f32;
            let shrink = 1.0 / (variance + self.epsilon).sqrt();
            for (state, (scale, bias)) in token.iter_mut().zip(self.scale.iter().zip(&self.bias)) {
                *state = (*state - mean) * shrink * scale + bias;
            }
        }
        states
    }
}
