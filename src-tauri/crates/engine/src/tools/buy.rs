//! `draft_buy_recommendation`

use almanac_agent::{Bid, Context, Output, Routing, Source, Takes, Tool};
use almanac_domain::{Card, Effect, OrderLine, OrderList, Result, Scope};
use almanac_plan::Catalogue;
use almanac_sentences::draft::{label, question_back, subjects};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::bids::BidCache;
use super::demand_sources::{NO_DATA, report};
use super::{buy_card, memory, policy};
use crate::Desk;
use crate::planning::{DraftSpec, ThreadContext, without_user_id};

const LEAST_REPORTS: usize = 2;

/// Computes order quantities from the forecast, the stock, the policy and the planner's preferences, with the
/// arithmetic of each line. It is the only source of order quantities.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    /// Item codes, names or categories. Leave it empty for what is most urgent.
    #[serde(default)]
    items: Vec<String>,
    /// Only if the planner asks for one: 0.8 is conservative, 0.9 neutral and 0.95 aggressive.
    #[schemars(with = "f64", default, skip_serializing_if = "Option::is_none")]
    service_level: Option<f64>,
    /// Only if the planner asks to try another lead time.
    #[schemars(with = "f64", default, skip_serializing_if = "Option::is_none")]
    lead_time_days: Option<f64>,
    /// Only if the planner names a budget.
    #[schemars(with = "f64", default, skip_serializing_if = "Option::is_none")]
    budget: Option<f64>,
    /// In place of `items`: the planner's own words, where they exclude items or go on from the last draft, such as
    /// "everything except tents", "halve it" or "why?".
    #[schemars(with = "String", default, skip_serializing_if = "Option::is_none")]
    request: Option<String>,
}

pub struct DraftBuy {
    pub desk: Desk,
    pub bids: BidCache,
}

impl Tool for DraftBuy {
    const NAME: &'static str = "draft_buy_recommendation";
    const LABEL: &'static str = "Drafted a buy";
    const AGENT: &'static str = "demand_analyst";
    const ROUTING: Routing = Routing {
        examples: include_str!("../../routing/buy.txt"),
        cues: "buy order draft recommend recommendation reorder restock replenish purchase",
        takes: Takes::Request {
            subject: |text| subjects(text).join(" and "),
            arguments: |text| json!({ "items": subjects(&without_user_id(text)), "request": text }),
        },
    };
    type Arguments = Arguments;

    fn bid(&self, message: &str, context: &Context) -> Result<Bid> {
        Ok(self.bids.get(&self.desk, message, context)?.buy)
    }

    fn run(&self, arguments: Arguments, context: &Context) -> Result<Output> {
        let Arguments { items, service_level, lead_time_days, budget, request } = arguments;
        let desk = &self.desk;
        let catalogue = desk.engine.forecasting()?;
        let (mut spec, mut labels, thread) = (DraftSpec::default(), Vec::new(), ThreadContext::of(&context.earlier));
        if catalogue.items.is_empty() {
            return Ok(Output::saying(NO_DATA.to_owned()));
        }
        if let Some(words) = request.as_deref().filter(|words| !words.trim().is_empty()) {
            spec = match desk.planning().draft_spec(&without_user_id(words), &thread)? {
                Ok(spec) => spec,
                Err(ask) => return Ok(Output::asking(question_back(&ask))),
            };
            labels.extend(spec.asked.scope.iter().map(|scope| label(scope, &catalogue)));
        } else {
            let (mut scopes, mut unknown) = (Vec::new(), Vec::new());
            for words in items.into_iter().filter(|words| !words.trim().is_empty()) {
                match desk.engine.group(words.trim(), &catalogue)? {
                    Some(group) => {
                        scopes.push(group.scope);
                        labels.push(group.label);
                    }
                    None => unknown.push(words),
                }
            }
            if scopes.is_empty() && !unknown.is_empty() {
                return Ok(Output::asking(format!("{} So there is nothing to draft.", no_such_items(&unknown))));
            }
            spec.asked.scope = if scopes.len() > 1 { Some(Scope::AnyOf(scopes)) } else { scopes.pop() };
            if !unknown.is_empty() {
                spec.notes.push(no_such_items(&unknown));
            }
        }
        spec.request.service_level = service_level.or(spec.request.service_level);
        spec.request.lead_time_days = lead_time_days.or(spec.request.lead_time_days);
        spec.request.budget = budget.or(spec.request.budget);

        let order = desk.planning().draft_as_asked(&spec)?;
        let before = if spec.is_follow_up { thread.drafts.last().map(|card| &card.order) } else { None };
        let mut card = buy_card::card(order, &spec, &labels.join(" and "), before, &catalogue);
        let mut output = Output { text: card.text.clone(), has_answered: true, ..Output::default() };
        // A follow-up rests on what the first draft has cited already.
        if before.is_none() {
            let listed =
                |source: Source| Source { listing: Some(format!("{}\n{}", source.title, source.text)), ..source };
            output.sources = reports(&card.order, &card.order.lines[..card.shown.unwrap_or(0)], &catalogue);
            if let Some(policy) = desk.policy().in_force()? {
                output.sources.push(listed(policy::source(&policy)));
            }
            output.sources.extend(memory::recall(desk)?.into_iter().map(listed));
            output.remark = "It rests on these:".to_owned();
        }
        card.order.sentences.clear();
        Ok(Output { cards: vec![Card::Order(Box::new(card))], ..output })
    }
}

/// Each line's own report, and comparables' where the rules ask for more.
fn reports(order: &OrderList, lines: &[OrderLine], catalogue: &Catalogue) -> Vec<Source> {
    let mut wanted = lines.len().max(LEAST_REPORTS);
    for rule in order.sentences.iter().flat_map(|sentence| &sentence.rules) {
        if let Effect::LeastReports(count) = rule.effect {
            wanted = wanted.max(count as usize);
        }
    }
    let own = lines.iter().map(|line| &line.facts.item);
    let comparables = lines.iter().flat_map(|line| &line.facts.reports);
    let mut items = Vec::new();
    for code in own.chain(comparables) {
        if let Some(index) = catalogue.find(code)
            && items.len() < wanted
            && !items.contains(&index)
        {
            items.push(index);
        }
    }
    items.into_iter().map(|index| report(catalogue, index)).collect()
}

fn no_such_items(words: &[String]) -> String {
    format!("I found no item that matches “{}”. Demand lists them all.", words.join("” or “"))
}
