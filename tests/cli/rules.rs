//! Rules as buyers word them, by what they do to the order list.

use serde_json::Value;

use crate::home::{Home, assert_holds, each, items, read_lines, shared, text};
use crate::planning::{home, import, monday, number, of_item, weekly};
use crate::wholesaler::wholesaler;

const CODES: [&str; 4] = ["K1", "K2", "C1", "C2"];

/// K1 sells 100 a week, K2 20, C1 10 and C2 5, to Sunday 2026-05-24. The horizon is three weeks, and the shelves are empty.
fn shop() -> Home {
    let home = home();
    let rows = ["K1,{},100,10", "K2,{},20,10", "C1,{},10,5", "C2,{},5,2"];
    import(&home, "sales.csv", weekly("item,date,units,price", 0..20, &rows) + "C2,2026-05-24,0,2\n");
    let stock = "item,name,category,supplier,on_hand,lead_time_days,case_pack,unit_cost
K1,Enamel mug,Kitchen,Acme Metal,0,14,1,2
K2,Frying pan,Kitchen,Acme Metal,0,14,4,2
C1,Ridge tent,Camping,Birch Outdoor,0,14,1,2
C2,New seasonal lantern,Camping,Birch Outdoor,0,14,1,2
";
    import(&home, "stock.csv", stock);
    home
}

fn figures(order: &Value, field: &str) -> [f64; 4] {
    CODES.map(|code| number(&of_item(&order["lines"], code)[field]))
}

/// The draft under one memory.
fn under(home: &Home, note: &str) -> Value {
    under_with(home, note, &[])
}

fn under_with(home: &Home, note: &str, flags: &[&str]) -> Value {
    let saved = home.json(&["memory", "add", note]);
    let order = home.json(&[&["buy"], flags].concat());
    home.json(&["memory", "remove", text(&saved["id"])]);
    order
}

fn set_policy(home: &Home, policy: &str) -> Value {
    home.json(&["policy", "set", &home.file("policy.txt", policy)])
}

#[test]
fn a_rule_moves_its_own_lines_and_no_others_and_says_so_on_them() {
    let home = shop();
    let usual = figures(&home.json(&["buy"]), "quantity");
    for (note, line, quantity, step) in [
        ("Remember: never order C1 again", 2, 0.0, "order nothing"),
        ("Don't reorder tents until July.", 2, 0.0, "order nothing"),
        ("No tents may be ordered for delivery after 1 June.", 2, 0.0, "would arrive after 2026-06-01"),
        ("Keep at least 4 weeks of cover on K1.", 0, 700.0, "Target: 700, for at least 4 weeks of cover"),
        ("I prefer six weeks of cover on mugs.", 0, 600.0, "Target: 600, for a target of 6 weeks"),
        ("Never hold more than 2 weeks of mugs.", 0, 200.0, "The cap on cover allows 200"),
        ("Carry one week of safety stock on K1.", 0, 400.0, "1 week of safety stock"),
        ("Safety stock for K1 is 30 units.", 0, 330.0, "30 units of safety stock"),
        ("Keep at least 250 units of K1 on hand.", 0, 550.0, "at least 250 units on the shelf"),
        ("Never hold more than 120 units of K1.", 0, 120.0, "at most 120 units in stock"),
        ("Order K2 in multiples of 50.", 1, 100.0, "to 100 by a rule"),
        ("Order at least 30 cases of K2.", 1, 120.0, "at least 30 cases"),
        ("Never order more than 50 units of K2.", 1, 48.0, "to 48 by a rule"),
        ("No line should be worth more than 300.", 0, 150.0, "to 150 by a rule"),
        ("Skip any line worth less than 50.", 3, 0.0, "skip a line worth under 50"),
        ("Don't reorder anything that sells fewer than 8 a week.", 3, 0.0, "sales are 5 a week"),
    ] {
        let (order, mut expected) = (under(&home, note), usual);
        expected[line] = quantity;
        assert_eq!(figures(&order, "quantity"), expected, "{note}");
        assert_holds(&of_item(&order["lines"], CODES[line])["steps"], step);
    }
}

#[test]
fn the_sentences_that_were_misread_are_obeyed() {
    let home = shop();
    let usual = home.json(&["buy"]);
    let classes = CODES.map(|code| text(&of_item(&usual["lines"], code)["class"]).to_owned());
    assert_eq!(classes, ["A", "A", "C", "C"]);
    assert_eq!(figures(&under(&home, "Use a 98% service level for A items"), "service"), [0.98, 0.98, 0.9, 0.9]);
    for note in ["Always keep 2 weeks of stock", "Order when stock is below 2 weeks."] {
        assert_eq!(figures(&under(&home, note), "quantity"), [500.0, 100.0, 50.0, 25.0], "{note}");
    }
    for remark in [
        "I used to buy aggressively",
        "Orders under $500 go to Birch Outdoor",
        "Dave prefers 8 weeks of cover.",
        "Maybe we should stop buying tents.",
        "Should we keep 9 weeks of cover?",
        "The Acme contract says that the lead time is 60 days.",
        "Buy new items aggressively.",
        "Buy seasonal items aggressively.",
        "Never order tents after 1 July.",
    ] {
        assert_eq!(figures(&under(&home, remark), "quantity"), figures(&usual, "quantity"), "{remark}");
    }
    let unknown = home.json(&["memory", "add", "Never order Widgets."]);
    assert_eq!(unknown["enforced"], false);
    assert_holds(&unknown["reading"], "Widgets");
}

