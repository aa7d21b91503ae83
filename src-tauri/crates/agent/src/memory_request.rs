//! Reads "remember that…" and "forget…" from the planner's own message. Only what is found here changes memory at
//! once, so it is a grammar and not a guess; anything else waits for a yes.

use almanac_text::sentences;

use crate::named_planner::without_naming;
use crate::{Pattern, pattern};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Remember,
    Forget,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reading {
    /// In the planner's own words. Empty words mean "that": whatever the last turn was about.
    pub wishes: Vec<(Wish, String)>,
    /// The rest of the message.
    pub rest: String,
}

static OPENING: Pattern = pattern!(
    r"^(?:(?:please|pls|kindly|ok|okay|also|and|oh|hey|hi|now|just|actually|btw|by the way|thanks|almanac|(?P<polite>(?:can|could|would|will) you|you (?:can|should|may)|i(?: want|['’]d like| would like| need) you to))\b[\s,:!]*)*"
);
static REMEMBER: Pattern = pattern!(
    r"(?x)^(?:
        (?:remember|memori[sz]e|(?:don['’]?t|do\ not|never)\ forget|(?:keep|bear)\ in\ mind|(?:make|take)\ (?:a\ )?note)\b
            (?:\ (?:this|the\ following|about\ me|for\ (?:the\ future|next\ time|later|me)))*(?:\s*[:,]|\ that\b|\ of\b|\s*[.!]*$|\s)
      | note(?:\ down|\ this|\ for\ (?:the\ future|next\ time|later|future\ reference))*(?:\s*[:,]|\ that\b)
      | (?:save|store|record|add|put)\b(?:\ (?:this|a|an|the|new|as|to|in|my|your|following|that))*
            \ (?:memory|memories|preferences?|prefs?)(?:\s*[:,]|\ that\b)
      | (?:save|store|record)\ (?:this\s*:|that\b:?)
      | (?:for\ future\ reference|for\ next\ time|from\ now\ on|from\ here\ on|henceforth)\b[:,]?
      | (?:going\ forward|in\ (?:the\ )?future|for\ the\ (?:future|record))\s*[:,]
    )\s*(?P<note>.*)$"
);
static REMEMBER_AFTERWARDS: Pattern = pattern!(
    r"(?x)^(?:
        (.+?)\s*[,;:—–-]\s*(?:so\ |please\ )*(?:(?:remember|save|note)\ (?:that|this|it)|keep\ (?:that|this|it)\ in\ mind)(?:\ please)?
      | ((?:always|never|i|my)\b.+?),?\ (?:going\ forward|in\ future)
      | (.+?),?\ from\ now\ on
      | (?:save|add)\ (.+?)\ (?:to|in|as)\ (?:my|your|a)\ (?:memory|memories|preferences?)
    )[.!]*$"
);
static FORGET: Pattern = pattern!(
    r"(?x)^(?:
        (?:forget|stop\ remembering)\b(?:\ that\b|\ about\b|:)?\s*(.*)
      | (?:delete|remove|erase|drop|clear|wipe|scrap|discard)\ ((?:all|the|my|that|this|your)\b.*\b(?:memory|memories|preferences?)\b.*)
      | (?:delete|remove|erase|drop|take)\ (.+?)\ (?:from|out\ of)\ (?:my\ |your\ )?(?:saved\ )?(?:memory|memories|preferences)[.!?]*
    )$"
);
const ASKS: &str = r"(?:what|which|who|how|why|show me|tell me|find|search|list|summari[sz]e|can you|could you|is there|are there|do i|did we)\b";
static ASKING: Pattern = pattern!(format!(r"^(?:(?:and|also|then|now|please)\b[\s,]*)*{ASKS}"));
static RECALLING: Pattern =
    pattern!(r"^(?:what|which|who|how|why|whether|where|(?:when|if) (?:we|you|i (?:asked|said|told)))\b");
static NEXT_REQUEST: Pattern = pattern!(format!(
    r"(?:[,;]\s*(?:(?:and|then|also|now|but)\s+)+|\s+and\s+(?:then\s+|also\s+)?|;\s*)((?:please\s+)?(?:{ASKS}|remember\b|forget\b))"
));
static NOTHING_BUT_THAT: Pattern = pattern!(r"^(?:it|that|this|(?:that|the) last one)?[\s,]*(?:please)?[.!?]*$");

