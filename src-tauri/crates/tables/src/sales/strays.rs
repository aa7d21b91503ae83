//! Mends two faults of dates: a lone one that is far from all others, and the 53rd week of a retail year.

use std::collections::BTreeSet;

use almanac_domain::{ItemLines, SaleLine, add_days, days_between};
use jiff::civil::{Date, Weekday};

use crate::problems::Problems;

/// More days than this, far from the rest, are a part of the history.
const MOST_STRAY_DAYS: usize = 3;

/// Leaves out the lines of a mistyped year, which would else stretch the history over decades.
pub fn remove_far_dates(
    items: &mut Vec<ItemLines<SaleLine>>,
    days: &mut BTreeSet<Date>,
    today: Date,
    problems: &mut Problems,
) {
    let all: Vec<Date> = days.iter().copied().collect();
    let (mut first, mut last) = (0, all.len().saturating_sub(1));
    let median = |first: usize, last: usize| all[(first + last) / 2];
    for strays in 1..=MOST_STRAY_DAYS.min(all.len().saturating_sub(1) / 2) {
        let (late, early) = (all.len() - strays, strays);
        // Twice the way from the middle to the other end would double the history.
        let far = |gap: i32, half: i32| gap > (3 * 366).max(4 * half);
        let gap = days_between(all[late - 1], all[late]);
        if gap > 92 && all[late] > add_days(today, 31) || far(gap, days_between(median(0, late - 1), all[late - 1])) {
            last = late - 1;
        }
        if far(days_between(all[early - 1], all[early]), days_between(all[early], median(early, all.len() - 1))) {
            first = early;
        }
    }
    if all.is_empty() || first == 0 && last == all.len() - 1 {
        return;
    }
    let kept = all[first]..=all[last];
    let lines = || items.iter().flat_map(|item| &item.lines);
    let strays = lines().filter(|line| !kept.contains(&line.day)).count();
    if strays > 1 && strays * 10 > lines().count() {
        return;
    }
    for line in lines().filter(|line| !kept.contains(&line.day)) {
        let (day, from, to) = (line.day, kept.start(), kept.end());
        problems.add(line.line, || {
            format!("the date {day} is far from all others ({from} to {to}), so the row is left out. Correct it.")
        });
    }
    items.iter_mut().for_each(|item| item.lines.retain(|line| kept.contains(&line.day)));
    items.retain(|item| !item.lines.is_empty());
    days.retain(|day| kept.contains(day));
}

/// A week 53 that the ISO calendar lacks arrives dated on the Sunday after week 52's Monday. If it is a whole week and
/// week 1 follows, the weeks before it move back by one, so that none is counted on top of another.
pub fn place_leap_weeks(items: &mut [ItemLines<SaleLine>], days: &mut BTreeSet<Date>, warnings: &mut Vec<String>) {
    let leaps: Vec<Date> = days.iter().copied().filter(|day| day.weekday() == Weekday::Sunday).collect();
    let mut moved = 0;
    for leap in leaps.into_iter().rev() {
        let (year, leap) = (add_days(leap, -6).year(), add_days(leap, -moved));
        let units = |day: Date| {
            items.iter().flat_map(|item| &item.lines).filter(|it| it.day == day).map(|it| it.units).sum::<f64>()
        };
        let (before, next) = (add_days(leap, -6), add_days(leap, 1));
        // A spreadsheet's week 53 is the last days of December, and its week 1 the rest of that week.
        let usual = units(before).max(units(add_days(next, 7)));
        let whole = days.contains(&next) && units(leap) + units(next) > 1.4 * usual;
        let place = |day: Date| match () {
            () if day == leap => {
                if whole {
                    before
                } else {
                    next
                }
            }
            () if day < leap && whole => add_days(day, -7),
            () => day,
        };
        items.iter_mut().flat_map(|item| &mut item.lines).for_each(|line| line.day = place(line.day));
        *days = days.iter().map(|day| place(*day)).collect();
        moved += if whole { 7 } else { 0 };
        warnings.push(match whole {
            true => format!("{year} has a week 53 only in a retail calendar, so its weeks are dated one week earlier."),
            false => format!("{year} has no week 53 in the ISO calendar, so that week is dated {next}."),
        });
    }
}
