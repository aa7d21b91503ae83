//! What the passes before `measures` found in a question.

use almanac_domain::{DemandQuery, Measure};

use super::filters::{self, Filters};
use super::grouping::{self, Grouping};
use super::reader::Reader;
use super::reading::Problem;
use super::thresholds::{self, Thresholds};
use super::times::{self, Times};

pub struct Findings {
    pub filters: Filters,
    pub thresholds: Thresholds,
    pub times: Times,
    pub grouping: Grouping,
    pub is_follow_up: bool,
    /// The measures of the query that a follow-up edits.
    pub earlier_measures: Vec<Measure>,
    /// The question names a period, or the query that it edits has one.
    pub has_period: bool,
}

impl Findings {
    /// The order of the passes matters: in "over 4 weeks of cover", the threshold takes what would else be a period.
    /// `base` is the query that a follow-up edits.
    pub fn read(reader: &mut Reader, base: Option<&DemandQuery>) -> Result<Self, Problem> {
        let earlier_measures = base.map(|base| base.measures.clone()).unwrap_or_default();
        let filters = filters::read(reader)?;
        if base.is_none()
            && let Some(contrast) = filters.contrast()
        {
            return Err(Problem::Unplaced(vec![format!("not {}", contrast.values.join(" or "))]));
        }
        let thresholds = thresholds::read(reader, earlier_measures.first().copied());
        let times = times::read(reader, base)?;
        let grouping = grouping::read(reader, &filters, thresholds.exist());
        let has_period = times.period.is_some() || base.is_some_and(|base| base.period.is_some());
        Ok(Self { filters, thresholds, times, grouping, is_follow_up: base.is_some(), earlier_measures, has_period })
    }

    /// Whether the question names no period, threshold, ranking or rows. It may still name filters and measures.
    pub fn is_plain(&self) -> bool {
        self.times.period.is_none()
            && !self.thresholds.exist()
            && self.grouping.rank.is_none()
            && self.grouping.dimensions().next().is_none()
    }
}
