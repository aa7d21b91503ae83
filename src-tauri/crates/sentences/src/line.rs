//! An order line's arithmetic and exceptions, in sentences.

use almanac_domain::{
    Arrival, ArrivalState, Basis, Currency, Exception, ItemStatus, LineFacts, Sizing, Term, TermOrigin, Working,
};

use crate::words::{amount, counted, percent, unit_amount, units};

/// Open orders beyond these are counted, and not listed.
const MOST_ARRIVALS: usize = 4;

/// From the horizon to the order. `currency` is the list's.
pub fn arithmetic(line: &LineFacts, working: &Working, currency: Option<&Currency>) -> Vec<String> {
    let mut steps = vec![horizon(line, working)];
    steps.extend(arrivals(&working.arrivals));
    steps.extend(locations(working));
    steps.push(position(line, working));
    steps.extend(assumptions(working));
    match &working.basis {
        Basis::Status(ItemStatus::Blocked) => steps.push("Blocked for purchasing, so nothing is ordered.".to_owned()),
        Basis::Status(_) => steps.push("Discontinued, so nothing is ordered.".to_owned()),
        Basis::NoForecast => {}
        Basis::Forecast(sized) => steps.extend(sizing(line, working, sized)),
    }
    for found in line.exceptions.iter().filter(|found| settles_the_quantity(found)) {
        steps.push(exception(found, currency));
    }
    steps.extend(price(line, working));
    let cost = working.unit_cost.as_ref().zip(line.cost).filter(|_| line.quantity > 0.0).map(|(each, cost)| {
        let currency = line.currency.as_ref();
        format!(" at {} each = {}", unit_amount(each.value, currency), amount(cost, currency))
    });
    steps.push(format!("Order: {}{}.", units(line.quantity), cost.unwrap_or_default()));
    steps
}

fn horizon(line: &LineFacts, working: &Working) -> String {
    let whose = match working.lead_time_days.origin {
        TermOrigin::Request => " (as requested)",
        TermOrigin::SupplierFile(_) | TermOrigin::SupplierEdit => " (the supplier's)",
        _ => "",
    };
    format!(
        "Horizon: lead time {}{whose} + review {} = {}.",
        counted(working.lead_time_days.value, "day"),
        counted(working.review_days.value, "day"),
        counted(line.horizon_days / working.period.mean_days(), working.period.name())
    )
}

fn arrivals(arrivals: &[Arrival]) -> Vec<String> {
    let mut sentences = Vec::new();
    for arrival in arrivals {
        let quantity = units(arrival.units);
        let number = arrival.number.as_ref().map(|number| format!(" ({number})")).unwrap_or_default();
        let due = arrival.due.map(|due| format!(", due on {due},")).unwrap_or_default();
        sentences.push(match (arrival.state, arrival.due) {
            (ArrivalState::Counted, _) if arrival.placed => {
                format!("{quantity} from a buy marked as placed{due} count as on order.")
            }
            (ArrivalState::Received, _) => {
                format!("{quantity} from a buy marked as placed{due} are taken as received, since the count is later.")
            }
            (ArrivalState::AfterHorizon, Some(due)) => {
                format!("The {quantity} on order{number} are due on {due}, after the horizon, and do not count.")
            }
            // A lone order without a number is told by the position.
            (_, Some(due)) if arrivals.len() > 1 || arrival.number.is_some() => {
                format!("{quantity} on order{number} are due on {due}.")
            }
            _ => continue,
        });
    }
    if sentences.len() > MOST_ARRIVALS + 1 {
        let more = sentences.split_off(MOST_ARRIVALS).len();
        sentences.push(format!("There are {more} more open orders. Those due after the horizon do not count."));
    }
    sentences
}

fn locations(working: &Working) -> Option<String> {
    if working.locations.len() < 2 {
        return None;
    }
    let each = working.locations.iter().map(|stock| match &stock.location {
        Some(location) => format!("{} at {location}", units(stock.on_hand)),
        None => format!("{} elsewhere", units(stock.on_hand)),
    });
    Some(format!("On hand: {}.", each.collect::<Vec<_>>().join(", ")))
}

fn position(line: &LineFacts, working: &Working) -> String {
    let committed = match working.committed.origin {
        TermOrigin::Default => String::new(),
        _ => format!(" − committed {}", units(working.committed.value)),
    };
    format!(
        "Position: on hand {}{committed} + on order {} − backorders {} = {}.",
        units(working.on_hand.value),
        units(working.on_order.value),
        units(working.backorders.value),
        units(line.position)
    )
}

fn assumptions(working: &Working) -> Option<String> {
    let terms: [(&Term, &str); 7] = [
        (&working.lead_time_days, "a lead time of {} days"),
        (&working.review_days, "a review every {} days"),
        (&working.on_hand, "nothing on hand"),
        (&working.on_order, "nothing on order"),
        (&working.backorders, "no backorders"),
        (&working.minimum, "no minimum order"),
        (&working.case_pack, "cases of {}"),
    ];
    let assumed = terms.into_iter().filter(|(term, _)| term.origin == TermOrigin::Default);
    let assumed: Vec<String> = assumed.map(|(term, text)| text.replace("{}", &units(term.value))).collect();
    (!assumed.is_empty()).then(|| format!("Assumed: {}.", assumed.join(", ")))
}

