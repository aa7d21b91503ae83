//! When a rule holds.

use almanac_domain::{Days, TimeUnit, add_days, days_between};
use jiff::civil::Date;

use super::parts::Part;
use super::vocabulary::Word::*;
use crate::language::{Tense, When, YearPart};

/// A day that is further off than this may as well be the one that has just gone by.
const FAR_DAYS: i32 = 305;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Dates {
    pub from: Option<Date>,
    pub until: Option<Date>,
    /// As in "until 15 November": a pause ends on that day, and any other rule after it.
    pub ends_on_a_day: bool,
    /// "Through October" is until its end, or for an uplift from this day to then.
    pub or_from: Option<Date>,
    /// They are one calendar week, month or quarter.
    pub period: Option<TimeUnit>,
    pub is_doubtful: bool,
}

impl Dates {
    pub fn is_set(self) -> bool {
        self.from.or(self.until).is_some()
    }
}

/// Takes the dates out of a clause. `None` if they are past, or are no stretch of days.
pub fn take(parts: &mut Vec<Part>, today: Date) -> Option<Dates> {
    let mut dates = Dates::default();
    // In "over winter, up to the end of February", the date says what the season means.
    let is_season = |part: &Part| {
        matches!(part.when, Some(When::Named(YearPart::Months(_, 3) | YearPart::Day(12, 25), None)))
            && !part.text.contains(char::is_numeric)
    };
    if parts.iter().any(|part| part.word == Time && !is_season(part)) {
        parts.retain(|part| part.word != Time || !is_season(part) || part.follows("from"));
    }
    while let Some(at) = parts.iter().position(|part| part.word == Time) {
        // Something stays in its place, so that the names on its two sides are not taken for a list.
        let part = parts[at].clone();
        (parts[at].word, parts[at].text, parts[at].after) = (Set, String::new(), Vec::new());
        let before = at
            .checked_sub(1)
            .filter(|before| parts[*before].is(&[Before, After, Until]) || parts[*before].text == "during");
        let lead = before.map(|before| parts.remove(before));
        let (written, opens) = (
            part.when.clone()?,
            part.follows("from effective commencing beginning")
                || part.after.iter().any(|word| word == "as of")
                || part.text.starts_with("from "),
        );
        let when = match (lead.as_ref().map(|lead| lead.word), written) {
            (Some(After), when) => When::After(Box::new(when)),
            (Some(Until), when) => When::Until(Box::new(when)),
            (Some(Before), when) if lead.is_some_and(|lead| lead.says("later")) => When::Until(Box::new(when)),
            (Some(Before), when) => When::Before(Box::new(when)),
            (_, when @ (When::Between(..) | When::Since(_) | When::Until(_))) => when,
            (_, when) if opens => When::Since(Box::new(when)),
            (_, when) if part.follows("by through") => When::Until(Box::new(when)),
            (_, when) => when,
        };
        let found = stretch(&when, &part, today)?;
        if dates.from.and(found.from).or(dates.until.and(found.until)).is_some() {
            return None;
        }
        let is_doubtful = dates.is_doubtful || found.is_doubtful;
        dates = Dates { from: dates.from.or(found.from), until: dates.until.or(found.until), is_doubtful, ..found };
    }
    // "For six weeks" is how long, where something else says what.
    let is_duration = |at: &usize| parts[*at].word == Span && parts[*at].after.last().is_some_and(|word| word == "for");
    let has_effect = |at: &usize| {
        let others = || parts.iter().enumerate().filter(|(other, _)| other != at).map(|(_, part)| part);
        others().any(|part| part.is_amount() || part.is(&[Stop, Conservative, Aggressive, Times]))
            || others().any(|part| part.is(&[Not, Nothing])) && others().any(|part| part.is(&[Order, Orders]))
    };
    if let Some(at) = (0..parts.len()).filter(is_duration).rfind(has_effect).filter(|_| dates.until.is_none()) {
        let start = dates.from.map_or(today, |from| add_days(from, -1));
        dates.until = Some(add_days(start, parts.remove(at).value.round() as i64));
    }
    Some(dates)
}

fn stretch(when: &When, part: &Part, today: Date) -> Option<Dates> {
    let mut dates = Dates::default();
    match when {
        When::Until(end) | When::Before(end) => {
            let days =
                if matches!(**end, When::EdgeOf(..)) { days(end, today)? } else { end.days(today, Tense::Future)? };
            let is_until = part.says("until till til") || part.text.starts_with("up to");
            let stops_short =
                matches!(when, When::Before(_)) || is_until && days.count() > 1 && !part.text.starts_with("up to");
            let last = if stops_short && (days.first > today || matches!(when, When::Before(_))) {
                add_days(days.first, -1)
            } else {
                days.last
            };
            dates.until = Some(last);
            dates.or_from = (days.count() > 1 && (part.text.starts_with("through") && !part.says("to until")))
                .then_some(days.first);
            dates.ends_on_a_day = is_until && days.count() == 1 && !part.says("end");
            dates.is_doubtful = days_between(today, last) > FAR_DAYS && !has_year(end);
        }
        When::Since(start) | When::After(start) => {
            let mut days = days(start, today)?;
            if days_between(today, days.first) > FAR_DAYS && !has_year(start) {
                days = start.days(today, Tense::Past)?;
            }
            dates.from = Some(if matches!(when, When::After(_)) { add_days(days.last, 1) } else { days.first });
            // "Since March" tells what has been.
            if part.says("since") {
                return None;
            }
        }
        When::Latest(_) | When::Trailing(..) | When::Complete(..) | When::Weekday(_) | When::Always => return None,
        _ => {
            let days = days(when, today).filter(|days| days.count() > 1 && days.last > today)?;
            (dates.from, dates.until) = (
                (days.first > add_days(today, 1) || !matches!(when, When::Ahead(..))).then_some(days.first),
                Some(days.last),
            );
            let is_it = |unit: &TimeUnit| unit.days(unit.index(days.first)) == days;
            dates.period = [TimeUnit::Week, TimeUnit::Month, TimeUnit::Quarter].into_iter().find(is_it);
            dates.is_doubtful = days_between(today, days.first) > FAR_DAYS && !has_year(when);
        }
    }
    Some(dates)
}

/// The stretch that holds today, or else the coming one.
fn days(when: &When, today: Date) -> Option<Days> {
    let is_yearless = |when: &When| matches!(when, When::Named(_, None));
    if matches!(when, When::Between(first, last) if is_yearless(first) && is_yearless(last))
        && let Some(running) = when
            .days(today, Tense::Past)
            .filter(|days| days.holds(today))
            .or_else(|| when.days(add_days(today, -365), Tense::Future).filter(|days| days.last > today))
    {
        return Some(running);
    }
    when.days(today, Tense::Future)
}

fn has_year(when: &When) -> bool {
    match when {
        When::Named(part, year) => year.is_some() || matches!(part, YearPart::Whole),
        When::EdgeOf(_, _, when) | When::Between(_, when) => has_year(when),
        _ => true,
    }
}
