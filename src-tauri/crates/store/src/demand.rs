//! Imported sales, visits and stock, and the planners' overrides. All are the team's.

use std::collections::BTreeMap;

use almanac_domain::{DataImport, Overrides, Result};

use crate::Records;
use crate::seam::{Binds, Value, binds};

/// One item's part of one import.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ImportItem {
    pub code: String,
    pub name: Option<String>,
    pub category: Option<String>,
    pub lines: String,
}

impl Records<'_> {
    /// Oldest first, undone ones too.
    pub fn data_imports(&self) -> Result<Vec<DataImport>> {
        let rows = self.sql.query("SELECT content, is_undone FROM data_imports ORDER BY added_seq", Binds::new())?;
        rows.iter().map(|row| Ok(DataImport { undone: row.flag(1), ..row.json(0)? })).collect()
    }

    pub fn add_data_import(&self, import: &DataImport, items: Vec<ImportItem>) -> Result<()> {
        self.sql.execute(
            "INSERT INTO data_imports (id, added_seq, is_sample, is_undone, content)
             VALUES (:p_id, :p_seq, :p_sample, 0, :p_content)",
            binds![id = &import.id, seq = self.next_seq(1)?, sample = import.sample, content = Value::json(import)?],
        )?;
        let row = |(ordinal, ImportItem { code, name, category, lines }): (usize, _)| {
            binds![id = &import.id, ordinal = ordinal, item = code, name = name, category = category, body = lines]
        };
        let sql = "INSERT INTO import_items (import_id, ordinal, item, name, category, body)
                   VALUES (:p_id, :p_ordinal, :p_item, :p_name, :p_category, :p_body)";
        self.sql.execute_batch(sql, &items.into_iter().enumerate().map(row).collect::<Vec<_>>()).map(drop)
    }

    pub fn import_items(&self, import: &str) -> Result<Vec<ImportItem>> {
        let sql = "SELECT item, name, category, body FROM import_items WHERE import_id = :p_id ORDER BY ordinal";
        let rows = self.sql.query(sql, binds![id = import])?;
        let items = rows.iter().map(|row| ImportItem {
            code: row.text(0),
            name: row.optional_text(1),
            category: row.optional_text(2),
            lines: row.text(3),
        });
        Ok(items.collect())
    }

    /// Says whether there is such an import.
    pub fn set_import_undone(&self, import: &str, undone: bool) -> Result<bool> {
        let sql = "UPDATE data_imports SET is_undone = :p_undone WHERE id = :p_id";
        Ok(self.sql.execute(sql, binds![id = import, undone = undone])? > 0)
    }

    pub fn erase_sample_demand(&self) -> Result<()> {
        self.sql.execute("DELETE FROM data_imports WHERE is_sample = 1", Binds::new())?;
        self.sql.execute("DELETE FROM buys WHERE is_sample = 1", Binds::new()).map(drop)
    }

    pub fn overrides(&self) -> Result<BTreeMap<String, Overrides>> {
        let rows = self.sql.query("SELECT item, content FROM item_overrides", Binds::new())?;
        rows.iter().map(|row| Ok((row.text(0), row.json(1)?))).collect()
    }

    pub fn set_overrides(&self, item: &str, overrides: &Overrides) -> Result<()> {
        self.sql.execute("DELETE FROM item_overrides WHERE item = :p_item", binds![item = item])?;
        let sql = "INSERT INTO item_overrides (item, content) VALUES (:p_item, :p_content)";
        self.sql.execute(sql, binds![item = item, content = Value::json(overrides)?]).map(drop)
    }
}
