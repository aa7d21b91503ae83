//! From a message and its thread to the tool calls that answer it. The first of these that fits is taken:
//!
//! 1. Requests to remember or forget ([`memory`]). The rest of the message goes on down the list.
//! 2. A tool that has understood every word ([`bids`]).
//! 3. An amendment of the last preference: "make that four".
//! 4. A follow-up on the last answer's sources ([`follow_ups`]).
//! 5. The router, which cuts the message into [`clauses`]; [`dispatch`] gives each its call.
//!
//! A question also gets [`fallbacks`] in the collections that its calls leave out.

mod bids;
mod builder;
mod clauses;
mod dispatch;
mod fallbacks;
mod follow_ups;
mod memory;

use almanac_domain::Result;
pub use builder::Plan;
use builder::PlanBuilder;

use super::amendment;
use super::request::Request;
use crate::memory_request::{self, Wish};
use crate::{Bid, Router, Toolbox};

pub fn make(router: &Router, toolbox: &Toolbox, request: &Request) -> Result<Plan> {
    let mut builder = PlanBuilder { router, toolbox, request, plan: Plan::default() };
    builder.plan_message()?;
    Ok(builder.plan)
}

impl PlanBuilder<'_> {
    fn plan_message(&mut self) -> Result<()> {
        let Request { message, reach, .. } = self.request;
        if reach.is_empty() {
            self.reply(
                "This agent has no tools, so without a language model it has nothing to say. Ask the supervisor.",
            );
            return Ok(());
        }

        let reading = memory_request::read(message);
        // Straight after a draft, "forget the tents" is about the draft.
        if self.follows_draft()
            && reading.wishes.iter().any(|(wish, _)| *wish == Wish::Forget)
            && let Some((tool, Bid::Whole)) = self.strongest_bid(message)?
        {
            self.pass_on(tool, message, None);
            return Ok(());
        }
        for (wish, note) in &reading.wishes {
            self.change_memory(*wish, note);
        }
        if reading.wishes.is_empty() || !reading.rest.is_empty() {
            self.plan_lookups(&reading.rest)?;
        }
        Ok(())
    }

    /// `message` no longer holds the requests to change memory.
    fn plan_lookups(&mut self, message: &str) -> Result<()> {
        let bid = if self.is_small_talk(message)? { None } else { self.strongest_bid(message)? };
        if let Some((tool, Bid::Whole)) = bid {
            self.pass_on(tool, message, None);
            self.fall_back_on_notes(tool, message);
            self.fall_back_everywhere(message);
            return Ok(());
        }

        let has_likely_bid = matches!(bid, Some((_, Bid::Likely)));
        if !has_likely_bid
            && let Some(amended) = amendment::read(message, &self.request.history, &self.request.memories)
        {
            self.change_memory(Wish::Remember, &amended);
            return Ok(());
        }

        if self.plan_follow_up(message) {
            return Ok(());
        }

        let clauses = self.cut_into_clauses(message, bid)?;
        self.dispatch(message, &clauses);
        self.fall_back_everywhere(message);
        Ok(())
    }

    fn follows_draft(&self) -> bool {
        let Some(last) = self.request.history.last() else { return false };
        !last.answer.orders.is_empty() && last.answer.memory_changes.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use crate::builtin::testing::{DRIVER, plan, request, summary};

    #[test]
    fn an_agent_without_tools_says_so() {
        let mut request = request("papers on pooling");
        request.reach.clear();
        let plan = DRIVER.plan(&request).unwrap();
        assert!(plan.calls.is_empty() && plan.replies[0].starts_with("This agent has no tools"));
    }

    #[test]
    fn a_tool_that_understands_every_word_gets_the_message_as_it_is() {
        let plan = plan("sales of tents");
        assert_eq!(summary(&plan.calls), [("demand", "sales of tents")]);
        assert_eq!(plan.topic.as_deref(), Some("tents"));
    }

    #[test]
    fn a_request_to_remember_and_a_question_each_get_their_call() {
        let plan = plan("Remember that I buy in cases, and find papers on pooling");
        assert_eq!(summary(&plan.calls), [("save", "I buy in cases"), ("papers", "pooling")]);
    }
}
