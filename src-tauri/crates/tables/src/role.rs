//! What a column can hold, and which of these each kind of file has.

use almanac_domain::TableKind;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The names are stored, and are the command line's, so none is ever changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Item,
    Name,
    Category,
    Quantity,
    Date,
    Price,
    Location,
    Visitor,
    Hour,
    OnHand,
    OnOrder,
    /// The date on which what is on order arrives.
    Due,
    Backorders,
    LeadTimeDays,
    ReviewDays,
    Moq,
    CasePack,
    UnitCost,
    Supplier,
    /// The parts of a date that is spread over columns.
    Year,
    Quarter,
    Month,
    Week,
    Day,
    /// The state of an order line or an item, such as "Cancelled" or "Discontinued".
    Status,
    /// What a row's figures are, in a file that has rows of units and rows of money for each item.
    Measure,
    /// The money for a whole line.
    Revenue,
    Currency,
    InStock,
    Order,
    Customer,
    Unit,
    /// The base units in one of the row's unit.
    UnitFactor,
    /// The type of a row of a ledger, such as "Sale", "Transfer" or 601.
    Movement,
    /// What came in, in a ledger whose quantity is what went out.
    QuantityIn,
    /// Taken off the quantity.
    Returned,
    /// A date or a yes, where the order was cancelled.
    Cancelled,
    Committed,
    Unsellable,
    /// On hand, less what is committed or unsellable.
    Available,
    InTransit,
    Received,
    Outstanding,
    /// A yes, where the item is no longer bought.
    Discontinued,
    Class,
    Volume,
    /// The code of the item that the row's item replaces.
    Replaces,
    ReplacedBy,
    BreakQuantity,
    MinimumValue,
    Rate,
    ContainerVolume,
    ClosedFrom,
    ClosedTo,
}

impl Role {
    /// The role in the planner's words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Name => "description",
            Self::Category => "category",
            Self::Quantity => "quantity",
            Self::Date => "date",
            Self::Price => "price",
            Self::Location => "location",
            Self::Visitor => "visitor",
            Self::Hour => "hour",
            Self::OnHand => "stock on hand",
            Self::OnOrder => "stock on order",
            Self::Due => "due date",
            Self::Backorders => "backorders",
            Self::LeadTimeDays => "lead time",
            Self::ReviewDays => "review period",
            Self::Moq => "minimum order",
            Self::CasePack => "case pack",
            Self::UnitCost => "unit cost",
            Self::Supplier => "supplier",
            Self::Year => "year",
            Self::Quarter => "quarter",
            Self::Month => "month",
            Self::Week => "week",
            Self::Day => "day",
            Self::Status => "status",
            Self::Measure => "measure",
            Self::Revenue => "revenue",
            Self::Currency => "currency",
            Self::InStock => "in stock or not",
            Self::Order => "order number",
            Self::Customer => "customer",
            Self::Unit => "unit of measure",
            Self::UnitFactor => "conversion factor",
            Self::Movement => "type of movement",
            Self::QuantityIn => "quantity in",
            Self::Returned => "quantity returned",
            Self::Cancelled => "cancellation",
            Self::Committed => "committed stock",
            Self::Unsellable => "unsellable stock",
            Self::Available => "available stock",
            Self::InTransit => "stock in transit",
            Self::Received => "quantity received",
            Self::Outstanding => "quantity outstanding",
            Self::Discontinued => "discontinued or not",
            Self::Class => "class",
            Self::Volume => "volume",
            Self::Replaces => "item replaced",
            Self::ReplacedBy => "replacement",
            Self::BreakQuantity => "price break quantity",
            Self::MinimumValue => "minimum order value",
            Self::Rate => "exchange rate",
            Self::ContainerVolume => "container volume",
            Self::ClosedFrom => "closed from",
            Self::ClosedTo => "closed until",
        }
    }

    /// The same, in the words for one kind of file.
    pub fn label_in(self, kind: TableKind) -> &'static str {
        match (self, kind) {
            (Self::Quantity, TableKind::Orders) => "quantity ordered",
            (Self::Returned, TableKind::Orders) => "quantity cancelled",
            (Self::Returned, TableKind::Sales) => "quantity returned or cancelled",
            (Self::Cancelled, TableKind::Orders) => "closed or not",
            (Self::Date, TableKind::Orders) => "order date",
            (Self::Date, TableKind::Stock) => "date of the count",
            (Self::Status, TableKind::Stock | TableKind::Items) => "item status",
            _ => self.label(),
        }
    }

    /// Whether the column counts goods.
    pub(crate) fn is_count(self) -> bool {
        use Role::*;
        matches!(
            self,
            Quantity
                | QuantityIn
                | Returned
                | OnHand
                | Available
                | Committed
                | Unsellable
                | OnOrder
                | InTransit
                | Backorders
                | Received
                | Outstanding
        )
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RoleChoice {
    pub role: Role,
    pub label: String,
}

/// The roles that a column can have in a kind of file, the commonest first.
pub fn roles(kind: TableKind) -> Vec<Role> {
    use Role::*;
    const TERMS: [Role; 17] = [
        Supplier,
        LeadTimeDays,
        ReviewDays,
        Moq,
        CasePack,
        UnitCost,
        Currency,
        Price,
        Unit,
        Status,
        Discontinued,
        Class,
        Volume,
        Replaces,
        ReplacedBy,
        BreakQuantity,
        Category,
    ];
    match kind {
        TableKind::Sales => vec![
            Item, Quantity, Date, Name, Category, Location, Price, Revenue, Currency, Order, Customer, Supplier,
            Status, Cancelled, Movement, QuantityIn, Returned, Unit, UnitFactor, CasePack, InStock, Measure, Year,
            Quarter, Month, Week, Day,
        ],
        TableKind::Visits => vec![Item, Date, Hour, Visitor, Name, Category, Location, Year, Quarter, Month, Week, Day],
        TableKind::Stock => {
            let counts = [
                Item, OnHand, Name, Location, Committed, Unsellable, Available, OnOrder, InTransit, Due, Order,
                Backorders, Date, UnitFactor,
            ];
            [&counts[..], &TERMS].concat()
        }
        TableKind::Orders => vec![
            Item,
            Quantity,
            Received,
            Outstanding,
            Due,
            Order,
            Supplier,
            Location,
            Name,
            Date,
            UnitCost,
            Status,
            Cancelled,
            Returned,
            Unit,
            UnitFactor,
            CasePack,
        ],
        TableKind::Suppliers => vec![
            Supplier,
            LeadTimeDays,
            ReviewDays,
            MinimumValue,
            Currency,
            Rate,
            ContainerVolume,
            ClosedFrom,
            ClosedTo,
        ],
        TableKind::Items => [&[Item, Name][..], &TERMS, &[OnHand]].concat(),
    }
}
