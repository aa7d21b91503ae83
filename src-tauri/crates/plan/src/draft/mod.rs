//! The order list: each item's line under its rules, then the budgets, then what the planner should know.

mod arrivals;
mod budgets;
mod costs;
mod item;
mod terms;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use almanac_domain::{
    Authority, BuyRequest, Currency, Days, DraftNote, Effect, Error, Exception, LineFacts, PlacedBuy, PlacedLine,
    Result, Rule, RuleInForce, RuledSentence, Scope,
};
use item::Drafted;
use jiff::civil::Date;
use rayon::prelude::*;

use crate::{Catalogue, rules};

pub const MOST_LEAD_TIME_DAYS: f64 = 730.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub as_of: Date,
    /// Exceptions first, then by supplier, then by urgency.
    pub lines: Vec<LineFacts>,
    /// Of the lines whose cost is known in `currency`.
    pub cost: f64,
    pub currency: Option<Currency>,
    pub budget: Option<f64>,
    pub notes: Vec<DraftNote>,
    /// Strongest first. Lines and notes point at them.
    pub rules: Vec<RuleInForce>,
    /// The days behind the figures of visits that conditions test.
    pub visit_days: Option<Days>,
}

impl Draft {
    /// How many of its quantities differ from those of `before`.
    pub fn lines_moved_from(&self, before: &Self) -> usize {
        let old = before.quantities();
        self.lines.iter().filter(|line| old.get(line.item.as_str()).copied().unwrap_or(0.0) != line.quantity).count()
    }

    /// By item.
    pub fn quantities(&self) -> HashMap<&str, f64> {
        self.lines.iter().map(|line| (line.item.as_str(), line.quantity)).collect()
    }
}

/// What all lines of a draft share.
struct Job<'a> {
    catalogue: &'a Catalogue,
    request: &'a BuyRequest,
    rules: &'a [RuleInForce],
    rules_by_item: Vec<Vec<usize>>,
    placed: HashMap<usize, Vec<(&'a PlacedBuy, &'a PlacedLine)>>,
    as_of: Date,
    has_stock: bool,
}

pub fn check_request(request: &BuyRequest) -> Result<()> {
    requested_rules(request).iter().try_for_each(rules::check)?;
    if request.lead_time_days.is_some_and(|days| !(0.0..=MOST_LEAD_TIME_DAYS).contains(&days)) {
        return Err(Error::invalid(format!("A lead time lies between 0 and {MOST_LEAD_TIME_DAYS} days.")));
    }
    for (item, change) in &request.changes {
        if !(0.0..1e12).contains(&change.units) || change.reason.trim().is_empty() {
            return Err(Error::invalid(format!("The change to {item} needs a quantity of 0 or more, and a reason.")));
        }
    }
    Ok(())
}

fn requested_rules(request: &BuyRequest) -> Vec<Rule> {
    let effects = request.service_level.map(Effect::ServiceLevel).into_iter().chain(request.budget.map(Effect::Budget));
    effects.map(|effect| Rule { scope: Scope::All, condition: None, effect }).collect()
}

/// `sentences` are oldest first.
pub fn draft(
    catalogue: &Catalogue,
    request: &BuyRequest,
    sentences: &[RuledSentence],
    placed: &[PlacedBuy],
    today: Date,
) -> Result<Draft> {
    check_request(request)?;
    let chosen = catalogue.choose(&request.items)?;
    let rules = in_force(sentences, request);
    let as_of = catalogue.as_of.unwrap_or(today);
    let job = Job {
        rules_by_item: rules::by_item(&rules, catalogue),
        placed: by_item(placed, catalogue),
        has_stock: catalogue.has_stock(),
        rules: &rules,
        catalogue,
        request,
        as_of,
    };
    catalogue.learned();
    let mut drafted: Vec<Drafted> = chosen.par_iter().map(|index| item::draft(&job, *index)).collect();

    let mut notes: Vec<DraftNote> = catalogue.warnings(today).into_iter().map(DraftNote::Data).collect();
    let budget = budgets::apply(&rules, &mut drafted, &mut notes);
    let required = drafted.iter().map(|item| item.least_reports as usize).max().unwrap_or(0);
    let priced = |Drafted { mut line, pricing, .. }: Drafted| {
        if let Some(pricing) = pricing {
            pricing.apply(&mut line);
        }
        line
    };
    let mut lines: Vec<LineFacts> = drafted.into_iter().map(priced).collect();
    require_reports(required, &mut lines, &mut notes);
    note_costs(catalogue, &lines, &mut notes);

    lines.sort_by_cached_key(|line| {
        let supplier = line.supplier.clone();
        (line.exceptions.is_empty(), supplier.is_none(), supplier, line.quantity == 0.0, Reverse(line.risk.to_bits()))
    });
    let currency = catalogue.currency.clone();
    let cost = total_cost(lines.iter(), currency.as_ref());
    Ok(Draft { as_of, lines, cost, currency, budget, notes, rules, visit_days: catalogue.visit_days })
}

