//! An event in plain words.

use almanac_domain::{CalendarEvent, EventKind};

use crate::rules::describe_scope;
use crate::words::percent;

pub fn describe(event: &CalendarEvent) -> String {
    let effect = match event.kind {
        EventKind::Uplift { days, share } => {
            let way = if share < 0.0 { "less" } else { "more" };
            format!("{} {way} demand from {} to {}", percent(share.abs()), days.first, days.last)
        }
        EventKind::SeasonEnd { last_day } => format!("the season ends on {last_day}"),
        EventKind::Closure { days } => format!("the supplier is closed from {} to {}", days.first, days.last),
    };
    format!("For {}: {effect}.", describe_scope(&event.scope))
}
