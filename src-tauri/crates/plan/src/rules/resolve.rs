//! Which rules hold for one item. The policy beats the request, which beats a preference; within one of these the
//! narrower scope wins, and then the newer rule.

use almanac_domain::{Authority, Comparison, Condition, Effect, Figure, Rule, RuledSentence, Scope, Stance};

use super::{covers, describe_effect, service_level};
use crate::Item;
use crate::words::{counted, units};

#[derive(Debug, Clone)]
pub struct InForce<'a> {
    pub authority: Authority,
    pub rule: &'a Rule,
    /// "the policy (“…”)"
    pub source: String,
}

/// Strongest first. `sentences` are oldest first.
pub fn in_force(sentences: &[RuledSentence]) -> Vec<InForce<'_>> {
    let mut rules = Vec::new();
    for RuledSentence { authority, sentence, rules: own, .. } in sentences {
        let source = match authority {
            Authority::Policy => format!("the policy (“{sentence}”)"),
            Authority::Request => "this request".to_owned(),
            Authority::Preference => format!("your preference (“{sentence}”)"),
        };
        rules.extend(own.iter().map(|rule| InForce { authority: *authority, rule, source: source.clone() }));
    }
    let narrowness = |scope: &Scope| match scope {
        Scope::All => 0,
        Scope::Category(_) | Scope::Supplier(_) => 1,
        Scope::Named(_) => 2,
        Scope::Item(_) => 3,
    };
    rules.sort_by_key(|held| (held.authority, narrowness(&held.rule.scope)));
    rules.reverse();
    rules
}

/// The computed figures that conditions test.
#[derive(Debug, Clone, Default)]
pub struct Facts {
    pub unique_visitors: Option<f64>,
    pub comparables_visitors: Option<f64>,
    pub peak_hour: Option<f64>,
    pub history_weeks: f64,
    /// "from … to …", for the visits.
    pub window: String,
}

impl Facts {
    /// Whether the condition holds, and the evidence.
    fn test(&self, Condition { figure, comparison, value }: Condition) -> (bool, String) {
        let window = &self.window;
        let (fact, name) = match figure {
            Figure::UniqueVisitors => (self.unique_visitors, "unique visitors"),
            Figure::ComparablesVisitors => (self.comparables_visitors, "comparables' visitors"),
            Figure::PeakHour => (self.peak_hour, "peak hour"),
            Figure::HistoryWeeks => (Some(self.history_weeks), "history"),
        };
        let Some(fact) = fact else { return (false, format!("there is no figure for {name}")) };
        let holds = match comparison {
            Comparison::Under => fact < value,
            Comparison::AtMost => fact <= value,
            Comparison::AtLeast => fact >= value,
            Comparison::Over => fact > value,
        };
        let evidence = match figure {
            Figure::UniqueVisitors => format!("{} {window}", counted(fact, "unique visitor")),
            Figure::ComparablesVisitors => format!("comparables average {} unique visitors {window}", units(fact)),
            Figure::PeakHour => format!("the peak hour is {fact:02}:00"),
            Figure::HistoryWeeks => format!("{} of history", counted(fact, "week")),
        };
        (holds, evidence)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Ruling {
    pub service: f64,
    pub stance: String,
    pub cover_weeks: Option<f64>,
    pub promotion: Option<String>,
    pub least_reports: u32,
    /// The budgets that this item draws on, as positions among the rules in force.
    pub budgets: Vec<usize>,
    pub applied: Vec<String>,
    pub overruled: Vec<String>,
    pub unfired: Vec<String>,
}

pub fn resolve(rules: &[InForce], item: &Item, facts: &Facts) -> Ruling {
    let neutral = Effect::Stance(Stance::Neutral);
    let stance = format!("{}, by default", describe_effect(neutral));
    let mut ruling = Ruling { service: service_level(Stance::Neutral), stance, ..Ruling::default() };
    let mut winners: Vec<&InForce> = Vec::new();
    for (position, held) in rules.iter().enumerate().filter(|(_, held)| covers(&held.rule.scope, item)) {
        let (effect, source) = (describe_effect(held.rule.effect), &held.source);
        let evidence = match held.rule.condition.map(|condition| facts.test(condition)) {
            Some((false, evidence)) => {
                ruling.unfired.push(format!("Not applied: {source}, as {evidence}."));
                continue;
            }
            Some((true, evidence)) => format!(": {evidence}"),
            None => String::new(),
        };
        if let Some(winner) = winners.iter().find(|winner| overrules(winner, held)) {
            if describe_effect(winner.rule.effect) == effect {
                ruling.applied.push(format!("Also {effect}, by {source}{evidence}."));
            } else {
                ruling.overruled.push(format!("Overruled: {effect}, by {source}, gives way to {}.", winner.source));
            }
            continue;
        }
        winners.push(held);
        let reason = format!("{effect}, by {source}{evidence}");
        ruling.applied.push(format!("Applied: {reason}."));
        match held.rule.effect {
            Effect::Stance(stance) => (ruling.service, ruling.stance) = (service_level(stance), reason),
            Effect::ServiceLevel(level) => (ruling.service, ruling.stance) = (level, reason),
            Effect::CoverCap(weeks) => ruling.cover_weeks = Some(weeks),
            Effect::Budget(_) => ruling.budgets.push(position),
            Effect::Promotion(_) => ruling.promotion = Some(effect),
            Effect::LeastReports(count) => ruling.least_reports = count,
        }
    }
    ruling
}

/// A planner may be stricter than the policy: a tighter limit of their own obeys it too, so it is not overruled.
fn overrules(stronger: &InForce, weaker: &InForce) -> bool {
    use Effect::{Budget, CoverCap, LeastReports, Promotion, ServiceLevel, Stance};
    let may_tighten = stronger.authority == Authority::Policy && weaker.authority != Authority::Policy;
    match (stronger.rule.effect, weaker.rule.effect) {
        (Stance(_) | ServiceLevel(_), Stance(_) | ServiceLevel(_)) | (Promotion(_), Promotion(_)) => true,
        (CoverCap(set), CoverCap(wanted)) => !(may_tighten && wanted < set),
        // A budget for one category is spent within the budget for all, so both hold.
        (Budget(set), Budget(wanted)) => stronger.rule.scope == weaker.rule.scope && !(may_tighten && wanted < set),
        (LeastReports(set), LeastReports(wanted)) => !(may_tighten && wanted > set),
        _ => false,
    }
}
