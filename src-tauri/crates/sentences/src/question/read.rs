//! Takes a question about demand apart: what is asked, for when, and of which items.

use std::sync::LazyLock;

use almanac_text::{Word, is_stop_word, stem, words};
use regex::Regex;

use super::window::TIME;
use crate::words::{number, pattern};

const RANKED_BY_DEFAULT: usize = 5;
const MOST_RANKED: usize = 100;

/// The words of asking about demand or for a buy, which name no item.
const FRAME: &str = "across alone altogether amount anything available average big bought build business buy catalog catalogue category check clear compare \
    comparison current data deep demand doing down draft each everything fall far figure find forecast get give go going got hand hour \
    intel item know lately left let level like line list look low make many movers moving much need new now number order overall overview peak perform performance \
    plan planner please policy predict preference prepare product pull purchase put quantity range recent recommend recommendation reorder \
    replenish report respect restock right rise run sale sell seller show size sku sold stock suggest sum tell thing threshold time today together total \
    traffic trend unique unit up urgent us use view visit visitor volume want whole \
    actually already also case change come cover decline drop export file grow happen heavy help increase inventory last latest \
    next outsell outsold page place popular propose quick read really replenishment restock short sheet spreadsheet standing \
    start still summarize summarise summary thanks week work write don t instead try";

static BEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:top|best(?:[ -]?sell\w*)?|most(?: popular)?|fastest|fast mov\w+|highest|biggest|busiest)\b")
});
static WORST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:bottom|worst|least(?: popular)?|fewest|slowest|slow mov\w+|lowest|weakest)\b"));
static COUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:^|\s)([0-9]{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)(?:\s|[?.!,]|$)")
});
static UNSOLD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:no sales|zero sales|sold nothing|(?:not|never|\w+n['’]t) (?:been )?(?:sold|sell(?:ing)?|mov(?:ed|ing))|unsold|dead stock)\b",
    )
});
static AHEAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:next|coming) (?:(NUM) )?(day|week|month|quarter|year)s?(?:['’]s)?"));
static TOTAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:total|how many|how much|sum|altogether)\b"));
static VISITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:visit\w*|traffic|views|viewed|peak hour)\b"));
static JOINT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[,;.?!]\s|\||\b(?:and|or|vs\.?|versus|against|than|compared (?:to|with))(?:\s|$)"));

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Describe,
    Total,
    Rank { best: bool, count: usize },
    Unsold,
    Forecast { days: f64 },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub kind: Kind,
    pub of_visits: bool,
    /// "last month", "March 2024"
    pub times: Vec<String>,
    /// The words that stand for items; none means all of them.
    pub subjects: Vec<String>,
}

impl Question {
    /// Asks for the reports of what `words` name, and no more.
    pub fn about(words: &str) -> Self {
        Self { kind: Kind::Describe, of_visits: false, times: Vec::new(), subjects: vec![words.to_owned()] }
    }
    pub fn read(text: &str) -> Self {
        let times = TIME.captures_iter(text).map(|time| time[1].to_lowercase()).collect();
        let mut rest = TIME.replace_all(text, " | ").into_owned();
        let mut take = |pattern: &Regex| {
            let found = pattern.captures(&rest)?;
            let groups: Vec<Option<String>> =
                found.iter().map(|group| group.map(|group| group.as_str().to_lowercase())).collect();
            rest = pattern.replace(&rest, " | ").into_owned();
            Some(groups)
        };
        let kind = if let Some(ahead) = take(&AHEAD) {
            let days = [("day", 1.0), ("week", 7.0), ("month", 365.25 / 12.0), ("quarter", 365.25 / 4.0)];
            let unit =
                days.into_iter().find(|(name, _)| ahead[2].as_deref() == Some(name)).map_or(365.25, |(_, days)| days);
            Kind::Forecast { days: (unit * ahead[1].as_deref().and_then(number).unwrap_or(1.0)).min(520.0) }
        } else if take(&UNSOLD).is_some() {
            Kind::Unsold
        } else if let Some(best) = take(&WORST).map(|_| false).or_else(|| take(&BEST).map(|_| true)) {
            let count = take(&COUNT).and_then(|found| number(found[1].as_deref()?));
            Kind::Rank { best, count: count.map_or(RANKED_BY_DEFAULT, |count| count as usize).clamp(1, MOST_RANKED) }
        } else if TOTAL.is_match(text) {
            Kind::Total
        } else {
            Kind::Describe
        };
        Self { kind, of_visits: VISITS.is_match(text), times, subjects: subjects(&rest) }
    }
}

/// "What should I buy for the soccer range and tents?" names "soccer" and "tents".
pub fn subjects(text: &str) -> Vec<String> {
    let is_frame = |word: &Word| {
        is_stop_word(&word.folded) || FRAME.split_whitespace().any(|frame| stem(frame) == stem(&word.folded))
    };
    let text = TIME.replace_all(text, " | ");
    let text = AHEAD.replace_all(&text, " | ");
    let subject = |piece: &str| {
        // A code such as SKU-1041 is one token, whatever its parts.
        let tokens: Vec<&str> = piece.split_whitespace().collect();
        let names = |token: &&str| *token != "running" && words(token).iter().all(is_frame);
        let (first, last) =
            (tokens.iter().position(|token| !names(token))?, tokens.iter().rposition(|token| !names(token))?);
        let subject = tokens[first..=last].join(" ").trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
        (subject != "running").then_some(subject)
    };
    JOINT.split(&text).filter_map(subject).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_falls_into_its_parts() {
        let read =
            |text| Some(Question::read(text)).map(|it| (it.kind, it.times.join("+"), it.subjects.join("+"))).unwrap();
        let parts = |kind, times: &str, subjects: &str| (kind, times.to_owned(), subjects.to_owned());
        assert_eq!(read("top five last month"), parts(Kind::Rank { best: true, count: 5 }, "last month", ""));
        assert_eq!(
            read("the 3 slowest movers in fitness?"),
            parts(Kind::Rank { best: false, count: 3 }, "", "fitness")
        );
        assert_eq!(read("How many SKU-2011 did we sell in March 2011?"), parts(Kind::Total, "march 2011", "SKU-2011"));
        assert_eq!(read("Compare tents and running shoes"), parts(Kind::Describe, "", "tents+running shoes"));
        assert_eq!(read("Which items had no sales for eight weeks?"), parts(Kind::Unsold, "for eight weeks", ""));
        assert_eq!(
            read("forecast yoga mats for the next six weeks"),
            parts(Kind::Forecast { days: 42.0 }, "", "yoga mats")
        );
    }
}
