//! Whether a message is for the tool of the figures or for that of buys, judged by the planner's data and the thread.

use almanac_agent::Bid;
use almanac_domain::{DetailKind, Measure, Result, Turn};
use almanac_sentences::draft::{Edit, Message, Unread};
use almanac_sentences::question::{self, Problem, Reading, Relevance, Remark};

use super::super::Planning;
use super::messages::{read_draft, without_user_id};
use super::{Facts, ThreadContext};

/// A longer message is a pasted text, and no question.
const MOST_CHARACTERS: usize = 600;

/// How surely a message is a question about the figures, and how surely it is about a buy.
#[derive(Clone, Copy)]
pub(crate) struct Bids {
    pub figures: Bid,
    pub buy: Bid,
}

impl Planning<'_> {
    /// The buy wins a tie.
    pub(crate) fn bids(&self, message: &str, turns: &[Turn]) -> Result<Bids> {
        if message.len() > MOST_CHARACTERS || self.engine().catalogue()?.items.is_empty() {
            return Ok(Bids { figures: Bid::None, buy: Bid::None });
        }
        let (facts, thread, message) = (self.facts()?, ThreadContext::of(turns), without_user_id(message));
        let first = question::split(&message, facts.known())[0];
        let as_question = question::read(first, facts.known(), thread.table);
        let figures = figures_bid(&as_question);
        let buy = match read_draft(&message, &facts, &thread) {
            Ok(as_edit) if question_wins(&as_question, &as_edit, &facts, &thread) => Bid::None,
            Ok(_) => Bid::Whole,
            Err(Unread::Words { is_about_a_buy: true, .. }) if figures < Bid::Whole => Bid::Likely,
            Err(_) => Bid::None,
        };
        Ok(Bids { figures: if buy >= figures { Bid::None } else { figures }, buy })
    }
}

fn figures_bid(reading: &Reading) -> Bid {
    match reading {
        Reading::Query(understood) if !understood.is_vague => Bid::Whole,
        Reading::Query(understood) if !understood.query.filters.is_empty() => Bid::Likely,
        Reading::Query(_) => Bid::Possible,
        Reading::Unclear(unclear) if unclear.problem == Problem::Purchases => Bid::Likely,
        Reading::Unclear(unclear) => match unclear.relevance {
            Relevance::Likely => Bid::Likely,
            Relevance::Possible => Bid::Possible,
            Relevance::None => Bid::None,
        },
    }
}

/// For a message that can be read both ways.
fn question_wins(as_question: &Reading, as_edit: &Message, facts: &Facts, thread: &ThreadContext) -> bool {
    let Reading::Query(question) = as_question else { return false };
    if question.is_vague {
        return false;
    }
    // With a table on show, "without Paint" is about the table.
    if thread.table.is_some() && (!as_edit.is_new || as_edit.is_hinted) && !as_edit.names_the_draft {
        return true;
    }
    // Without a column of order numbers, "the Pennine order" can only be a buy.
    let counts_orders = question.query.measures.contains(&Measure::Orders);
    if counts_orders && facts.known().sales.header_of(DetailKind::Order).is_none() {
        return false;
    }
    if as_edit.is_vague {
        return true;
    }
    // Otherwise the reading that leaves fewer words unused wins, unless the edit removes lines from the last draft.
    let removes_lines = !as_edit.is_new && as_edit.edits.iter().any(|edit| matches!(edit, Edit::Remove(_)));
    !removes_lines && unused_words(&as_edit.remarks) > unused_words(&question.remarks)
}

fn unused_words(remarks: &[Remark]) -> usize {
    remarks.iter().filter(|remark| matches!(remark, Remark::NotUsed(_))).count()
}
