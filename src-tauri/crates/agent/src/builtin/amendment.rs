//! "Make that four": the preference that was just mentioned, with its figure changed.

use almanac_domain::{Memory, Offer, Turn};

use super::follow_up::CARDINALS;
use crate::{Pattern, pattern};

const UNIT: &str = r"(?:\s*%|\s+(?:percent|days?|weeks?|months?|years?|units?|cases?)\b)";

fn figure() -> String {
    format!(r"(?P<figure>\b(?:\d+(?:[.,]\d+)*|{})\b)(?P<unit>{UNIT})?", CARDINALS.join("|"))
}

static AMENDMENT: Pattern = pattern!(format!(
    r"^(?:(?:actually|no|sorry|wait|oh|ok|please|on second thoughts?)\b[\s,.!]*)*(?:(?:make|change) (?:that|it)(?: to)?|i meant)\s+{}(?: of \w+)?(?:,? (?:instead|please))*[.!]*$",
    figure()
));
static FIGURE: Pattern = pattern!(figure());

/// The amended sentence, or an empty one if the message is an amendment and there is nothing clear to amend.
pub fn read(message: &str, history: &[Turn], memories: &[Memory]) -> Option<String> {
    let amendment = AMENDMENT.captures(message.trim())?;
    let mentioned = history.iter().rev().flat_map(|turn| {
        let offered = turn.answer.proposals.iter().filter_map(|proposal| match &proposal.offer {
            Offer::Save { note } | Offer::Rewrite { note, .. } => Some(note),
            _ => None,
        });
        offered.chain(turn.answer.memory_changes.iter().map(|memory| &memory.note))
    });
    let mut saved: Vec<&Memory> = memories.iter().collect();
    saved.sort_by(|left, right| right.changed_at.cmp(&left.changed_at));

    let mut notes = mentioned.chain(saved.into_iter().map(|memory| &memory.note));
    let amended = notes.find(|note| FIGURE.is_match(note)).and_then(|note| {
        let old = FIGURE.captures_iter(note).min_by_key(|old| old.name("unit").is_none())?;
        let unit = amendment.name("unit").or(old.name("unit")).map_or("", |unit| unit.as_str());
        let span = old.get_match().range();
        Some(format!("{}{}{unit}{}", &note[..span.start], &amendment["figure"], &note[span.end..]))
    });
    Some(amended.unwrap_or_default())
}
