//! Finds documents. Candidates come through the seam in [`candidates`]; fusion, links and relevance sit above it.

pub mod answers;
pub mod candidates;
mod embedding;
mod feedback;
mod fusion;
mod graph;
mod in_database;
mod links;
mod local;
mod passages;
mod relevance;
mod searcher;
mod self_check;
mod turns;

pub use embedding::embed_pending;
pub use in_database::InDatabase;
pub use local::{LocalIndexes, index_folder};
pub use passages::cut;
pub use relevance::{Relevance, judge};
pub use searcher::{Found, Searcher, Within};
pub use self_check::self_check;
