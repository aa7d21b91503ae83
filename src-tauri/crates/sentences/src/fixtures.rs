//! A small business for the unit tests.

use almanac_domain::{DataImport, ItemFacts, SaleLine, Scope, TableKind};
use almanac_plan::{Batch, Catalogue, Corrections, Ledger, Lines};
use jiff::civil::{Date, date};

/// A Sunday, on which the sales end.
pub const TODAY: Date = date(2026, 5, 24);

pub fn shop() -> Catalogue {
    shop_of(&[
        ("SKU-1041", "Match ball", "Soccer", "Kestrel"),
        ("SKU-1042", "Leather cleats", "Soccer", "Corvid"),
        ("SKU-2001", "Dome tent", "Camping", "Corvid"),
        ("SKU-2002", "Gas stove", "Camping", "Kestrel"),
    ])
}

/// Each item as its code, name, category and supplier.
pub fn shop_of(goods: &[(&str, &str, &str, &str)]) -> Catalogue {
    let mut items = Vec::new();
    for &(code, name, category, supplier) in goods {
        let [name, category, supplier] = [name, category, supplier].map(|text| Some(text.to_owned()));
        let sale = SaleLine { day: TODAY, units: 1.0, ..SaleLine::default() };
        items.push((
            code.to_owned(),
            ItemFacts { name, category, supplier, ..ItemFacts::default() },
            [sale].iter().collect(),
        ));
    }
    let import = DataImport {
        kind: TableKind::Sales,
        first_day: Some(TODAY),
        last_day: Some(TODAY),
        codec: 1,
        ..DataImport::default()
    };
    let mut ledger = Ledger::default();
    ledger.apply(Batch { import, lines: Lines::Sales(items) });
    Catalogue::new(ledger, &Corrections::default(), None)
}

pub fn item(code: &str) -> Scope {
    Scope::Item(code.to_owned())
}

pub fn category(name: &str) -> Scope {
    Scope::Category(name.to_owned())
}

pub fn supplier(name: &str) -> Scope {
    Scope::Supplier(name.to_owned())
}
