use almanac_domain::DetailKind;

use super::*;

#[test]
fn only_sales_and_their_returns_are_a_ledgers_demand() {
    let signed = "Posting Date,Entry Type,Document Type,Document No.,Item No.,Description,Location Code,Quantity,\
        Invoiced Quantity,Remaining Quantity,Sales Amount (Actual),Cost Amount (Actual),Open,Entry No.\n\
        2026-10-13,Purchase,Purchase Receipt,107001,1896-S,Desk,MAIN,100,100,40,0,5000,Yes,1\n\
        2026-10-14,Sale,Sales Shipment,102001,1896-S,Desk,MAIN,-10,-10,0,1000,-500,No,2\n\
        2026-10-21,Sale,Sales Shipment,102002,1896-S,Desk,MAIN,-12,0,0,1200,-600,No,3\n\
        2026-10-22,Sale,Sales Return Receipt,102003,1896-S,Desk,MAIN,2,2,2,-200,100,Yes,4\n\
        2026-10-23,Negative Adjmt.,,T1,1896-S,Desk,MAIN,-5,-5,0,0,-250,No,5\n\
        2026-10-23,Transfer,Transfer Shipment,T2,1896-S,Desk,MAIN,-7,-7,0,0,-250,No,6";
    assert_eq!(clean(signed), "1896-S=20");
    let in_and_out = "Date,Item,Reference,Qty In,Qty Out,Balance\n\
        2026-10-13,A1,GRN1,100,,100\n\
        2026-10-14,A1,INV1,,10,90\n\
        2026-10-21,A1,INV2,,12,78";
    assert_eq!(clean(in_and_out), "A1=22");
    let typed = "Buchungsdatum;Artikelnummer;Bezeichnung;Bewegungsart;Zugang;Abgang;Bestand\n\
        13.10.2026;A1;Schraube;Wareneingang;100;;100\n\
        14.10.2026;A1;Schraube;Verkauf;;10;90\n\
        15.10.2026;A1;Schraube;Kundenretoure;2;;92\n\
        21.10.2026;A1;Schraube;Umlagerung;;12;80";
    assert_eq!(clean(typed), "A1=8");
    let routed = "Date,Reference,Product,From,To,Done,Unit of Measure,Status\n\
        2026-10-13 10:00:00,WH/IN/1,[A1] Bolt,Partners/Vendors,WH/Stock,100,Units,Done\n\
        2026-10-14 10:00:00,WH/OUT/1,[A1] Bolt,WH/Stock,Partners/Customers,10,Units,Done\n\
        2026-10-15 10:00:00,WH/OUT/2,[A1] Bolt,WH/Stock,Partners/Customers,7,Units,Cancelled\n\
        2026-10-16 10:00:00,WH/IN/2,[A1] Bolt,Partners/Customers,WH/Stock,1,Units,Done";
    assert_eq!(clean(routed), "[A1] Bolt=9");
    let documents = "Date,Type,Document Number,Name,Item,Quantity,Amount,Status\n\
        10/13/2026,Sales Order,SO1,Ann,A1,5,10,Billed\n\
        10/14/2026,Invoice,INV1,Ann,A1,5,10,Paid In Full\n\
        10/15/2026,Cash Sale,CS1,Bo,A1,2,4,Deposited\n\
        10/16/2026,Credit Memo,CM1,Ann,A1,-1,-2,Fully Applied\n\
        10/17/2026,Item Receipt,IR1,Acme,A1,100,50,";
    assert_eq!(clean(documents), "A1=6");
}

