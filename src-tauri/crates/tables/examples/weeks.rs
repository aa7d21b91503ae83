//! For the benchmark: groups a sales file by item and week, and prints the seconds that took and the units in all.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use almanac_domain::{Contents, Grain};
use almanac_tables::{Choices, read};

fn main() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("Name a file.")?)?;
    let reading = read(&bytes, &Choices::default(), almanac_domain::today().parse()?).map_err(|error| error.message)?;
    let Some(Contents::Sales(sales)) = reading.table.map(|table| table.contents) else {
        return Err("That is not a plain file of sales.".into());
    };
    let mut units = 0.0;
    for item in &sales.items {
        let mut weeks = BTreeMap::<i32, f64>::new();
        item.lines.iter().for_each(|line| *weeks.entry(Grain::Week.index(line.day)).or_default() += line.units);
        units += weeks.values().sum::<f64>();
    }
    println!("{} {units}", start.elapsed().as_secs_f64());
    Ok(())
}
