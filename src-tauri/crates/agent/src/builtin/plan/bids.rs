//! Asks the tools whether a message is meant for them. A tool that reads the words against the planner's own items
//! and the thread knows better than the router, which has only seen examples.

use almanac_domain::Result;
use almanac_text::words;

use super::builder::PlanBuilder;
use crate::builtin::follow_up;
use crate::routing::{Clause, RoutedTool, Target};
use crate::{Bid, topic};

impl PlanBuilder<'_> {
    /// Of equal bids, the later tool's wins. A question about one document is open to none.
    pub(super) fn strongest_bid(&self, message: &str) -> Result<Option<(RoutedTool, Bid)>> {
        let context = &self.request.context;
        if context.about.is_some() {
            return Ok(None);
        }
        let mut bids = Vec::new();
        for tool in self.tools() {
            let bid = self.toolbox.bid(tool.name, message, context)?;
            if bid != Bid::None {
                bids.push((tool, bid));
            }
        }
        Ok(bids.into_iter().max_by_key(|(_, bid)| *bid))
    }

    /// Small talk is kept from the tools' bids: the demand tool would read "who are you?" as a request for the
    /// suppliers.
    pub(super) fn is_small_talk(&self, message: &str) -> Result<bool> {
        let says_you = words(message).iter().any(|word| word.folded == "you");
        if !says_you || !topic(message, "").is_empty() || follow_up::follows_on(message) {
            return Ok(false);
        }
        Ok(matches!(self.router.route(message)?[..], [Clause { target: Target::Decline(_), .. }]))
    }
}
