//! Gives each sentence its verdict.

use std::collections::HashSet;
use std::ops::Range;

use almanac_domain::{OrderLine, Result, Verdict};
use almanac_embed::Embedder;
use almanac_text::{content_stems, coverage, stem, words};

use crate::closeness::{Measure, find_words, lines_and_sentences, meaningful_stems};
use crate::figures::{Figure, Value, figures};
use crate::items::{Mention, Names, owner};
use crate::polarity::reversal;
use crate::quantities::are_quantities;
use crate::statements::{Statement, quotations, statements};
use crate::{Finding, Grounds, LEAST_CLOSENESS, Passage, PassageKind, Pattern, Support, pattern};

/// Fewer words between quotation marks are a term, not a quotation.
const SHORTEST_QUOTATION: usize = 4;
/// Below this share of common words, two sentences are not alike enough to be each other's opposite.
const ALIKE: f32 = 0.5;
static CLAUSE_END: Pattern = pattern!(r";|, (?:and|but|while|whereas|so) ");

pub struct Checker<'a> {
    grounds: &'a Grounds,
    names: Names,
    measure: Measure<'a>,
}

/// One figure of a sentence, with what the sentence says of it.
struct Stated<'a> {
    sentence: &'a str,
    figure: &'a Figure,
    owner: Option<&'a Mention<'a>>,
}

impl<'a> Checker<'a> {
    pub fn new(grounds: &'a Grounds, embedder: Option<&'a Embedder>) -> Self {
        Self { grounds, names: Names::of(&grounds.items), measure: Measure::new(embedder) }
    }

    /// One finding for each sentence, in order. Only white space lies between them.
    pub fn check(&mut self, answer: &str) -> Result<Vec<Finding>> {
        statements(answer).into_iter().map(|statement| self.check_statement(statement)).collect()
    }

    fn check_statement(&mut self, Statement { span, text, cited }: Statement) -> Result<Finding> {
        let grounds = self.grounds;
        let passage = |n: usize| grounds.passages.get(n.checked_sub(1)?);
        let passages: Vec<&Passage> = cited.iter().filter_map(|n| passage(*n)).collect();
        let never_issued = cited.iter().find(|n| passage(**n).is_none()).map(|n| format!("There is no source [{n}]."));
        let fault = self.figure_problem(&text, &passages).or_else(|| misquotation(&text, &passages));
        let mut problem = never_issued.or(fault.clone());
        let mut supports = Vec::new();
        for (n, passage) in cited.iter().filter_map(|n| Some((*n, passage(*n)?))) {
            let (mut support, doubt) = self.support(&text, n, passage, passages.len() > 1)?;
            if fault.is_some() || doubt.is_some() {
                support.verdict = Verdict::Unsupported;
            }
            problem = problem.or(doubt);
            supports.push(support);
        }
        Ok(Finding { span, supports, problem })
    }

    /// With the reason to doubt it, if there is one.
    fn support(&mut self, text: &str, n: usize, passage: &Passage, is_shared: bool) -> Result<(Support, Option<String>)> {
        let mut best = (text, self.measure.closeness(text, passage)?);
        // Each of several sources need only bear out its own clause.
        for clause in CLAUSE_END.split(text).filter(|clause| is_shared && content_stems(clause).len() > 2) {
            let closeness = self.measure.closeness(clause, passage)?;
            if closeness.score > best.1.score {
                best = (clause, closeness);
            }
        }
        let (claim, closeness) = best;
        let quoted = quoted_span(text, passage);
        let sentences = lines_and_sentences(passage);
        let around = |quote: &Range<usize>| {
            let mut touched = sentences.iter().filter(|span| span.start < quote.end && quote.start < span.end);
            let first = touched.next().unwrap_or(quote).clone();
            first.start..touched.next_back().map_or(first.end, |last| last.end)
        };
        let span = quoted.as_ref().map_or(closeness.span, around);
        let is_alike = quoted.is_some() || closeness.overlap >= ALIKE;
        let reversed = reversal(claim, &passage.text[span.clone()]).filter(|_| is_alike);
        // A report is terse, so a sentence that has its figures right needs few of its words.
        let is_report = passage.kind == PassageKind::Report;
        let shares_figure = is_report && figures(text).iter().any(|own| figures(&passage.text).iter().any(|held| own.agrees_with(held)));
        let is_drafted = passage.kind != PassageKind::Prose && are_quantities(text, &figures(text)).contains(&true);
        let is_close = quoted.is_some() || shares_figure || is_drafted || closeness.score >= LEAST_CLOSENESS;
        let doubt = reversed.map(str::to_owned).or((!is_close).then(|| format!("Nothing in [{n}] comes close to this.")));
        let verdict = if quoted.is_some() { Verdict::Quoted } else { Verdict::Supported };
        let span = if is_report && quoted.is_none() { 0..passage.text.len() } else { span };
        Ok((Support { n, span, verdict, closeness: closeness.score }, doubt))
    }

