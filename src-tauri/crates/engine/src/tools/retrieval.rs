//! What the three searching tools share: the search, the test of relevance, and the making of sources.

use almanac_agent::{Context, Quoting, Source, topic};
use almanac_domain::{Collection, Error, Filter, Query, Result, SearchMode};
use almanac_search::{Found, Relevance, Within};
use almanac_text::words;

use crate::Desk;

const MOST_RESULTS: usize = 100;

pub fn default_top_k() -> usize {
    5
}

pub struct Retrieval<'a> {
    pub collection: Collection,
    pub cues: &'static str,
    pub query: &'a str,
    pub mode: SearchMode,
    pub top_k: usize,
}

impl Retrieval<'_> {
    /// Nothing at all, unless some passage bears strongly on the query.
    pub fn run(&self, desk: &Desk, context: &Context) -> Result<Vec<Found>> {
        if !(1..=MOST_RESULTS).contains(&self.top_k) {
            return Err(Error::invalid(format!("Wrong argument `top_k`: give a number from 1 to {MOST_RESULTS}.")));
        }
        let shelf = desk.shelf(self.collection);
        let except = context.except.iter().filter(|document| document.collection == self.collection);
        let within = Within {
            only: context.about.as_ref().map(|document| shelf.key(&document.id)),
            except: except.map(|document| shelf.key(&document.id)).collect(),
            every_passage: context.about.is_some() || self.collection == Collection::Notes,
        };
        let subject = topic(self.query, self.cues);
        if subject.is_empty() && words(self.query).len() > 1 && self.collection != Collection::Papers {
            return self.latest(desk, &within);
        }
        let text = match (subject, &context.about) {
            (_, Some(document)) => {
                format!("{subject} {}", if self.query == document.title { "" } else { &document.title })
            }
            ("", None) => self.query.to_owned(),
            (subject, None) => subject.to_owned(),
        };
        let query = Query::new(text, self.mode, self.top_k);
        let mut found = desk.engine.with_searcher(|searcher| searcher.search(&shelf, &query, &within))?;
        if context.about.is_some() {
            // The planner chose this document, so its best passage is shown whatever it scores.
            found.iter_mut().take(1).for_each(|best| best.relevance = Relevance::Strong);
        }
        let has_answer = found.iter().any(|hit| hit.relevance == Relevance::Strong);
        found.retain(|hit| has_answer && (hit.relevance > Relevance::None || hit.via.is_some()));
        Ok(found)
    }

    /// "What did we discuss last time?" has no topic to search for.
    fn latest(&self, desk: &Desk, within: &Within) -> Result<Vec<Found>> {
        let shelf = desk.shelf(self.collection);
        let count = self.top_k + within.except.len();
        let latest = desk.store().read(|records| records.browse(&shelf, &Filter::default(), 0, count))?;
        let keys = latest.iter().map(|document| shelf.key(&document.id)).filter(|key| !within.except.contains(key));
        desk.engine.with_searcher(|searcher| searcher.openings(&shelf, &keys.take(self.top_k).collect::<Vec<_>>()))
    }

    /// `skip` is the length of an opening that only repeats the title.
    pub fn source(&self, found: &Found, listing: String, skip: usize, quoting: Quoting) -> Source {
        let Found { document, passage, relevance, .. } = found;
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
            quoting: if *relevance == Relevance::Strong { quoting } else { Quoting::Nothing },
        }
    }
}

/// A source's text on one line, so that it cannot pose as another entry of a list.
pub fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

/// " about “X”", or nothing if the request had no topic.
pub fn about(query: &str, cues: &str) -> String {
    match topic(query, cues) {
        "" => String::new(),
        subject => format!(" about “{}”", almanac_text::shorten(subject.trim_matches(['"', '“', '”']), 80)),
    }
}
