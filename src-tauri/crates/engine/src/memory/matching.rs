//! Which memory a new sentence repeats or contradicts, and which one "forget…" means. An overlap only ever leads to
//! an offer, so this may err towards finding one.

use std::collections::{BTreeSet, HashSet};

use almanac_domain::{Memory, Overlap, Result};
use almanac_embed::{Embedder, cosine};
use almanac_text::{is_stop_word, stem, words};

/// Set on the pairs in the engine's memory tests.
const SAME_IN_MEANING: f32 = 0.72;
const SAME_WITH_SHARED_SUBJECT: f32 = 0.55;
const WORTH_ASKING_ABOUT: f32 = 0.5;

const LIKING: &str = "prefer preference preferred like want rather favour favor usually always generally normally \
    typically tend keep use go run hold please really make";
const NEGATING: &str = "not no never don doesn t avoid dislike hate stop";
const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";
/// Within a line the choices exclude each other; the words of one choice mean the same.
const CHOICES: [&str; 8] = [
    "conservative conservatively cautious cautiously careful | aggressive aggressively bold boldly | neutral",
    "morning mornings | afternoon afternoons | evening evenings night",
    "monday | tuesday | wednesday | thursday | friday | saturday | sunday",
    "daily | weekly | monthly | quarterly",
    "small smaller low lower | large larger big bigger high higher",
    "early earlier | late later",
    "short shorter brief concise | long longer detailed",
    "cases | units | pallets",
];

/// A preference, taken apart.
#[derive(Debug, Default)]
struct Reading {
    subject: HashSet<String>,
    /// What follows "for" or "from": the items or supplier that it is limited to.
    scope: HashSet<String>,
    figures: BTreeSet<String>,
    /// Each as a line of [`CHOICES`] and a choice within it.
    choices: BTreeSet<(usize, usize)>,
    negated: bool,
}

fn read(note: &str) -> Reading {
    let position =
        |list: &str, word: &str| list.split_whitespace().position(|listed| listed == word || stem(listed) == word);
    let mut reading = Reading::default();
    let mut in_scope = false;
    for word in words(note).into_iter().map(|word| word.folded) {
        let choice = CHOICES.iter().enumerate().find_map(|(line, choices)| {
            Some((
                line,
                choices.split('|').position(|choice| {
                    choice.split_whitespace().any(|it| word.trim_end_matches('s') == it.trim_end_matches('s'))
                })?,
            ))
        });
        in_scope |= ["for", "from"].contains(&word.as_str());
        if let Some(choice) = choice {
            reading.choices.insert(choice);
        } else if let Some(index) = position(NUMBERS, &word) {
            reading.figures.insert((index + 1).to_string());
        } else if word.chars().all(|c| c.is_ascii_digit()) && !in_scope {
            reading.figures.insert(word);
        } else if position(NEGATING, &word).is_some() {
            reading.negated = true;
        } else if !is_stop_word(&word) && position(LIKING, &stem(&word)).is_none() {
            if in_scope { &mut reading.scope } else { &mut reading.subject }.insert(stem(&word));
        }
    }
    reading
}

impl Reading {
    fn stems(&self) -> HashSet<&String> {
        self.subject.union(&self.scope).collect()
    }

    fn disagrees_with(&self, other: &Self) -> bool {
        let other_choice = self
            .choices
            .iter()
            .any(|mine| other.choices.iter().any(|theirs| mine.0 == theirs.0) && !other.choices.contains(mine));
        let other_figure = !self.figures.is_empty() && !other.figures.is_empty() && self.figures != other.figures;
        other_choice || other_figure || self.negated != other.negated
    }
}

pub fn same_words(left: &str, right: &str) -> bool {
    let plain =
        |note: &str| note.trim_end_matches(['.', '!']).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    plain(left) == plain(right)
}

pub fn same_subject(left: &str, right: &str) -> bool {
    let (left, right) = (read(left), read(right));
    !left.stems().is_empty() && left.stems() == right.stems()
}

/// The memory that `note` overlaps most, if any.
pub fn overlap(note: &str, memories: Vec<Memory>, embedder: Option<&Embedder>) -> Result<Option<(Memory, Overlap)>> {
    let new = read(note);
    let overlapping = by_similarity(note, memories, embedder)?.into_iter().find_map(|(memory, similarity)| {
        let old = read(&memory.note);
        let other_scope = !new.scope.is_empty()
            && !old.scope.is_empty()
            && !new.scope.is_subset(&old.scope)
            && !old.scope.is_subset(&new.scope);
        let same_kind_of_choice = new.choices.iter().any(|mine| old.choices.iter().any(|theirs| mine.0 == theirs.0));
        let both_have_figures = !new.figures.is_empty() && !old.figures.is_empty();
        let shares_subject = (same_kind_of_choice || both_have_figures) && !new.subject.is_disjoint(&old.subject);
        let is_close = similarity
            >= if shares_subject || same_kind_of_choice { SAME_WITH_SHARED_SUBJECT } else { SAME_IN_MEANING };
        let kind = if new.disagrees_with(&old) { Overlap::Contradiction } else { Overlap::Repeat };
        (!other_scope && (is_close || same_subject(note, &memory.note))).then_some((memory, kind))
    });
    Ok(overlapping)
}

#[derive(Debug)]
pub enum Match {
    Certain(Memory),
    /// Likeliest first; empty if nothing comes near.
    Possible(Vec<Memory>),
}

/// Certain only if exactly one memory holds all that the description says.
pub fn to_forget(description: &str, memories: Vec<Memory>, embedder: Option<&Embedder>) -> Result<Match> {
    if let Some(same) = memories.iter().find(|memory| memory.id == description || same_words(&memory.note, description))
    {
        return Ok(Match::Certain(same.clone()));
    }
    let wanted = read(almanac_agent::topic(description, "memory memories preference saved told"));
    if wanted.stems().is_empty() && wanted.choices.is_empty() && wanted.figures.is_empty() {
        return Ok(Match::Possible(memories));
    }
    let mut whole = Vec::new();
    let mut near = Vec::new();
    for (memory, similarity) in by_similarity(description, memories, embedder)? {
        let held = read(&memory.note);
        let shares_words = !wanted.stems().is_disjoint(&held.stems()) || !wanted.choices.is_disjoint(&held.choices);
        if wanted.stems().is_subset(&held.stems())
            && wanted.choices.is_subset(&held.choices)
            && wanted.figures.is_subset(&held.figures)
        {
            whole.push(memory);
        } else if shares_words || similarity >= WORTH_ASKING_ABOUT {
            near.push(memory);
        }
    }
    near.truncate(3);
    Ok(match whole.len() {
        0 => Match::Possible(near),
        1 => Match::Certain(whole.remove(0)),
        _ => Match::Possible(whole),
    })
}

/// Most similar first. Without a model every similarity is zero, and the words decide.
fn by_similarity(text: &str, memories: Vec<Memory>, embedder: Option<&Embedder>) -> Result<Vec<(Memory, f32)>> {
    let mut similarities = vec![0.0; memories.len()];
    if let Some(embedder) = embedder.filter(|_| !memories.is_empty()) {
        let vector = embedder.embed(text)?;
        let notes: Vec<&str> = memories.iter().map(|memory| memory.note.as_str()).collect();
        similarities = embedder.embed_all(&notes)?.iter().map(|note| cosine(&vector, note)).collect();
    }
    let mut scored: Vec<_> = memories.into_iter().zip(similarities).collect();
    scored.sort_by(|left, right| right.1.total_cmp(&left.1));
    Ok(scored)
}
