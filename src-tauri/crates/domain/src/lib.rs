//! The plain types that every other crate shares. The window's TypeScript types are generated from them.

mod chat;
mod citation;
mod demand;
mod details;
mod document;
mod error;
mod import;
mod library;
mod memory;
mod order;
mod policy;
mod profile;
mod rules;
mod search;
mod stamps;
mod status;

pub use chat::*;
pub use citation::*;
pub use demand::*;
pub use details::*;
pub use document::*;
pub use error::*;
pub use import::*;
pub use library::*;
pub use memory::*;
pub use order::*;
pub use policy::*;
pub use profile::*;
pub use rules::*;
pub use search::*;
pub use stamps::*;
pub use status::*;
