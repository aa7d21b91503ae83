//! Whether a cell is the figure that a sentence speaks of, and if not, how it differs.

use almanac_domain::{Aspect, Days, Dimension, Measure, RecordKind};
use almanac_text::content_stems;
use jiff::civil::Date;

use super::cells::{Cell, Held, Label};
use super::groups::NamedGroup;
use super::measures::NamedMeasure;
use super::periods::{NamedPeriod, Period};
use super::reading::Place;
use crate::{Pattern, pattern};

static MEAN: Pattern = pattern!(r"\b(?:averag\w+|mean|typical\w*)\b");
static RATE: Pattern =
    pattern!(r"\b(?:per|each|every|daily|weekly|monthly|an? (?:day|week|month|quarter|year|item))\b|/");
static RANK: Pattern = pattern!(r"\b(?:rank\w*|place[ds]?|position|number|no|[0-9]+(?:st|nd|rd|th))\b|#");
static NEGATIVE: Pattern = pattern!(r"\b(?:los[st]|negative|minus|short)\b");

/// What was said before the sentence, for "It sold 412."
pub struct Context<'a> {
    /// In order.
    pub named: &'a [NamedGroup],
    /// The question and the answer so far.
    pub text: &'a str,
    pub data_ends: Option<Date>,
}

/// Whether `stated` is `held`, rounded to the digits that it is written with.
pub fn is_rounded_from(place: &Place, stated: f64, held: f64) -> bool {
    let digits: String = place.written().chars().filter(|c| c.is_ascii_digit() || *c == '.').collect();
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // In "1.2 million", the last digit stands for 100,000.
    let scale = digits.parse::<f64>().ok().filter(|number| *number > 0.0).map_or(1.0, |number| stated / number);
    let mut step = scale / 10f64.powi(decimals as i32);
    if place.is_hedged() && decimals == 0 {
        let kept = digits.trim_end_matches('0').len().max(2);
        step *= 10f64.powi(digits.len().saturating_sub(kept) as i32);
    }
    (held.abs() - stated).abs() <= step / 2.0 + 1e-9
}

/// Each is absent where the cell agrees with the sentence.
pub fn differences(place: &Place, cell: &Cell, context: &Context) -> [Option<String>; 4] {
    [
        other_group(place, cell, context),
        other_measure(place, cell),
        other_period(place, cell, context),
        other_way(place, cell),
    ]
}

pub fn other_group(place: &Place, cell: &Cell, context: &Context) -> Option<String> {
    let (table, own) = (cell.table, &cell.row.labels);
    let named = place.groups();
    let is = |group: &NamedGroup, label: &Label| group.values.contains(&label.value);
    let is_of_item = own.iter().chain(&table.kept).any(|label| label.dimension == Dimension::Item);
    for group in &named {
        let kept: Vec<&Label> = table.kept.iter().filter(|label| label.dimension == group.dimension).collect();
        let written = |it: &Label| place.sentence.groups.iter().chain(&place.lead.groups).any(|group| is(group, it));
        let agrees = if group.is_left_out {
            table.left_out.iter().any(|label| is(group, label))
        } else if own.iter().any(|label| label.dimension == group.dimension) {
            own.iter().any(|label| is(group, label))
        } else if kept.is_empty() {
            // An item's category or supplier may be named beside it.
            let is_by_name =
                table.kept.iter().any(|it| it.dimension == Dimension::Name && is_in(it, &place.sentence.text));
            is_by_name && group.dimension.is_of_item()
                || is_of_item && group.dimension.is_of_item() && group.dimension != Dimension::Item
                || own.iter().chain(&table.kept).any(|label| is(group, label))
        } else {
            kept.iter().any(|label| is(group, label)) && kept.iter().all(|label| written(label))
        };
        if !agrees {
            return Some(format!("is the figure of {}", whose(cell)));
        }
    }
    // One row of several must be named, and so must what the query was narrowed to.
    let is_unnamed = |label: &Label| {
        if named.iter().any(|group| is(group, label)) || is_in(label, &place.sentence.text) {
            return false;
        }
        let latest = context.named.iter().rfind(|group| group.dimension == label.dimension);
        place.is_total() || !latest.is_some_and(|group| is(group, label))
    };
    let is_unsaid = |label: &Label| {
        let mut said = context.named.iter().chain(&place.sentence.groups);
        !said.any(|group| is(group, label)) && !is_in(label, context.text) && !is_in(label, &place.sentence.text)
    };
    let is_one_of_several = |label: &&Label| {
        let mut others = table.rows.iter().flat_map(|row| &row.labels);
        others.any(|other| other.dimension == label.dimension && other.value != label.value)
    };
    let is_narrowed = own.is_empty() && !table.kept.is_empty() && table.kept.iter().all(is_unsaid);
    (own.iter().filter(is_one_of_several).any(is_unnamed) || is_narrowed)
        .then(|| format!("is the figure of {} alone", whose(cell)))
}

/// By any word of its name.
fn is_in(label: &Label, text: &str) -> bool {
    let stems = content_stems(&label.name);
    stems.is_empty() || !stems.is_disjoint(&content_stems(text))
}

