//! Turns text into vectors with all-MiniLM-L6-v2, in process.

mod fetch;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use almanac_domain::{Error, ErrorCode, Result};
pub use fetch::{damaged_files, download, is_present};
use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use tokenizers::{Tokenizer, TruncationParams};

/// Stored with every vector, so that vectors of two models are never compared.
pub const MODEL_NAME: &str = "all-MiniLM-L6-v2-int8";
/// The length that the model was trained on; it reads no further.
const MOST_TOKENS: usize = 256;
/// Far more than [`MOST_TOKENS`] can cover, so that a huge text is not tokenised in vain.
const MOST_BYTES: usize = 8192;

pub struct Embedder {
    model: Model,
    tokenizer: Tokenizer,
}

impl Embedder {
    pub fn load(folder: &Path) -> Result<Self> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            let folder = folder.display();
            Error::new(
                ErrorCode::Embedding,
                format!(
                    "The embedding model in {folder} cannot be read ({cause}). Run `almanac doctor` to fetch it again."
                ),
            )
        };
        let mut tokenizer = Tokenizer::from_file(folder.join(fetch::TOKENIZER.name)).map_err(|e| unreadable(&e))?;
        tokenizer
            .with_padding(None)
            .with_truncation(Some(TruncationParams { max_length: MOST_TOKENS, ..Default::default() }))
            .map_err(|error| unreadable(&error))?;
        let model = ModelOptions::with_all_ops().prepack_weights(true).load_file(folder.join(fetch::WEIGHTS.name));
        Ok(Self { model: model.map_err(|error| unreadable(&error))?, tokenizer })
    }

    /// A vector of length one, so that a dot product is a cosine.
    pub fn embed(&self, text: &str) -> Result<Vec<f32>> {
        thread_local! {
            static ONE_THREAD: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1));
        }
        let tokens = self.tokenizer.encode_fast(&text[..text.floor_char_boundary(MOST_BYTES)], true).map_err(failed)?;
        let shape = [1, tokens.len()];
        let ids: Vec<i32> = tokens.get_ids().iter().map(|id| *id as i32).collect();
        let input = |name: &str| self.model.node_id(name).map_err(failed);
        let inputs = vec![
            (input("input_ids")?, NdTensor::from_data(shape, ids).into()),
            (input("attention_mask")?, NdTensor::full(shape, 1).into()),
            (input("token_type_ids")?, NdTensor::full(shape, 0).into()),
        ];
        let options = RunOptions::default().with_thread_pool(Some(ONE_THREAD.with(Arc::clone)));
        let [states] = self.model.run_n(inputs, [input("last_hidden_state")?], Some(options)).map_err(failed)?;
        let states: NdTensor<f32, 3> = states.try_into().map_err(failed)?;

        let mut sum = vec![0.0; states.size(2)];
        for token in states.to_vec().chunks(sum.len()) {
            sum.iter_mut().zip(token).for_each(|(total, state)| *total += state);
        }
        let length = cosine(&sum, &sum).sqrt().max(f32::MIN_POSITIVE);
        Ok(sum.into_iter().map(|total| total / length).collect())
    }

    /// One text to a core, never a batch: the int8 model scales a batch as a whole, so a text's vector would
    /// depend on its neighbours.
    pub fn embed_all(&self, texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Vec<f32>>> {
        // Plain threads: a rayon worker that waits on the model's pool steals more work, until its stack overflows.
        let next = AtomicUsize::new(0);
        let vectors: Vec<OnceLock<Result<Vec<f32>>>> = texts.iter().map(|_| OnceLock::new()).collect();
        let work = || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(text) = texts.get(index) else { break };
                vectors[index].get_or_init(|| self.embed(text.as_ref()));
            }
        };
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(texts.len()) {
                scope.spawn(work);
            }
            work();
        });
        vectors.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

/// The cosine of two vectors of length one.
pub fn cosine(left: &[f32], right: &[f32]) -> f32 {
    // Separate sums let the compiler use SIMD.
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<16>(), right.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..16 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum::<f32>() + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f32>()
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Embedding, format!("The embedding model failed ({cause}). Run `almanac doctor`."))
}
