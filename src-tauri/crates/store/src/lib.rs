//! Every record that Almanac keeps. The statements are written once, in portable SQL, over the seam in [`seam`].

mod buys;
mod changes;
mod copy;
mod database_file;
mod demand;
mod documents;
mod filters;
mod folders;
mod links;
mod listings;
mod marks;
mod matches;
mod memories;
mod migrations;
mod names;
pub mod oracle;
mod originals;
mod passages;
mod policy;
mod privacy;
mod profiles;
mod proposals;
pub mod seam;
mod settings;
mod sqlite;
mod terms;
mod threads;
mod turn_order;
mod vectors;

use std::path::Path;
use std::sync::Arc;

use almanac_domain::{Error, Result, UserId};
pub use changes::{Change, ChangeKind};
pub use copy::{Copied, Workspace, copy_workspace};
pub use database_file::DatabaseFile;
pub use demand::ImportItem;
pub use documents::Saved;
pub use folders::{Folder, SeenFile};
pub use links::LinkCandidates;
pub use matches::{MatchRequest, Matches};
pub use names::names_of;
pub use passages::{PassageRecord, StoredPassage};
use seam::{Access, Database, Session, Work};
pub use settings::Setting;

#[derive(Clone)]
pub struct Store {
    database: Arc<dyn Database>,
    login: Option<UserId>,
}

/// The records, inside one transaction.
pub struct Records<'a> {
    sql: &'a dyn Session,
}

impl Store {
    /// Opens the file, creating it or migrating it as needed.
    pub fn open_sqlite(path: &Path) -> Result<Self> {
        Ok(Self { database: Arc::new(sqlite::Sqlite::open(path)?), login: None })
    }

    /// Runs `work` on one consistent view of the records.
    pub fn read<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        self.transact(Access::Read, work)
    }

    /// Read committed: each statement may see later commits than the last. A server needs no transaction for it.
    pub fn read_committed<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        self.transact(Access::ReadCommitted, work)
    }

    /// The planner whom the database's login names. SQLite has no logins.
    pub fn whoami(&self) -> Option<&UserId> {
        self.login.as_ref()
    }

    /// Keeps all of `work`'s writes if it succeeds, and none if it fails.
    pub fn write<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        self.transact(Access::Write, work)
    }

    /// The same, but on a server it does not hold the write lock until it calls [`Records::take_write_lock`]. Before that,
    /// it may only write rows that no one else can: new ones, and the planner's own.
    pub fn write_unlocked<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        run(work, |work| self.database.write_unlocked(work))
    }

    /// A store for one command, whose reads share one fetch of the server's small tables. It sees its own writes, and may
    /// miss anyone else's, so it must not be kept.
    pub fn at_one_moment(&self) -> Self {
        let database = self.database.at_one_moment().unwrap_or_else(|| Arc::clone(&self.database));
        Self { database, login: self.login.clone() }
    }

    /// The findings of the database's own integrity check.
    pub fn faults(&self) -> Result<Vec<String>> {
        self.database.faults()
    }

    fn transact<T>(&self, access: Access, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        run(work, |work| self.database.transaction(access, work))
    }
}

impl Records<'_> {
    /// Takes the write lock, and holds it until the commit. What is read from here on stays true.
    pub fn take_write_lock(&self) -> Result<()> {
        self.sql.take_write_lock()
    }
}

fn run<T>(work: impl FnOnce(&Records) -> Result<T>, transaction: impl FnOnce(Work) -> Result<()>) -> Result<T> {
    let mut outcome = None;
    transaction(Box::new(|sql| {
        outcome = Some(work(&Records { sql })?);
        Ok(())
    }))?;
    outcome.ok_or_else(|| Error::internal("the transaction did not run"))
}
