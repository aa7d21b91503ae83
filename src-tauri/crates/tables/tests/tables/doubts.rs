use almanac_domain::ErrorCode;
use almanac_tables::{DateOrder, DecimalMark, Role, Unsettled};

use super::*;

#[test]
fn a_date_that_reads_both_ways_is_asked_about() {
    let file = "item,date,qty\nA,03/04/2024,1";
    let doubt = doubt(file);
    assert_eq!((doubt.about, doubt.options), (Unsettled::DateOrder, vec!["dmy".into(), "mdy".into()]));
    assert!(doubt.question.contains("line 2") && doubt.question.contains("03/04/2024"));
    assert_eq!(
        days(&table_with(file, &Choices { date_order: Some(DateOrder::Dmy), ..Choices::default() })),
        "2024-04-03"
    );
}

#[test]
fn one_date_far_down_settles_the_column() {
    let file = format!("item,date,qty\n{}A,03/14/2024,1", "A,03/04/2024,1\n".repeat(5000));
    assert!(days(&table(&file)).starts_with("2024-03-04"));
    assert_eq!(clean(file), "A=5001");
}

#[test]
fn a_column_that_mixes_orders_is_asked_about() {
    assert_eq!(doubt("item,date,qty\nA,13/04/2024,1\nA,04/13/2024,1\nA,03/04/2024,1").about, Unsettled::DateOrder);
}

#[test]
fn a_number_that_reads_both_ways_is_asked_about_unless_another_settles_it() {
    let file = "item;date;qty\nA;2024-01-02;1.234";
    assert_eq!(doubt(file).about, Unsettled::Decimal);
    assert_eq!(
        demand(&table_with(file, &Choices { decimal: Some(DecimalMark::Comma), ..Choices::default() })),
        "A=1234"
    );
    assert_eq!(clean("item;date;qty;price\nA;2024-01-02;1.234;2,50"), "A=1234");
}

#[test]
fn two_quantity_columns_are_asked_about() {
    let file = "item,date,Qty,Units\nA,2024-01-02,1,12";
    assert_eq!(doubt(file).options, ["Qty", "Units"]);
    assert!(!reading(file, &Choices::default()).preview.used.columns.contains_key(&Role::Quantity));
    let choose = |name: &str| Choices { columns: [(Role::Quantity, name.into())].into(), ..Choices::default() };
    assert_eq!(demand(&table_with(file, &choose("UNITS"))), "A=12");
    assert_eq!(refusal(file, &choose("Cases")).code, ErrorCode::InvalidArgument);
}

#[test]
fn money_is_not_taken_for_units_nor_a_customer_for_an_item() {
    assert_eq!(doubt("item,date,sales\nA,2024-01-02,19.99").about, Unsettled::Column(Role::Quantity));
    assert_eq!(doubt("Name,Widget,date,qty\nAnn,A,2024-01-02,1").about, Unsettled::Column(Role::Item));
}

#[test]
fn periods_that_are_only_numbered_are_asked_about() {
    assert_eq!(doubt("item,P1,P2,P3\nA,1,2,3").about, Unsettled::Period);
}

#[test]
fn sales_keep_their_locations_unless_one_is_chosen() {
    let file = "item,store,date,qty\nA,North,2024-01-02,1\nA,South,2024-01-02,2";
    assert_eq!(clean(file), "A=3");
    assert_eq!(sales(&table(file)).locations, ["North", "South"]);
    let at = |name: &str| Choices { location: Some(name.into()), ..Choices::default() };
    assert_eq!(demand(&table_with(file, &at("south"))), "A=2");
    assert_eq!(table_with(file, &at("*")), table(file));
    assert_eq!(sales(&table_with("item,date,qty\nA,2024-01-02,1", &at("West"))).locations, ["West"]);
    assert_eq!(refusal(file, &at("West")).code, ErrorCode::InvalidArgument);
}
