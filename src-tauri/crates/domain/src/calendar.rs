//! Periods and runs of days.

use jiff::SignedDuration;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Period 0 of every grain starts here: a Monday that is also the first of January.
const ORIGIN: Date = Date::constant(2001, 1, 1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grain {
    Day,
    /// From Monday.
    Week,
    Month,
    Quarter,
}

impl Grain {
    pub const ALL: [Self; 4] = [Self::Day, Self::Week, Self::Month, Self::Quarter];
    /// The first day of the period that holds `day`.
    pub fn start_of(self, day: Date) -> Date {
        self.first_day(self.index(day))
    }

    /// Consecutive periods have consecutive numbers, which are negative before 2001.
    pub fn index(self, day: Date) -> i32 {
        let days = || (day.duration_since(ORIGIN).as_secs() / 86_400) as i32;
        let months = || i32::from(day.year() - ORIGIN.year()) * 12 + i32::from(day.month()) - 1;
        match self {
            Self::Day => days(),
            Self::Week => days().div_euclid(7),
            Self::Month => months(),
            Self::Quarter => months().div_euclid(3),
        }
    }

    /// The inverse of [`index`](Self::index). It stops at the ends of the calendar.
    pub fn first_day(self, index: i32) -> Date {
        let index = i64::from(index);
        let month = |months: i64| {
            let year = i16::try_from(i64::from(ORIGIN.year()) + months.div_euclid(12)).ok();
            let day = year.and_then(|year| Date::new(year, months.rem_euclid(12) as i8 + 1, 1).ok());
            day.unwrap_or(if months < 0 { Date::MIN } else { Date::MAX })
        };
        match self {
            Self::Day => add_days(ORIGIN, index),
            Self::Week => add_days(ORIGIN, index * 7),
            Self::Month => month(index),
            Self::Quarter => month(index * 3),
        }
    }

    pub fn last_day(self, index: i32) -> Date {
        add_days(self.first_day(index + 1), -1)
    }

    /// The days of the period with this index.
    pub fn days(self, index: i32) -> Days {
        Days { first: self.first_day(index), last: self.last_day(index) }
    }

    pub fn mean_days(self) -> f64 {
        match self {
            Self::Day => 1.0,
            Self::Week => 7.0,
            Self::Month => 365.25 / 12.0,
            Self::Quarter => 365.25 / 4.0,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Week => "week",
            Self::Month => "month",
            Self::Quarter => "quarter",
        }
    }
}

/// A run of days, both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Days {
    #[ts(type = "string")]
    #[schemars(with = "String", description = "As 2026-10-01.")]
    pub first: Date,
    #[ts(type = "string")]
    #[schemars(with = "String")]
    pub last: Date,
}

impl Days {
    pub fn holds(self, day: Date) -> bool {
        self.first <= day && day <= self.last
    }

    pub fn count(self) -> i32 {
        days_between(self.first, self.last) + 1
    }

    /// The share of these days that lies in `other`.
    pub fn share_in(self, other: Self) -> f64 {
        self.overlap(other).map_or(0.0, |shared| f64::from(shared.count()) / f64::from(self.count()))
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self { first: self.first.max(other.first), last: self.last.min(other.last) };
        (shared.first <= shared.last).then_some(shared)
    }
}

pub fn days_between(first: Date, last: Date) -> i32 {
    (last.duration_since(first).as_secs() / 86_400) as i32
}

pub fn add_days(day: Date, days: i64) -> Date {
    day.saturating_add(SignedDuration::from_secs(days.saturating_mul(86_400)))
}
