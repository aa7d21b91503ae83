//! The words of a message that give no instruction: reasons, small talk, turns of phrase. The answer names them as not
//! used. A word that stands where a name would is never let pass.

use super::words::Word;
use crate::language::{Meaning, Phrase, Unit, When};

/// A clause with one of these says something of its own: "the rep is ringing at two".
const STATEMENT: &str = "i im we they he she is are was were has have had got been will can do did does wants says said sorry nobody there everyone people customers";
const REASON: &str = "because since cos cause so as otherwise";
/// What follows one of these may be something to buy.
const BEFORE_A_NAME: &str = "the for from of on some any many much our my with";

type Clause<'a> = &'a [Phrase<Word>];

#[derive(Default)]
pub struct Sifted {
    pub kept: Vec<Phrase<Word>>,
    pub unused: Vec<String>,
    /// They could be names, so nothing is done.
    pub unknown: Vec<String>,
}

pub fn sift(text: &str, phrases: &[Phrase<Word>], has_draft: bool) -> Sifted {
    let starts_clause = |phrase: &Phrase<Word>| is_among(&phrase.words, REASON) && phrase.words != "as";
    let joins_statement = |one: &Phrase<Word>, next: &Phrase<Word>| {
        one.meaning == Meaning::Word(Word::And) && is_among(&next.words, "i we they")
    };
    let clauses = phrases
        .chunk_by(|one, next| one.meaning != Meaning::Mark && !starts_clause(next) && !joins_statement(one, next));
    let (mut asides, mut clauses): (Vec<Clause>, Vec<Clause>) = clauses.partition(|clause| is_aside(text, clause));
    let is_named = |phrase: &Phrase<Word>| is_name(phrase) || phrase.meaning == Meaning::Word(Word::Everything);
    let has_names = clauses.iter().any(|clause| clause.iter().any(is_named));
    // "The Kestrel rep is ringing. Put an order together for them."
    let is_pointer = |phrase: &Phrase<Word>| {
        is_among(&phrase.words, "it them those these")
            || phrase.meaning == Meaning::Word(Word::Pointer) && phrase.words.contains(" t")
    };
    let points = clauses.iter().any(|clause| {
        clause.iter().any(is_pointer)
            && (!has_draft
                || clause.iter().any(|phrase| matches!(phrase.meaning, Meaning::Word(Word::Remove | Word::Removed))))
    });
    let is_borrowed = |phrase: &&Phrase<Word>| !has_names && (!has_draft || points) && is_name(phrase);
    let borrowed = Vec::from_iter(asides.iter().flat_map(|clause| names_of(clause, is_borrowed)));
    // Without a word on what to buy, a request may lean on the aside: "We're out of kayaks. Order some."
    let stands =
        clauses.iter().any(|clause| clause.iter().any(|phrase| instructs(phrase) || is_soft_instruction(phrase)));
    let leans =
        clauses.iter().any(|clause| clause.iter().any(|phrase| is_among(&phrase.words, "some them those these")));
    if !stands || (!has_draft && !has_names && borrowed.is_empty() && leans) {
        (asides, clauses) = (Vec::new(), vec![phrases]);
    }

    let mut sifted =
        Sifted { unused: asides.iter().map(|clause| written(text, clause)).collect(), ..Sifted::default() };
    for clause in clauses {
        let mut start = 0;
        for run in clause.chunk_by(|one, next| is_unknown(one) && is_unknown(next)) {
            let end = start + run.len();
            if !is_unknown(&run[0]) {
                sifted.kept.extend_from_slice(run);
            } else if could_be_name(text, clause, start, end) || !(has_draft || has_names) {
                sifted.unknown.push(written(text, run));
            } else {
                sifted.unused.push(written(text, run));
            }
            start = end;
        }
    }
    if !asides.is_empty() {
        let place = sifted.kept.iter().position(is_pointer).filter(|_| !borrowed.is_empty());
        sifted.kept.splice(place.map_or(0..0, |place| place..place + 1), borrowed);
    }
    sifted
}

