//! Search and routing against labelled data. Each prints its figures under `--nocapture`.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use crate::home::{Home, each, items, read_lines, shared, text};

fn hybrid_ndcg_at_10(set: &str) -> Option<f64> {
    let folder = shared(set)?;
    let home = Home::empty();
    home.json(&["import", &format!("{folder}/corpus.jsonl")]);
    let judgements = std::fs::read_to_string(format!("{folder}/qrels.tsv")).unwrap();
    let gain = |rank: usize| 1.0 / (rank as f64 + 2.0).log2();
    let figures = ["keyword", "vector", "graph", "hybrid"].map(|mode| {
        let results = home.json_lines(&[
            "search",
            "--mode",
            mode,
            "--top-k",
            "10",
            "--queries",
            &format!("{folder}/queries.jsonl"),
        ]);
        let ndcg = |result: &Value| {
            let rows = judgements.lines().map(|line| line.split('\t').collect::<Vec<_>>());
            let relevant: HashSet<&str> = rows.filter(|row| row[0] == result["id"]).map(|row| row[1]).collect();
            let found = each(&result["hits"], "id").into_iter().enumerate().filter(|(_, id)| relevant.contains(id));
            found.map(|(rank, _)| gain(rank)).sum::<f64>() / (0..relevant.len().min(10)).map(gain).sum::<f64>()
        };
        let mean = results.iter().map(ndcg).sum::<f64>() / results.len() as f64;
        println!("{set} {mode} nDCG@10 {mean:.3}");
        mean
    });
    assert!(figures[2] >= figures[1], "graph mode is below vector mode");
    Some(figures[3])
}

#[test]
fn hybrid_search_keeps_its_quality_on_cisi() {
    // The model's last digits differ between processors, which moves the figure by a few thousandths.
    assert!(hybrid_ndcg_at_10("cisi").is_none_or(|ndcg| ndcg >= 0.46));
}

#[test]
#[ignore = "embeds 5,183 abstracts; scripts/measure runs it"]
fn hybrid_search_keeps_its_quality_on_scifact() {
    assert!(hybrid_ndcg_at_10("scifact").is_none_or(|ndcg| ndcg >= 0.72));
}

/// The share of messages that get exactly their tools.
fn routing_accuracy(home: &Home, file: &str) -> f64 {
    let (labels, routes) = (read_lines(file), home.json_lines(&["route", "--queries", file]));
    let right = labels.iter().zip(&routes).filter(|(label, route)| {
        let tools = |line: &Value| -> BTreeSet<String> {
            let all: Vec<&str> = items(&line["tools"]).iter().map(text).collect();
            // The labels allow these to be called or not beside a draft, which reads them itself.
            let within_draft = ["search_demand_reports", "get_planner_policy", "get_user_memory"];
            let counts = |tool: &&&str| !(all.contains(&"draft_buy_recommendation") && within_draft.contains(tool));
            all.iter().filter(counts).map(|tool| tool.to_string()).collect()
        };
        let is_right = tools(label) == tools(route);
        if !is_right {
            println!("missed: {} gave {}", label["text"], route["tools"]);
        }
        is_right
    });
    let right = right.count();
    println!("{right} of {} routed exactly", labels.len());
    right as f64 / labels.len() as f64
}

#[test]
fn nine_in_ten_messages_get_exactly_their_tools() {
    assert!(shared("routing.jsonl").is_none_or(|file| routing_accuracy(&Home::empty(), &file) >= 0.9));
}

#[test]
fn no_measured_message_is_among_the_routers_examples() {
    let Some(file) = shared("routing.jsonl") else { return };
    let plain = |text: &str| text.to_lowercase().split(|c: char| !c.is_alphanumeric()).collect::<String>();
    let read = |name: &str| std::fs::read_dir(format!("{}/../{name}/routing", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let examples: String = read("agent")
        .chain(read("engine"))
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    for message in read_lines(&file).iter().map(|line| plain(text(&line["text"]))) {
        for example in examples.lines() {
            let is_same = match example.split_once("{t}") {
                Some((before, after)) => {
                    examples.lines().any(|topic| plain(&format!("{before}{topic}{after}")) == message)
                }
                None => plain(example) == message,
            };
            assert!(!is_same, "{example}");
        }
    }
}
