//! An item's horizon, stock and supplier's terms, each with its origin.

use almanac_domain::{
    Arrival, ArrivalState, Authority, Basis, Effect, ItemField, SupplierFacts, SupplierField, Term, TermOrigin,
    Working, days_between,
};
use jiff::civil::Date;

use super::{Job, arrivals, closures};
use crate::ledger::{Stated, name_key};
use crate::rules::Ruling;
use crate::{Catalogue, Item};

pub const LEAD_TIME_DAYS: f64 = 14.0;
const REVIEW_DAYS: f64 = 7.0;

/// Without its basis, its cost and its rules.
pub fn of(job: &Job, index: usize, as_of: Date, ruling: &Ruling) -> Working {
    let Job { catalogue, request, .. } = *job;
    let item = &*catalogue.items[index];
    let facts = item.facts();
    let own = |value: Option<f64>, field: ItemField| value.map(|value| Term { value, origin: item.origin(field) });
    let suppliers = |value: fn(&SupplierFacts) -> Option<f64>, field: SupplierField| {
        let supplier = catalogue.suppliers.of(item)?;
        Some(Term { value: value(&supplier.facts)?, origin: supplier.origin(field) })
    };
    let ruled = |pick: fn(&Effect) -> bool| {
        let (rule, value) = ruling.find(|effect| effect.days().filter(|_| pick(effect)))?;
        let is_requested = job.rules[rule].authority == Authority::Request;
        Some(Term { value, origin: if is_requested { TermOrigin::Request } else { TermOrigin::Rule } })
    };
    let mut lead_time_days = ruled(|effect| matches!(effect, Effect::LeadTime(_)))
        .or(request.lead_time_days.map(|value| Term { value, origin: TermOrigin::Request }))
        .or_else(|| catalogue.lead_time_on_file(item))
        .unwrap_or(assumed(LEAD_TIME_DAYS));
    let theirs = suppliers(|facts| facts.review_days, SupplierField::ReviewDays);
    let review_days = ruled(|effect| matches!(effect, Effect::ReviewPeriod(_)))
        .or_else(|| stronger(own(facts.review_days, ItemField::ReviewDays), theirs))
        .unwrap_or(assumed(REVIEW_DAYS));
    let added = ruled(|effect| matches!(effect, Effect::AddedLeadTime(_)));
    let days_added = added.map(|added| added.value.max(-lead_time_days.value));
    lead_time_days.value += days_added.unwrap_or(0.0);

    // Receipts correct a file or a default, and not a planner.
    let is_the_planners = days_added.is_some()
        || matches!(
            lead_time_days.origin,
            TermOrigin::Request | TermOrigin::Rule | TermOrigin::Edit | TermOrigin::SupplierEdit
        );
    let mut days_late = 0.0;
    if !is_the_planners && !job.days_late.is_empty() {
        let late = item.supplier().and_then(|name| job.days_late.get(&name_key(name)));
        days_late = late.map_or(0.0, |days| days.max(-lead_time_days.value));
        lead_time_days.value += days_late;
    }
    let closure = closures::next(&catalogue.closures(index), as_of, lead_time_days.value, review_days.value);
    let horizon_days = match request.until {
        Some(until) => f64::from(days_between(as_of, until)),
        None => lead_time_days.value + review_days.value + closure.map_or(0.0, |closure| closure.delays_next),
    };

    let shelf = job.shelves.map(|shelves| &shelves[index]);
    let arrivals = match shelf {
        Some(shelf) => {
            let state = ArrivalState::Counted;
            shelf
                .open
                .iter()
                .map(|&(due, units)| Arrival { units, due: Some(due), number: None, placed: true, state })
                .collect()
        }
        None => {
            let placed = job.placed.get(&index).map_or(&[][..], Vec::as_slice);
            arrivals::of(item, placed, as_of, lead_time_days.value, horizon_days)
        }
    };
    let counted = || arrivals.iter().filter(|arrival| arrival.state.counts());
    let stated_by = item.record.orders.iter().map(|order| order.import).max().or(item.record.orders_stated_by);
    let origin = match stated_by {
        Some(import) => TermOrigin::File(item.file(import)),
        None if counted().next().is_some() => TermOrigin::PlacedBuys,
        None => TermOrigin::Default,
    };
    let on_order = Term { value: counted().map(|arrival| arrival.units).sum::<f64>() + 0.0, origin };

    let stock = |figure: Option<Stated<f64>>| {
        figure.map_or(assumed(0.0), |it| Term { value: it.value, origin: TermOrigin::File(item.file(it.import)) })
    };
    let has_locations = item.record.counts.iter().any(|count| count.location.is_some());
    Working {
        period: item.history().grain,
        on_hand: shelf.map_or_else(|| stock(item.stock_figure(|count| &count.on_hand)), |shelf| assumed(shelf.on_hand)),
        committed: stock(item.stock_figure(|count| &count.committed)),
        backorders: stock(item.stock_figure(|count| &count.backorders)),
        minimum: own(facts.moq, ItemField::Moq).unwrap_or(assumed(0.0)),
        case_pack: own(facts.case_pack.filter(|case| *case > 0.0), ItemField::CasePack).unwrap_or(assumed(1.0)),
        locations: if has_locations { item.stock_by_location() } else { Vec::new() },
        unit_cost: None,
        price_break: None,
        exchange: None,
        basis: Basis::NoForecast,
        rules: Vec::new(),
        moves: Vec::new(),
        season_ends: None,
        until: request.until,
        days_added,
        lead_time_days,
        days_late,
        closure,
        review_days,
        on_order,
        arrivals,
    }
}

impl Catalogue {
    /// The item's own or its supplier's, with the planners' edits.
    pub(crate) fn lead_time_on_file(&self, item: &Item) -> Option<Term> {
        let own = item.facts().lead_time_days.map(|value| Term { value, origin: item.origin(ItemField::LeadTimeDays) });
        let theirs = self.suppliers.of(item).and_then(|supplier| {
            Some(Term { value: supplier.facts.lead_time_days?, origin: supplier.origin(SupplierField::LeadTimeDays) })
        });
        stronger(own, theirs)
    }
}

fn assumed(value: f64) -> Term {
    Term { value, origin: TermOrigin::Default }
}

/// An edit beats a file, and then the item's own term beats its supplier's.
fn stronger(own: Option<Term>, suppliers: Option<Term>) -> Option<Term> {
    match (own, suppliers) {
        (Some(own), Some(theirs)) if own.origin != TermOrigin::Edit && theirs.origin == TermOrigin::SupplierEdit => {
            Some(theirs)
        }
        (own, theirs) => own.or(theirs),
    }
}
