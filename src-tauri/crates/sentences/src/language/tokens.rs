//! Cuts a sentence into words, figures and marks.

use std::ops::Range;
use std::sync::LazyLock;

use almanac_text::fold;
use regex::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let source = r"(?x)
        [0-9]{4}-[0-9]{2}(?:-[0-9]{2})?\b
      | [0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\b
      | [0-9]+(?:[.,][0-9]+)+[\p{L}\p{N}]*
      | [\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’]\p{L}{1,2}\b)?
      | [-=]>
      | [<>]=?
      | [-–—$£€¥%&+/,;:.?!()=\n]";
    Regex::new(source).expect("valid pattern")
});

static LISTED: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+|,").expect("valid pattern"));

/// Contractions as they are typed in a hurry.
const WITHOUT_APOSTROPHE: &str =
    "dont doesnt didnt isnt arent wasnt werent hasnt havent hadnt shouldnt wouldnt couldnt cant wont";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// In lower case, without accents. "Didn't" is "did" and "not", and "Bath's" is "bath".
    pub text: String,
    pub span: Range<usize>,
}

impl Token {
    pub fn is_mark(&self) -> bool {
        !self.text.starts_with(char::is_alphanumeric)
    }
}

pub fn tokens(sentence: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for found in TOKEN.find_iter(sentence) {
        if is_list_of_codes(found.as_str()) {
            tokens.extend(LISTED.find_iter(found.as_str()).map(|part| Token {
                text: part.as_str().to_owned(),
                span: found.start() + part.start()..found.start() + part.end(),
            }));
            continue;
        }
        let mut add = |text: &str| tokens.push(Token { text: text.to_owned(), span: found.range() });
        let text = fold(found.as_str()).replace('’', "'");
        let joined = text.replace('\'', "");
        if WITHOUT_APOSTROPHE.split(' ').any(|word| word == joined) {
            add(match &joined[..joined.len() - 2] {
                "ca" => "can",
                "wo" => "will",
                verb => verb,
            });
            add("not");
            continue;
        }
        match text.split_once('\'') {
            Some((word, ending)) => {
                add(word);
                match ending {
                    "ll" => add("will"),
                    // "I'd like to" is a request, and "I like to" a habit.
                    "d" if sentence[found.end()..].starts_with(" like") => add("would"),
                    "s" | "d" | "m" | "re" | "ve" => {}
                    other => add(other),
                }
            }
            None if text == "->" || text == "=>" => add("to"),
            None if text == "&" => add("and"),
            None if text == "-" && joins_words(sentence, found.range()) => {}
            None if text == "–" || text == "—" => add("-"),
            None => add(&text),
        }
    }
    tokens
}

/// "4410,20815" is no number: thousands come in threes, and a decimal comma follows a figure or two.
fn is_list_of_codes(text: &str) -> bool {
    let Some((first, rest)) = text.split_once(',') else { return false };
    text.split(',').all(is_digits) && first.len() > 2 && rest.split(',').any(|group| group.len() > 3)
}

/// The hyphen of "best-selling" or "SKU-12" is no mark. That of "1-15" is.
fn joins_words(sentence: &str, hyphen: Range<usize>) -> bool {
    let (Some(before), Some(after)) =
        (sentence[..hyphen.start].chars().next_back(), sentence[hyphen.end..].chars().next())
    else {
        return false;
    };
    before.is_alphanumeric() && after.is_alphanumeric() && !(before.is_numeric() && after.is_numeric())
}

