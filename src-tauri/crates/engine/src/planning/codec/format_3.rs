//! Reads codec 0, which format 3 wrote. An item's lines are one text: `;` ends a line and `,` parts its fields.
//!
//! - A sale is its line number, its day, its units, and `f` or `a` if it was set aside as a fee or an adjustment.
//! - A stock row is JSON, with the item's terms in it.

use almanac_domain::{Grain, ItemFacts, ItemLines, OpenOrder, SaleLine, SetAside, StockCount};
use jiff::civil::Date;
use serde::Deserialize;

pub fn sales(text: &str) -> Option<Vec<SaleLine>> {
    let sale = |text: &str| {
        let mut fields = text.split(',');
        Some(SaleLine {
            line: fields.next()?.parse().ok()?,
            day: Grain::Day.first_day(fields.next()?.parse().ok()?),
            units: fields.next()?.parse().ok()?,
            set_aside: fields.next().map(|mark| if mark == "f" { SetAside::Fee } else { SetAside::Adjustment }),
            ..SaleLine::default()
        })
    };
    text.split_terminator(';').map(sale).collect()
}

#[derive(Deserialize)]
struct StockRow {
    line: u32,
    item: String,
    on_hand: Option<f64>,
    on_order: Option<f64>,
    due: Option<Date>,
    backorders: Option<f64>,
}

pub fn stock(text: &str) -> Option<ItemLines<StockCount>> {
    let StockRow { line, item, on_hand, on_order, due, backorders } = serde_json::from_str(text).ok()?;
    // The terms have kept their names.
    let facts: ItemFacts = serde_json::from_str(text).ok()?;
    let on_order = on_order.map(|quantity| vec![OpenOrder { line, quantity, due, ..OpenOrder::default() }]);
    Some(ItemLines {
        code: item,
        facts,
        lines: vec![StockCount { line, on_hand, on_order, backorders, ..StockCount::default() }],
    })
}
