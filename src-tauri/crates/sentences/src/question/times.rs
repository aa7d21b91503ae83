//! The period of a question, and the one that it is compared with.

use almanac_domain::{Days, DemandQuery, Measure, TimeUnit, add_days};
use jiff::civil::Date;

use super::Problem;
use super::reader::Reader;
use super::words::{State, Word};
use crate::language::{Meaning, Tense, Unit, When, YearPart, earlier};

#[derive(Debug, Default)]
pub struct Times {
    pub period: Option<Days>,
    pub compare_to: Option<Days>,
    pub rolls_by: Option<TimeUnit>,
    /// Several periods that adjoin were named: each gets its row.
    pub rows: Option<TimeUnit>,
    /// The earlier of two was named first, so "more" means a fall.
    pub is_reversed: bool,
    /// "Ever" lifts a follow-up's period.
    pub is_lifted: bool,
    pub is_ahead: bool,
}

/// `base` is the query that a follow-up edits.
pub fn read(reader: &mut Reader, base: Option<&DemandQuery>) -> Result<Times, Problem> {
    let catalogue = reader.known.catalogue;
    let visit_day = catalogue
        .visit_days
        .filter(|_| reader.says_measure(&[Measure::Visits, Measure::UniqueVisitors, Measure::PeakHour]));
    let as_of =
        visit_day.map(|days| days.last).or(catalogue.as_of).unwrap_or_else(|| jiff::ZonedDateTime::now().date());
    let tense = tense(reader, base);
    let asks_change = reader.says(|word| matches!(word, Word::Rise | Word::Fall | Word::Change));
    let compares = asks_change || reader.find(|word| matches!(word, Word::Versus | Word::Compare(_))).is_some();
    let (mut whens, written) = take_whens(reader, tense);
    let mut times = Times { is_lifted: whens.contains(&When::Always), ..Times::default() };
    whens.retain(|when| *when != When::Always);
    // "March against March a year ago"
    whens.dedup();
    let is_series = reader.says(|word| matches!(word, Word::Every(_) | Word::Trend));
    if let [When::Between(first, last)] = &whens[..]
        && asks_change
        && !is_series
        && !matches!(**first, When::Named(YearPart::Day(..), _) | When::EdgeOf(..))
    {
        whens = vec![(**last).clone(), (**first).clone()];
    }
    if whens.len() > 1 || base.is_some_and(|base| base.period.is_some()) {
        whens
            .iter_mut()
            .filter(|when| matches!(when, When::Preceding(..)))
            .for_each(|when| *when = When::Earlier(None));
    }
    share_years(&mut whens, base.filter(|base| compares || base.rolls_by.is_none()), as_of);

    let (relative, own): (Vec<When>, Vec<When>) =
        whens.into_iter().partition(|when| matches!(when, When::Earlier(_) | When::SameDaysIn(_)));
    times.rolls_by = own.first().and_then(When::rolls_by).filter(|_| own.iter().all(|when| when.rolls_by().is_some()));
    times.is_ahead =
        own.iter().any(|when| matches!(when, When::Ahead(..) | When::Calendar(_, 1..) | When::InYear(_, 1..)));
    let no_such_date = || Problem::NoSuchDate(written.join(" … "));
    let mut days = Vec::new();
    for when in &own {
        days.push(when.days(as_of, tense).ok_or_else(no_such_date)?);
    }
    let held = base.and_then(|base| base.period);
    if let [when] = &relative[..] {
        let step = if let When::Earlier(unit) = when { *unit } else { Some(TimeUnit::Year) };
        // Alone, "year on year" is about this year, and "the previous month" is last month.
        let usual = match step {
            Some(TimeUnit::Year) => Some(When::Calendar(TimeUnit::Year, 0)),
            unit => unit.map(|unit| When::Calendar(unit, -1)),
        };
        let is_alone = days.is_empty() && held.is_none();
        let from = days
            .first()
            .copied()
            .or(held)
            .or(usual.and_then(|when| when.days(as_of, tense)))
            .ok_or_else(no_such_date)?;
        let other = match when {
            When::SameDaysIn(year) => in_year(from, *year),
            _ => earlier(bounded(from, as_of), step),
        };
        let is_on_its_own = days.is_empty() && !compares && !written.iter().any(|text| is_comparison(text));
        days = match (is_on_its_own, is_alone) {
            (true, true) if step != Some(TimeUnit::Year) => vec![from],
            (true, _) => vec![other.ok_or_else(no_such_date)?],
            _ if days.len() > 1 => return Err(Problem::Unplaced(written)),
            _ => vec![from, other.ok_or_else(no_such_date)?],
        };
    } else if relative.len() > 1 {
        return Err(Problem::Unplaced(written));
    } else if let ([named], Some(held), true) = (&days[..], held, compares && reader.has(&Word::Versus)) {
        days = vec![held, *named];
    }

    let mut sorted = days.clone();
    sorted.sort();
    if sorted.len() == 2 && sorted[0] == sorted[1] && compares {
        return Err(Problem::Unplaced(written));
    }
    sorted.dedup();
    let adjoins = sorted.windows(2).all(|pair| add_days(pair[0].last, 1) == pair[1].first);
    let is_ranked = reader.says(|word| matches!(word, Word::Rank(..) | Word::Sellers(_)));
    match sorted[..] {
        [] => {}
        [only] => times.period = Some(only),
        [first, .., last] if adjoins && relative.is_empty() && (!compares || sorted.len() > 2) => {
            times.period = Some(Days { first: first.first, last: last.last });
            times.rows = TimeUnit::ALL.into_iter().find(|unit| unit.days(unit.index(first.first)) == first);
        }
        [first, last] if compares || !is_ranked => {
            (times.period, times.compare_to, times.is_reversed) = (Some(last), Some(first), days[0] == first);
        }
        _ => return Err(Problem::Unplaced(written)),
    }
    if asks_change
        && !is_series
        && times.compare_to.is_none()
        && base.is_none_or(|base| base.compare_to.is_none() || times.period.is_some())
    {
        let usual = When::Calendar(TimeUnit::Month, -1);
        if times.period.or(held).is_none() {
            times.rolls_by = usual.rolls_by();
        }
        let period = times.period.or(held).or(usual.days(as_of, tense)).ok_or_else(no_such_date)?;
        (times.period, times.compare_to) =
            (Some(period), Some(earlier(bounded(period, as_of), None).ok_or_else(no_such_date)?));
    }
    Ok(times)
}

