use serde_json::{Value, json};

use crate::files::counts;
use crate::home::{Home, assert_holds, each, items};

fn paper(id: &str, text: &str) -> Value {
    json!({"id": id, "title": "Same title", "abstract": text})
}

#[test]
fn importing_twice_changes_nothing_and_a_correction_updates() {
    let home = Home::empty();
    let file = home.lines("p.jsonl", [paper("007", "Tents."), paper("7", "Tents.")]);
    assert_eq!(counts(&home.json(&["import", &file])), [2, 0, 0]);
    assert_eq!(counts(&home.json(&["import", &file])), [0, 0, 2]);
    assert_eq!(counts(&home.json(&["import", &home.lines("q.jsonl", [paper("7", "Kayaks.")])])), [0, 1, 0]);
    assert_eq!(each(&home.json(&["list"]), "id"), ["007", "7"]);
    assert_eq!(each(&home.json(&["search", "tents", "--mode", "keyword"])["hits"], "id"), ["007"]);
    assert_eq!(home.json(&["search", "canoe", "--mode", "vector"])["hits"][0]["id"], "7");
}

#[test]
fn a_bad_line_or_file_is_named_and_the_rest_is_imported() {
    let home = Home::empty();
    let file =
        home.file("p.jsonl", format!("{}\n{{oops\n{}\n{}\n", paper("a", "A."), paper("b", "B."), paper("a", "Other.")));
    let report = home.failing(1, &["import", &home.path("missing.csv"), &file]);
    assert_eq!(counts(&report), [2, 0, 0]);
    assert_holds(&report["problems"][0]["file"], "missing.csv");
    assert_holds(&report["problems"][1]["message"], "line 2");
    assert_holds(&report["problems"][2]["message"], "line 4");
    assert_eq!(home.json(&["show", "a"])["text"], "A.");
}

#[test]
fn notes_of_one_name_in_two_folders_are_both_kept() {
    let home = Home::empty();
    home.file("notes/a/todo.md", "Call the carrier.");
    home.file("notes/b/todo.md", "Count the tents.");
    assert_eq!(counts(&home.json(&["import", &home.path("notes")])), [2, 0, 0]);
    home.file("notes/b/todo.md", "Count the kayaks.");
    assert_eq!(counts(&home.json(&["import", &home.path("notes")])), [0, 1, 1]);
}

#[test]
fn a_hit_in_imported_conversations_is_one_turn() {
    let home = Home::empty();
    let turn = |id, text| json!({"id": id, "thread": "t", "date": "2024-05-08", "speaker": "Buyer", "text": text});
    home.json(&["import", &home.lines("c.jsonl", [turn("1", "The ferry strike delays us."), turn("2", "Lunch?")])]);
    assert_eq!(home.json(&["search", "ferry", "--in", "conversations"])["hits"][0]["id"], "1");
    assert_holds(&home.ask("What did we say about the ferry strike earlier?")["answer"], "2024-05-08");
}

#[test]
fn an_import_that_is_killed_while_embedding_resumes() {
    let home = Home::empty();
    let file = home
        .lines("p.jsonl", (0..400).map(|n| paper(&n.to_string(), &format!("Lot {n} holds tents, stoves and maps."))));
    let embedded = || items(&home.json(&["search", "tents", "--mode", "vector", "--top-k", "999"])["hits"]).len();
    assert_eq!(embedded(), 0);
    let mut import = home.command(&["import", &file]).spawn().unwrap();
    while embedded() == 0 {
        assert!(import.try_wait().unwrap().is_none_or(|status| status.success()));
    }
    import.kill().unwrap();
    import.wait().unwrap();
    assert_eq!(counts(&home.json(&["import", &file])), [0, 0, 400]);
    assert_eq!(embedded(), 400);
}

#[test]
fn several_processes_can_write_to_a_new_home_at_once() {
    let home = Home::empty();
    let imports: Vec<_> = (0..4)
        .map(|n| {
            home.command(&["import", &home.lines(&format!("{n}.jsonl"), [paper(&n.to_string(), "Tents.")])])
                .spawn()
                .unwrap()
        })
        .collect();
    assert!(imports.into_iter().all(|mut import| import.wait().unwrap().success()));
    assert_eq!(items(&home.json(&["search", "tents", "--mode", "keyword"])["hits"]).len(), 4);
}
