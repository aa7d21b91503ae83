//! Drafts an order list, and keeps, places and scores buys.

use std::sync::Arc;

use almanac_domain::{
    BuyRequest, Error, OrderList, PlacedBuy, Result, RuledSentence, SavedBuy, ScoredBuy, new_id, now,
};
use almanac_plan::{Catalogue, Draft};
use almanac_sentences::order;
use almanac_store::Setting;
use serde::{Deserialize, Serialize};

use super::{Planning, today};

/// All that a draft rests on, as one transaction saw it.
pub(crate) struct Inputs {
    pub catalogue: Arc<Catalogue>,
    pub sentences: Vec<RuledSentence>,
    pub placed: Vec<PlacedBuy>,
    drafted_under: Option<DraftedUnder>,
}

/// The sentences that had rules at the latest draft, and those that had before they last changed.
#[derive(Clone, Default, Serialize, Deserialize)]
struct DraftedUnder {
    latest: Vec<RuledSentence>,
    before: Vec<RuledSentence>,
    /// The day on which a draft first met the change. Every draft of that day mentions it.
    changed_on: String,
}

impl Inputs {
    pub fn draft(&self, request: &BuyRequest) -> Result<Draft> {
        almanac_plan::draft(&self.catalogue, request, &self.sentences, &self.placed, today())
    }
}

impl Planning<'_> {
    pub(crate) fn inputs(&self) -> Result<Inputs> {
        let inputs = self.read(|records| {
            let catalogue = self.engine().catalogue_in(records)?;
            Ok(Inputs {
                sentences: self.rules_in(records, &catalogue)?,
                placed: records.placed_buys()?,
                drafted_under: records.setting(Setting::DraftedUnder(self.planner()))?,
                catalogue,
            })
        })?;
        self.engine().learn(&inputs.catalogue);
        Ok(inputs)
    }

    /// The whole list, in words. The window takes it in pages.
    pub fn draft(&self, request: &BuyRequest) -> Result<OrderList> {
        let inputs = self.inputs()?;
        let draft = inputs.draft(request)?;
        let change = self.change_of_rules(&inputs, request, &draft)?;
        Ok(worded(draft, change, request, inputs.sentences))
    }

    /// What has changed in the rules today, and how that moves the draft.
    pub(crate) fn change_of_rules(
        &self,
        inputs: &Inputs,
        request: &BuyRequest,
        draft: &Draft,
    ) -> Result<Option<String>> {
        let Some(before) = self.rules_before(inputs)? else { return Ok(None) };
        let earlier = almanac_plan::draft(&inputs.catalogue, request, &before, &inputs.placed, today())?;
        Ok(Some(order::changed_rules(&before, &inputs.sentences, draft.lines_moved_from(&earlier))))
    }

    /// The rules as they were, if they changed today.
    fn rules_before(&self, inputs: &Inputs) -> Result<Option<Vec<RuledSentence>>> {
        let latest: Vec<RuledSentence> =
            inputs.sentences.iter().filter(|held| !held.rules.is_empty()).cloned().collect();
        let is_same = |held: &DraftedUnder| {
            let meaning = |it: &RuledSentence| (it.authority, it.sentence.clone(), it.rules.clone());
            held.latest.iter().map(meaning).eq(latest.iter().map(meaning))
        };
        let today = today().to_string();
        let record = match inputs.drafted_under.clone() {
            Some(held) if is_same(&held) => return Ok((held.changed_on == today).then_some(held.before)),
            Some(held) => DraftedUnder { latest, before: held.latest, changed_on: today },
            None => DraftedUnder { latest, ..DraftedUnder::default() },
        };
        self.desk.write(|records| records.set_setting(Setting::DraftedUnder(self.planner()), &record))?;
        Ok((!record.changed_on.is_empty()).then_some(record.before))
    }

    /// What the planner has changed under Orders, and not yet saved.
    pub fn working_draft(&self) -> Result<BuyRequest> {
        Ok(self.read(|records| records.setting(Setting::WorkingDraft(self.planner())))?.unwrap_or_default())
    }

    pub fn keep_working_draft(&self, request: &BuyRequest) -> Result<()> {
        almanac_plan::check_request(request)?;
        self.desk.write(|records| records.set_setting(Setting::WorkingDraft(self.planner()), request))
    }

    /// Keeps the list with its inputs: the request, the rules and each line's arithmetic.
    pub fn save_buy(&self, order: &OrderList) -> Result<SavedBuy> {
        let buy = SavedBuy {
            id: new_id(),
            saved_at: now(),
            placed_at: None,
            lines_ordered: order.lines.iter().filter(|line| line.facts.quantity > 0.0).count(),
            cost: order.cost,
            currency: order.currency.clone(),
        };
        let is_sample = self.engine().catalogue()?.is_sample();
        self.desk.write(|records| records.add_buy(self.planner(), &buy, order, is_sample)).map(|()| buy)
    }

    /// Latest first.
    pub fn buys(&self) -> Result<Vec<SavedBuy>> {
        self.read(|records| records.buys(self.planner()))
    }

    pub fn scored_buy(&self, id: &str) -> Result<ScoredBuy> {
        let (order, catalogue) = self.read(|records| {
            let order = records.buy(self.planner(), id)?.ok_or_else(|| missing(id))?;
            Ok((order, self.engine().catalogue_in(records)?))
        })?;
        let scores: Vec<_> =
            order.lines.iter().filter_map(|line| almanac_plan::score(&line.facts, order.as_of, &catalogue)).collect();
        Ok(ScoredBuy { summary: order::score_summary(&scores, order.as_of), order, scores })
    }

    /// Placing a buy ends the quantities that were set by hand for it, or the next draft would order them again.
    pub fn set_buy_placed(&self, id: &str, placed: bool) -> Result<()> {
        let (planner, mut working) = (self.planner(), self.working_draft()?);
        self.desk.write(|records| {
            let order = records.buy(planner, id)?.ok_or_else(|| missing(id))?;
            records.set_buy_placed(planner, id, placed.then(now).as_deref())?;
            working.changes.retain(|item, _| !(placed && order.request.changes.contains_key(item)));
            records.set_setting(Setting::WorkingDraft(planner), &working)
        })
    }
}

/// `change` is what [`Planning::change_of_rules`] said, which leads the notes.
pub(crate) fn worded(
    draft: Draft,
    change: Option<String>,
    request: &BuyRequest,
    sentences: Vec<RuledSentence>,
) -> OrderList {
    let mut list = order::list(draft, request.clone(), sentences);
    list.notes.splice(0..0, change);
    list
}

fn missing(id: &str) -> Error {
    Error::not_found(format!("You have no saved buy '{id}'. `almanac buys list` shows yours."))
}
