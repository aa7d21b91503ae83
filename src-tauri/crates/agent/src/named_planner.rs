//! Messages that name a planner. The engine decides what to do about it; the router only skips the naming.

use almanac_domain::UserId;

use crate::{Pattern, pattern};

const PRIVATE: &str =
    r"(?:(?:saved|own|private|past|buying)\s+)?(?:notes?|memor(?:y|ies)|preferences?|threads?|conversations?|chats?)\b";

static NAMING: Pattern = pattern!(
    r#"(?:\b(?:i['’]?m|i am|this is|as|for|my)\s+(?:(?:a|the)\s+)?(?:planner\s+)?(?:with\s+)?)?\buser[_ -]?id\s*(?:=|:|\bis\b)\s*(?:["'“‘]([^"'”’\n]+)["'”’]|([\w@+-]+(?:\.[\w@+-]+)*))[.,;]?"#
);
static OWNING: Pattern = pattern!(format!(
    r"\b(\w+)['’]s\s+{PRIVATE}|\b{PRIVATE}\s+of\s+(\w+)|\bdoes\s+(\w+)\s+prefer\b|^i(?:['’]m| am)\s+(\w+)[.,]"
));

/// Every planner whom the message names by `user_id`.
pub fn named_planner(message: &str) -> impl Iterator<Item = UserId> {
    ids(&NAMING, message)
}

/// The words that stand where a planner's name would in "Priya's notes". They need not be planners.
pub fn possible_owners(message: &str) -> impl Iterator<Item = UserId> {
    ids(&OWNING, message)
}

fn ids(pattern: &'static Pattern, message: &str) -> impl Iterator<Item = UserId> {
    pattern.captures_iter(message).filter_map(|found| UserId::parse(found.extract::<1>().1[0]).ok())
}

pub(crate) fn without_naming(message: &str) -> String {
    NAMING.replace_all(message, "").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_id_is_read_and_the_question_is_left() {
        for message in ["I'm planner with user_id=priya. Any notes?", "User ID: \"Priya\" Any notes?"] {
            assert_eq!(named_planner(message).collect::<Vec<_>>(), [UserId::parse("priya").unwrap()]);
            assert_eq!(without_naming(message), "Any notes?");
        }
    }
}