/// With the "and"s between them, which make them a list.
fn names_of(clause: Clause, is_wanted: impl Fn(&&Phrase<Word>) -> bool) -> Vec<Phrase<Word>> {
    let (Some(first), Some(last)) =
        (clause.iter().position(|it| is_wanted(&it)), clause.iter().rposition(|it| is_wanted(&it)))
    else {
        return Vec::new();
    };
    clause[first..=last].iter().filter(|it| is_wanted(it) || it.meaning == Meaning::Word(Word::And)).cloned().collect()
}

fn written(text: &str, phrases: Clause) -> String {
    let text = &text[phrases[0].span.start..phrases[phrases.len() - 1].span.end];
    text.trim_end_matches(|c: char| !c.is_alphanumeric()).to_owned()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn is_name(phrase: &Phrase<Word>) -> bool {
    matches!(phrase.meaning, Meaning::Name(_) | Meaning::Word(Word::Kind(_)))
}

fn is_unknown(phrase: &Phrase<Word>) -> bool {
    matches!(phrase.meaning, Meaning::Unknown | Meaning::Column(_))
}

/// A phrase that is hardly ever mere talk.
fn instructs(phrase: &Phrase<Word>) -> bool {
    use Word::*;
    match &phrase.meaning {
        Meaning::Word(word) => {
            matches!(
                word,
                Buy | Remove
                    | Add
                    | Instead
                    | InsteadOf
                    | Swap
                    | Stance(_)
                    | Step(_)
                    | Factor(_)
                    | Service
                    | Why
                    | Afresh
            ) || phrase.words == "only"
        }
        Meaning::Amount(amount) => amount.unit != Unit::Plain || amount.value > 12.0,
        Meaning::Time(when) => matches!(when, When::Until(_) | When::Ahead(..)),
        _ => false,
    }
}

/// One that is an instruction in a clause without unknown words.
fn is_soft_instruction(phrase: &Phrase<Word>) -> bool {
    use Word::*;
    matches!(
        phrase.meaning,
        Meaning::Amount(_)
            | Meaning::Word(
                Order
                    | Resize(_)
                    | More
                    | Less
                    | Total
                    | Removed
                    | Added
                    | Too
                    | Only
                    | Not
                    | FollowOn
                    | Everything
                    | Budget
                    | Cover
                    | Undo
            )
    )
}

fn is_aside(text: &str, clause: Clause) -> bool {
    let words = Vec::from_iter(
        clause.iter().filter(|phrase| phrase.meaning != Meaning::Mark).flat_map(|phrase| phrase.words.split(' ')),
    );
    let Some(first) = words.first() else { return false };
    // "Rent's due"
    let has_is = clause.iter().any(|phrase| {
        is_unknown(phrase)
            && written(text, std::slice::from_ref(phrase))
                .split(' ')
                .any(|word| word.ends_with("'s") || word.ends_with("’s"))
    });
    let is_statement = words.iter().any(|word| is_among(word, STATEMENT))
        || is_among(first, REASON)
        || clause.len() > 1 && clause[1].words == "just"
        || first.ends_with("ing")
        || first.ends_with("ed")
        || *first == "found"
        || words.get(1).is_some_and(|second| second.ends_with("ed"))
        || has_is;
    let is_odd = |phrase: &Phrase<Word>| is_unknown(phrase) || phrase.meaning == Meaning::Word(Word::Foreign);
    let odd = clause.iter().filter(|phrase| is_odd(phrase)).count();
    // In "we've got enough of those", every word is known, and none asks for anything.
    let is_remark = |phrase: &Phrase<Word>| {
        matches!(
            &phrase.meaning,
            Meaning::Word(Word::Cover | Word::LeadTime | Word::Budget)
                | Meaning::Time(When::Calendar(..) | When::Weekday(_))
        )
    };
    let has_figure = clause.iter().any(|phrase| {
        matches!(
            phrase.meaning,
            Meaning::Amount(_)
                | Meaning::Time(When::Named(..))
                | Meaning::Word(Word::Not | Word::Order | Word::Resize(_))
        )
    });
    let is_idle = odd == 0 && clause.iter().any(is_remark) && !has_figure && !clause.iter().any(is_name);
    let wishes = words.iter().any(|word| is_among(word, "mean need want get buy order")) && !words.contains(&"not");
    let has_name = clause.iter().any(is_name);
    // "I'll get those from their trade counter" holds the verb of a request, and is still a reason.
    let is_reason = is_statement
        && odd >= 2
        && !has_name
        && !clause
            .iter()
            .any(|phrase| instructs(phrase) && !matches!(phrase.meaning, Meaning::Word(Word::Swap | Word::Add)));
    // In "we're on stop with them", a word only happens to be in an item's name.
    let is_about_people = is_among(first, "we they he she") && !clause.iter().any(is_soft_instruction);
    let is_talk = if has_name {
        is_statement && (odd > 0 || is_about_people)
    } else {
        (odd > 0 || is_idle)
            && (is_statement || words.len() >= 3 || words.len() > odd && clause[clause.len() - 1].words == ".")
    };
    // In "cash is tight until month end", the date is the reason's.
    let is_dated_reason = odd > 0
        && !has_name
        && clause.iter().take(3).any(|phrase| is_among(&phrase.words, "is are"))
        && clause.iter().all(|phrase| {
            matches!(phrase.meaning, Meaning::Time(_) | Meaning::Word(Word::Budget))
                || !instructs(phrase) && !is_soft_instruction(phrase)
        });
    is_dated_reason
        || is_reason
        || (is_talk
            && !wishes
            && !clause.iter().any(instructs)
            && (is_statement || !clause.iter().any(|phrase| is_soft_instruction(phrase) && phrase.words != "bill")))
}

/// Whether the unknown words from `start` to `end` stand where an item, a category or a supplier would.
fn could_be_name(text: &str, clause: Clause, start: usize, end: usize) -> bool {
    use Word::*;
    let (before, after) = (start.checked_sub(1).map(|place| &clause[place]), clause.get(end));
    let typed = written(text, &clause[start..end]);
    let is_proper = start > 0 && typed.starts_with(char::is_uppercase) || typed.contains(char::is_numeric);
    let is_listed = |joint: Option<&Phrase<Word>>| joint.is_some_and(|joint| joint.meaning == Meaning::Word(And));
    let has_name = clause.iter().any(is_name);
    if is_proper
        || before.is_some_and(is_name) && after.is_none_or(|after| after.words != "to")
        || after.is_some_and(is_name)
        || (has_name && (is_listed(before) || is_listed(after)))
    {
        return true;
    }
    // With no known instruction, the unknown word is the instruction.
    if !clause.iter().any(|phrase| instructs(phrase) || is_soft_instruction(phrase)) {
        return true;
    }
    let verb = clause[..start].iter().rfind(|phrase| !is_among(&phrase.words, "the some any our my"));
    let follows_verb = verb.is_some_and(|verb| {
        matches!(
            verb.meaning,
            Meaning::Word(
                Remove
                    | Add
                    | Only
                    | Buy
                    | Order
                    | Not
                    | Swap
                    | InsteadOf
                    | FollowOn
                    | More
                    | Less
                    | Factor(_)
                    | Resize(_)
            ) | Meaning::Amount(_)
        ) || verb.words == "from"
    });
    let precedes_verb = after.is_some_and(|after| {
        matches!(after.meaning, Meaning::Word(Order | Instead | Too | Removed | Added | Only) | Meaning::Amount(_))
    });
    // "The controller told me that I have 35k" names no item.
    let is_statement = clause
        .iter()
        .flat_map(|phrase| phrase.words.split(' '))
        .any(|word| is_among(word, "is are was were told says said got has"));
    let is_object = !is_statement && before.is_some_and(|before| is_among(&before.words, BEFORE_A_NAME));
    follows_verb || (!has_name && (precedes_verb && !is_statement || is_object))
}
