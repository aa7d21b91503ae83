//! Other embedding models, and words of time in a question.

use serde_json::json;

use crate::home::{Home, assert_holds, each, items};

fn library() -> Home {
    let home = Home::empty();
    let papers = [
        json!({"id": "old", "title": "Safety stock guards against late deliveries", "date": "1998-05-01"}),
        json!({"id": "new", "title": "Safety stock under uncertain lead times", "year": 2025}),
        json!({"id": "birds", "title": "The migration of penguins in winter", "date": "2025-02-01"}),
    ];
    home.json(&["import", &home.lines("papers.jsonl", papers)]);
    home
}

fn models_in(home: &Home) -> String {
    let database = rusqlite::Connection::open(home.path("home/almanac.db")).unwrap();
    database.query_row("SELECT group_concat(DISTINCT model_name) FROM passages", [], |row| row.get(0)).unwrap()
}

#[test]
fn a_changed_model_embeds_again_and_two_models_vectors_are_never_compared() {
    let home = library();
    let by_meaning = || home.json(&["search", "where do flightless birds go", "--mode", "vector"])["hits"].clone();
    let before = by_meaning();
    home.json(&["embedding", "use", "larger"]);
    assert_eq!(models_in(&home), "all-MiniLM-L12-v2");
    let after = by_meaning();
    assert!(after[0]["id"] == "birds" && after[0]["score"] != before[0]["score"]);

    // As if the change back had been cut short before anything was embedded.
    home.load_database("DELETE FROM settings WHERE name = 'search_model'");
    assert_eq!(items(&by_meaning()).len(), 0);
    assert_eq!(each(&home.json(&["search", "penguins"])["hits"], "id"), ["birds"]);
    home.json(&["doctor"]);
    assert_eq!(by_meaning(), before);
}

#[test]
fn a_folder_of_the_users_is_tried_before_it_is_chosen() {
    let home = library();
    home.file("empty/readme.txt", "Nothing here.");
    assert_holds(&home.failing(1, &["embedding", "use", &home.path("empty")])["error"], "tokenizer.json");
    assert_eq!(home.json(&["embedding", "list"])[0]["chosen"], true);

    let folder = almanac_engine::Places::find(None).unwrap().model;
    home.json(&["embedding", "use", folder.to_str().unwrap()]);
    assert!(models_in(&home).starts_with("own-"));
    assert_eq!(home.json(&["search", "flightless birds", "--mode", "vector"])["hits"][0]["id"], "birds");
}

#[test]
#[ignore = "downloads 480 MB; scripts/measure runs it"]
fn the_multilingual_model_finds_one_language_by_another() {
    let home = library();
    home.json(&["embedding", "use", "multilingual"]);
    for question in ["Wohin wandern Pinguine?", "企鹅冬天的迁徙"] {
        assert_eq!(each(&home.ask(question)["citations"], "id"), ["birds"]);
    }
}

#[test]
fn words_of_time_filter_papers_and_conversations() {
    let home = library();
    assert_eq!(each(&home.ask("Papers on safety stock since 2024")["citations"], "id"), ["new"]);
    assert_eq!(each(&home.ask("Any papers from 1998 about safety stock?")["citations"], "id"), ["old"]);
    let none = home.ask("Papers on penguins published before 2000");
    assert_eq!(none["found"], false);
    assert_holds(&none["answer"], "before 2000");

    let today = jiff::ZonedDateTime::now().date();
    let turns = [("recent", 7), ("early", 90)].map(|(id, days)| {
        let date = today.checked_sub(jiff::Span::new().days(days)).unwrap().to_string();
        json!({"id": id, "thread": id, "date": date, "speaker": "Priya", "text": format!("The tents shipped {days} days late.")})
    });
    home.json(&["import", &home.lines("turns.jsonl", turns)]);
    for question in ["What did we discuss last week about tents?", "What did we discuss last week?"] {
        assert_eq!(each(&home.ask(question)["citations"], "id"), ["recent"], "{question}");
    }
}
