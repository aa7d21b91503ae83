//! Forecasts, rules and order lists.

use serde_json::Value;

use crate::home::{Home, assert_holds, each, items, text};

/// Ten units a week for twenty weeks, to Sunday 2026-05-24.
fn steady_home(stock: &str) -> Home {
    let home = Home::empty().without_model();
    home.json(&["import", &home.file("sales.csv", weeks(0..20, 10))]);
    home.json(&["import", &home.file("stock.csv", stock)]);
    home
}

fn weeks(range: std::ops::Range<i64>, units: u32) -> String {
    let monday = |week: i64| jiff::civil::date(2026, 1, 5).checked_add(jiff::Span::new().weeks(week)).unwrap();
    let rows: String = range.map(|week| format!("A-1,=1+1,{},{units}\n", monday(week))).collect();
    format!("item,name,week,units\n{rows}")
}

const STOCK: &str = "item,on_hand,on_order,lead_time_days,review_days,moq,case_pack,unit_cost\nA-1,5,0,21,7,12,6,2.5\n";

fn line(home: &Home, item: &str) -> Value {
    home.json(&["buy", item])["lines"][0].clone()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_request_of_the_morning_cites_reports_policy_and_memory() {
    let turn = Home::sample().ask(
        "I'm planner with user_id=priya. Pull demand intel and draft a buy recommendation that respects my preferences.",
    );
    assert!(each(&turn["tools"], "name").contains(&"draft_buy_recommendation"));
    assert_holds(&turn["answer"], "most urgent");
    let sources = each(&turn["citations"], "source");
    assert!(sources.iter().filter(|source| **source == "demand").count() >= 2, "{sources:?}");
    assert!(each(&turn["citations"], "quote").contains(&"I prefer conservative buys."));
    assert_holds(&turn["citations"], "under 500 unique visitors, buy conservatively");
    assert_eq!(items(&turn["unverified"]).len(), 0);
}

#[test]
fn a_buy_and_its_research_are_asked_for_together() {
    let turn = Home::sample()
        .ask("What should I buy for the soccer range, and does the research support ordering this early?");
    assert_eq!(each(&turn["tools"], "name"), ["draft_buy_recommendation", "get_research_papers"]);
    assert_eq!(turn["tools"][1]["arguments"]["user_query"], "ordering this early");
}

#[test]
fn two_planners_get_different_drafts_each_for_a_stated_reason() {
    let home = Home::sample();
    let [priya, michael] = ["priya", "michael"].map(|planner| line(&home.as_user(planner), "SKU-1041"));
    assert!(number(&priya["quantity"]) < number(&michael["quantity"]));
    assert_eq!((number(&priya["service"]), number(&michael["service"])), (0.8, 0.95));
    assert_holds(&priya["steps"], "I prefer conservative buys.");
    assert_holds(&michael["steps"], "comparables average");

    let order = home.as_user("michael").json(&["buy"]);
    let overruled = items(&order["lines"]).iter().find(|line| !items(&line["overruled"]).is_empty()).unwrap();
    assert_eq!(overruled["service"], 0.8);
    assert_holds(&overruled["overruled"], "gives way to the policy");
}

#[test]
fn an_edited_preference_changes_the_next_draft_and_the_draft_says_so() {
    let home = Home::sample().as_user("priya");
    let before = line(&home, "SKU-1041");
    home.json(&["memory", "edit", text(&home.json(&["memory", "list"])[0]["id"]), "I prefer a 99% service level."]);
    let after = home.json(&["buy", "SKU-1041"]);
    assert!(number(&after["lines"][0]["quantity"]) > number(&before["quantity"]));
    assert_holds(&after["notes"][0], "“I prefer a 99% service level.” now applies");
}

#[test]
fn a_sentence_becomes_rules_only_if_all_of_it_is_understood() {
    let home = Home::sample();
    for (sentence, readings) in [
        ("Be aggressive on tents.", &["For items with “tents” in their name: aggressive stance (95% service)."][..]),
        ("Never hold more than six weeks of cover.", &["For all items: at most 6 weeks of cover."]),
        ("Keep spending under $20,000 per order.", &["For all items: a budget of 20,000.00."]),
        ("Use a 97.5% service level for Ball Works.", &["For the supplier Ball Works: 97.5% service."]),
        (
            "Buy conservatively for Camping, and aggressively for Soccer.",
            &[
                "For the category Camping: conservative stance (80% service).",
                "For the category Soccer: aggressive stance (95% service).",
            ],
        ),
        (
            "With fewer than 8 weeks of history, buy cautiously.",
            &["For all items, if the history is under 8 weeks: conservative stance (80% service)."],
        ),
        (
            "If an item's peak hour is after 18:00 UTC, run an evening promotion.",
            &["For all items, if the peak hour is after 18:00: evening promotion."],
        ),
        ("Weeks of cover must not exceed 6.", &["For all items: at most 6 weeks of cover."]),
        ("Maximum cover is 12 weeks.", &["For all items: at most 12 weeks of cover."]),
        ("Keep my orders under $5,000.", &["For all items: a budget of 5,000.00."]),
        ("Keep orders under 5,000.", &[]),
        ("Keep at least 4 weeks of cover.", &["For all items: at least 4 weeks of cover on the shelf."]),
        ("Don't be aggressive.", &[]),
        (
            "Buy aggressively, except for tents.",
            &["For all items except items with “tents” in their name: aggressive stance (95% service)."],
        ),
        ("Buy aggressively when it feels right.", &[]),
        ("Buy aggressively for laptops.", &[]),
        ("Should we buy conservatively?", &[]),
    ] {
        let policy = home.json(&["policy", "set", &home.file("policy.txt", sentence)]);
        assert_eq!(each(&policy["rules"], "reading"), readings, "{sentence}");
        assert_eq!(items(&policy["advice"]).len(), usize::from(readings.is_empty()));
    }
}

#[test]
fn a_line_follows_the_forecast_the_position_and_the_cases() {
    let home = steady_home(STOCK);
    let forecast = &home.json(&["forecast", "A-1", "--horizon", "4"])[0];
    assert_eq!(items(&forecast["mean"]).len(), 4);
    assert!((number(&forecast["total"]) - 40.0).abs() < 1.0, "{forecast}");
    let line = line(&home, "A-1");
    assert_eq!((number(&line["target"]), number(&line["position"])), (number(&forecast["target"]).round(), 5.0));
    assert_eq!(number(&line["quantity"]), ((number(&line["target"]) - 5.0) / 6.0).ceil() * 6.0);
    assert_eq!(home.json(&["buy", "--budget", "50"])["lines"][0]["quantity"], 18.0);

    assert_holds(&home.failing(1, &["buy", "B-2"])["error"], "no item 'B-2'");
    assert_holds(&home.failing(2, &["forecast", "--horizon", "4", "--service", "90"])["error"], "such as 0.9");
}

#[test]
fn a_placed_buy_is_not_bought_again_and_is_scored_by_later_sales() {
    let home = steady_home(STOCK);
    let order = home.json(&["buy", "--save"]);
    let (id, quantity) = (text(&order["saved"]), number(&order["lines"][0]["quantity"]));
    home.json(&["buys", "place", id]);
    assert_eq!(line(&home, "A-1")["quantity"], 0.0);
    assert_holds(&home.json(&["buys", "show", id])["summary"], "Not scored yet");
    home.as_user("michael").failing(1, &["buys", "show", id]);

    home.json(&["import", &home.file("later.csv", weeks(20..26, 30))]);
    let score = &home.json(&["buys", "show", id])["scores"][0];
    assert_eq!((number(&score["sold"]), number(&score["left"])), (120.0, 5.0 + quantity - 120.0));
    home.json(&["import", &home.file("stock.csv", STOCK.replace("A-1,5", "A-1,3"))]);
    assert_eq!(line(&home, "A-1")["position"], 3.0);
}

#[test]
fn overrides_survive_the_next_import() {
    let home = steady_home(STOCK);
    home.json(&["demand", "override", "A-1", "--forecast", "100", "--reason", "A new customer"]);
    home.json(&["import", &home.file("later.csv", weeks(20..23, 10))]);
    assert!((number(&home.json(&["forecast", "--horizon", "2"])[0]["total"]) - 200.0).abs() < 1e-6);
    assert_holds(&line(&home, "A-1")["steps"], "A new customer");
    home.json(&["demand", "override", "A-1", "--discontinued"]);
    assert_eq!(line(&home, "A-1")["quantity"], 0.0);
}

#[test]
fn an_exported_name_that_starts_with_an_equals_sign_stays_text() {
    let home = steady_home(STOCK);
    home.json(&["buy", "--export", &home.path("order.csv")]);
    let exported = std::fs::read_to_string(home.path("order.csv")).unwrap();
    assert!(exported.contains("'=1+1") && !exported.contains(",=1+1"), "{exported}");
    home.json(&["buy", "--export", &home.path("order.xlsx")]);
    assert!(std::fs::read(home.path("order.xlsx")).unwrap().starts_with(b"PK"));
    assert_holds(&home.failing(2, &["buy", "--export", &home.path("order.pdf")])["error"], ".xlsx or .csv");
}
