//! Corrects the router's clauses by the tools' bids, and joins again what is one request.

use std::collections::HashSet;

use almanac_domain::Result;

use super::builder::PlanBuilder;
use crate::routing::{Clause, RoutedTool, Target, is_one_question};
use crate::{Bid, Takes};

impl PlanBuilder<'_> {
    /// `bid` is the strongest on the whole message.
    pub(super) fn cut_into_clauses<'m>(
        &mut self,
        message: &'m str,
        bid: Option<(RoutedTool, Bid)>,
    ) -> Result<Vec<Clause<'m>>> {
        let mut clauses = self.router.route(message)?;
        let has_won_clause = clauses.len() > 1 && self.give_to_bidders(&mut clauses)?;

        // `None` stands for the clauses that have no tool.
        let tools: HashSet<Option<&str>> = clauses.iter().map(|clause| clause.target.tool_name()).collect();
        let asks_several_tools = has_won_clause && tools.len() > 1 && !tools.contains(&None);
        let needs_other_tool = asks_several_tools || clauses.iter().any(names_other_source);

        if let Some(target) = common_target(message, &clauses, &tools) {
            clauses = vec![Clause { text: message, target }];
        }

        match (bid, &clauses[..]) {
            // A question about the figures is one request, however many "and"s it has.
            (Some((tool, Bid::Likely)), _) if !needs_other_tool => {
                self.fall_back_on_notes(tool, message);
                return Ok(vec![Clause { text: message, target: Target::Tool(tool) }]);
            }
            // A weak bid decides between the tools of figures, unless the message names the router's choice.
            (Some((tool, Bid::Possible)), [Clause { target: Target::Tool(routed), .. }])
                if routed.takes().is_request() && !routed.routing.is_named_in(message) =>
            {
                clauses[0].target = Target::Tool(tool);
            }
            (Some((tool, Bid::Possible)), [Clause { target: Target::General, .. }]) => {
                self.add_fallback(tool, message, self.request.context.clone());
            }
            _ => {}
        }
        Ok(clauses)
    }

    /// Gives each clause to the tool that understands all of it, if one does. Returns whether any was given.
    fn give_to_bidders(&self, clauses: &mut [Clause]) -> Result<bool> {
        let mut has_given = false;
        for clause in clauses {
            if names_other_source(clause) {
                continue;
            }
            if let Some((tool, Bid::Whole)) = self.strongest_bid(clause.text)? {
                clause.target = Target::Tool(tool);
                has_given = true;
            }
        }
        Ok(has_given)
    }
}

/// The clause asks outright for something other than figures: "…and what does the policy say?"
fn names_other_source(clause: &Clause) -> bool {
    let Target::Tool(tool) = clause.target else { return false };
    match tool.takes() {
        Takes::Request { .. } => false,
        Takes::Note(..) => true,
        _ => tool.routing.is_named_in(clause.text),
    }
}

/// Where the whole message goes, if the router has cut one request into several clauses.
fn common_target(message: &str, clauses: &[Clause], tools: &HashSet<Option<&str>>) -> Option<Target> {
    let [first, _, ..] = clauses else { return None };
    if tools.len() == 1 && first.target.takes().is_some_and(Takes::is_request) {
        return Some(first.target);
    }
    let is_search = |clause: &Clause| match clause.target {
        Target::General => true,
        Target::Tool(tool) => tool.takes().is_topic(),
        Target::Decline(_) => false,
    };
    let has_one_tool = tools.iter().flatten().count() == 1;
    if has_one_tool && clauses.iter().all(is_search) && is_one_question(message) {
        return clauses.iter().map(|clause| clause.target).find(|target| target.tool_name().is_some());
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::builtin::testing::{plan, summary, tools};

    #[test]
    fn a_question_about_the_figures_is_not_cut_at_and() {
        let message = "how are tents and boots and stoves selling";
        assert_eq!(summary(&plan(message).calls), [("demand", message)]);
    }

    #[test]
    fn a_clause_that_names_another_source_is_not_swallowed_by_a_bid() {
        assert_eq!(tools(&plan("how are tents selling, and what do the papers say?").calls), ["demand", "papers"]);
    }
}
