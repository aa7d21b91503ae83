//! Lists of authors, however they were written.

use std::sync::LazyLock;

use almanac_text::shorten;
use regex::Regex;
use serde_json::Value;

use crate::record::clean;

static CONJUNCTION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r",?\s+(?:and|&)\s+").expect("valid pattern"));
/// An item of a list that Python or JSON wrote into a cell.
static LIST_ITEM: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""([^"]*)"|'([^']*)'"#).expect("valid pattern"));

pub fn read(value: &Value) -> Vec<String> {
    let names = match value {
        Value::Array(items) => items.iter().map(name).collect(),
        Value::String(text) => split(text.trim()),
        other => vec![name(other)],
    };
    names
        .iter()
        .map(|name| shorten(clean(name).trim_start_matches("and "), usize::MAX))
        .filter(|name| !name.is_empty())
        .collect()
}

fn name(value: &Value) -> String {
    let part = |keys: &[&str]| keys.iter().find_map(|key| value[key].as_str()).unwrap_or_default();
    match (value, part(&["name", "literal", "full_name", "display_name"])) {
        (Value::String(name), _) => name.clone(),
        (Value::Array(parts), _) => parts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
        (_, "") => {
            let parts = [part(&["given", "first", "firstName"]), part(&["non-dropping-particle", "dropping-particle"])];
            let parts = parts.into_iter().chain([part(&["family", "last", "lastName"])]);
            parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
        }
        (_, name) => name.to_owned(),
    }
}

fn split(text: &str) -> Vec<String> {
    if text.starts_with('[') && text.ends_with(']') && LIST_ITEM.is_match(text) {
        return LIST_ITEM.captures_iter(text).map(|item| item.extract::<1>().1[0].to_owned()).collect();
    }
    if text.contains([';', '|', '\n']) {
        return text.split([';', '|', '\n']).map(str::to_owned).collect();
    }
    // PubMed closes its list with a full stop: "Griffin DK, Larkin DM."
    let text = text
        .strip_suffix('.')
        .filter(|list| !list.contains('.') && list.contains(',') && list.matches(' ').count() > 1)
        .unwrap_or(text);
    CONJUNCTION.split(text).flat_map(split_at_commas).collect()
}

/// "Ada Byron, Alan Turing" is two people, and so is "Byron, A., Turing, A. M.".
fn split_at_commas(text: &str) -> Vec<String> {
    let parts: Vec<&str> = text.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
    let is_initials = |part: &&str| !part.contains(char::is_lowercase) && part.contains('.');
    let is_half_a_name = |part: &&str| !part.contains(' ') || is_initials(part);
    if parts.len().is_multiple_of(2) && parts.chunks(2).all(|pair| pair.iter().any(is_half_a_name)) {
        parts.chunks(2).map(|pair| pair.join(", ")).collect()
    } else {
        parts.into_iter().map(str::to_owned).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_common_spelling_gives_two_people() {
        for (written, expected) in [
            (json!("Rob Hyndman, Anne Koehler"), ["Rob Hyndman", "Anne Koehler"]),
            (json!("Rob Hyndman and Anne Koehler"), ["Rob Hyndman", "Anne Koehler"]),
            (json!("['Rob Hyndman', 'Anne Koehler']"), ["Rob Hyndman", "Anne Koehler"]),
            (json!([{"name": "Rob Hyndman"}, {"given": "Anne", "family": "Koehler"}]), ["Rob Hyndman", "Anne Koehler"]),
            (json!("Hyndman, Rob; Koehler, Anne"), ["Hyndman, Rob", "Koehler, Anne"]),
            (json!("Hyndman, R. J., Koehler, A. B."), ["Hyndman, R. J.", "Koehler, A. B."]),
            (json!("Hyndman, R. J., & Koehler, A. B."), ["Hyndman, R. J.", "Koehler, A. B."]),
        ] {
            assert_eq!(read(&written), expected, "{written}");
        }
    }
}
