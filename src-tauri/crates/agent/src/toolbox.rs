//! A set of tools, called by name with JSON arguments.

use std::collections::BTreeSet;
use std::sync::Arc;

use almanac_domain::{Error, Result};
use parking_lot::Mutex;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::{Bid, Context, Output, Routing, Takes, Tool};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ToolDescription {
    pub name: &'static str,
    pub description: String,
    /// A JSON schema.
    #[ts(type = "unknown")]
    pub parameters: Value,
    /// It changes nothing, and offers no change.
    #[serde(skip)]
    pub is_read_only: bool,
}

/// A tool that the planner defines while the program runs. It says here what a [`Tool`] says in its constants.
pub struct Definition<'a> {
    pub name: &'a str,
    pub description: &'a str,
    /// As in [`Routing`].
    pub examples: &'a str,
    pub cues: &'a str,
    pub takes: Takes,
}

/// A built-in tool's label in the window, and the default agent that holds it. See [`Tool`].
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub name: &'static str,
    pub label: &'static str,
    pub agent: &'static str,
}

type Run = dyn Fn(&Value, &Context) -> Result<Output> + Send + Sync;

type Bidding = dyn Fn(&str, &Context) -> Result<Bid> + Send + Sync;

#[derive(Clone)]
struct Entry {
    name: &'static str,
    /// Absent where the arguments' doc comment gives it.
    description: Option<String>,
    routing: Routing,
    schema: fn() -> Value,
    run: Arc<Run>,
    bid: Option<Arc<Bidding>>,
}

#[derive(Clone, Default)]
pub struct Toolbox {
    tools: Vec<Entry>,
    placements: Vec<Placement>,
}

impl Toolbox {
    pub fn with<T: Tool>(mut self, tool: T) -> Self {
        let tool = Arc::new(tool);
        self.placements.push(Placement { name: T::NAME, label: T::LABEL, agent: T::AGENT });
        let (runs, bids) = (Arc::clone(&tool), tool);
        let bid = Arc::new(move |message: &str, context: &Context| bids.bid(message, context));
        self.add(T::NAME, None, T::ROUTING, Some(bid), move |arguments, context| runs.run(arguments, context))
    }

    pub fn with_defined<Arguments: DeserializeOwned + JsonSchema>(
        self,
        Definition { name, description, examples, cues, takes }: Definition,
        run: impl Fn(Arguments, &Context) -> Result<Output> + Send + Sync + 'static,
    ) -> Self {
        let routing = Routing { examples: interned(examples), cues: interned(cues), takes };
        self.add(interned(name), Some(description.to_owned()), routing, None, run)
    }

    fn add<Arguments: DeserializeOwned + JsonSchema>(
        mut self,
        name: &'static str,
        description: Option<String>,
        routing: Routing,
        bid: Option<Arc<Bidding>>,
        run: impl Fn(Arguments, &Context) -> Result<Output> + Send + Sync + 'static,
    ) -> Self {
        let run = Arc::new(move |arguments: &Value, context: &Context| run(read(name, arguments)?, context));
        self.tools.push(Entry { name, description, routing, schema: schema_of::<Arguments>, run, bid });
        self
    }

    pub fn describe(&self) -> Vec<ToolDescription> {
        let describe = |tool: &Entry| {
            let mut parameters = (tool.schema)();
            let comment = parameters.as_object_mut().and_then(|schema| schema.shift_remove("description"));
            let comment = comment.and_then(|text| Some(text.as_str()?.replace('\n', " ")));
            ToolDescription {
                name: tool.name,
                description: tool.description.clone().or(comment).unwrap_or_default(),
                parameters,
                is_read_only: !tool.routing.takes.is_note(),
            }
        };
        self.tools.iter().map(describe).collect()
    }

    /// In the order in which the tools were added. A defined tool has none.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    pub fn routings(&self) -> impl Iterator<Item = (&'static str, Routing)> {
        self.tools.iter().map(|tool| (tool.name, tool.routing))
    }

    pub(crate) fn bid(&self, name: &str, message: &str, context: &Context) -> Result<Bid> {
        match self.tools.iter().find(|tool| tool.name == name) {
            Some(Entry { bid: Some(bid), .. }) => bid(message, context),
            _ => Ok(Bid::None),
        }
    }

    pub fn call(&self, name: &str, arguments: &Value, context: &Context) -> Result<Output> {
        let Some(tool) = self.tools.iter().find(|tool| tool.name == name) else {
            let names: Vec<&str> = self.routings().map(|(name, _)| name).collect();
            return Err(Error::invalid(format!("There is no tool '{name}'. The tools are {}.", names.join(", "))));
        };
        (tool.run)(arguments, context)
    }
}

pub(crate) fn schema_of<Arguments: JsonSchema>() -> Value {
    let settings = SchemaSettings::default().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let settings = settings.with_transform(RecursiveTransform(drop_number_format));
    let mut schema = settings.into_generator().into_root_schema_for::<Arguments>();
    schema.remove("title");
    schema.ensure_object().entry("properties").or_insert(json!({}));
    schema.to_value()
}

/// `uint` and `double` are Rust's types, which JSON Schema does not know: strict clients warn of them, or refuse the
/// tool.
fn drop_number_format(schema: &mut Schema) {
    if schema.get("format").is_some_and(|format| format != "date") {
        schema.ensure_object().shift_remove("format");
    }
}

pub(crate) fn read<Arguments: DeserializeOwned>(tool: &str, arguments: &Value) -> Result<Arguments> {
    if !arguments.is_object() {
        return Err(Error::invalid(format!("The arguments of {tool} must be a JSON object.")));
    }
    serde_path_to_error::deserialize(arguments).map_err(|error| {
        let place = if error.path().iter().len() == 0 { String::new() } else { format!(" `{}`", error.path()) };
        Error::invalid(format!("Wrong argument{place} for {tool}: {}.", error.inner()))
    })
}

/// Keeps one copy of each text until the program ends, so that a defined tool is routed like any other.
fn interned(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock();
    let text = kept.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    kept.insert(text);
    text
}
