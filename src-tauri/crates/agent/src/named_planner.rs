//! "I'm planner with user_id=priya." The engine decides what to do about it; the router only skips it.

use almanac_domain::UserId;

use crate::{Pattern, pattern};

static NAMING: Pattern = pattern!(
    r#"(?:\b(?:i['’]?m|i am|this is|as|for|my)\s+(?:(?:a|the)\s+)?(?:planner\s+)?(?:with\s+)?)?\buser[_ -]?id\s*(?:=|:|\bis\b)\s*(?:["'“‘]([^"'”’\n]+)["'”’]|([\w@+-]+(?:\.[\w@+-]+)*))[.,;]?"#
);

/// Every planner whom the message names by `user_id`.
pub fn named_planner(message: &str) -> impl Iterator<Item = UserId> {
    NAMING.captures_iter(message).filter_map(|naming| UserId::parse(naming.extract::<1>().1[0]).ok())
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