fn is_comparison(text: &str) -> bool {
    let text = text.to_lowercase().replace('-', " ");
    [" on ", " over ", "yoy", "mom", "qoq"].iter().any(|word| text.contains(word))
}

fn bounded(days: Days, as_of: Date) -> Days {
    if days.last == Date::MAX { Days { last: as_of, ..days } } else { days }
}

fn in_year(days: Days, year: i16) -> Option<Days> {
    let years = i32::from(year - days.first.year());
    let end = TimeUnit::Year.moved(add_days(days.last, 1), years)?;
    Some(Days { first: TimeUnit::Year.moved(days.first, years)?, last: add_days(end, -1) })
}

fn tense(reader: &Reader, base: Option<&DemandQuery>) -> Tense {
    use Measure::*;
    let ahead = [Forecast, ForecastRevenue, OnOrder, OnOrderValue, NextDue, RunOutDate];
    let is_of_sales =
        reader.says(|word| matches!(word, Word::Sales | Word::Sold | Word::Sellers(_) | Word::Measure(Revenue)));
    let is_future = reader.says_measure(&[Forecast])
        || reader.says(|word| matches!(word, Word::Future | Word::State(State::RunningOut)))
        || (!is_of_sales
            && (reader.says_measure(&ahead)
                || base.is_some_and(|base| base.measures.first().is_some_and(|it| ahead.contains(it)))));
    if is_future { Tense::Future } else { Tense::Past }
}

