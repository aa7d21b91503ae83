//! What a tool is: typed arguments in, text and sources out.

use std::sync::Arc;

use almanac_domain::{Card, DocumentRef, Memory, Proposal, Result, Turn};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::UnboundedSender;

use crate::{Quoting, Routing, Source, SourceNumbers};

pub trait Tool: Send + Sync + 'static {
    const NAME: &'static str;
    /// What the window calls a step that ran it, such as "Searched the papers".
    const LABEL: &'static str;
    /// The name of the default agent that holds it.
    const AGENT: &'static str;
    const ROUTING: Routing;
    /// Its doc comment describes the tool, and its fields' comments the parameters.
    type Arguments: DeserializeOwned + JsonSchema;

    fn run(&self, arguments: Self::Arguments, context: &Context) -> Result<Output>;

    /// A tool that reads the planner's words against their own data knows better than the router what is meant for it.
    fn bid(&self, _message: &str, _context: &Context) -> Result<Bid> {
        Ok(Bid::None)
    }
}

/// How sure a tool is that a message is meant for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bid {
    None,
    /// It is tried if nothing else finds anything.
    Possible,
    /// It gets the message, unless that names another source.
    Likely,
    /// It has understood every word.
    Whole,
}

/// What code, and never a model, tells a tool about the call.
#[derive(Debug, Clone, Default)]
pub struct Context {
    /// The planner's own message. Absent when the planner called the tool by hand.
    pub message: Option<String>,
    pub thread: Option<String>,
    /// Look in this document alone.
    pub about: Option<DocumentRef>,
    /// Documents to leave out.
    pub except: Vec<DocumentRef>,
    /// The thread so far, oldest first.
    pub earlier: Arc<[Turn]>,
    /// The part of the message that the call serves. Its topic alone would not say what is asked of it.
    pub asked: Option<String>,
    /// Nothing in the message points to this tool's source, so only an outright answer counts.
    pub is_unprompted: bool,
    /// Takes a line on what the tool is reading, to show while the planner waits.
    pub reading: Option<UnboundedSender<String>>,
}

/// How well what a tool found answers the question.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Fit {
    /// It is what was asked for: a table, the policy, the papers on a topic.
    #[default]
    Given,
    /// It only bears on the question.
    Beside,
    /// A sentence answers, with this score of the reranker's.
    Scored(f32),
}

impl Fit {
    /// An answer that is no further behind the best is quoted beside it.
    pub const AS_GOOD: f32 = 2.5;
    /// From this score on, no other collection is likely to hold a better answer.
    const SURE: f32 = 5.0;

    /// On the reranker's scale, which runs from about -11 to 11. `Given` is above every score, and `Beside` below.
    pub(crate) fn rank(self) -> f32 {
        match self {
            Self::Given => 20.0,
            Self::Beside => -20.0,
            Self::Scored(score) => score,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Output {
    /// What a model is told, above the numbered sources.
    pub text: String,
    /// What the built-in driver says, above the quotes or in place of them.
    pub remark: String,
    pub sources: Vec<Source>,
    /// Shown as code computed it, whichever driver answers.
    pub cards: Vec<Card>,
    pub proposals: Vec<Proposal>,
    pub memory_changes: Vec<Memory>,
    /// A card or the remark holds the answer, whether or not anything is cited.
    pub has_answered: bool,
    /// The remark says why it cannot answer, which the planner must hear.
    pub asks_back: bool,
    pub fit: Fit,
}

impl Output {
    /// It has a card that answers, or a source to quote.
    pub(crate) fn has_found(&self) -> bool {
        self.has_answered || self.sources.iter().any(|source| source.quoting != Quoting::Nothing)
    }

    /// There is no need to look further.
    pub(crate) fn settles(&self) -> bool {
        self.has_found() && self.fit.rank() >= Fit::SURE
    }

    /// The same words for a model and for the planner.
    pub fn saying(text: String) -> Self {
        Self { remark: text.clone(), text, ..Self::default() }
    }

    /// A question back, or the reason why the tool cannot answer.
    pub fn asking(text: String) -> Self {
        Self { asks_back: true, ..Self::saying(text) }
    }

    /// Exactly the text that a model gets.
    pub fn render(&self, numbers: &mut SourceNumbers) -> String {
        let mut paragraphs = vec![self.text.clone()];
        for source in &self.sources {
            if let Some(listing) = &source.listing {
                paragraphs.push(format!("[{}] {listing}", numbers.of(source)));
            }
        }
        paragraphs.join("\n\n")
    }
}