#[test]
fn new_and_seasonal_items_are_known_by_their_sales() {
    let home = home();
    let sold = |item: &str, week: i64, units: i64| format!("{item},{},{units}\n", monday(week));
    let mut sales = "item,week,units\n".to_owned();
    for week in -90..20_i64 {
        sales += &sold("S1", week, if week.rem_euclid(52) < 12 { 60 } else { 10 });
        sales += &sold("S2", week, 20 + week.rem_euclid(3));
        if week >= 14 {
            sales += &sold("S3", week, 30);
        }
    }
    import(&home, "sales.csv", sales);
    let order = under(&home, "Be conservative with seasonal items, and use 97% service for new items.");
    assert_eq!(["S1", "S2", "S3"].map(|code| number(&of_item(&order["lines"], code)["service"])), [0.8, 0.9, 0.97]);
}

#[test]
fn the_policys_default_gives_way_to_a_preference_and_its_rules_do_not() {
    let home = shop();
    set_policy(&home, "The default service level is 92%. Tents must be bought at a 99% service level.");
    assert_eq!(figures(&home.json(&["buy"]), "service"), [0.92, 0.92, 0.99, 0.92]);
    let order = under(&home, "I prefer conservative buys.");
    assert_eq!(figures(&order, "service"), [0.8, 0.8, 0.99, 0.8]);
    assert_holds(&of_item(&order["lines"], "K1")["overruled"], "the policy's default");

    set_policy(&home, "Service levels must not fall below 93%. Safety stock must be at least two weeks for mugs.");
    assert_eq!(figures(&under(&home, "Run Camping at 85% and pans at 97%."), "service")[1..], [0.97, 0.93, 0.93]);
    assert_eq!(figures(&under(&home, "Never hold more than 4 weeks of cover."), "quantity")[0], 500.0);
}

#[test]
fn rules_on_lead_times_and_reviews_set_the_horizon_and_take_their_turn_with_the_request() {
    let home = shop();
    let horizons = |note: &str, flags: &[&str]| figures(&under_with(&home, note, flags), "horizon_days");
    assert_eq!(horizons("Acme's lead time is really 35 days.", &[]), [42.0, 42.0, 21.0, 21.0]);
    assert_eq!(horizons("Birch is always two weeks late.", &[]), [21.0, 21.0, 35.0, 35.0]);
    assert_eq!(horizons("I order from Birch once a month.", &[]), [21.0, 21.0, 44.0, 44.0]);
    assert_eq!(horizons("Birch is always two weeks late.", &["--lead-time", "7"]), [14.0; 4]);
    set_policy(&home, "Add 3 days to the lead time for Acme.");
    assert_eq!(figures(&home.json(&["buy", "--lead-time", "7"]), "horizon_days"), [17.0, 17.0, 14.0, 14.0]);
}

#[test]
fn rules_on_demand_change_one_planners_forecast_while_they_last() {
    let home = shop();
    let expected = |order: &Value| {
        CODES.map(|code| number(&of_item(&order["lines"], code)["working"]["basis"]["forecast"]["expected"]).round())
    };
    assert_eq!(expected(&under(&home, "Mugs will double in the week of 1 June.")), [400.0, 60.0, 30.0, 15.0]);
    let replaced = under(&home, "C2 replaces C1, use its history.");
    assert_eq!(figures(&replaced, "quantity")[2], 0.0);
    assert_eq!(number(&of_item(&replaced["lines"], "C2")["working"]["basis"]["forecast"]["expected"]).round(), 45.0);
    assert_eq!(expected(&home.json(&["buy"])), [300.0, 60.0, 30.0, 15.0]);

    let spiked = crate::planning::home();
    import(
        &spiked,
        "sales.csv",
        weekly("item,date,units", 0..20, &["A,{},10"]) + "A,2026-05-13,6000\nA,2026-05-24,0\n",
    );
    let quantity = |order: Value| number(&order["lines"][0]["quantity"]);
    assert!(quantity(spiked.json(&["buy"])) > 100.0);
    assert!(quantity(under(&spiked, "Ignore one-off orders over 5,000 units when forecasting.")) < 50.0);
}

#[test]
fn an_order_that_is_too_small_is_held_and_one_that_is_large_is_flagged() {
    let home = shop();
    let usual = figures(&home.json(&["buy"]), "quantity");
    let small = under(&home, "Birch's minimum order is £200.");
    assert_eq!(figures(&small, "quantity"), [usual[0], usual[1], 0.0, 0.0]);
    assert_eq!(number(&of_item(&small["lines"], "C1")["held"]["quantity"]), usual[2]);
    assert_holds(&small["notes"], "The order to Birch Outdoor comes to");
    assert_eq!(number(&under_with(&home, "Birch's minimum order is £200.", &["C1"])["lines"][0]["quantity"]), usual[2]);

    let large = under(&home, "Any purchase order over £500 needs the director's approval.");
    assert_eq!(figures(&large, "quantity"), usual);
    assert_eq!(
        CODES.map(|code| of_item(&large["lines"], code)["flags"].to_string().contains("Needs approval")),
        [true, true, false, false]
    );
}

