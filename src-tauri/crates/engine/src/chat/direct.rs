//! The messages that code answers before any driver sees them: a yes or a no, and "undo".

use almanac_agent::{Outcome, Request};
use almanac_domain::{
    Authority, Memory, Offer, Origin, Proposal, ProposalStatus, Result, Since, SuggestionSource, Turn,
};
use almanac_sentences::memory::{effects, undone};
use almanac_text::words;

use super::Chat;
use crate::memory::Place;
use crate::planning::{Depth, Text};

const YES: &str = "yes yeah yep y ok okay sure replace save remember merge correct ahead do enforce";
const NO: &str = "no nope n keep don not cancel leave";
const FILLER: &str = "please it that them both go t thanks the older old one as is";
const UNDO: &str = "undo revert back unsave";
const AROUND_UNDO: &str =
    "please it that this the my last change memory preference take roll can could you oops no sorry actually wait oh";

impl Chat<'_> {
    pub(super) fn answer_directly(&self, request: &Request) -> Result<Option<(String, Outcome)>> {
        let place = Place { origin: Origin::Chat, thread: request.context.thread.as_deref() };
        if is_undo(&request.message) {
            return self.undo_in(&request.history, place).map(Some);
        }
        let offered = request.history.last().map_or(&[][..], |turn| &turn.answer.proposals);
        let pending: Vec<&Proposal> = offered.iter().filter(|offer| offer.status == ProposalStatus::Pending).collect();
        if pending.is_empty() {
            return Ok(None);
        }
        let Some(accept) = yes_or_no(&request.message) else { return Ok(None) };
        // After "Kept as advice", "ok" agrees to that, and not to a rule that the planner never wrote.
        let is_nearest = |proposal: &&Proposal| match &proposal.offer {
            Offer::Enforce { suggestion, .. } => suggestion.source == SuggestionSource::Nearest,
            _ => false,
        };
        let ([nods, filler], all) = tally(&request.message, ["ok okay", FILLER]);
        if pending.iter().all(is_nearest) && nods + filler == all {
            return Ok(Some((
                "It stays advice. To enforce the nearest rule, choose Enforce beside it.".to_owned(),
                Outcome::default(),
            )));
        }
        if accept && pending.len() > 1 {
            let text = "I made several offers, so I changed nothing. Answer each under Memory, or name one in full.";
            return Ok(Some((text.to_owned(), Outcome::default())));
        }
        let mut outcome = Outcome { found: accept, ..Outcome::default() };
        let mut lines = Vec::new();
        for proposal in pending {
            let changed = self.desk.memories().answer_proposal(&proposal.id, accept, place)?;
            match (&proposal.offer, &changed) {
                (_, Some(memory)) if memory.is_removed() => lines.push(format!("Forgotten: “{}”", memory.note)),
                (_, Some(memory)) => lines.extend(self.told("Saved", memory)?),
                (Offer::Enforce { memory, .. }, _) if accept => lines.extend(self.told("Enforced", memory)?),
                _ => {}
            }
            outcome.memory_changes.extend(changed);
        }
        let text = if lines.is_empty() { "All right, I changed nothing.".to_owned() } else { lines.join("\n") };
        Ok(Some((text, outcome)))
    }

    fn told(&self, verb: &str, memory: &Memory) -> Result<Vec<String>> {
        let all = self.desk.planning().effects(&[Text::Memory(&memory.id)], Depth::Draft)?;
        Ok([format!("{verb}: “{}”", memory.note)].into_iter().chain(all.iter().flat_map(effects::lines)).collect())
    }

    /// Takes back the thread's latest change to memory that still stands.
    fn undo_in(&self, history: &[Turn], place: Place) -> Result<(String, Outcome)> {
        let done = |text: String| Ok((text, Outcome { found: true, ..Outcome::default() }));
        for answer in history.iter().rev().map(|turn| &turn.answer) {
            for Proposal { status, offer, .. } in answer.proposals.iter().rev() {
                if let (ProposalStatus::Accepted, Offer::Enforce { sentence, .. }) = (status, offer) {
                    self.desk.write(|records| {
                        self.desk.planning().set_correction(records, Authority::Preference, sentence, None)
                    })?;
                    return done(format!("Undone: “{sentence}” is no longer enforced."));
                }
            }
            let mut lines = Vec::new();
            for change in answer.memory_changes.iter().rev().filter(|change| change.since.is_none()) {
                let now = self.desk.memories().undo_change(&change.id, change.version, place)?;
                lines.push(undone(change));
                if !now.is_removed() && !change.is_removed() {
                    lines.push(format!("Saved again: “{}”", now.note));
                }
            }
            if !lines.is_empty() {
                return done(lines.join("\n"));
            }
            // Past these, "undo" could mean something else.
            let changed_draft = answer.orders.iter().any(|card| !card.order.request.changes.is_empty());
            let changed_again = answer.memory_changes.iter().any(|change| change.since == Some(Since::ChangedAgain));
            if changed_draft || changed_again || answer.plan_changes.iter().any(|change| !change.undone) {
                break;
            }
        }
        let text = "There is nothing here that I can undo. Under Memory, each memory has its earlier versions.";
        Ok((text.to_owned(), Outcome::default()))
    }
}

/// How many of the message's words are in each list, and how many it has.
fn tally<const N: usize>(message: &str, lists: [&str; N]) -> ([usize; N], usize) {
    let words = words(message);
    let count = |list: &str| words.iter().filter(|word| list.split(' ').any(|listed| listed == word.folded)).count();
    (lists.map(count), words.len())
}

fn yes_or_no(message: &str) -> Option<bool> {
    let ([yes, no, filler], all) = tally(message, [YES, NO, FILLER]);
    (yes + no > 0 && yes + no + filler == all).then_some(no == 0)
}

fn is_undo(message: &str) -> bool {
    let ([undo, around], all) = tally(message, [UNDO, AROUND_UNDO]);
    undo == 1 && undo + around == all
}
