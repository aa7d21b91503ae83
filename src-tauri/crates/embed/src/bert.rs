//! A BERT or RoBERTa encoder from plain weights, which is how most small models are published. It runs mostly on the
//! kernels of the ONNX runtime, so that the program needs no second one.

use std::path::Path;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::{Matrix, NdTensorView};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};
use serde::Deserialize;

use crate::Failure;
use crate::linear::Linear;
use crate::weights::{Int8Onnx, Safetensors, Weights};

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
    /// The table of words is half of a model, and a text needs a few of its rows, so it stays as it is stored.
    weights: Box<dyn Weights>,
    positions: Vec<f32>,
    token_types: Vec<f32>,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
}

/// What a cross-encoder puts on top: two layers from the first token's state to a score for each label.
pub struct Head {
    hidden: Linear,
    labels: Linear,
}

struct LayerNorm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

/// What a layer works out on its way. Every layer uses the same memory, which then stays in the cache.
#[derive(Default)]
struct Scratch {
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
    /// How much each token attends to each other, in one head.
    shares: Vec<f32>,
    attended: Vec<f32>,
    intermediate: Vec<f32>,
    /// What is added to the states.
    update: Vec<f32>,
}

const WORDS: &str = "embeddings.word_embeddings.weight";
/// RoBERTa counts positions from just after its padding token.
const ROBERTA_FIRST_POSITION: usize = 2;

impl Bert {
    /// From a safetensors file, with a `config.json` beside it.
    pub fn load(file: &Path) -> Result<Self, Failure> {
        let config: Config = serde_json::from_slice(&std::fs::read(file.with_file_name("config.json"))?)?;
        let family = config.model_type.as_str();
        if !["bert", "roberta"].contains(&family)
            || config.hidden_act != "gelu"
            || config.hidden_size == 0
            || config.intermediate_size == 0
            || !config.hidden_size.is_multiple_of(config.num_attention_heads)
        {
            return Err(format!("only BERT models can be read as safetensors; export this {family} to ONNX").into());
        }
        let weights = Safetensors::open(file, family)?;
        Self::read(config, Box::new(weights))
    }

    /// The int8 all-MiniLM-L6-v2, which comes without a `config.json`.
    pub fn standard(file: &Path) -> Result<Self, Failure> {
        let config = Config {
            model_type: "bert".to_owned(),
            hidden_act: "gelu".to_owned(),
            hidden_size: 384,
            intermediate_size: 1536,
            num_attention_heads: 12,
            num_hidden_layers: 6,
            layer_norm_eps: 1e-12,
        };
        Self::read(config, Box::new(Int8Onnx::open(file)?))
    }

    fn read(config: Config, mut weights: Box<dyn Weights>) -> Result<Self, Failure> {
        let width = config.hidden_size;
        let mut layers = Vec::new();
        for index in 0..config.num_hidden_layers {
            layers.push(Layer::read(&mut *weights, &format!("encoder.layer.{index}"), &config)?);
        }
        let mut positions = weights.numbers("embeddings.position_embeddings.weight", &[width])?;
        if config.model_type == "roberta" {
            positions.drain(..positions.len().min(ROBERTA_FIRST_POSITION * width));
        }
        let token_types = weights.numbers("embeddings.token_type_embeddings.weight", &[width])?;
        let norm = LayerNorm::read(&mut *weights, "embeddings", &config)?;
        Ok(Self { config, weights, positions, token_types, norm, layers })
    }

    pub fn head(&mut self, labels: usize) -> Result<Head, Failure> {
        let width = self.config.hidden_size;
        let (hidden, last) = match self.config.model_type.as_str() {
            "bert" => ("pooler.dense", "classifier"),
            _ => ("classifier.dense", "classifier.out_proj"),
        };
        Ok(Head {
            hidden: self.weights.linear(hidden, [width, width])?,
            labels: self.weights.linear(last, [labels, width])?,
        })
    }

    /// Each token's state, one after the other.
    pub fn states(&self, tokens: &[u32]) -> Result<Vec<f32>, Failure> {
        self.encode(tokens, &vec![0; tokens.len()], tokens.len())
    }

    /// A logit for each label. `segments` says to which of two texts each token belongs.
    pub fn classify(&self, head: &Head, tokens: &[u32], segments: &[u32]) -> Result<Vec<f32>, Failure> {
        let (mut hidden, mut logits) = (Vec::new(), Vec::new());
        head.hidden.apply(&self.encode(tokens, segments, 1)?, &mut hidden)?;
        for state in &mut hidden {
            *state = state.tanh();
        }
        head.labels.apply(&hidden, &mut logits)?;
        Ok(logits)
    }

