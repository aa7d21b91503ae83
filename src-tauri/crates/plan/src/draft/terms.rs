//! An item's horizon, stock and supplier's terms, each with its origin.

use almanac_domain::{
    ArrivalState, Basis, BuyRequest, ItemField, PlacedBuy, PlacedLine, SupplierFacts, SupplierField, Term, TermOrigin,
    Working,
};
use jiff::civil::Date;

use super::arrivals;
use crate::ledger::Stated;
use crate::{Catalogue, Item};

const LEAD_TIME_DAYS: f64 = 14.0;
const REVIEW_DAYS: f64 = 7.0;

/// Without its basis, its cost and its rules.
pub fn of(
    catalogue: &Catalogue,
    item: &Item,
    request: &BuyRequest,
    placed: &[(&PlacedBuy, &PlacedLine)],
    as_of: Date,
) -> Working {
    let facts = item.facts();
    let own = |value: Option<f64>, field: ItemField| value.map(|value| Term { value, origin: item.origin(field) });
    let suppliers = |value: fn(&SupplierFacts) -> Option<f64>, field: SupplierField| {
        let supplier = catalogue.suppliers.of(item)?;
        Some(Term { value: value(&supplier.facts)?, origin: supplier.origin(field) })
    };
    let requested = request.lead_time_days.map(|value| Term { value, origin: TermOrigin::Request });
    let lead_time_days = requested.unwrap_or_else(|| {
        let theirs = suppliers(|facts| facts.lead_time_days, SupplierField::LeadTimeDays);
        stronger(own(facts.lead_time_days, ItemField::LeadTimeDays), theirs).unwrap_or(assumed(LEAD_TIME_DAYS))
    });
    let theirs = suppliers(|facts| facts.review_days, SupplierField::ReviewDays);
    let review_days = stronger(own(facts.review_days, ItemField::ReviewDays), theirs).unwrap_or(assumed(REVIEW_DAYS));

    let arrivals = arrivals::of(item, placed, as_of, lead_time_days.value, lead_time_days.value + review_days.value);
    let counted = || arrivals.iter().filter(|arrival| arrival.state == ArrivalState::Counted);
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
        on_hand: stock(item.stock_figure(|count| &count.on_hand)),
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
        lead_time_days,
        review_days,
        on_order,
        arrivals,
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
