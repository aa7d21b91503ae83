//! Measures the checker on SciFact. Usage: scifact DATA_FOLDER EMBEDDING_MODEL_FOLDER
//!
//! Claims with an even id set the threshold, and those with an odd id are reported.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fs::read_to_string;
use std::path::Path;

use almanac_claims::{Checker, Grounds, LEAST_CLOSENESS, Passage};
use almanac_embed::Embedder;
use almanac_text::{is_stop_word, stem, words};
use regex::Regex;
use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

const KINDS: [&str; 4] = ["supported", "best-ranked other abstract", "figure changed", "contradicted"];

fn main() -> Outcome<()> {
    let [_, data, model] = &std::env::args().collect::<Vec<_>>()[..] else { return Err("Usage: scifact DATA MODEL".into()) };
    let embedder = Embedder::load(Path::new(model))?;
    let (corpus, evidence) = (lines(&format!("{data}/corpus.jsonl"))?, lines(&format!("{data}/evidence.jsonl"))?);
    let judged = read_to_string(format!("{data}/qrels.tsv"))?;
    let passages = corpus.iter().map(|paper| Passage { title: text(paper, "title"), text: text(paper, "abstract"), ..Passage::default() });
    let grounds = Grounds { passages: passages.collect(), ..Grounds::default() };
    let index = KeywordIndex::of(&grounds.passages);
    let mut checker = Checker::new(&grounds, Some(&embedder));

    // For each half and kind: whether each pair passed, and its closeness.
    let mut results: [[Vec<(bool, f32)>; 4]; 2] = Default::default();
    let mut seen = HashSet::new();
    for pair in &evidence {
        let (query, claim) = (text(pair, "query"), text(pair, "claim"));
        let own = corpus.iter().position(|paper| paper["id"] == pair["doc"]).ok_or("unknown abstract")?;
        let is_supported = pair["label"] == "SUPPORT";
        let mut cases = vec![(if is_supported { 0 } else { 3 }, claim.clone(), own)];
        if seen.insert(query.clone()) {
            let is_evidence = |paper: usize| judged.contains(&format!("\n{query}\t{}\t", text(&corpus[paper], "id")));
            cases.extend(index.ranked(&claim).into_iter().find(|paper| !is_evidence(*paper)).map(|other| (1, claim.clone(), other)));
        }
        if is_supported {
            let sentences = pair["sentences"].as_array().into_iter().flatten().filter_map(Value::as_str);
            for original in sentences.chain([claim.as_str()]) {
                cases.extend(with_figure_changed(original)?.map(|changed| (2, changed, own)));
            }
        }
        for (kind, claim, paper) in cases {
            let findings = checker.check(&format!("{} [{}].", claim.trim_end_matches('.'), paper + 1))?;
            let closeness = findings.iter().flat_map(|finding| &finding.supports).map(|support| support.closeness).fold(0.0, f32::max);
            let passed = findings.iter().all(|finding| finding.problem.is_none());
            println!("CASE {}", serde_json::json!([query, kind, claim, passed, findings.iter().filter_map(|f| f.problem.clone()).collect::<Vec<_>>(), closeness, findings.iter().flat_map(|f| &f.supports).map(|s| &grounds.passages[paper].text[s.span.clone()]).collect::<Vec<_>>()]));
            results[query.parse::<usize>()? % 2][kind].push((passed, closeness));
        }
    }
    println!("Passed at a closeness of {LEAST_CLOSENESS}:");
    for (half, kinds) in ["tuning half", "held-out half"].iter().zip(&results) {
        for (kind, pairs) in KINDS.iter().zip(kinds) {
            let passed = pairs.iter().filter(|(passed, _)| *passed).count();
            println!("{half:<14}{kind:<28}{passed:>4} of {:<4}{:5.1}%", pairs.len(), 100.0 * passed as f32 / pairs.len() as f32);
        }
    }
    Ok(())
}

fn lines(path: &str) -> Outcome<Vec<Value>> {
    Ok(read_to_string(path)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn text(record: &Value, field: &str) -> String {
    record[field].as_str().unwrap_or_default().to_owned()
}

/// The first number that stands as a word of its own, doubled and raised by one.
fn with_figure_changed(sentence: &str) -> Outcome<Option<String>> {
    let Some(number) = Regex::new(r"(?:^|[ (])([0-9]{1,9})\b")?.captures(sentence).and_then(|found| found.get(1)) else { return Ok(None) };
    let changed = number.as_str().parse::<u64>()? * 2 + 1;
    Ok(Some(format!("{}{changed}{}", &sentence[..number.start()], &sentence[number.end()..])))
}

/// BM25 over titles and abstracts, which spares embedding the whole corpus.
struct KeywordIndex {
    /// For each stem, how often each abstract has it.
    counts: HashMap<String, HashMap<usize, f32>>,
    lengths: Vec<f32>,
}

impl KeywordIndex {
    fn of(passages: &[Passage]) -> Self {
        let mut index = Self { counts: HashMap::new(), lengths: Vec::new() };
        for (paper, passage) in passages.iter().enumerate() {
            let stems = stems(&format!("{} {}", passage.title, passage.text));
            index.lengths.push(stems.len() as f32);
            for stem in stems {
                *index.counts.entry(stem).or_default().entry(paper).or_default() += 1.0;
            }
        }
        index
    }

    fn ranked(&self, query: &str) -> Vec<usize> {
        let all = self.lengths.len() as f32;
        let mean_length = self.lengths.iter().sum::<f32>() / all;
        let mut scores = vec![0.0; self.lengths.len()];
        for counts in stems(query).iter().filter_map(|stem| self.counts.get(stem)) {
            let rarity = ((all + 1.0) / (counts.len() as f32 + 0.5)).ln();
            for (&paper, count) in counts {
                scores[paper] += rarity * count / (count + 1.2 * (0.25 + 0.75 * self.lengths[paper] / mean_length));
            }
        }
        let mut papers: Vec<usize> = (0..scores.len()).collect();
        papers.sort_by(|left, right| f32::total_cmp(&scores[*right], &scores[*left]));
        papers
    }
}

fn stems(text: &str) -> Vec<String> {
    words(text).iter().filter(|word| !is_stop_word(&word.folded)).map(|word| stem(&word.folded)).collect()
}
