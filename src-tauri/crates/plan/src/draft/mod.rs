//! The order list: each item's line under its rules, then the budgets, then what the planner should know.

mod arrivals;
mod budgets;
mod closures;
mod costs;
mod guards;
mod item;
mod limits;
mod notes;
mod terms;
mod transfers;
mod values;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use almanac_domain::{
    Authority, BuyRequest, Costs, Currency, Days, DraftNote, Effect, Error, LineFacts, PlacedBuy, PlacedLine, Result,
    Rule, RuleInForce, RuledSentence, Scope, days_between,
};
pub(crate) use arrivals::day_of;
pub(crate) use costs::Pricing;
use guards::LastYear;
pub(crate) use guards::MOST_COVER_DAYS;
use item::Drafted;
use jiff::civil::Date;
use rayon::prelude::*;
pub(crate) use terms::LEAD_TIME_DAYS;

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
        self.lines.iter().filter(|line| old.get(line.key()).copied().unwrap_or(0.0) != line.quantity).count()
    }

    /// The same draft with other lines, and their cost.
    pub fn with_lines(&self, lines: Vec<LineFacts>) -> Self {
        let (currency, notes, rules) = (self.currency.clone(), self.notes.clone(), self.rules.clone());
        Self { cost: total_cost(lines.iter(), currency.as_ref()), lines, currency, notes, rules, ..*self }
    }

    /// By the line's key.
    pub fn quantities(&self) -> HashMap<&str, f64> {
        self.lines.iter().map(|line| (line.key(), line.quantity)).collect()
    }
}

/// What all lines of a draft share.
struct Job<'a> {
    /// With what the rules say of demand.
    catalogue: &'a Catalogue,
    /// Without it. Scopes and conditions look at this one.
    on_file: &'a Catalogue,
    request: &'a BuyRequest,
    rules: &'a [RuleInForce],
    rules_by_item: Vec<Vec<usize>>,
    placed: HashMap<usize, Vec<(&'a PlacedBuy, &'a PlacedLine)>>,
    as_of: Date,
    has_stock: bool,
    lost_sales: bool,
    /// By supplier.
    days_late: HashMap<String, f64>,
    /// In a replay, they stand in for the files' stock and orders.
    shelves: Option<&'a [Shelf]>,
    category_falls: Mutex<BTreeMap<(String, LastYear), Option<f64>>>,
}

/// One item's stock in a replay.
#[derive(Debug, Clone, Default)]
pub(crate) struct Shelf {
    /// Below zero, customers are waiting.
    pub on_hand: f64,
    /// Due dates and units.
    pub open: Vec<(Date, f64)>,
    pub next_review: Option<Date>,
}

impl Job<'_> {
    /// How far the sales of the item's category fell between these weeks of last year.
    fn category_fall(&self, index: usize, weeks: LastYear) -> Option<f64> {
        const LEAST_UNITS: f64 = 100.0;
        let category = self.catalogue.items[index].category()?;
        let mut falls = self.category_falls.lock().ok()?;
        *falls.entry((category.to_owned(), weeks)).or_insert_with(|| {
            let members = self.catalogue.items_in(&Scope::Category(category.to_owned()));
            weeks.fall(&Vec::from_iter(members.into_iter().map(|member| &*self.catalogue.items[member])), LEAST_UNITS)
        })
    }
}

pub fn check_request(request: &BuyRequest) -> Result<()> {
    requested_rules(request).iter().try_for_each(rules::check)?;
    if request.holding_cost.is_some() != request.shortage_cost.is_some() {
        return Err(Error::invalid("A holding cost and a shortage cost set the service level together. Give both."));
    }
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
    let costs = request.holding_cost.zip(request.shortage_cost).map(|(holding, shortage)| Costs { holding, shortage });
    // The later wins, so a level that is named beats one that is worked out.
    let effects = [
        request.holding_rate.map(Effect::HoldingRate),
        costs.map(Effect::Costs),
        request.service_level.map(Effect::ServiceLevel),
        request.budget.map(Effect::Budget),
    ];
    effects.into_iter().flatten().map(|effect| Rule::new(Scope::All, effect)).collect()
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
    let as_of = catalogue.as_of.unwrap_or(today);
    if request.until.is_some_and(|until| !(1.0..=MOST_LEAD_TIME_DAYS).contains(&f64::from(days_between(as_of, until))))
    {
        return Err(Error::invalid(format!(
            "A buy can last until a day after {as_of}, where the data ends, and within two years of it."
        )));
    }
    if !request.per_location {
        return draft_from(catalogue, request, sentences, placed, today, None);
    }
    let by_code = BuyRequest { items: catalogue.codes_of(&request.items)?, ..request.clone() };
    draft_from(catalogue.per_location(), &by_code, sentences, placed, today, None)
}