/// Of the lines whose cost is known in `currency`.
pub fn total_cost<'a>(lines: impl Iterator<Item = &'a LineFacts>, currency: Option<&Currency>) -> f64 {
    let costs = lines.filter(|line| line.currency.as_ref() == currency).filter_map(|line| line.cost);
    (costs.sum::<f64>() * 100.0).round() / 100.0 + 0.0
}

fn in_force(sentences: &[RuledSentence], request: &BuyRequest) -> Vec<RuleInForce> {
    let mut all = Vec::new();
    for RuledSentence { authority, sentence, rules, .. } in sentences {
        all.extend(rules.iter().map(|rule| RuleInForce {
            authority: *authority,
            sentence: sentence.clone(),
            rule: rule.clone(),
        }));
    }
    for rule in requested_rules(request) {
        all.push(RuleInForce { authority: Authority::Request, sentence: String::new(), rule });
    }
    rules::strongest_first(all)
}

fn by_item<'a>(placed: &'a [PlacedBuy], catalogue: &Catalogue) -> HashMap<usize, Vec<(&'a PlacedBuy, &'a PlacedLine)>> {
    let mut by_item = HashMap::<_, Vec<_>>::new();
    for buy in placed.iter().filter(|buy| buy.sample == catalogue.is_sample()) {
        for line in &buy.lines {
            if let Some(item) = catalogue.find_exactly(&line.item) {
                by_item.entry(item).or_default().push((buy, line));
            }
        }
    }
    by_item
}

fn require_reports(required: usize, lines: &mut [LineFacts], notes: &mut Vec<DraftNote>) {
    let mut reports = HashSet::new();
    for report in lines.iter().flat_map(|line| &line.reports) {
        if reports.len() >= required {
            return;
        }
        reports.insert(report);
    }
    let cited = reports.len();
    if cited < required {
        for line in lines {
            line.exceptions.push(Exception::FewReports { cited, required });
        }
        notes.push(DraftNote::FewReports { cited, required });
    }
}

fn note_costs(catalogue: &Catalogue, lines: &[LineFacts], notes: &mut Vec<DraftNote>) {
    let has_costs = lines.iter().any(|line| line.cost.is_some());
    if !lines.is_empty() && !catalogue.has_stock() {
        notes.push(DraftNote::NoStock { has_terms: has_costs || catalogue.has_terms() });
    }
    let mut unpriced = 0;
    let mut foreign: BTreeMap<&Currency, (usize, f64)> = BTreeMap::new();
    for line in lines.iter().filter(|line| line.quantity > 0.0) {
        match (line.cost, &line.currency) {
            (None, _) => unpriced += 1,
            (Some(cost), Some(currency)) if line.currency != catalogue.currency => {
                let (lines, total) = foreign.entry(currency).or_default();
                (*lines, *total) = (*lines + 1, *total + cost);
            }
            _ => {}
        }
    }
    if unpriced > 0 && (catalogue.has_stock() || has_costs) {
        notes.push(DraftNote::Unpriced { lines: unpriced });
    }
    for (currency, (lines, cost)) in foreign {
        notes.push(DraftNote::NoRate { currency: currency.clone(), lines, cost });
    }
}
