//! Judges a column by its cells: a header's role holds only if they suit it, and some roles show in the cells alone.

use std::collections::BTreeSet;

use almanac_domain::{Currency, ItemStatus};

use crate::Role;
use crate::dates::{self, Spelled};
use crate::header::Head;
use crate::numbers::{digits, is_dash, is_error, is_nothing, is_number};
use crate::vocabulary::measures::{Measure, is_plainly_other, measure};
use crate::vocabulary::movements::{Movement, movement, movement_under};
use crate::vocabulary::statuses::{self, yes_or_no};
use crate::vocabulary::units::{cycle, unit};
use crate::vocabulary::{self, Ranks, VAGUE, VETOES, rank_of};
use crate::words::{Phrase, any_listed, folded, key, listed};

/// The rank of a role that only the cells show.
pub const BY_CELLS: u8 = 8;

pub fn is_dated(text: &str) -> bool {
    matches!(dates::parse(text, None), Some(Spelled::Day(_) | Spelled::Open(_) | Spelled::Period(..)))
}

/// A date that could not be a plain number.
pub fn is_date(text: &str) -> bool {
    is_dated(text) && !is_number(text)
}

pub fn is_figure(text: &str) -> bool {
    is_number(text) || is_dash(text) || is_nothing(text) || is_error(text)
}

pub fn is_whole(text: &str) -> bool {
    let text = text.trim_matches('-');
    let whole = text.split_once(['.', ',']).filter(|(_, fraction)| fraction.bytes().all(|byte| byte == b'0'));
    digits(whole.map_or(text, |(whole, _)| whole)).is_some()
}

pub fn is_text(head: &Head, column: usize) -> bool {
    !head.is_empty(column) && !head.mostly(column, |cell| is_number(cell) || is_dated(cell) || is_dash(cell))
}

/// Letters and digits without a space, as in "AB-12".
pub fn is_code(text: &str) -> bool {
    text.len() <= 24 && !text.contains([' ', '@']) && text.contains(|c: char| c.is_ascii_digit()) && !is_date(text)
}

pub fn roles(head: &Head, column: usize) -> Ranks {
    let mut roles = vocabulary::roles(&head.written[column]);
    disambiguate(head, column, &mut roles);
    if !head.is_empty(column) {
        roles.retain(|(role, rank)| suits(head, column, *role, *rank));
    }
    if let Some(role) = flag_role(head, column)
        && rank_of(&roles, role).is_none()
    {
        roles.push((role, vocabulary::BY_WORD));
    }
    by_cells(head, column, &mut roles);
    roles
}

pub fn is_flag(head: &Head, column: usize) -> bool {
    !head.is_empty(column) && head.values(column).all(|cell| yes_or_no(cell).is_some())
}

/// A status as the header of yeses and noes means what it would in a cell.
fn flag_role(head: &Head, column: usize) -> Option<Role> {
    let (header, terms) = (&head.written[column], &head.terms[column]);
    if !is_flag(head, column) || folded(header).len() > 3 || terms.has("qty value stock hand") {
        return None;
    }
    // As headers, these describe the goods, or are counts that happen to be small.
    if Phrase::of(header).says("frozen clearance closeout disc lost expired rejected restocked fraud* estimate*") {
        return None;
    }
    if matches!(statuses::fate(header), Some(statuses::Fate::Cancelled | statuses::Fate::Draft)) {
        return Some(Role::Cancelled);
    }
    let stopped = statuses::item_status(header).flatten().is_some_and(|it| it != ItemStatus::Active);
    (stopped && !terms.has("sales active")).then_some(Role::Discontinued)
}

/// Figures with a currency's sign count no goods, whatever their header.
pub fn is_money(head: &Head, column: usize) -> bool {
    head.mostly(column, |cell| cell.contains(['$', '€', '£']))
}

