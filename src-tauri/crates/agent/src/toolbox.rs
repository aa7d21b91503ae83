//! A set of tools, called by name with JSON arguments.

use std::sync::Arc;

use almanac_domain::{Error, Result};
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Context, Output, Routing, Tool};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ToolDescription {
    pub name: &'static str,
    pub description: String,
    /// A JSON schema.
    pub parameters: Value,
}

trait AnyTool: Send + Sync {
    fn describe(&self) -> ToolDescription;
    fn call(&self, arguments: &Value, context: &Context) -> Result<Output>;
}

impl<T: Tool> AnyTool for T {
    fn describe(&self) -> ToolDescription {
        let settings = SchemaSettings::default().with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
        });
        let mut schema = settings.into_generator().into_root_schema_for::<T::Arguments>();
        schema.remove("title");
        let description = schema.remove("description").and_then(|text| Some(text.as_str()?.replace('\n', " ")));
        schema.ensure_object().entry("properties").or_insert(json!({}));
        ToolDescription { name: T::NAME, description: description.unwrap_or_default(), parameters: schema.to_value() }
    }

    fn call(&self, arguments: &Value, context: &Context) -> Result<Output> {
        if !arguments.is_object() {
            return Err(Error::invalid(format!("The arguments of {} must be a JSON object.", T::NAME)));
        }
        let arguments = serde_path_to_error::deserialize(arguments).map_err(|error| {
            let place = if error.path().iter().len() == 0 { String::new() } else { format!(" `{}`", error.path()) };
            Error::invalid(format!("Wrong argument{place} for {}: {}.", T::NAME, error.inner()))
        })?;
        self.run(arguments, context)
    }
}

#[derive(Clone, Default)]
pub struct Toolbox {
    tools: Vec<(&'static str, Routing, Arc<dyn AnyTool>)>,
}

impl Toolbox {
    pub fn with<T: Tool>(mut self, tool: T) -> Self {
        self.tools.push((T::NAME, T::ROUTING, Arc::new(tool)));
        self
    }

    pub fn describe(&self) -> Vec<ToolDescription> {
        self.tools.iter().map(|(_, _, tool)| tool.describe()).collect()
    }

    pub fn routings(&self) -> impl Iterator<Item = (&'static str, Routing)> {
        self.tools.iter().map(|(name, routing, _)| (*name, *routing))
    }

    pub fn call(&self, name: &str, arguments: &Value, context: &Context) -> Result<Output> {
        let Some((_, _, tool)) = self.tools.iter().find(|(known, ..)| *known == name) else {
            let names: Vec<&str> = self.routings().map(|(name, _)| name).collect();
            return Err(Error::invalid(format!("There is no tool '{name}'. The tools are {}.", names.join(", "))));
        };
        tool.call(arguments, context)
    }
}
