//! A line's exceptions and advice, in sentences.

use almanac_domain::{Advice, Arrival, Currency, Exception};

use crate::words::{amount, counted, units};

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
        Exception::LongMinimum { weeks, quantity } => {
            let lasts = weeks.map_or("no demand is expected for it".to_owned(), |weeks| {
                format!("it lasts {}", counted(weeks.round(), "week"))
            });
            format!("Held: the least that the supplier sells is {}, and {lasts}.", units(*quantity))
        }
        Exception::AfterSeason { arrives_on, quantity } => {
            format!("Held: the {} would arrive on {arrives_on}, after the season.", units(*quantity))
        }
        Exception::OneOrder { units: sold, day } => {
            format!(
                "One sale of {} on {day} is most of its recent demand. If that will not recur, leave it out.",
                units(*sold)
            )
        }
        Exception::FarAbove { most } => {
            format!("Far above the {} that it has at most sold in as long, or had on order.", units(*most))
        }
        Exception::MostlyLate { units: late } => {
            format!(
                "{} of these are for demand that falls before they arrive, and sell only if customers wait.",
                units(*late)
            )
        }
        Exception::Overdue { units: late, due, number } => {
            format!("{} on order{} have been due since {due}. Chase them.", units(*late), numbered(number.as_deref()))
        }
        Exception::ChangeIgnored { quantity } => {
            format!(
                "You set {} by hand, but the item is no longer bought. Make it active again to order it.",
                units(*quantity)
            )
        }
        Exception::AboveCap { ceiling } => {
            format!("This breaks the cap on cover, which allows {} in stock and on order.", units(*ceiling))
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
        Exception::ArrivesTooLate { arrives_on, until } => {
            format!("Nothing is ordered: it would arrive on {arrives_on}, and this buy is to last until {until}.")
        }
        Exception::SmallOrder { value, minimum, quantity } => format!(
            "Held: with these {}, the supplier's order comes to {}, under the least of {}.",
            units(*quantity),
            amount(*value, currency),
            amount(*minimum, currency)
        ),
        Exception::NeedsApproval { value, above } => {
            format!("Needs approval: {} is above {}.", amount(*value, currency), amount(*above, currency))
        }
        Exception::TargetBelowDemand { expected } => format!(
            "The cover that you aim for is less than the {} expected to sell before the next order comes.",
            units(*expected)
        ),
    }
}

/// The kind of an exception: its `type` in JSON, and a few words for a filter.
pub fn kind(exception: &Exception) -> (&'static str, &'static str) {
    match exception {
        Exception::NoSales { .. } => ("no_sales", "No sales"),
        Exception::StoppedSelling { .. } => ("stopped_selling", "Stopped selling"),
        Exception::LongMinimum { .. } => ("long_minimum", "Minimum lasts too long"),
        Exception::AfterSeason { .. } => ("after_season", "After its season"),
        Exception::OneOrder { .. } => ("one_order", "Driven by one sale"),
        Exception::FarAbove { .. } => ("far_above", "Far above the past"),
        Exception::MostlyLate { .. } => ("mostly_late", "Mostly too late"),
        Exception::Overdue { .. } => ("overdue", "Overdue order"),
        Exception::ChangeIgnored { .. } => ("change_ignored", "No longer bought"),
        Exception::AboveCap { .. } => ("above_cap", "Above the cap"),
        Exception::CapCollides { .. } => ("cap_collides", "Cap against minimum"),
        Exception::CappedBelowTarget => ("capped_below_target", "Capped"),
        Exception::NewItem => ("new_item", "New item"),
        Exception::NotCounted => ("not_counted", "Not counted"),
        Exception::OldCount { .. } => ("old_count", "Old count"),
        Exception::UnknownCasePack => ("unknown_case_pack", "Unknown case pack"),
        Exception::ChangedByHand { .. } => ("changed_by_hand", "Changed by hand"),
        Exception::BreaksTerms { .. } => ("breaks_terms", "Not in whole cases"),
        Exception::CutByBudget { .. } => ("cut_by_budget", "Cut by the budget"),
        Exception::FewReports { .. } => ("few_reports", "Too few reports"),
        Exception::ArrivesTooLate { .. } => ("arrives_too_late", "Cannot arrive in time"),
        Exception::SmallOrder { .. } => ("small_order", "Order too small"),
        Exception::NeedsApproval { .. } => ("needs_approval", "Needs approval"),
        Exception::TargetBelowDemand { .. } => ("target_below_demand", "Cover shorter than the horizon"),
    }
}

pub fn advice(advice: &Advice) -> String {
    match advice {
        Advice::Chase { order: late } => format!("Chase {}.", order(late)),
        Advice::PullForward { order: later } => format!("Ask to pull forward {}.", order(later)),
        Advice::Cancel { order: open, units: surplus } if *surplus >= open.units => format!("Cancel {}.", order(open)),
        Advice::Cancel { order: open, units: surplus } => format!("Cancel {} of {}.", units(*surplus), order(open)),
        Advice::Transfer { from: Some(from), units: spare } => {
            format!("Move {} from {from} before buying.", units(*spare))
        }
        Advice::Transfer { from: None, units: spare } => {
            format!("Use {} of the stock that has no location before buying.", units(*spare))
        }
    }
}

/// "the 240 on order (PO4500), due on 2011-10-28"
fn order(order: &Arrival) -> String {
    let due = order.due.map(|due| format!(", due on {due}")).unwrap_or_default();
    format!("the {} on order{}{due}", units(order.units), numbered(order.number.as_deref()))
}

pub(crate) fn numbered(number: Option<&str>) -> String {
    number.map(|number| format!(" ({number})")).unwrap_or_default()
}
