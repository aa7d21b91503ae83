//! An item's horizon, position and supplier's terms, with every default that had to be assumed.

use almanac_domain::BuyRequest;
use almanac_tables::StockRow;
use jiff::civil::Date;

use crate::Item;
use crate::catalogue::days_between;
use crate::history::days_in;
use crate::line::Terms;
use crate::rules::Ruling;
use crate::words::{counted, units};

const LEAD_TIME_DAYS: f64 = 14.0;
const REVIEW_DAYS: f64 = 7.0;

fn stock(item: &Item, field: fn(&StockRow) -> Option<f64>) -> Option<f64> {
    item.stock.as_ref().and_then(field)
}

fn lead_time(item: &Item, request: &BuyRequest) -> Option<f64> {
    request.lead_time_days.or(stock(item, |row| row.lead_time_days))
}

pub fn horizon_days(item: &Item, request: &BuyRequest) -> f64 {
    lead_time(item, request).unwrap_or(LEAD_TIME_DAYS) + stock(item, |row| row.review_days).unwrap_or(REVIEW_DAYS)
}

/// The terms, and the steps that explain them.
pub fn of(
    item: &Item,
    request: &BuyRequest,
    ruling: &Ruling,
    placed: f64,
    as_of: Option<Date>,
) -> (Terms, Vec<String>) {
    let mut assumed = Vec::new();
    let mut or = |value: Option<f64>, default: f64, assumption: &str| {
        assumed.extend(value.is_none().then(|| assumption.replace("{}", &units(default))));
        value.unwrap_or(default)
    };
    let lead = or(lead_time(item, request), LEAD_TIME_DAYS, "a lead time of {} days");
    let review = or(stock(item, |row| row.review_days), REVIEW_DAYS, "a review every {} days");
    let on_hand = or(stock(item, |row| row.on_hand), 0.0, "nothing on hand");
    let on_order = or(stock(item, |row| row.on_order), 0.0, "nothing on order");
    let backorders = or(stock(item, |row| row.backorders), 0.0, "no backorders");
    let minimum = or(stock(item, |row| row.moq), 0.0, "no minimum order");
    let case = or(stock(item, |row| row.case_pack).filter(|case| *case > 0.0), 1.0, "cases of {}");

    let period = days_in(item.history.grain);
    let horizon = (lead + review) / period;
    let asked = if request.lead_time_days.is_some() { " (as requested)" } else { "" };
    let mut steps = vec![format!(
        "Horizon: lead time {}{asked} + review {} = {}.",
        counted(lead, "day"),
        counted(review, "day"),
        counted(horizon, item.period())
    )];

    let due = item.stock.as_ref().and_then(|row| row.due.as_ref()?.parse::<Date>().ok());
    let late =
        due.zip(as_of).filter(|(due, as_of)| on_order > 0.0 && f64::from(days_between(*as_of, *due)) > lead + review);
    steps.extend(late.map(|(due, _)| {
        format!("The {} on order are due on {due}, after the horizon, and do not count.", units(on_order))
    }));
    steps.extend((placed > 0.0).then(|| {
        format!("{} from a buy marked as placed count as on order until the next stock file.", units(placed))
    }));
    let on_order = placed + if late.is_some() { 0.0 } else { on_order };
    let position = on_hand + on_order - backorders;
    steps.push(format!(
        "Position: on hand {} + on order {} − backorders {} = {}.",
        units(on_hand),
        units(on_order),
        units(backorders),
        units(position)
    ));
    steps.extend((!assumed.is_empty()).then(|| format!("Assumed: {}.", assumed.join(", "))));
    let cover_cap = ruling.cover_weeks.map(|weeks| weeks * 7.0 / period);
    (Terms { horizon, service: ruling.service, position, minimum, case, cover_cap }, steps)
}
