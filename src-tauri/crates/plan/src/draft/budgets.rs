//! Holds a draft to its budgets.

use almanac_domain::{BudgetOutcome, DraftNote, Effect, Exception, Scope, days_between};

use super::Job;
use super::item::Drafted;
use crate::budget::{Claim, spend};

/// Cuts the lines, the narrower budgets first. Returns the budget for all items, if there is one.
pub fn apply(job: &Job, drafted: &mut [Drafted], notes: &mut Vec<DraftNote>) -> Option<f64> {
    let mut budgets = Vec::new();
    for (position, held) in job.rules.iter().enumerate() {
        if let Effect::Budget(amount) = held.rule.effect {
            budgets.push((held.rule.scope == Scope::All, position, amount));
        }
    }
    budgets.sort_by_key(|(is_for_all, ..)| *is_for_all);
    let mut for_all: Option<f64> = None;
    for (is_for_all, rule, amount) in budgets {
        let lines: Vec<&mut Drafted> = drafted.iter_mut().filter(|item| item.budgets.contains(&rule)).collect();
        if is_for_all && !lines.is_empty() {
            for_all = Some(for_all.map_or(amount, |other| other.min(amount)));
        }
        let spent = if lines.is_empty() { 0.0 } else { spent(job, rule) };
        let outcomes =
            (spent > 0.0).then_some(BudgetOutcome::Spent(spent)).into_iter().chain(keep_within(amount, spent, lines));
        notes.extend(outcomes.map(|outcome| DraftNote::Budget { rule, amount, outcome }));
    }
    for_all
}

/// What was placed under a budget, for the rule's items, from the same week's data.
fn spent(job: &Job, rule: usize) -> f64 {
    let mut costs = Vec::new();
    for (_, placed) in job.placed.iter().filter(|(item, _)| job.rules_by_item[**item].contains(&rule)) {
        for (_, line) in placed {
            if let (Some(cost), Some(day)) = (line.budgeted_cost, line.drafted_on)
                && (0..7).contains(&days_between(day, job.as_of))
            {
                costs.push(if line.cancelled { cost * line.received() / line.quantity } else { cost });
            }
        }
    }
    crate::sum(costs.into_iter())
}

/// What the planner set by hand is paid for first.
fn keep_within(budget: f64, spent: f64, lines: Vec<&mut Drafted>) -> Vec<BudgetOutcome> {
    let (mut unpriced, mut by_hand, mut wanted) = (0, 0.0, 0.0);
    let mut open = Vec::new();
    for item in lines.into_iter().filter(|item| item.line.quantity > 0.0) {
        let Some(cost) = item.cost() else {
            unpriced += 1;
            continue;
        };
        if item.line.computed_quantity.is_some() {
            by_hand += cost;
        } else if cost > 0.0 {
            wanted += cost;
            open.push(item);
        }
    }

    let mut outcomes = Vec::new();
    let money = (budget - spent - by_hand).max(0.0);
    if wanted > money + 1e-6 {
        // At list costs: a line that is cut may lose its price break.
        let claims: Vec<Claim> = open.iter().filter_map(|item| item.claim()).collect();
        let granted = spend(money, &claims);
        let (mut lines, mut saved) = (0, 0.0);
        for (item, to) in open.into_iter().zip(granted).filter(|(item, to)| *to < item.line.quantity) {
            let (from, before) = (item.line.quantity, item.cost().unwrap_or(0.0));
            item.line.quantity = to;
            item.line.exceptions.push(Exception::CutByBudget { from, to, budget });
            (lines, saved) = (lines + 1, saved + before - item.cost().unwrap_or(0.0));
        }
        outcomes.push(BudgetOutcome::Cuts { lines, saved });
    }
    if by_hand > (budget - spent).max(0.0) {
        outcomes.push(BudgetOutcome::ExceededByHand);
    }
    if unpriced > 0 {
        outcomes.push(BudgetOutcome::Unpriced { lines: unpriced });
    }
    outcomes
}

impl Drafted<'_> {
    fn cost(&self) -> Option<f64> {
        self.pricing.as_ref()?.cost_of(self.line.quantity)
    }

    fn claim(&self) -> Option<Claim<'_>> {
        let (forecast, unit_cost) = (self.forecast.as_deref()?, self.pricing.as_ref()?.list_cost()?);
        Some(Claim { forecast, terms: self.terms, wanted: self.line.quantity, unit_cost })
    }
}
