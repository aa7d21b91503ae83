//! Questions about the figures, and conversations about a draft.

mod bids;
mod changes;
mod completing;
mod drafting;
mod edits;
#[cfg(test)]
mod fixture;
mod messages;
mod pins;
mod rows;
mod scaling;
mod spec;
mod thread_context;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use almanac_domain::{BuyRequest, ChipChoice, DemandQuery, Error, QueryPart, Result, TableCard, TableKind};
use almanac_plan::Catalogue;
use almanac_plan::query::{self, SalesColumns, Source};
use almanac_sentences::figures;
use almanac_sentences::language::Names;
use almanac_sentences::question::{Known, Remark};
use almanac_tables::Cell;
pub(crate) use bids::Bids;
pub(crate) use messages::without_user_id;
use serde_json::Value;
pub(crate) use spec::DraftSpec;
pub(crate) use thread_context::ThreadContext;

use super::Planning;
use super::export::{extension, text, write_table};

/// What a question is read against and computed from. It is built at a catalogue's first question.
struct Indexes {
    sales: SalesColumns,
    names: Names,
}

pub(crate) struct Facts {
    pub catalogue: Arc<Catalogue>,
    indexes: Arc<Indexes>,
}

impl Facts {
    pub fn known(&self) -> Known<'_> {
        Known { catalogue: &self.catalogue, sales: &self.indexes.sales, names: &self.indexes.names }
    }

    fn source(&self) -> Source<'_> {
        Source { catalogue: &self.catalogue, sales: &self.indexes.sales, draft: None }
    }
}

pub(crate) struct Computed {
    pub card: TableCard,
    /// A sentence that names the files.
    pub provenance: String,
    pub items: Vec<usize>,
}

impl Planning<'_> {
    pub(crate) fn facts(&self) -> Result<Facts> {
        self.read(|records| {
            let catalogue = self.engine().catalogue_in(records)?;
            if let Some(indexes) = catalogue.kept() {
                return Ok(Facts { catalogue, indexes });
            }
            let mut details = HashMap::new();
            for import in catalogue.imports().filter(|import| import.kind == TableKind::Sales) {
                details.insert(import.id.clone(), self.engine().sale_details(records, import)?);
            }
            let sales = SalesColumns::new(&catalogue, &details);
            let indexes = catalogue.keep(Indexes { names: Names::with(&catalogue, sales.dimensions()), sales });
            Ok(Facts { catalogue, indexes })
        })
    }

    pub fn query(&self, query: &DemandQuery) -> Result<TableCard> {
        Ok(self.compute(&self.facts()?, query, &[])?.card)
    }

    pub(crate) fn compute(&self, facts: &Facts, query: &DemandQuery, remarks: &[Remark]) -> Result<Computed> {
        let catalogue = &*facts.catalogue;
        if catalogue.items.is_empty() {
            return Err(Error::not_found("There are no sales, visits or stock on file. Import an export first."));
        }
        let mut draft = None;
        if query::needs_draft(query) {
            self.engine().learn(catalogue);
            let chosen = query::chosen_items(facts.source(), query)?;
            let items = chosen.iter().map(|index| catalogue.items[*index].code.clone()).collect();
            draft = Some(self.inputs()?.draft(&BuyRequest { items, ..BuyRequest::default() })?);
        }
        let table = query::run(Source { draft: draft.as_ref(), ..facts.source() }, query)?;
        let card = figures::card(catalogue, query, &table, remarks);
        let provenance = figures::provenance(catalogue, &table);
        Ok(Computed { card, provenance, items: table.items })
    }

    pub fn chip_choices(&self, query: &DemandQuery, part: QueryPart) -> Result<Vec<ChipChoice>> {
        Ok(figures::choices(self.facts()?.known(), query, part))
    }

    /// XLSX or CSV, as the file's name says.
    pub fn export_table(&self, table: &TableCard, file: &Path) -> Result<()> {
        if !["xlsx", "csv"].contains(&extension(file).as_str()) {
            return Err(Error::invalid("A table is exported as XLSX or CSV. End the file's name in .xlsx or .csv."));
        }
        let cell = |value: &Value| match value {
            Value::Null => Cell::Empty,
            Value::String(words) => text(words),
            other => other.as_f64().map_or_else(|| text(&other.to_string()), Cell::Number),
        };
        let rows = Vec::from_iter(table.rows.iter().map(|row| row.iter().map(cell).collect()));
        write_table(file, "Figures", &Vec::from_iter(table.columns.iter().map(String::as_str)), &rows)
    }
}
