//! A wholesaler's real sales with its stock, open orders, suppliers and price breaks, as its systems write them.

use std::io::{BufRead, BufReader};

use serde_json::Value;

use crate::home::{Home, assert_holds, each, items, shared, text};
use crate::planning::{home, number, of_item};

/// With the sales up to and including `last_day`.
pub fn wholesaler(last_day: &str) -> Option<Home> {
    let (retail, tables) = (shared("retail/online_retail.csv.gz")?, shared("wholesaler")?);
    let lines =
        BufReader::new(flate2::read::GzDecoder::new(std::fs::File::open(retail).unwrap())).lines().map(Result::unwrap);
    let is_kept = |line: &String| line.starts_with("InvoiceNo") || line.rsplit(',').nth(3).unwrap()[..10] <= *last_day;
    let home = home();
    let mut files = vec![home.file("sales.csv", lines.filter(is_kept).collect::<Vec<_>>().join("\n"))];
    files.extend(["open_orders", "price_breaks", "stock", "suppliers"].map(|name| format!("{tables}/{name}.csv")));
    let report = home.json(&[vec!["import"], files.iter().map(String::as_str).collect()].concat());
    assert_eq!(each(&report["tables"], "kind"), ["sales", "orders", "items", "stock", "suppliers"]);
    assert!(!report["warnings"].to_string().contains("Settle it"), "{}", report["warnings"]);
    Some(home)
}

#[test]
fn the_order_list_uses_its_suppliers_allocations_statuses_terms_and_dated_orders() {
    let Some(home) = wholesaler("2011-10-02") else { return };
    let order = home.json(&["buy"]);
    assert_eq!((text(&order["as_of"]), text(&order["currency"])), ("2011-10-02", "GBP"));
    let term = |line: &Value, name: &str| number(&line["working"][name]["value"]);

    let globe = of_item(&order["lines"], "10002");
    assert_eq!((text(&globe["supplier"]), number(&globe["position"])), ("Yiwu Homewares", 97.0 - 17.0));
    assert_eq!(
        ["lead_time_days", "minimum", "case_pack", "unit_cost"].map(|name| term(globe, name)),
        [63.0, 192.0, 48.0, 0.36]
    );
    // Both are in the stock file's total too. The second is due after its horizon of ten weeks.
    assert_eq!(["15036", "15056BL"].map(|item| term(of_item(&order["lines"], item), "on_order")), [1824.0, 0.0]);
    assert_holds(&of_item(&order["lines"], "15056BL")["steps"], "(PO4500) are due on 2011-12-21, after the horizon");

    let records = home.json(&["items", "list"]);
    let discontinued: Vec<&Value> = items(&records).iter().filter(|item| item["status"] == "discontinued").collect();
    assert_eq!(discontinued.len(), 128);
    assert!(discontinued.iter().all(|item| of_item(&order["lines"], text(&item["item"]))["quantity"] == 0.0));
    let hearts = of_item(&order["lines"], "85123A");
    assert!(number(&hearts["quantity"]) >= 1000.0 && term(hearts, "unit_cost") < 1.24, "{hearts}");

    let suppliers = home.json(&["suppliers", "list"]);
    let ningbo = items(&suppliers).iter().find(|it| it["supplier"] == "Ningbo Festive").unwrap();
    assert_eq!(
        (number(&ningbo["minimum_value"]), text(&ningbo["currency"]), number(&ningbo["items"])),
        (8000.0, "USD", 197.0)
    );
    assert_eq!(ningbo["closed"][0]["last"], "2012-02-10");
}