/// Parts headers that have the same terms, such as "In stock" and "Stock in", or "Case qty" and "Qty (cases)".
fn disambiguate(head: &Head, column: usize, roles: &mut Ranks) {
    let (header, terms) = (&head.written[column], &head.terms[column]);
    let mut wrong = Vec::new();
    if terms.has("on") {
        wrong.extend([Role::Quantity, Role::Order, Role::Location]);
    } else if terms.has("po so order")
        && !terms.has("qty outstanding in total")
        && !head.values(column).any(|it| it == "0")
    {
        // A bare "PO" is a number, unless it is ever zero.
        wrong.extend([Role::OnOrder, Role::Committed].into_iter().filter(|role| !vocabulary::is_named(header, *role)));
    }
    if rank_of(roles, Role::QuantityIn).is_some() && terms.has("in") {
        let stock_first = terms.known.last() == Some(&"stock");
        wrong.extend(if stock_first { [Role::QuantityIn, Role::Quantity] } else { [Role::OnHand, Role::Quantity] });
    }
    if rank_of(roles, Role::CasePack).is_some() && rank_of(roles, Role::Quantity).is_some() {
        let plurals = "cases cartons ctns boxes outers kartons cajas cartoni colli dozen caixas colis";
        if any_listed(plurals, &folded(header)) || header.contains('(') {
            wrong.push(Role::CasePack);
        } else {
            roles.iter_mut().filter(|found| found.0 == Role::Quantity).for_each(|found| found.1 = VAGUE + 1);
        }
    }
    if rank_of(roles, Role::ReplacedBy).is_some() {
        wrong.push(Role::Replaces);
    }
    roles.retain(|found| !wrong.contains(&found.0));
}

fn suits(head: &Head, column: usize, role: Role, rank: u8) -> bool {
    let (header, terms) = (&head.written[column], &head.terms[column]);
    let mostly =
        |test: &dyn Fn(&str) -> bool| head.mostly(column, |cell| test(cell) || is_nothing(cell) || is_dash(cell));
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let is_flag = || head.values(column).all(|cell| yes_or_no(cell).is_some() || statuses::in_stock(cell).is_some());
    let named = vocabulary::is_named(header, role);
    match role {
        Role::Item if !named && terms.known == ["code"] => is_item_code(head, column),
        Role::Quantity | Role::OnHand if named => {
            !mostly(&|cell| yes_or_no(cell).is_some() && !is_number(cell) || unit(cell).is_some() && !has_digit(cell))
        }
        Role::InStock => is_flag() && (terms.has("in out") || !mostly(&is_number)),
        Role::Cancelled => {
            mostly(&|cell| yes_or_no(cell).is_some() || is_date(cell) || cell == "L") && !terms.has("qty value")
        }
        Role::Discontinued => mostly(&|cell| yes_or_no(cell).is_some() || is_date(cell)),
        Role::Due => mostly(&is_dated) || rank == 0 && !mostly(&is_number),
        Role::ClosedFrom | Role::ClosedTo => mostly(&|cell| has_digit(cell) && cell.len() > 5),
        Role::Date if !named && !terms.has("date") => mostly(&is_dated),
        Role::LeadTimeDays
        | Role::ReviewDays
        | Role::CasePack
        | Role::Moq
        | Role::ContainerVolume
        | Role::MinimumValue => {
            mostly(&|cell| has_digit(cell) && !is_date(cell) || cycle(cell).is_some() || is_error(cell))
                || named && role != Role::CasePack
        }
        Role::Currency => mostly(&|cell| Currency::parse(cell).is_some()),
        Role::Unit => {
            mostly(&|cell| unit(cell).is_some())
                || rank < 3
                    && is_text(head, column)
                    && head.distinct(column).len() < 30
                    && (terms.has("measure") || key(header) == "uom")
        }
        Role::Status => {
            let known = |cell: &str| {
                statuses::fate(cell).is_some()
                    || statuses::progress(cell).is_some()
                    || statuses::item_status(cell).is_some()
                    || statuses::condition(cell).is_some()
            };
            // A "State" is as often a part of an address.
            if key(header).contains("state") {
                head.share(column, known) > 0.5
            } else {
                head.share(column, known) > 0.0
            }
        }
        Role::Movement => {
            let share = head.share(column, |cell| movement_under(terms, cell, rank < 2).is_some());
            // An "Order type" may be "Delivery" or "Pickup", and a "Type" a way to pay.
            let found: Vec<_> = head
                .distinct(column)
                .iter()
                .take(40)
                .filter_map(|(cell, _)| movement_under(terms, cell, false))
                .collect();
            let has = |movements: &[Movement]| movements.iter().any(|it| found.contains(it));
            let trades =
                has(&[Movement::Sale, Movement::Invoice, Movement::Order, Movement::Shipment, Movement::Return])
                    || has(&[Movement::Issue, Movement::Consumption]) && has(&[Movement::Receipt, Movement::Other]);
            share > 0.0 && rank < 2 || trades && (share > 0.5 || rank < VAGUE || has(&[Movement::Return]))
        }
        Role::Measure => head.share(column, |cell| measure(cell).is_some()) > 0.0,
        Role::Name => !head.mostly(column, is_number),
        Role::Class => mostly(&|cell| cell.len() <= 2),
        // Without a unit, only small figures can be cubic metres.
        Role::Volume if !terms.has("cbm") => {
            !terms.has("weight")
                && head
                    .values(column)
                    .all(|cell| is_figure(cell) && (cell == "0" || !is_whole(cell) || cell.starts_with('0')))
        }
        Role::Price | Role::Revenue | Role::UnitCost | Role::Rate | Role::Volume | Role::UnitFactor => {
            named || mostly(&is_figure)
        }
        _ if role.is_count() => named || mostly(&is_figure) && !is_money(head, column),
        _ => true,
    }
}

