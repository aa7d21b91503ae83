use almanac_domain::{Scope, Stance};
use jiff::civil::date;

use super::*;
use crate::fixtures::{category, item, shop, shop_of, supplier};

fn read_in_shop(text: &str, has_draft: bool) -> Result<Message, Unread> {
    let shop = shop();
    read(text, &shop, &Names::of(&shop), has_draft)
}

/// As the first message of a thread.
fn request(text: &str) -> Message {
    read_in_shop(text, false).unwrap_or_else(|unread| panic!("{text}: {unread:?}"))
}

/// With a draft on the table.
fn reply(text: &str) -> Message {
    read_in_shop(text, true).unwrap_or_else(|unread| panic!("{text}: {unread:?}"))
}

fn assert_edits(cases: &[(&str, &[Edit])]) {
    for (text, edits) in cases {
        assert_eq!(reply(text).edits, *edits, "{text}");
    }
}

fn cleats() -> Scope {
    item("SKU-1042")
}

fn tent() -> Scope {
    item("SKU-2001")
}

fn units_of_cleats(amount: f64, in_cases: bool, is_added: bool) -> Edit {
    Edit::Quantity { of: Some(cleats()), amount, in_cases, is_added }
}

#[test]
fn a_request_names_its_items_and_its_terms() {
    let message = request("Draft an order for Camping at 95% service, under $5,000");
    assert!(message.is_new);
    assert_eq!(message.edits, [Edit::Items(category("Camping")), Edit::Service(0.95), Edit::Budget(Some(5000.0))]);
}

#[test]
fn listed_names_add_up_and_a_supplier_at_the_end_narrows_them_all() {
    let from_corvid = |name| Scope::AllOf(vec![category(name), supplier("Corvid")]);
    assert_eq!(
        request("Reorder Soccer and Camping from Corvid").edits,
        [Edit::Items(Scope::AnyOf(vec![from_corvid("Soccer"), from_corvid("Camping")]))]
    );
}

#[test]
fn a_reply_adds_removes_narrows_or_swaps_items() {
    assert_edits(&[
        ("drop the cleats", &[Edit::Remove(Some(cleats()))]),
        ("take the cleats out", &[Edit::Remove(Some(cleats()))]),
        ("add the tent", &[Edit::Add(tent())]),
        ("the tent too", &[Edit::Add(tent())]),
        ("only Kestrel", &[Edit::Narrow(supplier("Kestrel"))]),
        ("Camping instead", &[Edit::Items(category("Camping"))]),
        ("swap the cleats for the tent", &[Edit::Remove(Some(cleats())), Edit::Add(tent())]),
        ("everything except the tent", &[Edit::Items(Scope::All), Edit::Remove(Some(tent()))]),
    ]);
}

#[test]
fn a_number_is_a_quantity_a_difference_or_a_budget_by_the_words_beside_it() {
    assert_edits(&[
        ("make the cleats 48", &[units_of_cleats(48.0, false, false)]),
        ("3 cases of the cleats", &[units_of_cleats(3.0, true, false)]),
        ("20 more cleats", &[units_of_cleats(20.0, false, true)]),
        ("cut the cleats by 20", &[units_of_cleats(-20.0, false, true)]),
        ("keep it under 5k", &[Edit::Budget(Some(5000.0))]),
        ("raise the budget by $500", &[Edit::BudgetBy(500.0)]),
        ("make it 300", &[Edit::Figure(300.0)]),
    ]);
}

#[test]
fn a_percentage_is_a_service_level_unless_it_goes_up_or_down() {
    assert_edits(&[
        ("make it 95%", &[Edit::Service(0.95)]),
        ("raise it to 98%", &[Edit::Service(0.98)]),
        ("cut it by 75%", &[Edit::Scale(None, 0.25)]),
        ("increase the cleats by 50%", &[Edit::Scale(Some(cleats()), 1.5)]),
        ("double the budget", &[Edit::BudgetTimes(2.0)]),
    ]);
}

#[test]
fn a_stance_is_set_approached_or_stepped_away_from() {
    assert_edits(&[
        ("be conservative", &[Edit::Service(0.8)]),
        ("more aggressive", &[Edit::Toward(Stance::Aggressive)]),
        ("less aggressive", &[Edit::Step(false)]),
        ("not too aggressive", &[Edit::Service(0.9)]),
    ]);
    assert_eq!([stepped(0.9, true), stepped(0.9, false), stepped(0.98, true)], [Some(0.95), Some(0.8), None]);
}

#[test]
fn time_counts_from_the_last_day_of_the_sales() {
    assert_edits(&[
        ("enough for 6 weeks", &[Edit::Until(date(2026, 7, 5))]),
        ("cover us until August", &[Edit::Until(date(2026, 8, 1))]),
        ("cover us through August", &[Edit::Until(date(2026, 8, 31))]),
        ("assume a 3 week lead time", &[Edit::LeadTime(21.0)]),
        ("make it 21 days", &[Edit::Length { days: 21.0, until: date(2026, 6, 14) }]),
    ]);
}

#[test]
fn a_complaint_is_an_edit_only_where_nothing_answers_it() {
    assert_edits(&[
        ("that's too much", &[Edit::Resize(None, false)]),
        ("that's too much, halve it", &[Edit::Scale(None, 0.5)]),
        ("too many cleats, make it 12", &[units_of_cleats(12.0, false, false)]),
    ]);
}

