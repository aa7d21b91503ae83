//! Reads a request for a buy, or a message about the draft on the table, into edits. Every word must find its place.

mod asides;
mod clause;
mod reply;
mod scopes;
mod terms;
mod words;

use almanac_domain::{Scope, Stance};
use almanac_plan::Catalogue;
use clause::Clause;
use jiff::civil::Date;
pub use reply::{Ask, label, question_back};
use words::{VOCABULARY, Word};

use crate::language::{Amount, Meaning, Names, Phrase, Unit, When, cut, is_container};
use crate::question::Remark;

/// With more, and none of the planner's own names, a message is about something else.
const MOST_UNKNOWN_WORDS: usize = 3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    /// It asks for a draft of its own, and keeps nothing of the last.
    pub is_new: bool,
    /// "Draft a buy for those": the rows of the last table.
    pub points_back: bool,
    /// It says "the order" or "the draft", so it is not about a table that came since.
    pub names_the_draft: bool,
    /// Only the word "order" or "buy" makes it a request, as in "Pennine orders".
    pub is_vague: bool,
    /// Nothing in it says "buy", so a table that is on show comes first.
    pub is_hinted: bool,
    pub edits: Vec<Edit>,
    pub question: Option<Question>,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// In place of the items that the draft had. What was left out stays out.
    Items(Scope),
    Add(Scope),
    /// Without a scope, the line that was last spoken of.
    Remove(Option<Scope>),
    Narrow(Scope),
    /// The terms beside it were named for these items, and a draft has one set of terms for all.
    TermsFor(Scope),
    Service(f64),
    /// "More aggressive": that stance, or a step beyond it.
    Toward(Stance),
    /// One stance bolder, or one more careful.
    Step(bool),
    Budget(Option<f64>),
    /// Added to the budget, or else to the cost.
    BudgetBy(f64),
    BudgetTimes(f64),
    LeadTime(f64),
    Until(Date),
    Scale(Option<Scope>, f64),
    /// "Bigger" or "smaller", without a figure.
    Resize(Option<Scope>, bool),
    Quantity {
        of: Option<Scope>,
        amount: f64,
        in_cases: bool,
        is_added: bool,
    },
    /// "Make it 300": a line's units, or the budget.
    Figure(f64),
    /// "Make it 21 days": the lead time, or how long the order lasts.
    Length {
        days: f64,
        until: Date,
    },
    Undo,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    Why(Option<Scope>),
    Total(Option<Scope>),
    Show(Option<Scope>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Unread {
    /// It is about something else.
    Foreign,
    /// With whether it is plainly about a buy all the same.
    Words { words: Vec<String>, are_unknown: bool, is_about_a_buy: bool },
}

pub fn read(text: &str, catalogue: &Catalogue, names: &Names, has_draft: bool) -> Result<Message, Unread> {
    let sentence = cut(text, &VOCABULARY, names);
    let mut message = Message::default();
    message.remarks.extend(sentence.typos.into_iter().map(|(typed, read)| Remark::Typo { typed, read }));
    let has = |phrases: &[Phrase<Word>], is_it: fn(&Word) -> bool| {
        phrases.iter().any(|phrase| matches!(&phrase.meaning, Meaning::Word(word) if is_it(word)))
    };
    let all = in_context(sentence.phrases);
    let asides::Sifted { kept: phrases, unused, unknown } = asides::sift(text, &all, has_draft);
    message.remarks.extend(unused.into_iter().map(Remark::NotUsed));
    let asks_for_buy = has(&phrases, |word| matches!(word, Word::Buy | Word::Afresh));
    let says_order = asks_for_buy || has(&phrases, |word| *word == Word::Order);
    let has_names = phrases.iter().any(|phrase| {
        matches!(phrase.meaning, Meaning::Name(_) | Meaning::Word(Word::Everything))
            || phrase.words.starts_with("everything")
    });
    // "Brakes, enough for four weeks" asks for a buy without saying so.
    let implies_buy = has_names
        && phrases.iter().any(|phrase| {
            matches!(phrase.meaning, Meaning::Word(Word::Stance(_) | Word::Service))
                || (phrase.meaning == Meaning::Word(Word::Cover)
                    && (phrase.words.contains(" us") || phrase.words.contains(" me")))
                || (phrases[0].words == "need"
                    && phrases
                        .iter()
                        .any(|it| matches!(it.meaning, Meaning::Word(Word::Cover) | Meaning::Time(When::Until(_)))))
                || ["enough", "budget", "needed"].contains(&&*phrase.words)
        });
    // So do "need tents and stoves", "tents, 1200 tops" and "camping without the stove", unless a table is meant.
    let hints_at_buy = has_names
        && !has_draft
        && !says_order
        && !implies_buy
        && !phrases.iter().any(|it| matches!(&it.meaning, Meaning::Time(when) if !matches!(when, When::Ahead(..))))
        && phrases.iter().enumerate().any(|(place, phrase)| {
            let follows_figure = place > 0 && matches!(phrases[place - 1].meaning, Meaning::Amount(_));
            (place <= 1 && phrase.words == "need")
                || matches!(phrase.meaning, Meaning::Time(When::Ahead(..)))
                || (follows_figure && phrase.meaning == Meaning::Word(Word::Within))
                || matches!(phrase.meaning, Meaning::Word(Word::Remove | Word::Not))
        });
    let hints_at_buy = hints_at_buy
        && unknown.is_empty()
        && !all.iter().any(|it| it.meaning == Meaning::Unknown && crate::question::knows(&it.words));
    let is_elsewhere = has(&all, |word| *word == Word::Elsewhere) || has(&phrases, |word| *word == Word::Foreign);
    if is_elsewhere || !(says_order || has_draft || implies_buy || hints_at_buy) {
        return Err(Unread::Foreign);
    }
    let edits_draft = has(&phrases, |word| {
        use Word::*;
        matches!(
            word,
            Remove
                | Removed
                | Add
                | Added
                | Instead
                | InsteadOf
                | Swap
                | Stance(_)
                | Step(_)
                | Factor(_)
                | Resize(_)
                | Budget
                | Cover
                | Only
                | FollowOn
                | Not
        )
    });
    let is_short = all.iter().filter(|phrase| phrase.meaning == Meaning::Unknown).count() <= MOST_UNKNOWN_WORDS;
    let is_about_a_buy = (asks_for_buy || implies_buy || has_draft && edits_draft) && (is_short || has_names);
    if !unknown.is_empty() {
        return Err(Unread::Words { words: unknown, are_unknown: true, is_about_a_buy });
    }

    let as_of = catalogue.as_of.unwrap_or_else(|| jiff::ZonedDateTime::now().date());
    let keeps_draft = has_draft && !has(&phrases, |word| *word == Word::Afresh) && !starts_anew(&phrases, says_order);
    let (mut unplaced, mut picking) = (Vec::new(), scopes::Picking::new(keeps_draft));
    let mut clauses = Clause::split(text, &phrases);
    clause::share_lead_time(&mut clauses);
    for mut clause in clauses {
        clause.read_question(&mut message, keeps_draft);
        let has_terms = clause.read_terms(&mut message.edits, as_of, keeps_draft);
        picking.read(&mut clause, has_terms);
        unplaced.extend(clause.left_over());
    }
    if !unplaced.is_empty() {
        return Err(Unread::Words { words: unplaced, are_unknown: false, is_about_a_buy });
    }
    message.edits.splice(0..0, picking.edits());
    message.is_hinted = hints_at_buy;
    // "Scrap that, show me camping instead"
    if message.edits.iter().any(|edit| matches!(edit, Edit::Items(_))) {
        message.edits.retain(|edit| *edit != Edit::Remove(None));
    }
    drop_complaints(&mut message);
    message.is_new = !keeps_draft;
    message.names_the_draft = says_order;
    message.is_vague = message.is_new
        && !asks_for_buy
        && phrases.iter().any(|phrase| ["orders", "pos", "purchase orders", "how many"].contains(&&*phrase.words));
    message.points_back = message.is_new
        && !has_names
        && phrases.iter().any(|phrase| ["those", "these", "them", "that one"].contains(&&*phrase.words));
    if keeps_draft && message.edits.is_empty() && message.question.is_none() {
        return Err(Unread::Foreign);
    }
    Ok(message)
}

/// "2000" is a figure here and no year, and "come from" asks why only after "where".
fn in_context(mut phrases: Vec<Phrase<Word>>) -> Vec<Phrase<Word>> {
    let is_where = |phrase: &Phrase<Word>| ["where", "wheres"].contains(&&*phrase.words);
    let asks_origin =
        phrases.iter().any(is_where) && phrases.iter().any(|phrase| phrase.meaning == Meaning::Word(Word::Origin));
    for place in 1..phrases.len() {
        let is_counted = matches!(&phrases[place - 1].meaning, Meaning::Amount(amount) if amount.unit == Unit::Plain);
        if is_counted && phrases[place].meaning == Meaning::Unknown && is_container(&phrases[place].words) {
            phrases[place].meaning = Meaning::Word(Word::Units);
        }
    }
    for phrase in &mut phrases {
        if let (Meaning::Time(_), Ok(value)) = (&phrase.meaning, phrase.words.parse()) {
            phrase.meaning = Meaning::Amount(Amount { value, unit: Unit::Plain });
        } else if asks_origin && is_where(phrase) {
            phrase.meaning = Meaning::Word(Word::Why);
        } else if phrase.meaning == Meaning::Word(Word::Origin) {
            *phrase =
                Phrase { meaning: Meaning::Word(Word::Filler), words: "from".to_owned(), span: phrase.span.clone() };
        }
    }
    phrases
}

/// In "that's too much, halve it", the first clause is no change of its own, though it may say which line is meant.
fn drop_complaints(message: &mut Message) {
    let Some(place) = message.edits.iter().rposition(|edit| matches!(edit, Edit::Resize(..))) else { return };
    let Edit::Resize(own, up) = message.edits[place].clone() else { return };
    let named = own.or_else(|| {
        message.edits.iter().find_map(|edit| if let Edit::Resize(scope, _) = edit { scope.clone() } else { None })
    });
    let is_vague = |edit: &Edit| matches!(edit, Edit::Resize(scope, _) if scope.is_none() || *scope == named);
    let mut is_answered = false;
    for edit in &mut message.edits {
        match edit {
            Edit::Scale(of @ None, _) | Edit::Quantity { of: of @ None, .. } => of.clone_from(&named),
            Edit::Figure(amount) if named.is_some() => {
                *edit = Edit::Quantity { of: named.clone(), amount: *amount, in_cases: false, is_added: false }
            }
            Edit::Resize(..) => continue,
            _ if named.is_some() => continue,
            _ => {}
        }
        is_answered = true;
    }
    if let Some(Question::Why(of)) = &mut message.question {
        *of = of.take().or(named.clone());
        is_answered = true;
    }
    message.edits.retain(|edit| !is_vague(edit));
    if !is_answered {
        message.edits.push(Edit::Resize(named, up));
    }
}

/// "What should I buy for camping?" is a new request, and "order the cleats too" is not.
fn starts_anew(phrases: &[Phrase<Word>], says_order: bool) -> bool {
    use Word::*;
    let matters = |phrase: &&Phrase<Word>| !matches!(phrase.meaning, Meaning::Word(Filler) | Meaning::Mark);
    let meanings = Vec::from_iter(phrases.iter().filter(matters).map(|phrase| &phrase.meaning));
    let has = |is_it: fn(&Meaning<Word>) -> bool| meanings.iter().any(|meaning| is_it(meaning));
    let opens_with_request =
        matches!(meanings[..], [Meaning::Word(Buy | Order), ..] | [Meaning::Word(HowMany), Meaning::Word(Buy), ..]);
    let leans_back = has(|it| {
        matches!(
            it,
            Meaning::Word(
                Instead | InsteadOf | FollowOn | Added | Too | Why | Total | Factor(_) | Resize(_) | More | Less | Undo
            )
        )
    });
    let sets_quantity = has(|it| matches!(it, Meaning::Amount(amount) if amount.unit == Unit::Plain))
        && !has(|it| matches!(it, Meaning::Word(Budget | Within | Service)));
    let names_items = meanings
        .iter()
        .take_while(|it| !matches!(it, Meaning::Word(Remove | Not | Add | Only | Pointer)))
        .any(|it| matches!(it, Meaning::Name(_) | Meaning::Word(Everything | Kind(_))));
    says_order
        && opens_with_request
        && !leans_back
        && !sets_quantity
        && (names_items
            || has(|it| *it == Meaning::Word(Buy)) && !has(|it| matches!(it, Meaning::Word(Pointer | Cover | Remove))))
}

impl Message {
    /// Whether it sets something that only a draft has.
    pub fn sets_terms(&self) -> bool {
        use Edit::*;
        self.edits.iter().any(|edit| {
            matches!(edit, Service(_) | LeadTime(_) | Until(_) | Budget(Some(_)) | Quantity { of: Some(_), .. })
        })
    }
}

/// The service level one stance on from `service`, if there is one.
pub fn stepped(service: f64, up: bool) -> Option<f64> {
    let [conservative, neutral, aggressive] =
        [Stance::Conservative, Stance::Neutral, Stance::Aggressive].map(Stance::service_level);
    let mut levels = [0.7, conservative, neutral, aggressive, 0.98].into_iter();
    if up { levels.find(|level| *level > service + 1e-9) } else { levels.rfind(|level| *level < service - 1e-9) }
}

/// The words of a request that could name items: those that neither reader knows.
pub fn subjects(text: &str) -> Vec<String> {
    let phrases = cut(text, &VOCABULARY, &Names::default()).phrases;
    let runs = phrases.split(|phrase| phrase.meaning != Meaning::Unknown || crate::question::knows(&phrase.words));
    runs.filter_map(|run| Some(text[run.first()?.span.start..run.last()?.span.end].to_owned())).collect()
}
