//! Items and suppliers: their terms, their edits and their money.

use crate::home::{assert_holds, items, text};
use crate::planning::{demand, home, import, line, number, of_item, steady, weekly};

#[test]
fn an_edit_wins_over_the_files_until_it_is_reset() {
    let home = steady();
    import(&home, "suppliers.csv", "supplier,lead_time_days,currency\nNorth,35,GBP\n");
    import(&home, "stock.csv", "item,on_hand,supplier\nA,5,north\nB,1,North\n");
    let lead_time = || number(&line(&home, "A")["working"]["lead_time_days"]["value"]);
    assert_eq!(lead_time(), 35.0);
    import(&home, "items.csv", "item,lead_time_days\nA,28\n");
    assert_eq!(lead_time(), 28.0);
    home.json(&["suppliers", "edit", "NORTH", "--set", "lead_time_days=42"]);
    assert_eq!(lead_time(), 42.0);
    assert_eq!(
        home.json(&["items", "edit", "A", "B", "--set", "lead_time_days=7", "--set", "category=2026"])["changed"],
        2
    );
    import(&home, "items.csv", "item,lead_time_days\nA,21\n");
    assert_eq!((lead_time(), text(&of_item(&home.json(&["items", "list"]), "B")["category"])), (7.0, "2026"));

    home.json(&["items", "edit", "A", "--reset", "lead_time_days"]);
    home.json(&["suppliers", "edit", "North", "--reset", "lead_time_days"]);
    assert_eq!(lead_time(), 21.0);
    assert_eq!(home.json(&["suppliers", "list"])[0]["items"], 2);
}

#[test]
fn a_wrong_edit_names_its_cause_and_changes_nothing() {
    let home = steady();
    for (set, cause) in
        [("moq=-1", "not below 0"), ("colour=red", "case_pack"), ("moq=many", "moq"), ("currency=XYZ", "GBP")]
    {
        assert_holds(&home.failing(2, &["items", "edit", "A", "--set", set])["error"], cause);
    }
    home.failing(1, &["items", "edit", "A", "Z", "--set", "moq=5"]);
    assert_eq!(items(&home.json(&["items", "list"])[0]["edited"]).len(), 0);
}

#[test]
fn a_price_break_lowers_the_cost_and_a_budget_is_kept_if_the_break_is_lost() {
    let home = steady();
    import(&home, "breaks.csv", "item,break qty,unit cost\nA,1,2.00\nA,30,1.00\n");
    let line = line(&home, "A");
    assert!(number(&line["quantity"]) >= 30.0);
    assert_eq!(line["cost"], line["quantity"]);
    assert_eq!(home.json(&["buy", "--budget", "29"])["cost"], 28.0);
}

#[test]
fn costs_in_another_currency_join_the_total_only_at_a_rate() {
    let home = home();
    import(&home, "sales.csv", weekly("item,week,units", 0..20, &["A,{},10", "B,{},10", "C,{},10"]));
    import(
        &home,
        "stock.csv",
        "item,on_hand,supplier,unit_cost,currency\nA,0,Home,1,GBP\nB,0,Home,1,GBP\nC,0,Away,10,USD\n",
    );
    let (order, each) = (home.json(&["buy"]), number(&line(&home, "A")["quantity"]));
    assert_eq!((number(&order["cost"]), text(&order["currency"])), (2.0 * each, "GBP"));
    assert_holds(&order["notes"], "No rate is known for USD");
    home.json(&["suppliers", "edit", "Away", "--set", "currency=usd", "--set", "rate=0.5"]);
    assert_eq!(home.json(&["buy"])["cost"], 7.0 * each);
    assert_holds(&line(&home, "C")["steps"], "at £5.00 each");
}

#[test]
fn cases_of_unknown_size_are_flagged_and_become_units_once_it_is_known() {
    let home = home();
    import(&home, "sales.csv", weekly("item,week,quantity,uom", 0..10, &["A,{},10,EA", "A,{},1,Case"]));
    assert_holds(&line(&home, "A")["flags"], "cases of unknown size");
    home.json(&["items", "edit", "A", "--set", "case_pack=12"]);
    assert_eq!(demand(&home, "A"), 220.0);
    assert_eq!(items(&line(&home, "A")["flags"]).len(), 0);
}

#[test]
fn every_import_lists_its_columns_and_warns_of_one_that_may_matter() {
    let home = steady();
    let file = home.file("stock.csv", "item,on_hand,colour,zorp qty\nA,5,red,7\nB,6,blue,2\n");
    let said = String::from_utf8(home.run(&["import", &file]).stderr).unwrap();
    assert!(said.contains("on_hand (stock on hand)") && said.contains("Ignored: colour, zorp qty."), "{said}");
    assert!(said.contains(r#"--ignore "zorp qty""#) && !said.contains(r#"--ignore "colour""#), "{said}");
    home.json(&["import", &file, "--ignore", "zorp qty"]);
    let next = import(&home, "next.csv", "item,on_hand,colour,zorp qty\nA,4,red,7\nB,6,blue,2\n");
    assert!(!next["warnings"].to_string().contains("zorp"), "{next}");
}
