//! Asks an endpoint about itself: its models, its context window, and whether it works.

use almanac_domain::Result;
use serde::Serialize;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;
use ts_rs::TS;
use url::Url;

use crate::endpoint::is_loopback;
use crate::rejection::Rejection;
use crate::stream::{send, whole_body, wrong_url};
use crate::{Client, Failure, FailureKind, Message, ToolSpec};

/// Ollama's least default. It drops what does not fit without a word, so guessing low is the safe side.
const OLLAMA_CONTEXT: u64 = 4096;
/// Where lists of models give the context that is served, as opposed to the one that was trained.
const CONTEXT_FIELDS: [&str; 5] =
    ["/context_length", "/max_model_len", "/context_window", "/max_input_tokens", "/meta/n_ctx"];

/// What the "Test" button found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Trial {
    pub reply: String,
    /// Why the model made no usable tool call; nothing if it did.
    pub tool_problem: Option<String>,
    pub context: Option<u32>,
}

impl Client {
    /// The names of the endpoint's models, sorted.
    pub async fn models(&self) -> Result<Vec<String>> {
        let listed = self.listed_models().await.map_err(|rejection| self.failure(rejection))?;
        let mut names: Vec<String> = listed.iter().filter_map(|model| Some(model["id"].as_str()?.to_owned())).collect();
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// In tokens: the setting, or else what the server tells. It takes up to three requests.
    pub async fn context_window(&self) -> Option<u32> {
        if let Some(context @ 1..) = self.endpoint.context {
            return Some(context);
        }
        // Hosted services have neither page.
        let is_self_hosted = self.base.scheme() == "http" || is_loopback(&self.base);
        let served = if is_self_hosted { self.served_context().await } else { None };
        let context = match served {
            Some(context) => context,
            None => {
                let listed = self.listed_models().await.ok()?;
                let model = listed.iter().find(|model| self.is_named(&model["id"]))?;
                CONTEXT_FIELDS.iter().find_map(|field| model.pointer(field)?.as_u64())?
            }
        };
        context.try_into().ok().filter(|context| *context > 0)
    }

    /// Asks for a few words, and then for a tool call.
    pub async fn test(&self, stop: &CancellationToken) -> Result<Trial, Failure> {
        let reply = self.complete(&[Message::User("Say hello.".to_owned())], &[], &mut |_| {}, stop).await?.text;
        let tool = ToolSpec {
            name: "get_stock".to_owned(),
            description: "Gives the stock of an item.".to_owned(),
            parameters: json!({"type": "object", "properties": {"item": {"type": "string"}}, "required": ["item"]}),
            is_listed: true,
        };
        let request = Message::User("Call the tool get_stock with the item footballs.".to_owned());
        let tool_problem = match self.complete(&[request], &[tool], &mut |_| {}, stop).await {
            Ok(reply) if reply.calls.iter().any(|call| call.arguments.is_ok()) => None,
            Ok(_) => Some("The model did not call the tool that it was asked to. A larger model may.".to_owned()),
            Err(failure) if failure.kind == FailureKind::Cancelled => return Err(failure),
            Err(failure) => Some(failure.error.message),
        };
        Ok(Trial { reply, tool_problem, context: stop.run_until_cancelled(self.context_window()).await.flatten() })
    }

    /// What llama-server or Ollama is running with.
    async fn served_context(&self) -> Option<u64> {
        let properties = self.get(self.beside_base("props")).await.unwrap_or_default();
        if let Some(context @ 1..) = properties["default_generation_settings"]["n_ctx"].as_u64() {
            return Some(context);
        }
        let running = self.get(self.beside_base("api/ps")).await.ok()?;
        let loaded = running["models"].as_array()?.iter().find(|model| self.is_named(&model["name"]));
        Some(loaded.and_then(|model| model["context_length"].as_u64()).unwrap_or(OLLAMA_CONTEXT))
    }

    fn is_named(&self, name: &Value) -> bool {
        let own = self.endpoint.model.trim().trim_end_matches(":latest");
        name.as_str().is_some_and(|name| name.trim_end_matches(":latest") == own)
    }

    fn beside_base(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{path}", self.base.path().trim_end_matches("/v1").trim_end_matches('/')));
        url
    }

    async fn listed_models(&self) -> Result<Vec<Value>, Rejection> {
        let list = self.get(self.url("models")).await?;
        match list.get("data").unwrap_or(&list) {
            Value::Array(models) => Ok(models.clone()),
            // Ollama, before its first model is pulled.
            Value::Null if list["object"] == "list" => Ok(Vec::new()),
            _ => Err(wrong_url("what it sent is not a list of models")),
        }
    }

    async fn get(&self, url: Url) -> Result<Value, Rejection> {
        let response = send(self.http.get(url).timeout(self.patience.lookup), &self.patience).await?;
        Ok(serde_json::from_str(&whole_body(response, &self.patience).await).unwrap_or_default())
    }
}
