//! An agent is data: its instructions, the tools that it holds, and the agents that it may hand work to.

use almanac_domain::{Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Agent {
    pub name: String,
    /// Tells another agent when to hand work to this one.
    pub description: String,
    /// For a language model. The built-in driver goes by the tools alone.
    pub instructions: String,
    /// A question that names no source goes to the first of these that can take it.
    pub tools: Vec<String>,
    pub delegates: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Roster(pub Vec<Agent>);

impl Roster {
    /// Without a name, the first agent is meant.
    pub fn find(&self, name: Option<&str>) -> Result<&Agent> {
        self.0.iter().find(|agent| name.is_none_or(|name| agent.name == name)).ok_or_else(|| {
            let names: Vec<&str> = self.0.iter().map(|agent| agent.name.as_str()).collect();
            let (name, names) = (name.unwrap_or_default(), names.join(", "));
            Error::invalid(format!("There is no agent '{name}'. The agents are {names}."))
        })
    }

    pub fn delegates<'a>(&'a self, agent: &'a Agent) -> impl Iterator<Item = &'a Agent> {
        agent.delegates.iter().filter_map(|name| self.0.iter().find(|agent| agent.name == *name))
    }

    /// Each tool that the agent can reach, with the agent that holds it.
    pub fn reach(&self, agent: &Agent) -> Vec<(String, String)> {
        let mut team = vec![agent];
        let mut next = 0;
        while let Some(agent) = team.get(next).copied() {
            for delegate in self.delegates(agent) {
                if !team.contains(&delegate) {
                    team.push(delegate);
                }
            }
            next += 1;
        }
        let mut reach: Vec<(String, String)> = Vec::new();
        for (tool, holder) in team.iter().flat_map(|agent| agent.tools.iter().map(|tool| (tool, &agent.name))) {
            if !reach.iter().any(|(known, _)| known == tool) {
                reach.push((tool.clone(), holder.clone()));
            }
        }
        reach
    }
}
