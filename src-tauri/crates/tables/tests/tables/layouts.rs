use almanac_tables::glance;

use super::*;

#[test]
fn codes_stay_as_written_and_repeated_rows_count() {
    let file = "Qty,DATE,sku\n1,2024-01-02,007\n1,2024-01-02,007\n2,2024-01-03,7\n3,2024-01-03,ab\n4,2024-01-04,AB";
    assert_eq!(clean(file), "007=2 7=2 ab=3 AB=4");
}

#[test]
fn every_spelling_of_a_day_is_read() {
    for day in [
        "2024-03-15T23:30:00-07:00",
        "15/03/2024",
        "3/15/24 1:05 PM",
        "15.03.2024",
        "2024/3/15",
        "20240315",
        "45366",
        "15-Mar-24",
        "Mar 15, 2024 1:23:45 PM PST",
        "Friday, March 15th, 2024",
        "15. März 2024",
        "15 de marzo de 2024",
        "15/Mar/2024:06:00:00 +0000",
        "2024-W11-5",
        "1710500000",
    ] {
        assert_eq!(days(&table(format!("item;date;qty\nA;{day};1"))), "2024-03-15", "{day}");
    }
}

#[test]
fn named_periods_keep_their_length() {
    for (columns, cells, grain, first) in [
        ("period", "2024-W05", Grain::Week, "2024-01-29"),
        ("week", "202405", Grain::Week, "2024-01-29"),
        ("KW", "KW 5/2024", Grain::Week, "2024-01-29"),
        ("year;week", "2024;5", Grain::Week, "2024-01-29"),
        ("period", "2024-05", Grain::Month, "2024-05-01"),
        ("month", "May-24", Grain::Month, "2024-05-01"),
        ("month", "2024-05-31", Grain::Month, "2024-05-01"),
        ("Jahr;Monat", "2024;Mai", Grain::Month, "2024-05-01"),
        ("period", "Q2 2024", Grain::Quarter, "2024-04-01"),
    ] {
        let table = table(format!("item;{columns};qty\nA;{cells};1"));
        assert_eq!(
            (sales(&table).grain, sales(&table).whole_periods, days(&table).as_str()),
            (grain, true, first),
            "{cells}"
        );
    }
}

#[test]
fn order_lines_keep_their_days_and_become_weeks() {
    let table = table("item,year,month,day,qty\nA,2024,1,2,1\nA,2024,1,10,1");
    assert_eq!((sales(&table).grain, sales(&table).whole_periods), (Grain::Week, false));
    assert_eq!(days(&table), "2024-01-02 2024-01-10");
}

#[test]
fn weeks_from_sunday_go_to_the_week_that_holds_most_of_them() {
    assert_eq!(days(&table("item,week starting,qty\nA,2024-01-07,1\nA,2024-01-14,1")), "2024-01-08 2024-01-15");
    assert_eq!(days(&table("item,week ending,qty\nA,2024-01-07,1\nA,2024-01-14,1")), "2024-01-01 2024-01-08");
}

#[test]
fn a_month_cannot_be_split_into_weeks() {
    let weeks = Choices { period: Some(Grain::Week), ..Choices::default() };
    assert!(refusal("item,2024-01,2024-02\nA,1,2", &weeks).message.contains("cannot be split"));
}

#[test]
fn an_empty_period_cell_is_no_line_and_a_zero_is_one() {
    assert_eq!(days(&table("item,Jan 2024,Feb 2024,Mar 2024,Total\nA,,0,3,3")), "2024-02-01 2024-03-01");
}

#[test]
fn undated_columns_end_before_today_unless_a_start_is_given() {
    let file = "item,W1,W2\nA,1,2";
    assert_eq!(days(&table(file)), "2025-06-02 2025-06-09");
    assert!(sales(&table(file)).undated && !reading(file, &Choices::default()).preview.warnings.is_empty());
    let start = Choices { start: Some("2024-01-03".into()), ..Choices::default() };
    assert_eq!(days(&table_with(file, &start)), "2024-01-01 2024-01-08");
    assert_eq!(days(&table("item,Nov,Dec,Jan\nA,1,2,3")), "2024-11-01 2024-12-01 2025-01-01");
}

#[test]
fn money_beside_the_units_is_not_counted() {
    assert_eq!(clean("item,Jan Units,Jan Revenue,Feb Units,Feb Revenue\nA,1,50,2,100"), "A=3");
    assert_eq!(clean("item,Jan 2024,,Feb 2024,\n,Qty,Amount,Qty,Amount\nA,1,50,2,100"), "A=3");
    assert_eq!(clean(",Jan 2024,,Feb 2024,\nitem,Qty,Amount,Qty,Amount\nA,1,50,2,100"), "A=3");
    assert_eq!(clean("item,Key figure,2024-01,2024-02\nA,Units,1,2\nA,Revenue,50,100"), "A=3");
}

