//! What each model has turned out to need, remembered until the program ends.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use serde_json::{Value, json};

/// By endpoint and model.
static LEARNED: Mutex<BTreeMap<(String, String), Quirks>> = Mutex::new(BTreeMap::new());

/// Parts of the names of models whose template opens the thought, so that their text has only `</think>`.
const OPEN_THINKERS: [&str; 3] = ["deepseek-r1", "qwq", "thinking"];
/// Tried in turn; after the last, no limit is sent.
const LIMIT_FIELDS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Quirks {
    refused_limit_fields: usize,
    refuses_stream_options: bool,
    needs_no_reasoning: bool,
    pub starts_in_thought: bool,
}

impl Quirks {
    pub fn of(endpoint: &str, model: &str) -> Self {
        let mut quirks = LEARNED.lock().get(&(endpoint.to_owned(), model.to_owned())).copied().unwrap_or_default();
        quirks.starts_in_thought |= OPEN_THINKERS.iter().any(|part| model.to_lowercase().contains(part));
        quirks
    }

    /// Adds to what is known, since requests that run side by side may each learn something else.
    pub fn remember(self, endpoint: &str, model: &str) {
        let mut learned = LEARNED.lock();
        let known = learned.entry((endpoint.to_owned(), model.to_owned())).or_default();
        known.refused_limit_fields = known.refused_limit_fields.max(self.refused_limit_fields);
        known.refuses_stream_options |= self.refuses_stream_options;
        known.needs_no_reasoning |= self.needs_no_reasoning;
        known.starts_in_thought |= self.starts_in_thought;
    }

    pub fn add_options(self, body: &mut Value, reply_limit: Option<u32>) {
        if !self.refuses_stream_options {
            body["stream_options"] = json!({"include_usage": true});
        }
        if self.needs_no_reasoning {
            body["reasoning_effort"] = json!("none");
        }
        if let Some((field, limit)) = LIMIT_FIELDS.get(self.refused_limit_fields).zip(reply_limit) {
            body[field] = json!(limit);
        }
    }

    /// What would answer a server's complaint about the request `sent`. Each change can be made only once.
    pub fn adapted(self, complaint: &str, sent: &Value) -> Option<Self> {
        let blames = |field: &str| complaint.contains(field) && sent.get(field).is_some();
        if complaint.contains("reasoning_effort") && complaint.contains("none") && !self.needs_no_reasoning {
            Some(Self { needs_no_reasoning: true, ..self })
        } else if blames("stream_options") {
            Some(Self { refuses_stream_options: true, ..self })
        } else if LIMIT_FIELDS.into_iter().any(blames) {
            Some(Self { refused_limit_fields: self.refused_limit_fields + 1, ..self })
        } else {
            None
        }
    }
}
