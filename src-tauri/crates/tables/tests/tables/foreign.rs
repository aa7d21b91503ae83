//! Exports whose meaning is in another language, a system's own codes, or the arithmetic between columns.

use almanac_domain::{ItemFacts, ItemStatus};

use super::*;

fn facts(file: &str) -> ItemFacts {
    match table(file).contents {
        Contents::Items(mut items) => items.remove(0).1,
        Contents::Stock(mut items) => items.remove(0).facts,
        other => panic!("no terms: {other:?}"),
    }
}

fn warns(file: &str, words: &str) {
    let warnings = reading(file, &Choices::default()).preview.warnings;
    assert!(warnings.iter().any(|it| it.contains(words)), "{warnings:?}");
}

#[test]
fn moves_to_customers_are_demand_whatever_the_ends_are_called() {
    for ends in ["Da,A", "Von,Nach", "Mistä,Mihin"] {
        let file = format!(
            "date,sku,{ends},qty\n2024-01-02,A1,WH/Stock,Partner/Clienti,9\n2024-01-03,A1,WH/Stock,Partner/Clienti,4\n\
             2024-01-04,A1,Partner/Fornitori,WH/Stock,50\n2024-01-05,A1,Partner/Clienti,WH/Stock,2"
        );
        assert_eq!(clean(file), "A1=11", "{ends}");
    }
    warns("date,sku,From,To,qty\n2024-01-02,A1,Yard,Van,9\n2024-01-03,A1,Van,Yard,4", "every row counts as sold");
}

#[test]
fn a_code_is_read_beside_the_other_codes() {
    let sage = "Type,Date,Item,Qty In,Qty Out\nGO,2024-01-02,A,,9\nGI,2024-01-03,A,50,\nGR,2024-01-04,A,2,";
    assert_eq!(clean(sage), "A=7");
    assert_eq!(clean("Movement,Date,Item,Qty\nGI,2024-01-02,A,9\nGR,2024-01-03,A,50"), "A=9");
    warns("Movement,Date,Item,Qty\nSale,2024-01-02,A,9\nZork,2024-01-03,A,5", "counted as demand: 'Zork'");
}

#[test]
fn a_ledger_with_inflected_headers_nets_only_customers_returns() {
    let file = "Data;Causale;Articolo;Quantità caricate;Quantità scaricate\n2024-01-02;Vendita;A;;9\n\
        2024-01-03;Reso da cliente;A;2;\n2024-01-04;Reso a fornitore;A;;5\n2024-01-05;Acquisto;A;40;";
    assert_eq!(clean(file), "A=7");
}

#[test]
fn a_status_may_head_a_column_of_yes_and_no() {
    for header in ["Makulerad", "Annulleret", "Verwijderd", "Is draft"] {
        assert_eq!(clean(format!("sku,date,qty,{header}\nA,2024-01-02,3,Nej\nA,2024-01-03,4,Ja")), "A=3");
    }
    assert_eq!(facts("Artikel;Bestand;Bestellsperre\nA;3;Ja\nB;4;Nein").status, Some(ItemStatus::Blocked));
    let unknown = reading("sku,date,qty,Zrušeno\nA,2024-01-02,3,No\nA,2024-01-03,4,Yes", &Choices::default());
    assert_eq!(unknown.preview.suspects[0].header, "Zrušeno");
    assert_eq!(clean("sku,date,qty,Situação\nA,2024-01-02,3,Atendido\nA,2024-01-03,4,Em digitação"), "A=3");
}

#[test]
fn the_sellers_own_code_names_the_item() {
    assert_eq!(clean("Item number,Custom label,Quantity,Sale date\n1234567890,K-1,2,2024-01-02"), "K-1=2");
    let file = "Product,Internal Reference,Date,Qty\nOak stool,K-1,2024-01-02,2\nOak stool,K-1,2024-01-03,1";
    assert_eq!(clean(file), "K-1=3");
}

#[test]
fn customers_orders_are_committed_and_suppliers_orders_are_coming() {
    assert_eq!(counts("Varenr;På lager;Bestilt af kunder;Bestilt hos leverandør\nA;30;4;50"), "A=30-4+50");
    assert_eq!(counts("Artículo;Existencias;Pendiente de servir;Pendiente de recibir\nA;30;4;50"), "A=30-4+50");
    assert_eq!(counts("item,on hand,Foo,Bar,available\nA,30,4,50,76\nB,9,2,20,27"), "A=30-4+50 B=9-2+20");
}

