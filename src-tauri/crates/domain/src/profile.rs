//! Planners.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Result};

/// A planner's id. Case does not tell two planners apart.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
pub struct UserId(String);

impl UserId {
    const MOST_CHARACTERS: usize = 64;

    pub fn parse(text: &str) -> Result<Self> {
        let id = text.trim().to_lowercase();
        if !id.contains(char::is_alphanumeric)
            || id.contains(char::is_control)
            || id.chars().count() > Self::MOST_CHARACTERS
        {
            return Err(Error::invalid(format!(
                "A planner's user_id needs a letter or a digit, and at most {} characters on one line.",
                Self::MOST_CHARACTERS
            )));
        }
        Ok(Self(id))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for UserId {
    fn default() -> Self {
        Self("default".to_owned())
    }
}

impl TryFrom<String> for UserId {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        Self::parse(&text)
    }
}

impl fmt::Display for UserId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Profile {
    pub id: UserId,
    pub name: String,
    pub sample: bool,
}
