//! One supplier's order: its terms, its document, and its life from placing to receipt.

use crate::home::{Home, assert_holds, each, items, text};
use crate::planning::{home, import, line, number, save, steady, weekly};

fn two_suppliers() -> Home {
    let home = home();
    import(
        &home,
        "sales.csv",
        weekly("item,name,week,units", 0..20, &["A,<b>Ale,{},10", "B,Beer,{},10", "C,Cider,{},10"]),
    );
    let stock =
        "item,supplier,on_hand,case_pack,unit_cost,cbm\nA,North,0,6,£2,0.1\nB,North,60,6,£1,0.1\nC,South,0,1,£1,0.1\n";
    import(&home, "stock.csv", stock);
    home
}

#[test]
fn a_suppliers_order_is_held_against_their_minimum_container_and_price_breaks() {
    let home = two_suppliers();
    import(&home, "suppliers.csv", "supplier,min order value,container cbm\nNorth,200,3\n");
    import(&home, "breaks.csv", "item,break qty,unit cost\nC,100,0.80\n");
    let orders = home.json(&["buy", "--by-supplier"]);
    let (north, quantity) = (&orders[0], number(&line(&home, "A")["quantity"]));
    assert_eq!(each(&orders, "supplier"), ["North", "South"]);
    assert_eq!(north["minimum"]["shortfall"], 200.0 - 2.0 * quantity);
    let added: f64 = items(&north["top_ups"]).iter().map(|raise| number(&raise["added_cost"])).sum();
    assert!((200.0..225.0).contains(&(2.0 * quantity + added)), "{north}");
    assert!(items(&north["top_ups"]).iter().all(|raise| number(&raise["to"]) % 6.0 == 0.0));
    assert_eq!(north["container"]["containers"], (quantity * 0.1 / 3.0).ceil());
    let next_break = &orders[1]["price_breaks"][0];
    assert_eq!((number(&next_break["to"]), number(&next_break["saving"])), (100.0, 20.0));
}

#[test]
fn an_order_to_send_has_a_number_cases_costs_and_dates_and_no_line_of_zero() {
    let home = two_suppliers();
    home.json(&["buy", "--supplier", "north", "--save"]);
    let quantity = number(&line(&home, "A")["quantity"]);
    for name in ["order.csv", "order.html", "order.xlsx"] {
        home.json(&["buys", "export", "PO-0001", &home.path(name)]);
    }
    let sheet = std::fs::read_to_string(home.path("order.csv")).unwrap();
    let row = format!("PO-0001,North,A,<b>Ale,,{},6,{quantity},2,{},GBP,2026-06-07", quantity / 6.0, 2.0 * quantity);
    assert_eq!(sheet.lines().skip(1).collect::<Vec<_>>(), [row]);
    let page = std::fs::read_to_string(home.path("order.html")).unwrap();
    assert!(page.contains("&lt;b&gt;Ale") && page.contains("£2.00") && !page.contains("Beer"), "{page}");

    home.json(&["buy", "--save"]);
    assert_holds(&home.failing(2, &["buys", "export", "PO-0002", &home.path("order.csv")])["error"], "North and South");
}

#[test]
fn a_buy_is_received_in_part_and_the_rest_cancelled_and_each_unit_counts_once() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand\nA,5\n");
    let ((id, quantity), position) = (save(&home), || number(&line(&home, "A")["position"]));
    assert_holds(&home.failing(1, &["buys", "receive", &id])["error"], "not placed");
    home.json(&["buys", "place", &id]);
    assert_eq!(home.json(&["buys", "receive", &id, "--line", "A=12"])["state"], "partly_received");
    assert_eq!(position(), 5.0 + quantity);
    import(&home, "count.csv", "item,on_hand\nA,17\n");
    assert_eq!(position(), 5.0 + quantity);

    assert_holds(&home.failing(1, &["buys", "delete", &id])["error"], "on order");
    assert_eq!(home.json(&["buys", "cancel", &id])["state"], "cancelled");
    assert_eq!(position(), 17.0);
    home.json(&["buys", "delete", &id]);
    assert_eq!(items(&home.json(&["buys", "list"])).len(), 0);
}

#[test]
fn receipts_teach_the_suppliers_real_lead_time() {
    let home = two_suppliers();
    let late = jiff::ZonedDateTime::now().date().checked_add(jiff::Span::new().days(24)).unwrap().to_string();
    for expected in [14.0, 24.0] {
        let id = text(&home.json(&["buy", "A", "--set", "A=6", "--save"])["saved"]).to_owned();
        home.json(&["buys", "place", &id]);
        home.json(&["buys", "receive", &id, "--on", &late]);
        assert_eq!(line(&home, "B")["working"]["lead_time_days"]["value"], expected);
    }
    assert_holds(&line(&home, "B")["steps"], "by the receipts, 10 more than promised");
    assert_eq!(line(&home, "C")["working"]["lead_time_days"]["value"], 14.0);
}

#[test]
fn a_budget_that_a_placed_buy_has_spent_is_not_spent_again_that_week() {
    let home = two_suppliers();
    let first = home.json(&["buy", "--budget", "50", "--save"]);
    home.json(&["buys", "place", text(&first["saved"])]);
    let second = home.json(&["buy", "--budget", "70"]);
    assert!(number(&second["cost"]) > 0.0 && number(&first["cost"]) + number(&second["cost"]) <= 70.0);
    assert_holds(&second["notes"], &format!("has £{:.2} left", 70.0 - number(&first["cost"])));

    import(
        &home,
        "next.csv",
        weekly("item,name,week,units", 20..21, &["A,Ale,{},10", "B,Beer,{},10", "C,Cider,{},10"]),
    );
    assert!(!home.json(&["buy", "--budget", "70"])["notes"].to_string().contains("left"));
}
