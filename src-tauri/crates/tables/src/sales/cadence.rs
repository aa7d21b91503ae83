//! Tells weekly, monthly and quarterly figures from order lines, and dates the periods that have no dates.

use std::collections::BTreeSet;

use almanac_domain::{Error, Grain, ItemLines, Result, SaleLine, Sales, add_days};
use jiff::civil::{Date, Weekday};

use crate::dates::Spelled;
use crate::words::{any_listed, words};
use crate::{Choices, Doubt, Unsettled};

/// How a file names its periods. All its rows must do so alike.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Naming {
    Days,
    Periods(Grain),
    Yearless(Grain),
    Numbered(Option<Grain>),
}

/// The naming, and the day. For an undated period the day only carries its number, until [`settle`] dates it.
pub fn place(spelled: Spelled) -> Option<(Naming, Date)> {
    let numbered = |number: u32| Grain::Day.first_day(number as i32);
    match spelled {
        Spelled::Day(day) => Some((Naming::Days, day)),
        Spelled::Period(grain, day) => Some((Naming::Periods(grain), day)),
        Spelled::Yearless(grain, number) => Some((Naming::Yearless(grain), numbered(number))),
        Spelled::Numbered(grain, number) => Some((Naming::Numbered(grain), numbered(number))),
        Spelled::Open(_) => None,
    }
}

pub struct Evidence<'a> {
    pub naming: Naming,
    /// Every day that the file names, with or without figures.
    pub days: &'a BTreeSet<Date>,
    /// The header over the dates, or one of the period columns.
    pub header: &'a str,
    /// The dates head columns, so they are periods however few they are.
    pub columns: bool,
    /// Some dates have a time of day, as orders do.
    pub timed: bool,
}

fn spacing(evidence: &Evidence) -> Option<Grain> {
    let days = evidence.days;
    let first = *days.first()?;
    let header = words(evidence.header);
    let weeks = any_listed("week wk weekly kw woche semaine semana settimana tydzien vecka uge uke wc we", &header);
    let periods =
        evidence.columns || weeks || any_listed("period periode periodo month monat mois mes quarter", &header);
    if evidence.timed || days.len() < if periods { 1 } else { 3 } {
        return None;
    }
    let all = |test: &dyn Fn(&Date) -> bool| days.iter().all(test);
    let next = |grain: Grain| {
        days.iter().zip(days.iter().skip(1)).filter(|(a, b)| grain.index(**b) - grain.index(**a) == 1).count()
    };
    let same_day = all(&|day| day.day() == first.day())
        && (first.day() == 1 || days.len() > 2 && next(Grain::Month) + 1 == days.len());
    if !(weeks && days.len() == 1) && (same_day || all(&|day| *day == day.last_of_month())) {
        let quarters = days.len() > 1 && all(&|day| day.month() % 3 == first.month() % 3);
        return Some(if quarters { Grain::Quarter } else { Grain::Month });
    }
    let regular = days.len() > 1 && (periods || next(Grain::Week) * 2 >= days.len());
    (all(&|day| day.weekday() == first.weekday()) && (weeks || regular)).then_some(Grain::Week)
}

fn redate(items: &mut [ItemLines<SaleLine>], to: impl Fn(Date) -> Date) {
    items.iter_mut().flat_map(|item| &mut item.lines).for_each(|line| line.day = to(line.day));
}

pub fn settle(
    mut items: Vec<ItemLines<SaleLine>>,
    evidence: &Evidence,
    choices: &Choices,
    today: Date,
    warnings: &mut Vec<String>,
) -> Result<Result<Sales, Doubt>> {
    let own = match evidence.naming {
        Naming::Days => spacing(evidence),
        Naming::Periods(grain) | Naming::Yearless(grain) | Naming::Numbered(Some(grain)) => Some(grain),
        Naming::Numbered(None) if choices.period.is_some() => choices.period,
        Naming::Numbered(None) => {
            let question = format!("The periods are only numbered ('{}'). How long is each?", evidence.header);
            return Ok(Err(Doubt::new(Unsettled::Period, question, ["day", "week", "month", "quarter"])));
        }
    };
    let grain = choices.period.or(own.filter(|own| *own != Grain::Day)).unwrap_or(Grain::Week);
    let undated = matches!(evidence.naming, Naming::Yearless(_) | Naming::Numbered(_));
    match own {
        Some(own) if grain < own && (evidence.naming != Naming::Days || evidence.columns) => {
            let (own, chosen) = (own.name(), grain.name());
            return Err(Error::invalid(format!(
                "The file has a figure for each {own}, which cannot be split by {chosen}. Choose {own}, or no period."
            )));
        }
        Some(own) if grain < own => {
            warnings.push(format!("The dates are a {} apart, so most {}s have no sales.", own.name(), grain.name()))
        }
        Some(own) if undated => date(&mut items, own, evidence, choices, today, warnings)?,
        Some(own) => align(&mut items, own, evidence, warnings)?,
        None => {}
    }
    if let Some(last) = evidence.days.last().filter(|last| !undated && **last > add_days(today, 31)) {
        warnings
            .push(format!("The dates run to {last}, which is in the future. Check that the file holds no forecast."));
    }
    let whole_periods = own == Some(grain) && grain != Grain::Day;
    let (currency, locations, details) = Default::default();
    Ok(Ok(Sales {
        grain,
        whole_periods,
        undated: undated && choices.start.is_none(),
        currency,
        locations,
        details,
        items,
    }))
}

