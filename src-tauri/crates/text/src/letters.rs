//! Text as it is compared across sources.

use crate::fold;

/// Only its letters and digits, without case or accents.
pub fn letters(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}
