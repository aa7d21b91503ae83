use almanac_tables::{StockRow, Unsettled};

use super::*;

fn rows(table: Table) -> Vec<StockRow> {
    let Contents::Stock(rows) = table.contents else { panic!("not stock") };
    rows
}

#[test]
fn synonyms_are_known_and_weeks_become_days() {
    let file = "Vendor,SKU,Qty On Hand,Incoming,ETA,Lead Time (weeks),Review days,Min Order Qty,Pack Size,Cost\n\
        Acme,007,\"1,200\",40,15/03/2024,2,1 week,240,24,$2.50";
    let expected = StockRow {
        line: 2,
        item: "007".into(),
        supplier: Some("Acme".into()),
        on_hand: Some(1200.0),
        on_order: Some(40.0),
        due: Some("2024-03-15".into()),
        lead_time_days: Some(14.0),
        review_days: Some(7.0),
        moq: Some(240.0),
        case_pack: Some(24.0),
        unit_cost: Some(2.5),
        ..StockRow::default()
    };
    assert_eq!(rows(table(file)), [expected]);
}

#[test]
fn several_warehouses_are_asked_about() {
    let file = "item,warehouse,on_hand,moq\nA,North,5,10\nA,South,7,10";
    assert_eq!(
        (doubt(file).about, doubt(file).options),
        (Unsettled::Location, ["*", "North", "South"].map(String::from).into())
    );
    let at =
        |name: &str| rows(table_with(file, &Choices { location: Some(name.into()), ..Choices::default() })).remove(0);
    assert_eq!((at("*").on_hand, at("*").moq, at("South").on_hand), (Some(12.0), Some(10.0), Some(7.0)));
}

#[test]
fn counts_of_different_days_are_not_added() {
    let table = table("item,date,on hand\nA,2024-01-02,5\nA,2024-01-09,7");
    assert_eq!((skipped(&table), rows(table)[0].on_hand), (vec![2], Some(7.0)));
}

#[test]
fn a_last_order_beside_the_stock_does_not_make_it_sales() {
    assert_eq!(rows(table("item,on hand,last order date,order qty\nA,5,2024-01-02,9\nB,1,2024-01-03,9")).len(), 2);
}

#[test]
fn impossible_terms_are_problems() {
    let table = table("item,on_hand,lead_time_days,case_pack\nA,1,-3,1\nB,1,3,0\nC,-1,3,6\nTotal,1,,");
    assert_eq!((table.problems.len(), skipped(&table), rows(table).len()), (2, vec![5], 1));
}
