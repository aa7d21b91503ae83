//! A placed buy is on order until a file or a count holds it, and never counts twice.

use crate::home::{Home, assert_holds};
use crate::planning::{import, line, number, save, steady, weekly};

fn position(home: &Home) -> f64 {
    number(&line(home, "A")["position"])
}

#[test]
fn a_placed_buy_outlasts_a_count_that_says_nothing_of_orders_until_it_is_due() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,lead_time_days\nA,20,60\n");
    let (id, quantity) = save(&home);
    home.json(&["buys", "place", &id]);
    import(&home, "next.csv", weekly("item,week,units", 20..21, &["A,{},10"]));
    import(&home, "count.csv", "item,on_hand\nA,10\n");
    assert_eq!(position(&home), 10.0 + quantity);
    assert!(number(&line(&home, "A")["quantity"]) < 20.0);

    import(&home, "later-count.csv", "item,on_hand\nA,70\n");
    import(&home, "later.csv", weekly("item,week,units", 21..30, &["A,{},10"]));
    assert_eq!(position(&home), 70.0);
    assert_holds(&line(&home, "A")["steps"], "taken as received");
}

#[test]
fn a_buy_that_a_stock_file_has_on_order_counts_once_when_it_is_marked_as_placed() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,on_order\nA,5,0\n");
    let (id, quantity) = save(&home);
    import(&home, "stock.csv", format!("item,on_hand,on_order\nA,5,{quantity}\n"));
    home.json(&["buys", "place", &id]);
    assert_eq!(position(&home), 5.0 + quantity);
}

#[test]
fn a_buy_that_is_placed_after_a_file_without_it_still_counts() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,on_order\nA,5,2\n");
    let (id, quantity) = save(&home);
    import(&home, "stock.csv", "item,on_hand,on_order\nA,4,2\n");
    home.json(&["buys", "place", &id]);
    assert_eq!(position(&home), 6.0 + quantity);

    import(&home, "orders.csv", format!("item,quantity,due\nA,{quantity},2026-06-07\n"));
    assert_eq!(position(&home), 4.0 + quantity);
}

#[test]
fn erasing_the_planner_who_placed_a_buy_leaves_the_teams_position() {
    let home = steady();
    let priya = home.as_user("priya");
    let (id, quantity) = save(&priya);
    priya.json(&["buys", "place", &id]);
    priya.json(&["erase", "--yes"]);
    assert!(quantity > 0.0);
    assert_eq!(position(&home), quantity);
}

#[test]
fn a_stock_files_total_and_an_order_files_lines_are_the_same_goods() {
    let orders = "item,quantity,due\nA,30,2026-05-28\nA,500,2026-12-01\n";
    let stock = |on_order: u32| format!("item,on_hand,on_order\nA,5,{on_order}\n");
    for files in [[orders.to_owned(), stock(530)], [stock(530), orders.to_owned()]] {
        let home = steady();
        for (index, file) in files.iter().enumerate() {
            import(&home, &format!("{index}.csv"), file);
        }
        assert_eq!(position(&home), 35.0);
        // The earlier line has come in.
        import(&home, "next.csv", stock(500));
        assert_eq!(position(&home), 5.0);
    }
}

#[test]
fn one_suppliers_open_orders_leave_the_others_and_the_whole_book_closes_what_it_lacks() {
    let home = steady();
    let book = |rows: &str| format!("item,supplier,quantity,due\n{rows}");
    import(&home, "all.csv", book("A,North,7,2026-05-28\nB,South,9,2026-05-28\nC,South,1,2026-05-28\n"));
    import(&home, "south.csv", book("B,South,4,2026-05-29\n"));
    assert_eq!(["A", "B", "C"].map(|item| number(&line(&home, item)["position"])), [7.0, 4.0, 0.0]);
    import(&home, "all.csv", book("B,South,4,2026-05-29\nC,North,2,2026-05-30\n"));
    assert_eq!(position(&home), 0.0);
}
