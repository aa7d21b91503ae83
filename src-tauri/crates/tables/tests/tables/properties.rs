use almanac_tables::glance;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const HEADERS: [&str; 13] = [
    "item,date,qty,movement type,status",
    "item,date,qty,uom,factor",
    "sku,on hand,available,on order,bin",
    "sku,north,south,total",
    "sku,break qty,cost,case pack",
    "item,po,qty,received,due",
    "supplier,lead time,closed from,closed to",
    "item,date,qty,price",
    "item,year,week,qty",
    "item,W1,W2,W3",
    "sku,on hand,lead time,due",
    "product,date,ip,hour",
    "",
];
const STARTS: [&[u8]; 6] = [b"", b"\xD0\xCF\x11\xE0", b"<table><tr>", b"PK\x03\x04", b"\x1F\x8B", b"\xFF\xFE"];
const CELL: &str =
    "(|A|Total|Jan|Q[0-9]|W[0-9]{1,4}|[0-9]{1,14}|2024-0[0-9]-[0-3][0-9]|[0-9:./ ()€é\"'=-]{1,12}|\\PC{1,8})";

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_cells_cause_a_panic(header in prop::sample::select(&HEADERS[..]), rows in prop::collection::vec(prop::collection::vec(CELL, 3..6), 0..6)) {
        let rows: Vec<String> = rows.iter().map(|row| row.join(",")).collect();
        let file = format!("{header}\n{}", rows.join("\n"));
        glance(file.as_bytes(), None);
        if let Ok(reading) = read(file.as_bytes(), &Choices::default(), TODAY) {
            prop_assert_eq!(reading.table.is_none(), !reading.preview.doubts.is_empty());
        }
    }

    #[test]
    fn no_bytes_cause_a_panic(start in prop::sample::select(&STARTS[..]), rest: Vec<u8>) {
        let _ = read(&[start, &rest].concat(), &Choices::default(), TODAY);
    }

    #[test]
    fn a_number_reads_the_same_in_any_style(
        thousands in 1..999u32,
        rest in 0..1000u32,
        (group, mark) in prop::sample::select(&[(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")][..]),
        (before, after) in prop::sample::select(&[("-", ""), ("(", ")"), ("", "-"), ("−", " pcs")][..]),
    ) {
        let file = format!("item;date;qty\nA;2024-01-02;{before}{thousands}{group}{rest:03}{mark}5{after}");
        prop_assert_eq!(clean(file), format!("A=-{}.5", thousands * 1000 + rest));
    }

    #[test]
    fn every_day_lies_in_its_period(number in -30_000..30_000i32) {
        let day = Grain::Day.first_day(number);
        for grain in [Grain::Day, Grain::Week, Grain::Month, Grain::Quarter] {
            prop_assert!(grain.start_of(day) <= day && day < grain.first_day(grain.index(day) + 1));
        }
        prop_assert_eq!(Grain::Week.start_of(day).weekday(), jiff::civil::Weekday::Monday);
    }
}
