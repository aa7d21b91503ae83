//! Lost sales, costs, locations, events and the replay.

use serde_json::Value;

use crate::home::{Home, assert_holds, each, items, text};
use crate::planning::{home, import, line, number, steady, weekly};

fn first(home: &Home, arguments: &[&str]) -> Value {
    home.json(&[&["buy"], arguments].concat())["lines"][0].clone()
}

#[test]
fn where_sales_are_lost_the_lead_times_demand_is_not_bought() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,lead_time_days\nA,0,56\n");
    let (waiting, lost) = (first(&home, &[]), first(&home, &["--lost-sales"]));
    assert!(number(&waiting["quantity"]) > 90.0 && (10.0..20.0).contains(&number(&lost["quantity"])), "{lost}");
    assert_holds(&waiting["flags"], "before they arrive");
    assert_holds(&lost["steps"], "80 sales to be lost before");
    assert_eq!(lost["arrives_on"], "2026-07-19");
}

#[test]
fn stock_is_projected_with_each_open_order_on_its_date() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,lead_time_days\nA,15,28\n");
    import(&home, "orders.csv", "item,quantity,due\nA,30,2026-06-15\n");
    let opened = &home.json(&["project", "A", "--lost-sales"])[0];
    let stock: Vec<f64> =
        items(&opened["projection"]).iter().map(|week| number(&week["stock_without_order"]).round()).collect();
    assert_eq!(stock[..7], [5.0, 0.0, 0.0, 20.0, 10.0, 0.0, 0.0]);
    assert_eq!(opened["line"]["runs_out_on"], "2026-06-04");
    assert_holds(&opened["line"]["proposals"], "pull forward the 30");
}

#[test]
fn costs_set_the_service_level_for_each_review_period() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,review_days,unit_cost,price\nA,0,14,52,61\n");
    let service = |arguments: &[&str]| (number(&first(&home, arguments)["service"]) * 1000.0).round();
    assert_eq!(service(&["--holding-cost", "0.5", "--shortage-cost", "3"]), 750.0);
    assert_eq!(service(&["--holding-rate", "0.5"]), 900.0);
    assert_eq!(home.run(&["buy", "--holding-cost", "1"]).status.code(), Some(2));
}

#[test]
fn weeks_out_of_stock_are_left_out_of_the_history() {
    let home = home();
    let header = "item,week,units,in_stock";
    let empty = weekly(header, 16..20, &["A,{},0,no"]).replace(&format!("{header}\n"), "");
    import(&home, "sales.csv", weekly(header, 0..16, &["A,{},10,yes"]) + &empty);
    assert!((number(&home.json(&["forecast", "--horizon", "1"])[0]["total"]) - 10.0).abs() < 0.5);
}

#[test]
fn each_location_has_its_own_line_and_a_transfer_is_proposed() {
    let home = home();
    import(&home, "sales.csv", weekly("store,item,week,units", 0..20, &["Bath,A,{},10", "York,A,{},100"]));
    import(&home, "stock.csv", "location,item,on_hand\nBath,A,500\nYork,A,0\nDepot,A,20\n");
    assert_eq!(
        (line(&home, "A")["position"].clone(), line(&home, "A")["quantity"].clone()),
        (520.0.into(), 0.0.into())
    );
    let lines = home.json(&["buy", "--per-location"])["lines"].take();
    let at = |location: &str| items(&lines).iter().find(|line| line["location"] == location).unwrap();
    assert_eq!(["Bath", "Depot"].map(|location| number(&at(location)["quantity"])), [0.0, 0.0]);
    assert!((300.0..360.0).contains(&number(&at("York")["quantity"])));
    assert_holds(&at("York")["proposals"], &format!("Move {} from Bath", number(&at("York")["quantity"])));
}

#[test]
fn an_uplift_and_a_seasons_end_move_the_forecast_until_they_are_removed() {
    let home = steady();
    let means = || -> Vec<f64> {
        items(&home.json(&["forecast", "--horizon", "3"])[0]["mean"]).iter().map(|mean| number(mean).round()).collect()
    };
    let fair = home.json(&[
        "events",
        "uplift",
        "Fair",
        "--for",
        "A",
        "--percent",
        "50",
        "--from",
        "2026-06-01",
        "--to",
        "2026-06-07",
    ]);
    assert_eq!(means(), [10.0, 15.0, 10.0]);
    assert_holds(&line(&home, "A")["steps"], "uplift of “Fair”");
    home.json(&["events", "remove", text(&fair["id"])]);

    home.json(&["events", "season-end", "Spring", "--on", "2026-05-31"]);
    assert_eq!(means(), [10.0, 0.0, 0.0]);
    assert_holds(&line(&home, "A")["held"]["reason"], "arrive on 2026-06-07, after the season");
    assert_holds(
        &home.failing(1, &["events", "season-end", "X", "--for", "laptops", "--on", "2026-05-31"])["error"],
        "laptops",
    );
}

