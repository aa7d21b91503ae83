use almanac_formats::read;
use proptest::prelude::*;

use crate::pdf_writer::{SCAN, column, line, paper, pdf};
use crate::{contents, documents, survives_damage};

const LEFT: [&str; 3] = [
    "The left column opens with a long line",
    "and goes on with a second one that is",
    "as long, then runs over to the column",
];
const RIGHT: [&str; 3] = [
    "on the right, where the sentence ends.",
    "Another sentence follows it right here",
    "and is the last one on this short page.",
];

#[test]
fn two_columns_are_read_one_after_the_other_though_drawn_row_by_row() {
    let rows = (0..3).map(|row| line(60, 700 - 12 * row, 10, LEFT[row]) + &line(260, 700 - 12 * row, 10, RIGHT[row]));
    assert_eq!(documents("p.pdf", pdf(&[rows.collect()]))[0].text, [LEFT, RIGHT].concat().join(" "));
}

#[test]
fn ligatures_and_broken_words_are_mended() {
    let lines = [
        r"The \256ll rate of a store depends on its replen-",
        "ishment, and on how well it keeps up its self-",
        "service.",
    ];
    assert_eq!(
        documents("p.pdf", pdf(&[column(&lines)]))[0].text,
        "The fill rate of a store depends on its replenishment, and on how well it keeps up its self-service."
    );
}

#[test]
fn running_headers_and_page_numbers_are_dropped() {
    let page = |(number, text): (usize, &str)| {
        line(60, 770, 9, "Journal of Stock") + &column(&[text]) + &line(300, 30, 9, &(number + 41).to_string())
    };
    let pages: Vec<String> = ["Tents.", "Stoves.", "Maps."].into_iter().enumerate().map(page).collect();
    assert_eq!(documents("p.pdf", pdf(&pages))[0].pages(), ["Tents.", "Stoves.", "Maps."]);
}

#[test]
fn the_record_is_taken_from_the_page_and_not_from_junk_in_the_file() {
    let read = documents("p.pdf", paper("Safety stock for tents", "Tents sell in May.")).remove(0);
    let reference = &read.details.reference;
    assert_eq!(
        (&*read.title, read.year, reference.doi.as_deref()),
        ("Safety stock for tents", Some(2019), Some("10.1000/x22"))
    );
    assert_eq!(
        (read.authors.join("; "), read.summary()),
        ("First Author; Second Author".into(), Some("We study stock."))
    );
}

#[test]
fn a_wrong_cross_reference_table_or_name_is_no_obstacle() {
    let sound = String::from_utf8(pdf(&[column(&["Tents."])])).unwrap();
    assert_eq!(documents("p.pdf", sound.replacen('\n', "\n% seven\n", 1))[0].text, "Tents.");
    assert_eq!(contents("download", &sound).entries[0].document.text, "Tents.");
}

#[test]
fn a_scanned_page_is_named() {
    let read = contents("p.pdf", pdf(&[column(&["Tents."]), column(&["Maps."]), SCAN.to_owned()]));
    assert_eq!(read.entries[0].document.details.layout.unread_pages, [3]);
    assert!(read.problems[0].starts_with("Page 3 was not read: scanned"), "{:?}", read.problems);
}

#[test]
fn a_cut_off_blank_or_locked_file_is_refused_with_its_cause() {
    let sound = pdf(&[column(&["Tents."])]);
    let key = "ab".repeat(32);
    let lock = format!("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >> /ID [<ab> <ab>] /Root");
    let locked = String::from_utf8_lossy(&sound).replace("/Root", &lock).into_bytes();
    for (bytes, cause) in
        [(&sound[..sound.len() / 2], "cut short"), (&pdf(&[String::new()]), "no text"), (&locked, "password")]
    {
        let error = read("p.pdf", bytes, None).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_pdf_is_survived() {
    survives_damage("p.pdf", &paper("Safety stock for tents", "Tents sell in May."), 200);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_line_is_read_once_and_on_its_page_wherever_it_stands(
        pages in prop::collection::vec(prop::collection::btree_map((0usize..2, 0usize..30), 8usize..13, 1..25), 1..4),
    ) {
        let name = |page: usize, (across, down): (usize, usize)| format!("line {page}x{across}x{down}x of many words");
        let drawn = pages.iter().enumerate().map(|(page, lines)| {
            lines.iter().map(|(at, size)| line(50 + 260 * at.0, 600 - 14 * at.1, *size, &name(page, *at))).collect()
        });
        let read = documents("p.pdf", pdf(&drawn.collect::<Vec<String>>())).remove(0);
        for (page, lines) in pages.iter().enumerate() {
            prop_assert!(lines.keys().all(|at| read.pages()[page].matches(&name(page, *at)).count() == 1));
        }
    }
}
