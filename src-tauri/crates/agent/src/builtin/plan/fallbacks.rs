//! Where else to look, so that the router's first guess never hides an answer.

use almanac_domain::SourceKind;

use super::builder::PlanBuilder;
use crate::routing::{RoutedTool, is_about_us};
use crate::{Asked, Asking, Context, Takes, topic};

impl PlanBuilder<'_> {
    /// For a question about the figures. What the imported files do not hold, such as a supplier's lead time, the
    /// planner may have written down. A follow-up on the last table or draft needs no notes.
    pub(super) fn fall_back_on_notes(&mut self, bidder: RoutedTool, message: &str) {
        let is_follow_up = self.last_lookups().iter().any(|tool| tool.name == bidder.name);
        let topic = topic(message, "");
        if is_follow_up || topic.is_empty() {
            return;
        }
        let is_notes =
            |tool: &RoutedTool| matches!(tool.takes(), Takes::Topic { source: SourceKind::Notes, general: true, .. });
        if let Some(notes) = self.find_tool(is_notes) {
            self.add_fallback(notes, topic, self.context_for(message));
        }
    }

    /// Adds a search of every collection that the plan leaves out.
    pub(super) fn fall_back_everywhere(&mut self, message: &str) {
        let context = Context { is_unprompted: true, ..self.context_for(message) };
        if !self.may_search_everywhere(message, &context) {
            return;
        }
        let topic = topic(message, "");
        for tool in self.tools() {
            let Some(source) = tool.takes().searched_source() else { continue };
            if source == SourceKind::Papers && is_about_us(message) {
                continue;
            }
            let mut planned = self.plan.calls.iter().chain(&self.plan.fallbacks);
            if !planned.any(|call| call.takes.searched_source() == Some(source) && call.context.asked == context.asked)
            {
                self.add_fallback(tool, topic, context.clone());
            }
        }
    }

    /// A question is answered from wherever its answer is. "My notes on X" is answered by the notes alone, even if they
    /// have nothing.
    fn may_search_everywhere(&self, message: &str, context: &Context) -> bool {
        let is_follow_up = context.asked.is_none();
        if context.about.is_some() || is_follow_up {
            return false;
        }
        let cues: Vec<&str> = self.tools().iter().map(|tool| tool.routing.cues).collect();
        if topic(message, &cues.join(" ")).is_empty() {
            return false;
        }
        let is_question = Asking::read(message, "").kind != Asked::Topic;
        is_question || (!self.plan.calls.is_empty() && !self.names_planned_tool(message))
    }

    fn names_planned_tool(&self, message: &str) -> bool {
        // "Order" is in many a question on a supplier's terms, so a tool of figures is named only by a command to it.
        let first_word = message.split_whitespace().next().unwrap_or_default();
        for tool in self.tools() {
            let is_planned = self.plan.calls.iter().any(|call| call.tool == tool.name);
            let text = if tool.takes().is_request() { first_word } else { message };
            if is_planned && tool.routing.is_named_in(text) {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use crate::builtin::testing::{plan, plan_after, tools};

    #[test]
    fn a_question_falls_back_on_each_other_collection_once() {
        assert_eq!(tools(&plan("When does the north dock close?").fallbacks), ["notes", "threads"]);
    }

    #[test]
    fn a_topic_in_a_named_collection_has_no_fallback() {
        let plan = plan("my notes on pallets");
        assert_eq!((tools(&plan.calls), plan.fallbacks.len()), (vec!["notes"], 0));
    }

    #[test]
    fn a_question_about_our_own_business_is_not_taken_to_the_papers() {
        assert_eq!(tools(&plan("Who supplies the tents?").fallbacks), ["notes", "papers", "threads"]);
        assert_eq!(tools(&plan("Who supplies our tents?").fallbacks), ["notes", "threads"]);
    }

    #[test]
    fn a_follow_up_on_the_figures_has_no_fallback() {
        let plan = plan_after("sales of tents", "and the blue tents?");
        assert_eq!((tools(&plan.calls), plan.fallbacks.len()), (vec!["demand"], 0));
    }
}
