//! One supplier's order as a document to send: a spreadsheet, or a page to print. It has none of Almanac's reasoning.

use std::path::Path;

use almanac_domain::{Currency, Error, LineFacts, Result};
use almanac_sentences::words::{amount, listed, unit_amount, units};
use almanac_tables::Cell;
use html_escape::encode_text;

use super::Planning;
use super::export::{extension, text, write_table};

const HEADERS: [&str; 12] = [
    "Order",
    "Supplier",
    "Item",
    "Name",
    "Deliver to",
    "Cases",
    "Case pack",
    "Quantity",
    "Unit cost",
    "Cost",
    "Currency",
    "Due",
];
const STYLE: &str = "body{font:13px/1.45 system-ui,sans-serif;margin:2.5em;color:#111}h1{font-size:1.6em;margin:0}\
table{border-collapse:collapse;width:100%;margin-top:1.5em}th,td{padding:.35em .6em;border-bottom:1px solid #ccc;text-align:left}\
.n{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}tr{break-inside:avoid}tfoot{display:table-row-group;font-weight:600}";

struct Document {
    number: String,
    supplier: String,
    day: String,
    lines: Vec<Line>,
}

/// In the currency that the supplier bills in.
struct Line {
    facts: LineFacts,
    case_pack: Option<f64>,
    unit_cost: Option<f64>,
    currency: Option<Currency>,
}

impl Line {
    fn of(facts: LineFacts) -> Self {
        let working = facts.working.as_ref();
        let (unit_cost, currency) = match working.and_then(|working| working.exchange.as_ref()) {
            Some(exchange) => (Some(exchange.unit_cost), Some(exchange.currency.clone())),
            None => {
                let on_file = working.and_then(|working| Some(working.unit_cost.as_ref()?.value));
                (on_file.or(facts.cost.map(|cost| cost / facts.quantity)), facts.currency.clone())
            }
        };
        Self { case_pack: working.map(|working| working.case_pack.value), unit_cost, currency, facts }
    }

    fn cases(&self) -> Option<f64> {
        self.case_pack.map(|case| self.facts.quantity / case)
    }

    fn cost(&self) -> Option<f64> {
        self.unit_cost.map(|each| (each * self.facts.quantity * 100.0).round() / 100.0)
    }

    fn due(&self) -> String {
        self.facts.arrives_on.map(|day| day.to_string()).unwrap_or_default()
    }
}

impl Planning<'_> {
    /// XLSX, CSV or HTML, as the file's name says. `supplier` is needed where the buy is from several.
    pub fn export_purchase_order(&self, id: &str, supplier: Option<&str>, file: &Path) -> Result<()> {
        let document = self.document(id, supplier)?;
        if matches!(extension(file).as_str(), "html" | "htm") {
            return std::fs::write(file, document.page()).map_err(|error| Error::io("write", file, &error));
        }
        let figure = |value: Option<f64>| value.map_or(Cell::Empty, Cell::Number);
        let row = |line: &Line| {
            let facts = &line.facts;
            let names = [&document.number, &document.supplier, &facts.item, &facts.name].map(|name| text(name));
            let figures = [line.cases(), line.case_pack, Some(facts.quantity), line.unit_cost, line.cost()].map(figure);
            let place = [text(facts.location.as_deref().unwrap_or_default())];
            let rest = [text(line.currency.as_ref().map_or("", Currency::as_str)), text(&line.due())];
            [&names[..], &place, &figures, &rest].concat()
        };
        write_table(file, &document.number, &HEADERS, &document.lines.iter().map(row).collect::<Vec<_>>())
    }

    fn document(&self, id: &str, supplier: Option<&str>) -> Result<Document> {
        let buy = self.buy(id)?;
        let order = self.read(|records| self.order_of(records, &buy.id))?;
        let mut lines: Vec<LineFacts> =
            order.lines.into_iter().map(|line| line.facts).filter(|line| line.quantity > 0.0).collect();
        let name_of = |line: &LineFacts| line.supplier.clone().unwrap_or_default();
        let mut names: Vec<String> = lines.iter().map(name_of).collect();
        names.sort_by_key(|name| name.to_lowercase());
        names.dedup_by_key(|name| name.to_lowercase());
        let chosen = match (supplier, names.as_slice()) {
            (_, []) => return Err(Error::conflict("This buy orders nothing, so there is no order to send.")),
            (None, [only]) => Some(only),
            (None, _) => None,
            (Some(wanted), _) => names.iter().find(|name| name.to_lowercase() == wanted.trim().to_lowercase()),
        };
        let chosen = chosen.ok_or_else(|| {
            Error::invalid(format!("An order goes to one supplier. This buy has {}: name one.", listed(&names)))
        })?;
        lines.retain(|line| name_of(line).to_lowercase() == chosen.to_lowercase());
        lines.sort_by(|left, right| left.key().cmp(right.key()));
        let mut number = buy.number.unwrap_or(buy.id);
        if names.len() > 1 {
            number += &format!("-{}", 1 + names.iter().take_while(|name| *name != chosen).count());
        }
        let day = buy.placed_at.unwrap_or(buy.saved_at).chars().take(10).collect();
        Ok(Document { number, supplier: chosen.clone(), day, lines: lines.into_iter().map(Line::of).collect() })
    }
}

