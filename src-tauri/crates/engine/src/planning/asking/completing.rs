//! Completes the planner's own names in a message.

use almanac_domain::{Completion, Dimension, Result};
use almanac_text::{fold, is_stop_word, words};

use super::super::Planning;

const MOST_OFFERED: usize = 6;
const LEAST_TYPED: usize = 3;
/// A name is looked for under this many of the last words.
const MOST_WORDS: usize = 4;

impl Planning<'_> {
    /// `text` ends at the caret. The match on the most words comes first, and names that start with them before those
    /// that only hold them.
    pub fn complete(&self, text: &str) -> Result<Vec<Completion>> {
        let typed_words = words(text);
        let Some(last) = typed_words.last().filter(|last| last.span.end == text.len()) else { return Ok(Vec::new()) };
        let facts = self.facts()?;
        let others = facts.known().names.values().filter(|(dimension, _)| {
            matches!(dimension, Dimension::Category | Dimension::Supplier | Dimension::Location)
        });
        let mut names = Vec::from_iter(others.map(|(dimension, value)| (value, dimension.name())));
        names.extend(
            facts.catalogue.items.iter().flat_map(|item| [(&*item.name, &*item.code), (&*item.code, &*item.name)]),
        );
        let folded = Vec::from_iter(names.iter().map(|(name, _)| fold(name)));

        for first in &typed_words[typed_words.len().saturating_sub(MOST_WORDS)..] {
            let typed = &text[first.span.start..];
            let is_common =
                first == last && (is_stop_word(&last.folded) || almanac_sentences::question::knows(&last.folded));
            let (start, inner) = (fold(typed), format!(" {}", fold(typed)));
            if typed.chars().count() < LEAST_TYPED || is_common || folded.contains(&start) && first != last {
                continue;
            }
            let mut found = Vec::from_iter(
                (0..names.len()).filter(|index| folded[*index].starts_with(&start) || folded[*index].contains(&inner)),
            );
            found.sort_by_key(|index| !folded[*index].starts_with(&start));
            let mut offered: Vec<Completion> = Vec::new();
            for (name, detail) in found.into_iter().map(|index| names[index]) {
                if offered.len() < MOST_OFFERED && name != typed && offered.iter().all(|held| held.text != name) {
                    let detail = if detail == name { "item" } else { detail };
                    offered.push(Completion {
                        text: name.to_owned(),
                        detail: detail.to_owned(),
                        replaces: typed.encode_utf16().count(),
                    });
                }
            }
            if !offered.is_empty() {
                return Ok(offered);
            }
        }
        Ok(Vec::new())
    }
}
