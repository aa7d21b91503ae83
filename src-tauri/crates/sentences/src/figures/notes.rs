//! What an answer leaves out or assumes, where its figures come from, and the question back.

use almanac_domain::{DataImport, Days, Dimension, Measure, RecordKind, TableKind};
use almanac_plan::Catalogue;
use almanac_plan::query::{Caveat, Table, all_measures};

use super::answered::Answered;
use super::labels;
use crate::question::{Known, Problem, Remark};
use crate::words::{amount, counted, listed, units};

const MOST_VALUES_NAMED: usize = 12;

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Typo { typed, read } => format!("I read “{typed}” as “{read}”."),
        Remark::NotUsed(words) => format!("I did not use “{words}”."),
    }
}

impl Answered<'_> {
    pub(super) fn notes(&self) -> Vec<String> {
        use Measure::*;
        let mut notes = Vec::from_iter(self.table.caveats.iter().map(|caveat| self.caveat(caveat)));
        let measures = all_measures(self.query);
        let has = |wanted: &[Measure]| measures.iter().any(|measure| wanted.contains(measure));
        if has(&[Margin, MarginPercent, CostOfSales]) {
            notes.push("Costs are today's unit costs.".to_owned());
        }
        if has(&[CoverWeeks, CoverDays]) {
            let rate = if self.query.period.is_some() { "that period's rate of sale" } else { "the forecast" };
            notes.push(format!("Cover is the free stock, without open orders, at {rate}."));
        }
        if has(&[RunOutDate]) {
            notes.push("A run-out date counts open orders on their due dates, and demand at its forecast.".to_owned());
        }
        if has(&[ExcessUnits, ExcessValue]) {
            notes
                .push("Excess is what half a year's forecast will not use. Dead stock has stopped selling.".to_owned());
        }
        let is_pooled = !self.query.group_by.contains(&Dimension::Item) && self.table.items.len() > 1;
        if is_pooled && has(&[CurrentPrice, UnitCost, LeadTimeDays, MinimumOrder, CasePack]) {
            notes.push("Terms are the mean over the items.".to_owned());
        }
        if self.query.limit.is_some_and(|limit| self.table.rows.len() > limit) && self.query.limit_within.is_none() {
            notes.push("Rows that tie with the last are shown too.".to_owned());
        }
        notes
    }

    fn caveat(&self, caveat: &Caveat) -> String {
        match caveat {
            Caveat::DataStarts(day) => format!("The data starts on {day}, so the days before that are not counted."),
            Caveat::ForecastStarts(day) => format!("The forecast starts on {day}, after the last sales on file."),
            Caveat::LikeForLike => {
                "The later period is not over, so it is compared with as much of the earlier one.".to_owned()
            }
            Caveat::WholePeriods(grain) => {
                format!("The data is by {}, so the dates are those of whole {0}s.", grain.name())
            }
            Caveat::PartPeriod => "The first or last row covers only a part of its period.".to_owned(),
            Caveat::PartPeriodLeftOut => "A period that the dates cover only in part is left out.".to_owned(),
            Caveat::SetAside { units: count, revenue } => {
                let money =
                    revenue.map(|revenue| format!(" and {}", amount(revenue, self.catalogue.currency.as_ref())));
                format!(
                    "Postage, fees, adjustments and cancelled orders are left out: {}{}.",
                    counted(*count, "unit"),
                    money.unwrap_or_default()
                )
            }
            Caveat::LinesWithoutRevenue(count) => {
                format!("No price is known for {}, which the money leaves out.", counted(*count as f64, "line"))
            }
            Caveat::ItemsWithout(measure, count) => {
                format!(
                    "For {}, the files give no {}, so that figure leaves them out.",
                    counted(*count as f64, "item"),
                    labels::measure(*measure)
                )
            }
        }
    }
}

