//! Saved buys.

use std::collections::{HashMap, HashSet};

use almanac_domain::{OrderList, Result, SavedBuy, UserId};

use crate::Records;
use crate::seam::{Value, binds};

impl Records<'_> {
    /// Latest first.
    pub fn buys(&self, owner: &UserId) -> Result<Vec<SavedBuy>> {
        let sql = "SELECT summary, placed_at FROM buys WHERE owner = :p_owner ORDER BY saved_at DESC";
        let rows = self.sql.query(sql, binds![owner = owner])?;
        rows.iter().map(|row| Ok(SavedBuy { placed_at: row.optional_text(1), ..row.json(0)? })).collect()
    }

    pub fn buy(&self, owner: &UserId, id: &str) -> Result<Option<OrderList>> {
        let sql = "SELECT content FROM buys WHERE owner = :p_owner AND id = :p_id";
        self.sql.query(sql, binds![owner = owner, id = id])?.first().map(|row| row.json(0)).transpose()
    }

    pub fn add_buy(&self, owner: &UserId, buy: &SavedBuy, order: &OrderList, sample: bool) -> Result<()> {
        let ordered = order.lines.iter().filter(|line| line.quantity > 0.0);
        let quantities: Vec<(&str, f64)> = ordered.map(|line| (line.item.as_str(), line.quantity)).collect();
        let sql = "INSERT INTO buys (id, owner, saved_at, is_sample, summary, quantities, content)
                   VALUES (:p_id, :p_owner, :p_at, :p_sample, :p_summary, :p_quantities, :p_content)";
        let binds = binds![
            id = &buy.id,
            owner = owner,
            at = &buy.saved_at,
            sample = sample,
            summary = Value::json(buy)?,
            quantities = Value::json(&quantities)?,
            content = Value::json(order)?,
        ];
        self.sql.execute(sql, binds).map(drop)
    }

    /// Says whether the planner has such a buy. One that is placed already keeps its time.
    pub fn set_buy_placed(&self, owner: &UserId, id: &str, at: Option<&str>) -> Result<bool> {
        let value = if at.is_some() { "COALESCE(placed_at, :p_at)" } else { ":p_at" };
        let sql = format!("UPDATE buys SET placed_at = {value} WHERE owner = :p_owner AND id = :p_id");
        Ok(self.sql.execute(&sql, binds![owner = owner, id = id, at = at])? > 0)
    }

    /// What anyone has placed after `time`, by item.
    pub fn placed_after(&self, time: &str, sample: bool) -> Result<HashMap<String, f64>> {
        let sql = "SELECT quantities, id FROM placed_buys WHERE placed_at > :p_time AND is_sample = :p_sample";
        let mut placed = HashMap::new();
        // A buy that was copied to a second planner was still placed only once.
        let mut seen = HashSet::new();
        let rows = self.sql.query(sql, binds![time = time, sample = sample])?;
        for row in rows.iter().filter(|row| seen.insert(row.text(1))) {
            for (item, quantity) in row.json::<Vec<(String, f64)>>(0)? {
                *placed.entry(item).or_default() += quantity;
            }
        }
        Ok(placed)
    }
}
