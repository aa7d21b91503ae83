//! Small named values, stored as JSON.

use almanac_domain::{Result, UserId};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Records;
use crate::seam::{Binds, Value, binds};

#[derive(Debug, Clone, Copy)]
pub enum Setting<'a> {
    /// The planner whom the window opens as.
    WindowPlanner,
    SampleLoaded,
    /// The embedding model that searches, unless it is the standard one.
    SearchModel,
    UnfinishedImport(&'a UserId),
    /// How the last file with the columns of this signature was read.
    TableChoices(&'a str),
    /// The currency of totals and budgets, where a planner has set one.
    Currency,
    /// Whether customers who find nothing go elsewhere, once a planner has said.
    LostSales,
    Events,
    /// The number of the latest saved buy.
    LastOrderNumber,
    /// The rules that were set by hand for sentences of the policy.
    PolicyRules,
    /// The same, for a planner's memories.
    PreferenceRules(&'a UserId),
    /// The day that each sentence of the policy counts its dates from.
    PolicyDays,
    PreferenceDays(&'a UserId),
    /// What the planner's sentences were last read as. It is derived.
    Readings(&'a UserId),
    /// When a memory or a policy was first saved under today's reader. Older sentences may read otherwise now.
    ReaderSince,
    /// The older sentences whose changed reading the planner has looked at.
    ReadingsLookedAt(&'a UserId),
    /// The lines that the planner changed by hand in their latest saved buys.
    HandChanges(&'a UserId),
    /// The sentences behind the planner's latest drafts.
    DraftedUnder(&'a UserId),
    /// What the planner has changed in the order list, and not yet saved as a buy.
    WorkingDraft(&'a UserId),
    /// The planner's language model. Its key is never stored here.
    Endpoint(&'a UserId),
    /// The questions that the planner has pinned.
    Pins(&'a UserId),
    Agents(&'a UserId),
    CustomTools(&'a UserId),
}

impl Setting<'_> {
    fn binds(self) -> Binds {
        match self {
            Self::WindowPlanner => binds![name = "window_planner", owner = "*"],
            Self::SampleLoaded => binds![name = "sample_loaded", owner = "*"],
            Self::SearchModel => binds![name = "search_model", owner = "*"],
            Self::UnfinishedImport(owner) => binds![name = "unfinished_import", owner = owner],
            Self::TableChoices(signature) => binds![name = format!("table_choices:{signature}"), owner = "*"],
            Self::Currency => binds![name = "currency", owner = "*"],
            Self::LostSales => binds![name = "lost_sales", owner = "*"],
            Self::Events => binds![name = "events", owner = "*"],
            Self::LastOrderNumber => binds![name = "last_order_number", owner = "*"],
            Self::PolicyRules => binds![name = "rules", owner = "*"],
            Self::PreferenceRules(owner) => binds![name = "rules", owner = owner],
            Self::PolicyDays => binds![name = "written_on", owner = "*"],
            Self::PreferenceDays(owner) => binds![name = "written_on", owner = owner],
            Self::Readings(owner) => binds![name = "readings", owner = owner],
            Self::ReaderSince => binds![name = "reader_since", owner = "*"],
            Self::ReadingsLookedAt(owner) => binds![name = "readings_looked_at", owner = owner],
            Self::HandChanges(owner) => binds![name = "hand_changes", owner = owner],
            Self::DraftedUnder(owner) => binds![name = "drafted_under", owner = owner],
            Self::WorkingDraft(owner) => binds![name = "working_draft", owner = owner],
            Self::Endpoint(owner) => binds![name = "endpoint", owner = owner],
            Self::Pins(owner) => binds![name = "pins", owner = owner],
            Self::Agents(owner) => binds![name = "agents", owner = owner],
            Self::CustomTools(owner) => binds![name = "custom_tools", owner = owner],
        }
    }
}

impl Setting<'_> {
    fn table(self) -> &'static str {
        if matches!(self, Self::PolicyRules | Self::PolicyDays) { "policy_settings" } else { "settings" }
    }
}

impl Records<'_> {
    pub fn setting<T: DeserializeOwned>(&self, setting: Setting) -> Result<Option<T>> {
        let sql = format!("SELECT content FROM {} WHERE name = :p_name AND owner = :p_owner", setting.table());
        self.sql.query(&sql, setting.binds())?.first().map(|row| row.json(0)).transpose()
    }

    pub fn set_setting(&self, setting: Setting, value: &impl Serialize) -> Result<()> {
        self.clear_setting(setting)?;
        let sql =
            format!("INSERT INTO {} (name, owner, content) VALUES (:p_name, :p_owner, :p_content)", setting.table());
        self.sql.execute(&sql, [setting.binds(), binds![content = Value::json(value)?]].concat()).map(drop)
    }

    pub fn clear_setting(&self, setting: Setting) -> Result<()> {
        let sql = format!("DELETE FROM {} WHERE name = :p_name AND owner = :p_owner", setting.table());
        self.sql.execute(&sql, setting.binds()).map(drop)
    }
}
