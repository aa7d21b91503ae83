//! Saving a memory says what will happen, and what it says is what the order list then does.

use almanac_scripted::{Response, Server};
use serde_json::{Value, json};

use crate::home::{Home, assert_holds, items, text};
use crate::model::on;
use crate::planning::{import, line, number, quantity, shop, weekly};

fn add(home: &Home, note: &str) -> Value {
    home.json(&["memory", "add", note])
}

fn cost(home: &Home) -> f64 {
    number(&home.json(&["buy"])["cost"])
}

fn reviewed(home: &Home, index: usize) -> Value {
    home.json(&["memory", "review"])["memories"][index].clone()
}

#[test]
fn saving_gives_the_reading_the_items_and_the_very_move_of_the_draft() {
    let home = shop();
    // The budget makes one line depend on another, and the last rule comes under it.
    for (note, covered) in
        [("Never order T2.", 1), ("My budget is £4,000.", 4), ("Never hold more than 1 week of cover on Running.", 2)]
    {
        let (before, tried) = (cost(&home), home.json(&["memory", "try", note]));
        let saved = add(&home, note);
        assert_eq!((&saved["enforced"], &saved["items"]), (&json!(true), &json!(covered)), "{saved}");
        assert_eq!(
            [number(&saved["impact"]["cost_before"]), number(&saved["impact"]["cost_after"])],
            [before, cost(&home)]
        );
        assert_eq!((&tried["reading"], &tried["impact"]), (&saved["reading"], &saved["impact"]));
    }
    let listed = home.json(&["memory", "list"]);
    assert_eq!((items(&listed).len(), &listed[0]["reading"]), (3, &json!("For the item T2: order nothing.")));

    let edited = home.json(&["memory", "edit", text(&listed[0]["id"]), "Call Acme before a big order."]);
    assert_eq!((&edited["enforced"], &edited["items"]), (&json!(false), &json!(0)));
    assert_eq!(
        (&edited["reading"], &edited["impact"]["cost_after"]),
        (&json!("Kept as advice, not enforced."), &json!(cost(&home)))
    );
}

#[test]
fn chat_says_the_same_and_warns_only_past_a_quarter() {
    let home = shop();
    let small = home.ask("Remember: never order R2 again");
    assert_holds(
        &small["answer"],
        "For the item R2: order nothing. Enforced on 1 item.\nMoves 1 line: the buy goes from £",
    );
    assert!(!text(&small["answer"]).contains("Warning"));
    assert_holds(
        &home.ask("Remember: never order Tents")["answer"],
        "Warning: this cuts the buy by more than a quarter.",
    );
    assert_holds(&home.ask("Remember that I look after the north")["answer"], "Kept as advice, not enforced.");
}

#[test]
fn each_memory_shows_what_it_moves_and_says_when_it_does_nothing() {
    let home = shop();
    let wanted = quantity(&home, "T1");
    add(&home, "Don't order T1 for the next two weeks.");
    let moved = reviewed(&home, 0)["impact"].clone();
    assert_eq!(moved["largest"], json!([{"item": "T1", "name": "Dome tent", "from": wanted, "to": 0.0}]));

    import(&home, "later.csv", weekly("item,week,units", 20..24, &["T1,{},100"]));
    let expired = reviewed(&home, 0);
    assert_eq!((&expired["enforced"], &expired["sentences"][0]["standing"]), (&json!(false), &json!("expired")));
    assert!(quantity(&home, "T1") > 0.0);

    let nothing = add(&home, "Never order kayaks.");
    assert_eq!((&nothing["enforced"], &nothing["sentences"][0]["standing"]), (&json!(false), &json!("covers_nothing")));
    assert_holds(&nothing["reading"], "kayaks");
}

#[test]
fn conflicts_are_found_by_rule_and_rules_that_go_together_are_left_alone() {
    for (older, newer, overlap) in [
        ("I prefer conservative buys.", "Use a 95% service level.", json!("contradiction")),
        ("Never hold more than 4 weeks of cover.", "Keep at least 6 weeks of cover.", json!("contradiction")),
        ("Never hold more than 8 weeks of cover.", "Keep at least 2 weeks of cover.", json!(null)),
        ("I prefer conservative buys.", "I prefer aggressive buys for Tents.", json!(null)),
        ("Never order T1.", "Never order T2.", json!(null)),
    ] {
        let home = shop();
        add(&home, older);
        assert_eq!(add(&home, newer)["proposal"]["offer"]["overlap"], overlap, "{older} / {newer}");
    }
}

#[test]
fn a_restored_memory_meets_its_replacement() {
    let home = shop();
    let older = add(&home, "I prefer conservative buys.");
    home.json(&["memory", "accept", text(&add(&home, "Use a 95% service level.")["proposal"]["id"])]);
    let restored = home.json(&["memory", "restore", text(&older["id"])]);
    assert_eq!(restored["proposal"]["offer"]["older"]["note"], "Use a 95% service level.");
    assert_holds(
        &reviewed(&home, 1)["sentences"][0]["warnings"],
        "always overruled by your preference: “I prefer conservative buys.”",
    );
}