    fn figure_problem(&self, sentence: &str, cited: &[&Passage]) -> Option<String> {
        let (all, mentions) = (figures(sentence), self.names.mentions(sentence));
        let is_name = |figure: &Figure| mentions.iter().any(|mention| mention.span.contains(&figure.span.start));
        let mut stated = all.iter().zip(are_quantities(sentence, &all)).filter(|(figure, _)| !is_name(figure));
        stated.find_map(|(figure, is_quantity)| {
            let stated = Stated { sentence, figure, owner: owner(sentence, figure, &mentions) };
            let written = sentence[figure.span.clone()].trim();
            if is_quantity {
                return (!self.is_drafted(&stated)).then(|| format!("The buy tool drafted no such order of {written}."));
            }
            if cited.iter().any(|passage| self.holds(passage, &stated)) || self.is_computed(&stated, cited) {
                return None;
            }
            if cited.is_empty() {
                return (!self.needs_no_source(&stated)).then(|| format!("No source is cited for {written}."));
            }
            let unowned = Stated { owner: None, ..stated };
            Some(match stated.owner.filter(|_| cited.iter().any(|passage| self.holds(passage, &unowned))) {
                Some(item) => format!("In the source, {written} is not a figure of “{}”.", &sentence[item.span.clone()]),
                None => format!("The cited passage does not give {written} for this."),
            })
        })
    }

    fn holds(&self, passage: &Passage, stated: &Stated) -> bool {
        let in_heading = stands_in(stated.figure, &passage.title) || stands_in(stated.figure, &passage.byline);
        if let Value::Code(code) = &stated.figure.value {
            let joined: String = words(&passage.text).into_iter().map(|word| word.folded + " ").collect();
            let is_spaced = code.find(|c: char| c.is_ascii_digit()).is_some_and(|at| joined.contains(&format!("{} {} ", &code[..at], &code[at..])));
            return in_heading || is_spaced || stands_in(stated.figure, &passage.text);
        }
        let titled = self.names.mentions(&passage.title);
        let wanted = meaningful_stems(stated.sentence, passage);
        let wanted: HashSet<String> = wanted.into_iter().filter(|stem| !stem.starts_with(|c: char| c.is_ascii_digit())).collect();
        let texts: Vec<&str> = lines_and_sentences(passage).into_iter().map(|span| &passage.text[span]).collect();
        let closest = texts.iter().map(|text| coverage(&wanted, text)).fold(0.0, f32::max);
        let says_so = |text: &&str| {
            let mentions = self.names.mentions(text);
            let is_own = |held: &Figure| {
                let holder = owner(text, held, &mentions).or(titled.first().filter(|_| passage.kind == PassageKind::Report));
                stated.owner.zip(holder).is_none_or(|(said, held)| !said.items.is_disjoint(held.items))
            };
            // In prose, the same number in a sentence on something else is a coincidence.
            let is_on_topic = passage.kind != PassageKind::Prose || coverage(&wanted, text) >= closest / 2.0;
            is_on_topic && figures(text).iter().any(|held| held.agrees_with(stated.figure) && is_own(held))
        };
        in_heading || texts.iter().any(says_so)
    }