#[test]
fn cancelled_and_draft_orders_are_no_demand() {
    let first_line_only = "Order Reference,Order Date,Customer,Status,Order Lines/Product,Order Lines/Quantity,\
        Order Lines/Unit Price\n\
        S001,2026-10-13 10:00:00,Ann,Sales Order,Bolt,5,2\n\
        ,,,,Nut,3,1\n\
        S002,2026-10-14 10:00:00,Bo,Quotation,Bolt,50,2\n\
        ,,,,Nut,30,1\n\
        S003,2026-10-15 10:00:00,Bo,Sales Order,Bolt,2,2";
    assert_eq!(clean(first_line_only), "Bolt=7 Nut=3");
    let by_quantity = "Order #,Purchase Date,Status,SKU,Product Name,Qty Ordered,Qty Invoiced,Qty Shipped,Qty Refunded,\
        Qty Canceled,Price,Row Total\n\
        1001,2026-10-13,complete,A1,Bolt,5,5,5,1,0,2,10\n\
        1002,2026-10-14,canceled,A1,Bolt,50,0,0,0,50,2,100\n\
        1003,2026-10-15,processing,A1,Bolt,6,4,0,0,2,2,12";
    assert_eq!(clean(by_quantity), "A1=8");
    let invoices = "ContactName,EmailAddress,InvoiceNumber,Reference,InvoiceDate,DueDate,Total,InventoryItemCode,\
        Description,Quantity,UnitAmount,Discount,LineAmount,AccountCode,Currency,Type,Sent,Status\n\
        Ann,a@b.c,INV-1,,13/10/2026,13/11/2026,24,A1,Bolt,10,2,,20,200,GBP,Sales invoice,Sent,Paid\n\
        Bo,b@b.c,INV-2,,14/10/2026,14/11/2026,24,A1,Bolt,30,2,,60,200,GBP,Sales invoice,,Draft\n\
        Bo,b@b.c,CN-1,,15/10/2026,,24,A1,Bolt,2,2,,4,200,GBP,Sales credit note,,Paid\n\
        Bo,b@b.c,INV-3,,16/10/2026,14/11/2026,24,A1,Bolt,40,2,,80,200,GBP,Sales invoice,,Voided\n\
        Bo,b@b.c,INV-4,,17/10/2026,14/11/2026,24,A1,Bolt,4,2,,8,200,GBP,Sales invoice,,Awaiting Payment";
    assert_eq!(clean(invoices), "A1=12");
}

#[test]
fn headers_and_statuses_are_read_in_other_languages() {
    let italian = "Data documento;Codice articolo;Descrizione;Q.tà;U.M.;Prezzo unitario;Stato;Cliente\n\
        13/10/2026;A1;Vite;4;PZ;2,50;Evaso;Rossi\n\
        14/10/2026;A1;Vite;40;PZ;2,50;Annullato;Bianchi";
    assert_eq!(clean(italian), "A1=4");
    let polish = "Data sprzedaży;Kod towaru;Nazwa towaru;Ilość;J.m.;Cena netto;Wartość netto\n\
        13.10.2026;A1;Śruba;4;szt.;2,50 zł;10,00 zł\n\
        14.10.2026;A1;Śruba;3;szt.;2,50 zł;7,50 zł";
    assert_eq!(clean(polish), "A1=7");
    let swedish = "Fakturadatum;Artikelnr;Benämning;Antal;Enhet;À-pris\n\
        2026-10-13;A1;Bult;4;st;2,50";
    assert_eq!(clean(swedish), "A1=4");
    let french = "N° commande;Date de commande;Réf. article;Désignation;Qté commandée;PU HT;Statut\n\
        C1;13/10/2026;A1;Vis;4;2,50;Livrée\n\
        C2;14/10/2026;A1;Vis;40;2,50;Annulée";
    assert_eq!(clean(french), "A1=4");
}

#[test]
fn rows_of_forecasts_are_no_sales() {
    let file = "SKU,Month,Version,Qty\n\
        A1,2026-08,Actual,10\n\
        A1,2026-09,Actual,11\n\
        A1,2026-09,Forecast,50\n\
        A1,2026-10,Budget,70";
    assert_eq!(clean(file), "A1=21");
}

#[test]
fn a_reversal_counts_against_its_sale_however_it_is_signed() {
    let header = "Material,Movement Type,Posting Date,Quantity\n";
    assert_eq!(clean(format!("{header}A,601,2024-01-02,10-\nA,602,2024-01-03,4\nA,101,2024-01-04,50")), "A=6");
    assert_eq!(clean(format!("{header}A,601,2024-01-02,10\nA,602,2024-01-03,4\nA,261,2024-01-04,50")), "A=6");
    assert_eq!(clean(format!("{header}A,261,2024-01-02,-10\nA,262,2024-01-03,4\nA,101,2024-01-04,50")), "A=6");
    let header = "item,date,qty,status\n";
    assert_eq!(clean(format!("{header}A,2024-01-02,5,Paid\nA,2024-01-03,-2,Refunded")), "A=3");
    assert_eq!(clean(format!("{header}A,2024-01-02,5,Paid\nA,2024-01-02,2,Refunded\nA,2024-01-03,-2,Refunded")), "A=5");
}

#[test]
fn a_way_to_pay_or_to_buy_is_no_movement() {
    for (header, [one, other]) in [
        ("Order Type", ["Delivery", "Dine in"]),
        ("Transaction Type", ["Cash", "Credit"]),
        ("Type", ["TRANSFER", "DEBIT"]),
        ("Channel", ["Retail", "Direct"]),
    ] {
        assert_eq!(
            clean(format!("item,date,qty,{header}\nA,2024-01-02,1,{one}\nA,2024-01-03,2,{other}")),
            "A=3",
            "{header}"
        );
    }
}

