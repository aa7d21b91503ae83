//! Imports a file of sales, visits or stock, or shows what importing it would do.

use std::collections::HashSet;
use std::path::Path;

use almanac_domain::{DataImport, Error, ImportReport, Problem, Result, fingerprint, new_id, now};
use almanac_plan::words::counted;
use almanac_store::{ImportItem, Records, Setting};
use almanac_tables::{Choices, Doubt, Preview, Reading, Role, Unsettled};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{STOCK, in_force, lines, today};
use crate::Engine;
use crate::import::read_bytes;

#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[ts(export)]
pub struct TableRequest {
    pub choices: Choices,
    /// Without one, files with the same columns are one source.
    pub source: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct TablePreview {
    #[serde(flatten)]
    pub preview: Preview,
    /// What the file holds, and what importing it replaces. Empty while there are doubts.
    pub outcome: Vec<String>,
    pub skipped: Vec<String>,
    pub problems: Vec<String>,
}

/// A file that has been read, and not yet stored.
struct Staged {
    shown: TablePreview,
    signature: String,
    import: Option<(DataImport, Vec<ImportItem>)>,
}

impl Engine {
    pub fn preview_table(&self, file: &Path, request: &TableRequest) -> Result<TablePreview> {
        let Staged { mut shown, import, .. } = self.stage(file, &read_bytes(file)?, request)?;
        if let Some((import, items)) = import {
            let held = in_force(self.store.read(|records| records.data_imports())?);
            shown.outcome = [vec![contents(&import, items.len())], consequences(&import, &held)].concat();
        }
        Ok(shown)
    }

    pub fn import_table(&self, file: &Path, request: &TableRequest) -> Result<ImportReport> {
        let mut report = ImportReport::default();
        self.import_table_bytes(file, &read_bytes(file)?, request, &mut report).map(|()| report)
    }

    /// Oldest first, undone ones too.
    pub fn data_imports(&self) -> Result<Vec<DataImport>> {
        self.store.read(|records| records.data_imports())
    }

    /// Undoing an import uncovers whatever it replaced.
    pub fn set_import_undone(&self, id: &str, undone: bool) -> Result<()> {
        let missing = || Error::not_found(format!("There is no import '{id}'. `almanac demand imports` shows them."));
        self.store.write(|records| records.set_import_undone(id, undone))?.then_some(()).ok_or_else(missing)
    }

    /// A file that leaves something open is refused whole; one with bad rows is imported without them.
    pub(crate) fn import_table_bytes(
        &self,
        file: &Path,
        bytes: &[u8],
        request: &TableRequest,
        report: &mut ImportReport,
    ) -> Result<()> {
        let Staged { shown, signature, import } = self.stage(file, bytes, request)?;
        let about_file = |message: String| Problem { file: file.display().to_string(), message };
        report.problems.extend(shown.preview.doubts.iter().map(refusal).chain(shown.problems).map(about_file));
        let Some((import, items)) = import else { return Ok(()) };
        let notes = self.store.write(|records| {
            let held = in_force(records.data_imports()?);
            let notes = consequences(&import, &held);
            if is_repeat(&import, &held) {
                report.unchanged += items.len();
                return Ok(notes);
            }
            let known = known_items(records, &import, &held)?;
            let updated = items.iter().filter(|item| known.contains(&item.code)).count();
            report.added += items.len() - updated;
            report.updated += updated;
            records.set_setting(Setting::TableChoices(&signature), &shown.preview.used)?;
            records.add_data_import(&import, items)?;
            report.data_imports.push(import.id.clone());
            Ok(notes)
        })?;
        let skipped = shown
            .skipped
            .first()
            .map(|first| format!("{} set aside, such as {first}", counted(shown.skipped.len() as f64, "row")));
        report.warnings.extend(shown.preview.warnings.into_iter().chain(skipped).chain(notes).map(about_file));
        Ok(())
    }

