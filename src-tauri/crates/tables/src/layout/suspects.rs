//! Picks out the ignored columns that could change a result: quantities, units and statuses.

use almanac_domain::TableKind;

use super::Layout;
use super::fit::{self, is_text, is_whole};
use crate::header::Head;
use crate::numbers::is_number;
use crate::vocabulary::movements::{Movement, movement};
use crate::vocabulary::statuses::{self, Fate};
use crate::vocabulary::units::{Unit, unit};
use crate::vocabulary::{self, VAGUE};
use crate::words::{Phrase, key, listed, some_of};
use crate::{Choices, Role, Suspect};

/// Figures that are understood, and that no order rests on.
const UNNEEDED: &str = "money value price cost revenue tax discount margin weight volume cbm date span time last \
    forecast reorder max standard opening projected code barcode level rate personal year quarter month week day \
    period line note";

pub fn suspects(head: &Head, layout: &Layout, choices: &Choices) -> Vec<Suspect> {
    let offered = crate::roles(layout.kind);
    let mut suspects = Vec::new();
    for (column, header) in head.names.iter().enumerate() {
        let period = layout.period_headers.binary_search(&column).is_ok();
        if period
            || layout.kind == TableKind::Visits
            || layout.used_as(column).is_some()
            || choices.ignores(header)
            || head.is_empty(column)
        {
            continue;
        }
        let found = if is_telling_flag(head, layout, column) {
            Some(("a status", vec![Role::Cancelled, Role::Discontinued]))
        } else if head.mostly(column, is_number) && !head.terms[column].has("status type movement") {
            quantity(head, layout, column)
        } else {
            label(head, layout, column)
        };
        let Some((what, likely)) = found else { continue };
        let mut ranked = fit::roles(head, column);
        ranked.sort_by_key(|found| found.1);
        let mut roles = Vec::new();
        for role in ranked.iter().filter(|found| found.1 < vocabulary::BY_WORD).map(|found| found.0).chain(likely) {
            if offered.contains(&role) && !roles.contains(&role) && roles.len() < 4 {
                roles.push(role);
            }
        }
        if !roles.is_empty() {
            let cells = some_of(head.distinct(column).iter().take(3).map(|(cell, _)| cell));
            let question = format!("'{header}' looks like {what} ({cells}), and is not read. What does it hold?");
            suspects.push(Suspect { header: header.clone(), question, roles });
        }
    }
    suspects
}

/// Whether a yes on some rows, under a header that is not understood or speaks of returns, might undo those rows.
fn is_telling_flag(head: &Head, layout: &Layout, column: usize) -> bool {
    let (header, terms) = (&head.written[column], &head.terms[column]);
    if !fit::is_flag(head, column) || head.mostly(column, is_number) && terms.known.is_empty() {
        return false;
    }
    let raised = head.values(column).filter(|cell| statuses::yes_or_no(cell) == Some(true)).count();
    let harmless = "tax* *promo* gift* featured publish* visible online web* discount* member* loyal* weekend* organic \
        bio vegan frozen fragile hazard* track* requires marketing new b2b business prime paid print* export*";
    let unknown = terms.known.is_empty() && !header.is_empty() && !Phrase::of(header).says(harmless);
    let returns = layout.kind == TableKind::Sales
        && !terms.has("qty value money")
        && movement(header, false) == Some(Movement::Return);
    raised > 0 && raised * 2 <= head.sample.len() && (unknown || returns)
}

fn quantity(head: &Head, layout: &Layout, column: usize) -> Option<(&'static str, Vec<Role>)> {
    let terms = &head.terms[column];
    let roles = vocabulary::roles(&head.written[column]);
    let can_be = |wanted: &[Role]| roles.iter().any(|(role, rank)| wanted.contains(role) && *rank < VAGUE);
    let lacks = |role: Role| layout.column(role).is_none();
    let term = [Role::LeadTimeDays, Role::ReviewDays, Role::Moq, Role::CasePack].into_iter().find(|it| can_be(&[*it]));
    let total = terms.has("total")
        && (layout.periods.is_some()
            || terms.known == ["total"] && terms.unknown.is_empty()
            || terms.has("sold")
            || adds_up(head, layout, column));
    if !head.has_figures(column) || total || fit::is_money(head, column) || head.written[column].is_empty() {
        return None;
    }
    let unneeded = terms.has(UNNEEDED) || terms.has("min") && term.is_none();
    let counts = terms.has("qty case pack factor sold") || roles.iter().any(|it| it.0.is_count() && it.1 < VAGUE);
    // Whole numbers under a header that gives them no other role, unless they are too long to be counts.
    let flag = head.values(column).all(|cell| matches!(cell, "0" | "1"));
    let labels = roles.iter().any(|it| !it.0.is_count()) && !counts;
    let unknown =
        !flag && !labels && head.values(column).all(|cell| is_whole(cell) && cell.len() < 7 || !is_number(cell));
    if flag
        && (terms.has("backorder") || roles.iter().any(|it| it.0 == Role::InStock))
        && layout.column(Role::OnHand).is_some()
    {
        return None;
    }
    let likely = match layout.kind {
        TableKind::Sales => {
            // The stock and the terms beside sales belong to another import.
            let of_stock = terms
                .has("stock hand balance available committed on transit incoming receipt received outstanding")
                || term.is_some() && !terms.has("qty");
            if unneeded || of_stock || !counts || can_be(&[Role::CasePack, Role::Moq]) {
                return None;
            }
            vec![Role::Quantity, Role::Returned, Role::UnitFactor]
        }
        TableKind::Stock | TableKind::Items => {
            let history = can_be(&[Role::QuantityIn])
                || terms.has("due") && terms.has("stock")
                || terms.has("sold sales demand out receipt returned shipped")
                    && !terms.has("order incoming outstanding")
                || terms.known == ["qty", "per", "unit"]
                || terms.known == ["order", "qty"];
            if term.is_none_or(|term| !lacks(term))
                && (unneeded || history || !counts && !unknown && !terms.has("stock warehouse store"))
            {
                return None;
            }
            let mut likely = vec![
                Role::OnHand,
                Role::Committed,
                Role::OnOrder,
                Role::Unsellable,
                Role::InTransit,
                Role::CasePack,
                Role::Moq,
            ];
            likely.sort_by_key(|role| !lacks(*role));
            likely
        }
        TableKind::Orders
            if unneeded
                || terms.has("invoiced base")
                || terms.has("balance") && !terms.has("qty")
                || !counts && !unknown =>
        {
            return None;
        }
        TableKind::Orders => vec![Role::Received, Role::Outstanding, Role::Quantity, Role::UnitFactor],
        _ if term.is_none() && (unneeded || !unknown) && !terms.has("min") => return None,
        _ => vec![Role::MinimumValue, Role::LeadTimeDays, Role::ReviewDays],
    };
    Some(("a quantity", likely))
}

