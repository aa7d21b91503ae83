//! Why there is no reply: a kind for the caller to act on, and the cause and the fix for the user.

use std::time::Duration;

use almanac_domain::{Error, ErrorCode};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    pub error: Error,
    /// The part of the answer that arrived.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    Cancelled,
    /// Unreachable, silent, or failing on every try. No text arrived.
    Down,
    /// Rate-limited on every try, or asking for a longer wait than is worth sleeping through.
    Busy {
        wait: Option<Duration>,
    },
    /// The request is larger than the context, whose size in tokens some servers give.
    Overflow {
        context: Option<u32>,
    },
    ToolsUnsupported,
    /// The stream began, and did not end properly.
    Broken,
    /// The reply has neither text nor a call, which is how some servers report an overflow.
    Empty,
    Refused(Refusal),
}

/// What the user has to change before another try is worth it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Key,
    Model,
    Url,
    Billing,
    Request,
}

impl Failure {
    /// `detail` is a few words on the cause, already free of the key; it may be empty.
    pub(crate) fn new(kind: FailureKind, host: &str, detail: &str) -> Self {
        let (cause, fix) = kind.cause_and_fix();
        let detail = if detail.is_empty() { String::new() } else { format!(" ({})", detail.trim_end_matches('.')) };
        let error = match kind {
            FailureKind::Cancelled => Error::cancelled(),
            _ => Error::new(ErrorCode::Model, format!("The model server at {host} {cause}{detail}. {fix}")),
        };
        Self { kind, error, text: String::new() }
    }
}

impl FailureKind {
    fn cause_and_fix(self) -> (&'static str, String) {
        let (cause, fix) = match self {
            Self::Cancelled => ("was stopped", "Ask again."),
            Self::Down => ("is not answering", "Check that it is running, and its URL in Settings."),
            Self::Busy { wait: Some(wait) } => {
                return ("is busy", format!("Try again in {} seconds.", wait.as_secs().max(1)));
            }
            Self::Busy { wait: None } => ("is busy", "Try again in a minute."),
            Self::Overflow { .. } => {
                ("has too small a context for this request", "Start a new thread, or give the model a larger context.")
            }
            Self::ToolsUnsupported => (
                "cannot call tools with this model",
                "Choose a model that can. llama-server needs --jinja, and vLLM --enable-auto-tool-choice with --tool-call-parser.",
            ),
            Self::Broken => ("broke off its answer", "Ask again."),
            Self::Empty => (
                "sent an empty answer",
                "The request may not fit the model's context size: raise that, or start a new thread.",
            ),
            Self::Refused(Refusal::Key) => {
                ("refused access", "Check the API key in Settings, and that it may use this model.")
            }
            Self::Refused(Refusal::Model) => ("does not have this model", "Choose another model in Settings."),
            Self::Refused(Refusal::Url) => (
                "has no chat endpoint at this URL",
                "Check the URL in Settings, which usually ends in /v1, and any proxy on the way.",
            ),
            Self::Refused(Refusal::Billing) => {
                ("says that the account is out of credit", "Check its billing with the provider.")
            }
            Self::Refused(Refusal::Request) => {
                ("refused the request", "Check the model's settings, or try another model.")
            }
        };
        (cause, fix.to_owned())
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        failure.error
    }
}
