//! The items and the lines that a query's filters leave.

use almanac_domain::{Dimension, Error, ItemStatus, QueryFilter, Result, Scope};

use super::columns::{Column, Values};
use super::source::Source;

const MOST_NAMED_IN_ERROR: usize = 20;
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
pub const STATUSES: [(&str, ItemStatus); 3] =
    [("active", ItemStatus::Active), ("discontinued", ItemStatus::Discontinued), ("blocked", ItemStatus::Blocked)];

/// Each list says for every value whether it is kept. An absent one keeps all.
#[derive(Default)]
pub struct Selection {
    pub items: Vec<usize>,
    /// Postage and the like that the filters leave, which are no goods.
    pub charges: Vec<usize>,
    pub locations: Option<Vec<bool>>,
    /// By row of details.
    pub details: Option<Vec<bool>>,
    pub weekdays: Option<Vec<bool>>,
}

impl Selection {
    pub fn new(source: Source, filters: &[QueryFilter]) -> Result<Self> {
        let all_items = &source.catalogue.items;
        let [mut items, mut locations, mut details, mut weekdays] = [const { None::<Vec<bool>> }; 4];
        for filter in filters {
            let (so_far, mut kept) = match &filter.dimension {
                Dimension::Location => (&mut locations, kept_values(locations_of(source)?, filter)?),
                Dimension::Column(header) => {
                    let column = column(source, header)?;
                    let kept = kept_values(&column.values, filter)?;
                    (&mut details, column.cells.iter().map(|value| kept[*value as usize]).collect())
                }
                Dimension::Weekday => {
                    let mut days = Values::default();
                    for day in WEEKDAYS {
                        days.add(day);
                    }
                    (&mut weekdays, kept_values(&days, filter)?.split_off(1))
                }
                Dimension::Time(_) => {
                    return Err(Error::invalid("Time is no filter. Give `period` its `first` and `last` day."));
                }
                _ => {
                    let mut kept = vec![filter.exclude; all_items.len()];
                    for value in &filter.values {
                        for index in items_with(source, &filter.dimension, value)? {
                            kept[index] = !filter.exclude;
                        }
                    }
                    (&mut items, kept)
                }
            };
            // Two filters of one kind narrow each other.
            for (kept, earlier) in kept.iter_mut().zip(so_far.take().unwrap_or_default()) {
                *kept &= earlier;
            }
            *so_far = Some(kept);
        }
        let kept = (0..all_items.len()).filter(|index| items.as_ref().is_none_or(|kept| kept[*index]));
        let is_goods = |index: &usize| !source.sales.demand[*index].days.is_empty() || all_items[*index].is_goods();
        let (items, charges) = kept.partition(is_goods);
        Ok(Self { items, charges, locations, details, weekdays })
    }

    pub fn keeps_location(&self, location: u32) -> bool {
        self.locations.as_ref().is_none_or(|kept| kept[location as usize])
    }

    pub fn keeps_line(&self, day: i32, location: u32, details: u32) -> bool {
        self.keeps_location(location)
            && self.details.as_ref().is_none_or(|kept| kept[details as usize])
            && self.weekdays.as_ref().is_none_or(|kept| kept[day.rem_euclid(7) as usize])
    }
}

pub fn kept_values(values: &Values, filter: &QueryFilter) -> Result<Vec<bool>> {
    let mut kept = vec![filter.exclude; values.names.len()];
    for value in &filter.values {
        let known = values.names[1..].iter().map(String::as_str);
        kept[values.find(value).ok_or_else(|| no_such(&filter.dimension, value, known))? as usize] = !filter.exclude;
    }
    Ok(kept)
}

pub fn items_with(source: Source, dimension: &Dimension, value: &str) -> Result<Vec<usize>> {
    let catalogue = source.catalogue;
    let named = || catalogue.items_in(&Scope::Named(value.to_owned()));
    let (items, known): (Vec<usize>, Vec<&str>) = match dimension {
        Dimension::Category => {
            (catalogue.items_in(&Scope::Category(value.to_owned())), catalogue.categories().collect())
        }
        Dimension::Supplier => {
            (catalogue.items_in(&Scope::Supplier(value.to_owned())), catalogue.supplier_names().collect())
        }
        Dimension::Class => (catalogue.items_in(&Scope::Class(value.to_owned())), vec!["A", "B", "C"]),
        Dimension::Status => match STATUSES.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)) {
            Some((_, status)) => return Ok(catalogue.items_in(&Scope::Status(*status))),
            None => (Vec::new(), STATUSES.map(|(name, _)| name).to_vec()),
        },
        // Words that are one item's whole name still mean every item that has them.
        Dimension::Name => {
            let mut items = named();
            if items.is_empty() {
                items.extend(catalogue.find(value));
            }
            (items, Vec::new())
        }
        _ => (catalogue.find(value).map_or_else(named, |index| vec![index]), Vec::new()),
    };
    if !items.is_empty() {
        return Ok(items);
    }
    if dimension.is_item_or_name() {
        return Err(Error::not_found(format!("No item has the code or the name “{value}”. Demand lists them all.")));
    }
    Err(no_such(dimension, value, known.into_iter()))
}

fn no_such<'a>(dimension: &Dimension, value: &str, known: impl ExactSizeIterator<Item = &'a str>) -> Error {
    let (name, count) = (dimension.name(), known.len());
    if count == 0 {
        return no_column(dimension);
    }
    let listed = Vec::from_iter(known.take(MOST_NAMED_IN_ERROR)).join(", ");
    let more =
        if count > MOST_NAMED_IN_ERROR { format!(" and {} more", count - MOST_NAMED_IN_ERROR) } else { String::new() };
    Error::not_found(format!("There is no {name} “{value}”. The data has {listed}{more}."))
}

pub fn no_column(dimension: &Dimension) -> Error {
    Error::not_found(format!("Your files have no {} column. Import an export that has one.", dimension.name()))
}

pub fn locations_of(source: Source<'_>) -> Result<&Values> {
    let locations = &source.sales.locations;
    if locations.names.len() > 1 { Ok(locations) } else { Err(no_column(&Dimension::Location)) }
}

pub fn column<'a>(source: Source<'a>, header: &str) -> Result<&'a Column> {
    source.sales.column(header).ok_or_else(|| {
        let others = source.sales.columns.iter().map(|column| Dimension::Column(column.header.clone()));
        let known = Vec::from_iter(Dimension::own().chain(others).map(String::from)).join(", ");
        Error::not_found(format!("Your sales have no {header} column. Figures can be cut by {known}."))
    })
}
