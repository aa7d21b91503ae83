//! Reads an item's terms from each of its rows, and makes one set of them.

use almanac_domain::{ItemFacts, ItemStatus, PriceBreak, UnitOfMeasure};

use crate::Role;
use crate::cells::{Cells, stated};
use crate::dates::{self, Spelled};
use crate::layout::BreakFrom;
use crate::memo::Memo;
use crate::money::{Amounts, currency_of};
use crate::scan::Job;
use crate::triage::Entry;
use crate::vocabulary::statuses::{condition, item_status, yes_or_no};
use crate::vocabulary::units::{Unit, unit};
use crate::words::{Phrase, some_of};

pub struct RowTerms {
    pub facts: ItemFacts,
    pub replaced_by: Option<String>,
}

pub struct TermsReader {
    price: Option<Amounts>,
    volume: Option<Amounts>,
    /// The cubic metres in one of the volume column's units.
    cubic_metres: f64,
    statuses: Memo<Option<Option<ItemStatus>>>,
    /// The flags whose headers stop buying for now, and not for good.
    blocking: Vec<usize>,
}

impl TermsReader {
    pub fn new(job: &Job) -> Self {
        let volume = Amounts::of(job, Role::Volume);
        let header = Phrase::of(volume.as_ref().map_or("", |it| &job.head.written[it.column]));
        let cubic_metres = header.first_of(&[("ft feet cuft cft", 0.028_316_8), ("cm ccm", 1e-6), ("dm l", 1e-3)]);
        let blocks = |it: &usize| {
            item_status(&job.head.written[*it]) == Some(Some(ItemStatus::Blocked)) && !job.head.terms[*it].has("not")
        };
        Self {
            blocking: job.layout.all(Role::Discontinued).filter(blocks).collect(),
            price: Amounts::of(job, Role::Price),
            volume,
            cubic_metres: cubic_metres.unwrap_or(1.0),
            statuses: Memo::new(),
        }
    }

    pub fn read(&mut self, entry: &Entry, cells: &mut Cells) -> RowTerms {
        let (job, layout) = (cells.job, cells.job.layout);
        let (case_pack, cost_per) = (cells.case_pack(), cells.cost_per());
        let unit = cells
            .text(Role::Unit)
            .map(|name| UnitOfMeasure { is_pack: matches!(unit(&name), Some(Unit::Pack(_))), name });
        // The base units that a figure under this header stands for.
        let per = |cells: &mut Cells, column: usize| match case_pack {
            _ if !job.head.terms[column].has("case pack") || unit.as_ref().is_some_and(|it| it.is_pack) => Some(1.0),
            None => cells.lose(column, "the figure is for cases, and the row has no case pack. Add one."),
            size => size,
        };
        let term = |cells: &mut Cells, role: Role| {
            let column = layout.column(role)?;
            Some((cells.term(column, role)?, per(cells, column)?))
        };
        let mut facts = ItemFacts {
            supplier: stated(entry.supplier),
            status: self.status(cells),
            unit_cost: term(cells, Role::UnitCost).map(|(cost, units)| cost / units / cost_per),
            price: cells.amount(self.price.as_ref()),
            case_pack,
            moq: term(cells, Role::Moq).map(|(least, units)| least * units),
            lead_time_days: cells.span(Role::LeadTimeDays),
            review_days: cells.span(Role::ReviewDays),
            class: cells.text(Role::Class),
            replaces: cells.text(Role::Replaces).filter(|old| old != entry.item),
            ..ItemFacts::default()
        };
        if let Some((volume, amounts)) =
            cells.amount(self.volume.as_ref()).filter(|it| *it > 0.0).zip(self.volume.as_ref())
        {
            facts.volume = per(cells, amounts.column).map(|units| volume * self.cubic_metres / units);
        }
        let mut breaks = Vec::new();
        if let Some(((least, units), unit_cost)) = term(cells, Role::BreakQuantity).zip(facts.unit_cost) {
            breaks.push(PriceBreak { quantity: least * units, unit_cost });
            // A cost for a thousand is not the cost of one, unless a thousand is the least that can be bought.
            let is_minimum = layout.column(Role::BreakQuantity).is_some_and(|it| job.head.terms[it].has("moq order"));
            if is_minimum {
                facts.moq = Some(least * units);
            } else if least * units > facts.moq.unwrap_or(0.0).max(1.0) {
                facts.unit_cost = None;
            }
        }
        for it in &layout.breaks {
            let quantity = match it.from {
                BreakFrom::Quantity(quantity) => Some(quantity),
                BreakFrom::Column(column) => cells.term(column, Role::BreakQuantity),
            };
            if let Some((quantity, unit_cost)) =
                quantity.zip(cells.term(it.cost, Role::UnitCost).filter(|it| *it > 0.0))
            {
                breaks.push(PriceBreak { quantity, unit_cost: unit_cost / cost_per });
            }
        }
        // The first break is the list cost, if the smallest order that can be placed gets it.
        if let Some(first) = breaks.iter().min_by(|a, b| a.quantity.total_cmp(&b.quantity))
            && first.quantity <= facts.moq.unwrap_or(0.0).max(1.0)
        {
            facts.unit_cost.get_or_insert(first.unit_cost);
        }
        if facts.unit_cost.is_some() || !breaks.is_empty() {
            let costs = layout.column(Role::UnitCost).or(layout.breaks.first().map(|it| it.cost));
            facts.currency = costs.and_then(|column| currency_of(job, cells.row, column));
        }
        facts.price_breaks = (!breaks.is_empty()).then_some(breaks);
        facts.unit = unit;
        RowTerms { facts, replaced_by: cells.text(Role::ReplacedBy) }
    }

