//! What other crates work out from a catalogue, kept for as long as the catalogue is.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Catalogue;

#[derive(Default)]
pub(crate) struct Derived(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl Catalogue {
    /// The one value of this type, built at the first call.
    pub fn derived<T: Any + Send + Sync>(&self, build: impl FnOnce() -> T) -> Arc<T> {
        self.kept().unwrap_or_else(|| self.keep(build()))
    }

    pub fn kept<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        let kept = self.derived.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().find_map(|value| Arc::clone(value).downcast().ok())
    }

    pub fn keep<T: Any + Send + Sync>(&self, value: T) -> Arc<T> {
        let value = Arc::new(value);
        self.derived.0.lock().unwrap_or_else(PoisonError::into_inner).push(value.clone());
        value
    }
}
