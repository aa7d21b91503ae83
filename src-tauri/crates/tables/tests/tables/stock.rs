use almanac_domain::{Currency, ItemFacts, ItemLines, ItemStatus, OpenOrder, StockCount};

use super::*;

fn rows(table: Table) -> Vec<ItemLines<StockCount>> {
    let Contents::Stock(rows) = table.contents else { panic!("not stock") };
    rows
}

#[test]
fn synonyms_are_known_and_weeks_become_days() {
    let file = "Vendor,SKU,Qty On Hand,Incoming,ETA,Lead Time (weeks),Review days,Min Order Qty,Pack Size,Cost\n\
        Acme,007,\"1,200\",40,15/03/2024,2,1 week,240,24,$2.50";
    let facts = ItemFacts {
        supplier: Some("Acme".into()),
        lead_time_days: Some(14.0),
        review_days: Some(7.0),
        moq: Some(240.0),
        case_pack: Some(24.0),
        unit_cost: Some(2.5),
        currency: Currency::parse("$"),
        ..ItemFacts::default()
    };
    let order = OpenOrder { line: 2, quantity: 40.0, due: Some(Date::constant(2024, 3, 15)), ..OpenOrder::default() };
    let count = StockCount { line: 2, on_hand: Some(1200.0), on_order: Some(vec![order]), ..StockCount::default() };
    assert_eq!(rows(table(file)), [ItemLines { code: "007".into(), facts, lines: vec![count] }]);
}

#[test]
fn several_warehouses_are_kept_unless_one_is_chosen() {
    let file = "item,warehouse,on_hand,moq\nA,North,5,10\nA,South,7,10";
    assert_eq!(counts(file), "A@North=5-0+0 A@South=7-0+0");
    let south = rows(table_with(file, &Choices { location: Some("South".into()), ..Choices::default() })).remove(0);
    assert_eq!((south.lines.len(), south.lines[0].on_hand, south.facts.moq), (1, Some(7.0), Some(10.0)));
}

#[test]
fn counts_of_different_days_are_not_added() {
    let table = table("item,date,on hand\nA,2024-01-02,5\nA,2024-01-09,7");
    assert_eq!((skipped(&table), rows(table)[0].lines[0].on_hand), (vec![2], Some(7.0)));
}

#[test]
fn a_last_order_beside_the_stock_does_not_make_it_sales() {
    assert_eq!(counts("item,on hand,last order date,order qty\nA,5,2024-01-02,9\nB,1,2024-01-03,9"), "A=5-0+0 B=1-0+0");
}

#[test]
fn a_bad_term_is_named_and_its_row_is_kept() {
    let table = table("item,on_hand,lead_time_days,case_pack\nA,1,-3,1\nB,1,2-3 wks,0\nC,-1,soon,6\nTotal,1,,");
    assert_eq!((table.problems.len(), skipped(&table)), (2, vec![5]));
    let terms: Vec<_> = rows(table).iter().map(|it| (it.facts.lead_time_days, it.facts.case_pack)).collect();
    assert_eq!(terms, [(None, Some(1.0)), (Some(21.0), None), (None, Some(6.0))]);
}

#[test]
fn a_file_speaks_of_orders_only_if_it_has_their_column() {
    assert_eq!(rows(table("item,on hand\nA,1"))[0].lines[0].on_order, None);
    assert_eq!(rows(table("item,on hand,on order\nA,1,"))[0].lines[0].on_order, Some(vec![]));
}

#[test]
fn a_figure_that_is_repeated_counts_once_and_bins_add_up() {
    assert_eq!(counts("item,on hand,po number,on order\nA,30,P1,10\nA,30,P2,10"), "A=30-0+20");
    assert_eq!(counts("item,supplier,on hand,on order\nA,Acme,30,10\nA,Best,30,10"), "A=30-0+10");
    assert_eq!(counts("item,bin,on hand\nA,X,30\nA,Y,30\nB,X,4\nB,Z,5"), "A=60-0+0 B=9-0+0");
    assert_eq!(counts("item,bin,on hand\nA,X,30\nA,Y,30\nB,X,4\nB,Z,4"), "A=30-0+0 B=4-0+0");
    assert_eq!(counts("item,location,on hand\nA,A-01-02,30\nA,B-04-01,5"), "A=35-0+0");
}

#[test]
fn a_total_and_its_parts_are_not_both_added() {
    assert_eq!(counts("sku,available,inbound,inbound working,inbound shipped\nA,5,30,10,20"), "A=5-0+30");
    assert_eq!(counts("sku,on hand,on order,due 2024-04-15,due 2024-04-22\nA,5,40,10,20"), "A=5-0+40");
}

#[test]
fn backorders_within_the_committed_stock_count_once() {
    let count = rows(table("item,on hand,on sales order,backorders\nA,20,30,10")).remove(0).lines.remove(0);
    assert_eq!((count.committed, count.backorders), (Some(20.0), Some(10.0)));
}

