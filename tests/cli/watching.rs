//! A watched folder takes next week's exports by itself.

use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::home::{Home, assert_holds, items, text};
use crate::planning::{demand, home, line, weekly};

fn sales(weeks: std::ops::Range<i64>, units: u32) -> String {
    weekly("item,week,units", weeks, &[&format!("A,{{}},{units}")])
}

/// Scans, and returns the folder as it then stands.
fn scan(home: &Home) -> Value {
    home.run(&["watch", "scan"]);
    home.json(&["watch", "list"])[0].clone()
}

#[test]
fn exports_are_taken_once_their_columns_are_settled_and_wait_if_they_would_change_much() {
    let home = home();
    let first = home.file("drop/1.csv", sales(0..10, 10));
    home.file("drop/2.csv", sales(10..11, 10));
    home.run(&["watch", "add", &home.path("drop")]);
    assert_holds(&scan(&home)["problems"], "Its columns are new");

    home.json(&["import", &first]);
    assert_eq!(items(&scan(&home)["waiting"]).len(), 0);
    assert_eq!(demand(&home, "A"), 110.0);
    home.file("drop/3.csv", sales(5..12, 10));
    scan(&home);
    assert_eq!(demand(&home, "A"), 120.0);

    let wrong = home.file("drop/4.csv", sales(5..13, 1));
    let folder = scan(&home);
    assert_holds(&folder["problems"], "70 units become 7");
    assert_eq!((items(&folder["waiting"]).len(), demand(&home, "A")), (1, 120.0));

    // What the planner took and then undid is not taken again.
    let report = home.json(&["import", &wrong]);
    home.json(&["demand", "undo", text(&report["data_imports"][0])]);
    assert_eq!((items(&scan(&home)["waiting"]).len(), demand(&home, "A")), (0, 120.0));
}

#[test]
fn an_old_count_in_the_folder_does_not_replace_a_newer_one() {
    let home = home();
    let old = std::fs::File::options().write(true).open(home.file("drop/old.csv", "item,on_hand\nA,9\n")).unwrap();
    old.set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
    home.json(&["import", &home.file("new.csv", "item,on_hand\nA,8\n")]);
    home.run(&["watch", "add", &home.path("drop")]);
    assert_holds(&scan(&home)["problems"], "older than the last import");
    assert_eq!(line(&home, "A")["position"], 8.0);
}
