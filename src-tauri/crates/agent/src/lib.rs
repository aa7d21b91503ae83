//! Tools, the agents that hold them, and the two drivers that run them. Nothing here knows a store.

mod agents;
mod builtin;
pub mod memory_request;
mod model;
mod named_planner;
mod paper_mentions;
mod routing;
mod sources;
mod tool;
mod toolbox;

pub use agents::{Agent, Roster};
pub use almanac_claims::Item;
pub use builtin::{BuiltIn, Outcome, Request};
pub use model::{Briefing, Ending, ModelDriver};
pub use named_planner::{named_planner, possible_owners};
pub use paper_mentions::{Mention, Mentions, asks_for_summary};
pub use routing::{Asked, Asking, Decline, Router, Routing, Takes, Wanted, split_time, topic};
pub use sources::{Age, Quoting, Source, SourceNumbers};
pub use tool::{Bid, Context, Fit, Output, Tool};
pub use toolbox::{Definition, Placement, ToolDescription, Toolbox};

/// Compiles a pattern that is fixed in the source, ignoring case, the first time that it is used.
macro_rules! pattern {
    ($source:expr) => {
        std::sync::LazyLock::new(|| regex::Regex::new(&format!("(?is){}", $source)).expect("valid pattern"))
    };
}
pub(crate) use pattern;

pub(crate) type Pattern = std::sync::LazyLock<regex::Regex>;
