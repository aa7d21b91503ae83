//! What the released program printed for the files in `tests/golden`. Fields may be added; the others change only where
//! a result was wrong.

use serde_json::Value;

use crate::home::{Home, items, text};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/golden");

fn read(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("{FOLDER}/{name}.json")).unwrap()).unwrap()
}

fn run(home: &Home, call: &Value) -> Value {
    let arguments: Vec<String> = items(call).iter().map(|word| text(word).replace("{golden}", FOLDER)).collect();
    home.json(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
}

#[track_caller]
fn assert_keeps(released: &Value, now: &Value, path: &str) {
    match (released, now) {
        (Value::Object(fields), _) => {
            for (name, value) in fields {
                let path = format!("{path}.{name}");
                assert_keeps(value, now.get(name).unwrap_or_else(|| panic!("{path} is gone")), &path);
            }
        }
        (Value::Array(released), Value::Array(now)) => {
            assert_eq!(released.len(), now.len(), "{path}: {released:?} became {now:?}");
            for (index, (released, now)) in released.iter().zip(now).enumerate() {
                assert_keeps(released, now, &format!("{path}[{index}]"));
            }
        }
        (Value::Number(released), Value::Number(now)) => {
            assert!((released.as_f64().unwrap() - now.as_f64().unwrap()).abs() < 1e-9, "{path}: {released}, {now}");
        }
        // The data's age grows by the day, and each memory gets a new id.
        (Value::String(released), Value::String(now)) if !path.ends_with(".memory") => {
            let age = regex::Regex::new("[0-9,]+ days ago").unwrap();
            assert_eq!(age.replace_all(released, "N days ago"), age.replace_all(now, "N days ago"), "{path}");
        }
        _ => assert!(released == now || released.is_string() && now.is_string(), "{path}: {released} became {now}"),
    }
}

#[test]
fn buys_forecasts_demand_and_tools_print_what_was_released() {
    let (home, script) = (Home::empty().without_model(), read("calls"));
    for call in items(&script["setup"]) {
        run(&home, call);
    }
    // The second round reads what the first left in the indexes.
    for _ in 0..2 {
        for (name, call) in script["calls"].as_object().unwrap() {
            assert_keeps(&read(name), &run(&home, call), name);
        }
    }
}
