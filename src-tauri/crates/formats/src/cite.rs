//! A document's reference, in APA style (7th edition, as plain text) or as a BibTeX entry.

use almanac_domain::{Document, IdKind, ReferenceStyle, WorkKind};
use almanac_text::{is_stop_word, letters, words};

use crate::latex::escape;

const MOST_APA_AUTHORS: usize = 20;
const PARTICLES: [&str; 12] = ["van", "von", "de", "der", "den", "del", "di", "da", "dos", "la", "le", "ter"];
const GROUP_WORDS: [&str; 12] = [
    "and",
    "of",
    "for",
    "group",
    "council",
    "society",
    "association",
    "institute",
    "organization",
    "team",
    "committee",
    "consortium",
];

pub fn cite(document: &Document, style: ReferenceStyle) -> String {
    match style {
        ReferenceStyle::Apa => apa(document),
        ReferenceStyle::Bibtex => bibtex(document),
    }
}

/// Family and given names. A body, or a name of one word, has no given name.
fn name_parts(name: &str) -> (String, String) {
    let parts: Vec<&str> = name.split_whitespace().collect();
    if parts.iter().any(|word| GROUP_WORDS.contains(&&*word.to_lowercase())) {
        return (name.to_owned(), String::new());
    }
    if let Some((family, given)) = name.split_once(',') {
        return (family.trim().to_owned(), given.trim().to_owned());
    }
    match parts.as_slice() {
        [] | [_] => (name.to_owned(), String::new()),
        // PubMed's "Griffin DK", and Scopus's "Wilson L.N.".
        [family @ .., last] if is_initials(last) => (family.join(" "), (*last).to_owned()),
        _ => {
            let particle = parts[1..].iter().position(|word| PARTICLES.contains(word));
            let (given, family) = parts.split_at(particle.map_or(parts.len() - 1, |at| at + 1));
            (family.join(" "), given.join(" "))
        }
    }
}

fn is_initials(word: &str) -> bool {
    let count = word.chars().filter(|c| c.is_uppercase()).count();
    !word.contains(char::is_lowercase) && (1..=3).contains(&count)
}

fn initials(given: &str) -> String {
    let of_word = |word: &str| {
        let each = word.split('-').map(|part| {
            let first = part.chars().filter(|c| c.is_alphabetic()).take(if is_initials(part) { 3 } else { 1 });
            first.map(|letter| format!("{letter}.")).collect::<Vec<_>>().join(" ")
        });
        each.collect::<Vec<_>>().join("-")
    };
    given.split_whitespace().map(of_word).collect::<Vec<_>>().join(" ")
}

fn with_stop(text: &str) -> String {
    if text.ends_with(['.', '?', '!']) { text.to_owned() } else { format!("{text}.") }
}

fn apa(document: &Document) -> String {
    let reference = &document.details.reference;
    let names = document.authors.iter().map(|name| match name_parts(name) {
        (family, given) if given.is_empty() => family,
        (family, given) => format!("{family}, {}", initials(&given)),
    });
    let names: Vec<String> = names.collect();
    let authors = names.split_last().map(|(last, others)| match others.len() {
        0 => last.clone(),
        MOST_APA_AUTHORS.. => format!("{}, . . . {last}", others[..MOST_APA_AUTHORS - 1].join(", ")),
        _ => format!("{}, & {last}", others.join(", ")),
    });
    let year = format!("({}).", document.year.map_or("n.d.".to_owned(), |year| year.to_string()));
    let title = with_stop(&document.title);
    let mut parts = match authors {
        Some(authors) => vec![with_stop(&authors), year, title],
        None => vec![title, year],
    };
    let pages = reference.pages.as_ref().map(|pages| pages.replace('-', "–"));
    let is_in_book = matches!(reference.kind, Some(WorkKind::Conference | WorkKind::Chapter));
    match &reference.venue {
        Some(venue) if is_in_book => {
            parts.push(with_stop(&format!("In {venue}{}", pages.map(|it| format!(" (pp. {it})")).unwrap_or_default())));
        }
        Some(venue) => {
            let issue = reference.issue.as_ref().map(|issue| format!("({issue})")).unwrap_or_default();
            let volume = reference.volume.as_ref().map(|volume| format!("{volume}{issue}"));
            parts.push(with_stop(
                &[Some(venue.clone()), volume, pages].into_iter().flatten().collect::<Vec<_>>().join(", "),
            ));
        }
        None => parts.extend(reference.arxiv_id.as_ref().map(|_| "arXiv.".to_owned())),
    }
    parts.extend(reference.publisher.as_deref().filter(|_| is_in_book || reference.venue.is_none()).map(with_stop));
    parts.extend(reference.link().or(document.url.clone()));
    parts.join(" ")
}