pub fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is in a list that has spaces between its words.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// A key that is the same for a noun's singular and its plural: "battery" and "batteries", "knife" and "knives". It
/// need not be a word.
pub fn singular(word: &str) -> String {
    let irregular = [
        ("mice", "mouse"),
        ("feet", "foot"),
        ("teeth", "tooth"),
        ("geese", "goose"),
        ("men", "man"),
        ("women", "woman"),
        ("children", "child"),
        ("cacti", "cactus"),
    ];
    let mut key = irregular.into_iter().find(|(plural, _)| *plural == word).map_or(word, |(_, one)| one).to_owned();
    if key.len() <= 3 && !key.ends_with("ox") || key.ends_with(char::is_numeric) {
        return key;
    }
    if key.ends_with('s') && !key.ends_with("ss") {
        key.pop();
    }
    if key.len() > 3 && ["se", "xe", "he", "oe", "ie", "ve", "fe", "ze"].iter().any(|ending| key.ends_with(ending)) {
        key.pop();
    }
    // "Canvases" has come down to "canvas", which has lost its own "s".
    if key.len() > 3 && key.ends_with('s') && !key.ends_with("ss") {
        key.pop();
    }
    if key.len() > 3 && key.ends_with(['y', 'v']) {
        let last = key.pop();
        key.push(if last == Some('y') { 'i' } else { 'f' });
    }
    key
}

/// Whether `typed` is a slip of the fingers for `word`, by their optimal string alignment distance, in which swapping
/// two neighbours is one edit. A changed letter makes another word too often ("paint", "point"), so only a long word
/// may have one.
pub fn is_typo_of(typed: &str, word: &str) -> bool {
    let (short, long) = (typed.len().min(word.len()), typed.len().max(word.len()));
    if short < 3 || long < 4 || long - short > 2 || typed.chars().next() != word.chars().next() {
        return false;
    }
    if typed.contains(char::is_numeric) || word.contains(char::is_numeric) {
        return false;
    }
    match strsim::osa_distance(typed, word) {
        // Two letters are swapped, or one is changed.
        1 if typed.len() == word.len() => {
            strsim::levenshtein(typed, word) == 2 || (short >= 7 && is_near_key(typed, word))
        }
        // A letter is missing.
        1 if typed.len() < word.len() => long >= 5,
        // A letter is added, or doubled.
        1 => short >= 6 || typed.as_bytes().windows(2).any(|pair| pair[0] == pair[1]),
        2 => short >= 9,
        _ => false,
    }
}

/// Whether the one letter that differs is a vowel for a vowel, or the next key in its row. "Football" is no "footfall".
fn is_near_key(typed: &str, word: &str) -> bool {
    let Some((one, other)) = typed.chars().zip(word.chars()).find(|(one, other)| one != other) else { return true };
    let pairs = [String::from_iter([one, other]), String::from_iter([other, one])];
    let is_vowel = |letter: char| "aeiouy".contains(letter);
    (is_vowel(one) && is_vowel(other))
        || pairs.iter().any(|pair| "qwertyuiop asdfghjkl zxcvbnm sc sz ck".contains(pair))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_dates_and_contractions_keep_their_meaning() {
        let cut = |text| Vec::from_iter(tokens(text).into_iter().map(|token| token.text)).join(" ");
        assert_eq!(
            cut("What didn't Bath's best-sellers take, 1-15 May?"),
            "what did not bath best sellers take , 1 - 15 may ?"
        );
        assert_eq!(cut("SKU-1041 over $4,000.50 on 2026-05-28"), "sku 1041 over $ 4,000.50 on 2026-05-28");
    }

    #[test]
    fn a_plural_is_its_singular_and_no_other_word() {
        for (one, many) in [
            ("battery", "batteries"),
            ("knife", "knives"),
            ("box", "boxes"),
            ("hose", "hoses"),
            ("toy", "toys"),
            ("tie", "ties"),
            ("canvas", "canvases"),
            ("lens", "lenses"),
        ] {
            assert_eq!(singular(one), singular(many));
        }
        assert_ne!(singular("plan"), singular("planes"));
    }

    #[test]
    fn a_slip_is_a_typo_and_a_neighbouring_word_is_not() {
        for (typed, word) in [("untis", "units"), ("mesure", "measure"), ("novmber", "november"), ("hammmer", "hammer")]
        {
            assert!(is_typo_of(typed, word), "{typed}");
        }
        for (typed, word) in [
            ("point", "paint"),
            ("rome", "frome"),
            ("football", "footfall"),
            ("austria", "australia"),
            ("22087", "22078"),
            ("driver", "drier"),
        ] {
            assert!(!is_typo_of(typed, word), "{typed}");
        }
    }
}
