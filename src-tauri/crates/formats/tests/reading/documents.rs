use std::io::{Cursor, Write};

use almanac_domain::Collection;
use almanac_formats::read;
use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use crate::{contents, documents, survives_damage};

const BODY: &str = r#"<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr><w:r><w:t>Terms</w:t></w:r></w:p>
<w:p><w:r><w:t xml:space="preserve">Pay R&amp;D in </w:t></w:r><w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins><w:r><w:t>45</w:t></w:r></w:ins><w:r><w:tab/><w:t>days.</w:t></w:r></w:p>
<w:p><w:pPr><w:numPr/></w:pPr><w:r><w:t>Tents</w:t></w:r></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Item</w:t></w:r></w:p></w:tc><w:tc><w:p/></w:tc><w:tc><w:p><w:r><w:t>Lead</w:t></w:r></w:p><w:p><w:r><w:t>time</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"#;
const PAGE: &str = "<!doctype html><title>Shop</title><script>let a = '<p>no</p>'</script><nav><p>Menu</nav><h1>Terms</h1>\
    <p>Pay R&amp;D in <b>4</b>5\n days.<ul><li><p>Tents</ul><table><tr><th>Item<td><td>Lead<br>time</table>";
const TEXT: &str = "# Terms\n\nPay R&D in 45 days.\n\n- Tents\n| Item |  | Lead time |";

fn docx(body: &[u8]) -> Vec<u8> {
    let styles = br#"<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>"#;
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in
        [("word/document.xml", &[b"<w:body>", body, b"</w:body>"].concat()[..]), ("word/styles.xml", styles)]
    {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(part).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_word_document_and_a_page_give_headings_lists_and_tables() {
    for read in [contents("t.docx", docx(BODY.as_bytes())), contents("t.html", PAGE), contents("t.txt", PAGE)] {
        let note = &read.entries[0].document;
        assert_eq!((read.collection, &*note.title, &*note.text), (Collection::Notes, "Terms", TEXT));
    }
}

#[test]
fn a_page_is_read_in_its_stated_encoding() {
    assert_eq!(documents("t.html", b"<meta charset=windows-1251><p>\xd1\xea\xeb\xe0\xe4")[0].text, "Склад");
}

#[test]
fn a_publishers_page_is_a_paper() {
    let head = "<meta name=citation_title content='Fill rates'><meta name=citation_author content='Berg, Ola'>";
    let read = contents("t.html", format!("{head}<meta name=citation_doi content=10.1000/a1><p>Text."));
    let paper = &read.entries[0].document;
    assert_eq!((read.collection, &*paper.title, &*paper.authors[0]), (Collection::Papers, "Fill rates", "Berg, Ola"));
    assert_eq!(paper.details.reference.doi.as_deref(), Some("10.1000/a1"));
}

#[test]
fn damaged_documents_are_survived() {
    survives_damage("t.html", PAGE.as_bytes(), 300);
    survives_damage("t.docx", &docx(BODY.as_bytes()), 100);
    assert!(read("t.docx", &docx(b"<w:p><w:t>Half"), None).unwrap_err().message.contains("damaged"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_word_is_lost_however_elements_nest(steps in prop::collection::vec((0usize..4, any::<bool>()), 1..30)) {
        let (mut word, mut page, mut open) = (String::new(), String::new(), Vec::new());
        for (at, (kind, closes)) in steps.iter().enumerate() {
            let (name, tag) = [("w:p", "p"), ("w:tbl", "table"), ("w:tr", "tr"), ("w:tc", "td")][*kind];
            word += &format!("<{name}><w:t>w{at}x</w:t>");
            page += &format!("<{}{tag}>w{at}x", if *closes { "/" } else { "" });
            open.push(name);
            word.extend(open.pop_if(|_| *closes).map(|name| format!("</{name}>")));
        }
        word.extend(open.iter().rev().map(|name| format!("</{name}>")));
        for note in [documents("t.docx", docx(word.as_bytes())), documents("t.html", page)].concat() {
            prop_assert!((0..steps.len()).all(|at| note.text.matches(&format!("w{at}x")).count() == 1), "{}", note.text);
        }
    }
}