/// Whether a column is the stock on hand and on order, or the stock on hand alone.
fn adds_up(head: &Head, layout: &Layout, column: usize) -> bool {
    let of = |roles: &[Role]| roles.iter().flat_map(|role| layout.all(*role)).collect::<Vec<_>>();
    let held = [Role::Available, Role::Committed, Role::Unsellable];
    let coming = of(&[Role::OnOrder, Role::InTransit]);
    [of(&[Role::OnHand]), of(&held), of(&[Role::OnHand, Role::Unsellable])]
        .into_iter()
        .any(|stock| head.is_sum(column, &stock) || head.is_sum(column, &[stock, coming.clone()].concat()))
}

fn label(head: &Head, layout: &Layout, column: usize) -> Option<(&'static str, Vec<Role>)> {
    let (terms, values) = (&head.terms[column], head.distinct(column));
    let varies = values.len() > 1 || head.values(column).count() * 10 < head.sample.len() * 9;
    if values.len() > 30
        || terms.has("note personal tax weight")
        || layout.kind == TableKind::Suppliers
        || head.mostly(column, fit::is_date)
    {
        return None;
    }
    let packs = values.iter().any(|(cell, _)| matches!(unit(cell), Some(Unit::Pack(_))));
    let units = terms.known == ["unit"] || terms.has("unit") && terms.has("measure");
    if layout.column(Role::Unit).is_none()
        && (units && varies || packs && head.share(column, |it| unit(it).is_some()) > 0.8 && !terms.has("per size"))
    {
        return Some(("a unit of measure", vec![Role::Unit]));
    }
    let headed = terms.has("status cancelled discontinued blocked") && !key(&head.written[column]).contains("state")
        || terms.has("movement");
    let typed =
        terms.has("transaction document invoice") && terms.has("type") && layout.column(Role::Movement).is_none();
    let measure = vocabulary::roles(&head.written[column]).iter().any(|it| it.0 == Role::Measure);
    if varies && (headed || typed || measure) || looks_decisive(head, column) && layout.column(Role::Movement).is_none()
    {
        let mut roles = vec![Role::Status, Role::Cancelled, Role::Discontinued, Role::Movement];
        if typed || terms.has("movement") {
            roles.rotate_right(1);
        }
        return Some(("a status", roles));
    }
    None
}

/// Whether a column of words has some that would keep a row from counting, or change its unit.
pub fn looks_decisive(head: &Head, column: usize) -> bool {
    let grave = |cell: &str| {
        statuses::fate(cell).is_some_and(|fate| fate != Fate::Sold)
            || statuses::item_status(cell).flatten().is_some_and(|it| it != almanac_domain::ItemStatus::Active)
                && cell.len() > 1
            || movement(cell, false) == Some(Movement::Return) && !cell.to_lowercase().contains("card")
    };
    let known = |cell: &str| grave(cell) || statuses::fate(cell).is_some() || statuses::item_status(cell).is_some();
    let values = head.distinct(column);
    let terms = &head.terms[column];
    let typed = terms.has("transaction") || terms.has("document invoice") && values.len() > 1;
    // Under a bare "Type", one of these letters among others may be a return, a credit or a void.
    let lettered =
        terms.known == ["type"] && values.len() > 1 && values.iter().any(|(cell, _)| listed("R RT RF CR V", cell));
    let coded = lettered || terms.has("movement") || typed && terms.has("type");
    is_text(head, column)
        && values.len() <= 30
        && (coded || values.iter().any(|(cell, _)| grave(cell)) && head.share(column, known) > 0.5)
}