fn sizing(line: &LineFacts, working: &Working, sizing: &Sizing) -> Vec<String> {
    let (target, position, period) = (units(line.target), units(line.position), working.period.name());
    let mut steps = Vec::new();
    if let Some(own) = &sizing.own_forecast {
        steps.push(format!("Forecast set by hand to {} a {period}: “{}”.", units(own.units), own.reason));
    } else if sizing.stock_out_periods > 0 {
        let periods = counted(sizing.stock_out_periods as f64, period);
        steps.push(format!("The last {periods} sold nothing with nothing on hand, and are left out as a stock-out."));
    }
    steps.push(format!(
        "Target: {target}, which covers demand over the horizon {} of the time ({} expected).",
        percent(line.service),
        units(sizing.expected)
    ));
    if sizing.need == 0.0 {
        steps.push(format!("Need: none, as the position of {position} covers the target."));
        return steps;
    }
    steps.push(format!("Need: target {target} − position {position} = {}.", units(sizing.need)));
    let (minimum, case) = (working.minimum.value, working.case_pack.value);
    if minimum > sizing.need {
        steps.push(format!("Raised to the minimum order of {}.", units(minimum)));
    }
    if sizing.rounded != sizing.need.max(minimum) {
        let cases = counted(sizing.rounded / case, "case");
        steps.push(format!("Rounded up to {cases} of {}: {}.", units(case), units(sizing.rounded)));
    }
    if let Some(cap) = sizing.cap {
        steps.push(format!(
            "The cap on cover allows {} in stock and on order, which leaves room for {} in whole cases.",
            units(cap.ceiling),
            units(cap.room)
        ));
    }
    steps
}

fn price(line: &LineFacts, working: &Working) -> Vec<String> {
    let mut steps = Vec::new();
    if let Some(quantity) = working.price_break {
        steps.push(format!("The price break from {} applies.", counted(quantity, "unit")));
    }
    if let Some(exchange) = working.exchange.as_ref().filter(|_| line.quantity > 0.0) {
        let each = unit_amount(exchange.unit_cost, Some(&exchange.currency));
        steps.push(format!("The unit cost of {each} is converted at {}.", exchange.rate));
    }
    steps
}

/// Such an exception is a step of the arithmetic too.
fn settles_the_quantity(exception: &Exception) -> bool {
    use Exception::{CapCollides, ChangedByHand, CutByBudget, NoSales, StoppedSelling};
    matches!(
        exception,
        NoSales { .. } | StoppedSelling { .. } | CapCollides { .. } | ChangedByHand { .. } | CutByBudget { .. }
    )
}

pub fn exception(exception: &Exception, currency: Option<&Currency>) -> String {
    match exception {
        Exception::NoSales { has_visits } => {
            let known = if *has_visits { "Visits show interest, not units, and there are" } else { "There are" };
            format!(
                "{known} no sales to size an order from. Import sales, or set a forecast under Demand as a quantity basis."
            )
        }
        Exception::StoppedSelling { last_sale, quantity } => {
            format!(
                "Held: it has not sold since {last_sale}, so the {} are not ordered unless you accept them.",
                units(*quantity)
            )
        }
        Exception::CapCollides { minimum } => format!(
            "The cap on cover collides with the minimum order of {}. Choose: order nothing, or order the minimum.",
            units(*minimum)
        ),
        Exception::CappedBelowTarget => "The cap on cover keeps this line below its target.".to_owned(),
        Exception::NewItem => {
            "A new item: its forecast rests on little history or on comparables, and may be several times off."
                .to_owned()
        }
        Exception::NotCounted => "Not in the stock file, so nothing is assumed on hand.".to_owned(),
        Exception::OldCount { file } => {
            format!("Not in the latest count, so the stock of {file} is used. If it is sold out, import a count of 0.")
        }
        Exception::UnknownCasePack => {
            "Some of its figures are in cases of unknown size, and count as single units. Set its case pack.".to_owned()
        }
        Exception::ChangedByHand { from, to, reason } => {
            format!("Changed by hand from {} to {}: “{reason}”.", units(*from), units(*to))
        }
        Exception::BreaksTerms { case_pack, smallest_order } => {
            format!("The supplier sells cases of {}, from {} units.", units(*case_pack), units(*smallest_order))
        }
        Exception::CutByBudget { from, to, budget } => {
            format!("Cut from {} to {} by the budget of {}.", units(*from), units(*to), amount(*budget, currency))
        }
        Exception::FewReports { cited, required } => format!(
            "Cites {}, short of the {required} required: no other item is comparable.",
            counted(*cited as f64, "demand report")
        ),
    }
}
