//! The operations behind the window and the command line. An [`Engine`] is one home; a [`Desk`] is that home as one
//! planner sees it, and is the only way to anything private.

mod chat;
mod citations;
mod doctor;
mod editing;
mod import;
mod library;
mod logging;
mod memory;
mod model;
mod places;
mod planning;
mod policy;
mod profiles;
mod sample;
mod threads;
mod tools;
mod transcript;

use std::sync::Arc;

pub use almanac_agent::{ToolDescription, named_planner};
use almanac_domain::{Collection, Error, ErrorCode, Result, Shelf, UserId};
pub use almanac_formats::isolated::serve_if_asked;
use almanac_search::LocalIndexes;
use almanac_search::candidates::CandidateSource;
use almanac_store::Store;
pub use almanac_tables::{Choices, Role, TableKind};
pub use import::{Tables, read_text};
pub use logging::log_to_home;
use model::Model;
pub use places::Places;
use planning::Planning;
pub use planning::{TablePreview, TableRequest, export_order};
pub use tokio_util::sync::CancellationToken;

/// Cheap to clone. Its operations block, except [`Desk::ask`].
#[derive(Clone)]
pub struct Engine {
    places: Arc<Places>,
    store: Store,
    candidates: Arc<dyn CandidateSource>,
    model: Arc<Model>,
    planning: Arc<Planning>,
}

#[derive(Clone)]
pub struct Desk {
    engine: Engine,
    planner: UserId,
}

impl Engine {
    /// Creates the home on first use.
    pub fn open(places: Places) -> Result<Self> {
        // Someone who asks for the team's database must not be given a private one in silence.
        if std::env::var_os("ALMANAC_ORACLE_DSN").is_some_and(|dsn| !dsn.is_empty()) {
            return Err(Error::new(
                ErrorCode::Unsupported,
                "ALMANAC_ORACLE_DSN is set, and this version cannot use Oracle. Unset it to work on this computer.",
            ));
        }
        places.create_home()?;
        let store = Store::open_sqlite(&places.database())?;
        let candidates = Arc::new(LocalIndexes::new(store.clone(), places.indexes()));
        Ok(Self { places: Arc::new(places), store, candidates, model: Arc::default(), planning: Arc::default() })
    }

    pub fn desk(&self, planner: UserId) -> Desk {
        Desk { engine: self.clone(), planner }
    }
}

impl Desk {
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    fn store(&self) -> &Store {
        &self.engine.store
    }

    fn shelf(&self, collection: Collection) -> Shelf {
        Shelf::new(collection, &self.planner)
    }
}

/// `text` without NUL characters and outer space. `what` names it in an error, as in "A memory".
fn checked_text(what: &str, text: &str, most_characters: usize) -> Result<String> {
    let text = text.replace('\0', "").trim().to_owned();
    match text.chars().count() {
        0 => Err(Error::invalid(format!("{what} cannot be empty. Write some text."))),
        length if length > most_characters => Err(Error::invalid(format!(
            "{what} holds at most {most_characters} characters, and this has {length}. Shorten it."
        ))),
        _ => Ok(text),
    }
}
