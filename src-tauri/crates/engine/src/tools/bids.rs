//! The router asks the tool of the figures and that of buys about each message. One reading of it answers both.

use std::sync::Arc;

use almanac_agent::Context;
use almanac_domain::{Result, Turn};
use parking_lot::Mutex;

use crate::Desk;
use crate::planning::Bids;

/// Lives as long as its toolbox, which is one answer, so it does not watch for changes to the data.
#[derive(Clone, Default)]
pub struct BidCache(Arc<Mutex<Option<Entry>>>);

struct Entry {
    message: String,
    earlier: Arc<[Turn]>,
    bids: Bids,
}

impl BidCache {
    pub fn get(&self, desk: &Desk, message: &str, context: &Context) -> Result<Bids> {
        let mut last = self.0.lock();
        if let Some(last) = &*last
            && last.message == message
            && Arc::ptr_eq(&last.earlier, &context.earlier)
        {
            return Ok(last.bids);
        }
        let bids = desk.planning().bids(message, &context.earlier)?;
        *last = Some(Entry { message: message.to_owned(), earlier: Arc::clone(&context.earlier), bids });
        Ok(bids)
    }
}
