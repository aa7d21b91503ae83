//! Every record that Almanac keeps. The statements are written once, in portable SQL, over the seam in [`seam`].

mod buys;
mod changes;
mod demand;
mod documents;
mod filters;
mod memories;
mod passages;
mod policy;
mod profiles;
mod proposals;
pub mod seam;
mod settings;
mod sqlite;
mod threads;

use std::path::Path;
use std::sync::Arc;

use almanac_domain::{Error, Result};
pub use changes::{Change, ChangeKind};
pub use demand::ImportItem;
pub use documents::Saved;
pub use passages::StoredPassage;
use seam::{Access, Database, Session};
pub use settings::Setting;

#[derive(Clone)]
pub struct Store {
    database: Arc<dyn Database>,
}

/// The records, inside one transaction.
pub struct Records<'a> {
    sql: &'a dyn Session,
}

impl Store {
    /// Opens the file, creating it or migrating it as needed.
    pub fn open_sqlite(path: &Path) -> Result<Self> {
        Ok(Self { database: Arc::new(sqlite::Sqlite::open(path)?) })
    }

    /// Runs `work` on one consistent view of the records.
    pub fn read<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        self.transact(Access::Read, work)
    }

    /// Keeps all of `work`'s writes if it succeeds, and none if it fails.
    pub fn write<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        self.transact(Access::Write, work)
    }

    /// What the database's own check finds wrong with it.
    pub fn faults(&self) -> Result<Vec<String>> {
        self.database.faults()
    }

    fn transact<T>(&self, access: Access, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        let mut outcome = None;
        self.database.transaction(
            access,
            Box::new(|sql| {
                outcome = Some(work(&Records { sql })?);
                Ok(())
            }),
        )?;
        outcome.ok_or_else(|| Error::internal("the transaction did not run"))
    }
}
