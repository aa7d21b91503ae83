//! Lines that are changed the same way three times lead to an offer, and to nothing more without a yes.

use serde_json::{Value, json};

use crate::home::{Home, assert_holds, items, text};
use crate::planning::{quantity, shop};

fn save_with(home: &Home, item: &str, units: f64) {
    home.json(&["buy", "--set", &format!("{item}={units}"), "--save"]);
}

fn offers(home: &Home) -> Value {
    home.json(&["memory", "offers"])
}

#[test]
fn an_item_that_is_always_rounded_is_offered_with_its_evidence_and_rounded_after_a_yes() {
    let home = shop();
    let computed = quantity(&home, "T1");
    save_with(&home, "T1", 480.0);
    save_with(&home, "T1", 480.0);
    assert_eq!(offers(&home), json!([]));
    let third = home.run(&["buy", "--set", "T1=480", "--save"]);
    assert!(
        String::from_utf8_lossy(&third.stderr).contains("You rounded Dome tent (T1) to a multiple of 480 3 times.")
    );

    let offered = offers(&home);
    assert_eq!((items(&offered).len(), &offered[0]["offer"]["note"]), (1, &json!("Order T1 in multiples of 480.")));
    assert_holds(&offered[0]["offer"]["evidence"][2], &format!("{computed} → 480, in PO-0003"));
    assert_eq!((quantity(&home, "T1"), offers(&home.as_user("ana"))), (computed, json!([])));

    home.json(&["memory", "accept", text(&offered[0]["id"])]);
    assert_eq!((quantity(&home, "T1"), offers(&home)), (480.0, json!([])));
}

#[test]
fn a_supplier_who_is_always_cut_is_cut_about_as_far_after_a_yes() {
    let home = shop();
    let before = ["T1", "T2", "R1"].map(|item| quantity(&home, item));
    for (item, units) in [("T1", before[0] * 0.8), ("T2", before[1] * 0.8), ("T1", before[0] * 0.78)] {
        save_with(&home, item, units.round());
    }
    let offered = offers(&home);
    assert_eq!(offered[0]["offer"]["note"], "Plan for 20% less demand for items from Acme.");
    home.json(&["memory", "accept", text(&offered[0]["id"])]);
    assert!((quantity(&home, "T2") / before[1] - 0.8).abs() < 0.03);
    assert_eq!(quantity(&home, "R1"), before[2]);
}

#[test]
fn a_habit_that_was_declined_is_not_offered_again() {
    let home = shop();
    (0..3).for_each(|_| save_with(&home, "R2", 0.0));
    assert_eq!(offers(&home)[0]["offer"]["note"], "Never order R2.");
    home.json(&["memory", "decline", text(&offers(&home)[0]["id"])]);
    save_with(&home, "R2", 0.0);
    assert_eq!((offers(&home), home.json(&["memory", "list"])), (json!([]), json!([])));
}