    /// The draft's lines for the item that the figure is said of, or all of them.
    fn lines(&self, stated: &Stated) -> impl Iterator<Item = &OrderLine> {
        let is_meant = |line: &OrderLine, owner: &Mention| owner.items.iter().any(|index| self.grounds.items[*index].code == line.item);
        self.grounds.orders.iter().filter(move |line| stated.owner.is_none_or(|owner| is_meant(line, owner)))
    }

    fn is_drafted(&self, stated: &Stated) -> bool {
        let total = self.grounds.orders.iter().map(|line| line.quantity).sum();
        let total = Some(total).filter(|_| stated.owner.is_none() && !self.grounds.orders.is_empty());
        let mut quantities = self.lines(stated).map(|line| line.quantity).chain(total);
        stated.figure.unit.as_deref() != Some("case") && quantities.any(|quantity| stated.figure.value == Value::Number(quantity))
    }

    /// The draft has no number to cite, and is shown beside the answer.
    fn is_computed(&self, stated: &Stated, cited: &[&Passage]) -> bool {
        let in_line = |line: &OrderLine| {
            line.steps.iter().chain(&line.flags).chain([&line.stance]).any(|step| stands_in(stated.figure, step))
        };
        cited.iter().all(|passage| passage.kind != PassageKind::Prose) && (self.is_drafted(stated) || self.lines(stated).any(in_line))
    }

    fn needs_no_source(&self, stated: &Stated) -> bool {
        let Grounds { passages, question, remarks, .. } = self.grounds;
        let next_word = |text: &str, figure: &Figure| words(&text[figure.span.end..]).first().map(|word| stem(&word.folded));
        let is_remarked = |remark: &String| {
            let counts_the_same = |held: &Figure| held.unit.is_some() || next_word(remark, held) == next_word(stated.sentence, stated.figure);
            stated.owner.is_none() && figures(remark).iter().any(|held| held.agrees_with(stated.figure) && counts_the_same(held))
        };
        let stands = |passage: &Passage| match stated.figure.is_code() {
            true => self.holds(passage, stated),
            false => passage.kind == PassageKind::Standing && stands_in(stated.figure, &passage.text) && content_stems(stated.sentence).intersection(&content_stems(&passage.text)).count() > 2,
        };
        stands_in(stated.figure, question) || remarks.iter().any(is_remarked) || passages.iter().any(stands)
    }
}

fn stands_in(figure: &Figure, text: &str) -> bool {
    figures(text).iter().any(|held| held.agrees_with(figure))
}

fn long_quotations(text: &str) -> impl Iterator<Item = &str> {
    quotations(text).filter(|quotation| words(quotation).len() >= SHORTEST_QUOTATION)
}

fn misquotation(text: &str, cited: &[&Passage]) -> Option<String> {
    let is_held = |quotation: &str| cited.iter().any(|passage| [&passage.text, &passage.title].iter().any(|held| find_words(quotation, held).is_some()));
    (!cited.is_empty() && !long_quotations(text).all(is_held)).then(|| "The quoted words are not in the source.".to_owned())
}

/// Where the sentence stands in the passage, if it is a quote: as a whole, or with no more around it than who said so.
fn quoted_span(text: &str, passage: &Passage) -> Option<Range<usize>> {
    const MOST_OTHER_WORDS: usize = 2;
    let titled = content_stems(&passage.title);
    let is_all_it_says = |quotation: &&str| {
        let rest = meaningful_stems(&text.replace(quotation, " "), passage);
        rest.difference(&titled).count() <= MOST_OTHER_WORDS
    };
    let whole = Some(text).filter(|text| words(text).len() > 2);
    whole.into_iter().chain(long_quotations(text).filter(is_all_it_says)).find_map(|quote| find_words(quote, &passage.text))
}
