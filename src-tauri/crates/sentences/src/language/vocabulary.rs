//! The phrases that one reader knows.

use std::collections::{HashMap, HashSet};

use super::{Token, tokens};

pub struct Vocabulary<Word> {
    phrases: HashMap<String, Word>,
    words: HashSet<String>,
    longest: usize,
}

impl<Word: Clone> Vocabulary<Word> {
    /// Each entry has phrases between commas. `(a|b)` is a choice, and `(|s)` an optional ending. A phrase that stands
    /// in two entries has the meaning of the first.
    pub fn new<'a>(entries: impl IntoIterator<Item = (Word, &'a str)>) -> Self {
        let mut vocabulary = Self { phrases: HashMap::new(), words: HashSet::new(), longest: 0 };
        for (meaning, phrases) in entries {
            for phrase in phrases.split(',').flat_map(expand) {
                let words: Vec<String> = tokens(&phrase).into_iter().map(|token| token.text).collect();
                vocabulary.longest = vocabulary.longest.max(words.len());
                vocabulary.phrases.entry(words.join(" ")).or_insert_with(|| meaning.clone());
                vocabulary.words.extend(words);
            }
        }
        vocabulary
    }

    /// The longest phrase that the tokens start with, and how many it takes.
    pub fn read(&self, tokens: &[Token]) -> Option<(Word, usize)> {
        let (mut phrase, mut found) = (String::new(), None);
        for (token, length) in tokens.iter().zip(1..=self.longest) {
            phrase.push_str(&token.text);
            if let Some(word) = self.phrases.get(&phrase) {
                found = Some((word.clone(), length));
            }
            phrase.push(' ');
        }
        found
    }

    /// Whether the word means something by itself.
    pub fn has(&self, word: &str) -> bool {
        self.phrases.contains_key(word)
    }

    /// Every word of every phrase.
    pub fn words(&self) -> &HashSet<String> {
        &self.words
    }
}

fn expand(pattern: &str) -> Vec<String> {
    let Some((before, (choices, after))) =
        pattern.split_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?)))
    else {
        return vec![pattern.to_owned()];
    };
    choices.split('|').flat_map(|choice| expand(&format!("{before}{choice}{after}"))).collect()
}
