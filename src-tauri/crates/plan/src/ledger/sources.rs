//! Tells whether a sales file with new columns is a source that is known already. Taking it for a second shop would
//! count every sale twice.

use std::collections::{BTreeSet, HashMap};

use almanac_domain::{Days, Grain, TableKind};
use jiff::civil::Date;

use super::{Import, Ledger, Run, name_key};

/// The share of their figures on which two files must agree, and how many at least. A second shop seldom matches any.
const LEAST_AGREEMENT: f64 = 0.6;
const FEWEST_AGREEING: usize = 3;
/// How far the totals of a monthly and a weekly file may differ on the days that both cover.
const MOST_DIFFERENCE: f64 = 0.25;

impl Ledger {
    /// The latest import of another source that this one repeats or continues.
    pub(super) fn earlier_version(&self, index: usize, runs: &[(usize, Run)]) -> Option<usize> {
        let ours = &self.imports[index];
        if ours.source != index || ours.record.source_named || ours.record.is_of_format_3() {
            return None;
        }
        let mut tried = BTreeSet::new();
        for (other, theirs) in self.imports[..index].iter().enumerate().rev() {
            if theirs.record.kind != TableKind::Sales || theirs.record.source_named || !tried.insert(theirs.source) {
                continue;
            }
            let shared = self.days_of_source(theirs.source, index)?.overlap(ours.days?);
            let is_other_grain = theirs.record.period != ours.record.period;
            let is_same = match shared {
                None => (is_other_grain || have_nested_columns(ours, theirs)) && self.sells_most(theirs.source, runs),
                Some(days) if is_other_grain => self.totals_agree(theirs.source, runs, days),
                Some(days) => self.figures_agree(theirs.source, runs, days),
            };
            if is_same {
                return Some(other);
            }
        }
        None
    }

    /// From its first day to its last, in the imports before `before`.
    pub(super) fn days_of_source(&self, source: usize, before: usize) -> Option<Days> {
        let spans = self.imports[..before].iter().filter(|import| import.source == source).filter_map(|it| it.days);
        spans.reduce(|all, days| Days { first: all.first.min(days.first), last: all.last.max(days.last) })
    }

    fn runs_of(&self, slot: usize, source: usize) -> impl Iterator<Item = &Run> {
        self.records[slot].sales.iter().filter(move |run| self.imports[run.import].source == source)
    }

    fn sells_most(&self, source: usize, runs: &[(usize, Run)]) -> bool {
        2 * runs.iter().filter(|(slot, _)| self.runs_of(*slot, source).next().is_some()).count() >= runs.len()
    }

    /// Period by period, so that order lines can agree with a weekly summary of them.
    fn figures_agree(&self, source: usize, runs: &[(usize, Run)], days: Days) -> bool {
        let (mut figures, mut agreeing) = (0, 0);
        for (slot, new) in runs {
            let grain = self.imports[new.import].record.period.unwrap_or(Grain::Week);
            let mut periods: HashMap<Date, [f64; 2]> = HashMap::new();
            for (side, run) in self.runs_of(*slot, source).map(|run| (0, run)).chain([(1, new)]) {
                for line in run.lines.iter().filter(|line| days.holds(line.day)) {
                    periods.entry(grain.start_of(line.day)).or_default()[side] += line.units;
                }
            }
            for [theirs, ours] in periods.into_values().filter(|units| *units != [0.0; 2]) {
                (figures, agreeing) = (figures + 1, agreeing + usize::from(theirs == ours));
            }
        }
        agreeing >= FEWEST_AGREEING && agreeing as f64 >= LEAST_AGREEMENT * figures as f64
    }

    fn totals_agree(&self, source: usize, runs: &[(usize, Run)], days: Days) -> bool {
        let total = |run: &Run| run.units_within(&self.imports[run.import], days);
        let theirs: f64 = runs.iter().flat_map(|(slot, _)| self.runs_of(*slot, source)).map(total).sum();
        let ours: f64 = runs.iter().map(|(_, run)| total(run)).sum();
        (ours - theirs).abs() <= MOST_DIFFERENCE * ours.max(theirs)
    }
}

fn have_nested_columns(one: &Import, other: &Import) -> bool {
    let headers = |import: &Import| BTreeSet::from_iter(import.record.columns.iter().map(|it| name_key(&it.header)));
    let (one, other) = (headers(one), headers(other));
    !one.is_empty() && !other.is_empty() && (one.is_subset(&other) || other.is_subset(&one))
}