    fn status(&mut self, cells: &Cells) -> Option<ItemStatus> {
        let Job { head, layout, today, .. } = cells.job;
        let mut found = Vec::new();
        for text in layout.all(Role::Status).filter_map(|column| stated(cells.row.cell(column))) {
            found
                .extend(self.statuses.get(&text, |text| item_status(text).or(condition(text).map(|_| None))).flatten());
        }
        for column in layout.all(Role::Discontinued) {
            let (text, terms) = (cells.row.cell(column), &head.terms[column]);
            let passed = || dates::parse(text, None).map(|day| !matches!(day, Spelled::Day(day) if day > *today));
            // A blank under "Discontinued" is a no; under "Active" it says nothing.
            let allows = terms.has("active purchasable") && !terms.has("not");
            let Some(yes) = yes_or_no(text).or_else(passed).or((!allows).then_some(false)) else { continue };
            found.push(match yes == allows {
                true => ItemStatus::Active,
                false if terms.has("blocked purchasable") || self.blocking.contains(&column) => ItemStatus::Blocked,
                false => ItemStatus::Discontinued,
            });
        }
        [ItemStatus::Discontinued, ItemStatus::Blocked, ItemStatus::Active].into_iter().find(|it| found.contains(it))
    }

    pub fn finish(&self, warnings: &mut Vec<String>) {
        let unknown = self.statuses.texts(|status| status.is_none());
        if !unknown.is_empty() {
            let unknown = some_of(unknown);
            warnings.push(format!(
                "Not known as a status: {unknown}. Write Discontinued for an item that is not to be bought."
            ));
        }
    }
}

/// The first row's terms, with its gaps filled from later rows of the same supplier. False if rows disagree.
pub fn merge(rows: Vec<RowTerms>) -> (ItemFacts, bool) {
    let (mut merged, mut breaks, mut agree) = (ItemFacts::default(), Vec::new(), true);
    let mut rows: Vec<ItemFacts> = rows.into_iter().map(|row| row.facts).collect();
    let supplier = rows.iter().find_map(|row| row.supplier.clone());
    rows.retain(|row| {
        let own = row.supplier.is_none() || row.supplier == supplier;
        agree &= own;
        own
    });
    // The smallest break has the cost and the minimum.
    let least = |row: &ItemFacts| row.price_breaks.iter().flatten().next().map_or(0.0, |it| it.quantity);
    rows.sort_by(|a, b| least(a).total_cmp(&least(b)));
    // An item that one warehouse has given up is still bought for the others.
    let active = rows.iter().any(|row| row.status == Some(ItemStatus::Active));
    for mut row in rows {
        if let Some(own) = row.price_breaks.take() {
            if !breaks.is_empty() {
                (row.unit_cost, row.moq) = (None, None);
            }
            breaks.extend(own);
        }
        let stated = row.clone();
        row.update(&merged);
        merged = row.clone();
        row.update(&stated);
        agree &= row == merged;
    }
    if active {
        merged.status = Some(ItemStatus::Active);
    }
    breaks.sort_by(|a, b| a.quantity.total_cmp(&b.quantity));
    breaks.dedup_by_key(|it| it.quantity);
    merged.price_breaks = (!breaks.is_empty()).then_some(breaks);
    (merged, agree)
}
