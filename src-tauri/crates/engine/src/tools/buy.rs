//! `draft_buy_recommendation`

use almanac_agent::{Context, Output, Routing, Source, Takes, Tool};
use almanac_domain::{BuyRequest, Card, Effect, LineFacts, OrderCard, OrderLine, OrderList, Result};
use almanac_plan::{Catalogue, Draft, total_cost};
use almanac_sentences::question::Wanted;
use almanac_sentences::words::{amount, counted, label_of, units};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::demand::{NO_DATA, no_such_items, report};
use super::retrieval::one_line;
use super::{memory, policy};
use crate::Desk;
use crate::planning::worded;

const MOST_URGENT: usize = 5;
const MOST_LINES: usize = 12;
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
}

pub struct DraftBuy(pub Desk);

impl Tool for DraftBuy {
    const NAME: &'static str = "draft_buy_recommendation";
    const LABEL: &'static str = "Drafted a buy";
    const AGENT: &'static str = "demand_analyst";
    const ROUTING: Routing = Routing {
        examples: include_str!("../../routing/buy.txt"),
        cues: "buy order draft recommend recommendation reorder restock replenish purchase",
        takes: Takes::Request { subject: |text| Wanted::read(text).subjects.join(" and "), arguments },
    };
    type Arguments = Arguments;

    fn run(
        &self,
        Arguments { items, service_level, lead_time_days, budget }: Arguments,
        _: &Context,
    ) -> Result<Output> {
        let Self(desk) = self;
        let mut request = BuyRequest { service_level, lead_time_days, budget, ..BuyRequest::default() };
        almanac_plan::check_request(&request)?;
        let inputs = desk.planning().inputs()?;
        let catalogue = &*inputs.catalogue;
        if catalogue.items.is_empty() {
            return Ok(Output::saying(NO_DATA.to_owned()));
        }
        let (mut labels, mut unknown) = (Vec::new(), Vec::new());
        for words in items.into_iter().filter(|words| !words.trim().is_empty()) {
            match desk.engine.group(words.trim(), catalogue)? {
                Some(group) => {
                    request.items.extend(group.items.iter().map(|index| catalogue.items[*index].code.clone()));
                    labels.push(group.label);
                }
                None => unknown.push(words),
            }
        }
        if labels.is_empty() && !unknown.is_empty() {
            return Ok(Output::saying(format!("{} So there is nothing to draft.", no_such_items(&unknown))));
        }
        let mut draft = inputs.draft(&request)?;
        let change = desk.planning().change_of_rules(&inputs, &request, &draft)?;
        let heading = narrow(&mut draft, &labels);
        let mut order = worded(draft, change, &request, inputs.sentences.clone());
        order.notes.extend((!unknown.is_empty()).then(|| no_such_items(&unknown)));

        let mut sources = reports(&order, catalogue);
        let listed = |source: Source| Source { listing: Some(format!("{}\n{}", source.title, source.text)), ..source };
        sources.extend(desk.policy()?.iter().map(policy::source).chain(memory::recall(desk)?).map(listed));
        let text = describe(&heading, &order);
        order.sentences.clear();
        let remark = "It rests on these:".to_owned();
        Ok(Output {
            cards: vec![Card::Order(Box::new(OrderCard {
                heading,
                order,
                text: text.clone(),
                ..OrderCard::default()
            }))],
            text,
            remark,
            sources,
            ..Output::default()
        })
    }
}

fn arguments(text: &str) -> Value {
    let Wanted { subjects, service_level, lead_time_days, budget } = Wanted::read(text);
    let mut arguments = json!({ "items": subjects });
    for (name, value) in [("service_level", service_level), ("lead_time_days", lead_time_days), ("budget", budget)] {
        value.into_iter().for_each(|value| arguments[name] = value.into());
    }
    arguments
}

/// Keeps as many lines as a card can hold, most urgent first, and says which those are.
fn narrow(order: &mut Draft, labels: &[String]) -> String {
    let to_order = order.lines.iter().filter(|line| line.quantity > 0.0).count();
    let all = order.lines.len();
    let shown = if labels.is_empty() {
        MOST_URGENT.min(if to_order > 0 { to_order } else { all })
    } else {
        MOST_LINES.min(all)
    };
    let shortfall = |line: &LineFacts| line.target - line.position;
    order.lines.sort_by(|left, right| {
        let urgency = |line: &LineFacts| (line.quantity > 0.0, (line.risk * 100.0) as u8);
        urgency(right).cmp(&urgency(left)).then(shortfall(right).total_cmp(&shortfall(left)))
    });
    order.lines.truncate(shown);
    order.cost = total_cost(order.lines.iter(), order.currency.as_ref());
    let (as_of, labels) = (&order.as_of, labels.join(" and "));
    match (labels.is_empty(), to_order) {
        (true, 0) => format!("No item was named, and none needs an order as of {as_of}. These come closest."),
        (true, _) => format!(
            "No item was named, so this draft is for the most urgent as of {as_of}: {shown} of {} to order. Orders has them all.",
            counted(to_order as f64, "line")
        ),
        _ if shown < all => {
            format!("A draft for {labels} as of {as_of}: the {shown} most urgent of {all} lines. Orders has them all.")
        }
        _ => format!("A draft for {labels}, as of {as_of}."),
    }
}

/// Each line's own report, and comparables' where the rules ask for more.
fn reports(order: &OrderList, catalogue: &Catalogue) -> Vec<Source> {
    let rules = order.sentences.iter().flat_map(|sentence| &sentence.rules);
    let asked = rules
        .filter_map(|rule| if let Effect::LeastReports(count) = rule.effect { Some(count as usize) } else { None });
    let wanted = asked.fold(order.lines.len().max(LEAST_REPORTS), usize::max);
    let own = order.lines.iter().map(|line| &line.facts.item);
    let mut items: Vec<usize> = Vec::new();
    for index in
        own.chain(order.lines.iter().flat_map(|line| &line.facts.reports)).filter_map(|code| catalogue.find(code))
    {
        if items.len() < wanted && !items.contains(&index) {
            items.push(index);
        }
    }
    items.into_iter().map(|index| report(catalogue, index)).collect()
}

fn describe(heading: &str, order: &OrderList) -> String {
    let line = |line: &OrderLine| {
        let label = label_of(&line.facts.item, &line.facts.name);
        let flags = line.flags.iter().filter(|flag| !line.steps.contains(flag));
        // Where nothing is bought, advice on its open orders is not what was asked.
        let flags = flags.chain(line.proposals.iter().filter(|_| line.facts.quantity > 0.0));
        let steps: String = line.steps.iter().chain(flags).map(|step| format!("\n  {step}")).collect();
        format!("{}: order {}, at {}.{steps}", one_line(&label), counted(line.facts.quantity, "unit"), line.stance)
    };
    let total = units(order.lines.iter().map(|line| line.facts.quantity).sum());
    let cost = order
        .lines
        .iter()
        .any(|line| line.facts.cost.is_some())
        .then(|| format!(", at a cost of {}", amount(order.cost, order.currency.as_ref())));
    let closing = [format!("In all: {total} units{}.", cost.unwrap_or_default())];
    let paragraphs = std::iter::once(heading.to_owned()).chain(order.notes.clone()).chain(order.lines.iter().map(line));
    paragraphs.chain(closing).collect::<Vec<_>>().join("\n\n")
}
