//! Transactions on Oracle. Writers take turns, as on SQLite, and a write whose fate is unknown is never repeated.

use std::sync::Arc;

use almanac_domain::{Error, ErrorCode, Result, UserId, new_id};
use parking_lot::Mutex;

use super::driver::{Failure, Outcome};
use super::link::Link;
use super::pool::Pool;
use super::schema;
use super::session::OracleSession;
use crate::seam::{Access, Database, Work};

pub struct Oracle {
    pub pool: Arc<Pool>,
    login: UserId,
    /// The receipts of commits that were reported as unknown.
    in_doubt: Mutex<Vec<String>>,
}

impl Oracle {
    pub fn new(pool: Arc<Pool>, login: UserId) -> Self {
        Self { pool, login, in_doubt: Mutex::default() }
    }

    pub fn explain(&self, failure: Failure) -> Error {
        failure.explain(&self.pool.config)
    }

    /// Nothing has been done yet, so a connection that turns out to be dead is simply replaced.
    pub fn begin(&self, access: Access) -> Outcome<Link> {
        let start = |link: Link| {
            match access {
                Access::Glance => {}
                Access::Read => link.run("SET TRANSACTION READ ONLY")?,
                // One lock, taken first, so writers cannot deadlock, and what one reads stays true until it commits.
                Access::Write => {
                    let seconds = self.pool.config.timeouts.call.as_secs() / 2;
                    link.query(&format!("SELECT last_seq FROM change_counter FOR UPDATE WAIT {seconds}"), vec![])?;
                }
            }
            Ok(link)
        };
        match start(self.pool.take()?) {
            Err(failure) if Failure::is_loss(&failure) => {
                self.pool.forget_idle();
                start(self.pool.take()?)
            }
            outcome => outcome,
        }
    }

    fn commit(&self, link: Link) -> Result<()> {
        let receipt = new_id();
        let sql = "INSERT INTO receipts (owner, id, made_on) VALUES (:b1, :b2, SYSDATE)";
        link.execute(sql, vec![vec![(&self.login).into(), (&receipt).into()]]).map_err(|it| self.explain(it))?;
        let Err(failure) = link.commit() else {
            self.pool.give_back(link);
            return Ok(());
        };
        drop(link);
        // The writers' lock is free only once the lost transaction has ended, one way or the other.
        let looked_up = self.begin(Access::Write).and_then(|link| {
            let saved = has_receipt(&link, &receipt)?;
            self.roll_back(link);
            Ok(saved)
        });
        let Error { code, message } = self.explain(failure);
        match looked_up {
            Ok(true) => Ok(()),
            Ok(false) => Err(Error::new(code, format!("Nothing was saved. {message}"))),
            Err(_) => {
                self.in_doubt.lock().push(receipt);
                Err(Error::new(ErrorCode::Storage, format!("It is not known whether this was saved. {message}")))
            }
        }
    }

    /// The next write may well be the user's second try, so it is held back once if the first went through.
    fn settle_doubts(&self, link: &Link) -> Result<()> {
        let mut in_doubt = self.in_doubt.lock();
        let saved: Outcome<Vec<bool>> = in_doubt.iter().map(|receipt| has_receipt(link, receipt)).collect();
        let saved = saved.map_err(|failure| self.explain(failure))?;
        in_doubt.clear();
        if saved.contains(&true) {
            return Err(Error::conflict(
                "The change that was cut off earlier was saved after all, so this one was held back. \
                 Look at what is there, and repeat this only if it is still needed.",
            ));
        }
        Ok(())
    }

    fn roll_back(&self, link: Link) {
        if link.rollback().is_ok() {
            self.pool.give_back(link);
        }
    }
}

fn has_receipt(link: &Link, receipt: &str) -> Outcome<bool> {
    Ok(!link.query("SELECT id FROM receipts WHERE id = :b1", vec![receipt.into()])?.is_empty())
}

impl Database for Oracle {
    fn transaction(&self, access: Access, work: Work) -> Result<()> {
        let link = self.begin(access).map_err(|failure| self.explain(failure))?;
        let settled = if access == Access::Write { self.settle_doubts(&link) } else { Ok(()) };
        let session = OracleSession::new(self, access, link);
        let outcome = settled.and_then(|()| work(&session));
        match (session.into_link(), access) {
            (Err(failure), _) => return outcome.and(Err(self.explain(failure))),
            (Ok(link), Access::Write) if outcome.is_ok() => return self.commit(link),
            (Ok(link), Access::Glance) => self.pool.give_back(link),
            (Ok(link), _) => self.roll_back(link),
        }
        outcome
    }

    fn faults(&self) -> Result<Vec<String>> {
        let link = self.begin(Access::Glance).map_err(|failure| self.explain(failure))?;
        let faults = schema::faults(&link, &self.pool.config).map_err(|failure| self.explain(failure))?;
        self.pool.give_back(link);
        Ok(faults)
    }
}
