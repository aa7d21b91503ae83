//! Which rules hold for one item. The policy beats the request, which beats a preference; within one of these the
//! narrower scope wins, and then the newer rule.

mod conflicts;

use almanac_domain::{
    Authority, Costs, Effect, Error, Figure, Result, Rule, RuleInForce, RuleOutcome, RuleVerdict, Scope, Stance,
};

pub use self::conflicts::{Conflict, ConflictKind, conflict};
use crate::{Catalogue, MOST_LEAD_TIME_DAYS};

pub const SERVICE_LEVELS: std::ops::RangeInclusive<f64> = 0.01..=0.999;

pub fn check(rule: &Rule) -> Result<()> {
    if rule.from.zip(rule.until).is_some_and(|(from, until)| until < from) {
        return Err(Error::invalid("A rule's last day cannot be before its first."));
    }
    if rule.condition.is_some_and(|condition| !condition.value.is_finite()) {
        return Err(Error::invalid("A condition compares its figure with a number."));
    }
    let effect = &rule.effect;
    let problem = match *effect {
        Effect::ServiceLevel(level) | Effect::LeastService(level) | Effect::MostService(level)
            if !SERVICE_LEVELS.contains(&level) =>
        {
            "A service level lies between 1% and 99.9% (0.01 and 0.999)."
        }
        Effect::CoverCap(weeks) if !(weeks > 0.0 && weeks <= 520.0) => {
            "A cap on cover is above 0 and at most 520 weeks."
        }
        Effect::Costs(Costs { holding, shortage })
            if ![holding, shortage].iter().all(|cost| *cost > 0.0 && cost.is_finite()) =>
        {
            "A holding cost and a shortage cost are numbers above 0."
        }
        Effect::HoldingRate(rate) if !(rate > 0.0 && rate <= 10.0) => {
            "A holding rate is a share of the cost for a year, such as 0.25."
        }
        Effect::Uplift(share) if !(-1.0..=100.0).contains(&share) => "An uplift lies between −100% and 10,000%.",
        Effect::AddedLeadTime(days) if !(-MOST_LEAD_TIME_DAYS..=MOST_LEAD_TIME_DAYS).contains(&days) => {
            "At most 730 days can be added to a lead time, or taken off."
        }
        Effect::LeadTime(days) | Effect::ReviewPeriod(days) if !(0.0..=MOST_LEAD_TIME_DAYS).contains(&days) => {
            "A lead time or a review period lies between 0 and 730 days."
        }
        Effect::Multiple(units) if !(units >= 1.0 && units.fract() == 0.0) => "A multiple is a whole number from 1.",
        Effect::ReplacedBy(ref new) if !matches!(&rule.scope, Scope::Item(old) if old != new) => {
            "One item is replaced by another. Give the old item's code as the scope."
        }
        _ if effect.weeks().is_some_and(|weeks| !(0.0..=520.0).contains(&weeks)) => {
            "Cover and safety stock lie between 0 and 520 weeks."
        }
        _ if effect.budget().is_some_and(|amount| !(amount >= 0.0 && amount.is_finite())) => {
            "A budget is a number, and not below 0."
        }
        _ if effect.money().or(effect.quantity()).is_some_and(|figure| !(0.0..1e12).contains(&figure)) => {
            "An amount or a quantity is a number, and not below 0."
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(problem))
}

/// The level of precedence, lowest first. A default is below every rule that is none.
pub fn level(authority: Authority, rule: &Rule) -> (bool, Authority) {
    match (rule.is_default, authority) {
        (true, Authority::Policy) => (false, Authority::Policy),
        _ => (true, authority),
    }
}

/// Higher for a scope that singles out fewer items by its nature.
pub fn narrowness(scope: &Scope) -> u32 {
    match scope {
        Scope::All => 0,
        Scope::Not(_) => 1,
        Scope::Named(_) => 100,
        Scope::Item(_) => 1000,
        Scope::AnyOf(scopes) => scopes.iter().map(narrowness).min().unwrap_or(0),
        Scope::AllOf(scopes) => scopes.iter().map(narrowness).sum(),
        _ => 10,
    }
}

/// Takes the rules oldest first.
pub(crate) fn strongest_first(mut rules: Vec<RuleInForce>) -> Vec<RuleInForce> {
    rules.sort_by_key(|held| (level(held.authority, &held.rule), !held.rule.is_default, narrowness(&held.rule.scope)));
    rules.reverse();
    rules
}

/// For each item of the catalogue, the positions of the rules whose scope holds it.
pub(crate) fn by_item(rules: &[RuleInForce], catalogue: &Catalogue) -> Vec<Vec<usize>> {
    let mut by_item = vec![Vec::new(); catalogue.items.len()];
    for (position, held) in rules.iter().enumerate() {
        for item in catalogue.items_in(&held.rule.scope) {
            by_item[item].push(position);
        }
    }
    by_item
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Ruling {
    pub service: f64,
    pub cover_weeks: Option<f64>,
    pub least_reports: u32,
    /// The budgets that this item draws on, as positions among the rules in force.
    pub budgets: Vec<usize>,
    pub outcomes: Vec<RuleOutcome>,
}

/// What a service level from costs needs of an item.
pub(crate) struct Economics {
    pub review_days: f64,
    pub cost_and_price: Option<(f64, f64)>,
}

impl Economics {
    /// The newsvendor's ratio: a unit too many is held for one review period. `None` if the margin is unknown.
    fn service_level(&self, effect: &Effect) -> Option<f64> {
        let Costs { holding, shortage } = match *effect {
            Effect::Costs(costs) => costs,
            Effect::HoldingRate(rate) => {
                let (cost, price) = self.cost_and_price.filter(|(cost, _)| *cost > 0.0)?;
                Costs { holding: cost * rate / 52.0, shortage: (price - cost).max(0.0) }
            }
            _ => return None,
        };
        let level = shortage / (shortage + holding * self.review_days.max(1.0) / 7.0);
        Some(level.clamp(*SERVICE_LEVELS.start(), *SERVICE_LEVELS.end()))
    }
}

/// `own` are the positions of the item's rules, and `figure` gives what a condition tests.
pub(crate) fn resolve(
    rules: &[RuleInForce],
    own: &[usize],
    figure: impl Fn(Figure) -> Option<f64>,
    economics: impl Fn() -> Economics,
) -> Ruling {
    let mut ruling = Ruling { service: Stance::Neutral.service_level(), ..Ruling::default() };
    let mut winners: Vec<usize> = Vec::new();
    for &position in own {
        let held = &rules[position];
        let evidence = held.rule.condition.and_then(|condition| figure(condition.figure));
        let verdict = if held.rule.condition.is_some_and(|condition| !condition.holds(evidence)) {
            RuleVerdict::ConditionNotMet
        } else if matches!(held.rule.effect, Effect::HoldingRate(_))
            && economics().service_level(&held.rule.effect).is_none()
        {
            RuleVerdict::NoMargin
        } else {
            match winners.iter().find(|winner| overrules(&rules[**winner], held)) {
                Some(winner) if rules[*winner].rule.effect == held.rule.effect => RuleVerdict::Agrees,
                Some(winner) => RuleVerdict::Overruled(*winner),
                None => RuleVerdict::Applied,
            }
        };
        ruling.outcomes.push(RuleOutcome { rule: position, verdict, evidence });
        if verdict != RuleVerdict::Applied {
            continue;
        }
        winners.push(position);
        match held.rule.effect {
            Effect::Stance(stance) => ruling.service = stance.service_level(),
            Effect::ServiceLevel(level) => ruling.service = level,
            ref effect @ (Effect::Costs(_) | Effect::HoldingRate(_)) => {
                ruling.service = economics().service_level(effect).unwrap_or(ruling.service);
            }
            Effect::CoverCap(weeks) => ruling.cover_weeks = Some(weeks),
            Effect::Budget(_) => ruling.budgets.push(position),
            Effect::LeastReports(count) => ruling.least_reports = count,
            _ => {}
        }
    }
    ruling
}

/// A planner may be stricter than the policy: a tighter limit of their own obeys it too, so it is not overruled.
fn overrules(stronger: &RuleInForce, weaker: &RuleInForce) -> bool {
    use Effect::{Budget, CoverCap, LeastReports, Promotion};
    let may_tighten = stronger.authority == Authority::Policy && weaker.authority != Authority::Policy;
    match (&stronger.rule.effect, &weaker.rule.effect) {
        (one, other) if one.sets_service() && other.sets_service() => true,
        (Promotion(_), Promotion(_)) => true,
        (CoverCap(set), CoverCap(wanted)) => !(may_tighten && wanted < set),
        // A budget for one category is spent within the budget for all, so both hold.
        (Budget(set), Budget(wanted)) => stronger.rule.scope == weaker.rule.scope && !(may_tighten && wanted < set),
        (LeastReports(set), LeastReports(wanted)) => !(may_tighten && wanted > set),
        _ => false,
    }
}
