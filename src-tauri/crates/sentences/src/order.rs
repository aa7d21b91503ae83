//! A draft in sentences: its lines with their rules, its notes, and how a saved one fared.

use std::collections::HashMap;

use almanac_domain::{
    Authority, BudgetOutcome, BuyRequest, DraftNote, Effect, Exception, Figure, Held, LineFacts, LineScore, OrderLine,
    OrderList, Rule, RuleOutcome, RuleVerdict, RuledSentence, Scope, Stance,
};
use almanac_plan::{Draft, sum};
use jiff::civil::Date;
use rayon::prelude::*;

use crate::report::warning;
use crate::rules::{describe_dates, describe_effect, describe_figure};
use crate::words::{amount, counted, units};
use crate::{exceptions, line};

const MOST_CHANGES_QUOTED: usize = 3;

/// Words the lines of one draft.
pub struct Wording<'a> {
    draft: &'a Draft,
    /// For each rule: "the policy (“…”)".
    sources: Vec<String>,
    effects: Vec<String>,
}

impl<'a> Wording<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        let (mut sources, mut effects) = (Vec::new(), Vec::new());
        for held in &draft.rules {
            let source = match held.authority {
                Authority::Policy if held.rule.is_default => format!("the policy's default (“{}”)", held.sentence),
                Authority::Policy => format!("the policy (“{}”)", held.sentence),
                Authority::Request => "this request".to_owned(),
                Authority::Preference => format!("your preference (“{}”)", held.sentence),
            };
            sources.push(source);
            effects.push(describe_effect(&held.rule, draft.currency.as_ref()));
        }
        Self { draft, sources, effects }
    }

    pub fn line(&self, facts: LineFacts) -> OrderLine {
        let currency = self.draft.currency.as_ref();
        let mut line = OrderLine::default();
        if let Some(working) = &facts.working {
            line.steps = line::arithmetic(&facts, working, currency, &self.effects);
            for outcome in &working.rules {
                self.add_rule(&mut line, outcome);
            }
        }
        if line.stance.is_empty() {
            let neutral = Rule::new(Scope::All, Effect::Stance(Stance::Neutral));
            line.stance = format!("{}, by default", describe_effect(&neutral, None));
        }
        line.steps.extend([&line.applied, &line.overruled, &line.unfired].into_iter().flatten().cloned());
        for exception in &facts.exceptions {
            let reason = exceptions::exception(exception, currency);
            if let Some(quantity) = exception.held_quantity() {
                line.held = Some(Held { quantity, reason: reason.clone() });
            }
            line.flags.push(reason);
        }
        line.proposals = facts.advice.iter().map(exceptions::advice).collect();
        OrderLine { facts, ..line }
    }

    fn add_rule(&self, line: &mut OrderLine, outcome: &RuleOutcome) {
        let rule = &self.draft.rules[outcome.rule].rule;
        let (source, effect) = (&self.sources[outcome.rule], &self.effects[outcome.rule]);
        let evidence = rule.condition.map(|condition| self.evidence(condition.figure, outcome.evidence));
        let reason = || match &evidence {
            Some(evidence) => format!("{effect}, by {source}: {evidence}"),
            None => format!("{effect}, by {source}"),
        };
        match outcome.verdict {
            RuleVerdict::ConditionNotMet => {
                line.unfired.push(format!("Not applied: {source}, as {}.", evidence.unwrap_or_default()));
            }
            RuleVerdict::NoMargin => {
                line.unfired.push(format!("Not applied: {source}, as its price or its cost is unknown."))
            }
            RuleVerdict::NoCost => line.unfired.push(format!("Not applied: {source}, as its cost is unknown.")),
            RuleVerdict::NoRate => {
                line.unfired.push(format!(
                    "Not applied: {source}, as no rate is known for its currency. Set it on the supplier."
                ));
            }
            RuleVerdict::OutsideDates => {
                line.unfired
                    .push(format!("Not applied: {source}, as it holds {}.", describe_dates(rule).unwrap_or_default()));
            }
            RuleVerdict::BrokenByHand => line.overruled.push(format!("Broken by hand: {}.", reason())),
            RuleVerdict::Agrees => line.applied.push(format!("Also {}.", reason())),
            RuleVerdict::Overruled(winner) => {
                line.overruled
                    .push(format!("Overruled: {effect}, by {source}, gives way to {}.", self.sources[winner]));
            }
            RuleVerdict::Applied => {
                line.applied.push(format!("Applied: {}.", reason()));
                match &rule.effect {
                    effect if effect.sets_target() => line.stance = reason(),
                    Effect::LeastService(_) | Effect::MostService(_) if line.stance.is_empty() => {
                        line.stance = reason()
                    }
                    Effect::Promotion(_) => line.promotion = Some(effect.clone()),
                    _ => {}
                }
            }
        }
    }

    fn evidence(&self, figure: Figure, value: Option<f64>) -> String {
        let days =
            self.draft.visit_days.map(|days| format!("from {} to {}", days.first, days.last)).unwrap_or_default();
        match (figure, value) {
            (Figure::UniqueVisitors, Some(value)) => format!("{} {days}", counted(value, "unique visitor")),
            (Figure::ComparablesVisitors, Some(value)) => {
                format!("comparables average {} unique visitors {days}", units(value))
            }
            (Figure::PeakHour, Some(hour)) => format!("the peak hour is {hour:02}:00"),
            (Figure::HistoryWeeks, Some(weeks)) => format!("{} of history", counted(weeks, "week")),
            (Figure::UniqueVisitors, None) => "there is no figure for unique visitors".to_owned(),
            (Figure::ComparablesVisitors, None) => "there is no figure for comparables' visitors".to_owned(),
            (Figure::PeakHour, None) => "there is no figure for peak hour".to_owned(),
            (Figure::HistoryWeeks, None) => "there is no figure for history".to_owned(),
            (_, Some(value)) => describe_figure(figure, "", value, self.draft.currency.as_ref()),
            (_, None) => "the figure that it tests is unknown".to_owned(),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        self.draft.notes.iter().map(|note| self.note(note)).collect()
    }

    fn note(&self, note: &DraftNote) -> String {
        let currency = self.draft.currency.as_ref();
        let lines = |count: &usize| counted(*count as f64, "line");
        match note {
            DraftNote::Data(found) => warning(found),
            DraftNote::Budget { rule, amount: budget, outcome } => {
                let name = format!("The budget of {}, set by {},", amount(*budget, currency), self.sources[*rule]);
                match outcome {
                    BudgetOutcome::Cuts { lines: cut, saved } => {
                        format!("{name} cuts {} by {} in all.", lines(cut), amount(*saved, currency))
                    }
                    BudgetOutcome::Spent(spent) => format!(
                        "{name} has {} left, since buys of {} were placed this {}.",
                        amount((budget - spent).max(0.0), currency),
                        amount(*spent, currency),
                        match self.draft.rules[*rule].rule.effect {
                            Effect::MonthlyBudget(_) => "month",
                            Effect::QuarterlyBudget(_) => "quarter",
                            _ => "week",
                        }
                    ),
                    BudgetOutcome::ExceededByHand => {
                        format!("{name} is exceeded by the quantities that you set by hand.")
                    }
                    BudgetOutcome::Unpriced { lines: unpriced } => {
                        format!("{name} cannot hold back {} without a unit cost.", lines(unpriced))
                    }
                }
            }
            &DraftNote::FewReports { cited, required } => {
                exceptions::exception(&Exception::FewReports { cited, required }, None)
            }
            DraftNote::RequestOverruled { rule, by, lines: overruled } => {
                format!(
                    "You asked for {}, which on {} gives way to {}.",
                    self.effects[*rule],
                    lines(overruled),
                    self.sources[*by]
                )
            }
            DraftNote::AboveCap { lines: above } => {
                format!("Your own quantities break the cap on cover on {}.", lines(above))
            }
            DraftNote::NeedsApproval { rule, supplier, value } => {
                let is_whole = matches!(self.draft.rules[*rule].rule.effect, Effect::BuyApprovalAbove(_));
                let what = if is_whole { "This buy".to_owned() } else { order_to(supplier.as_deref()) };
                format!("{what} comes to {}, and needs approval by {}.", amount(*value, currency), self.sources[*rule])
            }
            DraftNote::SmallOrder { rule, supplier, value, is_held } => format!(
                "{} comes to {}, less than {} asks for.{}",
                order_to(supplier.as_deref()),
                amount(*value, currency),
                self.sources[*rule],
                if *is_held { " It is held until you top it up or accept it." } else { "" }
            ),
            DraftNote::CoversNothing { rule } => format!("No item falls under {}.", self.sources[*rule]),
            DraftNote::Held { lines: held, cost } => {
                let cost = if *cost > 0.0 { format!(", worth {}", amount(*cost, currency)) } else { String::new() };
                format!("Held until you accept them: {}{cost}.", lines(held))
            }
            DraftNote::NoStock { has_terms: false } => "No stock file is imported, so every line assumes nothing on \
                                                        hand and the default terms, and has no cost."
                .to_owned(),
            DraftNote::NoStock { has_terms: true } => {
                "No stock count is imported, so every line assumes nothing on hand.".to_owned()
            }
            DraftNote::Unpriced { lines: unpriced } => {
                format!("No unit cost is known for {}, which the total and any budget leave out.", lines(unpriced))
            }
            DraftNote::NoRate { currency, lines: foreign, cost } => format!(
                "No rate is known for {}, so the total and any budget leave out {} costing {}. Set it on the supplier.",
                currency.as_str(),
                lines(foreign),
                amount(*cost, Some(currency))
            ),
        }
    }
}

