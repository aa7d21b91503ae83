//! Finds the group rows of a compact pivot table, which have no label but are the sum of the rows below them.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use crate::{Item, SaleLine, Skipped};

type Figures = BTreeMap<Date, f64>;

/// Rows count as groups only if they take up the whole table, so that a chance sum cannot remove an item.
pub fn remove_group_rows(items: &mut Vec<Item<SaleLine>>, skipped: &mut Vec<Skipped>) {
    let mut totals: BTreeMap<u32, f64> = BTreeMap::new();
    items.iter().flat_map(|item| &item.lines).for_each(|line| *totals.entry(line.line).or_default() += line.units);
    let rows: Vec<(u32, f64)> = totals.into_iter().collect();
    let mut groups = BTreeSet::new();
    let (mut at, mut telling) = (0, false);
    while at < rows.len() {
        let Some(end) = group(items, &rows, at, &mut groups, 0) else { return };
        telling |= end > at + 2 && figures(items, rows[at].0, rows[at].0).len() > 1;
        at = end;
    }
    if telling {
        items.iter_mut().for_each(|item| item.lines.retain(|line| !groups.contains(&line.line)));
        items.retain(|item| !item.lines.is_empty());
        skipped.extend(groups.into_iter().map(|line| Skipped { line, reason: "the sum of the rows below it".into() }));
    }
}

/// Where the group that row `at` heads ends. Its members are all groups themselves, or else all items.
fn group(
    items: &[Item<SaleLine>],
    rows: &[(u32, f64)],
    at: usize,
    groups: &mut BTreeSet<u32>,
    depth: u8,
) -> Option<usize> {
    let (line, total) = *rows.get(at)?;
    let reached = |sum: f64| (sum - total).abs() < 0.005;
    let (mut inner, mut sum, mut end) = (BTreeSet::new(), 0.0, at + 1);
    while depth < 2
        && !reached(sum)
        && sum < total
        && let Some(next) = group(items, rows, end, &mut inner, depth + 1)
    {
        (sum, end) = (sum + rows[end].1, next);
    }
    if inner.is_empty() || !reached(sum) {
        (inner, sum, end) = (BTreeSet::new(), 0.0, at + 1);
        while end == at + 1 || !reached(sum) || rows.get(end).is_some_and(|row| row.1 == 0.0) {
            sum += rows.get(end)?.1;
            end += 1;
        }
        let (own, below) = (figures(items, line, line), figures(items, rows[at + 1].0, rows[end - 1].0));
        let same =
            own.len() == below.len() && own.iter().zip(&below).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 0.005);
        if !same {
            return None;
        }
    }
    groups.insert(line);
    groups.append(&mut inner);
    Some(end)
}

fn figures(items: &[Item<SaleLine>], first: u32, last: u32) -> Figures {
    let mut sums = Figures::new();
    for item in items {
        let from = item.lines.partition_point(|line| line.line < first);
        for line in item.lines[from..].iter().take_while(|line| line.line <= last) {
            *sums.entry(line.day).or_default() += line.units;
        }
    }
    sums.retain(|_, sum| *sum != 0.0);
    sums
}
