//! `search_demand_reports`

use almanac_agent::{Bid, Context, Output, Quoting, Routing, Source, Takes, Tool};
use almanac_domain::{Card, ChartCard, ErrorCode, ItemDetail, Result, Suggestion, TableCard};
use almanac_plan::Catalogue;
use almanac_sentences::draft::subjects;
use almanac_sentences::figures::question_back;
use almanac_sentences::question::{Problem, Reading, Understood, split};
use almanac_sentences::report::detail;
use almanac_sentences::words::{counted, label};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::bids::BidCache;
use super::demand_sources::{NO_DATA, report};
use super::query::{self, QUERY};
use crate::Desk;
use crate::planning::{Facts, ThreadContext, without_user_id};

const MOST_LISTED: usize = 12;
const MOST_QUOTED: usize = 5;
/// In format 3, the id of cited figures was this prefix and their question.
const FIGURES: &str = "figures: ";

/// Answers a question about sales, stock, open orders, items, suppliers, forecasts or visitors in the planner's own
/// words, such as "top five last month". For an item or a category, it returns the computed demand reports.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    /// Item codes, names or a category, or the whole question.
    query: String,
}

pub struct DemandReports {
    pub desk: Desk,
    pub bids: BidCache,
}

impl Tool for DemandReports {
    const NAME: &'static str = "search_demand_reports";
    const LABEL: &'static str = "Computed demand reports";
    const AGENT: &'static str = "demand_analyst";
    const ROUTING: Routing = Routing {
        examples: include_str!("../../routing/demand.txt"),
        cues: "demand sales sell sold seller bestseller forecast visitor visit traffic trend units stock moving mover intel peak top \
               figures numbers",
        takes: Takes::Request {
            subject: |text| subjects(text).join(" and "),
            arguments: |text| json!({ "query": text }),
        },
    };
    type Arguments = Arguments;

    fn bid(&self, message: &str, context: &Context) -> Result<Bid> {
        Ok(self.bids.get(&self.desk, message, context)?.figures)
    }

    fn run(&self, Arguments { query }: Arguments, context: &Context) -> Result<Output> {
        let (planning, text) = (self.desk.planning(), without_user_id(&query));
        let facts = planning.facts()?;
        if facts.catalogue.items.is_empty() {
            return Ok(Output::saying(NO_DATA.to_owned()));
        }
        let thread = ThreadContext::of(&context.earlier);
        let [first, second] = split(&text, facts.known())[..] else { return self.ask(&facts, &text, thread.table) };
        let mut output = self.ask(&facts, first, thread.table)?;
        let Some(Card::Table(table)) = output.cards.first() else { return Ok(output) };
        let Output { sources, cards, remark, .. } = self.ask(&facts, second, Some(table))?;
        output.sources.extend(sources);
        output.cards.extend(cards);
        Ok(Output { text: format!("{remark} {}", output.text).trim().to_owned(), remark, ..output })
    }
}

impl DemandReports {
    fn ask(&self, facts: &Facts, text: &str, earlier: Option<&TableCard>) -> Result<Output> {
        let unclear = match self.desk.planning().read_question(text, facts, earlier)? {
            Reading::Query(understood) => return self.answer(facts, &understood),
            Reading::Unclear(unclear) => unclear,
        };
        let nothing = format!("No demand reports found for '{text}'.");
        let remark = question_back(&unclear.problem, facts.known());
        // A lone code, or words that are all unknown, are a search for items, which may be by meaning.
        let is_code = !text.trim().contains(' ') && text.contains(char::is_numeric);
        if is_code || matches!(&unclear.problem, Problem::Unknown(words, _) if words.concat() == text.trim()) {
            return Ok(match self.desk.engine.group(text.trim(), &facts.catalogue)? {
                Some(group) => {
                    self.with_reports(Output::default(), facts.catalogue.items_in(&group.scope), Some(group.label))?
                }
                None => Output { text: nothing, ..Output::asking(remark) },
            });
        }
        let cards = Vec::from_iter(unclear.nearest.map(|message| Card::Suggestion(Suggestion { message })));
        Ok(Output { text: format!("{nothing} {remark}"), cards, ..Output::asking(remark) })
    }

    fn answer(&self, facts: &Facts, understood: &Understood) -> Result<Output> {
        let computed = match self.desk.planning().compute(facts, &understood.query, &understood.remarks) {
            Err(error) if matches!(error.code, ErrorCode::NotFound | ErrorCode::InvalidArgument) => {
                return Ok(Output::asking(error.message));
            }
            other => other?,
        };
        let items = computed.items.clone();
        if !understood.wants_reports {
            return Ok(query::output(&facts.catalogue, computed));
        }
        // One item's report has its totals already.
        let is_covered = understood.is_vague && items.len() == 1 && understood.remarks.is_empty();
        let output = if is_covered { Output::default() } else { query::output(&facts.catalogue, computed) };
        self.with_reports(output, items, None)
    }

    /// Adds the items' own reports, best seller first.
    fn with_reports(&self, mut output: Output, mut items: Vec<usize>, label: Option<String>) -> Result<Output> {
        let catalogue = self.desk.engine.forecasting()?;
        items.retain(|index| *index < catalogue.items.len());
        items.sort_by_cached_key(|index| {
            let row = catalogue.items[*index].row();
            std::cmp::Reverse((row.demand_units as i64, row.traffic.visits))
        });
        for (rank, index) in items.iter().take(MOST_LISTED).enumerate() {
            let quoting = if rank < MOST_QUOTED { Quoting::Whole } else { Quoting::Nothing };
            output.sources.push(Source { quoting, ..report(&catalogue, *index) });
        }
        if let [index] = items[..] {
            output.cards.extend(chart(&catalogue, index));
        }
        let of = label.map(|label| format!(", for {label}")).unwrap_or_default();
        let heading = |shown: usize| match items.len() {
            all if all > shown => {
                format!("The reports of the {shown} largest of {}{of}:", counted(all as f64, "matching item"))
            }
            _ => format!("From the demand data{of}:"),
        };
        Ok(Output { text: heading(MOST_LISTED), remark: heading(MOST_QUOTED), ..output })
    }
}

fn chart(catalogue: &Catalogue, index: usize) -> Option<Card> {
    let ItemDetail { period, history, forecast, .. } = detail(catalogue, index);
    if history.is_empty() {
        return None;
    }
    let item = &catalogue.items[index];
    Some(Card::Chart(ChartCard { title: label(item), item: item.code.clone(), period, history, forecast }))
}

/// What a cited demand report or table says today.
pub fn cited_text(desk: &Desk, id: &str) -> Result<Option<String>> {
    let catalogue = desk.engine.forecasting()?;
    if let Some(index) = catalogue.find(id) {
        return Ok(Some(report(&catalogue, index).text));
    }
    let output = if let Some(query) = id.strip_prefix(QUERY) {
        let Ok(query) = serde_json::from_str(query) else { return Ok(None) };
        // A query that no longer runs, as for an item that has gone, counts as a source that was removed.
        query::QueryDemand(desk.clone()).run(query, &Context::default()).unwrap_or_default()
    } else if let Some(question) = id.strip_prefix(FIGURES) {
        let tool = DemandReports { desk: desk.clone(), bids: BidCache::default() };
        tool.run(Arguments { query: question.to_owned() }, &Context::default())?
    } else {
        return Ok(None);
    };
    Ok(output.sources.into_iter().next().map(|source| source.text))
}
