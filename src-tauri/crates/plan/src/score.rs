//! Holds a saved buy against the sales that came after it.

use almanac_domain::{LineScore, OrderLine, OrderList, ScoredBuy};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::Catalogue;
use crate::catalogue::days_between;
use crate::history::last_day;
use crate::report::sum;
use crate::words::{counted, units};

pub fn score(order: OrderList, catalogue: &Catalogue) -> ScoredBuy {
    let scores: Vec<LineScore> =
        order.lines.iter().filter_map(|line| score_line(line, order.as_of.parse().ok()?, catalogue)).collect();
    let short: Vec<f64> = scores.iter().map(|score| -score.left).filter(|short| *short > 0.0).collect();
    let summary = match scores.len() {
        0 => format!("Not scored yet. Import sales that run from {} to the end of the horizon.", order.as_of),
        scored => format!(
            "Of {} scored, {} fell short, by {} in all; the others had {} left at the end of the horizon.",
            counted(scored as f64, "line"),
            units(short.len() as f64),
            counted(sum(short.into_iter()), "unit"),
            counted(sum(scores.iter().map(|score| score.left.max(0.0))), "unit"),
        ),
    };
    ScoredBuy { order, summary, scores }
}

fn score_line(line: &OrderLine, as_of: Date, catalogue: &Catalogue) -> Option<LineScore> {
    let item = &catalogue.items[catalogue.find(&line.item)?];
    let (first, last) = (as_of.tomorrow().ok()?, as_of.checked_add((line.horizon_days.ceil() as i64).days()).ok()?);
    if item.coverage.last_day()? < last {
        return None;
    }
    let mut sold = item.sold(first, last);
    if item.whole_periods {
        // The horizon ends inside a period, which counts in proportion.
        let grain = item.history.grain;
        let (start, end) = (grain.start_of(last), last_day(grain, grain.index(last)));
        sold -= item.sold(start.max(first), end) * f64::from(days_between(last, end))
            / f64::from(days_between(start, end) + 1);
    }
    Some(LineScore { item: line.item.clone(), sold, left: line.position + line.quantity - sold })
}
