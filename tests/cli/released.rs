//! A home of each released format opens whole. The files in `tests/homes` are never edited or made again.

use crate::home::{Home, assert_holds, each, items, text};

#[test]
fn a_home_of_format_3_opens_whole() {
    let home = Home::empty().without_model().as_user("priya");
    home.file("home/almanac.db", include_bytes!("../homes/format-3.db"));

    assert_eq!(each(&home.json(&["list", "--star"]), "id"), ["pooling"]);
    assert_eq!(each(&home.json(&["search", "warehouses"])["hits"], "id"), ["pooling"]);
    assert_holds(&home.json(&["search", "tents", "--in", "notes"])["hits"], "Tents ship late.");
    assert_eq!(
        each(&home.json(&["policy", "history"]), "text"),
        ["Be careful.", "Never hold more than 9 weeks of cover."]
    );

    let memories = home.json(&["memory", "list"]);
    let versions = home.json(&["memory", "history", text(&memories[0]["id"])]);
    assert_eq!(each(&versions, "note"), ["I prefer aggressive buys.", "I prefer conservative buys."]);
    assert_eq!(each(&home.as_user("michael").json(&["memory", "list"]), "note"), ["I buy on Mondays."]);

    let turns = home.json(&["thread", "show", text(&home.json(&["thread", "list"])[0]["id"])]);
    assert_eq!(each(&turns[0]["citations"], "quote"), ["Pooling stock across warehouses cuts holding costs."]);
    assert_eq!(turns[1]["orders"][0]["order"]["lines"][0]["item"], "007");

    let demand = home.json(&["demand", "list"]);
    assert_eq!((&demand[0]["total_units"], &demand[0]["unique_visitors"]), (&60.0.into(), &2.into()));
    assert_eq!(home.json(&["demand", "show", "007"])["overrides"]["forecast"]["reason"], "A new shop");
    let buys = home.json(&["buys", "list"]);
    assert!(buys[0]["placed_at"].is_string());
    assert_eq!(home.json(&["buys", "show", text(&buys[0]["id"])])["order"]["lines"][0]["position"], 5.0);

    assert_holds(&home.json(&["agent", "list"]), "Lead with the risks.");
    assert!(items(&home.json(&["tool", "list"])).iter().any(|tool| tool["name"] == "contracts"));
}

#[test]
fn a_backup_of_format_3_keeps_its_position_and_takes_files_with_locations() {
    let home = Home::empty().without_model().as_user("priya");
    home.file("home/almanac.db", include_bytes!("../homes/format-3.db"));
    let position = |home: &Home| home.json(&["buy", "007"])["lines"][0]["position"].as_f64().unwrap();
    // Five on hand, and the buy that was placed.
    assert_eq!(position(&home), 135.0);

    let restored = Home::empty().without_model().as_user("priya");
    let backup = &crate::home::files_under(home.path("home/backups").as_ref())[0];
    restored.json(&["restore", backup.to_str().unwrap()]);
    assert_eq!(position(&restored), 135.0);
    assert_eq!(restored.json(&["items", "list"])[0]["stock"][0]["location"], serde_json::Value::Null);

    restored.json(&[
        "import",
        &restored.file("count.csv", "item,location,on_hand,on_order\n007,North,2,0\n007,South,1,0\n"),
    ]);
    assert_eq!(position(&restored), 3.0);
}

#[test]
fn rules_that_were_set_by_hand_are_kept_and_a_changed_reading_is_listed_until_it_is_seen() {
    let home = Home::empty().without_model().as_user("priya");
    home.file("home/almanac.db", include_bytes!("../homes/format-3.db"));
    home.load_database(
        r#"UPDATE memory_versions SET note = 'Always keep 2 weeks of stock. Easy does it. I buy conservatively.' WHERE version_no = 2;
        INSERT INTO settings VALUES ('rules', 'priya',
          '{"Easy does it.":[{"scope":{"type":"item","name":"007"},"condition":null,"effect":{"type":"service_level","value":0.6}}]}');
        INSERT INTO policy_settings VALUES ('rules', '*', '{"Never hold more than 9 weeks of cover.":[]}');"#,
    );
    assert_holds(&home.json(&["buy", "007"])["lines"][0]["applied"], "60% service");
    assert_eq!(home.json(&["policy", "show"])["advice"][0], "Never hold more than 9 weeks of cover.");

    // The earlier release misread this too, but it was never saved under that.
    home.json(&["memory", "add", "I used to buy aggressively."]);
    let changed = home.json(&["memory", "review", "--seen"])["changed_readings"].clone();
    assert_eq!(each(&changed, "sentence"), ["Always keep 2 weeks of stock."]);
    assert_holds(&changed[0]["earlier"], "at most 2 weeks");
    assert!(items(&home.json(&["memory", "review"])["changed_readings"]).is_empty());
}