#[test]
fn a_budget_holds_for_its_own_items_and_a_months_counts_what_was_placed() {
    let home = shop();
    let usual = home.json(&["buy"]);
    let costs = figures(&under(&home, "Don't spend more than £300 with Acme."), "cost");
    assert!(
        (290.0..=300.0).contains(&(costs[0] + costs[1])) && costs[2..] == figures(&usual, "cost")[2..],
        "{costs:?}"
    );
    let costs = figures(&under(&home, "No single purchase order may exceed £60."), "cost");
    assert!(
        costs[0] + costs[1] <= 60.0 && costs[2] + costs[3] <= 60.0 && costs.iter().sum::<f64>() > 100.0,
        "{costs:?}"
    );

    let placed = home.json(&["buy", "K1", "--save"]);
    home.json(&["buys", "place", text(&placed["saved"])]);
    let budget = number(&placed["cost"]) + 50.0;
    let order = under(&home, &format!("Total purchases must not exceed £{budget} per month."));
    assert!((40.0..=50.0).contains(&number(&order["cost"])), "{}", order["cost"]);
    assert_holds(&order["notes"], "were placed this month");
}

#[test]
fn a_quantity_set_by_hand_breaks_a_rule_in_plain_sight() {
    let order = under_with(&shop(), "Never order tents.", &["--set", "C1=12"]);
    assert_eq!(figures(&order, "quantity")[2], 12.0);
    assert_holds(&of_item(&order["lines"], "C1")["overruled"], "Broken by hand");
}

#[test]
fn a_buy_until_a_day_ends_each_horizon_there_and_orders_nothing_that_comes_later() {
    let home = shop();
    assert_eq!(figures(&home.json(&["buy", "--until", "2026-08-02"]), "horizon_days"), [70.0; 4]);
    let too_soon = home.json(&["buy", "--until", "2026-06-01"]);
    assert_eq!(figures(&too_soon, "quantity"), [0.0; 4]);
    assert_holds(&too_soon["lines"][0]["flags"], "it would arrive on 2026-06-07");
}

/// See `tests/rules/README.md`.
#[test]
fn each_sentence_of_the_blind_sets_is_read_as_it_is_pinned() {
    let mut wrong = Vec::new();
    for set in ["garden", "motor", "health", "pools"] {
        let (home, folder) = (home(), format!("{}/../../../tests/rules/{set}", env!("CARGO_MANIFEST_DIR")));
        home.json(&["import", &format!("{folder}/sales.csv.gz"), &format!("{folder}/stock.csv")]);
        let cases = ["sentences", "variants"].map(|file| read_lines(&format!("{folder}/{file}.jsonl"))).concat();
        let policy = set_policy(&home, &Vec::from_iter(cases.iter().map(|case| text(&case["text"]))).join("\n\n"));
        for case in &cases {
            let its_own = items(&policy["rules"]).iter().filter(|rule| rule["sentence"] == case["text"]);
            let rules: Vec<&Value> = its_own.map(|rule| &rule["reading"]).collect();
            if rules != Vec::from_iter(items(&case["rules"])) {
                wrong.push(format!("{}: {rules:?}", case["text"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_sentence_takes_its_items_from_the_one_before_it() {
    let (home, folder) = (home(), format!("{}/../../../tests/rules/health", env!("CARGO_MANIFEST_DIR")));
    home.json(&["import", &format!("{folder}/sales.csv.gz"), &format!("{folder}/stock.csv")]);
    let saved = home.json(&["memory", "add", "kombucha is short dated!! 21 days stock max"]);
    assert_holds(&saved["reading"], "For the item TD304: at most 3 weeks of cover.");
}

#[test]
fn a_category_that_is_also_a_verb_is_the_scope_of_its_rule() {
    let saved = Home::sample().json(&["memory", "add", "Running deserves a 95% service level"]);
    assert_eq!(saved["items"], 3, "{saved}");
}

#[test]
fn the_wholesalers_rules_are_enforced_and_its_remarks_are_not() {
    let (Some(home), Some(file)) = (wholesaler("2011-10-02"), shared("wholesaler/sentences.jsonl")) else { return };
    let cases = read_lines(&file);
    let policy = set_policy(&home, &Vec::from_iter(cases.iter().map(|case| text(&case["text"]))).join("\n\n"));
    let enforced = each(&policy["rules"], "sentence");
    let (remarks, rules): (Vec<&Value>, Vec<&Value>) = cases.iter().partition(|case| case["means"] == "advice");
    assert!(remarks.iter().all(|case| !enforced.contains(&text(&case["text"]))));
    // The others name what the files do not have, or ask for what no rule can do.
    assert_eq!((rules.iter().filter(|case| enforced.contains(&text(&case["text"]))).count(), rules.len()), (44, 51));
}
