//! What the three searching tools share: the search, the test of relevance, and the making of sources.

use almanac_agent::{Context, Quoting, Source, split_time, topic};
use almanac_domain::{Collection, Error, Filter, Query, Result, SearchMode};
use almanac_search::{Found, Relevance, Within, judge};
use almanac_text::{content_stems, is_stop_word, stem, words};

use super::dating::{self, Dated};
use crate::Desk;

const MOST_RESULTS: usize = 100;

pub fn default_top_k() -> usize {
    5
}

pub struct Evidence {
    pub found: Found,
    /// It is close enough to the question to be quoted, and not only listed.
    pub answers: bool,
}

#[derive(Clone, Copy)]
pub struct Retrieval<'a> {
    pub collection: Collection,
    pub cues: &'static str,
    pub query: &'a str,
    pub mode: SearchMode,
    pub top_k: usize,
}

impl Retrieval<'_> {
    /// Nothing at all, unless some passage bears strongly on the query.
    pub fn run(&self, desk: &Desk, context: &Context) -> Result<Vec<Evidence>> {
        let dated = dating::read(self.query, self.collection, jiff::ZonedDateTime::now().date());
        // A shelf without dates has nothing to narrow, and a chosen document needs no narrowing.
        let is_one = context.about.as_ref().is_some_and(|about| about.marked.is_none());
        match dated.filter(|_| !is_one) {
            Some(Dated { rest, days: (first, last) }) if !desk.facets(self.collection)?.years.is_empty() => {
                Retrieval { query: &rest, ..*self }.run_on(Some((first.to_string(), last.to_string())), desk, context)
            }
            _ => self.run_on(None, desk, context),
        }
    }

    fn run_on(&self, days: Option<(String, String)>, desk: &Desk, context: &Context) -> Result<Vec<Evidence>> {
        if !(1..=MOST_RESULTS).contains(&self.top_k) {
            return Err(Error::invalid(format!("Wrong argument `top_k`: give a number from 1 to {MOST_RESULTS}.")));
        }
        let shelf = desk.shelf(self.collection);
        let marked = context.about.as_ref().and_then(|about| about.marked.clone()).map(Into::into);
        let context = &Context { about: context.about.clone().filter(|_| marked.is_none()), ..context.clone() };
        let filter = desk.own_filter(self.collection, &Filter { marked, days, ..Filter::default() })?;
        let except = context.except.iter().filter(|document| document.collection == self.collection);
        let within = Within {
            only: context.about.as_ref().map(|document| shelf.key(&document.id)),
            except: except.map(|document| shelf.key(&document.id)).collect(),
            every_passage: context.about.is_some() || self.collection == Collection::Notes,
        };
        let subject = topic(self.query, self.cues);
        let is_request =
            words(self.query).len() > 1 && filter.marked.is_none() && self.collection != Collection::Papers;
        if subject.is_empty() && (is_request || filter.days.is_some()) {
            return Ok(self
                .latest(desk, &filter, &within)?
                .into_iter()
                .map(|found| Evidence { found, answers: true })
                .collect());
        }
        let text = match (subject, &context.about) {
            (_, Some(document)) => {
                format!("{subject} {}", if self.query == document.title { "" } else { &document.title })
            }
            ("", None) => self.query.to_owned(),
            (subject, None) => subject.to_owned(),
        };
        let query = Query { filter, ..Query::new(text, self.mode, self.top_k) };
        let found = desk.engine.with_searcher(|searcher| searcher.search(&shelf, &query, &within))?;
        let mut grades = judge(&query.text, self.collection, &found);
        if let (Some(best), Some(_)) = (grades.first_mut(), &context.about) {
            // The planner chose this document, so its best passage is shown whatever it scores.
            *best = Relevance::Strong;
        }
        let has_answer = grades.contains(&Relevance::Strong);
        let graded = found
            .into_iter()
            .zip(grades)
            .filter(|(hit, grade)| has_answer && (*grade > Relevance::None || hit.via.is_some()));
        Ok(graded.map(|(found, grade)| Evidence { found, answers: grade == Relevance::Strong }).collect())
    }

    /// Whether any passage bears on the query at all, however weakly.
    pub fn comes_near(&self, desk: &Desk) -> Result<bool> {
        let query = Query::new(self.query, self.mode, self.top_k);
        let found = desk
            .engine
            .with_searcher(|searcher| searcher.search(&desk.shelf(self.collection), &query, &Within::default()))?;
        Ok(judge(self.query, self.collection, &found).iter().any(|grade| *grade > Relevance::None))
    }

    /// "What did we discuss last time?" has no topic to search for.
    fn latest(&self, desk: &Desk, filter: &Filter, within: &Within) -> Result<Vec<Found>> {
        let shelf = desk.shelf(self.collection);
        let count = self.top_k + within.except.len();
        let latest = desk.store().read(|records| records.browse(&shelf, filter, 0, count))?;
        let keys = latest.iter().map(|document| shelf.key(&document.id)).filter(|key| !within.except.contains(key));
        desk.engine.with_searcher(|searcher| searcher.openings(&shelf, &keys.take(self.top_k).collect::<Vec<_>>()))
    }

    /// Passages on supply chains come close to "blockchain in supply chains" without answering it, so the planner is
    /// told when a long word of a short question stands in none of them.
    pub fn caveat(&self, evidence: &[Evidence]) -> String {
        let texts = evidence.iter().flat_map(|Evidence { found, .. }| {
            [&found.passage.title, &found.passage.text].into_iter().chain(&found.passage.authors)
        });
        let held: std::collections::HashSet<String> = texts.flat_map(|text| content_stems(text)).collect();
        let (timeless, _) = split_time(self.query);
        let subject = topic(&timeless, self.cues);
        let asked: Vec<_> = words(subject).into_iter().filter(|word| !is_stop_word(&word.folded)).collect();
        let absent = asked.iter().find(|word| word.folded.len() >= 8 && !held.contains(&stem(&word.folded)));
        absent
            .filter(|_| asked.len() <= 6)
            .map_or(String::new(), |word| format!(" (none of them says “{}”)", &subject[word.span.clone()]))
    }

    /// `skip` is the length of an opening that only repeats the title.
    pub fn source(&self, evidence: &Evidence, listing: String, skip: usize, quoting: Quoting) -> Source {
        let Found { document, passage, .. } = &evidence.found;
        let rest = passage.text.get(skip..).map(str::trim_start).filter(|rest| !rest.is_empty());
        let text = rest.unwrap_or(&passage.text);
        let mut byline = document.byline();
        if document.sample && self.collection == Collection::Papers {
            byline.push_str(" · sample summary");
        }
        Source {
            kind: self.collection.into(),
            id: document.id.clone(),
            title: document.title.clone(),
            byline,
            page: passage.page,
            offset: passage.start + passage.text.len() - text.len(),
            text: if text.is_empty() { document.title.clone() } else { text.to_owned() },
            listing: Some(listing),
            quoting: if evidence.answers { quoting } else { Quoting::Nothing },
        }
    }
}

/// A source's text on one line, so that it cannot pose as another entry of a list.
pub fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

/// " about “X” (since 2024)", without whatever part the request lacks.
pub fn about(query: &str, cues: &str) -> String {
    let (timeless, time) = split_time(query);
    let time = if time.is_empty() { String::new() } else { format!(" ({time})") };
    match topic(&timeless, cues) {
        "" => time,
        subject => format!(" about “{}”{time}", almanac_text::shorten(subject.trim_matches(['"', '“', '”']), 80)),
    }
}