fn order_to(supplier: Option<&str>) -> String {
    supplier.map_or("The order of the items without a supplier".to_owned(), |name| format!("The order to {name}"))
}

/// The draft with its lines and notes in words.
pub fn list(mut draft: Draft, request: BuyRequest, sentences: Vec<RuledSentence>) -> OrderList {
    let facts = std::mem::take(&mut draft.lines);
    let wording = Wording::new(&draft);
    let (lines, notes) = (facts.into_par_iter().map(|facts| wording.line(facts)).collect(), wording.notes());
    let Draft { as_of, cost, currency, budget, rules, .. } = draft;
    OrderList { as_of, lines, cost, currency, budget, notes, request, sentences, rules }
}

/// What has changed between two sets of sentences, and how many lines that moved.
pub fn changed_rules(before: &[RuledSentence], after: &[RuledSentence], moved: usize) -> String {
    let changes =
        [only_in(after, before, "now applies"), only_in(before, after, "no longer applies as it did")].concat();
    let changes = match changes.len() {
        0 => "their order is new".to_owned(),
        1..=MOST_CHANGES_QUOTED => changes.join("; "),
        many => format!("{}; and {} more", changes[..MOST_CHANGES_QUOTED].join("; "), many - MOST_CHANGES_QUOTED),
    };
    format!("The rules have changed since an earlier draft: {changes}. That changes {}.", counted(moved as f64, "line"))
}

