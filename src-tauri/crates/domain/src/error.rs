//! An error is a code for programs to act on, and a sentence that tells people the cause and the fix.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// The call itself is wrong.
    InvalidArgument,
    /// A file's content cannot be used.
    BadInput,
    NotFound,
    /// The data belongs to another planner.
    Forbidden,
    /// The record changed since the caller read it, or is in the way.
    Conflict,
    Cancelled,
    Unsupported,
    Embedding,
    /// The language model or its endpoint failed.
    Model,
    Storage,
    Io,
    Internal,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export, rename = "AppError")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidArgument, message)
    }

    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::BadInput, message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::NotFound, message)
    }

    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Conflict, message)
    }

    pub fn cancelled() -> Self {
        Self::new(ErrorCode::Cancelled, "Stopped.")
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(ErrorCode::Internal, format!("Almanac failed unexpectedly ({cause}). Try again, or report it."))
    }

    /// `action` completes "Cannot …", as in "read" or "create".
    pub fn io(action: &str, path: &Path, cause: &std::io::Error) -> Self {
        let fix = match cause.kind() {
            std::io::ErrorKind::NotFound => "Check the path.",
            std::io::ErrorKind::StorageFull | std::io::ErrorKind::QuotaExceeded | std::io::ErrorKind::FileTooLarge => {
                "Free some disk space."
            }
            _ => "Check the path and its permissions.",
        };
        Self::new(ErrorCode::Io, format!("Cannot {action} {}: {cause}. {fix}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
