//! Decides what kind of table a header describes, and which column has which role.

use std::collections::{BTreeMap, BTreeSet};

use almanac_domain::{Error, Result};

use crate::dates::{self, Spelled};
use crate::header::Head;
use crate::numbers::{digits, is_dash, is_nothing, is_number};
use crate::periods::{self, Run};
use crate::synonyms::{self, LAST_RESORT, VAGUE};
use crate::words::{any_listed, key, listed, words};
use crate::{Choices, Doubt, Role, TableKind, Unsettled};

const DATE_PARTS: [Role; 5] = [Role::Year, Role::Day, Role::Week, Role::Month, Role::Quarter];
pub const STOCK_FIGURES: [Role; 8] = [
    Role::OnHand,
    Role::OnOrder,
    Role::Backorders,
    Role::LeadTimeDays,
    Role::ReviewDays,
    Role::Moq,
    Role::CasePack,
    Role::UnitCost,
];
const MONEY: &str = "sales ventes ventas weeklysales monthlysales";

#[derive(Debug)]
pub struct Layout {
    pub kind: TableKind,
    /// The headers show a planning table without any help.
    pub recognised: bool,
    pub columns: BTreeMap<Role, usize>,
    /// The period columns that hold the units.
    pub periods: Option<Run>,
    /// Every column that is headed by a period, of units or not.
    pub period_headers: Vec<usize>,
    pub doubts: Vec<Doubt>,
    pub warnings: Vec<String>,
}

struct Matcher<'a> {
    head: &'a Head,
    roles: Vec<Vec<(Role, u8)>>,
    chosen: BTreeMap<Role, Option<usize>>,
    layout: Layout,
}

impl Layout {
    pub fn of(head: &Head, choices: &Choices) -> Result<Self> {
        let runs = periods::runs(&head.written);
        let period_headers: Vec<usize> = runs.iter().flat_map(|run| &run.columns).map(|it| it.column).collect();
        let mut roles: Vec<_> = head.written.iter().map(|name| synonyms::roles(name)).collect();
        period_headers.iter().for_each(|column| roles[*column].clear());
        let chosen = choices.columns.iter().map(|(role, name)| Ok((*role, find(head, *role, name)?)));
        let chosen: BTreeMap<_, _> = chosen.collect::<Result<_>>()?;
        let columns = chosen.iter().filter_map(|(role, column)| Some((*role, (*column)?))).collect();
        let (doubts, warnings) = Default::default();
        let kind = TableKind::Sales;
        let layout = Self { kind, recognised: false, columns, periods: None, period_headers, doubts, warnings };
        let mut matcher = Matcher { head, roles, chosen, layout };
        matcher.recognise(runs, choices);
        Ok(matcher.layout)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns.get(&role).copied()
    }

    /// The column that holds the date, or its finest part.
    pub fn when(&self) -> Option<(Role, usize)> {
        let order = [Role::Date, Role::Day, Role::Week, Role::Month, Role::Quarter];
        order.into_iter().find_map(|role| Some((role, self.column(role)?)))
    }

    pub fn complete(&self) -> bool {
        self.column(Role::Item).is_some()
            && (self.kind == TableKind::Stock || self.periods.is_some() || self.when().is_some())
    }
}

fn find(head: &Head, role: Role, name: &str) -> Result<Option<usize>> {
    if name.trim().is_empty() {
        return Ok(None);
    }
    let found = head.names.iter().position(|header| header.to_lowercase() == name.trim().to_lowercase());
    found.map(Some).ok_or_else(|| {
        let (role, names) = (role.label(), head.names.join(", "));
        Error::invalid(format!("The file has no column '{name}' for the {role}. Its columns are: {names}."))
    })
}

fn is_dated(text: &str) -> bool {
    matches!(dates::parse(text, None), Some(Spelled::Day(_) | Spelled::Open(_) | Spelled::Period(..)))
}

