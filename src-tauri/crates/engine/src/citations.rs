//! Opens a citation: finds its quote in the source as that stands today.

use almanac_domain::{Citation, Document, Result, SourceKind, SourceState, SourceView};

use crate::Desk;
use crate::tools::attention;

impl Desk {
    pub fn open_citation(&self, citation: &Citation) -> Result<SourceView> {
        let only_text = |text: String| Document { text, ..Document::default() };
        let source = match (citation.source, citation.source.collection()) {
            (_, Some(collection)) => {
                self.store().read(|records| records.document_known_as(&self.shelf(collection), &citation.id))?
            }
            (SourceKind::Policy, _) => self.policy()?.map(|policy| only_text(policy.text)),
            (SourceKind::Demand, _) if citation.id == attention::ID => {
                Some(only_text(almanac_sentences::attention::text(&attention::list(self)?)))
            }
            (SourceKind::Demand, _) => self.demand_source(&citation.id)?.map(only_text),
            _ => self
                .memories()?
                .into_iter()
                .find(|memory| memory.id == citation.id)
                .map(|memory| only_text(memory.note)),
        };
        let quote = citation.quote.clone();
        let Some(Document { title, text, url, sample, details, .. }) = source else {
            let (before, after) = Default::default();
            return Ok(SourceView {
                state: SourceState::Removed,
                before,
                quote,
                after,
                url: None,
                sample: false,
                page: None,
            });
        };
        let text = if text.is_empty() { title } else { text };
        // The same sentence may stand twice; the recorded place says which was meant.
        let in_place = text.get(citation.offset..).is_some_and(|rest| rest.starts_with(&quote));
        let start = in_place.then_some(citation.offset).or_else(|| text.find(&quote));
        let page = start.filter(|_| details.original.is_some()).and_then(|start| details.layout.page_at(start));
        let (state, before, after) = match start {
            Some(start) => (SourceState::Current, &text[..start], &text[start + quote.len()..]),
            None => (SourceState::Changed, "", text.as_str()),
        };
        Ok(SourceView { state, before: before.to_owned(), quote, after: after.to_owned(), url, sample, page })
    }
}