    fn stage(&self, file: &Path, bytes: &[u8], TableRequest { choices, source }: &TableRequest) -> Result<Staged> {
        let glance = almanac_tables::glance(bytes, choices.sheet.as_deref());
        let signature = glance.map(|glance| glance.signature).unwrap_or_default();
        let last_time = self.store.read(|records| records.setting(Setting::TableChoices(&signature)))?;
        let Reading { preview, table } = read(bytes, choices, last_time)?;
        let mut shown = TablePreview { preview, outcome: Vec::new(), skipped: Vec::new(), problems: Vec::new() };
        let Some(table) = table else { return Ok(Staged { shown, signature, import: None }) };

        shown.skipped = table.skipped.iter().map(|row| format!("line {}: {}", row.line, row.reason)).collect();
        shown.problems = table.problems;
        let (record, items) = lines::pack(table.contents)?;
        if items.is_empty() {
            shown.problems.push("No row could be used, so nothing is imported. Check the columns.".to_owned());
            return Ok(Staged { shown, signature, import: None });
        }
        // Made-up dates move with the day of the import, so they are no part of what the file says.
        let said = items.iter().filter(|_| !record.undated).flat_map(|item| {
            let [name, category] = [&item.name, &item.category].map(|text| text.as_deref().unwrap_or_default());
            [&item.code, name, category, &item.lines].map(str::as_bytes)
        });
        let whole_file = record.undated.then_some(bytes);
        let period = record.period.as_deref().map(str::as_bytes);
        let location = shown.preview.used.location.as_deref().filter(|location| *location != "*");
        let import = DataImport {
            id: new_id(),
            source: source.clone().unwrap_or_else(|| format!("{signature}{}", location.unwrap_or_default())),
            file: file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            fingerprint: format!("{:016x}", fingerprint(said.chain(whole_file).chain(period))),
            imported_at: now(),
            rows_read: table.rows_read,
            rows_skipped: shown.skipped.clone(),
            ..record
        };
        Ok(Staged { shown, signature, import: Some((import, items)) })
    }
}

/// The columns are taken as they were last time. The rest of last time only settles what this file leaves open.
fn read(bytes: &[u8], asked: &Choices, last_time: Option<Choices>) -> Result<Reading> {
    let afresh = || almanac_tables::read(bytes, asked, today());
    let Some(last) = last_time.filter(|last| asked.kind.is_none_or(|kind| last.kind == Some(kind))) else {
        return afresh();
    };
    let mut choices = Choices { kind: last.kind.filter(|_| !asked.not_stock), ..asked.clone() };
    for (role, header) in last.columns {
        if !asked.columns.values().any(|taken| taken.eq_ignore_ascii_case(&header)) {
            choices.columns.entry(role).or_insert(header);
        }
    }
    loop {
        let Ok(reading) = almanac_tables::read(bytes, &choices, today()) else { return afresh() };
        let before = choices.clone();
        for doubt in &reading.preview.doubts {
            match doubt.about {
                Unsettled::DateOrder => choices.date_order = last.date_order,
                Unsettled::Decimal => choices.decimal = last.decimal,
                Unsettled::Period => choices.period = last.period,
                Unsettled::Location => choices.location.clone_from(&last.location),
                Unsettled::Sheet => choices.sheet.clone_from(&last.sheet),
                Unsettled::Column(_) => {}
            }
        }
        if choices == before {
            return Ok(reading);
        }
    }
}

fn is_repeat(import: &DataImport, held: &[DataImport]) -> bool {
    held.iter().any(|other| (&other.source, &other.fingerprint) == (&import.source, &import.fingerprint))
}

fn known_items(records: &Records, import: &DataImport, held: &[DataImport]) -> Result<HashSet<String>> {
    let mut known = HashSet::new();
    for other in held.iter().filter(|other| other.kind == import.kind && !other.sample) {
        known.extend(records.import_items(&other.id)?.into_iter().map(|item| item.code));
    }
    Ok(known)
}

fn contents(import: &DataImport, items: usize) -> String {
    let days = import.first_day.as_ref().zip(import.last_day.as_ref());
    let days = days.map(|(first, last)| format!(", from {first} to {last}")).unwrap_or_default();
    let period = import.period.as_ref().map(|period| format!(", by {period}")).unwrap_or_default();
    let (rows, items) = (counted(import.rows_read as f64, "row"), counted(items as f64, "item"));
    format!("{rows} of {} for {items}{days}{period}.", import.kind)
}

/// What the import does to the data that is there.
fn consequences(import: &DataImport, held: &[DataImport]) -> Vec<String> {
    if is_repeat(import, held) {
        return vec!["This was imported before, so nothing changes.".to_owned()];
    }
    let effect = |other: &DataImport| {
        if import.kind == STOCK {
            return Some(format!("It replaces the stock of {}.", other.file));
        }
        let first = import.first_day.as_ref()?.max(other.first_day.as_ref()?);
        let last = import.last_day.as_ref()?.min(other.last_day.as_ref()?);
        (first <= last).then(|| match other.source == import.source {
            true => {
                format!("It replaces {} from {first} to {last}. To add to it instead, name another source.", other.file)
            }
            false => format!("It adds to {}, which is another source, from {first} to {last}.", other.file),
        })
    };
    let same_kind = held.iter().filter(|other| other.kind == import.kind && !other.sample);
    let hides_sample = import.kind != STOCK && held.iter().any(|other| other.sample);
    let sample = hides_sample.then(|| "It takes the place of the sample's sales, visits and stock.".to_owned());
    same_kind.filter_map(effect).chain(sample).collect()
}

/// The question, with the flag that settles it.
fn refusal(Doubt { about, question, options }: &Doubt) -> String {
    let flag = match about {
        Unsettled::Column(Role::Item) => "--item-column ".to_owned(),
        Unsettled::Column(Role::Quantity) => "--quantity-column ".to_owned(),
        Unsettled::Column(Role::Date) => "--date-column ".to_owned(),
        Unsettled::Column(role) => {
            format!("--column {}=", serde_json::json!(role).as_str().unwrap_or_default())
        }
        Unsettled::DateOrder => "--date-order ".to_owned(),
        Unsettled::Decimal => "--decimal ".to_owned(),
        Unsettled::Sheet => "--sheet ".to_owned(),
        Unsettled::Location => "--location ".to_owned(),
        Unsettled::Period => "--period ".to_owned(),
    };
    let ways: Vec<String> = options.iter().take(4).map(|option| format!("{flag}\"{option}\"")).collect();
    let ways = if ways.is_empty() { format!("{flag}NAME") } else { ways.join(" or ") };
    format!("Not imported. {question} Settle it with {ways}.")
}
