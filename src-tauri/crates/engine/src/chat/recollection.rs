//! What of a turn is kept for "what did we find before?".

use almanac_domain::{Document, SourceKind, Turn, TurnStatus, today};
use almanac_text::shorten;

const TITLE_CHARACTERS: usize = 120;
/// The tools whose findings are worth recalling. Memories are left out, so that one that was forgotten stays
/// forgotten; so are past conversations, which would otherwise echo.
const RECALLED: [(&str, SourceKind); 5] = [
    ("search_demand_reports", SourceKind::Demand),
    ("draft_buy_recommendation", SourceKind::Demand),
    ("get_research_papers", SourceKind::Papers),
    ("rag_retrieval_tool", SourceKind::Notes),
    ("get_planner_policy", SourceKind::Policy),
];

/// The question on one line, a blank line, and the findings.
pub fn of(turn: &Turn) -> Option<Document> {
    let answer = &turn.answer;
    let looked_up = answer.steps.iter().any(|step| RECALLED.iter().any(|(tool, _)| *tool == step.name));
    if turn.status != TurnStatus::Complete || !looked_up || !answer.memory_changes.is_empty() {
        return None;
    }
    let findings: Vec<String> = (answer.citations.iter())
        .filter(|citation| RECALLED.iter().any(|(_, source)| *source == citation.source))
        .map(|citation| format!("{}: {}", citation.title, citation.quote))
        .collect();
    let findings = if findings.is_empty() { "Nothing was found.".to_owned() } else { findings.join("\n\n") };
    let date = today();
    Some(Document {
        id: turn.id.clone(),
        title: shorten(&turn.question, TITLE_CHARACTERS),
        text: format!("{}\n\n{findings}", shorten(&turn.question, usize::MAX)),
        year: date.get(..4).and_then(|year| year.parse().ok()),
        date: Some(date),
        thread: Some(turn.thread.clone()),
        ..Document::default()
    })
}
