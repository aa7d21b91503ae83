//! Demand, rules and orders. The catalogue is built from the imports in force, and kept until they change.

mod demand;
mod export;
mod finding;
mod importing;
mod lines;
mod names;
mod orders;
mod rules;
mod sample;

use std::sync::Arc;

use almanac_domain::{DataImport, Error, Result, fingerprint};
use almanac_plan::Catalogue;
pub use export::export_order;
pub(crate) use finding::DemandAnswer;
pub use importing::{TablePreview, TableRequest};
use jiff::civil::Date;
use parking_lot::Mutex;
pub(crate) use sample::save_sample_demand;

use crate::Engine;

const SALES: &str = "sales";
const VISITS: &str = "visits";
const STOCK: &str = "stock";

#[derive(Default)]
pub(crate) struct Planning {
    /// With the fingerprint of what it was built from.
    catalogue: Mutex<Option<(u64, Arc<Catalogue>)>>,
    names: Mutex<names::NameVectors>,
}

impl Engine {
    pub(crate) fn catalogue(&self) -> Result<Arc<Catalogue>> {
        let mut kept = self.planning.catalogue.lock();
        self.store.read(|records| {
            let (imports, overrides) = (in_force(records.data_imports()?), records.overrides()?);
            let said = serde_json::to_string(&overrides).map_err(Error::internal)?;
            let origin = fingerprint(imports.iter().map(|import| &import.id).chain([&said]));
            if let Some((_, catalogue)) = kept.as_ref().filter(|(built_from, _)| *built_from == origin) {
                return Ok(Arc::clone(catalogue));
            }
            *kept = None;
            let batches = imports.iter().map(|import| lines::unpack(import, records.import_items(&import.id)?));
            let catalogue = Arc::new(Catalogue::new(batches.collect::<Result<_>>()?, overrides));
            *kept = Some((origin, Arc::clone(&catalogue)));
            Ok(catalogue)
        })
    }
}

/// Real demand hides the sample's, so that no total mixes the two. Of the stock files only the last counts.
fn in_force(mut imports: Vec<DataImport>) -> Vec<DataImport> {
    let hides_sample = imports.iter().any(is_real_demand);
    imports.retain(|import| !(import.undone || import.sample && hides_sample));
    let last_stock = imports.iter().rfind(|import| import.kind == STOCK).map(|import| import.id.clone());
    imports.retain(|import| import.kind != STOCK || Some(&import.id) == last_stock.as_ref());
    imports
}

fn is_real_demand(import: &DataImport) -> bool {
    !import.undone && !import.sample && import.kind != STOCK
}

fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}
