//! Questions about the figures: the right answer, or a question back.

use serde_json::{Value, json};

use crate::home::{Home, assert_holds, each, items, read_lines, shared, text};
use crate::planning::{home, import, weekly};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests");

/// A home with the exports in a folder.
pub fn business(folder: &str) -> Home {
    let (home, mut arguments) = (Home::empty(), vec!["import".to_owned()]);
    let files = ["sales.csv.gz", "stock.csv", "open_orders.csv"].map(|name| format!("{folder}/{name}"));
    arguments.extend(files.into_iter().filter(|file| std::path::Path::new(file).exists()));
    home.json(&Vec::from_iter(arguments.iter().map(String::as_str)));
    home
}

pub fn folders(kind: &str) -> Vec<String> {
    let entries = std::fs::read_dir(format!("{TESTS}/{kind}")).unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.is_dir()).map(|path| path.to_str().unwrap().to_owned()).collect()
}

/// Each case's turns, in a thread of its own.
pub fn threads(home: &Home, cases: &[Value]) -> Vec<Vec<Value>> {
    let openings =
        cases.iter().enumerate().map(|(id, case)| json!({ "id": id.to_string(), "text": case["messages"][0] }));
    let firsts = home.json_lines(&["ask", "--queries", &home.lines("openings.jsonl", openings)]);
    assert_eq!(firsts.len(), cases.len());
    let thread = |(first, case): (Value, &Value)| {
        let later =
            Vec::from_iter(items(&case["messages"])[1..].iter().map(|message| home.follow_up(&first, text(message))));
        [vec![first], later].concat()
    };
    firsts.into_iter().zip(cases).map(thread).collect()
}

/// A name or a date as text, or a figure to the cent, whatever its sign.
pub fn holds(answer: &str, wanted: &Value) -> bool {
    let Some(wanted) = wanted.as_f64() else { return answer.to_lowercase().contains(&text(wanted).to_lowercase()) };
    let without_dates = regex::Regex::new(r"\d{4}-\d\d-\d\d").unwrap().replace_all(answer, "");
    let figure = regex::Regex::new(r"\d[\d,]*(?:\.\d+)?").unwrap();
    figure
        .find_iter(&without_dates)
        .any(|found| (found.as_str().replace(',', "").parse::<f64>().unwrap() - wanted.abs()).abs() < 0.0101)
}

fn failures(folder: &str) -> Vec<String> {
    let cases = read_lines(&format!("{folder}/questions.jsonl"));
    let mut failed = Vec::new();
    for (case, turns) in cases.iter().zip(threads(&business(folder), &cases)) {
        let turn = turns.last().unwrap();
        let answer = text(&turn["answer"]).split("“Computed from").next().unwrap();
        let rows = turn["tables"][0]["rows"].to_string();
        let is_right = match &case["holds"] {
            Value::Null => turn["found"] == false,
            wanted => {
                let lacks = case["lacks"].as_array().into_iter().flatten().all(|name| !holds(&rows, name));
                turn["found"] == true && lacks && items(wanted).iter().all(|wanted| holds(answer, wanted))
            }
        };
        if !is_right {
            failed.push(format!("{case}\n{answer}"));
        }
    }
    failed
}

#[test]
fn the_shops_questions_are_answered() {
    let Some(folder) = shared("shop") else { return };
    assert_eq!(failures(&folder), [""; 0]);
}

#[test]
fn questions_that_were_written_blind_are_answered() {
    assert_eq!(Vec::from_iter(folders("questions").iter().flat_map(|folder| failures(folder))), [""; 0]);
}

#[test]
fn a_word_of_asking_is_not_taken_for_a_category_nor_a_forecast_for_the_past() {
    let home = Home::sample();
    let query = |message: &str| home.ask(message)["tables"][0]["figures"]["query"].clone();
    let running_out = query("Which items are running out?");
    assert_eq!((&running_out["measures"][0], &running_out["filters"]), (&json!("run_out_date"), &Value::Null));
    assert_eq!(query("What should I not reorder?")["having"][0]["measure"], "excess_units");

    let as_of: jiff::civil::Date = text(&home.json(&["buy"])["as_of"]).parse().unwrap();
    let forecast = query("Forecast for November");
    let last: jiff::civil::Date = text(&forecast["period"]["last"]).parse().unwrap();
    assert_eq!((&forecast["measures"], last.month()), (&json!(["forecast"]), 11));
    assert!(last > as_of && last.duration_since(as_of).as_hours() <= 366 * 24);
}

