//! A policy as a document: its headings are no rules, and what a sentence stands under can narrow it or make it unsure.

use std::sync::LazyLock;

use almanac_text::{is_heading, is_stop_word, sentences};
use regex::Regex;

use crate::language::is_digits;
use crate::words::pattern;

const MOST_HEADING_WORDS: usize = 8;

static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:\d{1,2}(?:\.\d{1,2})+(?-i:\s+[A-Z][a-z])|\d{1,2}(?:\.\d{1,2})*[.)]|\(?[a-z]\)|\(\d+\))")
});
static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*+–]\s+|[•▪◦●]\s*)"));
/// Under these stand things that are told of, or that hold only at times. A month with its year dates the document.
static QUALIFIES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)\b(?:examples?|illustrations?|background|history|historical|superseded|obsolete|withdrawn|retired|previous(?:ly)?
        |former(?:ly)?|old|used\ to|last\ year|proposed|proposals?|under\ (?:discussion|review)|ideas?|remarks?|comments?|glossary
        |mistakes?|avoid|not|never|don['’]ts?|if|when|during|until|unless|except|peak)\b
        | \b(?:january|february|march|april|june|july|august|september|october|november|december)\b(?:$|[^\ ]|\ [^0-9])",
    )
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement<'a> {
    /// As it was written.
    pub sentence: &'a str,
    /// Without its bullet or number.
    pub words: &'a str,
    pub is_heading: bool,
    /// The headings above it and the line that leads in its list, outermost first.
    pub under: Vec<&'a str>,
}

impl<'a> Statement<'a> {
    /// The heading or lead-in that makes it less than a standing rule.
    pub fn qualified_by(&self) -> Option<&'a str> {
        self.under.iter().copied().find(|heading| QUALIFIES.is_match(heading))
    }

    /// Its lines, if it may be several rules that were written one a line and without full stops.
    pub fn lines(&self) -> Vec<Self> {
        let lines: Vec<&str> = self.sentence.lines().map(str::trim).collect();
        let runs_on = |line: &&str| {
            line.ends_with([',', ';', '&']) || is_stop_word(&line.rsplit(' ').next().unwrap_or(line).to_lowercase())
        };
        let Some((_, earlier @ [_, ..])) = lines.split_last() else { return Vec::new() };
        if earlier.iter().any(runs_on) || lines[1..].iter().any(|line| line.starts_with(char::is_lowercase)) {
            return Vec::new();
        }
        lines.into_iter().map(|line| Self { sentence: line, words: without_marks(line), ..self.clone() }).collect()
    }
}

pub fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut headings: Vec<(usize, &str)> = Vec::new();
    let mut lead_in = None;
    let mut found = Vec::new();
    for span in sentences(text) {
        let start = span.start;
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = text[line_start..].lines().next().unwrap_or_default().trim();
        let (sentence, is_heading) = (&text[span], is_heading(line));
        let words = without_marks(sentence);
        if is_heading {
            let level = line.len() - line.trim_start_matches('#').len();
            headings.retain(|(above, _)| *above < level);
            headings.push((level, without_marks(line)));
            lead_in = None;
        }
        // A list is over where a paragraph begins, unless that is the first thing after its lead-in.
        let follows_lead_in = found.last().is_some_and(|last: &Statement| last.sentence.ends_with(':'));
        let starts_paragraph = text[text[..start].trim_end().len()..start].matches('\n').count() > 1;
        if starts_paragraph && words == sentence && !follows_lead_in {
            lead_in = None;
        }
        let under = headings.iter().map(|(_, heading)| *heading).chain(lead_in).collect();
        found.push(Statement { sentence, words, is_heading: is_heading || sentence.ends_with(':'), under });
        lead_in = words.lines().find_map(|line| line.trim_end().strip_suffix(':')).or(lead_in);
    }
    found
}

fn without_marks(line: &str) -> &str {
    let line = if is_heading(line) { line.trim_start_matches('#').trim_start() } else { line };
    let line = &line[BULLET.find(line).map_or(0, |mark| mark.end())..];
    match line.split_once([' ', '\t']) {
        Some((first, rest)) if NUMBERING.find(line).is_some_and(|mark| mark.end() >= first.len()) => rest.trim_start(),
        _ => line,
    }
}