/// A bare "No." is an item's only if it goes with the descriptions, and does not count the rows.
fn is_item_code(head: &Head, column: usize) -> bool {
    if counts_rows(head, column) {
        return false;
    }
    let described = |terms: &vocabulary::Terms| terms.has("description");
    let named = |terms: &vocabulary::Terms| terms.has("name item");
    match head.terms.iter().position(described).or_else(|| head.terms.iter().position(named)) {
        Some(name) => head.determines(name, column) && head.determines(column, name),
        None => !listed("no nr num number n nro numero nummer", &key(&head.written[column])),
    }
}

fn counts_rows(head: &Head, column: usize) -> bool {
    head.values(column).take(20).zip(0..).all(|(cell, at)| digits(cell).is_some_and(|n| n == at || n == at + 1))
}

fn by_cells(head: &Head, column: usize, roles: &mut Ranks) {
    let terms = &head.terms[column];
    let taken = roles.iter().any(|(role, rank)| *rank < VAGUE && !matches!(role, Role::Status | Role::Movement));
    if taken
        || terms.has("note personal name description")
        || !is_text(head, column)
        || head.distinct(column).len() > 30
    {
        return;
    }
    let values = head.distinct(column);
    let mut add = |role| {
        if rank_of(roles, role).is_none() {
            roles.push((role, BY_CELLS));
        }
    };
    let movements: BTreeSet<Movement> = values.iter().filter_map(|(cell, _)| movement(cell, false)).collect();
    let sells = movements.iter().any(|it| {
        matches!(it, Movement::Sale | Movement::Invoice | Movement::Order | Movement::Shipment | Movement::Issue)
    });
    let undoes = movements.iter().any(|it| matches!(it, Movement::Return | Movement::Other | Movement::Receipt));
    if sells && undoes && head.share(column, |cell| !is_code(cell) && movement(cell, false).is_some()) > 0.8 {
        add(Role::Movement);
    }
    if !terms.has("status")
        && values.iter().any(|(cell, _)| measure(cell).is_some_and(|it| it != Measure::Other))
        && values.iter().any(|(cell, _)| is_plainly_other(cell) && movement(cell, false).is_none())
        && head.share(column, |cell| measure(cell).is_some()) > 0.6
    {
        add(Role::Measure);
    }
    if !terms.known.is_empty() {
        return;
    }
    if head.share(column, |cell| statuses::fate(cell).is_some()) > 0.9
        && values.iter().any(|(cell, _)| statuses::fate(cell) == Some(statuses::Fate::Cancelled))
    {
        add(Role::Status);
    }
    if values.len() > 1 && head.share(column, |cell| unit(cell).is_some()) > 0.9 {
        add(Role::Unit);
    }
}

/// How likely a column that no header gave a role is to have it. The higher, the likelier.
pub fn likelihood(head: &Head, column: usize, role: Role) -> i32 {
    if head.is_empty(column) {
        return -100;
    }
    let terms = &head.terms[column];
    let others = vocabulary::roles(&head.written[column]);
    let points = |holds: bool, points: i32| if holds { points } else { 0 };
    let known =
        points(rank_of(&others, role).is_some(), 3) - points(others.iter().any(|it| it.0 != role && it.1 < VAGUE), 3);
    let by_cells = match role {
        Role::Date => points(head.mostly(column, is_date), 10) + points(head.mostly(column, is_dated), 5),
        Role::Item | Role::Supplier => {
            let repeats = head.distinct(column).len() < head.values(column).count();
            let coded =
                head.mostly(column, |cell| is_code(cell) && (!is_number(cell) || cell.len() > 3 && is_whole(cell)));
            points(is_text(head, column) || coded, 8)
                + points(coded && role == Role::Item, 2)
                + points(repeats, 1)
                + points(terms.has("item sku barcode"), 3)
                - points(terms.has("personal note order invoice customer"), 4)
        }
        _ => {
            points(head.mostly(column, is_number), 10)
                + points(head.values(column).all(is_whole), 2)
                + points(terms.has("qty sold stock"), 3)
                - points(terms.has(VETOES) || terms.has("code year month week"), 4)
                - points(counts_rows(head, column) || head.mostly(column, |cell| cell.len() > 6), 3)
        }
    };
    known + by_cells
}
