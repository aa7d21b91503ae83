//! A draft as a card: which of its lines lead, and the same as text.

use almanac_domain::{LineFacts, OrderCard, OrderLine, OrderList, Scope};
use almanac_plan::{Catalogue, total_cost};
use almanac_sentences::draft::{Question, label};
use almanac_sentences::words::{amount, counted, label_of, percent, units};

use super::retrieval::one_line;
use crate::planning::Talk;

const MOST_URGENT: usize = 5;
const MOST_LINES: usize = 12;
/// A longer draft is kept without its idle lines, and with its working as sentences only.
const MOST_KEPT_WHOLE: usize = 200;

/// `scope` is the draft's in words, or empty for all items. `before` is the draft that a follow-up went on from.
pub fn card(
    mut order: OrderList,
    talk: &Talk,
    scope: &str,
    before: Option<&OrderList>,
    catalogue: &Catalogue,
) -> OrderCard {
    let focus = talk.asked.focus.clone().map(Scope::Item);
    let asked_about = match &talk.question {
        Some(Question::Why(None)) => focus.as_ref(),
        Some(Question::Why(scope) | Question::Total(scope) | Question::Show(scope)) => scope.as_ref(),
        None => None,
    };
    let codes =
        |scope: &Scope| Vec::from_iter(catalogue.items_in(scope).into_iter().map(|index| &catalogue.items[index].code));
    let leading = asked_about.or(focus.as_ref()).map(codes).unwrap_or_default();
    let shortfall = |line: &LineFacts| line.target - line.position;
    order.lines.sort_by(|OrderLine { facts: left, .. }, OrderLine { facts: right, .. }| {
        let urgency =
            |line: &LineFacts| (leading.contains(&&line.item), line.quantity > 0.0, (line.risk * 100.0) as u8);
        urgency(right).cmp(&urgency(left)).then(shortfall(right).total_cmp(&shortfall(left)))
    });
    let (all, to_order) = (order.lines.len(), order.lines.iter().filter(|line| line.facts.quantity > 0.0).count());
    let named = asked_about.map(|_| order.lines.iter().take_while(|line| leading.contains(&&line.facts.item)).count());
    let shown = match named {
        Some(count) => count.min(MOST_LINES),
        None if scope.is_empty() => MOST_URGENT.min(if to_order > 0 { to_order } else { all }),
        None => MOST_LINES.min(all),
    };
    let (heading, shown) = match (&talk.question, asked_about) {
        (Some(Question::Total(_)), None) => {
            (format!("The draft comes to {}.", sum(&order, &order.lines)), if before.is_some() { 0 } else { shown })
        }
        (Some(Question::Total(_)), Some(part)) => {
            let lines = &order.lines[..named.unwrap_or(0)];
            (format!("For {}, the draft comes to {}.", label(part, catalogue), sum(&order, lines)), shown)
        }
        (Some(Question::Why(_)), _) => (
            format!(
                "Here is the working of {}.",
                if shown == 1 { "that line".to_owned() } else { format!("{shown} of the draft's {all} lines") }
            ),
            shown,
        ),
        _ => (heading(&order, talk, scope, shown, before), shown),
    };
    let text = describe(&heading, &order, shown, talk.question.is_some() && before.is_some());
    if all > MOST_KEPT_WHOLE {
        let rest = order.lines.split_off(shown);
        let matters = |line: &OrderLine| {
            line.facts.quantity > 0.0 || line.held.is_some() || line.facts.computed_quantity.is_some()
        };
        order.lines.extend(
            rest.into_iter()
                .filter(matters)
                .map(|line| OrderLine { facts: LineFacts { working: None, ..line.facts }, ..line }),
        );
    }
    let explains = matches!(talk.question, Some(Question::Why(_)));
    OrderCard { heading, order, text, shown: Some(shown), explains, asked: talk.asked.clone() }
}

