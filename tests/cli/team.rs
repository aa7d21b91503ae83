//! A team's database that cannot be reached. The store's own suite covers one that can.

use std::net::TcpListener;
use std::path::Path;

use serde_json::json;

use crate::home::{Home, assert_holds};

/// The connect string of a listener that hangs up on everyone.
fn hanging_up() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || listener.incoming().take(20).for_each(drop));
    format!("{address}/team")
}

#[test]
fn every_command_fails_clearly_and_nothing_is_saved_on_this_computer_instead() {
    let home = Home::empty();
    let team = (home.with("ALMANAC_ORACLE_DSN", &hanging_up()).with("ALMANAC_ORACLE_USER", "priya"))
        .with("ALMANAC_ORACLE_PASSWORD", "hunter2");
    for command in ["memory add Cases", "doctor", "team test", "team schema", "team join", "team copy up"] {
        let failure = team.failing(1, &command.split(' ').collect::<Vec<_>>());
        assert_holds(&failure["error"]["message"], "Check the host, the port");
        assert!(!failure.to_string().contains("hunter2"));
    }
    assert!(!Path::new(&home.path("home/almanac.db")).exists() && !Path::new(&home.path("home/team.json")).exists());
}

#[test]
fn a_saved_connection_holds_until_it_is_left() {
    let home = Home::empty().with("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    home.json(&["memory", "add", "I buy in cases"]);
    home.file("home/team.json", json!({ "connect_string": hanging_up(), "user": "priya" }).to_string());
    assert_holds(&home.failing(1, &["memory", "list"]), "No password is saved for priya@");
    assert_holds(&home.with("ALMANAC_ORACLE_PASSWORD", "x").failing(1, &["memory", "list"]), "Check the host");
    home.file("home/team.json", "{");
    assert_holds(&home.failing(1, &["memory", "list"]), "almanac team leave");

    home.json(&["team", "leave"]);
    assert_holds(&home.json(&["memory", "list"]), "I buy in cases");
}

#[test]
fn without_a_connection_the_commands_say_how_to_make_one() {
    for command in [&["team", "test"][..], &["team", "tables"], &["team", "copy", "down"]] {
        assert_holds(&Home::empty().failing(1, command), "ALMANAC_ORACLE_DSN");
    }
}