#[test]
fn a_pivot_table_takes_its_years_from_the_row_above() {
    let table = table(
        "Sum of Qty,Column Labels,,,,\n,2023,,2023 Total,2024,Grand Total\nRow Labels,Nov,Dec,,Jan,\nA,1,2,3,4,7\nGrand Total,1,2,3,4,7",
    );
    assert_eq!((demand(&table).as_str(), days(&table).as_str()), ("A=7", "2023-11-01 2023-12-01 2024-01-01"));
}

#[test]
fn an_item_named_once_holds_for_its_group() {
    assert_eq!(clean("item,month,qty\nA,2024-01,1\n,2024-02,2\nB,2024-01,3\n,2024-02,4"), "A=3 B=7");
    let report = "Sales by Product Detail\n\n,Date,Transaction Type,Num,Name,Memo/Description,Qty,Sales Price\nPump,,,,,,,\n\
        ,01/15/2024,Invoice,1,Ann,Pump,2,5.00\n,01/17/2024,Invoice,2,Bo,Red pump,3,5.00\nTotal for Pump,,,,,,5,\n\
        Hose,,,,,,,\n,01/18/2024,Invoice,3,Cy,Hose,4,2.00\nTotal for Hose,,,,,,4,\nTOTAL,,,,,,9,\nAccrual basis";
    assert_eq!(clean(report), "Pump=5 Hose=4");
}

#[test]
fn a_list_with_bars_and_trailing_minus_signs_is_read() {
    let list = "Billing list\n------------\n|Item|Material|Billing Date|Billed Quantity|\n|----------|\n\
        |10|000123|15.01.2024|1.200,000 |\n|20|000123|16.01.2024|5,000-|\n|*|||1.195,000 |";
    assert_eq!(clean(list), "000123=1195");
}

#[test]
fn a_refund_row_counts_against_the_sale() {
    assert_eq!(clean("date/time,type,sku,quantity\n2024-01-02,Order,A,3\n2024-01-04,Refund,A,1"), "A=2");
}

#[test]
fn a_bad_row_is_named_by_its_line_and_the_rest_is_read() {
    let table = table(
        "item,date,qty\r\n\r\n\"A\r\nx\",2024-01-02,1\r\nB,2024-02-30,1\r\nB,2024-01-02,some\r\nB,2024-01-02,1,5\r\nC,2024-01-03,(2)",
    );
    let lines: Vec<_> = table.problems.iter().map(|problem| &problem[..7]).collect();
    assert_eq!((lines, table.rows_read), (vec!["line 5:", "line 6:", "line 7:"], 5));
    assert_eq!(demand(&table), "A\nx=1 C=-2");
}

#[test]
fn a_stray_quote_does_not_swallow_the_rows_after_it() {
    assert_eq!(
        clean("sku,name,date,qty\nA,\"Big,2024-01-02,1\nB,Pipe 12\",2024-01-03,2\nC,\"x\",2024-01-04,3"),
        "A=1 B=2 C=3"
    );
}

#[test]
fn a_second_table_is_not_read_with_the_first_header() {
    let table = table("item,2024-01,2024-02\nA,1,2\n\nitem,2025-01,2025-02\nA,5,5");
    assert_eq!((demand(&table).as_str(), table.problems.len()), ("A=3", 1));
}

#[test]
fn a_visit_has_its_hour_and_no_address() {
    let file = "Product,Date,ip\nBall,2024-01-02 7:15 PM,10.0.0.1\nBall,2024-01-02 06:00,10.0.0.1\nBall,2024-01-03,";
    let Contents::Visits(items) = table(file).contents else { panic!() };
    let visitor = Some(almanac_domain::fingerprint(["10.0.0.1"]));
    let seen: Vec<_> = items[0].lines.iter().map(|visit| (visit.hour, visit.visitor)).collect();
    assert_eq!(seen, [(Some(19), visitor), (Some(6), visitor), (None, None)]);
}

#[test]
fn a_glance_tells_planning_tables_from_other_files() {
    let kind = |text: &str| glance(text.as_bytes(), None).and_then(|glance| glance.kind);
    assert_eq!(kind("sku,date,qty\nA,2024-01-02,1"), Some(TableKind::Sales));
    assert_eq!(kind("sku,on hand\nA,1"), Some(TableKind::Stock));
    for other in [
        "id,title,authors,date,abstract,url,category\n1,On stock,Lee,2024-01-02,Text,https://example.org,cs",
        "# Notes\n\n| item | date | qty |\n|---|---|---|\n| A | 2024-01-02 | 1 |",
        "{\"item\":\"A\",\"date\":\"2024-01-02\",\"qty\":1}",
        "We need these:\nitem, date, quantity\nand nothing else.",
        "",
    ] {
        assert_eq!(kind(other), None, "{other}");
    }
}

#[test]
fn next_months_export_has_the_same_signature() {
    let signature = |text: &str| glance(text.as_bytes(), None).unwrap().signature;
    assert_eq!(signature("Item,2024-01,2024-02\nA,1,2"), signature("item,2024-02,2024-03,2024-04\nA,1,2,3"));
    assert_ne!(signature("Item,2024-01,2024-02\nA,1,2"), signature("Item,Store,2024-01,2024-02\nA,x,1,2"));
}
