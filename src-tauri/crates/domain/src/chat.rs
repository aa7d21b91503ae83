//! Threads, answers, and the events by which an answer reaches the window, the command line and the tests.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Citation, DocumentRef, Error, Memory, OrderCard, Proposal, UserId};

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, TS)]
#[ts(export)]
pub struct Question {
    pub text: String,
    /// The thread to continue; a new one is started without it.
    pub thread: Option<String>,
    pub agent: Option<String>,
    /// Answer from this document alone.
    pub about: Option<DocumentRef>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Thread {
    pub id: String,
    pub title: String,
    pub updated_at: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TurnStatus {
    /// Still being answered, or cut off by a crash.
    Incomplete,
    Complete,
    Stopped,
    Failed,
}

/// A question with its answer.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Turn {
    pub id: String,
    pub thread: String,
    pub question: String,
    pub about: Option<DocumentRef>,
    pub asked_at: String,
    pub status: TurnStatus,
    #[serde(flatten)]
    pub answer: Answer,
}

/// Stored as JSON, so a new field needs a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Answer {
    /// The whole answer as plain text.
    #[serde(rename = "answer")]
    pub text: String,
    /// The same, in the pieces that the window lays out.
    pub parts: Vec<Part>,
    pub found: bool,
    #[serde(rename = "tools")]
    pub steps: Vec<Step>,
    pub citations: Vec<Citation>,
    pub unverified: Vec<String>,
    pub proposals: Vec<Proposal>,
    pub orders: Vec<OrderCard>,
    /// The memories that this answer saved or removed, each as it was left.
    pub memory_changes: Vec<Memory>,
    /// The other planner whom the question named.
    pub switch_to: Option<UserId>,
    /// What the question was about, for a follow-up to carry on.
    pub topic: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Part {
    Text { text: String },
    Quote { n: usize },
    Proposal { id: String },
    Order { index: usize },
}

/// One call of a tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Step {
    pub name: String,
    pub agent: String,
    #[ts(type = "Record<string, unknown>")]
    pub arguments: serde_json::Value,
    /// Absent while the tool runs.
    pub result: Option<String>,
    pub failed: bool,
    pub millis: u64,
}

/// A stream is one `Started`, any number of the next kinds, then one `Done`; an `Error` may come just before it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(export, rename = "ChatEvent")]
pub enum Event {
    /// The question is saved.
    Started {
        turn: Box<Turn>,
    },
    /// Sent when a tool starts, and again under the same index when it ends.
    Step {
        index: usize,
        step: Step,
    },
    /// A paragraph of the answer.
    Text {
        text: String,
    },
    /// A quote that stands next in the answer.
    Citation {
        citation: Citation,
    },
    Proposal {
        proposal: Proposal,
    },
    Order {
        card: Box<OrderCard>,
    },
    Error {
        error: Error,
    },
    /// The answer is saved.
    Done {
        turn: Box<Turn>,
    },
}

impl Answer {
    /// Builds the answer from its events, so that what is saved is what was shown.
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Step { index, step } => match self.steps.get_mut(*index) {
                Some(started) => *started = step.clone(),
                None => self.steps.push(step.clone()),
            },
            Event::Text { text } | Event::Error { error: Error { message: text, .. } } => {
                self.append(text, Part::Text { text: text.clone() });
            }
            Event::Citation { citation } => {
                let Citation { n, title, quote, byline, .. } = citation;
                let credit = if byline.is_empty() { title.clone() } else { format!("{title} ({byline})") };
                let page = citation.page.map(|page| format!(", page {page}")).unwrap_or_default();
                self.append(&format!("“{quote}” [{n}]\n— {credit}{page}"), Part::Quote { n: *n });
                self.citations.push(citation.clone());
            }
            Event::Proposal { proposal } => {
                self.append(&proposal.offer.question(), Part::Proposal { id: proposal.id.clone() });
                self.proposals.push(proposal.clone());
            }
            Event::Order { card } => {
                self.append(&card.text, Part::Order { index: self.orders.len() });
                self.orders.push((**card).clone());
            }
            Event::Started { .. } | Event::Done { .. } => {}
        }
    }

    fn append(&mut self, paragraph: &str, part: Part) {
        if !self.text.is_empty() {
            self.text.push_str("\n\n");
        }
        self.text.push_str(paragraph);
        self.parts.push(part);
    }
}
