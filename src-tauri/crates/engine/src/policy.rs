//! The standing policy: one text for the team, with every earlier version kept.

use std::path::Path;

use almanac_domain::{Error, Policy, Result, now};

use crate::{Desk, checked_text, read_text};

const MOST_CHARACTERS: usize = 100_000;

impl Desk {
    pub fn policy(&self) -> Result<Option<Policy>> {
        self.store().read(|records| records.policy_in_force())
    }

    /// Oldest first.
    pub fn policy_versions(&self) -> Result<Vec<Policy>> {
        self.store().read(|records| records.policy_versions())
    }

    /// Puts `text` in force. With `based_on`, the version that was edited (0 for none), a newer one is a conflict.
    pub fn set_policy(&self, text: &str, based_on: Option<u32>) -> Result<Policy> {
        checked_text("The policy", text, MOST_CHARACTERS)?;
        self.write(|records| {
            let version = match records.policy_in_force()? {
                Some(current) if current.text == text && !current.sample => return Ok(current),
                Some(Policy { version, author, .. }) if based_on.is_some_and(|edited| edited != version) => {
                    return Err(Error::conflict(format!(
                        "{author} saved version {version} while you were editing. Read it, then save again to replace it."
                    )));
                }
                current => current.map_or(1, |current| current.version + 1),
            };
            let author = self.planner.to_string();
            let policy = Policy { version, text: text.to_owned(), author, changed_at: now(), sample: false };
            records.add_policy_version(&policy)?;
            Ok(policy)
        })
    }

    pub fn set_policy_from_file(&self, file: &Path) -> Result<Policy> {
        let text = read_text(file)?;
        self.set_policy(&text, None).map_err(|error| match error.code {
            almanac_domain::ErrorCode::InvalidArgument => Error::bad_input(error.message),
            _ => error,
        })
    }
}
