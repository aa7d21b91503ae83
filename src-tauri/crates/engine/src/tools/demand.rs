//! `search_demand_reports`

use almanac_agent::{Context, Output, Quoting, Routing, Source, Takes, Tool};
use almanac_domain::{Card, ChartCard, Result, SourceKind};
use almanac_plan::Catalogue;
use almanac_sentences::question::Question;
use almanac_sentences::report::detail;
use almanac_sentences::words::{counted, label};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::retrieval::one_line;
use crate::planning::DemandAnswer;
use crate::{Desk, Engine};

pub const NO_DATA: &str = "There are no sales, visits or stock on file. Drop an export on the window, or import it.";
const MOST_LISTED: usize = 12;
const MOST_QUOTED: usize = 5;
/// Starts the id of computed figures; the question follows, so that opening the citation computes them again.
const FIGURES: &str = "figures: ";

/// Returns computed demand reports: sales, trend, forecast, visitors and stock of the items that match. Also computes
/// totals, rankings and comparisons over all rows, such as "top five last month".
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    /// Item codes, names or a category, or the whole question.
    query: String,
}

pub struct DemandReports(pub Desk);

impl Tool for DemandReports {
    const NAME: &'static str = "search_demand_reports";
    const LABEL: &'static str = "Computed demand reports";
    const AGENT: &'static str = "demand_analyst";
    const ROUTING: Routing = Routing {
        examples: include_str!("../../routing/demand.txt"),
        cues: "demand sales sell sold seller bestseller forecast visitor visit traffic trend units stock moving mover intel peak top \
               figures numbers",
        takes: Takes::Request {
            subject: |text| Question::read(text).subjects.join(" and "),
            arguments: |text| json!({ "query": text }),
        },
    };
    type Arguments = Arguments;

    fn run(&self, Arguments { query }: Arguments, _: &Context) -> Result<Output> {
        let catalogue = self.0.engine.forecasting()?;
        if catalogue.items.is_empty() {
            return Ok(Output::saying(NO_DATA.to_owned()));
        }
        let answer = self.0.engine.demand_answer(&query, &catalogue)?;
        let computed = answer.text();
        let DemandAnswer { figures, items, unknown } = answer;
        let id = format!("{FIGURES}{query}");
        let mut sources: Vec<Source> =
            computed.map(|text| source(&catalogue, id, "Computed over all rows", text)).into_iter().collect();
        sources.extend(items.iter().take(MOST_LISTED).enumerate().map(|(rank, index)| Source {
            quoting: if rank < MOST_QUOTED { Quoting::Whole } else { Quoting::Nothing },
            ..report(&catalogue, *index)
        }));
        let unknown = (!unknown.is_empty()).then(|| no_such_items(&unknown));
        if sources.is_empty() {
            let text = format!("No demand reports found for '{query}'.");
            return Ok(Output { text, remark: unknown.unwrap_or_default(), ..Output::default() });
        }
        let heading = |shown: usize| match items.len() {
            all if all > shown => {
                format!("The reports of the {shown} largest of {}", counted(all as f64, "matching item"))
            }
            _ => "From the demand data".to_owned(),
        };
        let said =
            |shown| unknown.iter().cloned().chain([format!("{}:", heading(shown))]).collect::<Vec<_>>().join(" ");
        let mut cards: Vec<Card> = figures.tables.into_iter().map(Card::Table).collect();
        if let [index] = items[..] {
            cards.extend(chart(&catalogue, index));
        }
        Ok(Output { text: said(MOST_LISTED), remark: said(MOST_QUOTED), sources, cards, ..Output::default() })
    }
}

fn chart(catalogue: &Catalogue, index: usize) -> Option<Card> {
    let (item, detail) = (&catalogue.items[index], detail(catalogue, index));
    let (period, history, forecast) = (detail.period, detail.history, detail.forecast);
    (!history.is_empty())
        .then(|| Card::Chart(ChartCard { title: label(item), item: item.code.clone(), period, history, forecast }))
}

pub fn no_such_items(words: &[String]) -> String {
    format!("I found no item that matches “{}”. Demand lists them all.", words.join("” or “"))
}

pub fn report(catalogue: &Catalogue, index: usize) -> Source {
    let item = &catalogue.items[index];
    source(catalogue, item.code.clone(), &label(item), almanac_sentences::report::report(catalogue, index))
}

pub fn source(catalogue: &Catalogue, id: String, title: &str, text: String) -> Source {
    Source {
        kind: SourceKind::Demand,
        id,
        title: title.to_owned(),
        byline: catalogue.as_of.map_or("demand report".to_owned(), |day| format!("demand report, as of {day}")),
        page: None,
        listing: Some(format!("{}\n{text}", one_line(title))),
        text,
        offset: 0,
        quoting: Quoting::Whole,
    }
}

impl Engine {
    /// What a cited demand report says today.
    pub(crate) fn demand_source(&self, id: &str) -> Result<Option<String>> {
        let catalogue = self.forecasting()?;
        Ok(match (catalogue.find(id), id.strip_prefix(FIGURES)) {
            (None, Some(query)) => self.demand_answer(query, &catalogue)?.text(),
            (item, _) => item.map(|index| report(&catalogue, index).text),
        })
    }
}
