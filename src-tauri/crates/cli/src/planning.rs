//! `demand`, `forecast`, `buy` and `buys`.

use std::path::PathBuf;

use almanac_domain::{
    BuyRequest, Currency, DemandRow, Error, LeftOut, OrderLine, OrderList, Overrides, Reasoned, Result,
};
use almanac_engine::export_order;
use almanac_sentences::words::amount;
use clap::{Args, Subcommand};
use serde_json::json;

use crate::Run;

const NO_DEMAND: &str = "No demand on file. `almanac import FILE --as demand` adds it.";

#[derive(Subcommand)]
pub enum DemandCommand {
    /// List the items, with their totals
    List,
    /// Print an item's history, forecast, cleaning and comparables
    Show { item: String },
    /// List the imports of planning files
    Imports,
    /// Take back an import, which uncovers whatever it replaced
    Undo { import: String },
    /// Put back an import that was undone
    Redo { import: String },
    /// Correct what an item's forecast learns from; this survives later imports
    Override(Override),
}

#[derive(Args)]
pub struct Override {
    item: String,
    /// Leave out the period that holds this day, such as a stock-out or a promotion
    #[arg(long, value_name = "YYYY-MM-DD", requires = "reason")]
    leave_out: Vec<String>,
    /// Set the forecast by hand, in units a period
    #[arg(long, value_name = "UNITS", requires = "reason")]
    forecast: Option<f64>,
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Order no more of it
    #[arg(long)]
    discontinued: bool,
    /// Drop the item's earlier overrides
    #[arg(long)]
    clear: bool,
}

#[derive(Args)]
pub struct Forecast {
    /// Item codes [default: all]
    #[arg(value_name = "ITEM")]
    items: Vec<String>,
    /// How many periods ahead
    #[arg(long, value_name = "N")]
    horizon: usize,
    /// The chance that the target covers the total
    #[arg(long, value_name = "P", default_value_t = 0.9)]
    service: f64,
}

#[derive(Args)]
pub struct Buy {
    /// Item codes [default: all]
    #[arg(value_name = "ITEM")]
    items: Vec<String>,
    /// Also write the list to an .xlsx or .csv file
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Try this service level, such as 0.95; the policy still comes first
    #[arg(long, value_name = "P")]
    service: Option<f64>,
    /// Try this lead time for every item
    #[arg(long, value_name = "DAYS")]
    lead_time: Option<f64>,
    /// Spend no more than this
    #[arg(long, value_name = "AMOUNT")]
    budget: Option<f64>,
    /// Keep it as a saved buy
    #[arg(long)]
    save: bool,
}

#[derive(Subcommand)]
pub enum BuysCommand {
    /// List your saved buys, latest first
    List,
    /// Print a saved buy, scored against the sales that came after it
    Show { id: String },
    /// Mark a buy as placed: it counts as on order until a file of open orders or a later count holds it
    Place {
        id: String,
        /// Take the mark off instead
        #[arg(long)]
        undo: bool,
    },
}

pub fn demand(run: &Run, command: DemandCommand) -> Result<()> {
    let (desk, terminal) = (run.desk(), &run.terminal);
    let planning = desk.planning();
    let undo = |id: &str, undone: bool| {
        planning.set_import_undone(id, undone)?;
        terminal.print(&json!({ "id": id, "undone": undone }), if undone { "Undone." } else { "Back in force." })
    };
    match command {
        DemandCommand::List => terminal.print_list(&planning.demand()?.rows, NO_DEMAND, describe_row),
        DemandCommand::Show { item } => {
            let detail = planning.item(&item)?;
            let lines =
                [describe_row(&detail.row)].into_iter().chain(detail.method.clone()).chain(detail.cleaning.clone());
            terminal.print(&detail, &lines.chain(detail.traffic.clone()).collect::<Vec<_>>().join("\n"))
        }
        DemandCommand::Imports => terminal.print_list(&planning.data_imports()?, NO_DEMAND, |import| {
            let state = if import.undone { "\tundone" } else { "" };
            format!("{}\t{:.10}\t{}\t{}{state}", import.id, import.imported_at, import.kind.name(), import.file)
        }),
        DemandCommand::Undo { import } => undo(&import, true),
        DemandCommand::Redo { import } => undo(&import, false),
        DemandCommand::Override(Override { item, leave_out, forecast, reason, discontinued, clear }) => {
            let mut overrides = if clear { Overrides::default() } else { planning.overrides(&item)? };
            let reason = reason.unwrap_or_default();
            for day in leave_out {
                let wrong = |_| Error::invalid(format!("'{day}' is not a date. Write it as YYYY-MM-DD."));
                overrides.left_out.push(LeftOut { day: day.parse().map_err(wrong)?, reason: reason.clone() });
            }
            overrides.forecast = forecast.map(|units| Reasoned { units, reason }).or(overrides.forecast);
            overrides.discontinued |= discontinued;
            planning.set_overrides(&item, &overrides)?;
            terminal.print(&overrides, "Saved.")
        }
    }
}