fn heading(order: &OrderList, talk: &Talk, scope: &str, shown: usize, before: Option<&OrderList>) -> String {
    let (as_of, all, request) = (order.as_of, order.lines.len(), &order.request);
    let to_order = order.lines.iter().filter(|line| line.facts.quantity > 0.0).count();
    let mut terms = Vec::from_iter(request.service_level.map(|level| format!("at {} service", percent(level))));
    terms.extend(request.budget.map(|budget| format!("within {}", amount(budget, order.currency.as_ref()))));
    terms.extend(request.lead_time_days.map(|days| format!("with a lead time of {}", counted(days, "day"))));
    terms.extend(request.until.map(|day| format!("enough until {day}")));
    let whole: f64 =
        talk.asked.scales.iter().filter(|(scope, _)| *scope == Scope::All).map(|(_, factor)| factor).product();
    terms.extend((whole != 1.0).then(|| format!("scaled to {}", percent(whole))));
    let terms: String = terms.iter().map(|term| format!(", {term}")).collect();
    if let Some(before) = before {
        let scope = if scope.is_empty() { "all items" } else { scope };
        let was = amount(before.cost, order.currency.as_ref());
        let was = if order.lines.iter().any(|line| line.facts.cost.is_some()) {
            format!(" It was {was}.")
        } else {
            String::new()
        };
        return format!("The draft for {scope}{terms}, now comes to {}.{was}", sum(order, &order.lines));
    }
    match (scope.is_empty(), to_order) {
        (true, 0) => format!("No item needs an order as of {as_of}{terms}. These come closest."),
        (true, _) => format!(
            "A draft for all items{terms}, as of {as_of}. Here are the most urgent: {shown} of {} to order.",
            counted(to_order as f64, "line")
        ),
        _ if shown < all => {
            format!("A draft for {scope}{terms}, as of {as_of}. Here are the {shown} most urgent of its {all} lines.")
        }
        _ => format!("A draft for {scope}{terms}, as of {as_of}."),
    }
}

/// "1,200.00, for 96 units on 3 lines"
fn sum(order: &OrderList, lines: &[OrderLine]) -> String {
    let facts = || lines.iter().map(|line| &line.facts);
    let count = facts().filter(|line| line.quantity > 0.0).count();
    let goods =
        format!("{} on {}", counted(facts().map(|line| line.quantity).sum(), "unit"), counted(count as f64, "line"));
    if facts().all(|line| line.cost.is_none()) {
        return format!("{goods}, of which no cost is known");
    }
    format!("{}, for {goods}", amount(total_cost(facts(), order.currency.as_ref()), order.currency.as_ref()))
}

fn describe(heading: &str, order: &OrderList, shown: usize, is_reply: bool) -> String {
    let line = |line: &OrderLine| {
        let label = label_of(&line.facts.item, &line.facts.name);
        let flags = line.flags.iter().filter(|flag| !line.steps.contains(flag));
        // Where nothing is bought, advice on its open orders is not what was asked.
        let flags = flags.chain(line.proposals.iter().filter(|_| line.facts.quantity > 0.0));
        let steps: String = line.steps.iter().chain(flags).map(|step| format!("\n  {step}")).collect();
        format!("{}: order {}, at {}.{steps}", one_line(&label), counted(line.facts.quantity, "unit"), line.stance)
    };
    let total = units(order.lines.iter().map(|line| line.facts.quantity).sum());
    let has_costs = order.lines.iter().any(|line| line.facts.cost.is_some());
    let cost = has_costs.then(|| format!(", at a cost of {}", amount(order.cost, order.currency.as_ref())));
    let closing = (!is_reply).then(|| format!("In all: {total} units{}.", cost.unwrap_or_default()));
    let paragraphs =
        std::iter::once(heading.to_owned()).chain(order.notes.clone()).chain(order.lines[..shown].iter().map(line));
    paragraphs.chain(closing).collect::<Vec<_>>().join("\n\n")
}
