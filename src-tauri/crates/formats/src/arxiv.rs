//! arXiv's ids, and the Atom feed that its API answers with.

use std::sync::LazyLock;

use almanac_domain::{Collection, Document, Error, Format, IdKind, Result};
use almanac_text::shorten;
use regex::Regex;

use crate::pattern;
use crate::record::Record;
use crate::xml::{self, Node};

static ID: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i-u)^(?:(?:https?://)?(?:[a-z]+\.)?arxiv\.org/(?:abs|pdf|html)/|(?:(?:https://doi\.org/)?10\.48550/)?arxiv[:.] ?)?",
        r"([0-9]{2}[01][0-9]\.[0-9]{4,5}|[a-z-]+(?:\.[a-z]{2})?/[0-9]{7})(?:v[0-9]+)?(?:\.pdf)?/?(?:[?#][!-~]*)?$"
    ))
});

/// The id, without its version, if `text` is one, or a link or DOI that names one.
pub fn arxiv_id(text: &str) -> Option<String> {
    Some(ID.captures(text.trim())?[1].to_owned())
}

/// The year of submission, with which an id's number starts.
pub(crate) fn year(id: &str) -> Option<i32> {
    let short: i32 = id.rsplit('/').next()?.get(..2)?.parse().ok()?;
    Some(short + if short > 90 { 1900 } else { 2000 })
}

/// The papers of a feed. arXiv reports a wrong query as a feed whose one entry is the error.
pub fn papers(feed: &str) -> Result<Vec<Document>> {
    let (mut entries, mut text, mut is_feed) = (Vec::<Vec<(String, String)>>::new(), String::new(), false);
    let walked = xml::walk(feed, |node| match node {
        Node::Open(element) => {
            text.clear();
            is_feed |= element.name() == "feed";
            entries.extend((element.name() == "entry").then(Vec::new));
            if let (Some(entry), Some(term), "category") =
                (entries.last_mut(), element.attribute("term"), element.name())
            {
                entry.push(("term".to_owned(), term));
            }
        }
        Node::Text(more) => text.push_str(more),
        Node::Close(name) => {
            if let Some(entry) = entries.last_mut() {
                entry.push((name.to_owned(), shorten(&std::mem::take(&mut text), usize::MAX)));
            }
        }
    });
    if walked.is_none() || !is_feed {
        return Err(Error::bad_input("arXiv's answer is not a whole list of papers. Try again in a minute."));
    }
    entries.iter().filter_map(|entry| paper(entry).transpose()).collect()
}

fn paper(entry: &[(String, String)]) -> Result<Option<Document>> {
    let all = |wanted: &str| -> Vec<&str> {
        entry.iter().filter(|(name, _)| name == wanted).map(|(_, value)| value.as_str()).collect()
    };
    let first = |wanted: &str| all(wanted).first().copied().unwrap_or_default();
    if first("id").contains("/api/errors") {
        return Err(Error::bad_input(format!("arXiv refused the request: {}. Check it.", first("summary"))));
    }
    let Some(id) = arxiv_id(first("id")) else { return Ok(None) };
    let mut record = Record::of(Format::Records);
    record.set_id(IdKind::Arxiv, &id);
    record.set("url", format!("https://arxiv.org/abs/{id}").into());
    for name in ["title", "summary", "published", "doi"] {
        record.set(name, first(name).into());
    }
    record.set("authors", all("name").into());
    record.set("categories", all("term").into());
    Ok(record.into_entry(Collection::Papers).ok().map(|entry| entry.document))
}
