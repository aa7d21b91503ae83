//! Gives roles to columns, by the rank of their headers, and asks where that settles nothing.

use std::collections::BTreeMap;

use almanac_domain::{Error, Result};

use super::{CHECKED, Layout, fit};
use crate::header::Head;
use crate::numbers::{digits, is_number};
use crate::periods::{self, Run};
use crate::vocabulary::{self, Ranks, rank_of};
use crate::words::key;
use crate::{Choices, Doubt, Role, Unsettled};

pub struct Matcher<'a> {
    pub head: &'a Head,
    pub choices: &'a Choices,
    /// What each column can be, by its header and its cells.
    pub roles: Vec<Ranks>,
    pub chosen: BTreeMap<Role, Option<usize>>,
    pub ignored: Vec<bool>,
    pub runs: Vec<Run>,
    pub layout: Layout,
}

/// How well a column suits a role. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    empty: bool,
    unfit: bool,
    rank: u8,
    /// The header is known only word by word.
    phrased: bool,
    second_best: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(head: &'a Head, choices: &'a Choices) -> Result<Self> {
        let mut chosen = BTreeMap::new();
        for (role, name) in &choices.columns {
            chosen.insert(*role, find(head, *role, name)?);
        }
        let mut ignored: Vec<bool> = head.names.iter().map(|name| choices.ignores(name)).collect();
        for column in chosen.values().flatten() {
            ignored[*column] = false;
        }
        let mut runs = periods::runs(&head.written);
        let mut period_headers: Vec<usize> = runs.iter().flat_map(|run| &run.columns).map(|it| it.column).collect();
        period_headers.sort_unstable();
        runs.iter_mut().for_each(|run| run.columns.retain(|it| !ignored[it.column]));
        runs.retain(|run| !run.columns.is_empty());
        let mut roles = Vec::new();
        for (column, ignored) in ignored.iter().enumerate() {
            let left_out = *ignored || period_headers.binary_search(&column).is_ok();
            roles.push(if left_out { Ranks::new() } else { fit::roles(head, column) });
        }
        let columns = chosen.iter().filter_map(|(role, column)| Some((*role, (*column)?))).collect();
        let layout = Layout { columns, period_headers, ..Layout::default() };
        Ok(Self { head, choices, roles, chosen, ignored, runs, layout })
    }

    pub fn rank(&self, column: usize, role: Role) -> Option<u8> {
        rank_of(&self.roles[column], role)
    }

    /// Whether a role is chosen, or a column has a name for it below `rank`.
    pub fn has(&self, role: Role, rank: u8) -> bool {
        let named = || self.roles.iter().flatten().any(|found| found.0 == role && found.1 < rank);
        self.chosen.get(&role).map_or_else(named, Option::is_some)
    }

    pub fn has_any(&self, roles: &[Role], rank: u8) -> bool {
        roles.iter().any(|role| self.has(*role, rank))
    }

    pub fn forget(&mut self, role: Role, rank: u8) {
        self.roles.iter_mut().for_each(|roles| roles.retain(|found| *found != (role, rank)));
    }

    /// Moves the planner's choice of a column from one role to another, which the reader knows it by.
    pub fn rename(&mut self, from: Role, to: Role) {
        if let Some(column) = self.layout.columns.remove(&from) {
            self.layout.columns.insert(to, column);
            self.chosen.insert(to, Some(column));
        }
    }

    pub fn is_free(&self, column: usize) -> bool {
        let layout = &self.layout;
        !self.ignored[column]
            && !layout.is_period(column)
            && !layout.columns.values().any(|taken| *taken == column)
            && !layout.more.iter().any(|taken| taken.1 == column)
            && !layout.notes.contains_key(&column)
    }

    pub fn free(&self) -> Vec<usize> {
        (0..self.roles.len()).filter(|column| self.is_free(*column)).collect()
    }

    /// The free columns that can have a role.
    pub fn candidates(&self, role: Role) -> Vec<usize> {
        (0..self.roles.len()).filter(|column| self.rank(*column, role).is_some() && self.is_free(*column)).collect()
    }

    pub fn note(&mut self, column: usize, use_: impl Into<String>) {
        self.layout.notes.insert(column, use_.into());
    }

    fn standing(&self, column: usize, role: Role) -> Option<Standing> {
        let (head, rank) = (self.head, self.rank(column, role)?);
        let unfit = match role {
            Role::Quantity | Role::OnHand => !head.mostly(column, is_number),
            Role::Date => !head.mostly(column, |cell| fit::is_dated(cell) || digits(cell).is_some()),
            _ => false,
        };
        let second_best = match role {
            // SAP's "Item" is the line's number in the order; its "Material" is the product.
            Role::Item => {
                key(&head.written[column]) == "item"
                    && head.mostly(column, |cell| digits(cell).is_some_and(|n| n < 1000))
            }
            // Of two columns for the stock, the one with cents is its value.
            Role::OnHand => head.mostly(column, |cell| matches!(cell.as_bytes(), [.., b'.' | b',', _, _])),
            // What was ordered may be what the shop ordered, and what is net has its returns taken off.
            Role::Quantity => !head.terms[column].has("sold net"),
            // Beside a warehouse, a location is a bin.
            Role::Location => !head.terms[column].has("warehouse store"),
            _ => false,
        };
        // A name says more than a number.
        let numbered =
            matches!(role, Role::Category | Role::Supplier | Role::Customer) && head.mostly(column, is_number);
        let in_cases = role.is_count() && head.terms[column].in_cases();
        let rank = rank + 2 * u8::from(numbered || in_cases);
        let phrased = !vocabulary::is_named(&head.written[column], role) && role != Role::Location;
        Some(Standing { empty: head.is_empty(column), unfit, rank, phrased, second_best })
    }

    /// Gives `role` to its best column. With `ask`, a tie is a doubt; else the first is taken.
    pub fn assign(&mut self, role: Role, ask: bool) {
        if self.chosen.contains_key(&role) || self.layout.columns.contains_key(&role) {
            return;
        }
        let ranked = self.ranked(role, self.candidates(role));
        let Some((best, first)) = ranked.first().copied() else { return };
        // Units ordered are the likelier demand, but where units shipped differ from them, the planner must say.
        let level =
            |it: Standing| Standing { rank: if role == Role::Quantity { it.rank.max(1) } else { it.rank }, ..it };
        let mut tied = vec![first];
        for (standing, column) in &ranked[1..] {
            if level(*standing) == level(best) && !self.head.same(*column, first) {
                tied.push(*column);
            }
        }
        let matters = !best.phrased || matches!(role, Role::Item | Role::Quantity | Role::Date | Role::OnHand);
        if ask && matters && tied.len() > 1 {
            self.ask_between(role, &tied);
        }
        self.layout.columns.insert(role, first);
    }

    fn ranked(&self, role: Role, columns: Vec<usize>) -> Vec<(Standing, usize)> {
        let mut ranked: Vec<_> = columns.into_iter().filter_map(|it| Some((self.standing(it, role)?, it))).collect();
        ranked.sort();
        ranked
    }

    pub fn assign_each(&mut self, roles: &[Role]) {
        for role in roles {
            self.assign(*role, false);
        }
    }

    /// Gives `role` to every column that can have it, or with `best_only`, to those of the best rank. A column that
    /// the planner chose stands alone, unless it is one of these.
    pub fn assign_all(&mut self, role: Role, best_only: bool) {
        let chosen = self.layout.column(role);
        if chosen.is_none() && self.chosen.contains_key(&role) {
            return;
        }
        let mut ranked = self.ranked(role, self.candidates(role).into_iter().chain(chosen).collect());
        if let Some((best, _)) = ranked.first().copied().filter(|_| best_only) {
            ranked.retain(|(standing, _)| standing.rank == best.rank);
        }
        let mut columns: Vec<usize> = ranked.into_iter().map(|(_, column)| column).collect();
        if chosen.is_some_and(|chosen| !columns.contains(&chosen)) {
            return;
        }
        if let Some(first) = chosen.or(columns.first().copied()) {
            columns.retain(|column| *column != first);
            self.layout.columns.insert(role, first);
            self.layout.more.extend(columns.into_iter().map(|column| (role, column)));
        }
    }

    /// Notes the free columns that only repeat a column in use.
    pub fn note_copies(&mut self) {
        let used: Vec<usize> = self.layout.columns.iter().filter(|it| it.0.is_count()).map(|it| *it.1).collect();
        for column in self.free() {
            let counts = self.roles[column].iter().any(|found| found.0.is_count());
            if counts && self.head.has_figures(column) && used.iter().any(|it| self.head.same(column, *it)) {
                self.note(column, CHECKED);
            }
        }
    }

    pub fn ask_between(&mut self, role: Role, columns: &[usize]) {
        let names: Vec<&str> = columns.iter().map(|column| self.head.names[*column].as_str()).collect();
        let (line, list, label) = (self.head.row.line, names.join("' and '"), role.label_in(self.layout.kind));
        let question = format!("On line {line}, '{list}' could each be the {label}. Which is it?");
        self.layout.doubts.push(Doubt::new(Unsettled::Column(role), question, names));
    }

    pub fn require(&mut self, role: Role, advice: &str) {
        if self.layout.column(role).is_some() {
            return;
        }
        let (line, label) = (self.head.row.line, role.label_in(self.layout.kind));
        let question =
            format!("No header on line {line} is a known name for the {label}. Which column holds it?{advice}");
        let mut options: Vec<usize> = (0..self.roles.len()).filter(|it| !self.layout.is_period(*it)).collect();
        options.sort_by_cached_key(|it| std::cmp::Reverse((fit::likelihood(self.head, *it, role), self.is_free(*it))));
        let needed = [Role::Item, Role::Quantity, Role::Date].map(|role| self.layout.column(role));
        if options.iter().any(|it| !needed.contains(&Some(*it))) {
            options.retain(|it| !needed.contains(&Some(*it)));
        }
        let options = options.into_iter().map(|column| &self.head.names[column]);
        self.layout.doubts.push(Doubt::new(Unsettled::Column(role), question, options));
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
