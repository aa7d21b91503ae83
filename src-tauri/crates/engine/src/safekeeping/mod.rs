//! Backing up and restoring a home, and erasing a planner from it.

mod takeout;

use std::fs;
use std::path::{Path, PathBuf};

use almanac_domain::{Collection, Error, ErrorCode, Result};
use almanac_store::DatabaseFile;

use crate::{Desk, Engine, Places};

impl Places {
    pub(crate) fn database_file(&self) -> DatabaseFile {
        DatabaseFile { path: self.database(), backups: self.home.join("backups") }
    }
}

/// Takes no engine, because a home that no longer opens is the one most in need. Returns where the records that it
/// replaced were kept.
pub fn restore(places: &Places, backup: &Path) -> Result<Option<PathBuf>> {
    if crate::team::team_choice(places)?.is_some() {
        return Err(on_a_server("restored"));
    }
    places.create_home()?;
    places.database_file().restore(backup)
}

impl Engine {
    pub fn back_up(&self, file: &Path) -> Result<()> {
        self.own_file("backed up")?.back_up(file)
    }

    fn own_file(&self, done: &str) -> Result<DatabaseFile> {
        self.store.whoami().map_or_else(|| Ok(self.places.database_file()), |_| Err(on_a_server(done)))
    }
}

impl Desk {
    /// Erases this planner's memories, notes, threads, buys and settings for good. What the team shares stays.
    pub fn erase_planner(&self) -> Result<()> {
        let file = self.engine.own_file("erased")?;
        self.disconnect()?;
        file.erase(&self.planner)?;
        for collection in [Collection::Notes, Collection::Conversations] {
            let folder = almanac_search::index_folder(&self.engine.places.indexes(), &self.shelf(collection));
            if folder.exists() {
                fs::remove_dir_all(&folder).map_err(|error| Error::io("delete", &folder, &error))?;
            }
        }
        Ok(())
    }
}

fn on_a_server(done: &str) -> Error {
    let message = format!(
        "This workspace is on Oracle, where records are {done} by the database's administrator. \
         `almanac team --help` shows how to copy it to or from this computer."
    );
    Error::new(ErrorCode::Unsupported, message)
}
