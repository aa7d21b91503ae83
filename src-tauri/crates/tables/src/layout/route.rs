//! Finds the two columns of a ledger that say where goods came from and where they went.

use super::fit::is_text;
use super::matcher::Matcher;
use crate::vocabulary::movements::is_customers;
use crate::words::{Phrase, key, listed};

impl Matcher<'_> {
    pub fn route(&mut self) {
        let head = self.head;
        let mut places: Vec<usize> = (0..self.roles.len()).collect();
        places.retain(|it| !self.ignored[*it] && !self.layout.is_period(*it) && is_text(head, *it));
        let to_customers = |column: usize| head.values(column).filter(|cell| is_customers(cell)).count();
        let is_path = |column: usize| head.mostly(column, |cell| cell.contains('/'));
        let meet = |from: usize, to: usize| {
            let known = |place: &String| head.distinct(to).iter().take(40).any(|it| it.0 == *place);
            head.distinct(from).iter().take(40).any(|it| known(&it.0))
        };
        let mut found = Vec::new();
        for &to in places.iter().filter(|it| !is_source(&head.written[**it]) && to_customers(**it) > 0) {
            for &from in places.iter().filter(|it| **it != to) {
                let paths = is_path(from) && is_path(to);
                let headed = is_source(&head.written[from]) && (paths || is_destination(&head.written[to]));
                // Where the headers do not tell, customers get goods more often than they send them.
                if headed || paths && meet(from, to) && to_customers(to) > to_customers(from) {
                    found.push((!headed, !paths, from, to));
                }
            }
        }
        if let Some(&(_, _, from, to)) = found.iter().min() {
            self.layout.route = Some((from, to));
            self.note(from, "where the goods came from");
            self.note(to, "where the goods went");
            return;
        }
        let from = places.iter().find(|it| is_source(&head.written[**it]));
        let to = places.iter().find(|it| is_destination(&head.written[**it]));
        if let (Some(&from), Some(&to), None) = (from, to, self.layout.column(crate::Role::Movement))
            && from != to
            && meet(from, to)
        {
            let (from, to) = (&head.names[from], &head.names[to]);
            self.layout.warnings.push(format!(
                "'{from}' and '{to}' look like the ends of a move, but no place is known as the customers, so every \
                 row counts as sold. Export only what went to customers."
            ));
        }
    }
}

fn is_source(header: &str) -> bool {
    let words = "from source origin origine origen origem provenienza quell* von van bron* zrodl* fran fra kall*";
    listed("de da desde depuis z od", &key(header)) || Phrase::of(header).says(words)
}

fn is_destination(header: &str) -> bool {
    let words = "to dest* vers nach ziel* naar bestemming* docelow* till til";
    listed("a para hacia hasta do", &key(header)) || Phrase::of(header).says(words)
}
