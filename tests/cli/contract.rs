//! What scripts rely on: fixed sentences, shapes and exit statuses.

use serde_json::json;

use crate::home::{Home, assert_holds, each, items, text};

const PRIYA: &str = r#"{"user_id":"priya"}"#;

#[test]
fn an_empty_home_gives_the_fixed_sentences() {
    let home = Home::empty();
    assert_eq!(home.text(&["tool", "call", "get_planner_policy"]), "No policy on file.");
    assert_eq!(home.text(&["tool", "call", "get_user_memory", PRIYA]), "No saved memories for user_id=priya.");
    assert_eq!(
        home.text(&["tool", "call", "get_research_papers", r#"{"user_query":"Q"}"#]),
        "No papers found for 'Q'."
    );
}

#[test]
fn the_sample_has_its_policy_memories_and_papers() {
    let home = Home::sample();
    home.json(&["sample"]);
    assert!(home.text(&["tool", "call", "get_planner_policy"]).contains("500"));
    let memories = home.text(&["tool", "call", "get_user_memory", PRIYA]);
    assert!(memories.starts_with("- ") && memories.contains("conservative") && memories.lines().count() == 2);

    let papers = home.text(&["tool", "call", "get_research_papers", r#"{"user_query":"optimization","top_k":3}"#]);
    let lines: Vec<&str> = papers.lines().collect();
    assert_eq!(lines[..2], ["3 papers retrieved for: 'optimization'", ""]);
    assert!(lines[2].starts_with("[1] ") && lines[3].starts_with("Abstract: ") && lines[4].starts_with("Score: "));
}

#[test]
fn the_sample_goes_in_one_step_and_leaves_what_the_planner_made() {
    let home = Home::sample();
    let priya = home.as_user("priya");
    let first = priya.json(&["memory", "list"])[0].clone();
    priya.json(&["memory", "edit", text(&first["id"]), "My own words."]);
    home.json(&["sample", "--remove"]);
    assert_eq!(each(&priya.json(&["memory", "list"]), "note"), ["My own words."]);
    assert_eq!(each(&home.json(&["planners"]), "id"), ["priya"]);
    assert_eq!(home.json(&["search", "bullwhip"]), json!({"hits": []}));
    assert_eq!(priya.json(&["list", "--in", "notes"]), json!([]));
    assert_eq!(home.json(&["policy", "show"])["text"], "");
}

#[test]
fn the_policy_in_force_is_verbatim_and_keeps_the_sample_out() {
    let home = Home::empty();
    let policy = "Never  exceed *the* budget.\n\n  <b>Ever.</b>";
    home.json(&["policy", "set", &home.file("old.txt", "An older policy on budgets.")]);
    assert_eq!(home.json(&["policy", "set", &home.file("new.txt", policy)])["text"], policy);
    assert_eq!(home.text(&["tool", "call", "get_planner_policy"]), policy);
    assert_eq!(each(&home.ask("What is the policy?")["citations"], "quote"), [policy]);
    assert_eq!(items(&home.json(&["policy", "history"])).len(), 2);
    assert_eq!(home.failing(1, &["sample"])["error"]["code"], "conflict");
}

#[test]
fn every_schema_is_closed_and_a_wrong_argument_is_named() {
    let home = Home::empty();
    for tool in items(&home.json(&["tool", "list"])) {
        assert_eq!(tool["parameters"]["additionalProperties"], false, "{tool}");
        assert!(text(&tool["description"]).len() > 20);
        assert_holds(&home.failing(2, &["tool", "call", text(&tool["name"]), r#"{"colour":1}"#]), "colour");
    }
    for (arguments, name) in [
        ("{}", "user_query"),
        (r#"{"user_query":7}"#, "user_query"),
        (r#"{"user_query":"a","top_k":0}"#, "top_k"),
        (r#"{"user_query":"a","retrieval_mode":"psychic"}"#, "retrieval_mode"),
    ] {
        assert_holds(&home.failing(2, &["tool", "call", "get_research_papers", arguments]), name);
    }
}

#[test]
fn a_wrong_call_is_2_and_a_failure_is_1() {
    let home = Home::empty();
    for call in [
        &["search"][..],
        &["search", "a", "--mode", "x"],
        &["ask", " "],
        &["ask", "a", "--agent", "x"],
        &["tool", "call", "x"],
    ] {
        assert_eq!(home.failing(2, call)["error"]["code"], "invalid_argument");
    }
    for call in [&["show", "x"][..], &["remove", "x"], &["memory", "remove", "x"], &["ask", "a", "--thread", "x"]] {
        assert_eq!(home.failing(1, call)["error"]["code"], "not_found");
    }
}

#[test]
fn asking_for_oracle_never_writes_to_sqlite_instead() {
    let home = Home::empty();
    home.with("ALMANAC_ORACLE_DSN", "localhost/x").failing(1, &["memory", "add", "I buy in cases"]);
    assert_eq!(home.json(&["memory", "list"]), json!([]));
}

#[test]
fn the_log_says_what_happened_without_the_planners_words() {
    let home = Home::sample();
    home.ask("papers on zeppelins");
    let logs = std::fs::read_dir(home.path("home/logs")).unwrap();
    let log: String = logs.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(log.contains("get_research_papers") && !log.contains("zeppelin"), "{log}");
}
