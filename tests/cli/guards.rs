//! Lines that are held or flagged, and what the list says when it does other than it was asked.

use crate::home::{assert_holds, items};
use crate::planning::{home, import, line, number, steady, weekly};
use crate::wholesaler::wholesaler;

#[test]
fn a_minimum_that_lasts_over_half_a_year_is_held_until_it_is_accepted() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,moq\nA,0,500\n");
    let held = line(&home, "A");
    assert_eq!((number(&held["quantity"]), number(&held["held"]["quantity"])), (0.0, 500.0));
    assert_holds(&held["held"]["reason"], "50 weeks");
    let accepted = &home.json(&["buy", "--set", "A=500"])["lines"][0];
    assert_eq!((number(&accepted["quantity"]), accepted.get("held")), (500.0, None));

    import(&home, "stock.csv", "item,on_hand,moq\nA,0,250\n");
    assert_eq!(line(&home, "A")["quantity"], 250.0);
}

#[test]
fn a_line_that_one_customers_order_drives_is_flagged() {
    let home = home();
    import(
        &home,
        "sales.csv",
        weekly("item,date,units", 0..20, &["A,{},3", "B,{},3"]) + "A,2026-05-06,3000\nB,2026-05-24,1\n",
    );
    assert_holds(&line(&home, "A")["flags"], "One sale of 3,000 on 2026-05-06");
    assert_eq!(items(&line(&home, "B")["flags"]).len(), 0);
}

#[test]
fn an_order_that_is_long_overdue_is_chased() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,on_order,due\nA,0,100,2025-11-24\n");
    assert_holds(&line(&home, "A")["flags"], "due since 2025-11-24. Chase them.");
    assert_eq!(home.json(&["today"])["concerns"][0]["action"]["advice"]["type"], "chase");

    import(&home, "stock.csv", "item,on_hand,on_order,due\nA,900,100,2026-06-01\n");
    assert_holds(&line(&home, "A")["proposals"], "Cancel the 100");
}

#[test]
fn a_quantity_that_was_set_for_an_item_that_is_then_discontinued_is_not_ordered() {
    let home = steady();
    home.json(&["demand", "override", "A", "--discontinued"]);
    let line = &home.json(&["buy", "--set", "A=60"])["lines"][0];
    assert_eq!(line["quantity"], 0.0);
    assert_holds(&line["flags"], "You set 60 by hand");
}

#[test]
fn the_list_says_when_the_policy_overrules_a_request_and_when_a_quantity_breaks_the_cap() {
    let home = steady();
    home.json(&[
        "policy",
        "set",
        &home.file("policy.txt", "Use a 95% service level. Never hold more than 8 weeks of cover."),
    ]);
    let order = home.json(&["buy", "--service", "0.99", "--set", "A=200"]);
    assert_holds(&order["notes"], "You asked for 99% service, which on 1 line gives way to the policy");
    assert_holds(&order["notes"], "break the cap on cover on 1 line");
    assert!(!order["lines"][0]["applied"].to_string().contains("cover"));
}

#[test]
fn the_wholesalers_christmas_lines_are_not_bought_to_arrive_after_christmas() {
    let Some(home) = wholesaler("2011-12-04") else { return };
    let order = home.json(&["buy", "--lost-sales"]);
    let christmas = || items(&order["lines"]).iter().filter(|line| line["category"] == "Christmas");
    let units: f64 = christmas().map(|line| number(&line["quantity"])).sum();
    let held = christmas().filter(|line| line["exceptions"][0]["type"] == "after_season").count();
    assert!(units < 10_000.0 && held > 50, "{units} units, {held} lines held");
}
