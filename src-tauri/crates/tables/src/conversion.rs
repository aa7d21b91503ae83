//! Brings the quantity of a sale or an order line to the item's base unit.

use std::collections::BTreeMap;

use crate::Role;
use crate::cells::pack_size;
use crate::memo::Memo;
use crate::money::Amounts;
use crate::periods::Run;
use crate::row::Row;
use crate::scan::Job;
use crate::vocabulary::units::{Unit, unit};
use crate::words::some_of;

pub struct Conversion {
    unit: Option<usize>,
    factor: Option<Amounts>,
    case_pack: Option<Amounts>,
    units: Memo<Option<Unit>>,
    /// The header of the quantity says cases.
    headed_in_cases: bool,
    /// Some item comes in several units, so "Box of 12" is not itself a base unit.
    mixed: bool,
}

impl Conversion {
    /// `None` where every figure is in base units as it stands.
    pub fn new(job: &Job, quantity: Option<usize>, warnings: &mut Vec<String>) -> Option<Self> {
        let Job { head, layout, .. } = job;
        let headed_in_cases =
            quantity.is_some_and(|it| head.terms[it].in_cases()) || layout.periods.as_ref().is_some_and(Run::in_cases);
        let (unit_column, factor) = (layout.column(Role::Unit), Amounts::of(job, Role::UnitFactor));
        let in_base = quantity.is_some_and(|column| head.is_in_base_units(column));
        if in_base || unit_column.is_none() && factor.is_none() && !headed_in_cases {
            return None;
        }
        let (mut first_units, mut mixed, mut unconverted) = (BTreeMap::new(), false, None);
        for row in head.sample.iter().filter(|row| !row.get(unit_column).is_empty()) {
            let (item, own) = (row.get(layout.column(Role::Item)), row.get(unit_column));
            let first: &str = first_units.entry(item).or_insert(own);
            if !first.eq_ignore_ascii_case(own) {
                mixed = true;
                let kinds = [unit(first), unit(own)];
                if !kinds.iter().any(|it| matches!(it, Some(Unit::Pack(_)))) && kinds != [Some(Unit::Single); 2] {
                    unconverted.get_or_insert((item, [first, own]));
                }
            }
        }
        if let Some((item, units)) = unconverted.filter(|_| factor.is_none()) {
            let units = some_of(units);
            warnings
                .push(format!("{item} comes in {units}, which are added as they stand. Export the file in one unit."));
        }
        // Beside a column for the base unit, a unit that is a pack is that base unit.
        let unit = unit_column.filter(|column| !head.terms[*column].has("base stock") || mixed);
        Some(Self {
            unit,
            factor,
            case_pack: Amounts::of(job, Role::CasePack),
            units: Memo::new(),
            headed_in_cases,
            mixed,
        })
    }

    /// The base units in one of the row's units. `None` for a case whose size the file does not give.
    pub fn factor(&mut self, row: &Row) -> Option<f64> {
        let positive = |amounts: &Option<Amounts>| {
            let amounts = amounts.as_ref()?;
            amounts.read(row).or_else(|| pack_size(row.cell(amounts.column))).filter(|size| *size > 0.0)
        };
        if let Some(factor) = positive(&self.factor) {
            return Some(factor);
        }
        match self.units.get(row.get(self.unit), unit) {
            Some(Unit::Pack(Some(size))) if self.mixed => Some(size),
            Some(Unit::Pack(_)) => positive(&self.case_pack),
            _ if self.headed_in_cases => positive(&self.case_pack),
            _ => Some(1.0),
        }
    }
}