/// A PDF marks no heading, and nor does a Word file whose headings are only bold. Among paragraphs that end in full
/// stops, a heading is short, and has neither a stop nor a figure.
pub fn with_headings_marked(text: &str) -> String {
    let paragraphs: Vec<&str> = text.split("\n\n").collect();
    let is_prose = |paragraph: &str| paragraph.ends_with(['.', '!', '?', ':', ';']);
    let may_head = |paragraph: &str| {
        let words = without_marks(paragraph);
        !is_prose(paragraph)
            && !paragraph.contains(['\n', '|', '%'])
            && !BULLET.is_match(paragraph)
            && words.split(' ').count() <= MOST_HEADING_WORDS
            && !words.split(' ').any(|word| word.contains(char::is_numeric) && !is_year(word))
    };
    let mut marked = Vec::new();
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let body = paragraphs[index + 1..].iter().take(3).find(|next| !may_head(next));
        let heads = body.is_some_and(|body| is_prose(body) || BULLET.is_match(body));
        let is_unmarked_heading = heads && may_head(paragraph) && !is_heading(paragraph);
        marked.push(if is_unmarked_heading { format!("## {paragraph}") } else { (*paragraph).to_owned() });
    }
    marked.join("\n\n")
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.starts_with("20") && is_digits(word)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_sentence_knows_its_headings_and_its_lead_in() {
        let text = "# Policy\n## 1. Tea\nKeep it low.\n## Old rules\nFor mugs:\n- One. Two.\n2) Three\n\nFour.";
        let rules: Vec<_> = statements(text).into_iter().filter(|it| !it.is_heading).collect();
        let listed = vec!["Policy", "Old rules", "For mugs"];
        assert_eq!(
            rules.iter().map(|it| (it.words, it.under.clone())).collect::<Vec<_>>(),
            [
                ("Keep it low.", vec!["Policy", "Tea"]),
                ("One.", listed.clone()),
                ("Two.", listed.clone()),
                ("Three", listed),
                ("Four.", vec!["Policy", "Old rules"])
            ]
        );
        assert_eq!((rules[0].qualified_by(), rules[1].qualified_by()), (None, Some("Old rules")));
    }

    #[test]
    fn a_month_qualifies_a_section_and_a_date_in_the_title_does_not() {
        let is_qualified = |heading: &str| statements(&format!("# {heading}\nBuy less."))[1].qualified_by().is_some();
        assert_eq!(["December", "March and April", "Policy, March 2026"].map(is_qualified), [true, true, false]);
    }

    #[test]
    fn a_figure_that_opens_a_sentence_is_no_numbering() {
        for sentence in ["2.5 weeks of safety stock.", "95% service.", "22423 is never ordered."] {
            assert_eq!(without_marks(sentence), sentence);
        }
        assert_eq!(["2.1 Buy less.", "(a) Buy less.", "• Buy less."].map(without_marks), ["Buy less."; 3]);
    }

    #[test]
    fn a_short_paragraph_above_prose_is_a_heading_and_a_rule_without_a_stop_is_not() {
        assert_eq!(with_headings_marked("2. Buy conservatively\n\nWe try."), "## 2. Buy conservatively\n\nWe try.");
        for text in ["Hold at most 8 weeks\n\nWe try.", "Buy conservatively\n\nNever order mugs"] {
            assert_eq!(with_headings_marked(text), text);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_text_is_lost(text in "(\\PC|[\n\r .:#•-]|1\\. ){0,120}") {
            let visible = |text: &str| text.split_whitespace().collect::<String>();
            let kept: String = statements(&text).iter().map(|statement| statement.sentence).collect();
            prop_assert_eq!(visible(&kept), visible(&text));
            prop_assert_eq!(visible(&with_headings_marked(&text)).replace('#', ""), visible(&text).replace('#', ""));
        }
    }
}
