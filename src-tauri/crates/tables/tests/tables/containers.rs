use std::io::Write;

use almanac_tables::{Cell, Unsettled, write_csv, write_xlsx};
use flate2::write::GzEncoder;

use super::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn windows_encodings_are_read() {
    assert_eq!(clean(b"Artikel;Datum;Menge\r\nM\xFCtze;15.01.2024;12,5"), "Mütze=12.5");
    let text = "\u{FEFF}Artikel\tDatum\tMenge\r\nMütze\t15.01.2024\t12,5";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(clean(gzip(&utf16)), "Mütze=12.5");
}

#[test]
fn one_code_in_two_unicode_forms_is_one_item() {
    assert_eq!(clean("item,date,qty\nMütze rot,2024-01-02,1\nMu\u{308}tze\u{A0}rot,2024-01-03,1\0"), "Mütze rot=2");
}

#[test]
fn every_row_of_a_long_file_counts_and_keeps_its_line() {
    let packed = gzip(format!("item,note,date,qty\r\n{}", "Ä,\"a,\r\nb\",2024-01-02,1\r\n".repeat(30_000)).as_bytes());
    let table = table(&packed);
    assert_eq!((demand(&table).as_str(), sales(&table).items[0].lines[29_999].line), ("Ä=30000", 60_000));
    assert!(refusal(&packed[..packed.len() - 20], &Choices::default()).message.contains("cut short"));
}

#[test]
fn an_endless_line_is_refused() {
    assert!(refusal(gzip(&vec![b'a'; 17 << 20]), &Choices::default()).message.contains("16 MB"));
}

#[test]
fn exports_read_back_and_hold_no_formula() {
    let row =
        |code: &str| vec![Cell::Text(code.into()), Cell::Text("2024-01-02".into()), Cell::Number(-1.25), Cell::Empty];
    let (headers, rows) = (["item", "date", "qty", "note"], [row("=1+1"), row("007")]);
    let csv = write_csv(&headers, &rows).unwrap();
    assert!(csv.starts_with("\u{FEFF}item,date,qty,note\r\n'=1+1,2024-01-02,-1.25,\r\n".as_bytes()));
    assert_eq!(clean(csv), "=1+1=-1.25 007=-1.25");
    assert_eq!(clean(write_xlsx("Order: May/June", &headers, &rows).unwrap()), "=1+1=-1.25 007=-1.25");
}

#[test]
fn two_sheets_of_sales_are_asked_about_and_a_cover_sheet_is_not() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row(0, 0, ["Made by", "Ann"]).unwrap();
    for name in ["North", "South"] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_row(2, 1, ["item", "date", "qty"]).unwrap().write_row(3, 1, [name, "2024-01-02"]).unwrap();
        sheet.write(3, 3, 1.234).unwrap();
    }
    let file = workbook.save_to_buffer().unwrap();
    assert_eq!((doubt(&file).about, doubt(&file).options), (Unsettled::Sheet, vec!["North".into(), "South".into()]));
    assert_eq!(
        demand(&table_with(&file, &Choices { sheet: Some("south".into()), ..Choices::default() })),
        "South=1.234"
    );
}