fn bibtex(document: &Document) -> String {
    let reference = &document.details.reference;
    let (kind, venue, publisher) = match reference.kind.or(reference.venue.as_ref().map(|_| WorkKind::Article)) {
        Some(WorkKind::Article) => ("article", "journal", "publisher"),
        Some(WorkKind::Conference) => ("inproceedings", "booktitle", "publisher"),
        Some(WorkKind::Chapter) => ("incollection", "booktitle", "publisher"),
        Some(WorkKind::Book) => ("book", "series", "publisher"),
        Some(WorkKind::Thesis) => ("phdthesis", "series", "school"),
        Some(WorkKind::Report) => ("techreport", "series", "institution"),
        None => ("misc", "howpublished", "publisher"),
    };
    let names = document.authors.iter().map(|name| match name_parts(name) {
        (family, given) if given.is_empty() => format!("{{{}}}", escape(&family)),
        (family, given) if is_initials(&given) => escape(&format!("{family}, {}", initials(&given))),
        (family, given) => escape(&format!("{family}, {given}")),
    });
    let escaped = |field: &Option<String>| field.as_deref().map(escape);
    let verbatim = |field: &Option<String>| field.as_ref().map(|it| it.replace('{', "%7B").replace('}', "%7D"));
    let fields = [
        ("author", Some(names.collect::<Vec<_>>().join(" and ")).filter(|names| !names.is_empty())),
        // The inner braces keep its capitals.
        ("title", Some(format!("{{{}}}", escape(&document.title)))),
        (venue, escaped(&reference.venue)),
        ("year", document.year.map(|year| year.to_string())),
        ("volume", escaped(&reference.volume)),
        ("number", escaped(&reference.issue)),
        ("pages", escaped(&reference.pages).map(|pages| pages.replace('-', "--"))),
        (publisher, escaped(&reference.publisher)),
        ("doi", verbatim(&reference.doi)),
        ("eprint", verbatim(&reference.arxiv_id)),
        ("archiveprefix", reference.arxiv_id.as_ref().map(|_| "arXiv".to_owned())),
        ("url", verbatim(&document.url).filter(|_| reference.doi.is_none())),
    ];
    let lines = fields.into_iter().filter_map(|(name, value)| Some(format!("  {name} = {{{}}},\n", value?)));
    format!("@{kind}{{{},\n{}}}", key(document), lines.collect::<String>())
}

/// The key that it came with, else one like `hyndman2008automatic`.
fn key(document: &Document) -> String {
    let is_plain = |id: &str| id.chars().all(|c| c.is_alphanumeric() || "_-:./+".contains(c));
    if let Some(origin) = document.details.origins.iter().find(|it| it.kind == IdKind::Key && is_plain(&it.id)) {
        return origin.id.clone();
    }
    let family = document.authors.first().map(|name| name_parts(name).0).unwrap_or_default();
    let word = words(&document.title).into_iter().map(|word| word.folded).find(|word| !is_stop_word(word));
    letters(&format!(
        "{family}{}{}",
        document.year.map(|it| it.to_string()).unwrap_or_default(),
        word.unwrap_or_default()
    ))
}
