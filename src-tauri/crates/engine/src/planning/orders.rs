//! Drafts an order list, and keeps, places and scores buys.

use std::collections::HashMap;

use almanac_domain::{
    Authority, BuyRequest, Error, OrderList, Result, RuledSentence, SavedBuy, ScoredBuy, new_id, now,
};
use almanac_plan::words::counted;
use almanac_store::{Records, Setting};
use serde::{Deserialize, Serialize};

use super::{STOCK, in_force, today};
use crate::Desk;

const MOST_CHANGES_QUOTED: usize = 3;

/// The sentences that had rules at the latest draft, and those that had before they last changed.
#[derive(Default, Serialize, Deserialize)]
struct DraftedUnder {
    latest: Vec<RuledSentence>,
    before: Vec<RuledSentence>,
    /// The day on which a draft first met the change. Every draft of that day mentions it.
    changed_on: String,
}

impl Desk {
    pub fn draft(&self, request: &BuyRequest) -> Result<OrderList> {
        let (catalogue, sentences) = (self.engine.catalogue()?, self.rules()?);
        let placed = self.store().read(placed_since_stock)?;
        let draft = |sentences| almanac_plan::draft(&catalogue, request, sentences, &placed, today());
        let mut order = draft(sentences)?;
        if let Some(before) = self.rules_before(&order.sentences)? {
            order.notes.insert(0, what_changed(&draft(before)?, &order));
        }
        Ok(order)
    }

    /// The rules as they were, if they changed today.
    fn rules_before(&self, sentences: &[RuledSentence]) -> Result<Option<Vec<RuledSentence>>> {
        let latest: Vec<RuledSentence> = sentences.iter().filter(|held| !held.rules.is_empty()).cloned().collect();
        let (setting, today) = (Setting::DraftedUnder(&self.planner), today().to_string());
        let record = match self.store().read(|records| records.setting::<DraftedUnder>(setting))? {
            Some(held) if held.latest == latest => return Ok((held.changed_on == today).then_some(held.before)),
            Some(held) => DraftedUnder { latest, before: held.latest, changed_on: today },
            None => DraftedUnder { latest, ..DraftedUnder::default() },
        };
        self.write(|records| records.set_setting(setting, &record))?;
        Ok((!record.changed_on.is_empty()).then_some(record.before))
    }

    /// What the planner has changed under Orders, and not yet saved.
    pub fn working_draft(&self) -> Result<BuyRequest> {
        Ok(self.store().read(|records| records.setting(Setting::WorkingDraft(&self.planner)))?.unwrap_or_default())
    }

    pub fn keep_working_draft(&self, request: &BuyRequest) -> Result<()> {
        almanac_plan::check_request(request)?;
        self.write(|records| records.set_setting(Setting::WorkingDraft(&self.planner), request))
    }

    /// Keeps the list with its inputs: the request, the rules and each line's arithmetic.
    pub fn save_buy(&self, order: &OrderList) -> Result<SavedBuy> {
        let lines_ordered = order.lines.iter().filter(|line| line.quantity > 0.0).count();
        let buy = SavedBuy { id: new_id(), saved_at: now(), placed_at: None, lines_ordered, cost: order.cost };
        self.write(|records| records.add_buy(&self.planner, &buy, order, is_sample(records)?)).map(|()| buy)
    }

    /// Latest first.
    pub fn buys(&self) -> Result<Vec<SavedBuy>> {
        self.store().read(|records| records.buys(&self.planner))
    }

    pub fn scored_buy(&self, id: &str) -> Result<ScoredBuy> {
        let order = self.store().read(|records| records.buy(&self.planner, id))?.ok_or_else(|| missing(id))?;
        Ok(almanac_plan::score(order, &*self.engine.catalogue()?))
    }

    /// Placing a buy ends the quantities that were set by hand for it, or the next draft would order them again.
    pub fn set_buy_placed(&self, id: &str, placed: bool) -> Result<()> {
        let mut working = self.working_draft()?;
        self.write(|records| {
            let order = records.buy(&self.planner, id)?.ok_or_else(|| missing(id))?;
            records.set_buy_placed(&self.planner, id, placed.then(now).as_deref())?;
            working.changes.retain(|item, _| !(placed && order.request.changes.contains_key(item)));
            records.set_setting(Setting::WorkingDraft(&self.planner), &working)
        })
    }
}

fn missing(id: &str) -> Error {
    Error::not_found(format!("You have no saved buy '{id}'. `almanac buys list` shows yours."))
}

fn is_sample(records: &Records) -> Result<bool> {
    Ok(in_force(records.data_imports()?).iter().any(|import| import.sample))
}

fn placed_since_stock(records: &Records) -> Result<HashMap<String, f64>> {
    let stock = in_force(records.data_imports()?).into_iter().find(|import| import.kind == STOCK);
    // "0" sorts before every time.
    records.placed_after(stock.as_ref().map_or("0", |stock| &stock.imported_at), is_sample(records)?)
}

fn what_changed(before: &OrderList, after: &OrderList) -> String {
    let only_in = |these: &OrderList, those: &OrderList, state: &str| -> Vec<String> {
        let has_twin = |held: &RuledSentence| {
            those.sentences.iter().any(|other| (&other.sentence, &other.rules) == (&held.sentence, &held.rules))
        };
        let whose =
            |held: &RuledSentence| if held.authority == Authority::Policy { "the policy's" } else { "your preference" };
        let changed = these.sentences.iter().filter(|held| !held.rules.is_empty() && !has_twin(held));
        changed.map(|held| format!("{} “{}” {state}", whose(held), held.sentence)).collect()
    };
    let changes =
        [only_in(after, before, "now applies"), only_in(before, after, "no longer applies as it did")].concat();
    let old: HashMap<&str, f64> = before.lines.iter().map(|line| (line.item.as_str(), line.quantity)).collect();
    let moved = after.lines.iter().filter(|line| old.get(line.item.as_str()) != Some(&line.quantity)).count();
    let changes = match changes.len() {
        0 => "their order is new".to_owned(),
        1..=MOST_CHANGES_QUOTED => changes.join("; "),
        many => format!("{}; and {} more", changes[..MOST_CHANGES_QUOTED].join("; "), many - MOST_CHANGES_QUOTED),
    };
    format!("The rules have changed since an earlier draft: {changes}. That changes {}.", counted(moved as f64, "line"))
}
