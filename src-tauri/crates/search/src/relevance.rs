//! Whether a passage bears on a question at all. A ranking always has a first place; an answer needs more than that.

use almanac_store::StoredPassage;
use almanac_text::{content_stems, coverage, exact_terms};

/// Both set by comparing SciFact's and CISI's own questions with each other's, and on the sample.
const STRONG: f32 = 0.56;
const COVERAGE_WEIGHT: f32 = 0.35;
const WEAK: f32 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    None,
    /// Worth listing beside a strong passage, but no answer by itself.
    Weak,
    Strong,
}

/// `cosine` is absent where there is no model or no vector yet; the words then decide alone.
pub fn judge(query: &str, passage: &StoredPassage, cosine: Option<f32>) -> Relevance {
    let text = format!("{}\n{}\n{}", passage.title, passage.text, passage.authors.join("\n"));
    let codes: Vec<_> = exact_terms(query).into_iter().filter(|term| term.is_code).collect();
    if !codes.is_empty() {
        return if codes.iter().any(|code| code.stands_in(&text)) { Relevance::Strong } else { Relevance::None };
    }
    let covered = coverage(&content_stems(query), &text);
    // The model knows no script but the Latin one: to it, all Chinese is alike.
    let cosine = cosine.filter(|_| query.chars().any(|c| c.is_ascii_alphabetic()));
    let (strong, weak) = match cosine.map(|cosine| cosine + COVERAGE_WEIGHT * covered) {
        Some(score) => (score >= STRONG || covered == 1.0, score >= WEAK),
        None => (covered > 0.5, covered > 0.0),
    };
    match (strong, weak) {
        (true, _) => Relevance::Strong,
        (_, true) => Relevance::Weak,
        _ => Relevance::None,
    }
}
