//! The models that Almanac knows by name, with the checksums of their files.

pub struct HubModel {
    /// Stored with every vector, so that vectors of two models are never compared.
    pub name: &'static str,
    pub(crate) repository: &'static str,
    pub(crate) files: &'static [ModelFile],
}

pub(crate) struct ModelFile {
    /// Within the repository.
    pub path: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

impl ModelFile {
    pub fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl HubModel {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }
}

const fn file(path: &'static str, bytes: u64, sha256: &'static str) -> ModelFile {
    ModelFile { path, bytes, sha256 }
}

/// Routing, memory and the checks of claims are tuned to this one, whichever model searches.
pub const STANDARD: HubModel = HubModel {
    name: "all-MiniLM-L6-v2-int8",
    repository: "Xenova/all-MiniLM-L6-v2",
    files: &[
        file("tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
        file(
            "onnx/model_quantized.onnx",
            22_972_370,
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        ),
    ],
};

pub const LARGER: HubModel = HubModel {
    name: "all-MiniLM-L12-v2",
    repository: "sentence-transformers/all-MiniLM-L12-v2",
    files: &[
        file("config.json", 615, "bc451f333af67312ba0de5018ef1c9ba663cb18549443e568f0bd35262dc1c48"),
        file("tokenizer.json", 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
        file("model.safetensors", 133_466_304, "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542"),
    ],
};

pub const MULTILINGUAL: HubModel = HubModel {
    name: "paraphrase-multilingual-MiniLM-L12-v2",
    repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    files: &[
        file("config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        file("tokenizer.json", 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
        file("model.safetensors", 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    ],
};