#[test]
fn a_question_changes_nothing_even_with_a_figure_in_it() {
    for (text, question) in [
        ("why 48 of the cleats?", Question::Why(Some(cleats()))),
        ("what does that come to?", Question::Total(None)),
        ("read it back", Question::Show(None)),
    ] {
        let message = reply(text);
        assert_eq!((message.question, message.edits), (Some(question), Vec::new()), "{text}");
    }
}

#[test]
fn a_whole_request_starts_a_new_draft_and_an_addition_does_not() {
    assert!(reply("What should I buy for Camping?").is_new);
    assert!(!reply("order the cleats too").is_new);
}

#[test]
fn a_reason_and_a_typo_are_reported() {
    let message = reply("drop the claets, we have plenty in the annex");
    assert_eq!(message.edits, [Edit::Remove(Some(cleats()))]);
    let typo = Remark::Typo { typed: "claets".to_owned(), read: "cleats".to_owned() };
    assert_eq!(message.remarks, [typo, Remark::NotUsed("we have plenty in the annex".to_owned())]);
}

#[test]
fn an_unknown_word_where_a_name_would_stand_is_asked_about() {
    let unread = Unread::Words { words: vec!["kayaks".to_owned()], are_unknown: true, is_about_a_buy: true };
    assert_eq!(read_in_shop("drop the kayaks", true), Err(unread));
}

#[test]
fn a_question_about_the_figures_or_a_lasting_preference_is_left_to_another_reader() {
    for text in ["what is on order from Corvid?", "I always buy Camping conservatively", "thanks"] {
        assert_eq!(read_in_shop(text, true), Err(Unread::Foreign), "{text}");
    }
}

#[test]
fn a_figure_is_an_items_code_where_goods_would_stand() {
    let shop = shop_of(&[
        ("007", "Cap", "Hats", "Corvid"),
        ("7", "Beret", "Hats", "Corvid"),
        ("300", "Mug", "Cups", "Corvid"),
    ]);
    let edits = |text| read(text, &shop, &Names::of(&shop), false).map(|message| message.edits);
    assert_eq!(edits("Draft a buy for 007"), Ok(vec![Edit::Items(item("007"))]));
    assert_eq!(edits("Draft a buy for 7"), Ok(vec![Edit::Items(item("7"))]));
    assert_eq!(edits("Draft a buy for 300 at 95% service"), Ok(vec![Edit::Items(item("300")), Edit::Service(0.95)]));
    assert_eq!(
        edits("Draft a buy for 007 and 300"),
        Ok(vec![Edit::Items(Scope::AnyOf(vec![item("007"), item("300")]))])
    );

    assert_eq!(edits("Draft a buy under 300"), Ok(vec![Edit::Budget(Some(300.0))]));
    assert_eq!(edits("Draft a buy for $300"), Ok(vec![Edit::Budget(Some(300.0))]));
    let caps = Edit::Quantity { of: Some(item("007")), amount: 300.0, in_cases: false, is_added: false };
    assert!(edits("Draft a buy for 300 units of 007").unwrap().contains(&caps));
}

#[test]
fn a_round_figure_before_goods_in_the_plural_counts_them_though_it_is_a_code() {
    let shop = shop_of(&[("1000", "Pizza Box", "Boxes", "Corvid"), ("4410", "Foil Tray", "Trays", "Corvid")]);
    let edits = |text| read(text, &shop, &Names::of(&shop), false).unwrap().edits;
    let is_thousand = |edit: &Edit| matches!(edit, Edit::Quantity { amount: 1000.0, .. });
    assert!(edits("Draft an order for 1000 foil trays").iter().any(is_thousand));
    assert!(edits("Draft an order for 1000 of the pizza boxes").iter().any(is_thousand));
    let ambiguous = read("Draft an order for 1000 pizza boxes", &shop, &Names::of(&shop), false);
    assert!(matches!(ambiguous, Err(Unread::Words { words, .. }) if words == ["1000"]));
    assert!(matches!(edits("Draft an order for 1000 Pizza Box")[..], [Edit::Items(_)]));
    assert!(matches!(edits("Draft an order for 4410 foil trays")[..], [Edit::Items(_)]));
}

#[test]
fn a_count_after_a_comma_or_in_brackets_is_of_the_item_before_it() {
    let tents = Edit::Quantity { of: Some(tent()), amount: 200.0, in_cases: false, is_added: false };
    for text in ["Need a PO for the tent, 200 units", "Draft an order for the tent (200 units)"] {
        assert_eq!(request(text).edits, [Edit::Items(tent()), tents.clone()], "{text}");
    }
    assert!(read_in_shop("Draft an order for the tent and the cleats, 200 units", false).is_err());
}

#[test]
fn a_year_is_no_budget() {
    assert!(read_in_shop("Draft a buy for 2027", false).is_err());
    assert_eq!(request("Draft a buy for 2000").edits, [Edit::Budget(Some(2000.0))]);
    assert_eq!(request("Draft a buy, budget 2027").edits, [Edit::Budget(Some(2027.0))]);
}

#[test]
fn a_limit_that_is_put_in_the_negative_is_neither_a_raise_nor_dropped() {
    assert_eq!(reply("don't spend more than 200").edits, [Edit::Budget(Some(200.0))]);
    assert!(read_in_shop("Draft an order, nothing over 600 in total", false).is_err());
}

#[test]
fn a_closing_out_removes_only_the_exception() {
    let edits = request("Draft the Corvid order but leave the tent out").edits;
    assert_eq!(edits, [Edit::Items(supplier("Corvid")), Edit::Remove(Some(tent()))]);
}

#[test]
fn one_item_and_not_another_swaps_them() {
    assert_eq!(reply("the tent not the cleats").edits, [Edit::Add(tent()), Edit::Remove(Some(cleats()))]);
}
