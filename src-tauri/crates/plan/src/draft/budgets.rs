//! Holds a draft to its budgets.

use almanac_domain::{
    BudgetOutcome, DraftNote, Effect, Exception, Grain, PlacedLine, Rule, RuleInForce, Scope, days_between,
};
use jiff::civil::Date;

use super::item::Drafted;
use super::job::Job;
use super::values;
use crate::budget::{LineRequest, spend};

/// Cuts the lines, the narrower budgets first. Returns the budget for all items, if there is one.
pub fn apply(job: &Job, drafted: &mut [Drafted], notes: &mut Vec<DraftNote>) -> Option<f64> {
    let (mut narrower, mut for_all) = (Vec::new(), Vec::new());
    for (position, RuleInForce { rule, .. }) in job.rules.iter().enumerate() {
        if rule.effect.budget().is_none() || !drafted.iter().any(|item| item.applied.contains(&position)) {
            continue;
        }
        let Some(amount) = job.catalogue.amount_of(rule) else { continue };
        if rule.scope == Scope::All && !is_for_each_supplier(rule) {
            for_all.push((position, amount));
        } else {
            narrower.push((position, amount));
        }
    }
    for &(rule, amount) in narrower.iter().chain(&for_all) {
        let mut outcomes = Vec::new();
        let spent = spent(job, rule);
        if spent > 0.0 {
            outcomes.push(BudgetOutcome::Spent(spent));
        }
        for lines in values::orders(drafted, rule, is_for_each_supplier(&job.rules[rule].rule)) {
            outcomes.extend(keep_within(amount, spent, lines));
        }
        notes.extend(outcomes.into_iter().map(|outcome| DraftNote::Budget { rule, amount, outcome }));
    }
    for_all.into_iter().map(|(_, amount)| amount).reduce(f64::min)
}

fn is_for_each_supplier(rule: &Rule) -> bool {
    matches!(rule.effect, Effect::MostOrderValue(_))
}

/// What was placed for the rule's items in the budget's period.
fn spent(job: &Job, rule: usize) -> f64 {
    let effect = &job.rules[rule].rule.effect;
    let placed = job.placed.iter().filter(|(item, _)| job.rules_by_item[**item].contains(&rule));
    crate::sum(placed.flat_map(|(_, placed)| placed).filter_map(|(_, line)| cost_against(effect, line, job.as_of)))
}

/// What a placed line takes of a budget. A buy's budget counts what was placed under one from the same week's data,
/// since a buy is placed supplier by supplier.
fn cost_against(budget: &Effect, line: &PlacedLine, as_of: Date) -> Option<f64> {
    let day = line.drafted_on?;
    let is_this_week = (0..7).contains(&days_between(day, as_of));
    let is_this = |grain: Grain| grain.index(day) == grain.index(as_of);
    let counts = match budget {
        Effect::Budget(_) => is_this_week && line.budgeted_cost.is_some(),
        Effect::WeeklyBudget(_) => is_this_week,
        Effect::MonthlyBudget(_) => is_this(Grain::Month),
        Effect::QuarterlyBudget(_) => is_this(Grain::Quarter),
        _ => false,
    };
    if !counts {
        return None;
    }
    let cost = line.budgeted_cost.or(line.cost)?;
    Some(if line.cancelled { cost * line.received() / line.quantity } else { cost })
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
        let line_requests: Vec<LineRequest> = open.iter().filter_map(|item| item.line_request()).collect();
        let granted = spend(money, &line_requests);
        let (mut lines, mut saved) = (0, 0.0);
        for (item, to) in open.into_iter().zip(granted).filter(|(item, to)| *to < item.line.quantity) {
            let (from, before) = (item.line.quantity, item.cost().unwrap_or(0.0));
            item.line.quantity = to;
            item.line.exceptions.push(Exception::CutByBudget { from, to, budget });
            lines += 1;
            saved = saved + before - item.cost().unwrap_or(0.0);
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
    fn line_request(&self) -> Option<LineRequest<'_>> {
        let (forecast, unit_cost) = (self.forecast.as_deref()?, self.pricing.as_ref()?.list_cost()?);
        Some(LineRequest { forecast, terms: self.terms, wanted: self.line.quantity, unit_cost })
    }
}
