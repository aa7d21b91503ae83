//! A model's figures against the typed results of its queries.

#![cfg(test)]

use almanac_claims::{Checker, Grounds, Item, Passage, PassageKind};
use almanac_domain::{Dimension, TableCard};
use proptest::prelude::*;
use serde_json::{Value, json};

fn days(first: &str, last: &str) -> Value {
    json!({ "first": first, "last": last })
}

fn by(dimension: &str) -> Value {
    json!({ "kind": "text", "dimension": dimension, "aspect": "value" })
}

fn of(measure: &str, kind: &str, aspect: &str, period: &Value) -> Value {
    json!({ "kind": kind, "measure": measure, "aspect": aspect, "period": period })
}

fn tables() -> Vec<TableCard> {
    let (october, september) = (days("2026-10-01", "2026-10-31"), days("2026-09-01", "2026-09-30"));
    let (autumn, none) = (days("2026-09-01", "2026-11-22"), Value::Null);
    let tables = json!([
        {
            "columns": ["category", "revenue", "revenue_before", "change", "change_percent", "units"],
            "rows": [["Paint", 8120.5, 9300.0, -1179.5, -12.68, 412], ["Garden", 10289.82, 7400.25, 2889.57, 39.05, 655]],
            "figures": {
                "query": { "measures": ["revenue", "units"], "group_by": ["category"], "period": october, "compare_to": september },
                "fields": [
                    by("category"),
                    of("revenue", "money", "value", &october),
                    of("revenue", "money", "before", &september),
                    of("revenue", "money", "change", &october),
                    of("revenue", "percent", "change_percent", &october),
                    of("units", "number", "value", &october),
                ],
                "totals": [null, 18410.32, 16700.25, 1710.07, 10.24, 1067],
            },
        },
        {
            "columns": ["item", "name", "on_hand", "on_order", "last_sale"],
            "rows": [["P101", "Matt emulsion", 53, 48, "2026-11-20"], ["G301", "Garden hose", 17, 96, "2026-05-28"]],
            "figures": {
                "query": { "measures": ["on_hand", "on_order", "last_sale"], "group_by": ["item"], "limit": 2 },
                "fields": [
                    by("item"),
                    by("name"),
                    of("on_hand", "number", "value", &none),
                    of("on_order", "number", "value", &none),
                    of("last_sale", "date", "value", &none),
                ],
            },
        },
        {
            "columns": ["month", "units"],
            "rows": [["2026-09", 230], ["2026-10", 275], ["2026-11", 140]],
            "figures": {
                "query": {
                    "measures": ["units"], "group_by": ["month"], "period": autumn,
                    "filters": [{ "dimension": "location", "values": ["Bath"] }],
                },
                "fields": [by("month"), of("units", "number", "value", &autumn)],
                "totals": [null, 645],
                "row_periods": [september, october, days("2026-11-01", "2026-11-30")],
            },
        },
    ]);
    serde_json::from_value(tables).unwrap()
}

fn grounds() -> Grounds {
    let item = |code: &str, name: &str| Item { code: code.into(), name: name.into() };
    let tables = tables();
    let text = tables.iter().flat_map(|table| &table.rows).map(|row| format!("{}\n", json!(row)).replace(',', " | "));
    let text: String = text.collect();
    Grounds {
        passages: vec![Passage {
            title: "sales.csv".into(),
            text: text.clone(),
            kind: PassageKind::Table,
            ..Passage::default()
        }],
        question: "How are we doing?".into(),
        remarks: vec![text],
        items: vec![item("P101", "Matt emulsion"), item("G301", "Garden hose"), item("T401", "Claw hammer")],
        tables,
        groups: vec![(Dimension::Location, "Leeds".into()), (Dimension::Supplier, "Corvid Tools".into())],
        data_ends: "2026-11-22".parse().ok(),
        ..Grounds::default()
    }
}

