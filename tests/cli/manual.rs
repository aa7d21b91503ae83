//! The manual's examples, run in order in one home. Each line under a command must stand in what it prints, where `…`
//! stands for any text.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::home::Home;

#[test]
fn the_examples_of_the_command_line_print_what_the_manual_says() {
    let home = Home::empty();
    let programs = Path::new(env!("CARGO_BIN_EXE_almanac")).parent().unwrap();
    let blocks =
        include_str!("../../docs/cli.md").split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() > 10);
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let output = Command::new("sh")
            .args(["-c", command])
            .current_dir(home.path(""))
            .env("PATH", format!("{}:{}", programs.display(), env!("PATH")))
            .env("ALMANAC_HOME", home.path("home"))
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{command}: {output:?}");
        for piece in expected.lines().flat_map(|line| line.split('…')) {
            assert!(printed.contains(piece.trim()), "{command} printed no {piece:?}:\n{printed}");
        }
    }
}
