//! An agent is data: the tools that it holds, and the agents that it may hand work to.

use almanac_domain::{Error, Result};
use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Agent {
    pub name: String,
    /// A question that names no source goes to the first of these that can take it.
    pub tools: Vec<String>,
    pub delegates: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Roster(Vec<Agent>);

impl Roster {
    /// Each tool that the agent can reach, with the agent that holds it. Without a name, the first agent is meant.
    pub fn reach(&self, name: Option<&str>) -> Result<Vec<(String, String)>> {
        let Some(first) = self.0.iter().find(|agent| name.is_none_or(|name| agent.name == name)) else {
            let names: Vec<&str> = self.0.iter().map(|agent| agent.name.as_str()).collect();
            let (name, names) = (name.unwrap_or_default(), names.join(", "));
            return Err(Error::invalid(format!("There is no agent '{name}'. The agents are {names}.")));
        };
        let mut team = vec![first];
        let mut next = 0;
        while let Some(agent) = team.get(next).copied() {
            for delegate in agent.delegates.iter().filter_map(|name| self.0.iter().find(|agent| agent.name == *name)) {
                if !team.contains(&delegate) {
                    team.push(delegate);
                }
            }
            next += 1;
        }
        Ok(team.iter().flat_map(|agent| agent.tools.iter().map(|tool| (tool.clone(), agent.name.clone()))).collect())
    }
}