impl Document {
    fn page(&self) -> String {
        let has_locations = self.lines.iter().any(|line| line.facts.location.is_some());
        let row = |tag: &str, names: [&str; 3], figures: [&str; 5]| {
            let names = names
                .iter()
                .take(if has_locations { 3 } else { 2 })
                .map(|name| format!("<{tag}>{}</{tag}>", encode_text(name)));
            let figures = figures.iter().map(|figure| format!("<{tag} class=\"n\">{}</{tag}>", encode_text(figure)));
            format!("<tr>{}</tr>\n", names.chain(figures).collect::<String>())
        };
        let head = row("th", ["Item", "Name", "Deliver to"], ["Cases", "Quantity", "Unit cost", "Cost", "Due"]);
        let mut body = String::new();
        let mut totals: Vec<(Option<&Currency>, f64)> = Vec::new();
        for line in &self.lines {
            let (facts, currency) = (&line.facts, line.currency.as_ref());
            let cases = line.cases().zip(line.case_pack).map(|(cases, of)| format!("{} × {}", units(cases), units(of)));
            let (each, cost) = (
                line.unit_cost.map(|each| unit_amount(each, currency)),
                line.cost().map(|cost| amount(cost, currency)),
            );
            let [cases, each, cost] = [cases, each, cost].map(Option::unwrap_or_default);
            let names = [facts.item.as_str(), &facts.name, facts.location.as_deref().unwrap_or_default()];
            body += &row("td", names, [&cases, &units(facts.quantity), &each, &cost, &line.due()]);
            if let Some(cost) = line.cost() {
                match totals.iter_mut().find(|(other, _)| *other == currency) {
                    Some((_, total)) => *total += cost,
                    None => totals.push((currency, cost)),
                }
            }
        }
        let label =
            if self.lines.iter().all(|line| line.unit_cost.is_some()) { "Total" } else { "Total of the priced lines" };
        let foot: String = totals
            .iter()
            .map(|(currency, total)| row("td", ["", label, ""], ["", "", "", &amount(*total, *currency), ""]))
            .collect();
        let [number, supplier, day] = [&self.number, &self.supplier, &self.day].map(encode_text);
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{number}</title><style>{STYLE}</style>\n\
             <h1>Purchase order {number}</h1><p>{supplier}<br>{day}</p>\n\
             <table><thead>{head}</thead><tbody>\n{body}</tbody><tfoot>{foot}</tfoot></table></html>\n"
        )
    }
}
