//! Turns example requests into training text.

/// Questions and fragments that name no source.
pub const GENERAL: &str = include_str!("../../routing/general.txt");
const TOPICS: &str = include_str!("../../routing/topics.txt");

/// Each line, with its `{t}` filled in two ways. Every class draws on the same topics, so that the classifier learns
/// how a request is put and not what it is about.
pub fn expand(examples: &str) -> Vec<String> {
    let mut topics = TOPICS.lines().cycle();
    let mut expanded = Vec::new();
    for line in examples.lines().filter(|line| !line.is_empty()) {
        let fillings = if line.contains("{t}") { 2 } else { 1 };
        expanded.extend(topics.by_ref().take(fillings).map(|topic| line.replace("{t}", topic)));
    }
    expanded
}

/// A bare topic names no source either.
pub fn topics() -> impl Iterator<Item = String> {
    TOPICS.lines().map(str::to_owned)
}
