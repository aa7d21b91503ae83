//! The services that the settings offer by name, and what each needs.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Preset {
    pub name: &'static str,
    /// The user replaces a part in angle brackets.
    pub url: &'static str,
    pub needs_key: bool,
    pub header: Option<PresetHeader>,
    pub advice: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct PresetHeader {
    pub name: &'static str,
    /// What the service calls the value.
    pub label: &'static str,
    pub required: bool,
}

impl Preset {
    const fn hosted(name: &'static str, url: &'static str, advice: &'static str) -> Self {
        Self { name, url, needs_key: true, header: None, advice }
    }

    const fn local(name: &'static str, url: &'static str, advice: &'static str) -> Self {
        Self { needs_key: false, ..Self::hosted(name, url, advice) }
    }

    const fn with_header(self, name: &'static str, label: &'static str, required: bool) -> Self {
        Self { header: Some(PresetHeader { name, label, required }), ..self }
    }
}

pub const PRESETS: [Preset; 9] = [
    Preset::hosted("OpenAI", "https://api.openai.com/v1", "Needs an API key from an account with credit."),
    Preset::hosted(
        "Azure",
        "https://<resource>.openai.azure.com/openai/v1",
        "Put your resource's name in the URL, and give the deployment's name as the model.",
    ),
    Preset::hosted(
        "OCI Generative AI",
        "https://inference.generativeai.<region>.oci.oraclecloud.com/openai/v1",
        "Put your region in the URL. Needs a Generative AI API key and a project's OCID.",
    )
    .with_header("OpenAI-Project", "Project OCID", true),
    Preset::hosted("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "Needs a Gemini API key."),
    Preset::hosted(
        "Anthropic",
        "https://api.anthropic.com/v1",
        "Needs an API key, and a workspace's id if the key is not tied to one.",
    )
    .with_header("anthropic-workspace-id", "Workspace id", false),
    Preset::hosted(
        "OpenRouter",
        "https://openrouter.ai/api/v1",
        "Needs an API key. Choose a model that can call tools.",
    ),
    Preset::local(
        "Ollama",
        "http://localhost:11434/v1",
        "Its context may be as small as 4,096 tokens. Start it with a larger OLLAMA_CONTEXT_LENGTH.",
    ),
    Preset::local(
        "LM Studio",
        "http://localhost:1234/v1",
        "Start its server. The first answer waits for the model to load.",
    ),
    Preset::local(
        "llama.cpp",
        "http://127.0.0.1:9931/v1",
        "Start llama-server. Earlier builds listen on port 8080, and need --jinja to call tools.",
    ),
];