/// The files that a table was computed from.
pub fn provenance(catalogue: &Catalogue, table: &Table) -> String {
    let measures = Vec::from_iter(table.fields.iter().filter_map(|field| field.measure));
    let has = |kinds: &[RecordKind]| measures.iter().any(|measure| kinds.contains(&measure.records()));
    let has_costs = measures
        .iter()
        .any(|measure| matches!(measure, Measure::Margin | Measure::MarginPercent | Measure::CostOfSales));
    let mut files: Vec<String> = Vec::new();
    for import in catalogue.imports() {
        let is_read = match import.kind {
            TableKind::Sales => {
                table.lines > 0 || has(&[RecordKind::Sales, RecordKind::Forecast]) || !catalogue.has_stock()
            }
            TableKind::Visits => has(&[RecordKind::Visits]),
            _ => {
                measures.is_empty() || has_costs || has(&[RecordKind::Stock, RecordKind::OpenOrders, RecordKind::Terms])
            }
        };
        // A forecast rests on the sales of all days.
        let is_of_other_days = !has(&[RecordKind::Forecast]) && misses_the_periods(import, table);
        if is_read && !is_of_other_days && !files.contains(&import.file) {
            files.push(import.file.clone());
        }
    }
    let lines =
        if table.lines > 0 { format!("{} of sales for ", counted(table.lines as f64, "line")) } else { String::new() };
    format!("Computed from {lines}{}, in {}.", counted(table.items.len() as f64, "item"), listed(&files))
}

/// Whether the table has periods, and the import is of sales or visits on other days.
fn misses_the_periods(import: &DataImport, table: &Table) -> bool {
    let (Some(first), Some(last)) = (import.first_day, import.last_day) else { return false };
    let periods = Vec::from_iter([table.period, table.compare_to].into_iter().flatten());
    import.kind.is_demand()
        && !periods.is_empty()
        && periods.iter().all(|days| days.overlap(Days { first, last }).is_none())
}

pub fn question_back(problem: &Problem, known: Known) -> String {
    match problem {
        Problem::Unknown(words, Some(dimension)) => unknown_value(words, dimension, known),
        Problem::Unknown(words, None) => format!(
            "I cannot place {}: nothing in your data has that name, and there is no column for it. {}",
            quoted(words),
            columns(known)
        ),
        Problem::Unplaced(words) => format!(
            "I do not see how {} bears on this question, and would rather not guess. Can you put it another way?",
            quoted(words)
        ),
        Problem::NoSuchDate(words) => {
            format!("I cannot make a period of “{words}”. Name its days, such as “from 1 to 15 March 2026”.")
        }
        Problem::NoSharedItem(name) => {
            format!("No item matches both “{name}” and the name before it. If you mean each, put “and” between them.")
        }
        Problem::Purchases => "Your files hold no past purchases, only sales, stock and open orders. \
            Ask what is on order, or what you should buy."
            .to_owned(),
        Problem::NothingBefore => "There is no table here to go on from. Can you ask it in full?".to_owned(),
        Problem::NothingAsked => {
            "Which figure do you want? Ask for sales, stock, open orders, terms or a forecast.".to_owned()
        }
    }
}

fn quoted(words: &[String]) -> String {
    format!("“{}”", words.join("” or “"))
}

fn unknown_value(words: &[String], dimension: &Dimension, known: Known) -> String {
    let values = Vec::from_iter(known.names.values().filter(|(other, _)| *other == dimension).map(|(_, value)| value));
    if values.is_empty() {
        return format!("Your files have no {} column, so I cannot place {}.", dimension.name(), quoted(words));
    }
    let more = values.len().saturating_sub(MOST_VALUES_NAMED);
    let more = if more > 0 { format!(" and {} more", units(more as f64)) } else { String::new() };
    let values = values[..values.len().min(MOST_VALUES_NAMED)].join(", ");
    format!(
        "I cannot place {}. Your {} are {values}{more}. Which do you mean?",
        quoted(words),
        labels::plural(dimension)
    )
}
fn columns(known: Known) -> String {
    let mut used: Vec<&str> = Vec::new();
    for column in known.catalogue.imports().flat_map(|import| &import.columns).filter(|column| column.used_as.is_some())
    {
        if !used.iter().any(|header| header.eq_ignore_ascii_case(&column.header)) {
            used.push(&column.header);
        }
    }
    if used.is_empty() { String::new() } else { format!("The columns on file are {}.", used.join(", ")) }
}
