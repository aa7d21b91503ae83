//! What the tests of planning share: small files, and the figures that come of them.

use jiff::civil::{Date, date};
use serde_json::Value;

use crate::home::{Home, items, text};

pub fn home() -> Home {
    Home::empty().without_model()
}

/// Week 0 starts on 2026-01-05.
pub fn monday(week: i64) -> Date {
    date(2026, 1, 5).checked_add(jiff::Span::new().weeks(week)).unwrap()
}

/// A row for each week and each of `rows`, in which `{}` stands for the week's Monday.
pub fn weekly(header: &str, weeks: std::ops::Range<i64>, rows: &[&str]) -> String {
    let rows = weeks.flat_map(|week| rows.iter().map(move |row| row.replace("{}", &monday(week).to_string()) + "\n"));
    format!("{header}\n{}", rows.collect::<String>())
}

/// Item A sells ten a week for twenty weeks, to Sunday 2026-05-24.
pub fn steady() -> Home {
    let home = home();
    import(&home, "sales.csv", weekly("item,week,units", 0..20, &["A,{},10"]));
    home
}

#[track_caller]
pub fn import(home: &Home, name: &str, content: impl AsRef<[u8]>) -> Value {
    home.json(&["import", &home.file(name, content)])
}

#[track_caller]
pub fn line(home: &Home, item: &str) -> Value {
    home.json(&["buy", item])["lines"][0].clone()
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

/// The one of a list whose `item` this is, or null.
pub fn of_item<'a>(list: &'a Value, item: &str) -> &'a Value {
    items(list).iter().find(|row| row["item"] == item).unwrap_or(&Value::Null)
}

#[track_caller]
pub fn demand(home: &Home, item: &str) -> f64 {
    number(&of_item(&home.json(&["demand", "list"]), item)["demand_units"])
}

/// Saves the draft, and returns its id and its first quantity.
pub fn save(home: &Home) -> (String, f64) {
    let order = home.json(&["buy", "--save"]);
    (text(&order["saved"]).to_owned(), number(&order["lines"][0]["quantity"]))
}

/// Two tents from Acme and two shoes from Bolt sell steadily for twenty weeks, with no stock.
pub fn shop() -> Home {
    let home = home();
    let rows = ["T1,Dome tent,{},100", "T2,Ridge tent,{},50", "R1,Trail shoe,{},200", "R2,Road shoe,{},20"];
    import(&home, "sales.csv", weekly("item,name,week,units", 0..20, &rows));
    let stock = "item,category,supplier,on_hand,unit_cost,currency,lead_time_days\n\
        T1,Tents,Acme,0,10,GBP,14\nT2,Tents,Acme,0,20,GBP,14\nR1,Running,Bolt,0,5,GBP,14\nR2,Running,Bolt,0,5,GBP,14\n";
    import(&home, "stock.csv", stock);
    home
}

#[track_caller]
pub fn quantity(home: &Home, item: &str) -> f64 {
    number(&line(home, item)["quantity"])
}
