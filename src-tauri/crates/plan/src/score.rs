//! Holds a saved buy against the sales that came after it.

use almanac_domain::{Days, LineFacts, LineScore, add_days, days_between};
use jiff::civil::Date;

use crate::Catalogue;

/// `None` until the sales have reached the end of the line's horizon.
pub fn score(line: &LineFacts, as_of: Date, catalogue: &Catalogue) -> Option<LineScore> {
    let item = match line.location.as_deref() {
        None => &catalogue.items[catalogue.find(&line.item)?],
        location => &catalogue.per_location().items[catalogue.per_location().find_at(&line.item, location)?],
    };
    let horizon = Days { first: add_days(as_of, 1), last: add_days(as_of, line.horizon_days.ceil() as i64) };
    if item.history().last_day? < horizon.last {
        return None;
    }
    let mut sold = item.sold(horizon);
    if item.has_whole_periods() {
        // The horizon ends inside a period, which counts in proportion.
        let period = item.grain().days(item.grain().index(horizon.last));
        let beyond = f64::from(days_between(horizon.last, period.last)) / f64::from(period.count());
        sold -= item.sold(Days { first: period.first.max(horizon.first), ..period }) * beyond;
    }
    Some(LineScore {
        item: line.item.clone(),
        key: line.key().to_owned(),
        sold,
        left: line.position + line.quantity - sold,
    })
}
