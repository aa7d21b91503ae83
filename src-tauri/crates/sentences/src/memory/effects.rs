//! What a sentence does to the draft, in words.

use almanac_domain::{
    Authority, Currency, Effects, Impact, Rule, RuledSentence, SentenceEffect, Standing, SuggestedRules,
};
use jiff::civil::Date;

use crate::rules::describe;
use crate::words::{amount, counted, listed, percent, units};

pub const ADVICE: &str = "Kept as advice, not enforced.";
pub const WAITING: &str = "Not enforced until you say yes.";
pub const HEADING: &str = "A heading, not a rule.";

/// The rules in plain words, or that there are none.
pub fn reading(rules: &[Rule], currency: Option<&Currency>) -> String {
    let readings: Vec<String> = rules.iter().map(|rule| describe(rule, currency)).collect();
    if readings.is_empty() { ADVICE.to_owned() } else { readings.join(" ") }
}

pub fn expired(reading: &str, last_day: Date) -> String {
    format!("Expired after {last_day}, so no longer enforced. {reading}")
}

pub fn covers_nothing(reading: &str) -> String {
    format!("Covers no item, so it does nothing. {reading}")
}

pub fn unmatched(words: &[String]) -> String {
    let quoted: Vec<String> = words.iter().map(|word| format!("“{word}”")).collect();
    format!("{ADVICE} It covers nothing: no item, category or supplier matches {}.", listed(&quoted))
}

pub fn not_begun(first_day: Date, as_of: Date) -> String {
    format!("It begins on {first_day}, and the data ends on {as_of}.")
}

pub fn conflicts_with(other: &RuledSentence, is_newer: bool) -> String {
    let outcome = if is_newer { "the older" } else { "the newer" };
    format!("It conflicts with {outcome} sentence: “{}”", other.sentence)
}

pub fn against_policy(policy: &RuledSentence) -> String {
    format!("It conflicts with the policy, which overrules it: “{}”", policy.sentence)
}

/// `share` is the number of lines or items on which it gives way, and the number that it covers.
pub fn overruled(by: Authority, sentence: &str, (overruled, covered): (usize, usize)) -> String {
    let winner = if by == Authority::Policy { "the policy" } else { "your preference" };
    if overruled >= covered {
        return format!("It is always overruled by {winner}: “{sentence}”");
    }
    let share = format!("{} of its {}", units(overruled as f64), counted(covered as f64, "item"));
    format!("On {share} it is overruled by {winner}: “{sentence}”")
}

/// "Moves 34 lines: the buy goes from £900.00 to £1,200.00 (+33.3%)."
pub fn impact(impact: &Impact) -> String {
    if impact.lines_moved == 0 {
        return "Moves no line of the draft.".to_owned();
    }
    let (before, after) = match impact.cost_before.zip(impact.cost_after) {
        Some((before, after)) => (amount(before, impact.currency.as_ref()), amount(after, impact.currency.as_ref())),
        None => (units(impact.units_before), counted(impact.units_after, "unit")),
    };
    let share = impact.share();
    let sign = if share < 0.0 { "−" } else { "+" };
    let is_shown = share.is_finite() && share.abs() >= 0.0005;
    let change = if is_shown { format!(" ({sign}{})", percent(share.abs())) } else { String::new() };
    format!("Moves {}: the buy goes from {before} to {after}{change}.", counted(impact.lines_moved as f64, "line"))
}

/// Of several memories that one message saved.
pub fn together(impact: &Impact) -> String {
    let warning = impact.warning.as_ref().map(|warning| format!(" {warning}"));
    format!("All of these together: {}{}", impact.summary, warning.unwrap_or_default())
}

pub fn large_move(impact: &Impact) -> String {
    let verb = if impact.share() < 0.0 { "cuts" } else { "raises" };
    format!("Warning: this {verb} the buy by more than a quarter.")
}

/// As [`lines`], for a policy, most of whose sentences are prose: those are only counted.
pub fn policy_lines(effects: &Effects) -> Vec<String> {
    let mut said = Vec::new();
    let mut advice = 0.0;
    for sentence in &effects.sentences {
        if matches!(sentence.standing, Standing::Advice | Standing::Heading) && sentence.suggestion.is_none() {
            advice += 1.0;
            continue;
        }
        said.push(format!("“{}” {}", sentence.ruled.sentence, outcome(sentence)));
        said.extend(sentence.warnings.iter().map(|warning| format!("  {warning}")));
        let offer = |it: &SuggestedRules| format!("  {} Say yes with `almanac policy accept WORDS`.", it.introduced());
        said.extend(sentence.suggestion.as_ref().map(offer));
    }
    if advice > 0.0 {
        said.push(format!("Kept as advice, not enforced: {}.", counted(advice, "sentence")));
    }
    said.extend(effects.impact.iter().flat_map(impact_lines));
    said
}

fn outcome(sentence: &SentenceEffect) -> String {
    if sentence.standing != Standing::Enforced || sentence.items == 0 {
        return sentence.reading.clone();
    }
    format!("{} Enforced on {}.", sentence.reading, counted(sentence.items as f64, "item"))
}

fn impact_lines(impact: &Impact) -> impl Iterator<Item = String> {
    [impact.summary.clone()].into_iter().chain(impact.warning.clone())
}

/// A line for each thing to know, as chat and the command line say it.
pub fn lines(effects: &Effects) -> Vec<String> {
    let mut lines = Vec::new();
    for sentence in &effects.sentences {
        let quoted =
            if effects.sentences.len() > 1 { format!("“{}” ", sentence.ruled.sentence) } else { String::new() };
        lines.push(quoted + &outcome(sentence));
        lines.extend(sentence.warnings.iter().cloned());
    }
    lines.extend(effects.impact.iter().flat_map(impact_lines));
    lines
}
