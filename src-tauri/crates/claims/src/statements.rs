//! Cuts an answer into sentences, each with the sources that it cites.

use std::ops::Range;

use almanac_text::sentences;

use crate::{Pattern, pattern};

/// `[1]`, `[1, 2]`, `[1-3]`, `[^1]`, `[Source 1]` and `【1】`.
static MARKER: Pattern =
    pattern!(r"[\[【]\^?(?:sources? ?)?[0-9]+(?: ?(?:[,;–-]|and) ?(?:source ?)?[0-9]+)*(?:†[^】\]\n]*)?[\]】]");
static NUMBERS: Pattern = pattern!(r"([0-9]+)(?: ?[–-] ?([0-9]+))?");
static BULLET: Pattern = pattern!(r"^[\s#>*•+-]*?(?:[0-9]{1,2}[.)]\**\s+|[#>*•+-]\s+)");
static QUOTATION: Pattern = pattern!(r#"“([^”]+)”|"([^"]+)""#);
const LONGEST_RANGE: usize = 100;

#[derive(Debug)]
pub struct Statement {
    pub span: Range<usize>,
    /// Without markers, bullet and emphasis.
    pub text: String,
    pub cited: Vec<usize>,
}

pub fn statements(answer: &str) -> Vec<Statement> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for line in answer.split_inclusive('\n') {
        let starts = sentence_starts(line);
        let ends = starts.iter().skip(1).copied().chain([line.len()]);
        let found = starts.iter().zip(ends).map(|(from, to)| start + from..start + line[..to].trim_end().len());
        match spans.last_mut() {
            // Markers on a line of their own belong to the sentence above.
            Some(last) if !starts.is_empty() && without_markers(line).trim().is_empty() => {
                last.end = start + line.trim_end().len();
            }
            _ => spans.extend(found),
        }
        start += line.len();
    }
    spans.into_iter().map(|span| read(answer, span)).collect()
}

/// A marker after a full stop stays with the sentence before it, and a quotation stays whole.
fn sentence_starts(line: &str) -> Vec<usize> {
    let masked = MARKER.replace_all(line, |marker: &regex::Captures| " ".repeat(marker[0].len())).replace('*', " ");
    let quotations: Vec<Range<usize>> = QUOTATION.find_iter(line).map(|found| found.range()).collect();
    let is_quoted = |at: &usize| quotations.iter().any(|quotation| quotation.start < *at && *at < quotation.end);
    let later = sentences(&masked).into_iter().skip(1).map(|span| line[..span.start].trim_end_matches('*').len());
    let first = line.find(|c: char| !c.is_whitespace());
    let mut starts: Vec<usize> = first.into_iter().chain(later.filter(|at| !is_quoted(at))).collect();
    starts.dedup();
    starts
}

fn read(answer: &str, span: Range<usize>) -> Statement {
    let written = &answer[span.clone()];
    let mut cited = Vec::new();
    for numbers in MARKER.find_iter(written).flat_map(|marker| NUMBERS.captures_iter(marker.as_str())) {
        let number = |group| numbers.get(group).map(|digits| digits.as_str().parse().unwrap_or(usize::MAX));
        let (first, last) = (number(1).unwrap_or_default(), number(2).or(number(1)).unwrap_or_default());
        for n in (first..last).take(LONGEST_RANGE).chain([first, last]) {
            if !cited.contains(&n) {
                cited.push(n);
            }
        }
    }
    let text = BULLET.replace(&without_markers(written), "").replace(['*', '`'], "").trim().to_owned();
    Statement { span, text, cited }
}

pub fn without_markers(text: &str) -> String {
    let pieces: Vec<&str> = MARKER.split(text).collect();
    let Some((last, before)) = pieces.split_last() else { return String::new() };
    before.iter().map(|piece| piece.trim_end_matches(' ')).chain([*last]).collect()
}

/// What stands between quotation marks, cut at each ellipsis.
pub fn quotations(text: &str) -> impl Iterator<Item = &str> {
    let quoted = QUOTATION.captures_iter(text).map(|found| found.extract::<1>().1[0]);
    quoted.flat_map(|quoted| quoted.split('…')).flat_map(|part| part.split("..."))
}
