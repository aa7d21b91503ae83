//! Demand, items, suppliers, rules and orders.

mod asking;
mod catalogue;
mod codec;
mod conflicts;
mod demand;
mod derived;
mod downloads;
mod dry_run;
mod editing;
mod effects;
mod events;
mod export;
mod finding;
mod hand_changes;
mod impact;
mod importing;
mod listing;
mod names;
mod orders;
mod pages;
mod proposing;
mod purchase_order;
mod purchases;
mod reading_cache;
mod recognising;
mod reviewing;
mod rule_corrections;
mod rule_reader;
mod rules;
mod sample;
mod scopes;
mod server_tables;
mod table_log;
mod upgrade;
mod watching;

use almanac_domain::{Result, UserId};
use almanac_plan::Catalogue;
use almanac_store::Records;
pub(crate) use asking::{Bids, Computed, DraftSpec, Facts, ThreadContext, without_user_id};
pub use effects::{Depth, Text};
pub use export::export_order;
pub use importing::{TablePreview, TableRequest};
use jiff::civil::Date;
pub(crate) use orders::worded;
use parking_lot::Mutex;
pub(crate) use sample::save_sample_demand;
pub use server_tables::LinkedTable;
pub(crate) use watching::Unseen;

use crate::{Desk, Engine};

/// The business as one planner sees it: the team's records, under their own preferences and with their own buys.
pub struct Planning<'a> {
    desk: &'a Desk,
}

/// What a running program keeps between calls. All of it is derived.
#[derive(Default)]
pub(crate) struct Caches {
    catalogue: Mutex<Option<catalogue::Current>>,
    /// Latest last.
    lists: Mutex<Vec<std::sync::Arc<pages::Listing>>>,
    names: Mutex<names::NameVectors>,
    readings: Mutex<reading_cache::ReadingCache>,
    baseline: Mutex<Option<std::sync::Arc<impact::Baseline>>>,
}

impl Desk {
    pub fn planning(&self) -> Planning<'_> {
        Planning { desk: self }
    }
}

impl Planning<'_> {
    fn engine(&self) -> &Engine {
        &self.desk.engine
    }

    fn planner(&self) -> &UserId {
        &self.desk.planner
    }

    fn read<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        self.desk.store().read(work)
    }
}

fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// The day on which rules' dates are judged: the data's last, or today if there is none.
fn last_day(catalogue: &Catalogue) -> Date {
    catalogue.as_of.unwrap_or_else(today)
}