#[test]
fn a_suppliers_closure_lengthens_the_horizon_and_gives_a_last_day_to_order() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,supplier\nA,0,North\n");
    import(&home, "suppliers.csv", "supplier,lead_time_days,closed from,closed to\nNorth,14,2026-06-10,2026-06-30\n");
    let line = line(&home, "A");
    assert_eq!((number(&line["horizon_days"]), text(&line["arrives_on"])), (42.0, "2026-06-07"));
    assert_holds(&line["steps"], "last day to order before that is 2026-05-26");
}

#[test]
fn a_new_item_takes_over_the_history_of_the_one_that_it_replaces() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand\nA,0\nB,0\n");
    let before = line(&home, "A")["quantity"].clone();
    home.json(&["items", "edit", "B", "--set", "replaces=A"]);
    assert_eq!((&line(&home, "B")["quantity"], number(&line(&home, "A")["quantity"])), (&before, 0.0));
    assert_holds(&line(&home, "A")["steps"], "Replaced by B");
}

#[test]
fn a_replay_sees_nothing_ahead_and_its_curve_trades_stock_for_fill() {
    let home = steady();
    let calm = home.json(&[
        "replay",
        "--weeks",
        "8",
        "--lost-sales",
        "--holding-cost",
        "0.2",
        "--shortage-cost",
        "1",
        "--curve",
    ]);
    assert_eq!(calm["baseline"]["fill_rate"], 1.0);
    assert!(number(&calm["fill_rate"]) > 0.95 && number(&calm["cost"]) < number(&calm["baseline"]["cost"]), "{calm}");
    let stock: Vec<f64> = items(&calm["curve"]).iter().map(|point| number(&point["average_stock"])).collect();
    assert!(stock.is_sorted() && stock[0] < stock[stock.len() - 1], "{stock:?}");

    // No order can have been placed for a jump in the last two weeks.
    import(&home, "jump.csv", weekly("item,week,units", 20..22, &["A,{},1000"]));
    let surprised = home.json(&["replay", "--weeks", "8", "--lost-sales"]);
    assert!(number(&surprised["fill_rate"]) < 0.06, "{surprised}");
    assert_holds(&home.failing(2, &["replay", "--weeks", "30"])["error"], "20 weeks at most");
}

#[test]
fn today_ranks_each_trouble_by_money_and_chat_gives_the_same() {
    let home = Home::empty();
    let rows = ["OUT,{},10", "SOON,{},10", "LATE,{},10", "MUCH,{},10", "FINE,{},10"];
    let header = "item,week,units";
    let gone = weekly(header, 0..12, &["DEAD,{},10"]).replace(&format!("{header}\n"), "");
    import(&home, "sales.csv", weekly(header, 0..40, &rows) + &gone);
    import(
        &home,
        "stock.csv",
        "item,on_hand,unit_cost\nOUT,0,1\nSOON,10,3\nLATE,60,1\nMUCH,760,1\nFINE,60,1\nDEAD,200,1\n",
    );
    import(&home, "orders.csv", "item,quantity,due\nLATE,40,2026-08-01\n");
    let concerns = home.json(&["today"])["concerns"].take();
    assert_eq!(each(&concerns, "item"), ["MUCH", "DEAD", "LATE", "SOON", "OUT"]);
    assert_eq!(each(&concerns, "kind"), ["excess", "dead", "overdue", "running_out", "out_of_stock"]);
    assert_holds(&concerns[2]["remedy"], "Chase the 40");

    let turn = home.ask("What needs my attention?");
    assert_eq!(each(&turn["tools"], "name"), ["get_attention_list"]);
    assert_holds(&turn["answer"], text(&concerns[0]["trouble"]));
    assert_eq!(items(&turn["tables"][0]["rows"]).len(), 5);
}
