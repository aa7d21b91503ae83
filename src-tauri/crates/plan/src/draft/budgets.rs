//! Holds a draft to its budgets.

use almanac_domain::{BudgetOutcome, DraftNote, Effect, Exception, Grain, PlacedLine, Scope, days_between};

use super::item::Drafted;
use super::{Job, values};
use crate::budget::{Claim, spend};

/// Cuts the lines, the narrower budgets first. Returns the budget for all items, if there is one.
pub fn apply(job: &Job, drafted: &mut [Drafted], notes: &mut Vec<DraftNote>) -> Option<f64> {
    let mut budgets = Vec::new();
    for (position, held) in job.rules.iter().enumerate().filter(|(_, held)| held.rule.effect.budget().is_some()) {
        let is_for_each = matches!(held.rule.effect, Effect::MostOrderValue(_));
        if let Some(amount) = job.catalogue.amount_of(&held.rule) {
            budgets.push((held.rule.scope == Scope::All && !is_for_each, is_for_each, position, amount));
        }
    }
    budgets.sort_by_key(|(is_for_all, ..)| *is_for_all);
    let mut for_all: Option<f64> = None;
    for (is_for_all, is_for_each, rule, amount) in budgets {
        if !drafted.iter().any(|item| item.applied.contains(&rule)) {
            continue;
        }
        if is_for_all {
            for_all = Some(for_all.map_or(amount, |other| other.min(amount)));
        }
        let spent = spent(job, rule);
        let mut outcomes = Vec::from_iter((spent > 0.0).then_some(BudgetOutcome::Spent(spent)));
        for lines in values::orders(drafted, rule, is_for_each) {
            outcomes.extend(keep_within(amount, spent, lines));
        }
        notes.extend(outcomes.into_iter().map(|outcome| DraftNote::Budget { rule, amount, outcome }));
    }
    for_all
}

/// What was placed for the rule's items in the budget's period. A buy's budget counts what was placed under one from
/// the same week's data, since a buy is placed supplier by supplier.
fn spent(job: &Job, rule: usize) -> f64 {
    let cost_of = |line: &PlacedLine| {
        let day = line.drafted_on?;
        let is_this_week = (0..7).contains(&days_between(day, job.as_of));
        let is_this = |grain: Grain| grain.index(day) == grain.index(job.as_of);
        let counts = match job.rules[rule].rule.effect {
            Effect::Budget(_) => is_this_week && line.budgeted_cost.is_some(),
            Effect::WeeklyBudget(_) => is_this_week,
            Effect::MonthlyBudget(_) => is_this(Grain::Month),
            Effect::QuarterlyBudget(_) => is_this(Grain::Quarter),
            _ => false,
        };
        let cost = line.budgeted_cost.or(line.cost).filter(|_| counts)?;
        Some(if line.cancelled { cost * line.received() / line.quantity } else { cost })
    };
    let placed = job.placed.iter().filter(|(item, _)| job.rules_by_item[**item].contains(&rule));
    crate::sum(placed.flat_map(|(_, placed)| placed).filter_map(|(_, line)| cost_of(line)))
}

/// What the planner set by hand is paid for first.
fn keep_within(budget: f64, spent: f64, lines: Vec<&mut Drafted>) -> Vec<BudgetOutcome> {
    let (mut unpriced, mut by_hand, mut wanted) = (0, 0.0, 0.0);
    let mut open = Vec::new();
    for item in lines {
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
    pub fn cost(&self) -> Option<f64> {
        self.pricing.as_ref()?.cost_of(self.line.quantity)
    }

    fn claim(&self) -> Option<Claim<'_>> {
        let (forecast, unit_cost) = (self.forecast.as_deref()?, self.pricing.as_ref()?.list_cost()?);
        Some(Claim { forecast, terms: self.terms, wanted: self.line.quantity, unit_cost })
    }
}
