//! A replay's terms and results, in sentences.

use almanac_domain::{BuyRequest, Currency, Replay, ReplayResult};
use almanac_plan::replay::{HOLDING_RATE, RECENT_WEEKS, Replayed, SAFETY_WEEKS};

use crate::words::{amount, counted, percent, units};

pub fn worded(replayed: Replayed, request: &BuyRequest, currency: Option<Currency>) -> Replay {
    let Replayed { result, baseline, curve, days, items, lost_sales, lead_days, unpriced } = replayed;
    let unmet = if lost_sales { "is lost" } else { "waits" };
    let mut notes = vec![
        format!(
            "Each draft saw only the sales before it. What was sold is taken as the demand, and what is not met {unmet}."
        ),
        "Every item starts with its horizon's worth of recent sales in stock, and nothing on order.".to_owned(),
        format!(
            "The rule of thumb orders up to the horizon and {} more, at the mean of the last {RECENT_WEEKS} weeks.",
            counted(SAFETY_WEEKS, "week")
        ),
    ];
    if f64::from(days.count()) < 2.0 * lead_days {
        let lead = counted(lead_days, "day");
        notes.insert(0, format!("Lead times run to {lead}, so few orders arrive in time to count. Replay more weeks."));
    }
    if request.holding_cost.is_none() {
        let rate = percent(request.holding_rate.unwrap_or(HOLDING_RATE));
        notes.push(format!(
            "Holding costs {rate} of the unit cost a year. A unit short costs its margin, or else its unit cost."
        ));
    }
    if unpriced > 0 {
        notes.push(format!("A unit cost of 1 is assumed for {}.", counted(unpriced as f64, "item")));
    }
    Replay { result, baseline, curve, days, items, currency, notes }
}

pub fn text(replay: &Replay) -> String {
    let row = |name: &str, result: ReplayResult| {
        let cost = amount(result.cost, replay.currency.as_ref());
        format!("{name}\t{}\t{}\t{cost}", percent(result.fill_rate), units(result.average_stock.round()))
    };
    let mut lines = vec![
        format!("{} from {} to {}", counted(replay.items as f64, "item"), replay.days.first, replay.days.last),
        "Policy\tFill rate\tAverage stock\tCost".to_owned(),
        row("These rules", replay.result),
        row("Weeks of cover", replay.baseline),
    ];
    lines.extend(replay.curve.iter().map(|point| row(&format!("{} service", percent(point.service)), point.result)));
    lines.extend(replay.notes.iter().cloned());
    lines.join("\n")
}
