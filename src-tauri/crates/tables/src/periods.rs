//! Finds the columns whose headers are periods, and tells runs of units from runs of money.

use crate::dates::{self, Spelled};
use crate::numbers::digits;
use crate::vocabulary::{self, NOT_UNITS, Terms};
use crate::words::{any_listed, listed, words};
use almanac_domain::Grain;

const UNITS: &str = "qty quantity units unit demand sold menge absatz quantite cantidad unidades pcs actual actuals";
const SALES: &str = "sales sale orders shipments usage volume ventes ventas sum of";

#[derive(Debug, Clone, PartialEq)]
pub struct PeriodColumn {
    pub column: usize,
    /// The header without the words around the period.
    pub label: String,
    pub spelled: Spelled,
}

/// Columns of one kind of period, with the same words around it.
#[derive(Debug, Clone)]
pub struct Run {
    pub columns: Vec<PeriodColumn>,
    pub hint: Option<Grain>,
    stem: Vec<String>,
    shape: (u8, Option<Grain>),
}

impl Run {
    /// Higher for a run that is more surely units.
    pub fn fit(&self) -> u8 {
        match () {
            () if any_listed(NOT_UNITS, &self.stem) || any_listed("total $", &self.stem) => 0,
            () if self.terms().has("money value revenue price cost forecast stock hand")
                || is_inbound(&self.terms()) =>
            {
                0
            }
            () if any_listed(UNITS, &self.stem) => 3,
            () if self.stem.iter().all(|word| listed(SALES, word)) => 2,
            () => 1,
        }
    }

    fn terms(&self) -> Terms {
        Terms::of(&self.stem.join(" "))
    }

    pub fn in_cases(&self) -> bool {
        self.terms().in_cases()
    }

    /// Whether the columns are spans such as the last 7 and 30 days, and no periods in a row.
    pub fn is_windows(&self) -> bool {
        let gap = |pair: &[PeriodColumn]| match (pair[0].spelled, pair[1].spelled) {
            (Spelled::Numbered(_, before), Spelled::Numbered(_, after)) => after.abs_diff(before) > 1,
            _ => false,
        };
        self.columns.len() <= 5 && self.columns.windows(2).any(gap)
    }

    pub fn same_periods(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

fn label(header: &str, hint: Option<Grain>) -> Option<(String, Spelled, Vec<String>)> {
    if let Some(spelled) = dates::parse(header, hint) {
        return Some((header.to_owned(), spelled, Vec::new()));
    }
    let all = words(header);
    let is_part = |word: &String| {
        digits(word).is_some() || dates::month_number(word).is_some() || dates::period_word(word).is_some()
    };
    let (first, last) = (all.iter().position(is_part)?, all.iter().rposition(is_part)?);
    let mut stem = [&all[..first], &all[last + 1..]].concat();
    if header.contains(['$', '€', '£', '%']) {
        stem.push("$".into());
    }
    let core = &all[first..=last];
    let spelled = dates::from_words(core, hint).or_else(|| match core {
        [number] if number.len() <= 3 && stem.iter().all(|word| listed(UNITS, word) || listed(SALES, word)) => {
            Some(Spelled::Numbered(None, digits(number)?))
        }
        _ => None,
    })?;
    Some((core.join(" "), spelled, stem))
}

fn is_inbound(terms: &Terms) -> bool {
    terms.has("due incoming transit po receipt") || terms.has("on") && terms.has("order")
}

/// A column of what arrives on one date, such as "Arrives 2024-04-15".
pub fn arrival(column: usize, header: &str) -> Option<PeriodColumn> {
    let (label, spelled, stem) = label(header, None)?;
    let terms = Terms::of(&stem.join(" "));
    let placed = !matches!(spelled, Spelled::Numbered(None | Some(Grain::Day), _));
    (placed && is_inbound(&terms) && !terms.has("value money cost") && !header.contains(['$', '€', '£']))
        .then_some(PeriodColumn { column, label, spelled })
}

/// 202413 shows that 202401 is a week.
pub fn counts_weeks<'a>(mut labels: impl Iterator<Item = &'a str>) -> bool {
    labels.any(|text| dates::parse(text, None).is_none() && dates::parse(text, Some(Grain::Week)).is_some())
}

pub fn runs(headers: &[String]) -> Vec<Run> {
    let hint = counts_weeks(headers.iter().map(String::as_str)).then_some(Grain::Week);
    let mut runs: Vec<Run> = Vec::new();
    for (column, header) in headers.iter().enumerate().filter(|(_, header)| header.len() <= 64) {
        let Some((label, spelled, stem)) = label(header, hint) else { continue };
        let shape = match spelled {
            Spelled::Day(_) | Spelled::Open(_) => (0, None),
            Spelled::Period(grain, _) => (1, Some(grain)),
            Spelled::Yearless(grain, _) => (2, Some(grain)),
            Spelled::Numbered(grain, _) => (3, grain),
        };
        let found = PeriodColumn { column, label, spelled };
        match runs.iter_mut().find(|run| run.stem == stem && run.shape == shape) {
            Some(run) => run.columns.push(found),
            None => runs.push(Run { columns: vec![found], hint, stem, shape }),
        }
    }
    // Numbers that do not count up are figures, not headers.
    runs.retain(|run| run.shape != (3, None) || run.columns.len() > 2 && counts_up(run));
    // One column is a period only if it is dated, and nothing else could hold the units.
    let other_units = headers.iter().any(|header| vocabulary::plain_role(header, true) == Some(crate::Role::Quantity));
    runs.retain(|run| run.columns.len() > 1 || run.shape.0 == 1 && !other_units);
    runs
}

fn counts_up(run: &Run) -> bool {
    run.columns.windows(2).all(|pair| match (pair[0].spelled, pair[1].spelled) {
        (Spelled::Numbered(_, before), Spelled::Numbered(_, after)) => after > before || after == 1 && before >= 12,
        _ => false,
    })
}
