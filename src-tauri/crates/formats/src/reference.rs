//! The fields of a record that say where it was published, and which files belong to it.

use std::sync::LazyLock;

use almanac_domain::{Reference, WorkKind};
use almanac_text::{fold, shorten};
use regex::Regex;
use serde_json::Value;

use crate::arxiv::arxiv_id;
use crate::field::Field;
use crate::record::Record;
use crate::{doi_in, pattern};

static INLINE_MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?(?:i|b|em|sc|sub|sup|inf|span(?: [^<>]*)?)>"));
static ESCAPED_BYTES: LazyLock<Regex> = LazyLock::new(|| pattern("(?:%[0-9A-Fa-f]{2})+"));

/// What the formats' names for each kind have in common. The first that fits counts.
const KINDS: [(WorkKind, &[&str]); 6] = [
    (WorkKind::Conference, &["conf", "inproceedings", "cpaper"]),
    (WorkKind::Chapter, &["chap", "section", "incollection", "inbook"]),
    (WorkKind::Thesis, &["thes"]),
    (WorkKind::Report, &["techreport", "rprt"]),
    (WorkKind::Article, &["jour", "article", "review"]),
    (WorkKind::Book, &["book"]),
];

pub fn read(record: &Record) -> Reference {
    let text = |field| record.text(field).ok().flatten().map(|text| shorten(&text, usize::MAX));
    let kind = fold(&text(Field::Kind).unwrap_or_default());
    let known = KINDS.iter().find(|(_, parts)| parts.iter().any(|part| kind.contains(part))).map(|(kind, _)| *kind);
    let doi = [text(Field::Doi), text(Field::Url).filter(|url| url.contains("doi.org/"))];
    let doi = doi.iter().flatten().find_map(|written| doi_in(written));
    let arxiv = [text(Field::Arxiv), text(Field::Url), doi.clone()].iter().flatten().find_map(|it| arxiv_id(it));
    let span = text(Field::FirstPage).map(|first| match text(Field::LastPage) {
        Some(last) if last != first => format!("{first}-{last}"),
        _ => first,
    });
    Reference {
        kind: known.or((kind == "report").then_some(WorkKind::Report)),
        // The DOI that arXiv gives a preprint would keep it apart from the published paper.
        doi: doi.filter(|doi| arxiv_id(doi).is_none()),
        arxiv_id: arxiv,
        venue: text(Field::Venue),
        volume: text(Field::Volume),
        issue: text(Field::Issue),
        pages: text(Field::Pages).or(span).map(|pages| pages.replace("--", "-").replace('–', "-")),
        publisher: text(Field::Publisher),
        summary: None,
    }
}

/// Reference managers mark italics and indices as HTML does.
pub fn without_markup(text: &str) -> String {
    INLINE_MARKUP.replace_all(text, "").into_owned()
}

/// A date of CSL: `{"date-parts": [[2004, 5]]}`, or `{"raw": "…"}`.
pub fn csl_date(date: &Value) -> Value {
    let Some(parts) = date["date-parts"][0].as_array() else {
        return ["raw", "literal"]
            .iter()
            .map(|name| &date[name])
            .find(|it| it.is_string())
            .cloned()
            .unwrap_or_default();
    };
    let parts = parts.iter().map(|part| format!("{:0>2}", part.to_string().trim_matches('"')));
    parts.collect::<Vec<_>>().join("-").into()
}

/// The PDFs of a list of paths, of links to files, or of JabRef's `description:path:type`.
pub fn attachments(written: &str) -> Vec<String> {
    let unescaped = written.replace("$\\backslash$", "/").replace("\\:", "\0").replace("\\\\", "/").replace('\\', "/");
    let paths = unescaped.split(';').map(str::trim).filter_map(|item| {
        let path = match item.strip_prefix("file://").or(item.strip_prefix("internal-pdf://")) {
            Some(link) => unescape_link(link.trim_start_matches("localhost")),
            None if item.starts_with("http") => return None,
            None => {
                let end = item.to_ascii_lowercase().rfind(".pdf:").map(|end| end + ".pdf".len());
                end.map_or(item, |end| item[..end].split_once(':').map_or(&item[..end], |(_, path)| path)).to_owned()
            }
        };
        path.to_lowercase().ends_with(".pdf").then(|| path.replace('\0', ":"))
    });
    paths.collect()
}

fn unescape_link(link: &str) -> String {
    let unescaped = ESCAPED_BYTES.replace_all(link, |run: &regex::Captures| {
        let bytes: Vec<u8> = run[0].split('%').filter_map(|hex| u8::from_str_radix(hex, 16).ok()).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    });
    unescaped.into_owned()
}
