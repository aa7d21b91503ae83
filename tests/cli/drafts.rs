//! Conversations about a draft: a follow-up changes what it speaks of, and keeps all else.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::home::{Home, assert_holds, each, items, read_lines, text};
use crate::planning::{number, of_item};
use crate::questions::{business, folders, holds, threads};

fn order(turn: &Value) -> &Value {
    &turn["orders"][0]["order"]
}

fn codes(turn: &Value) -> BTreeSet<&str> {
    each(&order(turn)["lines"], "item").into_iter().collect()
}

/// The first thing in which the last turn differs from what the case expects.
fn fault(expect: &Value, turns: &[Value]) -> Option<&'static str> {
    let turn = turns.last().unwrap();
    if expect["asks"] == true {
        return (turn["found"] == true).then_some("it should ask");
    }
    if turns.iter().any(|turn| turn["found"] == false) || order(turn).is_null() {
        return Some("it asks back");
    }
    let (card, request, cost) = (&turn["orders"][0], &order(turn)["request"], number(&order(turn)["cost"]));
    let is_same = |wanted: &str, field: &str| expect[wanted].as_f64() == request[field].as_f64();
    let quantities = || expect["quantities"].as_object().into_iter().flatten();
    let scale: f64 =
        items(&card["asked"]["scales"]).iter().filter(|it| it[0]["type"] == "all").map(|it| number(&it[1])).product();
    let before = turns.iter().rev().nth(1).and_then(|turn| order(turn)["cost"].as_f64());
    let shown = &each(&order(turn)["lines"], "item")[..card["shown"].as_u64().unwrap() as usize];
    let checks = [
        ("items", codes(turn) == items(&expect["items"]).iter().map(text).collect()),
        (
            "service",
            is_same("service", "service_level") || expect["service"].is_null() && !expect["direction"].is_null(),
        ),
        (
            "budget",
            is_same("budget", "budget")
                && (quantities().count() > 0 || expect["budget"].as_f64().is_none_or(|most| cost <= most)),
        ),
        ("lead time", is_same("lead_time_days", "lead_time_days")),
        ("until", expect["until"] == request["until"]),
        (
            "quantities",
            quantities()
                .all(|(code, units)| of_item(&order(turn)["lines"], code)["quantity"].as_f64() == units.as_f64()),
        ),
        ("scale", expect["scale"].as_f64().is_none_or(|wanted| (wanted - scale).abs() < 0.011)),
        ("smaller", expect["direction"] != "smaller" || before.is_none_or(|before| cost < before)),
        ("bigger", expect["direction"] != "bigger" || before.is_none_or(|before| cost > before)),
        ("why", expect["why"].as_str().is_none_or(|code| card["explains"] == true && shown.contains(&code))),
        ("total", expect["total"] != true || holds(text(&turn["answer"]), &json!(cost))),
    ];
    checks.into_iter().find(|(_, passes)| !passes).map(|(name, _)| name)
}

#[test]
fn conversations_that_were_written_blind_end_in_the_right_draft() {
    let mut failed = Vec::new();
    for folder in folders("drafts") {
        let cases = read_lines(&format!("{folder}/drafts.jsonl"));
        for (case, turns) in cases.iter().zip(threads(&business(&folder), &cases)) {
            failed.extend(fault(&case["expect"], &turns).map(|fault| format!("{fault}: {}", case["messages"])));
        }
    }
    assert_eq!(failed, [""; 0]);
}

#[test]
fn scopes_exclude_and_a_category_may_be_called_running() {
    let home = Home::sample();
    let (soccer, rest) = (home.ask("Draft a buy for soccer"), home.ask("Draft a buy for everything except soccer"));
    assert_eq!((codes(&soccer).len(), codes(&rest).len()), (7, 13));
    assert!(codes(&soccer).is_disjoint(&codes(&rest)));
    for turn in [home.ask("Draft a buy for soccer without the cleats"), home.follow_up(&soccer, "leave out the cleats")]
    {
        assert_eq!(Vec::from_iter(codes(&soccer).difference(&codes(&turn)).copied()), ["SKU-1045"]);
    }
    assert_eq!(codes(&home.ask("What should I buy for running?")), ["SKU-3020", "SKU-3021", "SKU-3022"].into());
    assert_eq!(codes(&home.ask("Order from Kit")).len(), 5);
}

#[test]
fn a_follow_up_keeps_the_budget_and_can_be_undone() {
    let home = Home::sample();
    let first = home.ask("Draft a buy for soccer within $8,000");
    let bold = home.follow_up(&first, "make it aggressive");
    assert!(number(&order(&bold)["cost"]) <= 8000.0 && codes(&bold) == codes(&first));
    assert_eq!(of_item(&order(&bold)["lines"], "SKU-1041")["service"], 0.95);
    let half = home.follow_up(&first, "halve it");
    assert!(
        (0.25..0.75).contains(&(number(&order(&half)["cost"]) / number(&order(&bold)["cost"]))),
        "{}",
        half["answer"]
    );
    assert_eq!(order(&home.follow_up(&first, "undo"))["cost"], order(&bold)["cost"]);
    assert!(number(&order(&home.follow_up(&first, "double it"))["cost"]) <= 8000.0);
}

#[test]
fn why_gives_the_working_and_the_total_is_the_whole_drafts() {
    let home = Home::sample();
    let first = home.ask("Draft a buy for SKU-1041");
    assert_holds(&home.follow_up(&first, "why?")["answer"], text(&order(&first)["lines"][0]["steps"][0]));
    let all = home.ask("What should I buy?");
    assert!(holds(text(&home.follow_up(&all, "what's the total?")["answer"]), &home.json(&["buy"])["cost"]));
}

#[test]
fn a_quantity_changes_the_line_and_never_a_memory() {
    let home = Home::sample();
    home.json(&["memory", "add", "I prefer six weeks of cover"]);
    let first = home.ask("Draft a buy for SKU-1041");
    assert_eq!(order(&home.follow_up(&first, "make it 300 units"))["lines"][0]["quantity"], 300.0);
    home.follow_up(&first, "ok thanks");
    assert_eq!(each(&home.json(&["memory", "list"]), "note"), ["I prefer six weeks of cover"]);

    let unclear = home.follow_up(&home.ask("Draft a buy for soccer"), "make it 300 units");
    assert_eq!((&unclear["found"], &unclear["proposals"]), (&json!(false), &json!([])));
    assert_holds(&unclear["answer"], "Which line");
}

#[test]
fn an_override_and_an_event_are_set_from_chat_and_undone() {
    let home = Home::sample();
    let total = || number(&home.json(&["forecast", "SKU-2011", "--horizon", "8"])[0]["total"]);
    let usual = total();
    let set = home.ask("Set the forecast for the family tent to 40 a week because of the festival");
    assert_eq!(total(), 320.0);
    home.follow_up(&set, "undo");
    assert_eq!(total(), usual);

    home.follow_up(&set, "Expect 50% more demand for Camping in the next 10 weeks");
    assert!((total() / usual - 1.5).abs() < 0.01);
    home.follow_up(&set, "undo that");
    assert_eq!((total(), home.json(&["events", "list"])), (usual, json!([])));
    home.ask("Will the family tent sell 40 a week?");
    assert_eq!(total(), usual);
}