#[test]
fn cases_become_units_if_the_row_has_their_size() {
    assert_eq!(counts("item,stock (cases),loose units,case pack\nA,3,2,12"), "A=38-0+0");
    assert_eq!(counts("item,on hand,uom,case pack\nA,3,CS,12\nA,2,EA,12\nB,3,CS,12"), "A=38-0+0 B=3-0+0");
    assert!(rows(table("item,on hand (cases)\nA,3"))[0].lines[0].in_cases);
}

#[test]
fn a_status_may_be_a_word_or_a_flag() {
    for (header, cell, status) in [
        ("Status", "Auslaufartikel", ItemStatus::Discontinued),
        ("Active", "No", ItemStatus::Discontinued),
        ("Discontinued", "0", ItemStatus::Active),
        ("Purchasing Blocked", "Yes", ItemStatus::Blocked),
    ] {
        assert_eq!(rows(table(format!("item,on hand,{header}\nA,1,{cell}")))[0].facts.status, Some(status), "{header}");
    }
}

#[test]
fn committed_available_and_unsellable_stock_count_once() {
    let with_orders = "Item,On Hand,On Order,Allocated,Available\n\
        A1,100,50,20,130\n\
        B1,10,0,4,6";
    assert_eq!(counts(with_orders), "A1=100-20+50 B1=10-4+0");
    let unrestricted = "Material;Plant;Storage Location;Base Unit of Measure;Unrestricted;Transit and Transfer;\
        In Quality Insp.;Blocked;Returns;Value Unrestricted\n\
        100200;1000;0001;PC;100;10;5;7;0;55,50\n\
        100200;1000;0002;PC;50;0;0;0;0;25,50";
    assert_eq!(counts(unrestricted), "100200@1000=162-12+10");
    let by_row = "SKU,Disposition,Quantity,Warehouse\n\
        A1,SELLABLE,30,X\n\
        A1,DEFECTIVE,4,X";
    assert_eq!(counts(by_row), "A1@X=34-4+0");
    let outgoing = "Internal Reference,Name,Quantity On Hand,Free To Use Quantity,Incoming,Outgoing,Forecasted Quantity,\
        Unit of Measure,Cost,Sales Price\n\
        A1,Bolt,100,80,50,25,125,Units,1.5,3\n\
        B1,Nut,10,10,0,0,10,Units,1.5,3";
    assert_eq!(counts(outgoing), "A1=100-25+50 B1=10-0+0");
    let spanish = "Código;Descripción;Almacén;Existencias;Reservado;Pendiente de recibir;Precio de compra;Estado\n\
        A1;Tornillo;Madrid;100;20;50;1,50 €;Activo\n\
        B1;Tuerca;Madrid;10;0;0;0,50 €;Descatalogado";
    assert_eq!(counts(spanish), "A1@Madrid=100-20+50 B1@Madrid=10-0+0");
    let norwegian = "Varenummer;Varenavn;På lager;Reservert;I bestilling;Innkjøpspris\n\
        A1;Bolt;100;20;50;1,50";
    assert_eq!(counts(norwegian), "A1=100-20+50");
}

#[test]
fn warehouses_may_be_columns_or_headings() {
    let bare = "SKU,Description,London,Leeds,Total\n\
        A1,Bolt,10,5,15\n\
        B1,Nut,0,7,7";
    assert_eq!(counts(bare), "A1@London=10-0+0 A1@Leeds=5-0+0 B1@London=0-0+0 B1@Leeds=7-0+0");
    let named = "Item Name,SKU,Price,Enabled Downtown,Current Quantity Downtown,New Quantity Downtown,\
        Stock Alert Count Downtown,Enabled Airport,Current Quantity Airport,New Quantity Airport\n\
        Bolt,A1,2.50,Y,10,,3,Y,4,\n\
        Nut,B1,2.50,Y,1,,3,Y,8,";
    assert_eq!(counts(named), "A1@Downtown=10-0+0 A1@Airport=4-0+0 B1@Downtown=1-0+0 B1@Airport=8-0+0");
    let headings = "Item,Description,On hand\n\
        Warehouse: Leeds,,\n\
        A1,Bolt,10\n\
        B1,Nut,4\n\
        Total,,14\n\
        Warehouse: York,,\n\
        A1,Bolt,3";
    assert_eq!(counts(headings), "A1@Leeds=10-0+0 A1@York=3-0+0 B1@Leeds=4-0+0");
}

#[test]
fn what_customers_have_on_order_is_not_stock_to_come() {
    let file =
        "Item,Physical inventory,Available physical,Ordered in total,On order,Total available\nA,100,100,50,5,145";
    assert_eq!(counts(file), "A=100-5+50");
    assert_eq!(counts("Artikel;Voorraad;Te ontvangen;Te leveren;Verwachte voorraad\nA;100;50;20;130"), "A=100-20+50");
}
