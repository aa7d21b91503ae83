//! The suppliers' terms, and the lists of items and suppliers that planners edit.

use std::collections::BTreeMap;

use almanac_domain::{Currency, Edits, ItemList, ItemRecord, SupplierFacts, SupplierField, SupplierRecord, TermOrigin};

use crate::ledger::name_key;
use crate::{Catalogue, Item, Ledger};

#[derive(Default)]
pub(crate) struct Supplier {
    name: String,
    /// What the files say, with the edit on top.
    pub facts: SupplierFacts,
    edited: Vec<SupplierField>,
    files: Vec<(SupplierField, String)>,
}

impl Supplier {
    pub fn origin(&self, field: SupplierField) -> TermOrigin {
        if self.edited.contains(&field) {
            return TermOrigin::SupplierEdit;
        }
        let file = self.files.iter().find(|(stated, _)| *stated == field);
        file.map_or(TermOrigin::Default, |(_, file)| TermOrigin::SupplierFile(file.clone()))
    }
}

/// By [`name_key`].
pub(crate) struct Suppliers(BTreeMap<String, Supplier>);

impl Suppliers {
    pub fn new(ledger: &Ledger, edits: &Edits) -> Self {
        let mut suppliers = BTreeMap::new();
        for entry in &ledger.suppliers {
            let files = entry.origins.iter().map(|it| (it.value, ledger.imports[it.import].record.file.clone()));
            let (name, facts) = (entry.name.clone(), entry.facts.clone());
            suppliers.insert(name_key(&name), Supplier { name, facts, edited: Vec::new(), files: files.collect() });
        }
        for (name, edit) in &edits.suppliers {
            let new = || Supplier { name: name.clone(), ..Supplier::default() };
            let supplier = suppliers.entry(name_key(name)).or_insert_with(new);
            supplier.facts.update(edit);
            supplier.edited = edit.stated();
        }
        Self(suppliers)
    }

    pub fn of(&self, item: &Item) -> Option<&Supplier> {
        if self.0.is_empty() { None } else { self.0.get(&name_key(item.supplier()?)) }
    }

    pub fn any_rate(&self, currency: &Currency) -> Option<f64> {
        let bills_in_it = |it: &&Supplier| it.facts.currency.as_ref().is_some_and(|own| own.agrees_with(currency));
        self.0.values().filter(bills_in_it).find_map(|supplier| supplier.facts.rate)
    }

    /// The rate of the item's own supplier, or else of any who bills in that currency.
    pub fn rate(&self, item: &Item, currency: &Currency) -> Option<f64> {
        let bills_in_it = |it: &&Supplier| it.facts.currency.as_ref().is_some_and(|own| own.agrees_with(currency));
        self.of(item).into_iter().chain(self.0.values()).filter(bills_in_it).find_map(|supplier| supplier.facts.rate)
    }
}

impl Catalogue {
    pub fn item_list(&self) -> ItemList {
        let record = |item: &Item| ItemRecord {
            item: item.code.clone(),
            facts: almanac_domain::ItemFacts {
                status: if item.overrides.discontinued { Some(item.status()) } else { item.facts().status },
                ..item.facts().clone()
            },
            edited: item.edited().map(|edit| edit.stated()).unwrap_or_default(),
            stock: item.stock_by_location(),
            on_order: crate::sum(item.open_orders().map(|(_, units)| units)),
        };
        let items = self.goods().into_iter().map(|index| record(&self.items[index])).collect();
        ItemList { currency: self.currency.clone(), items }
    }

    /// Those that have terms, and those that only items name. By name.
    pub fn supplier_list(&self) -> Vec<SupplierRecord> {
        let record = |Supplier { name, facts, edited, .. }: &Supplier| SupplierRecord {
            supplier: name.clone(),
            facts: facts.clone(),
            edited: edited.clone(),
            items: 0,
        };
        let mut list: BTreeMap<String, SupplierRecord> =
            self.suppliers.0.iter().map(|(key, supplier)| (key.clone(), record(supplier))).collect();
        for name in self.items.iter().filter_map(|item| item.supplier()) {
            let unknown = || record(&Supplier { name: name.to_owned(), ..Supplier::default() });
            list.entry(name_key(name)).or_insert_with(unknown).items += 1;
        }
        list.into_values().collect()
    }
}