#[test]
fn a_preference_that_the_policy_overrules_says_so_and_a_stricter_one_does_not() {
    let home = shop();
    home.json(&[
        "policy",
        "set",
        &home.file("p.txt", "Use a 97% service level for Tents. Never hold more than 8 weeks of cover."),
    ]);
    let warnings = |note| add(&home, note)["sentences"][0]["warnings"].clone();
    assert_holds(
        &warnings("Buy Tents conservatively."),
        "always overruled by the policy: “Use a 97% service level for Tents.”",
    );
    assert_holds(&warnings("I prefer aggressive buys."), "On 2 of its 4 items it is overruled by the policy");
    assert_eq!(warnings("Never hold more than 6 weeks of cover."), json!([]));

    assert_holds(
        &warnings("Keep 12 weeks of cover on R1."),
        "which overrules it: “Never hold more than 8 weeks of cover.”",
    );
    assert_eq!(reviewed(&home, 0)["sentences"][0]["standing"], "overruled");
    assert_holds(&home.json(&["memory", "list"])[0]["sentences"][0]["warnings"], "conflicts with the policy");
}

#[test]
fn the_nearest_rule_of_advice_is_enforced_by_a_yes_alone() {
    let home = shop();
    let saved = add(&home, "Never ever splurge on more than 50 units of T1");
    let (offer, nearest) = (text(&saved["rule_offers"][0]["id"]), &saved["sentences"][0]["suggestion"]);
    assert_eq!((&saved["enforced"], &nearest["source"]), (&json!(false), &json!("nearest")));
    let turn = home.ask("Remember: never ever splurge on more than 50 units of T2");
    assert_holds(&home.follow_up(&turn, "ok, thanks")["answer"], "It stays advice.");
    assert!(quantity(&home, "T1") > 50.0 && quantity(&home, "T2") > 50.0);
    home.json(&["memory", "accept", offer]);
    assert_eq!((quantity(&home, "T1"), cost(&home)), (50.0, number(&nearest["impact"]["cost_after"])));
}

#[test]
fn an_unsure_reading_waits_for_a_yes_and_is_advice_after_a_no() {
    for (answer, standing) in [("yes", "enforced"), ("no", "advice")] {
        let (home, before) = (shop(), cost(&shop()));
        let turn = home.ask("Remember: never order T1 until Dave agrees");
        assert_holds(&turn["answer"], "Not enforced until you say yes.");
        assert_eq!((cost(&home), &reviewed(&home, 0)["sentences"][0]["standing"]), (before, &json!("waiting")));
        home.follow_up(&turn, answer);
        assert_eq!(
            (cost(&home) != before, &reviewed(&home, 0)["sentences"][0]["standing"]),
            (answer == "yes", &json!(standing))
        );
    }
}

#[test]
fn a_models_rule_is_enforced_after_a_yes_and_then_without_the_model() {
    let proposal = json!({"effect": "service_level_percent", "value": 70, "items": ["tents"], "except": ["T2"]});
    let server = Server::start([Response::calls([("propose_rule", proposal)])]).unwrap();
    let home = shop();
    let turn = on(&home, &server).ask("Remember that canvas stock gives me the shivers, bar the ridge one");
    assert_eq!(server.chats()[0].said_by("user"), ["canvas stock gives me the shivers, bar the ridge one"]);
    assert_holds(
        &turn["answer"],
        "The language model proposes “For items in the category Tents except the item T2: 70% service.”",
    );
    assert_eq!(line(&home, "T1")["service"], 0.9);

    home.follow_up(&turn, "yes");
    assert_eq!([&line(&home, "T1")["service"], &line(&home, "T2")["service"]], [0.7, 0.9]);
    assert_eq!(home.json(&["memory", "list"])[0]["enforced"], true);
    home.follow_up(&turn, "undo");
    assert_eq!((&line(&home, "T1")["service"], items(&home.json(&["memory", "list"])).len()), (&json!(0.9), 1));
}

#[test]
fn a_model_that_fails_or_proposes_nonsense_leaves_the_memory_as_advice() {
    let proposing = |arguments| Response::calls([("propose_rule", arguments)]);
    for (response, warning) in [
        (Response::text("No rule."), ""),
        (Response::error(402, "No credit"), "No credit"),
        (proposing(json!({"effect": "never_order", "items": ["kayaks"]})), "matches “kayaks”"),
        (proposing(json!({"effect": "service_level_percent", "value": 140})), "A service level lies between"),
        (proposing(json!({"effect": "never_order", "when": "it rains"})), "unknown field `when`"),
    ] {
        let (home, server) = (shop(), Server::start([response]).unwrap());
        let output = on(&home, &server).run(&["memory", "add", "Canvas gives me the shivers."]);
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains(warning), "{output:?}");
        assert_eq!((server.chats().len(), home.json(&["memory", "offers"])), (1, json!([])));
        assert_eq!(home.json(&["memory", "list"])[0]["enforced"], false);
    }
}

#[test]
fn a_sentence_that_code_reads_goes_to_no_model() {
    let server = Server::start([]).unwrap();
    add(&on(&shop(), &server), "Never order T1.");
    assert_eq!(server.chats().len(), 0);
}

#[test]
fn readings_that_are_kept_give_way_to_new_data() {
    let home = shop();
    add(&home, "Never order kayaks.");
    for weeks in 10..20 {
        add(&home, &format!("Never hold more than {weeks} weeks of cover on T1."));
    }
    let database = rusqlite::Connection::open(home.path("home/almanac.db")).unwrap();
    let kept: String =
        database.query_row("SELECT content FROM settings WHERE name = 'readings'", [], |row| row.get(0)).unwrap();
    assert!(kept.contains("kayaks"));
    assert_eq!(home.json(&["memory", "list"])[0]["enforced"], false);
    import(&home, "kayaks.csv", weekly("item,name,week,units", 0..20, &["K1,Sea kayak,{},5"]));
    assert_eq!((&home.json(&["memory", "list"])[0]["enforced"], quantity(&home, "K1")), (&json!(true), 0.0));
}
