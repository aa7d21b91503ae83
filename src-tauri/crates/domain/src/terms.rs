//! What is known of items and suppliers. Every field is optional, since a file or an edit speaks of only some.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Currency, Days};

/// Declares a record of optional fields, with an enum that names them, so that merging cannot forget one.
macro_rules! record {
    ($(#[$about:meta])* $name:ident, $names:ident { $($(#[$doc:meta])* $field:ident / $variant:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
        #[serde(default)]
        pub struct $name {
            $($(#[$doc])* pub $field: Option<$kind>,)*
        }

        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
        #[serde(rename_all = "snake_case")]
        pub enum $names {
            $($variant,)*
        }

        impl $name {
            /// Takes every field that `later` states, and keeps the others.
            pub fn update(&mut self, later: &Self) {
                $(if later.$field.is_some() {
                    self.$field.clone_from(&later.$field);
                })*
            }

            pub fn stated(&self) -> Vec<$names> {
                let mut stated = Vec::new();
                $(if self.$field.is_some() {
                    stated.push($names::$variant);
                })*
                stated
            }

            pub fn clear(&mut self, field: $names) {
                match field {
                    $($names::$variant => self.$field = None,)*
                }
            }
        }
    };
}

record! {
    /// Quantities and costs are in the item's base unit.
    ItemFacts, ItemField {
        name / Name: String,
        category / Category: String,
        supplier / Supplier: String,
        status / Status: ItemStatus,
        unit_cost / UnitCost: f64,
        /// Of the unit cost and the price breaks. Without one, they are in the workspace's currency.
        currency / Currency: Currency,
        /// What it sells for.
        price / Price: f64,
        unit / Unit: UnitOfMeasure,
        case_pack / CasePack: f64,
        moq / Moq: f64,
        lead_time_days / LeadTimeDays: f64,
        review_days / ReviewDays: f64,
        /// Smallest quantity first.
        price_breaks / PriceBreaks: Vec<PriceBreak>,
        /// In cubic metres.
        volume / Volume: f64,
        /// Such as "A".
        class / Class: String,
        /// The code of the item that this one replaces.
        replaces / Replaces: String,
    }
}

record! {
    SupplierFacts, SupplierField {
        lead_time_days / LeadTimeDays: f64,
        /// The days from one order to the next.
        review_days / ReviewDays: f64,
        /// In the supplier's currency.
        minimum_value / MinimumValue: f64,
        currency / Currency: Currency,
        /// What one of the supplier's currency costs in the workspace's.
        rate / Rate: f64,
        /// In cubic metres.
        container_volume / ContainerVolume: f64,
        closed / Closed: Vec<Days>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ItemStatus {
    Active,
    /// Also obsolete, inactive, or being sold off.
    Discontinued,
    /// Blocked for purchasing, for now.
    Blocked,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct UnitOfMeasure {
    pub name: String,
    /// A box, a case or the like. Where that is the base unit, a figure in cases is not multiplied by the case pack.
    pub is_pack: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct PriceBreak {
    /// The least quantity that gets this cost.
    pub quantity: f64,
    pub unit_cost: f64,
}

/// A change to one item or many. It outlasts later imports, until its fields are reset.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct ItemEdit {
    pub items: Vec<String>,
    #[ts(type = "Partial<import('./ItemFacts').ItemFacts>")]
    pub set: ItemFacts,
    /// These go back to what the files say.
    pub reset: Vec<ItemField>,
}

/// The same for suppliers. A name that is new adds the supplier.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct SupplierEdit {
    pub suppliers: Vec<String>,
    #[ts(type = "Partial<import('./SupplierFacts').SupplierFacts>")]
    pub set: SupplierFacts,
    pub reset: Vec<SupplierField>,
}

/// Planners' edits, by item code and by supplier's name. An edit returns those that it replaced, for an undo.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Edits {
    pub items: Vec<(String, ItemFacts)>,
    pub suppliers: Vec<(String, SupplierFacts)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ItemList {
    /// The workspace's.
    pub currency: Option<Currency>,
    pub items: Vec<ItemRecord>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ItemRecord {
    pub item: String,
    /// What the files say, with the edits on top.
    #[serde(flatten)]
    pub facts: ItemFacts,
    pub edited: Vec<ItemField>,
    pub stock: Vec<LocationStock>,
    /// Outstanding in the files, whenever it is due.
    pub on_order: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LocationStock {
    /// Absent where the file named none.
    pub location: Option<String>,
    pub on_hand: f64,
    pub committed: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct SupplierRecord {
    pub supplier: String,
    /// What the files say, with the edits on top.
    #[serde(flatten)]
    pub facts: SupplierFacts,
    pub edited: Vec<SupplierField>,
    /// How many items are bought from them.
    pub items: usize,
}
