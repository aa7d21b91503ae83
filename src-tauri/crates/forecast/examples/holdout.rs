//! Almanac's side of `scripts/bench`: `holdout SEASON HORIZON SERVICE`.
//! Reads one history a line, and prints for each the quantile of its total, then its means.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use almanac_forecast::{History, forecast_all};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [season, horizon, service] = &arguments[..] else { return Err("usage: holdout SEASON HORIZON SERVICE".into()) };
    let (season, horizon, service) = (season.parse()?, horizon.parse()?, service.parse()?);

    let input = io::read_to_string(io::stdin())?;
    let series: Vec<Vec<f64>> =
        input.lines().map(|line| line.split_whitespace().map(str::parse).collect()).collect::<Result<_, _>>()?;
    let histories: Vec<History> = series.iter().map(|values| History { values, group: None }).collect();

    let mut output = BufWriter::new(io::stdout().lock());
    for forecast in forecast_all(&histories, season, horizon) {
        write!(output, "{}", forecast.quantile(horizon as f64, service))?;
        forecast.mean.iter().try_for_each(|mean| write!(output, " {mean}"))?;
        writeln!(output)?;
    }
    Ok(output.flush()?)
}
