//! Which embedding model searches the library. It is the home's setting, and on a server the team's.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use almanac_domain::{Error, ErrorCode, Monitor, Progress, Result};
use almanac_embed::{Embedder, HubModel, LARGER, MODEL_NAME, MULTILINGUAL, STANDARD};
use almanac_store::Setting;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Engine;

const OFFERED: [(&str, &HubModel, &str); 3] = [
    ("standard", &STANDARD, "English. The quickest."),
    ("larger", &LARGER, "English, with twice the layers. Slower to import."),
    ("multilingual", &MULTILINGUAL, "About 50 languages, and finds one by another. Slower to import."),
];
/// On a server, asking before every search would cost it a round trip.
const TRUSTED_ON_A_SERVER: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Chosen {
    name: String,
    /// For a model of the user's own.
    folder: Option<PathBuf>,
}

impl Chosen {
    /// `None` for a model of the user's own.
    fn offered(&self) -> Option<&'static HubModel> {
        OFFERED.iter().map(|(_, model, _)| *model).find(|model| model.name == self.name)
    }
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct SearchModel {
    /// What chooses it: a word, or a folder.
    pub id: String,
    pub name: String,
    pub description: String,
    pub chosen: bool,
}

#[derive(Default)]
pub(crate) struct SearchModels {
    chosen: Mutex<Option<(Instant, Option<Chosen>)>>,
    loaded: Mutex<Option<Arc<Embedder>>>,
}

impl Engine {
    pub fn search_models(&self) -> Result<Vec<SearchModel>> {
        let name = self.search_model_name()?;
        let offered = OFFERED.iter().map(|(id, model, description)| SearchModel {
            id: (*id).to_owned(),
            name: model.name.to_owned(),
            description: format!("{description} {} MB.", model.bytes() / 1_000_000),
            chosen: model.name == name,
        });
        let own = self.chosen()?.and_then(|chosen| chosen.folder).map(|folder| SearchModel {
            id: folder.display().to_string(),
            name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            description: format!("Your own, from {}.", folder.display()),
            chosen: true,
        });
        Ok(offered.chain(own).collect())
    }

    /// Fetches and tries the model before anything changes. Every passage then waits for [`Self::embed_pending`].
    pub fn choose_search_model(&self, id: &str, monitor: &dyn Monitor) -> Result<()> {
        let chosen = match OFFERED.iter().find(|(offered, ..)| *offered == id) {
            Some((_, model, _)) if model.name == MODEL_NAME => None,
            Some((_, model, _)) => {
                self.fetch_offered(model, monitor)?;
                Some(Chosen { name: model.name.to_owned(), folder: None })
            }
            None => {
                let unknown =
                    |_| Error::invalid(format!("'{id}' is no folder. Name one, or standard, larger or multilingual."));
                let folder = dunce::canonicalize(id).map_err(unknown)?;
                Some(Chosen { name: Embedder::load_other(&folder, None)?.name().to_owned(), folder: Some(folder) })
            }
        };
        self.store.write(|records| records.set_setting(Setting::SearchModel, &chosen))?;
        *self.search_models.chosen.lock() = None;
        Ok(())
    }

    /// Only this model's vectors are looked at.
    pub(crate) fn search_model_name(&self) -> Result<String> {
        Ok(self.chosen()?.map_or(MODEL_NAME.to_owned(), |chosen| chosen.name))
    }

    /// Nothing while the chosen model is absent or unreadable, and search then goes by keyword.
    pub(crate) fn search_embedder(&self) -> Result<Option<Arc<Embedder>>> {
        Ok(match self.chosen()? {
            Some(chosen) => self.load(&chosen).ok(),
            None => self.embedder(),
        })
    }

    /// Whether the standard model and the chosen one are on this computer. Only loading one shows that it is sound.
    pub(crate) fn has_embedding_models(&self) -> Result<bool> {
        let has_chosen = match self.chosen()? {
            None => true,
            Some(chosen) => match chosen.offered() {
                Some(model) => model.is_present(&self.places.cache.join(model.name)),
                // Nothing is known of the files of the user's own model.
                None => self.load(&chosen).is_ok(),
            },
        };
        Ok(has_chosen && STANDARD.is_present(&self.places.model))
    }

    /// Makes the chosen model ready, if it is not the standard one.
    pub(crate) fn fetch_search_model(&self, monitor: &dyn Monitor) -> Result<()> {
        let Some(chosen) = self.chosen()? else { return Ok(()) };
        if self.load(&chosen).is_ok() {
            return Ok(());
        }
        if let Some(model) = chosen.offered() {
            self.fetch_offered(model, monitor)?;
        }
        self.load(&chosen).map(drop)
    }

    /// Embeds what is waiting. If the choice changes meanwhile it goes on with the new model, or two programs would
    /// replace each other's vectors for ever.
    pub(crate) fn embed_with_chosen(&self, monitor: &dyn Monitor) -> Result<()> {
        while let Some(embedder) = self.search_embedder()? {
            let watch = WhileChosen { engine: self, name: embedder.name(), monitor };
            match almanac_search::embed_pending(&self.store, &embedder, &watch) {
                Err(error) if error.code == ErrorCode::Cancelled && !monitor.is_cancelled() => {}
                outcome => return outcome,
            }
        }
        Ok(())
    }

    fn fetch_offered(&self, model: &HubModel, monitor: &dyn Monitor) -> Result<()> {
        model.download(&self.places.hub, &self.places.cache.join(model.name), monitor)
    }

    fn load(&self, Chosen { name, folder }: &Chosen) -> Result<Arc<Embedder>> {
        let mut loaded = self.search_models.loaded.lock();
        if let Some(embedder) = loaded.as_ref().filter(|embedder| embedder.name() == name) {
            return Ok(Arc::clone(embedder));
        }
        let embedder = match folder {
            None => Embedder::load_other(&self.places.cache.join(name), Some(name))?,
            Some(folder) => Embedder::load_other(folder, None)?,
        };
        if embedder.name() != name {
            return Err(Error::new(
                ErrorCode::Embedding,
                "The embedding model's folder now holds another model. Choose it again.",
            ));
        }
        Ok(Arc::clone(loaded.insert(Arc::new(embedder))))
    }

    fn chosen(&self) -> Result<Option<Chosen>> {
        let kept = self.search_models.chosen.lock().clone();
        if self.server.is_some()
            && let Some((read_at, chosen)) = kept
            && read_at.elapsed() < TRUSTED_ON_A_SERVER
        {
            return Ok(chosen);
        }
        let chosen: Option<Chosen> =
            self.store.read_committed(|records| records.setting(Setting::SearchModel))?.flatten();
        *self.search_models.chosen.lock() = Some((Instant::now(), chosen.clone()));
        Ok(chosen)
    }
}

struct WhileChosen<'a> {
    engine: &'a Engine,
    name: &'a str,
    monitor: &'a dyn Monitor,
}

impl Monitor for WhileChosen<'_> {
    fn report(&self, progress: Progress) {
        self.monitor.report(progress);
    }

    fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled() || self.engine.search_model_name().is_ok_and(|name| name != self.name)
    }
}
