//! The program is killed at seeded moments. Each time the home opens, what was acknowledged is there, and the indexes
//! agree with the records.

use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::{Duration, Instant};

use almanac_scripted::Response;
use serde_json::{Value, json};

use crate::home::{Home, each, items, text};
use crate::model::{chatting, on};

/// For each of five kinds of work.
const KILLS: usize = 40;

/// Kills runs anywhere within the time that a whole one takes.
struct Killer {
    random: fastrand::Rng,
    whole: Duration,
    kills: usize,
}

impl Killer {
    fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), whole: Duration::MAX, kills: 0 }
    }

    fn is_done(&self) -> bool {
        self.kills == KILLS
    }

    /// What the run acknowledged, if it ended first. The very first is left to end, to learn how long one takes.
    fn run(&mut self, home: &Home, arguments: &[&str]) -> Option<Value> {
        let printed = std::fs::File::create(home.path("printed")).unwrap();
        let mut command = home.command(&[&["--json"], arguments].concat());
        let mut child = command.stdout(printed).stderr(Stdio::null()).spawn().unwrap();
        let (start, share) = (Instant::now(), self.random.f64() * 1.1);
        while child.try_wait().unwrap().is_none() && start.elapsed().as_secs_f64() < self.whole.as_secs_f64() * share {
            std::thread::sleep(Duration::from_micros(200));
        }
        child.kill().unwrap();
        match child.wait().unwrap().code() {
            None => self.kills += 1,
            Some(status) => {
                assert_eq!(status, 0, "{arguments:?}: {:?}", std::fs::read_to_string(home.path("printed")));
                self.whole = start.elapsed();
            }
        }
        serde_json::from_slice(&std::fs::read(home.path("printed")).unwrap()).ok()
    }
}

/// `word` stands in every document of the collection.
#[track_caller]
pub fn assert_sound(home: &Home, collection: &str, word: &str) {
    let listed = home.json(&["list", "--in", collection]);
    let found = home.json(&["search", word, "--in", collection, "--mode", "keyword", "--top-k", "10000"]);
    assert_eq!(BTreeSet::from_iter(each(&listed, "id")), BTreeSet::from_iter(each(&found["hits"], "id")));
    let database = rusqlite::Connection::open(home.path("home/almanac.db")).unwrap();
    assert_eq!(database.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
}

#[test]
fn during_an_import() {
    let mut killer = Killer::new(1);
    while !killer.is_done() {
        let home = Home::empty().without_model();
        let file =
            home.lines("a.jsonl", (0..260).map(|n| json!({"id": n, "title": format!("Tent {n}"), "year": 2020})));
        let acknowledged = killer.run(&home, &["import", &file]);
        assert_sound(&home, "papers", "tent");
        let again = home.json(&["import", &file]);
        assert_eq!(again["added"].as_u64().unwrap() + again["unchanged"].as_u64().unwrap(), 260);
        assert!(acknowledged.is_none() || again["unchanged"] == 260);
    }
}

#[test]
fn during_memory_edits() {
    let (home, mut killer) = (Home::empty().without_model(), Killer::new(2));
    let first = home.json(&["memory", "add", "Edit 0"]);
    let (id, mut acknowledged) = (text(&first["id"]), Vec::new());
    for note in (1..).map(|round| format!("Edit {round}")) {
        acknowledged.extend(killer.run(&home, &["memory", "edit", id, &note]).map(|_| note));
        let history = home.json(&["memory", "history", id]);
        assert!(acknowledged.iter().all(|note| each(&history, "note").contains(&note.as_str())));
        assert_eq!(each(&home.json(&["memory", "list"]), "note"), each(&history, "note")[items(&history).len() - 1..]);
        if killer.is_done() {
            break;
        }
    }
}

#[test]
fn during_a_streamed_answer() {
    let server = chatting(|_| {
        let start = Response::stream().say("Tents sell ").pause(Duration::from_millis(100));
        start.say("in May [1].").finish("stop").done()
    });
    let (home, mut killer) = (on(&Home::empty().without_model(), &server), Killer::new(3));
    home.json(&["import", &home.lines("a.jsonl", [json!({"title": "Tents", "abstract": "Tents sell in May."})])]);
    let first = home.ask("papers on tents");
    let (thread, mut acknowledged) = (text(&first["thread"]), Vec::new());
    while !killer.is_done() {
        acknowledged.extend(killer.run(&home, &["ask", "papers on tents", "--thread", thread]));
        let turns = home.json(&["thread", "show", thread]);
        assert!(acknowledged.iter().all(|turn| each(&turns, "id").contains(&text(&turn["id"]))));
        assert!(items(&turns).iter().all(|turn| turn["status"] == "incomplete" || turn["answer"] == first["answer"]));
        assert_sound(&home, "conversations", "tents");
    }
}

#[test]
fn during_a_saved_buy() {
    let (home, mut killer) = (Home::empty().without_model(), Killer::new(4));
    home.json(&["import", &home.file("a.csv", "item,date,units\nA,2026-01-05,9\nB,2026-01-20,4\n")]);
    let (lines, mut acknowledged) = (home.json(&["buy"])["lines"].clone(), Vec::new());
    while !killer.is_done() {
        acknowledged.extend(killer.run(&home, &["buy", "--save"]));
        let buys = home.json(&["buys", "list"]);
        assert!(acknowledged.iter().all(|buy| each(&buys, "id").contains(&text(&buy["saved"]))));
        assert_eq!(home.json(&["buys", "show", text(&buys[0]["id"])])["order"]["lines"], lines);
    }
}

#[test]
fn during_a_migration_which_is_backed_up_first() {
    let mut killer = Killer::new(5);
    while !killer.is_done() {
        let home = Home::empty().without_model();
        home.load_database(concat!(
            "BEGIN;",
            include_str!("../../src-tauri/crates/store/migrations/sqlite/1-records.sql"),
            "INSERT INTO profiles VALUES ('priya', 'Priya', 0); PRAGMA user_version = 1; COMMIT; PRAGMA journal_mode = WAL;"
        ));
        killer.run(&home, &["planners"]);
        assert_eq!(each(&home.json(&["planners"]), "id"), ["priya"]);
        assert_eq!(home.json(&["buys", "list"]), json!([]));

        let backups = std::fs::read_dir(home.path("home/backups")).unwrap().map(|entry| entry.unwrap().path());
        let backup = backups.filter(|file| file.is_file()).min().unwrap();
        let fresh = Home::empty();
        fresh.json(&["restore", backup.to_str().unwrap()]);
        assert_eq!(each(&fresh.json(&["planners"]), "id"), ["priya"]);
    }
}
