//! The plain types that every other crate shares. The window's TypeScript types are generated from them.

mod chat;
mod citation;
mod document;
mod error;
mod import;
mod memory;
mod policy;
mod profile;
mod search;
mod stamps;
mod status;

pub use chat::*;
pub use citation::*;
pub use document::*;
pub use error::*;
pub use import::*;
pub use memory::*;
pub use policy::*;
pub use profile::*;
pub use search::*;
pub use stamps::*;
pub use status::*;
