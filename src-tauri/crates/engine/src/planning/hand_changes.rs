//! The quantities that a planner has set by hand, and the offers that come of them.

use std::collections::BTreeMap;

use almanac_domain::{Authority, Habit, HandChange, LineFacts, Offer, OrderList, Result, SavedBuy, SuggestionSource};
use almanac_sentences::memory::habits as words;
use almanac_store::{Records, Setting};
use jiff::civil::Date;

use super::Planning;

/// Older buys are no evidence of a current habit.
const BUYS_LOOKED_AT: usize = 50;
const MOST_EVIDENCE: usize = 6;

/// By the buy's id.
type Noted = BTreeMap<String, Vec<HandChange>>;

impl Planning<'_> {
    /// To be called as `buy` is saved after `earlier`, latest first, so that it need never be opened for its changes.
    pub(super) fn note_hand_changes(
        &self,
        records: &Records,
        (buy, order): (&SavedBuy, &OrderList),
        earlier: &[SavedBuy],
    ) -> Result<()> {
        let setting = Setting::HandChanges(self.planner());
        let mut noted: Noted = records.setting(setting)?.unwrap_or_default();
        noted.retain(|id, _| earlier.iter().take(BUYS_LOOKED_AT).any(|other| other.id == *id));
        noted.insert(buy.id.clone(), changes_in(buy, order));
        records.set_setting(setting, &noted)
    }

    /// Oldest first: those of the latest saved buys, then those of the draft that is being worked on.
    pub(crate) fn hand_changes(&self) -> Result<Vec<HandChange>> {
        let setting = Setting::HandChanges(self.planner());
        // A buy holds every line with its arithmetic, so each is opened once and its changes are noted by its id.
        let (buys, noted) = self.read(|records| Ok((records.buys(self.planner())?, records.setting(setting)?)))?;
        let noted: Noted = noted.unwrap_or_default();
        let (mut by_buy, mut all) = (BTreeMap::new(), Vec::new());
        for buy in buys.into_iter().take(BUYS_LOOKED_AT).rev() {
            let changes = match noted.get(&buy.id) {
                Some(changes) => changes.clone(),
                None => changes_in(&buy, &self.read(|records| self.order_of(records, &buy.id))?),
            };
            all.extend(changes.iter().cloned());
            by_buy.insert(buy.id, changes);
        }
        if by_buy.keys().any(|id| !noted.contains_key(id)) {
            self.desk.overwrite(|records| records.set_setting(setting, &by_buy))?;
        }
        let working = self.working_draft()?;
        if !working.changes.is_empty() {
            let mut changes: Vec<HandChange> = self.with_draft(&working, |_, draft| {
                draft.lines.iter().filter_map(|line| change(line, draft.as_of, None)).collect()
            })?;
            // The working draft keeps a change until its buy is placed, so it may be one that is counted already.
            let is_same =
                |a: &HandChange, b: &HandChange| (&a.item, a.to) == (&b.item, b.to) && a.drafted_on == b.drafted_on;
            changes.retain(|change| !all.iter().any(|saved| is_same(saved, change)));
            all.extend(changes);
        }
        Ok(all)
    }

    /// Without the suggestion's impact, which takes a draft, this says whether an earlier offer still stands.
    pub(crate) fn is_offered_by(&self, habit: &Habit, offer: &Offer) -> bool {
        let Offer::Learn { finding, evidence: shown, suggestion, .. } = offer else { return false };
        *finding == words::finding(habit) && *shown == evidence(habit) && suggestion.rules == [habit.rule.clone()]
    }

    pub(crate) fn offer_of(&self, habit: &Habit, name: String) -> Result<Offer> {
        let note = words::sentence(&habit.rule);
        let suggestion =
            self.suggestion(SuggestionSource::Habit, Authority::Preference, &note, vec![habit.rule.clone()])?;
        let suggestion = Box::new(suggestion);
        Ok(Offer::Learn { habit: name, note, suggestion, finding: words::finding(habit), evidence: evidence(habit) })
    }
}

fn evidence(habit: &Habit) -> Vec<String> {
    habit.changes[habit.changes.len().saturating_sub(MOST_EVIDENCE)..].iter().map(words::evidence).collect()
}

/// A held line that is accepted, or one that is added, corrects no quantity.
fn changes_in(buy: &SavedBuy, order: &OrderList) -> Vec<HandChange> {
    let number = buy.number.as_deref().unwrap_or("a saved buy");
    order.lines.iter().filter_map(|line| change(&line.facts, order.as_of, Some(number))).collect()
}

fn change(line: &LineFacts, drafted_on: Date, buy: Option<&str>) -> Option<HandChange> {
    let from = line.computed_quantity.filter(|from| *from > 0.0 && *from != line.quantity)?;
    Some(HandChange {
        item: line.item.clone(),
        name: line.name.clone(),
        supplier: line.supplier.clone(),
        category: line.category.clone(),
        buy: buy.map(str::to_owned),
        to: line.quantity,
        target: line.target,
        case_pack: line.working.as_ref().map_or(1.0, |working| working.case_pack.value),
        drafted_on,
        from,
    })
}