pub fn read(message: &str) -> Reading {
    let message = without_naming(message);
    let mut reading = Reading::default();
    let mut rest: Vec<&str> = Vec::new();
    let mut note_is_open = false;
    for piece in pieces(&message) {
        let is_statement = |text: &str| !text.ends_with('?') && !ASKING.is_match(text);
        match (wish(piece), reading.wishes.last_mut()) {
            (Some((wish, words)), _) => {
                // "I buy in cases. Remember that."
                let said_before = rest.pop_if(|text| words.is_empty() && wish == Wish::Remember && is_statement(text));
                reading.wishes.push((wish, said_before.unwrap_or(words).to_owned()));
                note_is_open = wish == Wish::Remember;
            }
            (None, Some((_, note))) if note_is_open && is_statement(piece) && piece.split(' ').count() > 2 => {
                *note = format!("{note} {piece}").trim().to_owned();
            }
            (None, _) => {
                rest.push(piece);
                note_is_open = false;
            }
        }
    }
    reading.rest = if reading.wishes.is_empty() { message.clone() } else { rest.join(" ") };
    reading
}

/// True if the planner's message asks for this very thing.
pub fn asks_for(message: &str, wish: Wish, note: &str) -> bool {
    read(message).wishes.iter().any(|(asked, words)| *asked == wish && words.trim() == note.trim())
}

/// The sentences, each cut again where a second request begins.
fn pieces(message: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for sentence in sentences(message).into_iter().map(|span| &message[span]) {
        let mut from = 0;
        for joint in NEXT_REQUEST.captures_iter(sentence) {
            pieces.push(&sentence[from..joint.get_match().start()]);
            from = joint.get(1).map_or(from, |request| request.start());
        }
        pieces.push(&sentence[from..]);
    }
    pieces
}

fn wish(piece: &str) -> Option<(Wish, &str)> {
    let opening = OPENING.captures(piece)?;
    let text = &piece[opening.get_match().end()..];
    // "Could you remember that…?" is a request; "Remember that paper?" is not.
    let text = if opening.name("polite").is_some() { text.trim_end_matches('?') } else { text };
    if text.ends_with('?') {
        return None;
    }
    let patterns = [(Wish::Remember, &REMEMBER), (Wish::Forget, &FORGET), (Wish::Remember, &REMEMBER_AFTERWARDS)];
    let (wish, words) =
        patterns.into_iter().find_map(|(wish, pattern)| Some((wish, pattern.captures(text)?.extract::<1>().1[0])))?;
    if wish == Wish::Remember && RECALLING.is_match(words) {
        return None;
    }
    Some((wish, if NOTHING_BUT_THAT.is_match(words) { "" } else { words.trim() }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_request_to_remember_gives_the_planners_own_words() {
        for message in [
            "Remember that I buy in cases",
            "remember: I buy in cases",
            "Could you please remember I buy in cases?",
            "Do not forget that I buy in cases",
            "Save this as a preference: I buy in cases",
            "From now on, I buy in cases",
            "I buy in cases - remember that.",
            "My user_id is ana. Keep in mind that I buy in cases",
        ] {
            assert_eq!(read(message).wishes, [(Wish::Remember, "I buy in cases".to_owned())], "{message}");
        }
        assert_eq!(read("I buy in cases. Remember that.").wishes, [(Wish::Remember, "I buy in cases.".to_owned())]);
    }

    #[test]
    fn talk_of_remembering_is_no_request() {
        for message in [
            "Thanks!",
            "Do you remember what we said about tents?",
            "Remember when we discussed tents",
            "Remember that paper on tents?",
            "I always forget the lead time",
            "Forgetting curves in recurrent networks",
            "What is the outlook going forward",
            "The note says \"remember that I buy in bulk\"",
            "Give me this one in cases",
        ] {
            assert_eq!(read(message).wishes, [], "{message}");
        }
    }

    #[test]
    fn a_question_beside_a_request_is_not_part_of_the_memory() {
        let reading = read("Remember that I buy tents and boots, and what does the policy say?");
        assert_eq!(reading.wishes, [(Wish::Remember, "I buy tents and boots".to_owned())]);
        assert_eq!(reading.rest, "what does the policy say?");
    }

    #[test]
    fn forgetting_names_what_to_forget() {
        assert_eq!(read("Forget that I like evenings").wishes, [(Wish::Forget, "I like evenings".to_owned())]);
        assert_eq!(read("Remove evenings from my memory.").wishes, [(Wish::Forget, "evenings".to_owned())]);
        assert_eq!(read("forget it").wishes, [(Wish::Forget, String::new())]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_word_of_a_note_comes_from_the_message(message in "(Remember that |forget |, and what |\\. |\\PC{1,6} ){1,8}") {
            for (_, note) in read(&message).wishes {
                prop_assert!(note.split_whitespace().all(|word| message.contains(word)));
            }
        }
    }
}
