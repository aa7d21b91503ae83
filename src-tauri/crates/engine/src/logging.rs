//! A log of what happened, by counts, codes and times. No user's text goes into it.

use tracing::Level;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::Places;

const DAYS_KEPT: usize = 7;

/// Starts a file a day under the home's `logs`. Almanac works without one, so a failure here is not an error.
pub fn log_to_home(places: &Places) {
    let files = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(DAYS_KEPT);
    let files = files.filename_prefix("almanac").filename_suffix("log");
    if places.create_home().is_ok()
        && std::fs::create_dir_all(places.logs()).is_ok()
        && let Ok(files) = files.build(places.logs())
    {
        // Other crates' messages could hold a query or a path.
        let ours = Targets::new().with_target("almanac", Level::INFO);
        let subscriber = tracing_subscriber::fmt().with_writer(files).finish().with(ours);
        let _ = tracing::subscriber::set_global_default(subscriber);
    }
}