pub(crate) fn draft_from(
    catalogue: &Catalogue,
    request: &BuyRequest,
    sentences: &[RuledSentence],
    placed: &[PlacedBuy],
    today: Date,
    shelves: Option<&[Shelf]>,
) -> Result<Draft> {
    let chosen = catalogue.choose(&request.items)?;
    let placed = || placed.iter().filter(|buy| buy.sample == catalogue.is_sample());
    let rules = in_force(sentences, request);
    let as_of = catalogue.as_of.unwrap_or(today);
    // What a planner knows of demand today is hindsight in a replay.
    let under_rules = if shelves.is_none() { catalogue.under(&rules) } else { None };
    let job = Job {
        rules_by_item: rules::by_item(&rules, catalogue),
        placed: by_item(placed(), catalogue),
        days_late: crate::receipts::days_late(placed()),
        lost_sales: request.lost_sales.unwrap_or(catalogue.lost_sales),
        category_falls: Mutex::default(),
        shelves,
        has_stock: catalogue.has_stock(),
        rules: &rules,
        catalogue: under_rules.as_ref().unwrap_or(catalogue),
        on_file: catalogue,
        request,
        as_of,
    };
    job.catalogue.learned();
    let mut drafted: Vec<Drafted> = chosen.par_iter().map(|index| item::draft(&job, *index)).collect();

    let mut notes: Vec<DraftNote> = catalogue.warnings(today).into_iter().map(DraftNote::Data).collect();
    let budget = budgets::apply(&job, &mut drafted, &mut notes);
    values::hold_small_orders(&job, &mut drafted, &mut notes);
    values::ask_for_approval(&job, &mut drafted, &mut notes);
    notes::idle_rules(&job, &mut notes);
    let required = drafted.iter().map(|item| item.least_reports as usize).max().unwrap_or(0);
    let priced = |Drafted { mut line, pricing, .. }: Drafted| {
        line.cover_weeks = (line.weekly_demand > 0.0).then(|| line.quantity / line.weekly_demand);
        if let Some(pricing) = pricing {
            pricing.apply(&mut line);
        }
        line
    };
    let mut lines: Vec<LineFacts> = drafted.into_iter().map(priced).collect();
    if request.per_location {
        transfers::propose(&mut lines);
    }
    notes::overruling(&rules, &lines, &mut notes);
    notes::held(catalogue.currency.as_ref(), &lines, &mut notes);
    notes::require_reports(required, &mut lines, &mut notes);
    notes::costs(catalogue, &lines, &mut notes);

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
    // A lead time that is asked for takes its place among the rules only where it has one to contend with.
    let is_contested =
        all.iter().any(|held| matches!(held.rule.effect, Effect::LeadTime(_) | Effect::AddedLeadTime(_)));
    let lead_time =
        request.lead_time_days.filter(|_| is_contested).map(|days| Rule::new(Scope::All, Effect::LeadTime(days)));
    for rule in requested_rules(request).into_iter().chain(lead_time) {
        all.push(RuleInForce { authority: Authority::Request, sentence: String::new(), rule });
    }
    rules::strongest_first(all)
}

fn by_item<'a>(
    placed: impl Iterator<Item = &'a PlacedBuy>,
    catalogue: &Catalogue,
) -> HashMap<usize, Vec<(&'a PlacedBuy, &'a PlacedLine)>> {
    let mut by_item = HashMap::<_, Vec<_>>::new();
    for buy in placed {
        for line in &buy.lines {
            // A pooled buy counts for the item's first location, from where it can be moved.
            if let Some(item) =
                catalogue.find_at(&line.item, line.location.as_deref()).or(catalogue.find_exactly(&line.item))
            {
                by_item.entry(item).or_default().push((buy, line));
            }
        }
    }
    by_item
}
