//! The planners of a home.

use almanac_domain::{Profile, Result, UserId};

use crate::Records;
use crate::seam::{Binds, binds};

impl Records<'_> {
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        let rows = self.sql.query("SELECT id, name, is_sample FROM profiles ORDER BY id", Binds::new())?;
        rows.iter().map(|row| Ok(Profile { id: row.word(0)?, name: row.text(1), sample: row.flag(2) })).collect()
    }

    /// Leaves an existing profile of the same id as it is.
    pub fn add_profile(&self, profile: &Profile) -> Result<()> {
        if self.sql.number("SELECT COUNT(*) FROM profiles WHERE id = :p_id", binds![id = &profile.id])? == 0 {
            self.sql.execute(
                "INSERT INTO profiles (id, name, is_sample) VALUES (:p_id, :p_name, :p_sample)",
                binds![id = &profile.id, name = &profile.name, sample = profile.sample],
            )?;
        }
        Ok(())
    }

    /// Deletes a sample profile that owns nothing, and makes one that does an ordinary profile.
    pub fn retire_sample_profile(&self, id: &UserId) -> Result<()> {
        self.sql.execute(
            "DELETE FROM profiles WHERE id = :p_id AND is_sample = 1
               AND NOT EXISTS (SELECT 1 FROM documents WHERE owner = :p_id AND removed_at IS NULL)
               AND NOT EXISTS (SELECT 1 FROM threads WHERE owner = :p_id AND removed_at IS NULL)
               AND NOT EXISTS (SELECT 1 FROM memories WHERE owner = :p_id)",
            binds![id = id],
        )?;
        self.sql.execute("UPDATE profiles SET is_sample = 0 WHERE id = :p_id", binds![id = id]).map(drop)
    }
}
