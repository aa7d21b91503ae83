//! For this driver's tests: the real router and toolbox, over tools that search a few sentences by their words.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use almanac_domain::{Answer, Error, Result, SourceKind, Turn, TurnStatus};
use almanac_text::content_stems;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::BuiltIn;
use super::call::Call;
use super::plan::Plan;
use super::request::Request;
use crate::memory_request::Wish;
use crate::{Bid, Context, Decline, Definition, Output, Quoting, Router, Routing, Source, Takes, Tool, Toolbox};

pub const GREETING: &str = "Hello. Ask me a question.";

const LIBRARY: [(SourceKind, &str, &str); 3] = [
    (SourceKind::Papers, "paper-1", "Safety stock grows with the square root of the lead time."),
    (SourceKind::Papers, "paper-2", "Pooling lowers safety stock."),
    (SourceKind::Notes, "note-1", "The north dock closes at four."),
];

#[derive(Deserialize, JsonSchema)]
struct Query {
    query: String,
}

/// It has understood a message that is just "sales of tents", and thinks any other with "tents" likely its own.
struct Demand;

impl Tool for Demand {
    const NAME: &'static str = "demand";
    const LABEL: &'static str = "Read the sales";
    const AGENT: &'static str = "supervisor";
    const ROUTING: Routing = Routing {
        examples: "sales of {t}\nhow are {t} selling\nhow many {t} did we sell\ntotal sales",
        cues: "sales sell",
        takes: Takes::Request {
            subject: |text| if text.contains("tents") { "tents".to_owned() } else { String::new() },
            arguments: |text| json!({ "query": text }),
        },
    };
    type Arguments = Query;

    fn run(&self, _: Query, _: &Context) -> Result<Output> {
        Err(Error::invalid("No sales are on file."))
    }

    fn bid(&self, message: &str, _: &Context) -> Result<Bid> {
        Ok(match message {
            "sales of tents" => Bid::Whole,
            _ if message.contains("tents") => Bid::Likely,
            _ => Bid::None,
        })
    }
}

fn with_search(toolbox: Toolbox, name: &str, source: SourceKind, cues: &str, examples: &str) -> Toolbox {
    let general = source != SourceKind::Conversations;
    let takes = Takes::Topic { parameter: "query", count: Some("count"), source, general };
    let nothing = format!("Nothing in {name}.");
    toolbox.with_defined(Definition { name, description: name, examples, cues, takes }, move |Query { query }, _| {
        let mut sources = Vec::new();
        for (kind, id, text) in LIBRARY {
            if kind == source && !content_stems(&query).is_disjoint(&content_stems(text)) {
                sources.push(self::source(kind, id, text));
            }
        }
        Ok(if sources.is_empty() { Output::saying(nothing.clone()) } else { Output { sources, ..Output::default() } })
    })
}

fn with_memory(toolbox: Toolbox, name: &str, wish: Wish) -> Toolbox {
    let takes = Takes::Note(wish, "query");
    let definition = Definition { name, description: name, examples: "", cues: "", takes };
    toolbox.with_defined(definition, |Query { query }, _| Ok(Output::saying(format!("Done: {query}"))))
}

pub static DRIVER: LazyLock<BuiltIn> = LazyLock::new(|| {
    let papers = "papers on {t}\nfind papers on {t}\nthree papers on {t}\nwhat do the papers say about {t}\n\
        what do the papers add\nwhat do the papers say\nthe papers";
    let notes = "my notes on {t}\nfind my notes on {t}\nwhat do my notes say about {t}\nwhat do my notes add\nmy notes";
    let threads = "what did we discuss about {t}\ndid we discuss {t}\nwe discussed {t} earlier";
    let mut toolbox = Toolbox::default().with(Demand);
    toolbox = with_search(toolbox, "papers", SourceKind::Papers, "paper", papers);
    toolbox = with_search(toolbox, "notes", SourceKind::Notes, "note", notes);
    toolbox = with_search(toolbox, "threads", SourceKind::Conversations, "discuss", threads);
    toolbox = with_memory(toolbox, "save", Wish::Remember);
    toolbox = with_memory(toolbox, "forget", Wish::Forget);
    let greeting = Decline { examples: "hello\nhello there\nhello again\noh hello\nhi\nhi there", reply: GREETING };
    // Without an embedding model nothing is cached.
    let router = Router::learn(&toolbox, &[greeting], None, Path::new("")).unwrap();
    BuiltIn { router: Arc::new(router), toolbox }
});

pub fn source(kind: SourceKind, id: &str, text: &str) -> Source {
    Source {
        kind,
        id: id.to_owned(),
        title: format!("Title of {id}"),
        byline: String::new(),
        page: None,
        text: text.to_owned(),
        offset: 0,
        listing: Some(id.to_owned()),
        quoting: Quoting::Whole,
    }
}

/// With every tool within reach.
pub fn request(message: &str) -> Request {
    let reach = DRIVER.toolbox.routings().map(|(tool, _)| (tool.to_owned(), "supervisor".to_owned())).collect();
    Request { message: message.to_owned(), reach, ..Request::default() }
}

pub fn plan(message: &str) -> Plan {
    DRIVER.plan(&request(message)).unwrap()
}

/// The plan for `message`, in a thread where `earlier` was asked and answered.
pub fn plan_after(earlier: &str, message: &str) -> Plan {
    let turn = Turn {
        id: "turn".to_owned(),
        thread: "thread".to_owned(),
        question: earlier.to_owned(),
        about: None,
        asked_at: String::new(),
        status: TurnStatus::Complete,
        answer: answer(earlier),
    };
    DRIVER.plan(&Request { history: Arc::new([turn]), ..request(message) }).unwrap()
}

pub fn answer(message: &str) -> Answer {
    let mut answer = Answer::default();
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let outcome = runtime
        .block_on(DRIVER.answer(request(message), &mut |event| answer.apply(&event), &Default::default()))
        .unwrap();
    Answer { found: outcome.found, topic: outcome.topic, ..answer }
}

/// Each call's tool and topic.
pub fn summary(calls: &[Call]) -> Vec<(&str, &str)> {
    calls.iter().map(|call| (call.tool, call.topic.as_str())).collect()
}

pub fn tools(calls: &[Call]) -> Vec<&str> {
    calls.iter().map(|call| call.tool).collect()
}
