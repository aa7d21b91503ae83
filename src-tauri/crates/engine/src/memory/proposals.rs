//! Changes to memory that wait for the planner's yes.

use almanac_domain::{Error, Memory, MemoryChange, Offer, Origin, Proposal, ProposalStatus, Result, new_id};
use almanac_store::Records;

use super::{Place, checked_note, matching};
use crate::Desk;

impl Desk {
    pub fn pending_proposals(&self) -> Result<Vec<Proposal>> {
        let proposals = self.store().read(|records| self.proposals_in(records))?;
        Ok(proposals.into_iter().filter(|proposal| proposal.status == ProposalStatus::Pending).collect())
    }

    /// Returns the memory as a yes left it.
    pub fn answer_proposal<'a>(&self, id: &str, accept: bool, place: impl Into<Place<'a>>) -> Result<Option<Memory>> {
        self.settle_proposal(id, accept, None, place.into())
    }

    /// A yes to an offer of new words, with the planner's own in their place.
    pub fn accept_proposal_as(&self, id: &str, note: &str, origin: Origin) -> Result<Option<Memory>> {
        self.settle_proposal(id, true, Some(&checked_note(note)?), origin.into())
    }

    fn settle_proposal(&self, id: &str, accept: bool, reworded: Option<&str>, place: Place) -> Result<Option<Memory>> {
        self.write(|records| {
            let proposal = self.proposals_in(records)?.into_iter().find(|proposal| proposal.id == id);
            let Some(Proposal { offer, status: ProposalStatus::Pending, .. }) = proposal else {
                return Err(Error::not_found(format!(
                    "The offer '{id}' is not open. It was answered, or its memory has changed."
                )));
            };
            let status = match (accept, reworded) {
                (true, Some(_)) => ProposalStatus::Reworded,
                (true, None) => ProposalStatus::Accepted,
                (false, _) => ProposalStatus::Declined,
            };
            records.set_proposal_status(&self.planner, id, status)?;
            let changed = accept.then(|| match &offer {
                Offer::Save { note } => self.first_version(records, reworded.unwrap_or(note), place),
                Offer::Rewrite { older, note } => {
                    self.next_version(records, older, reworded.unwrap_or(note), MemoryChange::Edited, place)
                }
                _ if reworded.is_some() => {
                    Err(Error::invalid("This offer has no new words to edit. Answer yes or no."))
                }
                Offer::Replace { older: memory, .. } | Offer::Forget { memory } => {
                    self.next_version(records, memory, &memory.note, MemoryChange::Removed, place)
                }
            });
            changed.transpose()
        })
    }

    /// Offers to save `note`, in place of the memory that it overlaps if there is one. Offers nothing that is saved.
    pub(crate) fn propose_note(&self, note: &str) -> Result<Option<Proposal>> {
        let note = checked_note(note)?;
        let memories = self.memories()?;
        if memories.iter().any(|memory| matching::same_words(&memory.note, &note)) {
            return Ok(None);
        }
        let offer = match matching::overlap(&note, memories, self.engine.embedder().as_deref())? {
            Some((older, _)) => Offer::Rewrite { older, note },
            None => Offer::Save { note },
        };
        self.propose(offer).map(Some)
    }

    pub(crate) fn propose(&self, offer: Offer) -> Result<Proposal> {
        self.write(|records| self.propose_in(records, offer))
    }

    pub(super) fn propose_in(&self, records: &Records, offer: Offer) -> Result<Proposal> {
        // After "make that four", a yes to the earlier "six" would save both.
        for earlier in
            records.proposals(&self.planner)?.iter().filter(|earlier| earlier.status == ProposalStatus::Pending)
        {
            let corrected = matches!((&earlier.offer, &offer), (Offer::Save { note: old }, Offer::Save { note }) if matching::same_subject(old, note));
            if corrected || earlier.offer == offer {
                records.set_proposal_status(&self.planner, &earlier.id, ProposalStatus::Outdated)?;
            }
        }
        let proposal = Proposal { id: new_id(), status: ProposalStatus::Pending, offer };
        records.add_proposal(&self.planner, &proposal).map(|()| proposal)
    }

    /// Every proposal, with those that events have overtaken marked as outdated.
    pub(crate) fn proposals_in(&self, records: &Records) -> Result<Vec<Proposal>> {
        let memories = records.memories(&self.planner)?;
        let is_unchanged =
            |named: &Memory| memories.iter().any(|now| (&now.id, now.version) == (&named.id, named.version));
        let is_saved =
            |note: &str| memories.iter().any(|memory| !memory.is_removed() && matching::same_words(&memory.note, note));
        let mut proposals = records.proposals(&self.planner)?;
        for Proposal { status, offer, .. } in proposals.iter_mut().filter(|it| it.status == ProposalStatus::Pending) {
            if !offer.memories().into_iter().all(is_unchanged)
                || matches!(offer, Offer::Save { note } if is_saved(note))
            {
                *status = ProposalStatus::Outdated;
            }
        }
        Ok(proposals)
    }
}
