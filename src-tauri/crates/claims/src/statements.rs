//! Cuts an answer into sentences, each with the sources that it cites.

use std::ops::Range;

use almanac_text::sentences;

use crate::rows::{cells, is_rule, readings};
use crate::{Pattern, pattern};

/// `[1]`, `[1, 2]`, `[1-3]`, `[^1]`, `[Source 1]` and `【1】`.
static MARKER: Pattern =
    pattern!(r"[\[【]\^?(?:sources? ?)?[0-9]+(?: ?(?:[,;–-]|and) ?(?:source ?)?[0-9]+)*(?:†[^】\]\n]*)?[\]】]");
static NUMBERS: Pattern = pattern!(r"([0-9]+)(?: ?[–-] ?([0-9]+))?");
static BULLET: Pattern = pattern!(r"^[\s#>*•+-]*?(?:[0-9]{1,2}[.)]\**\s+|[#>*•+-]\s+)");
/// A model's other way to write a heading.
static BOLD_LINE: Pattern = pattern!(r"^\*\*[^*.]+\*\*$");
/// Emphasis by underscores, which stand at the edge of a word, and strikethrough.
static EMPHASIS: Pattern = pattern!(r"\b_+|_+\b|~~|[*`]");
static QUOTATION: Pattern = pattern!(r#"“([^”]+)”|"([^"]+)""#);
const LONGEST_RANGE: usize = 100;

#[derive(Debug)]
pub struct Statement {
    pub span: Range<usize>,
    /// Without markers, bullet and emphasis.
    pub text: String,
    pub cited: Vec<usize>,
    /// The text, or for a table's row a short sentence for each figure.
    pub readings: Vec<String>,
    /// The heading or the line that introduces it, if it is in a list or a table or under a heading.
    pub lead: String,
    /// What a table's headings and the line above them cite.
    pub cited_above: Vec<usize>,
    /// It is a heading, a table's headings, or ends with a colon.
    pub introduces: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Line {
    Text,
    Heading,
    ListItem,
    TableHead,
    TableRule,
    TableRow,
}

pub fn statements(answer: &str) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let (mut heading, mut lead, mut cited_above) = (String::new(), String::new(), Vec::new());
    let (mut headings, mut position) = (Vec::new(), 0);
    for (span, line) in cut(answer) {
        let mut statement = read(answer, span);
        statement.introduces = matches!(line, Line::Heading | Line::TableHead) || statement.text.ends_with(':');
        statement.lead = if matches!(line, Line::Text | Line::Heading) { heading.clone() } else { lead.clone() };
        match line {
            Line::Heading => {
                statement.lead.clear();
                (heading, lead) = (statement.text.clone(), statement.text.clone());
            }
            Line::Text => lead = if statement.introduces { statement.text.clone() } else { heading.clone() },
            Line::ListItem => {}
            Line::TableHead => {
                (headings, position) = (cells(&statement.text), 0);
                statement.readings = headings.clone();
                let above = statements.last().map(|above| above.cited.as_slice()).unwrap_or_default();
                cited_above = [above, &statement.cited].concat();
                statement.cited_above = cited_above.clone();
            }
            Line::TableRule => statement.readings.clear(),
            Line::TableRow => {
                position += 1;
                statement.readings = readings(&headings, &cells(&statement.text), position);
                statement.cited_above = cited_above.clone();
            }
        }
        statements.push(statement);
    }
    statements
}

/// A line of a table is one piece, and any other is cut into sentences.
fn cut(answer: &str) -> Vec<(Range<usize>, Line)> {
    let lines: Vec<&str> = answer.split_inclusive('\n').collect();
    let mut spans: Vec<(Range<usize>, Line)> = Vec::new();
    let (mut start, mut kind) = (0, Line::Text);
    for (index, line) in lines.iter().enumerate() {
        kind = kind_of(line, kind, lines.get(index + 1).copied());
        let mut starts = sentence_starts(line);
        if matches!(kind, Line::TableHead | Line::TableRule | Line::TableRow) {
            starts.truncate(1);
        }
        let ends = starts.iter().skip(1).copied().chain([line.len()]);
        let found = starts.iter().zip(ends).map(|(from, to)| (start + from..start + line[..to].trim_end().len(), kind));
        match spans.last_mut() {
            // Markers on a line of their own belong to the sentence above.
            Some((last, _)) if !starts.is_empty() && without_markers(line).trim().is_empty() => {
                last.end = start + line.trim_end().len();
            }
            _ => spans.extend(found),
        }
        start += line.len();
    }
    spans
}

fn kind_of(line: &str, above: Line, below: Option<&str>) -> Line {
    let text = line.trim().trim_end_matches(':');
    match above {
        Line::TableHead => Line::TableRule,
        Line::TableRule | Line::TableRow if line.contains('|') => Line::TableRow,
        _ if line.contains('|') && below.is_some_and(is_rule) => Line::TableHead,
        _ if text.starts_with('#') || BOLD_LINE.is_match(text) => Line::Heading,
        _ if BULLET.is_match(line) => Line::ListItem,
        _ => Line::Text,
    }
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
    let text = BULLET.replace(&without_markers(written), "").into_owned();
    let text = EMPHASIS.replace_all(&text, "").trim().to_owned();
    let (lead, cited_above, introduces) = Default::default();
    Statement { span, readings: vec![text.clone()], text, cited, lead, cited_above, introduces }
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
