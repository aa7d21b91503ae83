//! A file changes only what it speaks of.

use crate::home::{assert_holds, each, items, text};
use crate::planning::{demand, home, import, line, monday, number, steady, weekly};

const BY_CATEGORY: &str = "item,category,week,units";
const BOTH: &[&str] = &["C,Coffee,{},10", "T,Tea,{},20"];

#[test]
fn a_second_warehouse_adds_to_the_first_and_each_is_counted_again_alone() {
    let home = steady();
    import(&home, "north.csv", "item,warehouse,on_hand,on_order\nA,North,5,1\n");
    import(&home, "south.csv", "item,warehouse,on_hand,on_order\nA,South,7,2\n");
    assert_eq!(line(&home, "A")["position"], 15.0);
    let report = import(&home, "north.csv", "item,warehouse,on_hand,on_order\nA,north,1,0\n");
    assert_holds(&report["warnings"], "5 on hand become 1");
    assert_eq!(line(&home, "A")["position"], 10.0);

    home.json(&["import", &home.file("shed.csv", "item,on_hand\nA,100\n"), "--location", "Shed"]);
    assert_eq!(line(&home, "A")["position"], 110.0);
    import(&home, "total.csv", "item,on_hand,on_order\nA,40,0\n");
    assert_eq!(line(&home, "A")["position"], 40.0);
}

#[test]
fn a_bare_count_keeps_the_terms_and_names_the_origin_of_each() {
    let home = steady();
    import(
        &home,
        "terms.csv",
        "item,on_hand,committed,supplier,unit_cost,lead_time_days\nA,9,4,North,2.5,28\nB,3,0,North,1,7\n",
    );
    import(&home, "count.csv", "item,on_hand\nA,2\n");
    let line = line(&home, "A");
    assert_eq!(
        (text(&line["supplier"]), number(&line["horizon_days"]), number(&line["position"])),
        ("North", 35.0, 2.0)
    );
    assert_eq!(number(&line["cost"]), 2.5 * number(&line["quantity"]));
    let origins = ["on_hand", "lead_time_days"].map(|term| text(&line["working"][term]["origin"]["file"]));
    assert_eq!(origins, ["count.csv", "terms.csv"]);
    assert_eq!(home.json(&["buy", "B"])["lines"][0]["position"], 3.0);
}

#[test]
fn one_categorys_week_leaves_the_others_as_they_were() {
    for (header, all, coffee) in
        [(BY_CATEGORY, BOTH, "C,Coffee,{},15"), ("item,week,units", &["C,{},10", "T,{},20"], "C,{},15")]
    {
        let home = home();
        import(&home, "all.csv", weekly(header, 0..10, all));
        import(&home, "coffee.csv", weekly(header, 9..10, &[coffee]));
        assert_eq!((demand(&home, "C"), demand(&home, "T")), (105.0, 200.0));

        // Nor is a week that it does not speak of taken as zero.
        let report = import(&home, "next.csv", weekly(header, 10..12, &[coffee]));
        assert_holds(&report["warnings"], "unknown, not as zero");
        assert_eq!(home.json(&["demand", "show", "T"])["row"]["periods"], 10);
    }
}

#[test]
fn an_item_that_a_whole_export_lacks_sold_nothing() {
    let home = home();
    let rows: Vec<String> = (0..20).map(|item| format!("P{item},{{}},10")).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    import(&home, "all.csv", weekly("item,week,units", 0..10, &rows));
    let report = import(&home, "again.csv", weekly("item,week,units", 9..11, &rows[1..]));
    assert_holds(&report["warnings"], "those sales are gone");
    assert_eq!(demand(&home, "P0"), 90.0);
    assert_eq!(home.json(&["demand", "show", "P0"])["row"]["periods"], 11);
}

#[test]
fn one_stores_sales_leave_the_others_and_a_store_that_lags_is_named() {
    let home = home();
    let header = "store,item,week,units";
    import(&home, "all.csv", weekly(header, 0..10, &["Bath,A,{},10", "York,A,{},1"]));
    import(&home, "york.csv", weekly(header, 9..11, &["York,A,{},2"]));
    assert_eq!(demand(&home, "A"), 113.0);
    assert_holds(&home.json(&["buy"])["notes"], "The sales of Bath end on 2026-03-15");
}