#[test]
fn a_country_is_the_column_and_not_an_item_with_its_name() {
    let Some(file) = shared("retail/online_retail.csv.gz") else { return };
    let home = home();
    home.json(&["import", &file]);
    let query = &home.ask("Sales to France last quarter")["tables"][0]["figures"]["query"];
    assert_eq!(query["filters"], json!([{ "dimension": "Country", "values": ["France"], "exclude": false }]));
    assert_eq!(query["period"], json!({ "first": "2011-07-01", "last": "2011-09-30" }));
}

/// Mugs sell 10 a week at 2 in Bath and 5 in Wells; pans sell 1 a week at 30 in Bath.
fn two_stores() -> Home {
    let home = home();
    let rows = ["M,Mug,Bath,{},10,2", "M,Mug,Wells,{},5,2", "P,Pan,Bath,{},1,30"];
    import(&home, "sales.csv", weekly("item,name,store,week,units,price", 0..20, &rows));
    home
}

#[test]
fn a_query_gives_a_table_and_a_wrong_one_names_the_valid_values() {
    let home = two_stores();
    let table = home.json(&["query", r#"{"measures":["revenue"],"group_by":["location"],"share_among":"location"}"#]);
    assert_eq!(table["columns"], json!(["Location", "Revenue", "Share, %"]));
    assert_eq!(table["rows"], json!([["Bath", 1000, 83.33], ["Wells", 200, 16.67]]));
    for (query, valid) in [
        (r#"{"measures":["turnover"]}"#, "`revenue`"),
        (r#"{"measures":["units"],"filters":[{"dimension":"location","values":["Leeds"]}]}"#, "Bath, Wells"),
        (r#"{"measures":["units"],"group_by":["colour"]}"#, "item, name, category"),
        (r#"{"measures":["on_hand"]}"#, "no stock count"),
    ] {
        let output = home.run(&["tool", "call", "query_demand", query]);
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(valid),
            "{query}: {output:?}"
        );
    }
}

#[test]
fn two_questions_in_one_message_do_not_narrow_each_other() {
    let turn = two_stores().ask("What was the total revenue in Wells, and how many pans did we sell in Bath?");
    assert_eq!(
        Vec::from_iter(items(&turn["tables"]).iter().map(|table| table["rows"][0][0].clone())),
        [json!(200), json!(20)]
    );
}

#[test]
fn two_names_side_by_side_that_share_no_item_are_asked_about() {
    let home = two_stores();
    for question in ["How many mugs pans did we sell?", "Total revenue without mugs pans"] {
        let turn = home.ask(question);
        assert_eq!(turn["found"], false, "{question}");
        assert_holds(&turn["answer"], "No item matches both “pans” and the name before it");
    }
    assert_holds(&home.ask("How many mugs and pans did we sell?")["answer"], "320");
}

#[test]
fn a_test_on_items_keeps_its_period_and_its_share_and_one_between_stores_is_asked_about() {
    let home = two_stores();
    import(&home, "lamps.csv", weekly("item,name,store,week,units,price", 0..2, &["L,Lamp,Wells,{},1,9"]));
    import(&home, "stock.csv", "item,on_hand,unit_cost\nM,10,1\nP,0,5\nL,7,3\nV,4,2\n");
    assert_holds(&home.ask("Total stock value excluding dead stock")["answer"], "In all: 10.00 in stock at cost");
    assert_holds(&home.ask("What percent of items are out of stock?")["answer"], "1 (25% of 4)");
    assert_eq!(home.ask("Which items sell in Bath but not in Wells?")["found"], false);
}

#[test]
fn a_pinned_question_moves_on_with_the_data() {
    let home = two_stores();
    let query = home.ask("Units sold last week")["tables"][0]["figures"]["query"].to_string();
    home.json(&["query", &query, "--pin", "Last week"]);
    let pinned = || home.json(&["pins", "list"])[0]["table"]["rows"][0][0].clone();
    assert_eq!(pinned(), 16);
    import(
        &home,
        "sales.csv",
        weekly("item,name,store,week,units,price", 20..21, &["M,Mug,Bath,{},70,2", "P,Pan,Bath,{},7,30"]),
    );
    assert_eq!(pinned(), 77);
    assert_eq!(home.as_user("other").json(&["pins", "list"]), json!([]));
}

#[test]
fn a_question_that_the_files_cannot_answer_says_what_is_missing() {
    let home = two_stores();
    for (message, missing) in [
        ("What is the margin on mugs?", "no unit cost column"),
        ("Revenue by country last month", "no country column"),
        ("Units sold in 2015", "I know nothing of"),
        ("How many blue mugs did we sell?", "“blue”"),
    ] {
        let turn = home.ask(message);
        assert_holds(&turn["answer"], missing);
        assert_eq!(
            (&turn["found"], each(&turn["tools"], "name")[0]),
            (&json!(false), "search_demand_reports"),
            "{message}"
        );
    }
}