/// Each unverified sentence with its problem.
fn problems(answer: &str) -> Vec<(&str, String)> {
    let findings = Checker::new(None).check(answer, &grounds()).unwrap();
    findings.into_iter().filter_map(|finding| Some((&answer[finding.span], finding.problem?))).collect()
}

#[test]
fn a_figure_in_its_own_row_column_and_period_passes() {
    let answers = [
        "Paint took $8,120.50 in October 2026 [1].",
        "In October, revenue was $8,121 for Paint and $10,290 for Garden.",
        "Garden's revenue was about $10,000 last month.",
        "Garden made $10.3k in Oct.",
        "Paint sold 412 units for $8,120.50.",
        "Paint's revenue was $8,120.50 from 412 units.",
        "Paint fell from $9,300 in September to $8,120.50 in October [1].",
        "In October Garden took $10,289.82, up 39% from $7,400.25.",
        "Garden rose by $2,889.57 (39.05%), while Paint fell 12.7%.",
        "Paint's revenue changed by -12.68% from September to October.",
        "Paint took $1,179.50 less than the month before.",
        "Paint and Garden sold 412 and 655 units respectively.",
        "Paint took $8,120.50 and Garden $10,289.82, or $18,410.32 in total.",
        "Revenue from 1 to 31 October was $18,410.32.",
        "Revenue from 2026-10-01 to 2026-10-31 rose 10.2%.",
        "Garden led. It sold 655 units.",
        "Paint did not rise.",
        "Matt emulsion (P101) has 53 units on hand and 48 on order.",
        "In Paint, matt emulsion has 53 in stock.",
        "There are 17 garden hoses in stock as of 22 November 2026.",
        "The garden hose last sold on May 28, 2026.",
        "These are the top 2 items.",
        "Bath sold 230 units in September, 275 in October and 140 in November.",
        "Sales in Bath rose from 230 to 275.",
        "Bath sold 645 units between September and November.",
        "Bath sold 645 units over 3 months.",
        "October was Bath's best month from September to November, with 275 units.",
        "Bath has sold 645 units since September.",
        "Revenue in September [1]:\n\n- **Paint**: $9,300.00\n- _Garden_: $7,400.25",
    ];
    let failed: Vec<_> = answers.into_iter().flat_map(problems).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn a_figure_of_another_row_column_or_period_is_unverified_and_the_difference_is_named() {
    let mut missed = Vec::new();
    for (answer, problem) in [
        ("Garden took $8,120.50 in October [1].", "the figure of “Paint”"),
        ("Paint sold 655 units, and Garden 412.", "the figure of “Garden”"),
        ("Paint and Garden sold 655 and 412 units respectively.", "the figure of “Garden”"),
        ("Paint took $18,410.32.", "everything together"),
        ("Leeds took $18,410.32 in October.", "everything together"),
        ("Corvid took $18,410.32 in October.", "everything together"),
        ("Total revenue was $10,289.82 [1].", "“Garden” alone"),
        ("Paint led. It sold 655 units.", "“Garden” alone"),
        ("The claw hammer has 53 on hand [1].", "“Matt emulsion”"),
        ("The garden hose sold 655 units.", "the figure of “Garden”"),
        ("Leeds sold 275 units in October.", "“Bath”"),
        ("We sold 275 units in October.", "“Bath” alone"),
        ("Matt emulsion has 48 on hand [1].", "under “on order”"),
        ("Matt emulsion has 48 units on hand and 53 on order.", "under “on order”"),
        ("Matt emulsion sold 53 units.", "under “on hand”"),
        ("Paint took $412.", "under “units”"),
        ("Paint's margin on sales was $8,120.50.", "under “revenue”"),
        ("Paint is forecast to sell 412 units.", "under “units”"),
        ("Paint sold 412 units on average.", "no average"),
        ("Garden took $2,889.57 in October.", "under “change”"),
        ("Garden rose to $2,889.57.", "under “change”"),
        ("Garden rose by $10,289.82.", "under “revenue”"),
        ("Garden has 39% of revenue.", "under “change percent”"),
        ("Paint took $9,300 in October [1].", "2026-09-01 to 2026-09-30"),
        ("Paint took $9,300.", "2026-09-01 to 2026-09-30"),
        ("Paint took $8,120.50 in October 2025.", "2026-10-01 to 2026-10-31"),
        ("Paint took $8,120.50 in 2026.", "2026-10-01 to 2026-10-31"),
        ("Paint took $8,120.50 this month.", "2026-10-01 to 2026-10-31"),
        ("Paint took $8,120.50 in the last two weeks.", "2026-10-01 to 2026-10-31"),
        ("Bath sold 230 units from September to November.", "2026-09-01 to 2026-09-30"),
        ("Bath sold 230 units in October.", "2026-09-01 to 2026-09-30"),
        ("Revenue in October:\n- Paint: $9,300.00", "2026-09-01 to 2026-09-30"),
        ("Paint rose 12.68% [1].", "a fall, and no rise"),
        ("Garden's revenue was 39% lower.", "a rise, and no fall"),
        ("Paint: +12.68%", "a fall, and no rise"),
        ("Garden fell to $10,289.82.", "a rise, and no fall"),
        ("Garden declined in October.", "“Garden” rose"),
        ("Sales in Bath fell from 230 to 275.", "other way"),
        ("Sales in Bath fell to 230 from 275.", "other way"),
        ("Sales in Bath fell from 275 to 230.", "other way"),
        ("Matt emulsion last sold on 28 May 2026 [1].", "“Garden hose”"),
        ("The garden hose last sold on 28 June 2026 [1].", "do not give 28 June 2026"),
        ("Paint took $8,000 [1].", "does not give 8,000"),
        ("Paint took $8,120.90.", "No source is cited for 8,120.90"),
    ] {
        let found = problems(answer);
        if found.len() != 1 || !found[0].1.contains(problem) {
            missed.push((answer, found));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn each_row_of_a_table_is_checked_under_its_headings() {
    let head =
        "Revenue by category [1]:\n\n| # | Category | October 2026 | September 2026 | Change |\n|--|:--|--:|--:|--:|\n";
    let paint = "| 1 | Paint | $8,120.50 | $9,300.00 | −12.7% |";
    let total = "| | **Total** | 18,410.32 | 16,700.25 | +10.2% |";
    assert_eq!(problems(&format!("{head}{paint}\n| 2 | Garden | 10,289.82 | 7,400.25 | 39% |\n{total}")), []);
    for wrong in [
        "| 2 | Garden | 7,400.25 | 10,289.82 | 39% |",
        "| 2 | Garden | 10,289.82 | 9,300.00 | 39% |",
        "| 2 | Garden | 10,289.82 | 7,400.25 | -39% |",
        "| 2 | Garden. Our best. | 10,289.82 | 7,400.25 | 41% |",
    ] {
        let answer = format!("{head}{paint}\n{wrong}\n{total}");
        assert_eq!(problems(&answer).iter().map(|(row, _)| *row).collect::<Vec<_>>(), [wrong]);
    }
    let stock = "Item | On hand | On order\n--- | --- | ---\nMatt emulsion | 53 | 48\nG301 | 96 | 17";
    assert_eq!(problems(stock), [("G301 | 96 | 17", "In the results, 96 stands under “on order”.".to_owned())]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_answer_is_judged_whole(answer in r"(\PC|Paint |Bath |rose |from |to |412|275 |\$|%|31 February|2026-19-39|H4 |May 3|9999|last 99999999999 weeks|last month|\||\|-\|\n|\n|, ){0,24}") {
        let findings = Checker::new(None).check(&answer, &grounds()).unwrap();
        let kept: String = findings.iter().map(|finding| &answer[finding.span.clone()]).collect();
        prop_assert_eq!(kept.split_whitespace().collect::<String>(), answer.split_whitespace().collect::<String>());
    }
}
