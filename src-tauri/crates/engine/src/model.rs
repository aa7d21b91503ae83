//! The embedding model's life: absent, downloaded, loaded. Everything works without it, by keyword.

use std::sync::Arc;

use almanac_agent::{Router, Toolbox};
use almanac_domain::{Error, ErrorCode, Monitor, Result};
use almanac_embed::Embedder;
use almanac_search::{Searcher, embed_pending};
use parking_lot::Mutex;

use crate::Engine;
use crate::tools::DECLINES;

#[derive(Default)]
pub struct Model {
    embedder: Mutex<Option<Arc<Embedder>>>,
    /// With whether it was taught with the model.
    router: Mutex<Option<(bool, Arc<Router>)>>,
    /// Held while downloading, and while embedding, so that two tasks do not both do the same work.
    downloading: Mutex<()>,
    embedding: Mutex<()>,
}

impl Engine {
    /// Downloads the model unless it is there, and loads it.
    pub fn fetch_model(&self, monitor: &dyn Monitor) -> Result<()> {
        let _alone = self.model.downloading.lock();
        if self.embedder().is_none() {
            self.download_model(monitor)?;
            *self.model.embedder.lock() = Some(Arc::new(Embedder::load(&self.places.model)?));
        }
        Ok(())
    }

    /// Embeds every passage that has no vector yet, if the model is there.
    pub fn embed_pending(&self, monitor: &dyn Monitor) -> Result<()> {
        let _alone = self.model.embedding.lock();
        self.embedder().map_or(Ok(()), |embedder| embed_pending(&self.store, &embedder, monitor))
    }

    /// The same, for small additions: a task that is embedding already will come to them.
    pub(crate) fn embed_if_few(&self) -> Result<()> {
        const FEW: usize = 64;
        let pending = self.store.read(|records| records.count_unembedded(almanac_embed::MODEL_NAME, None))?;
        match (self.model.embedding.try_lock(), self.embedder()) {
            (Some(_alone), Some(embedder)) if pending <= FEW => {
                embed_pending(&self.store, &embedder, &almanac_domain::Unwatched)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn download_model(&self, monitor: &dyn Monitor) -> Result<()> {
        let Some(hub) = &self.places.hub else {
            let (folder, files) =
                (self.places.model.display(), almanac_embed::STANDARD.damaged_files(&self.places.model).join(" and "));
            let message =
                format!("{folder} (ALMANAC_EMBEDDING_DIR) lacks a sound {files}. Copy the model there, or unset it.");
            return Err(Error::new(ErrorCode::Embedding, message));
        };
        let outcome = almanac_embed::STANDARD.download(hub, &self.places.model, monitor);
        tracing::info!(failure = ?outcome.as_ref().err().map(|error| error.code), "model download ended");
        outcome
    }

    pub(crate) fn embedder(&self) -> Option<Arc<Embedder>> {
        let mut loaded = self.model.embedder.lock();
        if loaded.is_none() && almanac_embed::STANDARD.is_present(&self.places.model) {
            *loaded = Embedder::load(&self.places.model).ok().map(Arc::new);
        }
        loaded.clone()
    }

    pub(crate) fn with_searcher<T>(&self, work: impl FnOnce(&Searcher) -> Result<T>) -> Result<T> {
        work(&Searcher { store: &self.store, source: &*self.candidates, embedder: self.embedder().as_deref() })
    }

    pub(crate) fn router(&self, toolbox: &Toolbox) -> Result<Arc<Router>> {
        let embedder = self.embedder();
        let with_model = embedder.is_some();
        let mut taught = self.model.router.lock();
        if let Some((_, router)) = taught.as_ref().filter(|(had_model, _)| *had_model == with_model) {
            return Ok(Arc::clone(router));
        }
        let router = Arc::new(Router::learn(toolbox, &DECLINES, embedder, &self.places.cache)?);
        *taught = Some((with_model, Arc::clone(&router)));
        Ok(router)
    }
}
