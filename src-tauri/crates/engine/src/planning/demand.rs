//! Each item's demand and forecast, and the planners' overrides.

use almanac_domain::{DemandList, Error, ItemDetail, ItemForecast, Overrides, Result, SourceRow};
use almanac_plan::rules::SERVICE_LEVELS;
use almanac_plan::{Catalogue, Item, MOST_PERIODS};
use jiff::civil::Date;

use super::today;
use crate::{Engine, checked_text};

const MOST_REASON_CHARACTERS: usize = 500;

impl Engine {
    pub fn demand(&self) -> Result<DemandList> {
        let catalogue = self.catalogue()?;
        let has_demand = |item: &&Item| !item.sales.is_empty() || !item.visits.is_empty();
        let (with, without): (Vec<&Item>, Vec<&Item>) = catalogue.items.iter().partition(has_demand);
        Ok(DemandList {
            as_of: catalogue.as_of.map(|day| day.to_string()),
            warnings: catalogue.warnings(today()),
            rows: with.into_iter().map(Item::row).collect(),
            stock_only: without.into_iter().map(Item::row).collect(),
        })
    }

    pub fn item(&self, code: &str) -> Result<ItemDetail> {
        self.with_item(code, Catalogue::detail)
    }

    /// Latest first.
    pub fn item_rows(&self, code: &str, count: usize) -> Result<Vec<SourceRow>> {
        self.with_item(code, |catalogue, index| catalogue.source_rows(index).into_iter().take(count).collect())
    }

    /// For all goods if no item is named. An item that has no basis for a forecast is left out, unless it is named.
    pub fn forecast(&self, items: &[String], horizon: usize, service: f64) -> Result<Vec<ItemForecast>> {
        if !(1..=MOST_PERIODS).contains(&horizon) {
            return Err(Error::invalid(format!("The horizon is from 1 to {MOST_PERIODS} periods.")));
        }
        if !SERVICE_LEVELS.contains(&service) {
            return Err(Error::invalid("The service level lies between 0.01 and 0.999, such as 0.9 for 90%."));
        }
        let catalogue = self.catalogue()?;
        let chosen = catalogue.choose(items)?;
        let forecasts = catalogue.item_forecasts(&chosen, horizon, service);
        let mut named = chosen.iter().filter(|_| !items.is_empty()).map(|index| &catalogue.items[*index]);
        match named.find(|item| forecasts.iter().all(|forecast| forecast.item != item.code)) {
            Some(item) => Err(Error::not_found(format!(
                "{} has no sales to forecast from. Import some, or set a forecast by hand.",
                item.label()
            ))),
            None => Ok(forecasts),
        }
    }

    pub fn set_overrides(&self, code: &str, overrides: &Overrides) -> Result<()> {
        let code = self.with_item(code, |catalogue, index| catalogue.items[index].code.clone())?;
        for period in &overrides.left_out {
            checked_text("The reason", &period.reason, MOST_REASON_CHARACTERS)?;
            let wrong = |_| Error::invalid(format!("'{}' is not a date. Write it as YYYY-MM-DD.", period.day));
            period.day.parse::<Date>().map_err(wrong)?;
        }
        if let Some(forecast) = &overrides.forecast {
            checked_text("The reason", &forecast.reason, MOST_REASON_CHARACTERS)?;
            if !(0.0..1e12).contains(&forecast.units) {
                return Err(Error::invalid("A forecast is a number of units, and not below 0."));
            }
        }
        self.store.write(|records| records.set_overrides(&code, overrides))
    }

    fn with_item<T>(&self, code: &str, work: impl FnOnce(&Catalogue, usize) -> T) -> Result<T> {
        let catalogue = self.catalogue()?;
        let index = catalogue.choose(&[code.to_owned()])?[0];
        Ok(work(&catalogue, index))
    }
}