#[test]
fn what_was_received_shows_in_the_statuses() {
    let file = "po,supplier,item,qty,Zork,due,status\nP1,Acme,A,10,10,2025-07-01,Closed\n\
        P2,Acme,A,20,5,2025-07-01,Partial\nP3,Acme,A,7,0,2025-07-01,Open";
    let Contents::Orders(items) = table(file).contents else { panic!("not orders") };
    assert_eq!(items[0].lines.iter().map(|it| it.outstanding()).sum::<f64>(), 22.0);
}

#[test]
fn cases_and_loose_units_add_up_but_a_total_counts_once() {
    assert_eq!(counts("SKU,Units per case,Full cases,Loose units\nA,12,2,5"), "A=29-0+0");
    assert_eq!(counts("SKU,Case size,Cases,Units\nA,12,2,5"), "A=29-0+0");
    assert_eq!(counts("SKU,Case size,Cases,Units\nA,12,2,24"), "A=24-0+0");
}

#[test]
fn on_hand_beside_each_sale_is_stock_when_asked_for() {
    let file = "Sale Date,Receipt #,Item,Qty Sold,Current On Hand\n2024-01-02,1,A,2,43\n2024-01-02,2,A,1,43\n\
        2024-01-03,3,A,1,43\n2024-01-03,4,B,1,7";
    warns(file, "--as stock");
    let table = table_with(file, &Choices { kind: Some(TableKind::Stock), ..Choices::default() });
    let Contents::Stock(items) = table.contents else { panic!("not stock") };
    assert_eq!(items.iter().map(|it| it.lines[0].on_hand).collect::<Vec<_>>(), [Some(43.0), Some(7.0)]);
}

#[test]
fn a_minimum_of_zero_is_stated() {
    assert_eq!(facts("item,moq\nA,0").moq, Some(0.0));
    assert_eq!(facts("Artikel;Mindestabnahme\nA;40").moq, Some(40.0));
}

#[test]
fn the_first_break_that_any_order_gets_is_the_list_cost() {
    let breaks = |file| facts(file).price_breaks.unwrap().iter().map(|it| it.quantity).collect::<Vec<_>>();
    let ranges = "Article;PU HT 1 à 49;PU HT 50 à 999;PU HT 1 000 et +\nA;2,50;2,25;2,10";
    assert_eq!((facts(ranges).unit_cost, breaks(ranges)), (Some(2.5), vec![1.0, 50.0, 1000.0]));
    assert_eq!(breaks("Artikel;Preis bis 49;Preis bis 199;Preis ab 200\nA;2,50;2,25;2,10"), [1.0, 50.0, 200.0]);
    assert_eq!(facts("item,moq,Cost 50+,Cost 200+\nA,50,2.5,2.1").unit_cost, Some(2.5));
    assert_eq!(facts("item,moq,Cost 50+,Cost 200+\nA,10,2.5,2.1").unit_cost, None);
}

#[test]
fn a_cost_is_for_one_unit() {
    assert_eq!(facts("Artikel;EK-Preis;Preiseinheit\nA;25,00;100").unit_cost, Some(0.25));
    assert_eq!(facts("Item,Net price,MOQ\nA,2.5,10").unit_cost, Some(2.5));
}

#[test]
fn a_headers_head_word_says_whether_it_is_a_bin() {
    let preview = reading("item,on hand,Shelf colour,Pick bin\nA,3,red,X", &Choices::default()).preview;
    assert_eq!([2, 3].map(|at| preview.columns[at].used_as.is_some()), [false, true]);
}

#[test]
fn short_codes_of_documents_count_one_sale_once() {
    let file = "Datum;Belegart;Artikel;Menge\n2024-01-02;AN;A;9\n2024-01-03;LS;A;3\n2024-01-04;RE;A;3\n\
        2024-01-05;GS;A;1";
    assert_eq!(clean(file), "A=2");
    let lettered = reading("Date,Type,Item,Qty\n2024-01-02,S,A,3\n2024-01-03,R,A,1", &Choices::default());
    assert_eq!(lettered.preview.suspects[0].header, "Type");
}

#[test]
fn a_word_is_read_with_its_neighbour() {
    assert_eq!(counts("Artikelnr;I lager;Reserverat\nA;30;4"), "A=30-4+0");
    let file = "Lieferant;Lieferzeit;Mindestbestellwert;Frei Haus ab\nAcme;10;100;500";
    assert_eq!(reading(file, &Choices::default()).preview.kind, TableKind::Suppliers);
}
