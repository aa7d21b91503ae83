//! Whether a passage bears on a question at all. A ranking always has a first place; an answer needs more than that.

use almanac_domain::Collection;
use almanac_text::{content_stems, coverage, exact_terms};

use crate::Found;

/// Set by asking SciFact and CISI their own questions and each other's.
const STRONG: f32 = 0.53;
const COVERAGE_WEIGHT: f32 = 0.35;
/// Notes are terse, and score lower than abstracts that answer as well. Set on the sample.
const STRONG_IN_NOTES: f32 = 0.44;
const WEAK: f32 = 0.25;
/// A passage this far behind the best is no answer beside it.
const MOST_BEHIND: f32 = 0.2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    None,
    /// Worth listing beside a strong passage, but no answer by itself.
    Weak,
    Strong,
}

pub fn judge(query: &str, collection: Collection, found: &[Found]) -> Vec<Relevance> {
    let strong = if collection == Collection::Notes { STRONG_IN_NOTES } else { STRONG };
    let scores: Vec<f32> = found.iter().map(|hit| closeness(query, hit)).collect();
    let strong = scores.iter().fold(strong, |least, score| least.max(score - MOST_BEHIND));
    let grade = |score: &f32| match *score {
        score if score >= strong => Relevance::Strong,
        score if score >= WEAK => Relevance::Weak,
        _ => Relevance::None,
    };
    scores.iter().map(grade).collect()
}

fn closeness(query: &str, Found { passage, cosine, .. }: &Found) -> f32 {
    let text = format!("{}\n{}\n{}", passage.title, passage.text, passage.authors.join("\n"));
    let codes: Vec<_> = exact_terms(query).into_iter().filter(|term| term.is_code).collect();
    if !codes.is_empty() {
        return f32::from(codes.iter().any(|code| code.stands_in(&text)));
    }
    let covered = coverage(&content_stems(query), &text);
    match cosine {
        // Every word is there, even if the passage is mostly about something else.
        Some(cosine) if covered == 1.0 => (cosine + COVERAGE_WEIGHT).max(STRONG),
        Some(cosine) => cosine + COVERAGE_WEIGHT * covered,
        None => covered * covered.sqrt(),
    }
}
