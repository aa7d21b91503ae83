//! Cuts a document into passages.

use std::ops::Range;

use almanac_domain::{Collection, Document, Layout, Passage};
use almanac_text::{is_heading, sentences};

/// About what the embedding model reads.
const PASSAGE_BYTES: usize = 1000;
/// An abstract or a turn makes one point, and ranks better whole.
const WHOLE_BYTES: usize = 4000;
const HEADING_BYTES: usize = 60;

/// At least one passage, so that a record with only a title is found too.
pub fn cut(collection: Collection, document: &Document) -> Vec<Passage> {
    let text = document.text.as_str();
    let whole = collection != Collection::Notes && text.len() <= WHOLE_BYTES;
    let layout = &document.details.layout;
    if !layout.pages.is_empty() {
        return by_page(text, layout);
    }
    let mut spans = if whole { Vec::new() } else { pack(text) };
    if spans.is_empty() {
        spans.push(0..text.len());
    }
    spans.into_iter().map(|span| Passage { span, page: None }).collect()
}

/// A passage has the page on which each of its sentences starts. One that runs over to the next page stays whole.
fn by_page(text: &str, layout: &Layout) -> Vec<Passage> {
    let is_searched = |piece: &Range<usize>| !layout.unsearched.iter().any(|list| list.contains(&piece.start));
    let mut passages: Vec<Passage> = Vec::new();
    let mut is_open = false;
    let mut pieces = sentences(text).into_iter().flat_map(|sentence| split_long(text, sentence)).peekable();
    let is_prose = |piece: &Range<usize>| text[piece.clone()].ends_with('.');
    let mut after_prose = false;
    while let Some(piece) = pieces.next() {
        let page = layout.page_at(piece.start);
        // A heading, which stands between two paragraphs, starts a passage and so never ends a quote.
        let is_heading = std::mem::replace(&mut after_prose, is_prose(&piece))
            && !after_prose
            && piece.len() <= HEADING_BYTES
            && pieces.peek().is_some_and(|next| is_prose(next) && text[piece.end..].starts_with('\n'));
        let goes_on = std::mem::replace(&mut is_open, is_searched(&piece)) && !is_heading;
        match passages.last_mut() {
            _ if !is_open => {}
            Some(open) if goes_on && open.page == page && piece.end - open.span.start <= PASSAGE_BYTES => {
                open.span.end = piece.end;
            }
            _ => passages.push(Passage { span: piece, page }),
        }
    }
    if passages.is_empty() {
        passages.push(Passage { span: 0..0, page: None });
    }
    passages
}

/// Fills passages with whole sentences. A heading starts a new one, and stays with the text below it.
fn pack(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut only_headings = false;
    for piece in sentences(text).into_iter().flat_map(|sentence| split_long(text, sentence)) {
        let heading = is_heading(&text[piece.clone()]);
        match spans.last_mut() {
            Some(open) if piece.end - open.start <= PASSAGE_BYTES && (only_headings || !heading) => {
                open.end = piece.end;
                only_headings &= heading;
            }
            _ => {
                spans.push(piece);
                only_headings = heading;
            }
        }
    }
    spans
}

fn split_long(text: &str, mut sentence: Range<usize>) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    while sentence.len() > PASSAGE_BYTES {
        let most = text.floor_char_boundary(sentence.start + PASSAGE_BYTES);
        let space = text[sentence.start..most].rfind([' ', '\n']).filter(|space| *space > 0);
        let end = space.map_or(most, |space| sentence.start + space);
        pieces.push(sentence.start..end);
        sentence.start = end;
    }
    pieces.push(sentence);
    pieces
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn passages(text: &str) -> Vec<&str> {
        let note = Document { text: text.to_owned(), ..Document::default() };
        cut(Collection::Notes, &note).into_iter().map(|passage| &text[passage.span]).collect()
    }

    #[test]
    fn a_section_is_a_passage_with_its_heading() {
        assert_eq!(
            passages("# Plan\n## SQL\nJoins.\n\n## Python\nLoops."),
            ["# Plan\n## SQL\nJoins.", "## Python\nLoops."]
        );
    }

    #[test]
    fn a_passage_keeps_to_its_page_and_out_of_the_references() {
        let mut paper =
            Document { text: "One. Runs over here. Two.\n\nCited 1999.\n\nEnd.".into(), ..Document::default() };
        paper.details.layout.pages = vec![0..9, 10..44];
        paper.details.layout.unsearched.push(27..38);
        let found: Vec<_> =
            cut(Collection::Papers, &paper).into_iter().map(|it| (&paper.text[it.span], it.page)).collect();
        assert_eq!(found, [("One. Runs over here.", Some(1)), ("Two.", Some(2)), ("End.", Some(2))]);
    }

    #[test]
    fn a_heading_on_a_page_starts_a_passage() {
        let mut paper = Document { text: "One.\n\n2 Method\n\nTwo.".into(), ..Document::default() };
        paper.details.layout.pages.push(0..20);
        assert_eq!(cut(Collection::Papers, &paper).into_iter().map(|it| it.span).collect::<Vec<_>>(), [0..4, 6..20]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn passages_are_short_and_hold_all_of_the_text(text in "(# |\n|\\. A|库{1,500}|[a-z]{1,9} |é){1,60}x") {
            let visible = |text: &str| text.split_whitespace().collect::<String>();
            let passages = passages(&text);
            prop_assert!(passages.iter().all(|passage| passage.len() <= PASSAGE_BYTES));
            prop_assert_eq!(visible(&passages.concat()), visible(&text));
        }
    }
}
