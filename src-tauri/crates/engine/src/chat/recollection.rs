//! What of a turn is kept for "what did we find before?".

use almanac_domain::{Document, SourceKind, Turn, TurnStatus, Verdict, today};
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

/// The question on one line, a blank line, and the findings: the sources' words, and never a model's.
pub fn of(turn: &Turn) -> Option<Document> {
    let answer = &turn.answer;
    let cites_documents =
        answer.citations.iter().any(|citation| matches!(citation.source, SourceKind::Papers | SourceKind::Notes));
    let looked_up =
        cites_documents || answer.steps.iter().any(|step| RECALLED.iter().any(|(tool, _)| *tool == step.name));
    if turn.status != TurnStatus::Complete || !looked_up || !answer.memory_changes.is_empty() {
        return None;
    }
    let findings: Vec<String> = (answer.citations.iter())
        .filter(|citation| RECALLED.iter().any(|(_, source)| *source == citation.source))
        .filter(|citation| citation.verdict != Verdict::Unsupported)
        .map(|citation| format!("{}: {}", citation.title, citation.quote))
        .collect();
    let findings = match (findings.is_empty(), answer.found) {
        (false, _) => findings.join("\n\n"),
        (true, true) => "The answer cited no source.".to_owned(),
        (true, false) => "Nothing was found.".to_owned(),
    };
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
