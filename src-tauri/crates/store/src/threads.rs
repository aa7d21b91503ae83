//! A planner's threads and their turns.

use almanac_domain::{Collection, Result, Shelf, Thread, Turn, UserId, now};

use crate::Records;
use crate::seam::{Row, Value, binds};

const LIVE_THREADS: &str = "SELECT id, title, updated_at FROM threads WHERE owner = :p_owner AND removed_at IS NULL";

impl Records<'_> {
    /// Latest first.
    pub fn threads(&self, owner: &UserId) -> Result<Vec<Thread>> {
        let rows = self.sql.query(&format!("{LIVE_THREADS} ORDER BY updated_at DESC"), binds![owner = owner])?;
        Ok(rows.iter().map(thread).collect())
    }

    pub fn thread(&self, owner: &UserId, id: &str) -> Result<Option<Thread>> {
        let rows = self.sql.query(&format!("{LIVE_THREADS} AND id = :p_id"), binds![owner = owner, id = id])?;
        Ok(rows.first().map(thread))
    }

    pub fn add_thread(&self, owner: &UserId, id: &str, title: &str) -> Result<()> {
        let sql = "INSERT INTO threads (id, owner, title, updated_at) VALUES (:p_id, :p_owner, :p_title, :p_at)";
        self.sql.execute(sql, binds![id = id, owner = owner, title = title, at = now()]).map(drop)
    }

    pub fn rename_thread(&self, owner: &UserId, id: &str, title: &str) -> Result<bool> {
        let sql = "UPDATE threads SET title = :p_title WHERE id = :p_id AND owner = :p_owner AND removed_at IS NULL";
        Ok(self.sql.execute(sql, binds![id = id, owner = owner, title = title])? > 0)
    }

    /// Removes a thread, and takes its turns out of the past conversations.
    pub fn remove_thread(&self, owner: &UserId, id: &str) -> Result<bool> {
        let at = now();
        let sql = "UPDATE threads SET removed_at = :p_at WHERE id = :p_id AND owner = :p_owner AND removed_at IS NULL";
        if self.sql.execute(sql, binds![id = id, owner = owner, at = &at])? == 0 {
            return Ok(false);
        }
        for turn in self.turns(owner, id)? {
            self.remove_document(&Shelf::new(Collection::Conversations, owner), &turn.id, &at)?;
        }
        Ok(true)
    }

    /// Brings back a thread, and the turns that were removed with it.
    pub fn restore_thread(&self, owner: &UserId, id: &str) -> Result<bool> {
        let removed_with_it = self.sql.query(
            "SELECT d.id FROM documents d JOIN threads t ON t.id = d.thread_id AND t.removed_at = d.removed_at
             WHERE t.id = :p_id AND t.owner = :p_owner AND d.owner = :p_owner",
            binds![id = id, owner = owner],
        )?;
        for row in removed_with_it {
            self.restore_document(&Shelf::new(Collection::Conversations, owner), &row.text(0))?;
        }
        let sql = "UPDATE threads SET removed_at = NULL WHERE id = :p_id AND owner = :p_owner";
        Ok(self.sql.execute(sql, binds![id = id, owner = owner])? > 0)
    }

    /// Oldest first.
    pub fn turns(&self, owner: &UserId, thread: &str) -> Result<Vec<Turn>> {
        let sql = "SELECT id, thread_id, question, about_doc, asked_at, status, answer FROM turns
                   WHERE thread_id = :p_thread AND owner = :p_owner ORDER BY ordinal";
        self.sql.query(sql, binds![thread = thread, owner = owner])?.iter().map(turn).collect()
    }

    pub fn add_turn(&self, owner: &UserId, turn: &Turn) -> Result<()> {
        let sql = "UPDATE threads SET updated_at = :p_at WHERE id = :p_thread AND owner = :p_owner";
        self.sql.execute(sql, binds![thread = &turn.thread, owner = owner, at = &turn.asked_at])?;
        let sql = "SELECT COUNT(*) FROM turns WHERE thread_id = :p_thread AND owner = :p_owner";
        let ordinal = self.sql.number(sql, binds![thread = &turn.thread, owner = owner])?;
        let sql = "INSERT INTO turns (id, thread_id, owner, ordinal, asked_at, status, question, about_doc, answer)
                   VALUES (:p_id, :p_thread, :p_owner, :p_ordinal, :p_at, :p_status, :p_question, :p_about, :p_answer)";
        let binds = binds![
            id = &turn.id,
            thread = &turn.thread,
            owner = owner,
            ordinal = ordinal,
            at = &turn.asked_at,
            status = Value::word(&turn.status)?,
            question = &turn.question,
            about = Value::json(&turn.about)?,
            answer = Value::json(&turn.answer)?,
        ];
        self.sql.execute(sql, binds).map(drop)
    }

    /// Saves a turn's answer and status.
    pub fn update_turn(&self, owner: &UserId, turn: &Turn) -> Result<()> {
        let sql = "UPDATE turns SET status = :p_status, answer = :p_answer WHERE id = :p_id AND owner = :p_owner";
        let (status, answer) = (Value::word(&turn.status)?, Value::json(&turn.answer)?);
        self.sql.execute(sql, binds![id = &turn.id, owner = owner, status = status, answer = answer]).map(drop)
    }
}

fn thread(row: &Row) -> Thread {
    Thread { id: row.text(0), title: row.text(1), updated_at: row.text(2) }
}

fn turn(row: &Row) -> Result<Turn> {
    Ok(Turn {
        id: row.text(0),
        thread: row.text(1),
        question: row.text(2),
        about: row.json(3)?,
        asked_at: row.text(4),
        status: row.word(5)?,
        answer: row.json(6)?,
    })
}