#[test]
fn monthly_history_and_then_weekly_files_are_planned_by_the_week() {
    let home = home();
    import(&home, "months.csv", "item,month,units\nA,2026-01,310\nA,2026-02,280\nA,2026-03,310\nA,2026-04,300\n");
    // The first of these weeks starts in April, whose last four days it takes over.
    let report = import(&home, "weeks.csv", weekly("item,week,units", 16..20, &["A,{},70"]));
    assert_holds(&report["warnings"], "now planned by week");
    assert_eq!(demand(&home, "A"), 1160.0 + 280.0);
    let forecast = &home.json(&["forecast", "--horizon", "1"])[0];
    assert_eq!(forecast["period"], "week");
    assert!((number(&forecast["total"]) - 70.0).abs() < 1.0, "{forecast}");
}

#[test]
fn a_back_dated_row_is_added_once_however_often_it_is_exported() {
    let home = home();
    let days = |from: i64, to: i64| -> String {
        (from..to)
            .map(|day| format!("A,{},10\n", monday(0).checked_add(jiff::Span::new().days(day)).unwrap()))
            .collect()
    };
    import(&home, "history.csv", format!("item,date,qty\n{}", days(0, 70)));
    import(&home, "week.csv", format!("item,date,qty\nA,2026-01-20,3\n{}", days(70, 77)));
    import(&home, "fortnight.csv", format!("item,date,qty\nA,2026-01-20,3\n{}", days(70, 84)));
    assert_eq!(demand(&home, "A"), 843.0);
}

#[test]
fn another_shop_with_other_columns_adds_and_the_same_shop_does_not() {
    let home = steady();
    import(&home, "same.csv", weekly("sku,week,quantity,channel", 10..21, &["A,{},10,web"]));
    assert_eq!(demand(&home, "A"), 210.0);
    let report = import(&home, "other.csv", weekly("item,week,units,till", 0..20, &["A,{},3,front"]));
    assert_holds(&report["warnings"], "another source");
    assert_eq!(demand(&home, "A"), 270.0);
}

#[test]
fn codes_that_a_spreadsheet_changed_are_matched_in_either_order_and_twins_stay_apart() {
    let sales = weekly("item,week,units", 0..8, &["00123,{},10", "ab-1,{},10", "x1,{},10", "X1,{},10"]);
    let stock = "item,on_hand\n123,7\nAB-1,8\nX1,9\n".to_owned();
    for files in [[&sales, &stock], [&stock, &sales]] {
        let home = home();
        import(&home, "first.csv", files[0]);
        assert_holds(&import(&home, "second.csv", files[1])["warnings"], "matches 2 codes");
        assert_eq!(each(&home.json(&["demand", "list"]), "item"), ["00123", "ab-1", "x1", "X1"]);
        assert_eq!(
            ["00123", "ab-1", "x1", "X1"].map(|item| number(&line(&home, item)["position"])),
            [7.0, 8.0, 0.0, 9.0]
        );
    }
}

#[test]
fn a_preview_says_what_is_replaced_and_how_the_order_list_moves_and_stores_nothing() {
    let home = steady();
    import(&home, "stock.csv", "item,on_hand,unit_cost\nA,5,£2.00\n");
    let outcome =
        home.json(&["import", "--preview", &home.file("count.csv", "item,on_hand\nA,500\n")])[0]["outcome"].clone();
    assert_holds(&outcome, "5 on hand become 500 (£10.00 to £1,000.00 at cost)");
    assert_holds(&outcome, "to 0 lines");
    assert_eq!(items(&home.json(&["demand", "imports"])).len(), 2);
}

#[test]
fn the_planning_indexes_are_derived_and_give_the_same_draft_when_they_are_damaged_or_gone() {
    let home = home();
    for week in 0..12 {
        import(&home, "rolling.csv", weekly(BY_CATEGORY, week..week + 8, BOTH));
    }
    let draft = home.json(&["buy"]);
    for name in ["ledger", "learned"] {
        let file = home.path(&format!("home/indexes/planning/{name}"));
        let mut bytes = std::fs::read(&file).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(home.json(&["buy"]), draft);
    }
    std::fs::remove_dir_all(home.path("home/indexes")).unwrap();
    assert_eq!((home.json(&["buy"]), demand(&home, "C")), (draft, 190.0));
}
