//! The embedding model's life: absent, downloaded, loaded. Everything works without it, by keyword.

use std::sync::Arc;

use almanac_agent::{Router, Toolbox};
use almanac_domain::{Error, ErrorCode, Monitor, Result, Shelf, Unwatched, fingerprint};
use almanac_embed::Embedder;
use almanac_search::Searcher;
use parking_lot::Mutex;

use crate::Engine;
use crate::cross_encoders::CrossEncoders;
use crate::endpoint::Endpoints;
use crate::tools::DECLINES;

#[derive(Default)]
pub struct Model {
    embedder: Mutex<Option<Arc<Embedder>>>,
    /// With the fingerprint of what it was taught: the tools, and whether the model was there.
    router: Mutex<Option<(u64, Arc<Router>)>>,
    pub endpoints: Endpoints,
    pub cross_encoders: CrossEncoders,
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
        self.fetch_search_model(monitor)
    }

    /// Downloads the models that are absent, and embeds what is waiting. With nothing to embed, no model is loaded.
    pub fn catch_up(&self, monitor: &dyn Monitor) -> Result<()> {
        if !self.has_embedding_models()? || self.unembedded(None)? > 0 {
            self.fetch_model(monitor)?;
        }
        self.embed_item_names(monitor)?;
        // Counted again, since more may have been imported during a download.
        if self.unembedded(None)? > 0 {
            self.embed_pending(monitor)?;
        }
        self.fetch_reranker(monitor)
    }

    /// Loads the models that are there, and fetches again one that proves to be damaged.
    pub fn load_models(&self) -> Result<()> {
        if self.has_embedding_models()? { self.fetch_model(&Unwatched) } else { Ok(()) }
    }

    /// Embeds every passage that has no vector yet, if the model is there.
    pub fn embed_pending(&self, monitor: &dyn Monitor) -> Result<()> {
        let _alone = self.model.embedding.lock();
        self.embed_with_chosen(monitor)
    }

    /// The passages that only a keyword search finds so far, on one shelf or on all.
    pub(crate) fn unembedded(&self, shelf: Option<&Shelf>) -> Result<usize> {
        let model = self.search_model_name()?;
        self.store.read_committed(|records| records.count_unembedded(&model, shelf))
    }

    /// The same, for small additions: a task that is embedding already will come to them.
    pub(crate) fn embed_if_few(&self) -> Result<()> {
        const FEW: usize = 64;
        match self.model.embedding.try_lock() {
            Some(_alone) if self.unembedded(None)? <= FEW => self.embed_with_chosen(&Unwatched),
            _ => Ok(()),
        }
    }

    pub(crate) fn download_model(&self, monitor: &dyn Monitor) -> Result<()> {
        if self.places.model_is_own {
            let (folder, files) =
                (self.places.model.display(), almanac_embed::STANDARD.damaged_files(&self.places.model).join(" and "));
            let message =
                format!("{folder} (ALMANAC_EMBEDDING_DIR) lacks a sound {files}. Copy the model there, or unset it.");
            return Err(Error::new(ErrorCode::Embedding, message));
        }
        let outcome = almanac_embed::STANDARD.download(&self.places.hub, &self.places.model, monitor);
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
        work(&Searcher { store: &self.store, source: &*self.candidates, embedder: self.search_embedder()?.as_deref() })
    }

    pub(crate) fn router(&self, toolbox: &Toolbox) -> Result<Arc<Router>> {
        let embedder = self.embedder();
        let examples = toolbox.routings().map(|(_, routing)| routing.examples);
        let lesson = fingerprint(examples.chain(embedder.as_ref().map(|_| almanac_embed::MODEL_NAME)));
        let mut taught = self.model.router.lock();
        if let Some((_, router)) = taught.as_ref().filter(|(learned, _)| *learned == lesson) {
            return Ok(Arc::clone(router));
        }
        let router = Arc::new(Router::learn(toolbox, &DECLINES, embedder, &self.places.cache)?);
        *taught = Some((lesson, Arc::clone(&router)));
        Ok(router)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Places;

    #[test]
    fn catching_up_loads_the_model_only_when_something_waits_to_be_embedded() {
        let home = tempfile::TempDir::new().unwrap();
        let open = || Engine::open(Places::find(Some(home.path().join("home"))).unwrap()).unwrap();
        let is_loaded = |engine: &Engine| engine.model.embedder.lock().is_some();
        open().load_sample().unwrap();
        let first = open();
        first.catch_up(&Unwatched).unwrap();
        assert!(is_loaded(&first));
        assert_eq!(first.unembedded(None).unwrap(), 0);

        let next = open();
        next.catch_up(&Unwatched).unwrap();
        assert!(!is_loaded(&next));
        next.load_models().unwrap();
        assert!(is_loaded(&next));
    }
}
