//! The sample's sales, visits and stock. They are made up from a fixed seed, and end last Sunday, so the figures are
//! the same on any day and never stale.

use std::f64::consts::TAU;

use almanac_domain::{DataImport, Error, Result, new_id, now};
use almanac_store::Records;
use almanac_tables::{Choices, Contents, Grain, Item, SaleLine, Sales, Visit};
use serde::Deserialize;

use super::{lines, today};

const STOCK: &str = include_str!("../../sample/stock.csv");
const DEMAND: &str = include_str!("../../sample/demand.json");
const VISIT_DAYS: i32 = 28;

/// The shape of one item's demand.
#[derive(Deserialize)]
struct Shape {
    item: String,
    weeks: i32,
    /// Units a week, on average.
    level: f64,
    /// How far the season moves demand, as a share of the level.
    swing: f64,
    weeks_to_peak: f64,
    visitors: u64,
    peak_hour: u8,
}

pub fn save_sample_demand(records: &Records) -> Result<()> {
    let shapes: Vec<Shape> = serde_json::from_str(DEMAND).map_err(Error::internal)?;
    let mut random = fastrand::Rng::with_seed(1);
    let this_week = Grain::Week.index(today());
    let sold = shapes.iter().filter(|shape| shape.weeks > 0);
    let items = sold.map(|shape| item(shape, sales(shape, this_week, &mut random))).collect();
    let sales = Sales { grain: Grain::Week, whole_periods: true, undated: false, items };
    let visited = shapes.iter().filter(|shape| shape.visitors > 0);
    let visits = visited.map(|shape| item(shape, visits(shape, this_week * 7, &mut random))).collect();
    let stock = almanac_tables::read(STOCK.as_bytes(), &Choices::default(), today())?.table;
    let stock = stock.ok_or_else(|| Error::internal("the sample's stock file is unclear"))?.contents;
    for contents in [Contents::Sales(sales), Contents::Visits(visits), stock] {
        let (record, items) = lines::pack(contents)?;
        let rows_read = items.iter().map(|item| item.lines.matches(';').count().max(1)).sum();
        let (file, source) = (format!("sample {}", record.kind), "sample".to_owned());
        let import = DataImport { id: new_id(), file, source, imported_at: now(), rows_read, sample: true, ..record };
        records.add_data_import(&import, items)?;
    }
    Ok(())
}

fn item<Line>(shape: &Shape, lines: Vec<Line>) -> Item<Line> {
    Item { code: shape.item.clone(), name: None, category: None, lines }
}

fn sales(shape: &Shape, this_week: i32, random: &mut fastrand::Rng) -> Vec<SaleLine> {
    let week = |(line, offset): (u32, i32)| {
        let season = 1.0 + shape.swing * (TAU * (f64::from(offset) - shape.weeks_to_peak) / 52.0).cos();
        let expected = shape.level * season * (0.85 + 0.3 * random.f64());
        // Many small chances of a sale, which gives a slow item its empty weeks.
        let units = (0..1000).filter(|_| random.f64() < expected / 1000.0).count() as f64;
        SaleLine { line, day: Grain::Week.first_day(this_week + offset), units, set_aside: None }
    };
    (2..).zip(-shape.weeks..0).map(week).collect()
}

fn visits(shape: &Shape, monday: i32, random: &mut fastrand::Rng) -> Vec<Visit> {
    // A third of the visitors come twice.
    let visit = |number: u64| {
        let hour = if random.u8(..4) == 0 { shape.peak_hour } else { random.u8(7..24) };
        let day = Grain::Day.first_day(monday - random.i32(1..=VISIT_DAYS));
        let visitor = almanac_domain::fingerprint([shape.item.as_bytes(), &(number % shape.visitors).to_le_bytes()]);
        Visit { line: number as u32 + 2, day, hour: Some(hour), visitor: Some(visitor) }
    };
    (0..shape.visitors * 4 / 3).map(visit).collect()
}
