//! Gives vectors to the passages that have none. The passages themselves are the queue, so the work always resumes.

use almanac_domain::{Error, Monitor, Progress, Result, Stage};
use almanac_embed::Embedder;
use almanac_store::{Store, StoredPassage};

/// Small enough that a cancellation is felt within a second or so.
const BATCH: usize = 24;

pub fn embed_pending(store: &Store, embedder: &Embedder, monitor: &dyn Monitor) -> Result<()> {
    let mut total = store.read(|records| records.count_unembedded(embedder.name(), None))?;
    let mut done = 0;
    loop {
        let passages = store.read(|records| records.unembedded(embedder.name(), BATCH))?;
        if passages.is_empty() {
            return Ok(());
        }
        if monitor.is_cancelled() {
            return Err(Error::cancelled());
        }
        total = total.max(done + passages.len());
        monitor.report(Progress { stage: Stage::Embedding, done: done as u64, total: total as u64 });
        done += passages.len();
        let vectors = embedder.embed_all(&passages.iter().map(embedded_text).collect::<Vec<_>>())?;
        let embedded: Vec<_> = passages.into_iter().zip(vectors).collect();
        store.write(|records| records.save_vectors(embedder.name(), &embedded))?;
    }
}

/// The title gives a passage its context. A turn of a conversation is its own title, and has its speaker instead.
pub(crate) fn embedded_text(passage: &StoredPassage) -> String {
    match (repeats_title(passage), passage.authors.as_slice()) {
        (false, _) => format!("{}. {}", passage.title, passage.text),
        (true, [speaker]) => format!("{speaker}: {}", passage.text),
        (true, _) => passage.text.clone(),
    }
}

pub(crate) fn repeats_title(passage: &StoredPassage) -> bool {
    passage.text.trim_start_matches(['#', ' ']).starts_with(passage.title.trim_end_matches('…'))
}