/// With the words that they were written in. "For three months" and "within ten days" run from the last day.
fn take_whens(reader: &mut Reader, tense: Tense) -> (Vec<When>, Vec<String>) {
    let (mut whens, mut written) = (Vec::new(), Vec::new());
    let is_of_now = !reader.says(|word| {
        matches!(word, Word::Sales | Word::Sold | Word::Earn | Word::Measure(Measure::Revenue) | Word::Sellers(_))
    });
    for place in reader.places() {
        let follows_comparison = matches!(reader.word_before(place), Some(Word::Compare(_)));
        let when = match reader.at(place) {
            // "Stock today" is just the stock.
            Some(Meaning::Time(When::Calendar(TimeUnit::Day, 0)))
                if is_of_now && tense == Tense::Past || reader.says_measure(&[Measure::Margin]) =>
            {
                None
            }
            Some(Meaning::Time(when)) => Some(when.clone()),
            Some(Meaning::Amount(amount)) => {
                let Unit::Time(unit) = amount.unit else { continue };
                let is_rate = ["a", "an"].contains(&reader.phrases[place].words.split(' ').next().unwrap_or(""))
                    && !reader.is_led_by(place, &["for", "in"])
                    && !follows_comparison;
                if is_rate || amount.value.fract() != 0.0 || matches!(reader.word_before(place), Some(Word::Rank(..))) {
                    continue;
                }
                let count = amount.value as i32;
                Some(if tense == Tense::Future { When::Ahead(unit, count) } else { When::Trailing(unit, count) })
            }
            _ => continue,
        };
        // "Over the past year" and "within a week" compare nothing.
        let is_preposition = follows_comparison
            && (["over", "within"].contains(&&*reader.phrases[place - 1].words) || reader.amount(place).is_some());
        let is_ratio = whens.len() == 1
            && reader.phrases[place.saturating_sub(1)].words == "over"
            && reader.at(place.saturating_sub(2)).is_none();
        if is_preposition && !is_ratio {
            reader.take(place - 1);
        }
        // "By Friday"
        let is_deadline = tense == Tense::Future && reader.word_before(place) == Some(&Word::By);
        written.push(reader.written(place));
        reader.take(place);
        whens.extend(when.map(|when| if is_deadline { When::Until(Box::new(when)) } else { when }));
    }
    (whens, written)
}

/// "October against November 2025" and "October, this year and last" name a year once for both.
fn share_years(whens: &mut Vec<When>, base: Option<&DemandQuery>, as_of: Date) {
    let whole_year = |when: &When| match when {
        When::Named(YearPart::Whole, year) => *year,
        When::Calendar(TimeUnit::Year, offset) => Some(as_of.year() + *offset as i16),
        _ => None,
    };
    let (years, parts): (Vec<When>, Vec<When>) = whens.iter().cloned().partition(|when| whole_year(when).is_some());
    let years = Vec::from_iter(years.iter().filter_map(whole_year));
    let is_bare = |when: &When| matches!(when, When::Named(_, None));
    let held = base.and_then(|base| base.period).filter(|days| days.count() <= 366);
    match (&parts[..], &years[..]) {
        ([When::Named(part, None)], [_, _]) => {
            *whens = years.iter().map(|year| When::Named(*part, Some(*year))).collect()
        }
        ([When::Earlier(_) | When::SameDaysIn(_)], _) => {}
        ([part], [year]) => {
            let own = part.days(as_of, Tense::Past).map(|days| days.first.year());
            *whens = match part {
                When::Named(part, None)
                    if own == Some(*year)
                        || whens.first().is_some_and(|first| matches!(first, When::Named(YearPart::Whole, _))) =>
                {
                    vec![When::Named(*part, Some(*year))]
                }
                _ if own == Some(*year) => vec![part.clone()],
                _ => vec![part.clone(), When::SameDaysIn(*year)],
            };
        }
        // After "October", "and last year?" is that October.
        ([], [year])
            if held.is_some_and(|days| days.count() < 365 && days.first.year() != *year)
                && matches!(whens[0], When::Calendar(_, -1)) =>
        {
            *whens = vec![When::SameDaysIn(*year)];
        }
        (_, []) if parts.iter().any(is_bare) => {
            // In "March against March 2025", the bare one is another March.
            let is_other = |part: &YearPart| !parts.contains(&When::Named(*part, None));
            let named = parts.iter().find_map(|when| {
                if let When::Named(part, year) = when { year.filter(|_| is_other(part)) } else { None }
            });
            let Some(year) =
                named.or(held.map(|days| days.first.year()).filter(|year| *year < as_of.year() && parts.len() == 1))
            else {
                return;
            };
            for when in whens {
                if let When::Named(_, bare @ None) = when {
                    *bare = Some(year);
                }
            }
        }
        _ => {}
    }
}