    /// The states of the first `wanted` tokens. The last layer works out no others.
    fn encode(&self, tokens: &[u32], segments: &[u32], wanted: usize) -> Result<Vec<f32>, Failure> {
        let width = self.config.hidden_size;
        let (mut states, mut places) = (Vec::new(), Vec::new());
        for ((token, segment), position) in tokens.iter().zip(segments).zip(self.positions.chunks(width)) {
            states.extend(self.weights.row(WORDS, *token as usize, width)?);
            let kind =
                self.token_types.chunks(width).nth(*segment as usize).ok_or("its tokenizer is another model's")?;
            places.extend(position.iter().zip(kind).map(|(position, kind)| position + kind));
        }
        self.norm.add_and_normalise(&mut states, &places);
        let mut scratch = Scratch::default();
        for (index, layer) in self.layers.iter().enumerate() {
            layer.key.apply(&states, &mut scratch.keys)?;
            layer.value.apply(&states, &mut scratch.values)?;
            if index + 1 == self.layers.len() {
                states.truncate(wanted * width);
            }
            layer.query.apply(&states, &mut scratch.queries)?;
            self.attend(&mut scratch)?;
            layer.attention_output.apply(&scratch.attended, &mut scratch.update)?;
            layer.attention_norm.add_and_normalise(&mut states, &scratch.update);

            layer.intermediate.apply(&states, &mut scratch.intermediate)?;
            Gelu {}.map_mut(&mut scratch.intermediate);
            layer.output.apply(&scratch.intermediate, &mut scratch.update)?;
            layer.output_norm.add_and_normalise(&mut states, &scratch.update);
        }
        Ok(states)
    }

    /// Scaled dot-product attention, a head at a time, into `attended`.
    fn attend(&self, Scratch { queries, keys, values, shares, attended, .. }: &mut Scratch) -> Result<(), Failure> {
        let (width, gemm) = (self.config.hidden_size, GemmExecutor::<f32>::new());
        let (rows, count, size) = (queries.len() / width, keys.len() / width, width / self.config.num_attention_heads);
        attended.resize(queries.len(), 0.0);
        shares.resize(rows * count, 0.0);
        let mut head = vec![0.0; rows * size];
        let matrices = [queries, keys, values].map(|all| NdTensorView::from_data([all.len() / width, width], &all[..]));
        for start in (0..width).step_by(size) {
            let [queries, keys, values]: [Matrix; 3] =
                matrices.each_ref().map(|all| all.slice((.., start..start + size)));
            let scaled = GemmOptions { alpha: 1.0 / (size as f32).sqrt(), ..GemmOptions::default() };
            gemm.gemm(shares, GemmInputA::Unpacked(queries), GemmInputB::Unpacked(keys.transposed()), scaled)?;
            for row in shares.chunks_mut(count) {
                Softmax::new_mut(row).dispatch();
            }
            let shares = GemmInputA::Unpacked(NdTensorView::from_data([rows, count], &shares[..]));
            gemm.gemm(&mut head, shares, GemmInputB::Unpacked(values), GemmOptions::default())?;
            for (token, part) in attended.chunks_mut(width).zip(head.chunks(size)) {
                token[start..start + size].copy_from_slice(part);
            }
        }
        Ok(())
    }
}

impl Layer {
    fn read(weights: &mut dyn Weights, name: &str, config: &Config) -> Result<Self, Failure> {
        let (width, wide) = (config.hidden_size, config.intermediate_size);
        Ok(Self {
            query: weights.linear(&format!("{name}.attention.self.query"), [width, width])?,
            key: weights.linear(&format!("{name}.attention.self.key"), [width, width])?,
            value: weights.linear(&format!("{name}.attention.self.value"), [width, width])?,
            attention_output: weights.linear(&format!("{name}.attention.output.dense"), [width, width])?,
            attention_norm: LayerNorm::read(weights, &format!("{name}.attention.output"), config)?,
            intermediate: weights.linear(&format!("{name}.intermediate.dense"), [wide, width])?,
            output: weights.linear(&format!("{name}.output.dense"), [width, wide])?,
            output_norm: LayerNorm::read(weights, &format!("{name}.output"), config)?,
        })
    }
}

impl LayerNorm {
    fn read(weights: &mut dyn Weights, name: &str, config: &Config) -> Result<Self, Failure> {
        Ok(Self {
            scale: weights.numbers(&format!("{name}.LayerNorm.weight"), &[config.hidden_size])?,
            bias: weights.numbers(&format!("{name}.LayerNorm.bias"), &[config.hidden_size])?,
            epsilon: config.layer_norm_eps,
        })
    }

    fn add_and_normalise(&self, states: &mut [f32], update: &[f32]) {
        for (token, update) in states.chunks_exact_mut(self.scale.len()).zip(update.chunks(self.scale.len())) {
            for (state, update) in token.iter_mut().zip(update) {
                *state += update;
            }
            let mean = Sum::new(token).dispatch() / token.len() as f32;
            let variance = SumSquareSub::new(token, mean).dispatch() / token.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: 1.0 / (variance + self.epsilon).sqrt(),
                element_scale: Some(&self.scale),
                element_bias: Some(&self.bias),
                bias: 0.0,
            };
            Normalize::new_mut(token, options).dispatch();
        }
    }
}
