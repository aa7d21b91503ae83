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

#[test]
fn a_pound_sign_is_no_polish_letter_and_a_polish_letter_is_no_sign() {
    let file = [&b"Item,Date,Qty,Price (\xA3)\n"[..], &b"A,2024-01-02,1,\xA31.50\n".repeat(20)].concat();
    assert_eq!(sales(&table(file)).currency, almanac_domain::Currency::parse("GBP"));
    assert_eq!(clean(b"Towar;Data;Ilo\x9C\xE6\nM\xB9ka;2024-01-02;2"), "Mąka=2");
}

#[test]
fn a_formula_with_no_saved_value_is_named_and_is_not_zero() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["item", "2024-01", "2024-02"]).unwrap().write(1, 0, "A").unwrap().write(1, 1, 3).unwrap();
    sheet.write_formula(1, 2, "=B2*2").unwrap();
    let table = table(workbook.save_to_buffer().unwrap());
    assert_eq!(days(&table), "2024-01-01");
    assert!(table.problems[0].contains("formula with no saved value"));
}

#[test]
fn an_opendocument_sheet_is_read() {
    let text = |text: &str| {
        format!("<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>")
    };
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"S\">\
         <table:table-row>{}</table:table-row><table:table-row>{}\
         <table:table-cell office:value-type=\"date\" office:date-value=\"2024-01-02\"/>\
         <table:table-cell office:value-type=\"float\" office:value=\"2.5\"/></table:table-row>\
         </table:table></office:spreadsheet></office:body></office:document-content>",
        ["item", "date", "qty"].map(text).concat(),
        text("A"),
    );
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<m/>"),
        ("content.xml", &content),
    ];
    for (name, part) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(part.as_bytes()).unwrap();
    }
    assert_eq!(clean(archive.finish().unwrap().into_inner()), "A=2.5");
}

#[test]
fn an_xls_file_that_is_really_markup_is_read() {
    let html = "<html><table><tr><th>item</th><th>date</th><th>qty</th></tr><tr><td>A&amp;B</td><td>2024-01-02</td><td>2</td></tr></table>";
    assert_eq!(clean(html), "A&B=2");
    let xml = "<?xml version=\"1.0\"?><Workbook xmlns=\"urn:schemas-microsoft-com:office:spreadsheet\"><Worksheet><Table>\
        <Row><Cell><Data>item</Data></Cell><Cell><Data>note</Data></Cell><Cell><Data>on hand</Data></Cell></Row>\
        <Row><Cell><Data>A</Data></Cell><Cell ss:Index=\"3\"><Data>4</Data></Cell></Row></Table></Worksheet></Workbook>";
    assert_eq!(counts(xml), "A=4-0+0");
}