/// Moves each figure to the first day of its period.
fn align(
    items: &mut [ItemLines<SaleLine>],
    grain: Grain,
    evidence: &Evidence,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let days = evidence.days;
    let step = days.iter().zip(days.iter().skip(1)).map(|(a, b)| grain.index(*b) - grain.index(*a)).min();
    match step {
        Some(step) if grain != Grain::Week && evidence.columns && step >= 12 => {
            return Err(Error::bad_input(format!(
                "Columns such as '{}' are years apart, or are days without a year. Head them with full dates, by week, \
                 month or quarter.",
                evidence.header
            )));
        }
        Some(step) if step > 1 && days.len() > 2 => {
            warnings.push(format!(
                "The figures are at least {step} {}s apart. Those between count as no sales.",
                grain.name()
            ));
        }
        _ => {}
    }
    let weekday = days.first().map(|day| day.weekday()).filter(|day| grain == Grain::Week && *day != Weekday::Monday);
    // A week goes to the week from Monday that holds most of its days.
    let header = words(evidence.header);
    let shift = match weekday {
        Some(_) if any_listed("start starting beginning commencing wc of", &header) => 3,
        Some(_) if any_listed("end ending ended we", &header) => -3,
        _ => 0,
    };
    if let Some(weekday) = weekday {
        warnings.push(format!("The file dates its weeks on {weekday:?}s. They are kept whole, and dated on Mondays."));
    }
    redate(items, |day| grain.start_of(add_days(day, shift)));
    Ok(())
}

fn date(
    items: &mut [ItemLines<SaleLine>],
    grain: Grain,
    evidence: &Evidence,
    choices: &Choices,
    today: Date,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let number = |day: Option<&Date>| day.map_or(0, |day| Grain::Day.index(*day));
    let (first, last) = (number(evidence.days.first()), number(evidence.days.last()));
    // Named months keep their names, so that the seasons stay true.
    let cycle = match evidence.naming {
        Naming::Yearless(Grain::Month) => 12,
        Naming::Yearless(_) => 4,
        _ => 1,
    };
    let misfit = |index: i32, number: i32| (index - (number - 1)).rem_euclid(cycle);
    let name = grain.name();
    let shift = match start(choices)? {
        Some(start) if misfit(grain.index(start), first) != 0 => {
            return Err(Error::invalid(format!(
                "The start, {start}, is not in the {name} that the file begins with. Give a day in it."
            )));
        }
        Some(start) => grain.index(start) - first,
        None => {
            let latest = grain.index(today) - 1;
            let shift = latest - misfit(latest, last) - last;
            let (from, to) = (grain.first_day(first + shift), grain.first_day(last + shift));
            warnings.push(format!(
                "The {name}s have no dates, so they are taken to run from {from} to the {name} of {to}. Give the \
                 first one's date if that is wrong."
            ));
            shift
        }
    };
    redate(items, |day| grain.first_day(Grain::Day.index(day) + shift));
    Ok(())
}

pub fn start(choices: &Choices) -> Result<Option<Date>> {
    let parse = |text: &String| match crate::dates::parse(text.trim(), None) {
        Some(Spelled::Day(day) | Spelled::Period(_, day)) => Ok(day),
        _ => Err(Error::invalid(format!("The start '{text}' is not a date. Write it as YYYY-MM-DD."))),
    };
    choices.start.as_ref().map(parse).transpose()
}
