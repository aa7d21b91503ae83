//! What words of time stand for, counted from the data's last day and not from today.

use almanac_domain::{Days, TimeUnit, add_days};
use jiff::ToSpan;
use jiff::civil::{Date, ISOWeekDate, Weekday};

/// Whether "November" is the last one or the coming one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tense {
    Past,
    Future,
}

#[derive(Debug, Clone, PartialEq)]
pub enum When {
    /// "March", "Q2 2025". The year is absent if it was not named.
    Named(YearPart, Option<i16>),
    /// "Last March": the latest that is over.
    Latest(YearPart),
    /// "March last year" is −1.
    InYear(YearPart, i16),
    /// "Last month" is −1, "this month" 0 and "next month" 1.
    Calendar(TimeUnit, i32),
    /// "The past three weeks"
    Trailing(TimeUnit, i32),
    /// "The previous three weeks": before another time in the sentence, or else the past three.
    Preceding(TimeUnit, i32),
    /// "The last three full months"
    Complete(TimeUnit, i32),
    /// "The next three weeks"
    Ahead(TimeUnit, i32),
    /// "The first week of March"; below zero, the last.
    EdgeOf(TimeUnit, i32, Box<When>),
    Weekday(Weekday),
    Between(Box<When>, Box<When>),
    Since(Box<When>),
    After(Box<When>),
    Until(Box<When>),
    Before(Box<When>),
    /// "The year before", or without a unit "the period before". It counts from another time in the sentence.
    Earlier(Option<TimeUnit>),
    /// "The same period in 2025". It too needs another time.
    SameDaysIn(i16),
    Always,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum YearPart {
    Whole,
    /// From this month, for so many: a month, a quarter, a half or a season.
    Months(i8, i8),
    /// Month and day.
    Day(i8, i8),
    WeekOf(i8, i8),
    IsoWeek(i8),
}

impl YearPart {
    fn days(self, year: i16) -> Option<Days> {
        let week = |first: Date| Days { first, last: add_days(first, 6) };
        match self {
            Self::Whole => Self::Months(1, 12).days(year),
            Self::Months(month, count) => {
                let first = Date::new(year, month, 1).ok()?;
                Some(Days { first, last: add_days(first.checked_add(count.months()).ok()?, -1) })
            }
            Self::Day(month, day) => Date::new(year, month, day).ok().map(|day| Days { first: day, last: day }),
            Self::WeekOf(month, day) => {
                Some(TimeUnit::Week.days(TimeUnit::Week.index(Date::new(year, month, day).ok()?)))
            }
            Self::IsoWeek(number) => Some(week(ISOWeekDate::new(year, number, Weekday::Monday).ok()?.date())),
        }
    }
}

impl When {
    /// `None` for a date that does not exist, and for [`Self::Earlier`]. An open end is the calendar's.
    pub fn days(&self, as_of: Date, tense: Tense) -> Option<Days> {
        let next_day = add_days(as_of, 1);
        let years = || as_of.year() - 4..=as_of.year() + 4;
        let between = |first: Date, last: Date| (first <= last).then_some(Days { first, last });
        match self {
            Self::Named(part, Some(year)) => part.days(*year),
            Self::Named(part, None) => {
                let mut all = years().filter_map(|year| part.days(year));
                match tense {
                    Tense::Past => all.rfind(|days| days.first <= as_of),
                    Tense::Future => all.find(|days| days.last > as_of),
                }
            }
            Self::Latest(part) => years().filter_map(|year| part.days(year)).rfind(|days| days.last <= as_of),
            Self::InYear(part, offset) => part.days(as_of.year() + offset),
            // A period that ends on the data's last day is over, and so is "last".
            Self::Calendar(unit, offset) if *offset < 0 => Some(unit.days(unit.index(next_day) + offset)),
            Self::Calendar(unit, 0) if tense == Tense::Future => Some(unit.days(unit.index(next_day))),
            Self::Calendar(unit, offset) => Some(unit.days(unit.index(as_of) + offset)),
            Self::Trailing(unit, count) | Self::Preceding(unit, count) => between(unit.moved(next_day, -count)?, as_of),
            Self::Complete(unit, count) => {
                let current = unit.index(next_day);
                between(unit.days(current - count).first, unit.days(current - 1).last)
            }
            Self::Ahead(unit, count) => between(next_day, add_days(unit.moved(next_day, *count)?, -1)),
            Self::EdgeOf(unit, count, whole) => {
                let whole = whole.days(as_of, tense)?;
                if *count > 0 {
                    between(whole.first, add_days(unit.moved(whole.first, *count)?, -1))
                } else {
                    between(unit.moved(add_days(whole.last, 1), *count)?, whole.last)
                }
            }
            Self::Weekday(weekday) => {
                let step = if tense == Tense::Past { -1 } else { 1 };
                let day = (if step < 0 { next_day } else { as_of }).nth_weekday(step, *weekday).ok()?;
                between(day, day)
            }
            // In "November to February 2026", one end takes its year from the other.
            Self::Between(first, last) => match (&**first, &**last) {
                (Self::Named(_, None), _) if tense == Tense::Past || !matches!(**last, Self::Named(_, None)) => {
                    let last = last.days(as_of, tense)?.last;
                    between(first.days(last, Tense::Past)?.first, last)
                }
                (_, Self::Named(_, None)) => {
                    let first = first.days(as_of, tense)?.first;
                    between(first, last.days(add_days(first, -1), Tense::Future)?.last)
                }
                _ => between(first.days(as_of, tense)?.first, last.days(as_of, tense)?.last),
            },
            Self::Since(start) => between(start.days(as_of, tense)?.first, Date::MAX),
            Self::After(start) => between(add_days(start.days(as_of, tense)?.last, 1), Date::MAX),
            Self::Until(end) => between(Date::MIN, end.days(as_of, tense)?.last),
            Self::Before(end) => between(Date::MIN, add_days(end.days(as_of, tense)?.first, -1)),
            Self::Earlier(_) | Self::SameDaysIn(_) => None,
            Self::Always => between(Date::MIN, Date::MAX),
        }
    }

    /// The step by which it moves on as data arrives, if it does.
    pub fn rolls_by(&self) -> Option<TimeUnit> {
        match self {
            Self::Calendar(unit, _) | Self::Complete(unit, _) => Some(*unit),
            Self::Trailing(..) | Self::Ahead(..) => Some(TimeUnit::Day),
            Self::InYear(..) => Some(TimeUnit::Year),
            _ => None,
        }
    }
}

/// The same days one `unit` earlier, or without a unit the period just before them. Whole months stay whole.
pub fn earlier(days: Days, unit: Option<TimeUnit>) -> Option<Days> {
    let end = add_days(days.last, 1);
    let (unit, count) = match unit {
        Some(unit) => (unit, 1),
        None if days.first.day() == end.day() => {
            (TimeUnit::Month, TimeUnit::Month.index(end) - TimeUnit::Month.index(days.first))
        }
        None => (TimeUnit::Day, days.count()),
    };
    Some(Days { first: unit.moved(days.first, -count)?, last: add_days(unit.moved(end, -count)?, -1) })
}
