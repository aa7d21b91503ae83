//! The statements of one transaction on Oracle, and its dialect. Only a read is ever repeated.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use almanac_domain::{Error, Result};

use super::database::Oracle;
use super::driver::{Cause, Failure, Outcome};
use super::link::Link;
use super::statement;
use crate::seam::{Access, Binds, Dialect, Row, Session};

/// For some seconds after a table is made or changed, Oracle cannot give a read-only transaction a view of it.
const MOST_WAITS_FOR_A_VIEW: usize = 8;

pub struct OracleSession<'a> {
    oracle: &'a Oracle,
    access: Access,
    /// Or what ended it.
    link: RefCell<Outcome<Link>>,
    has_read: Cell<bool>,
}

impl<'a> OracleSession<'a> {
    pub fn new(oracle: &'a Oracle, access: Access, link: Link) -> Self {
        Self { oracle, access, link: RefCell::new(Ok(link)), has_read: Cell::new(false) }
    }

    pub fn into_link(self) -> Outcome<Link> {
        self.link.into_inner()
    }

    fn call<T>(&self, call: impl FnOnce(&Link) -> Outcome<T>) -> Outcome<T> {
        let mut link = self.link.borrow_mut();
        let outcome = link.as_ref().map_err(Failure::clone).and_then(call);
        outcome.inspect_err(|failure| {
            if failure.ends_connection() {
                *link = Err(failure.clone());
            }
        })
    }

    /// A read may start over as long as no earlier answer has to agree with the next.
    fn can_start_over(&self) -> bool {
        self.access == Access::Glance || (self.access == Access::Read && !self.has_read.get())
    }
}

impl Dialect for OracleSession<'_> {
    fn page(&self) -> &'static str {
        "OFFSET :p_offset ROWS FETCH NEXT :p_count ROWS ONLY"
    }

    /// The `oracle` crate cannot fetch a VECTOR.
    fn read_vector(&self, column: &str) -> String {
        format!("FROM_VECTOR({column} RETURNING CLOB)")
    }

    fn searches(&self) -> bool {
        true
    }
}

impl Session for OracleSession<'_> {
    fn dialect(&self) -> &dyn Dialect {
        self
    }

    fn execute_batch(&self, sql: &str, batch: &[Binds]) -> Result<usize> {
        if self.access != Access::Write {
            return Err(Error::internal("a write inside a read"));
        }
        let requests = statement::requests(sql, batch)?.into_iter();
        let changed: Outcome<usize> = requests.map(|(sql, rows)| self.call(|link| link.execute(&sql, rows))).sum();
        changed.map_err(|failure| self.oracle.explain(failure))
    }

    fn query(&self, sql: &str, binds: Binds) -> Result<Vec<Row>> {
        let (sql, values) = statement::by_position(sql, &binds)?;
        let ask = || self.call(|link| link.query(&sql, values.clone()));
        let mut outcome = ask();
        if self.can_start_over() && outcome.as_ref().is_err_and(Failure::is_loss) {
            self.oracle.pool.forget_idle();
            *self.link.borrow_mut() = self.oracle.begin(self.access);
            outcome = ask();
        }
        for _ in 0..MOST_WAITS_FOR_A_VIEW {
            if self.access != Access::Read || !matches!(outcome, Err(Failure { cause: Cause::Server(1466 | 8176), .. }))
            {
                break;
            }
            // These reads lose their common view, which is better than failing just after the schema is set up.
            std::thread::sleep(Duration::from_secs(1));
            let restarted = self.call(|link| link.rollback().and_then(|()| link.run("SET TRANSACTION READ ONLY")));
            outcome = restarted.and_then(|()| ask());
        }
        self.has_read.set(true);
        outcome.map_err(|failure| self.oracle.explain(failure))
    }
}
