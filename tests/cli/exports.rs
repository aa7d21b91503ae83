//! Exports in the layouts of business systems, each imported with no flag. `tests/exports/README.md` has the format.

use serde_json::Value;

use crate::home::{items, read_lines, shared, text};
use crate::planning::{home, number, of_item};

/// What is wrong with the case's results.
fn faults(folder: &str, case: &Value) -> Vec<String> {
    let home = home();
    for file in items(&case["import"]) {
        home.run(&["import", &format!("{folder}/{}", text(file))]);
    }
    let (rows, lines, records) =
        (home.json(&["demand", "list"]), home.json(&["buy"])["lines"].take(), home.json(&["items", "list"]));
    let mut faults = Vec::new();
    for (check, list, pointer) in [
        ("demand", &rows, "/demand_units"),
        ("position", &lines, "/position"),
        ("order", &lines, "/quantity"),
        ("supplier", &lines, "/supplier"),
        ("lead_time_days", &lines, "/working/lead_time_days/value"),
        ("case_pack", &lines, "/working/case_pack/value"),
        ("moq", &lines, "/working/minimum/value"),
        ("unit_cost", &records, "/unit_cost"),
    ] {
        for (item, expected) in case[check].as_object().into_iter().flatten() {
            let found = of_item(list, item).pointer(pointer).unwrap_or(&Value::Null);
            let is_right = match (expected, found.as_f64()) {
                (Value::Array(range), Some(found)) => (number(&range[0])..=number(&range[1])).contains(&found),
                (Value::Number(_), Some(found)) => (number(expected) - found).abs() < 0.006,
                // An item without a line of sales has no demand.
                (Value::Number(_), None) => check == "demand" && number(expected) == 0.0,
                _ => expected == found,
            };
            if !is_right {
                faults.push(format!("{}: {check} of {item} is {found}, not {expected}", case["why"]));
            }
        }
    }
    faults
}

fn assert_all_right(folder: &str) {
    let cases = read_lines(&format!("{folder}/cases.jsonl"));
    let faults: Vec<String> = cases.iter().flat_map(|case| faults(folder, case)).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{folder}:\n{}", faults.join("\n"));
}

#[test]
fn the_shared_faults_are_all_mended() {
    let Some(folder) = shared("faults") else { return };
    assert_all_right(&folder);
}

#[test]
fn exports_that_were_written_blind_are_read_rightly() {
    let sets = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/exports")).unwrap();
    let sets: Vec<_> = sets.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!sets.is_empty());
    for set in sets {
        assert_all_right(set.to_str().unwrap());
    }
}
