//! Sentences that stand in each other's way, judged by their rules and not by their wording.

use std::collections::{BTreeMap, HashSet};

use almanac_domain::{Authority, Effect, Effects, Overlap, Result, Rule};
use almanac_plan::Catalogue;
use almanac_plan::rules::{ConflictKind, conflict};
use almanac_sentences::memory::effects as words;

use super::Planning;
use super::impact::Fate;
use super::rules::{Sentence, last_day};

/// More would bury the reading.
const MOST_WARNINGS: usize = 3;

/// What the rules of a note say of the other memories.
pub(crate) struct Rivals {
    /// The newest that it repeats or contradicts, by id.
    pub overlap: Option<(String, Overlap)>,
    /// Those whose rules go with its own, however alike they sound.
    pub compatible: HashSet<String>,
}

impl Planning<'_> {
    /// `own` is the memory that the note is saved in, if it has one.
    pub(crate) fn rivals(&self, effects: &Effects, own: Option<&str>) -> Result<Rivals> {
        let mut rivals = Rivals { overlap: None, compatible: HashSet::new() };
        let rules: Vec<&Rule> = effects.sentences.iter().flat_map(|sentence| &sentence.ruled.rules).collect();
        if rules.is_empty() {
            return Ok(rivals);
        }
        let book = self.rulebook()?;
        for Sentence { ruled, .. } in book.sentences.iter().filter(|it| !it.ruled.rules.is_empty()) {
            let Some(id) = ruled.memory.clone().filter(|id| Some(id.as_str()) != own) else { continue };
            if rules.iter().any(|mine| ruled.rules.iter().any(|theirs| contradicts(mine, theirs, &book.catalogue))) {
                rivals.overlap = Some((id, Overlap::Contradiction));
            } else if ruled.rules.iter().all(|theirs| rules.contains(&theirs)) {
                if !matches!(rivals.overlap, Some((_, Overlap::Contradiction))) {
                    rivals.overlap = Some((id, Overlap::Repeat));
                }
            } else {
                rivals.compatible.insert(id);
            }
        }
        Ok(rivals)
    }
}

/// A change of mind, and not an exception to the other. Rules for a category and for a supplier may share some items,
/// and the planner means both.
fn contradicts(one: &Rule, other: &Rule, catalogue: &Catalogue) -> bool {
    let day = last_day(catalogue);
    let Some(found) = conflict(one, other, catalogue).filter(|_| !one.has_expired(day) && !other.has_expired(day))
    else {
        return false;
    };
    let holds_all = |rule: &Rule| catalogue.items_in(&rule.scope).len() == found.items;
    !found.is_exception && (one.scope == other.scope || (holds_all(one) && holds_all(other)))
}

/// Whether the sentence at `position` is always overruled, and what stands in its way. The draft's `fate` of it is the
/// last word; without one, the rules are compared.
pub(super) fn hindrances(
    all: &[Sentence],
    position: usize,
    fate: Option<&Fate>,
    catalogue: &Catalogue,
) -> (bool, Vec<String>) {
    let own = &all[position].ruled;
    let compared = if fate.is_none() { fate_under_policy(all, position, catalogue) } else { Fate::default() };
    let Fate { lines, overruled_by } = fate.unwrap_or(&compared);
    let is_overruled = !overruled_by.is_empty() && overruled_by.values().sum::<usize>() >= *lines;
    let mut warnings = Vec::new();
    for ((authority, sentence), count) in overruled_by.iter().rev() {
        // A default is meant to give way, and so is a wide rule to its own author's exceptions.
        let is_meant = own.rules.iter().all(|rule| rule.is_default) || *authority == own.authority;
        if is_overruled || !is_meant {
            warnings.push(words::overruled(*authority, sentence, (*count, *lines)));
        }
    }
    for (place, Sentence { ruled: other, .. }) in all.iter().enumerate().rev() {
        let is_named = is_overruled && overruled_by.keys().any(|(_, sentence)| *sentence == other.sentence);
        if place == position || other.authority != own.authority || is_named || warnings.len() >= MOST_WARNINGS {
            continue;
        }
        if own.rules.iter().any(|mine| other.rules.iter().any(|theirs| contradicts(mine, theirs, catalogue))) {
            warnings.push(words::conflicts_with(other, position > place));
        }
    }
    warnings.truncate(MOST_WARNINGS);
    (is_overruled, warnings)
}

fn fate_under_policy(all: &[Sentence], position: usize, catalogue: &Catalogue) -> Fate {
    let own = &all[position].ruled;
    let mut fate = Fate { lines: 0, overruled_by: BTreeMap::new() };
    let policy = all.iter().map(|sentence| &sentence.ruled).filter(|it| it.authority > own.authority);
    for other in policy {
        for set in other.rules.iter().filter(|set| !set.is_default && set.holds_on(last_day(catalogue))) {
            let items_lost = |wanted: &Rule| {
                let found = conflict(wanted, set, catalogue)?;
                (found.kind == ConflictKind::LeastAboveMost || !is_stricter(&wanted.effect, &set.effect))
                    .then_some(found.items)
            };
            // A sentence is overruled where none of its rules is left.
            if let Some(Some(items)) = own.rules.iter().map(items_lost).min() {
                fate.overruled_by.insert((Authority::Policy, other.sentence.clone()), items);
            }
        }
    }
    if !fate.overruled_by.is_empty() {
        fate.lines = own.rules.iter().map(|rule| catalogue.items_in(&rule.scope).len()).max().unwrap_or(0);
    }
    fate
}

/// A tighter limit than the policy's obeys the policy too.
fn is_stricter(wanted: &Effect, set: &Effect) -> bool {
    use Effect::*;
    let figure = |it: &Effect| it.weeks().or(it.money()).or(it.quantity()).or(it.share());
    match (wanted, set) {
        (LeastReports(wanted), LeastReports(set)) => wanted > set,
        (CoverCap(_) | MostStock(_) | MostQuantity(_) | MostLineValue(_) | MostService(_), _)
        | (ApprovalAbove(_) | LineApprovalAbove(_) | BuyApprovalAbove(_), _) => figure(wanted) < figure(set),
        (LeastCover(_) | LeastStock(_) | LeastSafetyStock(_) | LeastService(_), _)
        | (LeastQuantity(_) | LeastLineValue(_) | LeastOrderValue(_), _) => figure(wanted) > figure(set),
        _ => wanted.budget().is_some() && figure(wanted) < figure(set),
    }
}
