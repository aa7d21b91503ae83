//! A planner's agents: the default ones as they have edited them, and those that they made.

use std::sync::LazyLock;

use almanac_agent::{Agent, Roster, ToolDescription};
use almanac_domain::{Error, Result};
use almanac_store::{Records, Setting};
use serde::Serialize;
use ts_rs::TS;

use crate::{CustomTool, Desk, checked_text};

const MOST_NAME_CHARACTERS: usize = 64;
const MOST_DESCRIPTION_CHARACTERS: usize = 500;
const MOST_INSTRUCTION_CHARACTERS: usize = 8000;

/// The first is the one that answers unless another is named. Each tool says which of them holds it.
static DEFAULTS: LazyLock<Vec<Agent>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../agents.json")).expect("valid agents"));

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AgentOrigin {
    Default,
    Edited,
    Custom,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ListedAgent {
    #[serde(flatten)]
    pub agent: Agent,
    pub origin: AgentOrigin,
}

/// All that the editors of agents and tools show.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct AgentSetup {
    pub agents: Vec<ListedAgent>,
    pub tools: Vec<ToolDescription>,
    pub custom_tools: Vec<CustomTool>,
}

/// A planner's agents.
pub struct Agents<'a> {
    desk: &'a Desk,
}

impl Desk {
    pub fn agents(&self) -> Agents<'_> {
        Agents { desk: self }
    }
}

impl Agents<'_> {
    pub fn setup(&self) -> Result<AgentSetup> {
        let desk = self.desk.at_one_moment();
        let agents = desk.store().read(|records| desk.agents().listed(records))?;
        Ok(AgentSetup { agents, tools: desk.tools().list()?, custom_tools: desk.tools().custom()? })
    }

    pub fn get(&self, name: &str) -> Result<Agent> {
        self.roster()?.find(Some(name)).cloned()
    }

    /// Changes the agent of this name, or makes one.
    pub fn save(&self, agent: Agent) -> Result<Agent> {
        let agent = self.checked(agent)?;
        self.desk.write(|records| {
            let mut saved = self.saved(records)?;
            match saved.iter_mut().find(|held| held.name == agent.name) {
                Some(held) => *held = agent.clone(),
                None => saved.push(agent.clone()),
            }
            records.set_setting(Setting::Agents(&self.desk.planner), &saved)
        })?;
        Ok(agent)
    }

    /// Puts a default agent back as it came, and removes any other. Returns it as it was.
    pub fn reset(&self, name: &str) -> Result<Agent> {
        let agent = self.get(name)?;
        self.desk.write(|records| {
            let mut saved = self.saved(records)?;
            saved.retain(|held| held.name != name);
            records.set_setting(Setting::Agents(&self.desk.planner), &saved)
        })?;
        Ok(agent)
    }

    pub(crate) fn roster(&self) -> Result<Roster> {
        let agents = self.desk.store().read(|records| self.listed(records))?;
        Ok(Roster(agents.into_iter().map(|listed| listed.agent).collect()))
    }

    pub(crate) fn checked(&self, mut agent: Agent) -> Result<Agent> {
        agent.name = checked_name("An agent", &agent.name)?;
        agent.description = checked_text("An agent's description", &agent.description, MOST_DESCRIPTION_CHARACTERS)?;
        agent.instructions = checked_text("An agent's instructions", &agent.instructions, MOST_INSTRUCTION_CHARACTERS)?;
        let tools: Vec<&str> = self.desk.tools().toolbox()?.routings().map(|(name, _)| name).collect();
        if tools.contains(&agent.name.as_str()) {
            return Err(Error::invalid(format!("A tool is named '{}'. Give the agent another name.", agent.name)));
        }
        if let Some(unknown) = agent.tools.iter().find(|tool| !tools.contains(&tool.as_str())) {
            return Err(Error::invalid(format!("There is no tool '{unknown}'. The tools are {}.", tools.join(", "))));
        }
        if agent.delegates.contains(&agent.name) {
            return Err(Error::invalid("An agent cannot hand work to itself. Choose other agents."));
        }
        let roster = self.roster()?;
        for name in &agent.delegates {
            roster.find(Some(name))?;
        }
        for list in [&mut agent.tools, &mut agent.delegates] {
            let mut seen = std::collections::HashSet::new();
            list.retain(|name| seen.insert(name.clone()));
        }
        Ok(agent)
    }

    /// An edited supervisor gets a new tool just as the default one does.
    pub(crate) fn give_to_supervisor(&self, records: &Records, tool: &str) -> Result<()> {
        let mut saved = self.saved(records)?;
        for agent in &mut saved {
            if agent.name == DEFAULTS[0].name && !agent.tools.iter().any(|held| held == tool) {
                agent.tools.push(tool.to_owned());
            }
        }
        records.set_setting(Setting::Agents(&self.desk.planner), &saved)
    }

    fn saved(&self, records: &Records) -> Result<Vec<Agent>> {
        Ok(records.setting(Setting::Agents(&self.desk.planner))?.unwrap_or_default())
    }

    fn defaults(&self) -> Result<Vec<Agent>> {
        let mut agents = DEFAULTS.clone();
        for tool in self.desk.tools().own().placements() {
            let Some(holder) = agents.iter_mut().find(|agent| agent.name == tool.agent) else {
                return Err(Error::internal(format!(
                    "{} names '{}', which is no default agent",
                    tool.name, tool.agent
                )));
            };
            holder.tools.push(tool.name.to_owned());
        }
        Ok(agents)
    }

    /// A tool or an agent that was removed stays in what is saved, so that it is back in place after an undo.
    fn listed(&self, records: &Records) -> Result<Vec<ListedAgent>> {
        let custom_tools: Vec<String> =
            self.desk.tools().custom_in(records)?.into_iter().map(|tool| tool.name).collect();
        let mut defaults = self.defaults()?;
        defaults[0].tools.extend(custom_tools);
        let saved = self.saved(records)?;
        let is_tool = |name: &String| defaults.iter().any(|agent| agent.tools.contains(name));
        let is_agent = |name: &String| defaults.iter().chain(&saved).any(|agent| agent.name == *name);
        let mut agents: Vec<ListedAgent> =
            defaults.iter().map(|agent| ListedAgent { agent: agent.clone(), origin: AgentOrigin::Default }).collect();
        for mut agent in saved.clone() {
            agent.tools.retain(is_tool);
            agent.delegates.retain(is_agent);
            match agents.iter_mut().find(|listed| listed.agent.name == agent.name) {
                Some(listed) if listed.agent == agent => {}
                Some(listed) => *listed = ListedAgent { agent, origin: AgentOrigin::Edited },
                None => agents.push(ListedAgent { agent, origin: AgentOrigin::Custom }),
            }
        }
        Ok(agents)
    }
}

/// A name that every endpoint accepts for a function. `what` is "An agent" or "A tool".
pub(crate) fn checked_name(what: &str, name: &str) -> Result<String> {
    let name = name.trim();
    let is_plain = name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    if !is_plain || !name.starts_with(|c: char| c.is_ascii_lowercase()) || name.len() > MOST_NAME_CHARACTERS {
        return Err(Error::invalid(format!(
            "{what}'s name is up to {MOST_NAME_CHARACTERS} small letters, digits and underscores, and starts with a \
             letter. Write it like supplier_terms."
        )));
    }
    Ok(name.to_owned())
}