pub fn whose(cell: &Cell) -> String {
    let labels = if cell.row.labels.is_empty() { &cell.table.kept } else { &cell.row.labels };
    if labels.is_empty() {
        return "everything together".to_owned();
    }
    labels.iter().map(|label| format!("“{}”", label.name)).collect::<Vec<_>>().join(" and ")
}

pub fn is_named_measure(place: &Place, cell: &Cell) -> bool {
    let named = place.measures();
    let is_forecast = matches!(cell.measure, Measure::Forecast | Measure::ForecastRevenue);
    // Under the heading "Forecast", sales and revenue are those to come.
    let foresees = |word: &NamedMeasure| word.measures.contains(&Measure::ForecastRevenue);
    let past = if cell.measure == Measure::Forecast { Measure::Units } else { Measure::Revenue };
    named.is_empty()
        || named.contains(&cell.measure)
        || is_forecast && named.contains(&past) && place.lead.measures.iter().any(foresees)
}

fn other_measure(place: &Place, cell: &Cell) -> Option<String> {
    let (aspect, texts) = (cell.field().aspect, [&place.sentence.text, &place.lead.text]);
    let is_percent =
        place.unit == Some("%") || cell.is_percent() && place.unit.is_none() && place.clause().contains('%');
    let is_written_so = match aspect {
        Aspect::Rank => place.unit.is_none() && !place.is_money() && RANK.is_match(place.clause()),
        _ if cell.is_percent() => is_percent,
        _ => !is_percent && place.suits(cell.measure),
    };
    let is_mean = cell.table.figures.query.mean_per.is_some();
    let agrees = is_written_so
        && is_named_measure(place, cell)
        && if cell.is_change() { place.may_be_change() } else { !place.is_change() };
    if !agrees {
        return Some(format!("stands under “{}”", cell.heading()));
    }
    if is_mean && !texts.iter().any(|text| MEAN.is_match(text) || RATE.is_match(text)) {
        return Some("is an average".to_owned());
    }
    (!is_mean && cell.measure.is_sum() && MEAN.is_match(place.clause())).then(|| "is a sum, and no average".to_owned())
}

pub fn other_period(place: &Place, cell: &Cell, context: &Context) -> Option<String> {
    let is_timeless = matches!(cell.measure.records(), RecordKind::Stock | RecordKind::Terms);
    if is_timeless || matches!(cell.held(), Held::Day(_)) {
        return None;
    }
    let (named, query) = (place.periods(), &cell.table.figures.query);
    let is_before = cell.field().aspect == Aspect::Before;
    let Some(days) = cell.days() else {
        let is_limited = named.iter().any(|period| !period.is_bound() && period.period != Period::Earlier);
        return (is_limited && cell.measure.records() != RecordKind::OpenOrders)
            .then(|| "is of all the data, and of no one period".to_owned());
    };
    // A month at the edge of the query is held in part.
    let part = query.period.filter(|_| !is_before).and_then(|period| period.overlap(days)).unwrap_or(days);
    // The days that were asked for may have been fitted to the data's first day, or to its whole weeks.
    let asked = match is_before {
        true => query.compare_to.filter(|asked| (asked.count() - days.count()).abs() <= 7),
        false => query.period.filter(|_| cell.row.days.is_none()),
    };
    let is_meant = |period: &&NamedPeriod| {
        let is = |days: Days| period.is(days, context.data_ends);
        if asked.is_some_and(is) {
            return true;
        }
        if cell.is_change() {
            let Some(before) = query.compare_to else { return is(days) };
            let both = Days { first: before.first.min(days.first), last: before.last.max(days.last) };
            let is_earlier = period.period == Period::Earlier || period.holds(before) && !period.holds(days);
            return is(days) || is(both) || is_earlier;
        }
        match period.period {
            Period::Earlier => is_before || query.compare_to.is_none(),
            // "Against 380 last year" means the same days of it.
            _ => {
                is(days)
                    || is(part)
                    || is_before && period.holds(days) && !query.period.is_some_and(|it| period.holds(it))
            }
        }
    };
    // "October was the best month of 2026, with 275" names the row, and then all that it was chosen from.
    let is_whole = |period: &&NamedPeriod| query.period.is_some_and(|whole| period.is(whole, context.data_ends));
    let is_chosen = cell.row.days.is_some() && !named.is_empty() && named.iter().all(is_whole);
    let named = if is_chosen { place.sentence.periods.iter().collect() } else { named };
    let agrees = if named.is_empty() { !is_before || place.is_baseline() } else { named.iter().any(is_meant) };
    (!agrees).then(|| format!("is the figure for {} to {}", part.first, part.last))
}

fn other_way(place: &Place, cell: &Cell) -> Option<String> {
    let Held::Number(held) = cell.held() else { return None };
    let said = if cell.is_change() { place.sign().or(place.has_risen()) } else { place.has_risen() };
    if let Some(has_risen) = cell.has_risen().filter(|has_risen| said == Some(!has_risen)) {
        let verb = if cell.is_change() { "is" } else { "belongs to" };
        return Some(format!("{verb} a {}", if has_risen { "rise, and no fall" } else { "fall, and no rise" }));
    }
    let is_negative = place.sign() == Some(false) || held < 0.0 && NEGATIVE.is_match(place.clause());
    (!cell.is_change() && held != 0.0 && is_negative != (held < 0.0)).then(|| "has the other sign".to_owned())
}
