//! The vectors of the items' names. They are derived, so they live beside the indexes and may be deleted at any time.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use almanac_domain::{Error, Monitor, Progress, Result, Stage, Unwatched, fingerprint};
use almanac_embed::{MODEL_NAME, cosine};
use almanac_plan::{Catalogue, Item};

use super::derived;
use crate::Engine;

const BATCH: usize = 200;

/// By the fingerprint of the model's name and the text.
pub type NameVectors = HashMap<u64, Vec<f32>>;

impl Engine {
    /// Embeds the names that have no vector yet, if the model is there.
    pub fn embed_item_names(&self, monitor: &dyn Monitor) -> Result<()> {
        let catalogue = self.catalogue()?;
        let mut vectors = self.planning.names.lock();
        let file = self.places.indexes().join("item-names");
        if vectors.is_empty() {
            *vectors = fs::read(&file).map(|bytes| decode(&bytes)).unwrap_or_default();
        }
        let mut texts = BTreeSet::new();
        for item in &catalogue.items {
            texts.extend(text_to_embed(item));
            texts.extend(item.category().map(str::to_owned));
        }
        let missing: Vec<String> = texts.into_iter().filter(|text| !vectors.contains_key(&key(text))).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let Some(embedder) = self.embedder() else { return Ok(()) };
        for (index, batch) in missing.chunks(BATCH).enumerate() {
            if monitor.is_cancelled() {
                return Err(Error::cancelled());
            }
            monitor.report(Progress {
                stage: Stage::Naming,
                done: (index * BATCH) as u64,
                total: missing.len() as u64,
            });
            vectors.extend(batch.iter().map(|text| key(text)).zip(embedder.embed_all(batch)?));
        }
        derived::replace(&file, &[&encode(&vectors)]).map_err(|error| Error::io("write", &file, &error))
    }

    /// Every named item with its similarity to `words`, best first; none without the model.
    pub(super) fn items_by_meaning(&self, words: &str, catalogue: &Catalogue) -> Result<Vec<(usize, f32)>> {
        let Some(embedder) = self.embedder() else { return Ok(Vec::new()) };
        self.embed_item_names(&Unwatched)?;
        let (wanted, vectors) = (embedder.embed(words)?, self.planning.names.lock());
        let similarity = |item: &Item| Some(cosine(&wanted, vectors.get(&key(&text_to_embed(item)?))?));
        let mut scored: Vec<(usize, f32)> =
            catalogue.items.iter().enumerate().filter_map(|(index, item)| Some((index, similarity(item)?))).collect();
        scored.sort_by(|left, right| right.1.total_cmp(&left.1));
        Ok(scored)
    }

    /// With its similarity to `words`, among the categories.
    pub(super) fn nearest_category<'a>(&self, words: &str, catalogue: &'a Catalogue) -> Result<Option<(&'a str, f32)>> {
        let Some(embedder) = self.embedder() else { return Ok(None) };
        let (wanted, vectors) = (embedder.embed(words)?, self.planning.names.lock());
        let names: BTreeSet<&str> = catalogue.items.iter().filter_map(|item| item.category()).collect();
        let missing =
            Vec::from_iter(names.iter().copied().filter(|name| !vectors.contains_key(&key(name))).take(BATCH));
        let fresh: NameVectors = missing.iter().map(|name| key(name)).zip(embedder.embed_all(&missing)?).collect();
        let scored = names
            .into_iter()
            .filter_map(|name| Some((name, cosine(&wanted, vectors.get(&key(name)).or(fresh.get(&key(name)))?))));
        Ok(scored.max_by(|left, right| left.1.total_cmp(&right.1)))
    }
}

/// The item's name and category. A name that is only its code is left out, since a code has no meaning to embed.
fn text_to_embed(item: &Item) -> Option<String> {
    if !item.is_goods() {
        return None;
    }
    let is_code = item.name == item.code && item.name.contains(char::is_numeric) && !item.name.contains(' ');
    let mut parts = Vec::new();
    if !is_code {
        parts.push(item.name.as_str());
    }
    parts.extend(item.category());
    let text = parts.join(", ");
    if text.is_empty() { None } else { Some(text) }
}

fn key(text: &str) -> u64 {
    fingerprint([MODEL_NAME, text])
}

/// Each vector as its key, its length and its numbers, little-endian.
fn encode(vectors: &NameVectors) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (key, vector) in vectors {
        bytes.extend(key.to_le_bytes().into_iter().chain((vector.len() as u16).to_le_bytes()));
        bytes.extend(vector.iter().flat_map(|number| number.to_le_bytes()));
    }
    bytes
}

/// Stops at damage; what is then missing is embedded again.
fn decode(mut bytes: &[u8]) -> NameVectors {
    let next = || {
        let (key, rest) = bytes.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let numbers;
        (numbers, bytes) = rest.split_at_checked(4 * usize::from(u16::from_le_bytes(*length)))?;
        Some((u64::from_le_bytes(*key), numbers.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect()))
    };
    std::iter::from_fn(next).collect()
}
