//! The messages that code answers before any driver sees them: one that names another planner, and a yes or a no.

use almanac_agent::{Outcome, Request, named_planner, possible_owners};
use almanac_domain::{Origin, Proposal, ProposalStatus, Result, UserId};
use almanac_text::words;

use crate::Desk;
use crate::memory::Place;

const YES: &str = "yes yeah yep y ok okay sure replace save remember merge correct ahead do";
const NO: &str = "no nope n keep don not cancel leave";
const FILLER: &str = "please it that them both go t thanks the older old one as is";

impl Desk {
    /// The other planner whom the message names, by `user_id` or as the owner of something private.
    pub(super) fn other_planner(&self, message: &str) -> Result<Option<UserId>> {
        let profiles = self.engine.profiles()?;
        let is_known = |id: &UserId| *id != UserId::default() && profiles.iter().any(|profile| profile.id == *id);
        Ok(named_planner(message).chain(possible_owners(message).filter(is_known)).find(|named| *named != self.planner))
    }

    pub(super) fn answer_directly(&self, request: &Request) -> Result<Option<(String, Outcome)>> {
        if let Some(other) = self.other_planner(&request.message)? {
            let text = format!(
                "You are working as {}, and this message names {other}. Each planner's memories, notes and threads \
                 are their own. Switch to {other} and ask again.",
                self.planner
            );
            return Ok(Some((text, Outcome::default())));
        }
        let offered = request.history.last().map_or(&[][..], |turn| &turn.answer.proposals);
        let pending: Vec<&Proposal> = offered.iter().filter(|offer| offer.status == ProposalStatus::Pending).collect();
        let Some(accept) = yes_or_no(&request.message).filter(|_| !pending.is_empty()) else { return Ok(None) };
        if accept && pending.len() > 1 {
            let text = "I made several offers, so I changed nothing. Answer each under Memory, or name one in full.";
            return Ok(Some((text.to_owned(), Outcome::default())));
        }
        let place = Place { origin: Origin::Chat, thread: request.context.thread.as_deref() };
        let mut outcome = Outcome::default();
        for proposal in pending {
            outcome.memory_changes.extend(self.answer_proposal(&proposal.id, accept, place)?);
        }
        outcome.found = accept;
        let text = match outcome.memory_changes.first() {
            None => "All right, I changed nothing.".to_owned(),
            Some(memory) => format!("{}: “{}”", if memory.is_removed() { "Forgotten" } else { "Saved" }, memory.note),
        };
        Ok(Some((text, outcome)))
    }
}

fn yes_or_no(message: &str) -> Option<bool> {
    let words = words(message);
    let count = |list: &str| words.iter().filter(|word| list.split(' ').any(|listed| listed == word.folded)).count();
    let (yes, no) = (count(YES), count(NO));
    (yes + no > 0 && yes + no + count(FILLER) == words.len()).then_some(no == 0)
}
