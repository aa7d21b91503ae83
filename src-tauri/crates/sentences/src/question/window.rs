//! Words of time, counted back from the data's last day and not from today.

use std::sync::LazyLock;

use almanac_domain::{Days, Grain};
use almanac_plan::Catalogue;
use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

use crate::words::{number, pattern};

const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|december";

pub static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let (unit, year, months) = ("(?:day|week|month|quarter|year)", "(?:19|20)[0-9]{2}", MONTHS.replace("may|", ""));
    pattern(&format!(
        r"(?:^|\s)((?:last|past|previous|this) {unit}|(?:last|past|previous|for|in) NUM {unit}s?|yesterday|year to date|(?:since )?{year}-[0-9]{{2}}-[0-9]{{2}}|(?:since )?(?:{months}|q[1-4])(?: {year})?|(?:(?:in|for|since) may(?: {year})?|may {year})|(?:in|during|since) {year})(?:['’]s)?\b"
    ))
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Window {
    pub days: Days,
    pub label: String,
}

impl Window {
    fn new(first: Date, last: Date) -> Self {
        Self { days: Days { first, last }, label: format!("{first} to {last}") }
    }

    pub fn all(as_of: Date) -> Self {
        Self { days: Days { first: Date::MIN, last: as_of }, label: format!("all data to {as_of}") }
    }

    /// Moved to whole periods, where the items' figures are those.
    pub fn fitted_to(&self, catalogue: &Catalogue, items: &[usize]) -> Self {
        if self.days.first == Date::MIN || self.days.first > self.days.last {
            return self.clone();
        }
        match catalogue.whole_periods(items, self.days) {
            Some((grain, days)) => {
                let mut fitted = Self::new(days.first, days.last);
                if fitted != *self {
                    fitted.label += &format!(" (the data is by {})", grain.name());
                }
                fitted
            }
            None => self.clone(),
        }
    }
}

/// `time` is one match of [`TIME`], in lower case.
pub fn read(time: &str, as_of: Date) -> Option<Window> {
    let words: Vec<&str> = time.split(' ').collect();
    let (first, last) = days(&words, as_of)?;
    let last = if words[0] == "since" { as_of } else { last };
    let window = Window::new(first, if first <= as_of { last.min(as_of) } else { last });
    Some(if first > as_of {
        Window { label: format!("{} (after the data ends)", window.label), ..window }
    } else {
        window
    })
}

/// The first and the last day of "last week" or "may 2024".
pub fn days_named(time: &str, as_of: Date) -> Option<(Date, Date)> {
    days(&time.split(' ').collect::<Vec<_>>(), as_of)
}

fn days(words: &[&str], as_of: Date) -> Option<(Date, Date)> {
    let period = |grain: Grain, index: i32| (grain.first_day(index), grain.last_day(index));
    let year = |year: i16| Date::new(year, 1, 1).ok().zip(Date::new(year, 12, 31).ok());
    let grain = |unit: &str| Grain::ALL.into_iter().find(|grain| grain.name() == unit);
    // A period that ends on the data's last day is over, and so is "last".
    let next_day = as_of.tomorrow().ok()?;
    match *words {
        ["yesterday"] => Some((as_of, as_of)),
        ["this", "year"] | ["year", "to", "date"] => year(as_of.year()),
        ["last" | "past" | "previous", "year"] => year(next_day.year() - 1),
        ["this", unit] => grain(unit).map(|grain| period(grain, grain.index(as_of))),
        ["last" | "past" | "previous", unit] => grain(unit).map(|grain| period(grain, grain.index(next_day) - 1)),
        [_, count, unit] if unit.starts_with(char::is_alphabetic) => {
            let count = (number(count)? as i64).clamp(1, 5000);
            let span = match unit.trim_end_matches('s') {
                "day" => count.days(),
                "week" => count.weeks(),
                "month" => count.months(),
                "quarter" => (3 * count).months(),
                _ => count.years(),
            };
            Some((next_day.checked_sub(span).ok()?, as_of))
        }
        ["in" | "for" | "during" | "since", ref rest @ ..] => days(rest, as_of),
        [day] if day.contains('-') => day.parse().ok().map(|day| (day, day)),
        [digits] if digits.starts_with(|c: char| c.is_ascii_digit()) => year(digits.parse().ok()?),
        [name, ref named_year @ ..] => {
            let (grain, month) = match name.strip_prefix('q') {
                Some(quarter) => (Grain::Quarter, quarter.parse::<i8>().ok()? * 3 - 2),
                None => (Grain::Month, MONTHS.split('|').position(|month| month == name)? as i8 + 1),
            };
            let year = named_year
                .first()
                .map_or(Some(as_of.year() - i16::from(month > as_of.month())), |year| year.parse().ok())?;
            Some(period(grain, grain.index(Date::new(year, month, 1).ok()?)))
        }
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_runs_back_from_the_last_day_of_the_data() {
        for (text, expected) in [
            ("last month", "2011-11-01 to 2011-11-30"),
            ("last week", "2011-11-28 to 2011-12-04"),
            ("this month", "2011-12-01 to 2011-12-09"),
            ("the past two weeks", "2011-11-26 to 2011-12-09"),
            ("in May", "2011-05-01 to 2011-05-31"),
            ("December 2010", "2010-12-01 to 2010-12-31"),
            ("since Q3", "2011-07-01 to 2011-12-09"),
            ("in 2010", "2010-01-01 to 2010-12-31"),
        ] {
            let time = TIME.captures(text).unwrap()[1].to_lowercase();
            assert_eq!(read(&time, jiff::civil::date(2011, 12, 9)).unwrap().label, expected, "{text}");
        }
    }
}
