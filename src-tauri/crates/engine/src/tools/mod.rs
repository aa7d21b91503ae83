//! The tools, each bound to one planner's desk. A new tool is a file here and a line in [`Tools::own`].

pub(crate) mod attention;
mod bids;
mod buy;
mod buy_card;
mod conversations;
mod custom;
pub(crate) mod demand;
mod demand_sources;
mod memory;
mod notes;
mod papers;
mod policy;
mod query;
mod retrieval;

use std::collections::BTreeMap;

use almanac_agent::{Context, Decline, SourceNumbers, ToolDescription, Toolbox};
use almanac_domain::Result;
pub use custom::CustomTool;
use serde_json::Value;

use crate::Desk;

pub const DECLINES: [Decline; 2] = [
    Decline {
        examples: include_str!("../../routing/greeting.txt"),
        reply: "I answer from your papers, your notes, our past conversations, your sales, the standing policy and \
                your saved preferences, and I quote where each answer comes from. Ask a question, ask what to buy, or \
                say “Remember that…”.",
    },
    Decline { examples: include_str!("../../routing/thanks.txt"), reply: "All right. Ask whenever you need more." },
];

/// Almanac's own tools and a planner's custom ones.
pub struct Tools<'a> {
    desk: &'a Desk,
}

impl Desk {
    pub fn tools(&self) -> Tools<'_> {
        Tools { desk: self }
    }
}

impl Tools<'_> {
    pub(crate) fn toolbox(&self) -> Result<Toolbox> {
        let mut toolbox = self.own();
        for tool in self.custom()? {
            toolbox = tool.add_to(toolbox, self.desk);
        }
        Ok(toolbox)
    }

    /// An agent holds its tools in this order.
    pub(crate) fn own(&self) -> Toolbox {
        let bids = bids::BidCache::default();
        Toolbox::default()
            .with(papers::Papers(self.desk.clone()))
            .with(conversations::Conversations(self.desk.clone()))
            .with(notes::Notes(self.desk.clone()))
            .with(policy::StandingPolicy(self.desk.clone()))
            .with(memory::Recall(self.desk.clone()))
            .with(memory::Save(self.desk.clone()))
            .with(memory::Forget(self.desk.clone()))
            .with(demand::DemandReports { desk: self.desk.clone(), bids: bids.clone() })
            .with(buy::DraftBuy { desk: self.desk.clone(), bids })
            .with(attention::AttentionList(self.desk.clone()))
            .with(query::QueryDemand(self.desk.clone()))
    }

    pub fn list(&self) -> Result<Vec<ToolDescription>> {
        Ok(self.toolbox()?.describe())
    }

    /// What the window calls the steps of Almanac's own tools, by tool.
    pub fn labels(&self) -> BTreeMap<&'static str, &'static str> {
        self.own().placements().iter().map(|tool| (tool.name, tool.label)).collect()
    }

    /// A call that the planner makes by hand. Returns exactly the text that a model would get.
    pub fn call(&self, name: &str, arguments: &Value) -> Result<String> {
        Ok(self.toolbox()?.call(name, arguments, &Context::default())?.render(&mut SourceNumbers::default()))
    }

    /// A call by another assistant. The planner has not asked for it, so a change to memory only becomes an offer.
    pub fn call_as_guest(&self, name: &str, arguments: &Value) -> Result<String> {
        let context = Context { message: Some(String::new()), ..Context::default() };
        let output = self.toolbox()?.call(name, arguments, &context)?;
        let waiting =
            if output.proposals.is_empty() { "" } else { "\nThe planner answers this in Almanac, under Memory." };
        Ok(output.render(&mut SourceNumbers::default()) + waiting)
    }
}
