//! A model that comes as an ONNX graph.

use std::path::Path;
use std::sync::Arc;

use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::NdTensor;

use crate::Failure;

pub struct Onnx(Model);

impl Onnx {
    pub fn load(file: &Path) -> Result<Self, Failure> {
        Ok(Self(ModelOptions::with_all_ops().prepack_weights(true).load_file(file)?))
    }

    /// Each token's state, one after the other.
    pub fn states(&self, tokens: &[u32], threads: Arc<ThreadPool>) -> Result<Vec<f32>, Failure> {
        let Self(model) = self;
        let shape = [1, tokens.len()];
        let ids = NdTensor::from_data(shape, tokens.iter().map(|id| *id as i32).collect::<Vec<_>>());
        let mut inputs = vec![(model.node_id("input_ids")?, ids.into())];
        for (name, value) in [("attention_mask", 1), ("token_type_ids", 0)] {
            inputs.extend(model.find_node(name).map(|node| (node, NdTensor::full(shape, value).into())));
        }
        let output = *model.output_ids().first().ok_or("it has no output")?;
        let [states] = model.run_n(inputs, [output], Some(RunOptions::default().with_thread_pool(Some(threads))))?;
        Ok(NdTensor::<f32, 3>::try_from(states)?.into_data())
    }
}
