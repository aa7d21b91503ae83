//! What concerns the SQLite file as a whole: backups, restoring one, and erasing a planner from them all.

mod planner;
mod seal;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use almanac_domain::{Error, ErrorCode, Result, now};
use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use crate::Store;
use crate::migrations::MIGRATIONS;
use crate::sqlite::{connect, explain};

const AUTOMATIC_BACKUPS_KEPT: usize = 5;
const EXTENSION: &str = "almanac";

pub struct DatabaseFile {
    pub path: PathBuf,
    /// The folder of the automatic backups.
    pub backups: PathBuf,
}

impl DatabaseFile {
    /// Opens the store, after backing it up if it is about to be migrated.
    pub fn open(&self) -> Result<Store> {
        // A file that cannot be read is for the store to explain.
        if format_of(&self.path).is_ok_and(|format| (1..MIGRATIONS.len()).contains(&format)) {
            self.back_up_automatically("upgrade")?;
        }
        Store::open_sqlite(&self.path)
    }

    /// One consistent view, even while others write. It replaces an earlier backup, and no other kind of file.
    pub fn back_up(&self, file: &Path) -> Result<()> {
        if file.exists() && !seal::is_sealed(file) && !fs::metadata(file).is_ok_and(|it| it.is_file() && it.len() == 0)
        {
            return Err(Error::conflict(format!(
                "{} is there already, and is no backup. Name another file.",
                file.display()
            )));
        }
        let (_folder, draft) = draft_beside(file)?;
        let name =
            draft.to_str().ok_or_else(|| Error::invalid("The backup's path is not valid text. Name another."))?;
        connect(&self.path).and_then(|sql| sql.execute("VACUUM INTO ?1", [name])).map_err(explain)?;
        seal::seal(&draft, file)
    }

    /// Replaces every record, or none. Returns where the replaced ones were kept, if there were any.
    pub fn restore(&self, backup: &Path) -> Result<Option<PathBuf>> {
        let (_folder, draft) = draft_beside(&self.path)?;
        seal::unseal(backup, &draft)?;
        if format_of(&draft).map_err(explain)? > MIGRATIONS.len() {
            let message = format!("{} was made by a newer Almanac. Update Almanac to restore it.", backup.display());
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        if let Some(fault) = Store::open_sqlite(&draft)?.faults()?.first() {
            return Err(Error::bad_input(format!("{} is damaged ({fault}). Use another backup.", backup.display())));
        }
        let source = connect(&draft).map_err(explain)?;
        // Under a new id, every index sees that it was built from other records.
        source.execute("UPDATE change_counter SET store_id = lower(hex(randomblob(8)))", []).map_err(explain)?;

        let kept = match self.path.exists() {
            false => None,
            true if self.is_damaged() => Some(self.set_aside()?),
            true => Some(self.back_up_automatically("restore")?),
        };
        // One transaction on the live file, so a window that has it open sees the old records or the new.
        let mut live = connect(&self.path).map_err(explain)?;
        let copied = Backup::new(&source, &mut live)
            .and_then(|copy| copy.run_to_completion(i32::MAX, Duration::from_millis(100), None));
        copied.map_err(explain).map(|()| kept)
    }

    /// Oldest first.
    pub fn automatic_backups(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.backups).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> =
            entries.filter(|file| file.extension().is_some_and(|end| end == EXTENSION)).collect();
        files.sort();
        files
    }

    fn back_up_automatically(&self, before: &str) -> Result<PathBuf> {
        fs::create_dir_all(&self.backups).map_err(|error| Error::io("create", &self.backups, &error))?;
        let file = self.backups.join(format!("{}-before-{before}.{EXTENSION}", stamp()));
        self.back_up(&file)?;
        for old in self.automatic_backups().iter().rev().skip(AUTOMATIC_BACKUPS_KEPT) {
            fs::remove_file(old).map_err(|error| Error::io("delete", old, &error))?;
        }
        Ok(file)
    }

    fn is_damaged(&self) -> bool {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        match connect(&self.path).and_then(|sql| sql.query_row("PRAGMA quick_check", [], |row| row.get::<_, String>(0)))
        {
            Ok(verdict) => verdict != "ok",
            Err(error) => matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)),
        }
    }

    /// A damaged file cannot be backed up, but an expert may still get something out of it.
    fn set_aside(&self) -> Result<PathBuf> {
        let folder = self.backups.join(format!("{}-damaged", stamp()));
        fs::create_dir_all(&folder).map_err(|error| Error::io("create", &folder, &error))?;
        for file in ["db-wal", "db-shm", "db"].map(|end| self.path.with_extension(end)).iter().filter(|it| it.exists())
        {
            let aside = folder.join(file.file_name().unwrap_or_default());
            fs::rename(file, aside).map_err(|error| Error::io("move", file, &error))?;
        }
        Ok(folder)
    }
}

fn format_of(file: &Path) -> rusqlite::Result<usize> {
    let connection = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map(|format| format as usize)
}

/// A place on the same disk as `file`, so that the finished draft can take its name in one step.
fn draft_beside(file: &Path) -> Result<(TempDir, PathBuf)> {
    let parent = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = TempDir::with_prefix_in(".draft-", parent).map_err(|error| Error::io("write to", parent, &error))?;
    let draft = folder.path().join("draft.db");
    Ok((folder, draft))
}

fn stamp() -> String {
    now().replace(':', "")
}
