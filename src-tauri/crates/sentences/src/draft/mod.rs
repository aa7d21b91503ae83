//! Reads a request for a buy, or a message about the draft on the table, into edits. Every word must find its place.
//!
//! 1. [`cut`] turns the message into phrases, with the vocabulary of `words`, and `asides` removes small talk.
//! 2. `intent` decides whether it is about a buy at all, and whether it starts a new draft.
//! 3. Each `clause` is read for its `questions`, its `terms` and `amounts`, and its `scopes`.
//!
//! "Drop the cleats and keep it under 5k" has two clauses, which give [`Edit::Remove`] and [`Edit::Budget`].

mod amounts;
mod asides;
mod clause;
mod figures;
mod intent;
mod message;
mod questions;
mod reply;
mod scopes;
mod terms;
#[cfg(test)]
mod tests;
mod words;

use almanac_plan::Catalogue;
use clause::Clause;
use intent::Intent;
pub use message::{Edit, Message, Question, Unread, stepped};
pub use reply::{Ask, label, question_back};
use words::{VOCABULARY, Word};

use crate::language::{Amount, Meaning, Names, Phrase, Unit, cut, is_container};
use crate::question::{self, Remark};

/// `has_draft` says whether the thread has a draft for the message to change.
pub fn read(text: &str, catalogue: &Catalogue, names: &Names, has_draft: bool) -> Result<Message, Unread> {
    let sentence = cut(text, &VOCABULARY, names);
    let all = in_context(sentence.phrases);
    let sifted = asides::sift(text, &all, has_draft);
    let Some(intent) = Intent::of(&all, &sifted, has_draft) else { return Err(Unread::Foreign) };
    let mut is_about_a_buy = intent.is_plainly_a_buy;
    if !sifted.unknown.is_empty() {
        return Err(Unread::Words { words: sifted.unknown, are_unknown: true, is_about_a_buy });
    }

    let mut message = Message {
        is_new: intent.is_new,
        points_back: intent.points_back,
        names_the_draft: intent.says_order,
        is_vague: intent.is_vague,
        is_hinted: intent.is_hinted,
        ..Message::default()
    };
    message.remarks.extend(sentence.typos.into_iter().map(|(typed, read)| Remark::Typo { typed, read }));
    message.remarks.extend(sifted.unused.into_iter().map(Remark::NotUsed));

    let as_of = catalogue.as_of.unwrap_or_else(|| jiff::ZonedDateTime::now().date());
    let keeps_draft = !intent.is_new;
    let mut scope_edits = scopes::ScopeEdits::new(keeps_draft);
    let mut unplaced = Vec::new();
    for mut clause in Clause::split(text, &sifted.kept) {
        if let Some(figure) = figures::code_or_amount(&clause, &sifted.kept, catalogue, names) {
            unplaced.push(figure.words.clone());
            is_about_a_buy |= has_draft;
            continue;
        }
        clause.read_question(&mut message.question, keeps_draft);
        let has_terms = clause.read_terms(&mut message.edits, as_of, keeps_draft);
        scope_edits.read(&mut clause, has_terms);
        unplaced.extend(clause.left_over());
    }
    if !unplaced.is_empty() {
        return Err(Unread::Words { words: unplaced, are_unknown: false, is_about_a_buy });
    }
    // The items are settled first, since a term or a quantity is said of the lines that they leave.
    message.edits.splice(0..0, scope_edits.into_edits());
    // "Scrap that, show me camping instead"
    if message.edits.iter().any(|edit| matches!(edit, Edit::Items(_))) {
        message.edits.retain(|edit| *edit != Edit::Remove(None));
    }
    drop_complaints(&mut message);
    if keeps_draft && message.edits.is_empty() && message.question.is_none() {
        return Err(Unread::Foreign);
    }
    Ok(message)
}

/// "2000" is a figure here and no year, and "come from" asks why only after "where".
fn in_context(mut phrases: Vec<Phrase<Word>>) -> Vec<Phrase<Word>> {
    let is_where = |phrase: &Phrase<Word>| ["where", "wheres"].contains(&&*phrase.words);
    let asks_origin = phrases.iter().any(is_where) && phrases.iter().any(|phrase| phrase.is(Word::Origin));
    // "300 bags"
    for place in 1..phrases.len() {
        if phrases[place - 1].is_plain_number() && phrases[place].is_unknown() && is_container(&phrases[place].words) {
            phrases[place].meaning = Meaning::Word(Word::Units);
        }
    }
    // "4410 x 250"
    for place in 1..phrases.len().saturating_sub(1) {
        let [before, after] = [&phrases[place - 1], &phrases[place + 1]];
        let is_count = before.is_name() && after.is_plain_number() || before.is_plain_number() && after.is_name();
        if is_count && phrases[place].is_unknown() && phrases[place].words == "x" {
            phrases[place].meaning = Meaning::Word(Word::Filler);
        }
    }
    for phrase in &mut phrases {
        if phrase.is_time()
            && let Ok(value) = phrase.words.parse()
        {
            phrase.meaning = Meaning::Amount(Amount { value, unit: Unit::Plain });
        } else if asks_origin && is_where(phrase) {
            phrase.meaning = Meaning::Word(Word::Why);
        } else if phrase.is(Word::Origin) {
            (phrase.meaning, phrase.words) = (Meaning::Word(Word::Filler), "from".to_owned());
        }
    }
    phrases
}

/// In "that's too much, halve it", the first clause is no change of its own, though it may say which line is meant.
fn drop_complaints(message: &mut Message) {
    let mut complaints = Vec::new();
    for edit in &message.edits {
        if let Edit::Resize(scope, up) = edit {
            complaints.push((scope.clone(), *up));
        }
    }
    let Some((own_scope, up)) = complaints.pop() else { return };
    let named = own_scope.or_else(|| complaints.into_iter().find_map(|(scope, _)| scope));

    let mut is_answered = false;
    for edit in &mut message.edits {
        match edit {
            Edit::Scale(of @ None, _) | Edit::Quantity { of: of @ None, .. } => of.clone_from(&named),
            Edit::Figure(amount) if named.is_some() => {
                *edit = Edit::Quantity { of: named.clone(), amount: *amount, in_cases: false, is_added: false }
            }
            Edit::Resize(..) => continue,
            // A complaint about one line is not answered by a change to the whole draft.
            _ if named.is_some() => continue,
            _ => {}
        }
        is_answered = true;
    }
    if let Some(Question::Why(of)) = &mut message.question {
        if of.is_none() {
            of.clone_from(&named);
        }
        is_answered = true;
    }
    message.edits.retain(|edit| !matches!(edit, Edit::Resize(scope, _) if scope.is_none() || *scope == named));
    if !is_answered {
        message.edits.push(Edit::Resize(named, up));
    }
}

/// The words of a request that could name items: those that neither reader knows.
pub fn subjects(text: &str) -> Vec<String> {
    let phrases = cut(text, &VOCABULARY, &Names::default()).phrases;
    let mut subjects = Vec::new();
    for run in phrases.split(|phrase| !phrase.is_unknown() || question::knows(&phrase.words)) {
        if let (Some(first), Some(last)) = (run.first(), run.last()) {
            subjects.push(text[first.span.start..last.span.end].to_owned());
        }
    }
    subjects
}
