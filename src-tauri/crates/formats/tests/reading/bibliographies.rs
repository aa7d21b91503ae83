use almanac_domain::{Document, ReferenceStyle};
use almanac_formats::cite;
use proptest::prelude::*;

use crate::{contents, documents, problem_lines, survives_damage, titles};

const BIBTEX: &str = r#"% An export
@String{ijf = "Journal of " # {Forecasts}}
@comment{@article{no, title = {Not one}}}
@Article{key, author = {M{\"u}ller, Anna and Berg, Ola}, title = "{F}ill rates \& stock", journal = ijf,
  year = 2020, volume = {3}, number = 2, pages = {1--9}, doi = {10.1000/A1},
  abstract = {Two lines
    of text.},
  file = {Paper:C\:\\papers\\a.pdf:PDF;Snapshot:a.html:text/html},
}
"#;
const RIS: &str = "Provider: a library\n\nTY  - JOUR\nAU  - Müller, Anna\nAU  - Berg, Ola\nTI  - Fill rates & stock\n\
    T2  - Journal of Forecasts\nPY  - 2020///\nVL  - 3\nIS  - 2\nSP  - 1\nEP  - 9\nDO  - https://doi.org/10.1000/A1\n\
    AB  - Two lines\nof text.\nL1  - file:///papers/a%20b.pdf\nER  - \n";
const PUBMED: &str = "PMID- 7\nTI  - Fill rates &\n      stock\nFAU - Müller, Anna\nAU  - Müller A\nFAU - Berg, Ola\n\
    DP  - 2020 Feb\nJT  - Journal of Forecasts\nVI  - 3\nIP  - 2\nPG  - 1-9\nLID - S1 [pii]\nLID - 10.1000/a1 [doi]\n\
    AB  - Two lines \n      of text.\n";
const ENDNOTE: &str = "%0 Journal Article\n%T Fill rates & stock\n%A Müller, Anna\n%A Berg, Ola\n%J Journal of Forecasts\n\
    %D 2020\n%V 3\n%N 2\n%P 1-9\n%R 10.1000/a1\n%X Two lines of text.\n";
const WEB_OF_SCIENCE: &str = "FN Web of Science\nVR 1.0\nPT J\nAF Müller, Anna\n   Berg, Ola\nTI Fill rates\n   & stock\n\
    SO Journal of Forecasts\nAB Two lines of text.\nPY 2020\nVL 3\nIS 2\nBP 1\nEP 9\nDI 10.1000/a1\nER\n\nEF";
const CSL: &str = r#"[{"id": "key", "type": "article-journal", "title": "<i>Fill</i> rates & stock", "DOI": "10.1000/a1",
    "author": [{"family": "Müller", "given": "Anna"}, {"family": "Berg", "given": "Ola"}], "issued": {"date-parts": [[2020, 2]]},
    "container-title": "Journal of Forecasts", "volume": 3, "issue": "2", "page": "1–9", "abstract": "Two lines of text."}]"#;
const ZOTERO: &str = "Key,Item Type,Publication Year,Author,Title,Publication Title,DOI,Abstract Note,Pages,Issue,Volume\n\
    AB12CD34,journalArticle,2020,\"Müller, Anna; Berg, Ola\",Fill rates & stock,Journal of Forecasts,10.1000/a1,\
    Two lines of text.,1-9,2,3\n";
const EXPORTS: [(&str, &str); 7] = [
    ("a.bib", BIBTEX),
    ("a.ris", RIS),
    ("a.nbib", PUBMED),
    ("a.enw", ENDNOTE),
    ("a.ciw", WEB_OF_SCIENCE),
    ("a.json", CSL),
    ("a.csv", ZOTERO),
];

#[test]
fn every_export_gives_the_same_reference_under_its_own_name_or_as_text() {
    for (name, export) in EXPORTS {
        for (name, export) in
            [(name, export.to_owned()), ("saved.txt", format!("\u{feff}{}", export.replace('\n', "\r\n")))]
        {
            let [paper] = &documents(name, &export)[..] else { panic!("not one paper in {export}") };
            assert_eq!(
                cite(paper, ReferenceStyle::Apa),
                "Müller, A., & Berg, O. (2020). Fill rates & stock. Journal of Forecasts, 3(2), 1–9. https://doi.org/10.1000/a1",
                "{export}"
            );
            assert_eq!(paper.text, "Two lines of text.", "{export}");
        }
    }
}

#[test]
fn attached_pdfs_are_named() {
    assert_eq!(contents("a.bib", BIBTEX).entries[0].attachments, ["C:/papers/a.pdf"]);
    assert_eq!(contents("a.ris", RIS).entries[0].attachments, ["/papers/a b.pdf"]);
}

#[test]
fn a_broken_entry_costs_only_itself() {
    let bib = "@book{a, title={A}}\n@book{b, title={B {open},\n}\n@book{c, title {C}}\n@book{d, title={D}} @book{e, title={E}}\n@book{f, title={F";
    let read = contents("a.bib", bib);
    assert_eq!((titles(&read), problem_lines(&read)), (vec!["A", "D", "E"], vec!["line 2", "line 4", "line 6"]));
    let read = contents("a.ris", "TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - B\nER  -\nTY  - JOUR\nTI  - C");
    assert_eq!((titles(&read), problem_lines(&read)), (vec!["A", "B"], vec!["line 6"]));
}

#[test]
fn a_mangled_tag_is_read_or_named_and_never_lost() {
    assert_eq!(documents("a.ris", RIS.replace("AB  -", "AB  –")), documents("a.ris", RIS));
    assert!(contents("a.ris", RIS.replace("AB  -", "> AB  -")).problems[0].contains("does not start its line"));
}

#[test]
fn an_entry_takes_from_its_crossref_and_a_braced_name_is_one() {
    let bib = "@inproceedings{a, title={A}, author={{Marks and Spencer} and others}, crossref={P}}\n@proceedings{p, title={Stock 99}, year=1999}";
    assert_eq!(cite(&documents("a.bib", bib)[0], ReferenceStyle::Apa), "Marks and Spencer. (1999). A. In Stock 99.");
}

#[test]
fn a_note_that_shows_an_entry_stays_a_note() {
    assert_eq!(documents("n.md", BIBTEX)[0].text, BIBTEX.trim());
    assert_eq!(documents("n.txt", "PT session at 9\nTO do: call\n")[0].text, "PT session at 9\nTO do: call");
}

#[test]
fn damaged_exports_are_survived() {
    for (name, export) in EXPORTS {
        survives_damage(name, export.as_bytes(), 300);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn bibtex_that_was_written_is_read_back(title in r#"x( ?[a-cü库&%$#_{}\\~^@",=]){0,20}x"#, year in 1900..2100) {
        let paper = Document { title, year: Some(year), authors: vec!["Berg, Ola".into()], ..Document::default() };
        let read = documents("a.bib", cite(&paper, ReferenceStyle::Bibtex)).remove(0);
        prop_assert_eq!((read.title, read.year, read.authors), (paper.title, paper.year, paper.authors));
    }

    #[test]
    fn wrapped_ris_is_read_back(words in prop::collection::vec(prop::collection::vec("[a-zé.-]{1,6}", 1..9), 1..5)) {
        let ris: String = words.iter().map(|words| format!("TY  - JOUR\nTI  - {}\nER  - \n", words.join("\n"))).collect();
        let read: Vec<String> = documents("a.ris", ris).into_iter().map(|paper| paper.title).collect();
        prop_assert_eq!(read, words.iter().map(|words| words.join(" ")).collect::<Vec<_>>());
    }
}
