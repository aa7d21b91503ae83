//! Reads the figures of a text: numbers in digits or words, with their unit, and codes such as SKU-1041.

use std::ops::Range;

use crate::{Pattern, is_among, pattern};

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
/// Words that a number may be joined to by a hyphen without becoming a code.
const NO_CODE: &str = "top under over mid pre post to by of and sub";

static FIGURE: Pattern = pattern!(format!(
    r"(?x)
      (?P<code>\b\p{{L}}+-?[0-9][\p{{L}}0-9]*)
    | (?P<hour>\b[0-9]{{1,2}})(?::(?P<minute>[0-9]{{2}})\b\s?(?P<half>[ap]m\b)?|\s?(?P<bare_half>[ap]m)\b)
    | (?: (?P<digits>(?:[0-9]{{1,3}}(?:[,\u{{202f}}\u{{2009}}][0-9]{{3}})+\b|[0-9]+)(?:[.·][0-9]+)?|\B\.[0-9]+)
        | \b(?:(?P<tens>{tens})(?:[-\ ](?P<ones>one|two|three|four|five|six|seven|eight|nine))?|(?P<small>{small}|a(?:\ dozen|\ hundred|\ thousand|\ million)))\b )
      (?:\ ?(?P<scale>hundred|thousand|million|billion|dozen|k)\b)?",
    tens = TENS.split_whitespace().collect::<Vec<_>>().join("|"),
    small = SMALL.split_whitespace().collect::<Vec<_>>().join("|"),
));
static UNIT: Pattern = pattern!(
    r"^[ -]?(?:(%|per ?cent)|(?:unique |more |fewer |further )?(hour|day|week|month|year|unit|visitor|visit|case)s?\b)"
);

#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    pub span: Range<usize>,
    pub value: Value,
    /// In lower case and singular; `%` for a percentage.
    pub unit: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Number(f64),
    /// Minutes since midnight.
    Time(u32),
    /// In lower case, without its hyphen.
    Code(String),
}

impl Figure {
    /// "Six weeks" is not "six days", but either may be a bare "six".
    pub fn agrees_with(&self, other: &Self) -> bool {
        let same_value = match (&self.value, &other.value) {
            (Value::Time(minutes), Value::Number(hour)) | (Value::Number(hour), Value::Time(minutes)) => {
                f64::from(*minutes) == hour * 60.0 && self.unit.is_none() && other.unit.is_none()
            }
            (own, other) => own == other,
        };
        same_value && self.unit.as_ref().zip(other.unit.as_ref()).is_none_or(|(own, other)| own == other)
    }

    pub fn is_code(&self) -> bool {
        matches!(self.value, Value::Code(_))
    }
}

pub fn figures(text: &str) -> Vec<Figure> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(figure) = FIGURE.captures_at(text, from) {
        let span = figure.get_match().range();
        from = span.end;
        let part = |name: &str| figure.name(name).map(|part| part.as_str().to_lowercase());
        let unit = UNIT
            .captures(&text[span.end..])
            .map(|unit| unit.get(2).map_or("%".into(), |word| word.as_str().to_lowercase()));
        let value = if let Some(code) = part("code") {
            let plain = code.split_once('-').filter(|(word, _)| is_among(NO_CODE, word));
            if let Some((word, _)) = plain {
                from = text.ceil_char_boundary(span.start + word.len());
                continue;
            }
            Value::Code(code.replace('-', ""))
        } else if let Some(hour) = part("hour") {
            let number = |digits: String| digits.parse::<u32>().unwrap_or_default();
            let hour = match part("half").or(part("bare_half")) {
                Some(half) => number(hour) % 12 + if half == "pm" { 12 } else { 0 },
                None => number(hour),
            };
            Value::Time(hour * 60 + part("minute").map_or(0, number))
        } else {
            // "One" and "zero" are more often words than counts.
            if part("small").is_some_and(|word| word == "one" || word == "zero")
                && unit.is_none()
                && part("scale").is_none()
            {
                continue;
            }
            let digits =
                part("digits").map(|digits| digits.replace([',', '\u{202f}', '\u{2009}'], "").replace('·', "."));
            let spelled = || ["tens", "ones", "small"].into_iter().filter_map(part).map(|word| worth(&word)).sum();
            let number = digits.map_or_else(spelled, |digits| digits.parse().unwrap_or(f64::NAN));
            Value::Number((number * part("scale").map_or(1.0, |word| worth(&word)) * 1e9).round() / 1e9)
        };
        let unit = unit.filter(|_| matches!(value, Value::Number(_)));
        found.push(Figure { span, value, unit });
    }
    found
}

fn worth(word: &str) -> f64 {
    let place = |list: &str| list.split_whitespace().position(|listed| listed == word).map(|place| place as f64);
    match word.trim_start_matches("a ") {
        "dozen" => 12.0,
        "hundred" => 1e2,
        "thousand" | "k" => 1e3,
        "million" => 1e6,
        "billion" => 1e9,
        _ => place(SMALL).or(place(TENS).map(|place| 20.0 + 10.0 * place)).unwrap_or(f64::NAN),
    }
}