/// A phrase for each of `these` sentences whose rules `those` lack.
fn only_in(these: &[RuledSentence], those: &[RuledSentence], state: &str) -> Vec<String> {
    let mut theirs: HashMap<&str, Vec<&RuledSentence>> = HashMap::new();
    for other in those {
        theirs.entry(&other.sentence).or_default().push(other);
    }
    let mut changes = Vec::new();
    for held in these.iter().filter(|held| !held.rules.is_empty()) {
        let mut twins = theirs.get(held.sentence.as_str()).into_iter().flatten();
        if !twins.any(|other| other.rules == held.rules) {
            let whose = if held.authority == Authority::Policy { "the policy's" } else { "your preference" };
            changes.push(format!("{whose} “{}” {state}", held.sentence));
        }
    }
    changes
}
pub fn score_summary(scores: &[LineScore], as_of: Date) -> String {
    if scores.is_empty() {
        return format!("Not scored yet. Import sales that run from {as_of} to the end of the horizon.");
    }
    let short: Vec<f64> = scores.iter().map(|score| -score.left).filter(|short| *short > 0.0).collect();
    format!(
        "Of {} scored, {} fell short, by {} in all; the others had {} left at the end of the horizon.",
        counted(scores.len() as f64, "line"),
        units(short.len() as f64),
        counted(sum(short.into_iter()), "unit"),
        counted(sum(scores.iter().map(|score| score.left.max(0.0))), "unit"),
    )
}
