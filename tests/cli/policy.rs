//! A policy from a document: its rules are enforced, and its headings and remarks are not.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::home::{Home, assert_holds, each};
use crate::pdf_writer;
use crate::planning::{line, quantity, shop};

/// Each paragraph, and whether it is a heading.
const POLICY: [(&str, bool); 7] = [
    ("Buy conservatively", true),
    ("Last year we bought aggressively.", false),
    ("Never order R2.", false),
    ("Tents", true),
    ("Use a 97% service level.", false),
    ("Superseded rules", true),
    ("Never order R1.", false),
];

fn word() -> Vec<u8> {
    let paragraph = |(text, is_heading): (&str, bool)| {
        let style = if is_heading { r#"<w:pPr><w:pStyle w:val="H"/></w:pPr>"# } else { "" };
        format!("<w:p>{style}<w:r><w:t>{text}</w:t></w:r></w:p>")
    };
    let body = format!("<w:document><w:body>{}</w:body></w:document>", POLICY.map(paragraph).concat());
    let styles = r#"<w:styles><w:style w:styleId="H"><w:name w:val="heading 1"/></w:style></w:styles>"#;
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [("word/document.xml", body.as_str()), ("word/styles.xml", styles)] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn pdf() -> Vec<u8> {
    let lines = POLICY
        .iter()
        .enumerate()
        .map(|(row, (text, is_heading))| pdf_writer::line(60, 680 - 36 * row, if *is_heading { 14 } else { 10 }, text));
    pdf_writer::pdf(&[lines.collect()])
}

fn set(home: &Home, name: &str, content: impl AsRef<[u8]>) -> Value {
    home.json(&["policy", "set", &home.file(name, content)])
}

#[test]
fn a_word_or_pdf_policy_is_enforced_under_its_headings() {
    for (name, content) in [("policy.docx", word()), ("policy.pdf", pdf())] {
        let home = shop();
        let policy = set(&home, name, content);
        assert_eq!(
            each(&policy["rules"], "reading"),
            ["For the item R2: order nothing.", "For the category Tents: 97% service."],
            "{policy}"
        );
        assert_eq!(policy["impact"]["cost_after"], home.json(&["buy"])["cost"]);
        assert_eq!([&line(&home, "T1")["service"], &line(&home, "R1")["service"]], [0.97, 0.9]);

        // What stands under "Superseded rules" waits for a yes.
        assert!(quantity(&home, "R1") > 0.0);
        home.failing(1, &["policy", "accept", "kayaks"]);
        home.json(&["policy", "accept", "order R1"]);
        assert_eq!(quantity(&home, "R1"), 0.0);
    }
}

#[test]
fn a_document_that_cannot_be_read_whole_leaves_the_policy_alone() {
    let home = shop();
    set(&home, "policy.txt", "Never order R2.");
    let scanned = pdf_writer::pdf(&[pdf_writer::column(&["Never order R1."]), pdf_writer::SCAN.to_owned()]);
    for (name, content, cause) in
        [("a.pdf", scanned, "Page 2 was not read"), ("b.docx", word()[..60].to_vec(), "damaged")]
    {
        assert_holds(&home.failing(1, &["policy", "set", &home.file(name, content)]), cause);
    }
    assert_eq!(home.json(&["policy", "show"])["text"], "Never order R2.");
}

#[test]
fn rules_one_a_line_need_no_full_stops_and_a_lead_in_narrows_its_list() {
    let readings = |text: &str| set(&shop(), "policy.txt", text)["rules"].clone();
    assert_eq!(
        each(&readings("Never order R2\nUse a 97% service level for Tents"), "reading"),
        ["For the item R2: order nothing.", "For the category Tents: 97% service."]
    );
    assert_eq!(
        each(
            &readings("For Running:\n- Use a 97% service level.\n\nNever hold more than 8 weeks of cover."),
            "reading"
        ),
        ["For the category Running: 97% service.", "For all items: at most 8 weeks of cover."]
    );
    assert_eq!(readings("# Fragile goods\nUse a 70% service level."), json!([]));
    assert_eq!(
        readings("# Acme Retail policy, March 2026\n## Principles\nUse a 70% service level.")[0]["scope"]["type"],
        "all"
    );
    assert_eq!(readings("When the warehouse is full:\n- Use a 70% service level."), json!([]));
}
