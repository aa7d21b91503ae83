use almanac_domain::{Currency, Days, ItemFacts, SupplierFacts};

use super::*;

/// Each item's open lines, as "A=70@2024-03-01".
fn open(file: &str) -> String {
    let table = table(file);
    assert_eq!(table.problems, [""; 0]);
    let Contents::Orders(items) = &table.contents else { panic!("not orders: {table:?}") };
    let lines = items
        .iter()
        .flat_map(|item| item.lines.iter().map(|it| format!("{}={}@{}", item.code, it.outstanding(), it.due.unwrap())));
    lines.collect::<Vec<_>>().join(" ")
}

fn items(file: &str) -> Vec<(String, ItemFacts)> {
    let Contents::Items(items) = table(file).contents else { panic!("not items") };
    items
}

#[test]
fn only_what_is_still_to_come_is_an_open_order() {
    let plain = "item,quantity,due\n\
        A1,10,2027-01-15";
    assert_eq!(open(plain), "A1=10@2027-01-15");
    let deleted = "Purchasing Document;Item;Material;Short Text;Vendor/supplying plant;Document Date;Delivery Date;\
        Order Quantity;Order Unit;Still to be delivered (qty);Net Price;Deletion Indicator\n\
        4500001;10;100200;Bolt;Acme;13.10.2026;15.01.2027;100;PC;40;1,50;\n\
        4500001;20;100300;Nut;Acme;13.10.2026;15.01.2027;100;PC;100;1,50;L";
    assert_eq!(open(deleted), "100200=40@2027-01-15");
    let statuses = "ContactName,PurchaseOrderNumber,PurchaseOrderDate,DeliveryDate,InventoryItemCode,Description,\
        Quantity,UnitAmount,Status\n\
        Acme,PO-1,13/10/2026,15/01/2027,A1,Bolt,100,1.5,Approved\n\
        Acme,PO-2,13/10/2026,15/01/2027,A1,Bolt,200,1.5,Billed\n\
        Acme,PO-3,13/10/2026,15/01/2027,A1,Bolt,300,1.5,Draft";
    assert_eq!(open(statuses), "A1=100@2027-01-15");
    let german = "Bestellnummer;Lieferant;Artikelnummer;Bestellmenge;Gelieferte Menge;Liefertermin;Status\n\
        B1;Würth;A1;100;30;15.01.2027;Teilgeliefert\n\
        B2;Würth;A1;100;0;15.01.2027;Storniert";
    assert_eq!(open(german), "A1=70@2027-01-15");
    let pending = "Date,Required By,Purchase Order,Status,Supplier,Item Code,Qty,Received Qty,Pending Qty,Billed Qty,\
        Amount,Warehouse\n\
        2026-10-13,2027-01-15,PUR-1,To Receive and Bill,Acme,A1,100,30,70,0,150,Stores";
    assert_eq!(open(pending), "A1=70@2027-01-15");
}

#[test]
fn an_item_whose_orders_have_all_come_has_no_lines() {
    let Contents::Orders(items) = table("item,po,qty,received\nA,P1,5,5").contents else { panic!() };
    assert_eq!((items[0].code.as_str(), items[0].lines.len()), ("A", 0));
}

#[test]
fn a_file_that_is_called_stock_is_read_as_what_it_is() {
    let stock = Choices { kind: Some(TableKind::Stock), ..Choices::default() };
    assert_eq!(table_with("item,qty,due\nA,5,2024-01-02", &stock).contents.kind(), TableKind::Orders);
    assert_eq!(table_with("item,lead time\nA,5", &stock).contents.kind(), TableKind::Items);
}

#[test]
fn a_suppliers_terms_are_read() {
    let file = "Vendor Name,Vendor No.,Lead time (weeks),Order frequency,Minimum order,Currency,FX rate,Container,\
        Factory closed\n\
        Acme,V1,6,Weekly,\"1,500\",EUR,0.865,40HC,2027-02-01 to 2027-02-20";
    let facts = SupplierFacts {
        lead_time_days: Some(42.0),
        review_days: Some(7.0),
        minimum_value: Some(1500.0),
        currency: Currency::parse("EUR"),
        rate: Some(0.865),
        container_volume: Some(76.0),
        closed: Some(vec![Days { first: Date::constant(2027, 2, 1), last: Date::constant(2027, 2, 20) }]),
    };
    assert_eq!(table(file).contents, Contents::Suppliers(vec![("Acme".into(), facts)]));
}

#[test]
fn price_breaks_may_be_rows_or_columns() {
    for file in [
        "sku,min qty,price\nA,1,2.00\nA,100,1.80",
        "sku,cost 1+,cost 100+\nA,2.00,1.80",
        "sku,qty 1,price 1,qty 2,price 2\nA,1,2.00,100,1.80",
    ] {
        let breaks: Vec<_> =
            items(file)[0].1.price_breaks.iter().flatten().map(|it| (it.quantity, it.unit_cost)).collect();
        assert_eq!(breaks, [(1.0, 2.0), (100.0, 1.8)], "{file}");
    }
}

#[test]
fn a_replacement_is_a_fact_of_the_new_item() {
    let items = items("sku,status,replaced by\nA1,Discontinued,A2");
    assert_eq!((items[1].0.as_str(), items[1].1.replaces.as_deref()), ("A2", Some("A1")));
}

#[test]
fn an_open_balance_of_money_is_no_quantity() {
    assert_eq!(open("Item,Due,Qty,Rcv'd,Balance\nA,2024-01-02,100,30,105"), "A=70@2024-01-02");
    assert_eq!(
        open("Supplier,SKU,Ordered,ETA,Arrived?\nAcme,A,9,2024-01-02,no\nAcme,A,5,2024-01-01,yes"),
        "A=9@2024-01-02"
    );
}