pub fn forecast(run: &Run, Forecast { items, horizon, service }: Forecast) -> Result<()> {
    run.terminal.print_list(&run.desk().planning().forecast(&items, horizon, service)?, NO_DEMAND, |it| {
        format!("{}\t{:.1} expected in {horizon} × {}\ttarget {:.1}", it.item, it.total, it.period.name(), it.target)
    })
}

pub fn buy(run: &Run, Buy { items, export, service, lead_time, budget, save }: Buy) -> Result<()> {
    let with_steps = !items.is_empty();
    let request =
        BuyRequest { items, service_level: service, lead_time_days: lead_time, budget, ..BuyRequest::default() };
    let order = run.desk().planning().draft(&request)?;
    export.map(|file| export_order(&order, &file)).transpose()?;
    order.notes.iter().for_each(|note| run.terminal.warn(note));
    let saved = save.then(|| run.desk().planning().save_buy(&order)).transpose()?.map(|buy| buy.id);
    saved.iter().for_each(|id| run.terminal.warn(&format!("Saved. `almanac buys place {id}` marks it as placed.")));

    #[derive(serde::Serialize)]
    struct Printed<'a> {
        #[serde(flatten)]
        order: &'a OrderList,
        saved: Option<String>,
    }
    let text = if run.terminal.json { String::new() } else { describe_order(&order, with_steps) };
    run.terminal.print(&Printed { order: &order, saved }, &text)
}

pub fn buys(run: &Run, command: BuysCommand) -> Result<()> {
    match command {
        BuysCommand::List => run.terminal.print_list(
            &run.desk().planning().buys()?,
            "No saved buys. `almanac buy --save` keeps one.",
            |buy| {
                let state = if buy.placed_at.is_some() { "placed" } else { "not placed" };
                let cost = cost(buy.cost, buy.currency.as_ref());
                format!("{}\t{:.10}\t{} lines\t{cost}\t{state}", buy.id, buy.saved_at, buy.lines_ordered)
            },
        ),
        BuysCommand::Show { id } => {
            let scored = run.desk().planning().scored_buy(&id)?;
            run.terminal.print(&scored, &format!("{}\n{}", describe_order(&scored.order, false), scored.summary))
        }
        BuysCommand::Place { id, undo } => {
            run.desk().planning().set_buy_placed(&id, !undo)?;
            run.terminal
                .print(&json!({ "id": id, "placed": !undo }), if undo { "No longer placed." } else { "Placed." })
        }
    }
}

fn describe_row(row: &DemandRow) -> String {
    let sales = (row.periods > 0 || row.total_units != 0.0)
        .then(|| format!("\t{} units in {} periods", row.demand_units, row.periods));
    let visits = row.traffic.visits.map(|visits| format!("\t{visits} visits"));
    format!("{}\t{}{}{}", row.item, row.name, sales.unwrap_or_default(), visits.unwrap_or_default())
}

fn describe_order(order: &OrderList, with_steps: bool) -> String {
    if order.lines.is_empty() {
        return NO_DEMAND.to_owned();
    }
    let line = |line: &OrderLine| {
        let detail: String =
            if with_steps { &line.steps } else { &line.flags }.iter().map(|text| format!("\n\t{text}")).collect();
        format!("{}\t{}\t{}{detail}\n", line.facts.quantity, line.facts.item, line.facts.name)
    };
    format!(
        "Order\tItem\tName\n{}As of {}. Cost {}.",
        order.lines.iter().map(line).collect::<String>(),
        order.as_of,
        cost(order.cost, order.currency.as_ref())
    )
}

fn cost(value: f64, currency: Option<&Currency>) -> String {
    if currency.is_some() { amount(value, currency) } else { format!("{value:.2}") }
}