impl Matcher<'_> {
    /// Whether a role is chosen, or a column has a name for it below `rank`.
    fn has(&self, role: Role, rank: u8) -> bool {
        let named = || self.roles.iter().flatten().any(|found| found.0 == role && found.1 < rank);
        self.chosen.get(&role).map_or_else(named, Option::is_some)
    }

    fn recognise(&mut self, mut runs: Vec<Run>, choices: &Choices) {
        let figures = |column| self.head.mostly(column, |cell| is_number(cell) || is_dash(cell) || is_nothing(cell));
        runs.retain(|run| self.head.sample.is_empty() || run.columns.iter().any(|it| figures(it.column)));
        let dated =
            [Role::Date, Role::Day, Role::Week, Role::Month, Role::Quarter].iter().any(|role| self.has(*role, 9));
        let (units, item) = (self.has(Role::Quantity, VAGUE), self.has(Role::Item, VAGUE));
        let chosen_units = self.layout.column(Role::Quantity);
        match chosen_units {
            Some(column) => runs.retain(|run| run.columns.iter().any(|it| it.column == column)),
            None => runs.retain(|run| run.fit() > 0 && !(dated && units)),
        }
        let terms = STOCK_FIGURES[..7].iter().any(|role| self.has(*role, VAGUE));
        // A stock list may have the date and size of each item's last order, but it has each item once.
        let listing = self.has(Role::OnHand, VAGUE) && !choices.not_stock && self.lists_items_once();
        let sales = !runs.is_empty() || dated && !listing && (units || item && self.has(Role::Quantity, 9));
        let pages = self.head.written.iter().any(|name| listed("url page pageurl path pagepath", &key(name)));
        let visits = dated
            && !self.has(Role::Quantity, 9)
            && (self.has(Role::Visitor, VAGUE) || item && (pages || self.has(Role::Visitor, 9)));
        let stock = terms || !dated && item && (self.has(Role::UnitCost, VAGUE) || self.has(Role::Supplier, VAGUE));
        let any_item = self.has(Role::Item, u8::MAX);
        self.layout.recognised = sales || any_item && (visits || stock) || item && (units || dated);
        self.layout.kind = choices.kind.unwrap_or(match () {
            () if sales => TableKind::Sales,
            () if visits => TableKind::Visits,
            () if stock && !choices.not_stock => TableKind::Stock,
            () => TableKind::Sales,
        });
        if sales && self.has(Role::OnHand, VAGUE) && choices.kind.is_none() && !choices.not_stock {
            self.layout
                .warnings
                .push("The file is read as sales. Import it as stock too for its stock figures.".into());
        }
        self.item();
        match self.layout.kind {
            TableKind::Sales if !runs.is_empty() => self.period_columns(runs),
            TableKind::Sales => self.sales_rows(),
            TableKind::Visits => self.visits(),
            TableKind::Stock => self.stock(),
        }
        // Beside an order's lines, a bare "Name" is the order's or the customer's.
        if self.layout.kind == TableKind::Sales && self.layout.periods.is_none() && self.head.names.len() > 6 {
            self.roles.iter_mut().for_each(|roles| roles.retain(|found| *found != (Role::Name, VAGUE)));
        }
        self.assign(Role::Name, false);
        self.assign(Role::Category, false);
        self.assign(Role::Location, false);
        self.item_by_place();
        self.require(Role::Item, "");
    }

    fn lists_items_once(&self) -> bool {
        let rank = |column: usize| Some((self.roles[column].iter().find(|found| found.0 == Role::Item)?.1, column));
        let Some((_, column)) = (0..self.roles.len()).filter_map(rank).min() else { return false };
        let mut seen = BTreeSet::new();
        self.head.values(column).all(|item| seen.insert(item))
    }

    fn item(&mut self) {
        // A bare "Name" or "ID" is as often a customer's or an order's, so it is the item only for want of any other.
        let head = self.head;
        let unknown = |column: usize| {
            let text = !head.mostly(column, |cell| is_number(cell) || is_dated(cell));
            self.roles[column].is_empty() && text && head.values(column).next().is_some()
        };
        if (0..head.names.len()).any(unknown) {
            self.roles.iter_mut().for_each(|roles| roles.retain(|found| *found != (Role::Item, LAST_RESORT)));
        }
        self.assign(Role::Item, true);
        let vague = |column: &usize| self.roles[*column].iter().any(|found| found.0 == Role::Item && found.1 > VAGUE);
        if let Some(column) =
            self.layout.column(Role::Item).filter(vague).filter(|_| !self.chosen.contains_key(&Role::Item))
        {
            self.layout
                .warnings
                .push(format!("No column is known as an item code, so '{}' names the items.", head.names[column]));
        }
    }

    fn free(&self, column: usize) -> bool {
        !self.layout.columns.values().any(|taken| *taken == column)
    }

    /// Gives `role` to its best column. With `ask`, a tie is a doubt; else the first is taken.
    fn assign(&mut self, role: Role, ask: bool) {
        if self.chosen.contains_key(&role) || self.layout.columns.contains_key(&role) {
            return;
        }
        let head = self.head;
        let rank = |column: usize| {
            let rank = self.roles[column].iter().filter(|found| found.0 == role).map(|found| found.1).min()?;
            let empty = head.values(column).next().is_none();
            let unfit = match role {
                Role::Quantity | Role::OnHand => !head.mostly(column, is_number),
                Role::Date => !head.mostly(column, |cell| is_dated(cell) || digits(cell).is_some()),
                _ => false,
            };
            // SAP's "Item" is the line's number in the order; its "Material" is the product.
            let line_number = role == Role::Item
                && key(&head.written[column]) == "item"
                && head.mostly(column, |cell| digits(cell).is_some_and(|n| n < 1000));
            Some(((empty, unfit, rank, line_number), column))
        };
        let ranked: Vec<_> = (0..head.names.len()).filter(|column| self.free(*column)).filter_map(rank).collect();
        let Some((best, first)) = ranked.iter().min().copied() else { return };
        let differs = |column| column == first || head.sample.iter().any(|row| row.cell(column) != row.cell(first));
        // Units ordered are the likelier demand, but where units shipped differ from them, the planner must say.
        let level = |(empty, unfit, rank, line_number)| {
            (empty, unfit, if role == Role::Quantity { std::cmp::max(rank, 1) } else { rank }, line_number)
        };
        let rivals = ranked.iter().filter(|it| level(it.0) == level(best) && differs(it.1));
        let tied: Vec<&str> = rivals.map(|it| head.names[it.1].as_str()).collect();
        if ask && tied.len() > 1 {
            self.ask_between(role, &tied);
        }
        self.layout.columns.insert(role, first);
    }

    fn ask_between(&mut self, role: Role, names: &[&str]) {
        let (line, list, label) = (self.head.row.line, names.join("' and '"), role.label());
        let question = format!("On line {line}, '{list}' could each be the {label}. Which is it?");
        self.layout.doubts.push(Doubt::new(Unsettled::Column(role), question, names));
    }

    fn require(&mut self, role: Role, advice: &str) {
        if self.layout.column(role).is_none() {
            let (line, label) = (self.head.row.line, role.label());
            let question =
                format!("No header on line {line} is a known name for the {label}. Which column holds it?{advice}");
            let free: Vec<_> = (0..self.head.names.len())
                .filter(|it| self.free(*it) && !self.layout.period_headers.contains(it))
                .collect();
            let options = self.head.names.iter().enumerate().filter(|(at, _)| free.is_empty() || free.contains(at));
            self.layout.doubts.push(Doubt::new(Unsettled::Column(role), question, options.map(|(_, name)| name)));
        }
    }

    /// The item is the only column beside the periods, or a first column that has no header and heads groups of rows.
    fn item_by_place(&mut self) {
        let head = self.head;
        let others: Vec<usize> = (0..head.names.len())
            .filter(|it| {
                self.free(*it) && !self.layout.period_headers.contains(it) && head.values(*it).next().is_some()
            })
            .filter(|it| *it == 0 || !head.mostly(*it, is_number))
            .collect();
        let missing = self.layout.column(Role::Item).is_none() && !self.chosen.contains_key(&Role::Item);
        let alone = others.len() == 1 && self.layout.periods.is_some();
        let unnamed = others.first().is_some_and(|it| head.written[*it].is_empty() && !head.mostly(*it, is_number));
        if missing && (alone || unnamed) {
            self.layout.columns.insert(Role::Item, others[0]);
        }
    }

    fn period_columns(&mut self, mut runs: Vec<Run>) {
        // Of months and the quarters that sum them, the months are the longer run.
        let longest = runs.iter().map(|run| run.columns.len()).max().unwrap_or(0);
        runs.sort_by_key(|run| std::cmp::Reverse((run.columns.len() * 2 > longest, run.fit(), run.columns.len())));
        let best = runs.remove(0);
        let first = |run: &Run| self.head.names[run.columns[0].column].as_str();
        let rivals = runs
            .iter()
            .filter(|run| run.fit() == best.fit() && run.same_periods(&best) && run.columns.len() * 2 > longest);
        let tied: Vec<&str> = [&best].into_iter().chain(rivals).map(first).collect();
        if tied.len() > 1 {
            self.ask_between(Role::Quantity, &tied);
        }
        let span = best.columns[0].column..best.columns[best.columns.len() - 1].column;
        let left_out = |column: &usize| {
            let odd = span.contains(column)
                && !self.layout.period_headers.contains(column)
                && self.head.mostly(*column, is_number);
            let other =
                self.layout.period_headers.contains(column) && !best.columns.iter().any(|it| it.column == *column);
            odd || other
        };
        let left_out: Vec<&str> =
            (0..self.head.names.len()).filter(left_out).map(|it| self.head.names[it].as_str()).collect();
        if let Some(name) = left_out.first() {
            let number = crate::words::count(left_out.len(), "column");
            self.layout.warnings.push(format!("Not counted as periods of units: {number}, starting with '{name}'."));
        }
        self.layout.periods = Some(best);
        self.assign(Role::Year, false);
        self.assign(Role::Measure, false);
    }

    fn dates(&mut self, advice: &str) {
        let parts_chosen = DATE_PARTS[1..].iter().any(|role| self.layout.column(*role).is_some());
        if !parts_chosen {
            self.assign(Role::Date, true);
        }
        DATE_PARTS.into_iter().for_each(|role| self.assign(role, false));
        let head = self.head;
        // A "Day" of weekday names is no part of a date.
        if let Some(day) = self.layout.column(Role::Day)
            && !head.mostly(day, |cell| is_dated(cell) || digits(cell).is_some())
        {
            self.layout.columns.remove(&Role::Day);
        }
        if self.layout.when().is_none() && !self.chosen.contains_key(&Role::Date) {
            let dated = |it: &usize| self.free(*it) && head.mostly(*it, |cell| is_dated(cell) && !is_number(cell));
            if let [only] = (0..head.names.len()).filter(dated).collect::<Vec<_>>()[..] {
                self.layout.columns.insert(Role::Date, only);
            }
        }
        if self.layout.when().is_none() {
            self.require(Role::Date, advice);
        }
    }

    fn sales_rows(&mut self) {
        self.assign(Role::Quantity, true);
        self.dates(" If the file is a count of stock, import it as stock.");
        for role in [Role::Price, Role::Status, Role::Measure] {
            self.assign(role, false);
        }
        if self.chosen.contains_key(&Role::Quantity) {
            return;
        }
        self.require(Role::Quantity, "");
        let Some(column) = self.layout.column(Role::Quantity) else { return };
        let name = &self.head.names[column];
        if any_listed(MONEY, &[words(name).concat().replace("sumof", "")]) {
            let cents =
                self.head.mostly(column, |cell| !cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'));
            if cents || self.layout.column(Role::Price).is_some() {
                let question =
                    format!("On line {}, '{name}' may be money. Which column holds the units?", self.head.row.line);
                let figures = (0..self.head.names.len()).filter(|it| *it == column || self.head.mostly(*it, is_number));
                let options = figures.map(|it| &self.head.names[it]);
                self.layout.doubts.push(Doubt::new(Unsettled::Column(Role::Quantity), question, options));
            } else {
                self.layout.warnings.push(format!("'{name}' is read as units, not as money."));
            }
        }
    }

    fn visits(&mut self) {
        self.dates("");
        self.assign(Role::Visitor, false);
        self.assign(Role::Hour, false);
        let counts = |name: &&String| listed("visits views pageviews sessions hits", &key(name));
        if let Some(name) = self.head.names.iter().find(counts) {
            self.layout.warnings.push(format!("Each row counts as one visit. The column '{name}' is not read."));
        }
    }

    fn stock(&mut self) {
        // In a stock file, a plain "Quantity" is what is on hand.
        if !self.has(Role::OnHand, VAGUE) {
            if let Some(column) = self.layout.columns.remove(&Role::Quantity) {
                self.layout.columns.insert(Role::OnHand, column);
            }
            for (name, roles) in self.head.written.iter().zip(&mut self.roles) {
                if listed("quantity qty units count menge quantite cantidad", &key(name)) {
                    roles.push((Role::OnHand, VAGUE));
                }
            }
        }
        STOCK_FIGURES.into_iter().for_each(|role| self.assign(role, true));
        self.assign(Role::Due, false);
        self.assign(Role::Supplier, false);
        // Only the date of the count tells snapshots apart; that of a last sale or receipt does not.
        for (name, roles) in self.head.written.iter().zip(&mut self.roles) {
            if !listed("date datum fecha asof asofdate snapshotdate stockdate period week month", &key(name)) {
                roles.retain(|found| found.0 != Role::Date);
            } else {
                roles.push((Role::Date, VAGUE));
            }
        }
        self.assign(Role::Date, false);
        if !STOCK_FIGURES.iter().any(|role| self.layout.column(*role).is_some()) {
            self.require(Role::OnHand, "");
        } else if self.layout.column(Role::OnHand).is_none() {
            self.layout.warnings.push("No column is known as the stock on hand. Name it, if the file has one.".into());
        }
    }
}
