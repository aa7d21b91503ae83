//! Joins the fragments of streamed tool calls, from servers that give indexes, ids, both or neither.

use serde_json::{Value, json};

use crate::message::new_call_id;
use crate::{Replay, ToolCall, ToolSpec};

#[derive(Debug, Default)]
pub(crate) struct CallDrafts(Vec<Draft>);

#[derive(Debug, Default)]
struct Draft {
    index: Option<u64>,
    id: String,
    name: String,
    arguments: String,
    extra: Option<Value>,
}

impl CallDrafts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, fragment: &Value) {
        let function = &fragment["function"];
        let piece = Draft {
            index: fragment["index"].as_u64(),
            id: fragment["id"].as_str().unwrap_or_default().to_owned(),
            name: function["name"].as_str().unwrap_or_default().to_owned(),
            arguments: match &function["arguments"] {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                whole => whole.to_string(),
            },
            extra: fragment.get("extra_content").filter(|extra| !extra.is_null()).cloned(),
        };
        match self.0.iter_mut().rfind(|draft| draft.shares_address_with(&piece)) {
            Some(draft) if !draft.is_followed_by(&piece) => draft.extend(piece),
            _ => self.0.push(piece),
        }
    }

    pub fn finish(self, offered: &[ToolSpec], replay: &mut Replay) -> Vec<ToolCall> {
        let mut calls: Vec<ToolCall> = Vec::new();
        for draft in self.0.into_iter().filter(|draft| !draft.name.is_empty() || !draft.arguments.is_empty()) {
            let needs_id = draft.id.is_empty() || calls.iter().any(|call| call.id == draft.id);
            let id = if needs_id { new_call_id() } else { draft.id };
            replay.call_extras.extend(draft.extra.map(|extra| (id.clone(), extra)));
            let arguments = read_arguments(&draft.name, &draft.arguments, offered);
            // A call with no name could not be replayed.
            let name = if draft.name.is_empty() { "unnamed".to_owned() } else { draft.name };
            calls.push(ToolCall { id, name, arguments });
        }
        calls
    }
}

impl Draft {
    fn shares_address_with(&self, piece: &Self) -> bool {
        let same_index = piece.index.is_none() || piece.index == self.index;
        same_index && (piece.id.is_empty() || piece.id == self.id || (self.id.is_empty() && piece.name.is_empty()))
    }

    /// Where nothing else tells two calls apart, a name does: another one, or the same after whole arguments.
    fn is_followed_by(&self, piece: &Self) -> bool {
        let starts_again = || !piece.arguments.is_empty() && serde_json::from_str::<Value>(&self.arguments).is_ok();
        !piece.name.is_empty() && !self.name.is_empty() && (piece.name != self.name || starts_again())
    }

    fn extend(&mut self, piece: Self) {
        if self.id.is_empty() {
            self.id = piece.id;
        }
        if self.name.is_empty() {
            self.name = piece.name;
        }
        self.arguments.push_str(&piece.arguments);
        self.extra = piece.extra.or(self.extra.take());
    }
}

fn read_arguments(name: &str, arguments: &str, offered: &[ToolSpec]) -> Result<Value, String> {
    let parsed = match arguments.trim() {
        "" | "null" => Ok(json!({})),
        text => serde_json::from_str(text),
    };
    match parsed {
        _ if offered.is_empty() => Err("There are no tools to call. Answer in words.".to_owned()),
        Err(error) => Err(format!("The call is not valid JSON ({error}). Call the tool again with a JSON object.")),
        _ if !offered.iter().any(|tool| tool.name == name) => {
            let names: Vec<&str> = offered.iter().map(|tool| tool.name.as_str()).collect();
            Err(format!("There is no tool named `{name}`. The tools are: {}.", names.join(", ")))
        }
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err("The arguments are not a JSON object. Call the tool again with one.".to_owned()),
    }
}