#[test]
fn one_cancelled_line_leaves_the_rest_of_its_order() {
    assert_eq!(
        clean("order,item,date,qty,status\n1,A,2024-01-02,1,Cancelled\n1,B,2024-01-02,2,\n2,A,2024-01-03,4,"),
        "A=4 B=2"
    );
}

#[test]
fn cases_become_units_if_the_file_has_their_size() {
    assert_eq!(clean("date,sku,qty,uom,units per case\n2024-01-02,A,2,CS,12\n2024-01-03,A,5,EA,12"), "A=29");
    assert_eq!(clean("date,sku,qty,unit\n2024-01-02,A,2,Box of 6\n2024-01-03,A,5,Each"), "A=17");
    let table = table("date,sku,qty,uom\n2024-01-02,A,2,CS\n2024-01-03,A,5,EA");
    assert_eq!(sales(&table).items[0].lines.iter().map(|line| line.in_cases).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn money_and_details_are_kept_and_addresses_are_not() {
    let table = table(
        "Invoice,Customer,Email,Street,Country,SKU,Date,Qty,Unit price,in_stock\n\
         7,Ann,a@example.org,Elm Row,Wales,A,2024-01-02,2,£1.50,yes\n7,Ann,a@example.org,Elm Row,Wales,A,2024-01-02,-1,£1.50,no",
    );
    let sales = sales(&table);
    let lines: Vec<_> = sales.items[0].lines.iter().map(|line| (line.revenue, line.in_stock, line.details)).collect();
    assert_eq!(lines, [(Some(3.0), Some(true), Some(0)), (Some(-1.5), Some(false), Some(0))]);
    assert_eq!(
        (sales.currency.as_ref().unwrap().as_str(), &sales.details.rows[0][..]),
        ("GBP", &["7", "Ann", "Wales"].map(String::from)[..])
    );
    assert_eq!(sales.details.columns[2].kind, DetailKind::Dimension);
}

#[test]
fn headings_name_the_items_or_their_category() {
    let report = "Type,Date,Num,Qty\nX1 (Pear juice),,,\nInvoice,2024-01-02,1,3\nTotal X1 (Pear juice),,,3";
    let items = table(report);
    assert_eq!((demand(&items).as_str(), sales(&items).items[0].facts.name.as_deref()), ("X1=3", Some("Pear juice")));
    let groups = table("item,2024-01,2024-02\nTools,,\nA1,1,2\nToys,,\nB1,3,4");
    assert_eq!(sales(&groups).items[1].facts.category.as_deref(), Some("Toys"));
}

#[test]
fn a_retail_week_53_is_a_week_of_its_own_and_a_spreadsheets_is_not() {
    let weeks = |units: [u8; 2]| {
        format!("item,week,qty\nA,2022-W52,9\nA,2022-W53,{}\nA,2023-W01,{}\nA,2023-W02,9", units[0], units[1])
    };
    assert_eq!(days(&table(weeks([9, 9]))), "2022-12-19 2022-12-26 2023-01-02 2023-01-09");
    assert_eq!(days(&table(weeks([2, 7]))), "2022-12-26 2023-01-02 2023-01-02 2023-01-09");
}

#[test]
fn a_lone_date_far_from_the_rest_is_named_and_left_out() {
    for far in ["2099-01-04", "1924-01-04"] {
        let table = table(format!("item,date,qty\nA,2024-01-02,1\nA,{far},7\nA,2024-01-03,1\nA,2024-01-05,1"));
        assert_eq!(demand(&table), "A=3");
        assert!(table.problems[0].starts_with("line 3") && table.problems[0].contains(far));
    }
    assert_eq!(clean("item,date,qty\nA,2022-01-02,1\nA,2024-01-03,1\nA,2024-01-05,1"), "A=3");
}

#[test]
fn a_quote_within_a_quoted_cell_keeps_the_row() {
    assert_eq!(
        clean("\"sku\",\"name\",\"date\",\"qty\"\n\"A\",\"Pipe, 3/4\" bore, grey\",\"2024-01-02\",\"2\""),
        "A=2"
    );
}

#[test]
fn an_orders_own_row_gives_its_lines_their_status() {
    let file = "Date,Receipt Number,Quantity,Status,Sku\n2024-01-02,1,3,CLOSED,\n2024-01-02,1,3,,A\n\
        2024-01-03,2,9,VOIDED,\n2024-01-03,2,9,,A";
    assert_eq!(clean(file), "A=3");
}

#[test]
fn a_ledger_without_types_is_known_by_its_signs() {
    let file = "item,date,qty\nA,2024-01-02,50\nA,2024-01-03,-2\nA,2024-01-04,-3\nA,2024-01-05,-4";
    assert_eq!((clean(file).as_str(), clean("item,date,qty\nA,2024-01-02,-2").as_str()), ("A=9", "A=-2"));
}
