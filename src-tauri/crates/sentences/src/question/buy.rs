//! Takes a request for a buy apart: for which items, and on which terms.

use std::sync::LazyLock;

use almanac_domain::Stance;
use regex::Regex;

use super::read::subjects;
use crate::words::{number, pattern};

static SERVICE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(NUM)\s*(?:%|percent)(?: service(?:[ -]level)?)?|\bservice(?:[ -]level)?(?: (?:of|at|to|is))? (NUM)\s*(?:%|percent)?",
    )
});
static LEAD_TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(NUM)[ -](day|week)s? lead[ -]time|\blead[ -]time(?: (?:of|is|was|were|at|to))? (NUM) (day|week)s?")
});
static BUDGET: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"[$€£]?(NUM) budget|\b(?:budget(?: (?:of|is))?|within|spend(?:ing)?(?: at most| up to)?) [$€£]?(NUM)(?:[.,?!]?$|[.,?!]? )|[$€£](NUM)",
    )
});
static STANCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(\b(?:not|never|too|less|don['’]?t)\b.{0,12})?\b(conservative|cautious|aggressive|bold|neutral)(?:ly)?\b")
});
/// "…that respects my preferences" names no item.
static PROVISO: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\b(?:(?:that|which) )?(?:respect|follow|obey|honou?r|fit|match|reflect|compl(?:y|ie)|stick|tak|us|apply|applie|",
        r"keep|consider|given|based on|according to|in line with|consistent with|within|under|per)(?:e|s|es|ing)?\b",
        r"[^.,;?!]{0,30}?\b(?:preferences?|prefs|polic(?:y|ies)|rules?|guidelines?|memory|memories|style)\b(?: into account| in mind)?"
    ))
});

#[derive(Debug, Clone, PartialEq)]
pub struct Wanted {
    pub subjects: Vec<String>,
    pub service_level: Option<f64>,
    pub lead_time_days: Option<f64>,
    pub budget: Option<f64>,
}

impl Wanted {
    pub fn read(text: &str) -> Self {
        let mut rest = PROVISO.replace_all(text, " | ").into_owned();
        // The groups that matched, in lower case.
        let mut take = |pattern: &Regex| -> Vec<String> {
            let groups = pattern
                .captures(&rest)
                .map(|found| found.iter().skip(1).flatten().map(|group| group.as_str().to_lowercase()).collect());
            rest = pattern.replace_all(&rest, " | ").into_owned();
            groups.unwrap_or_default()
        };
        let level = take(&SERVICE).first().and_then(|level| number(level));
        let lead_time_days = match take(&LEAD_TIME).as_slice() {
            [count, unit] => number(count).map(|count| if unit == "week" { count * 7.0 } else { count }),
            _ => None,
        };
        let budget = take(&BUDGET).first().and_then(|amount| number(amount));
        // "Not too aggressive" is two groups, and asks for no stance. Nor does "conservative or aggressive?".
        let is_choice = STANCE.find_iter(text).count() > 1;
        let stance = match take(&STANCE).join("|").as_str() {
            _ if is_choice => None,
            "conservative" | "cautious" => Some(Stance::Conservative),
            "aggressive" | "bold" => Some(Stance::Aggressive),
            "neutral" => Some(Stance::Neutral),
            _ => None,
        };
        let level = level.map(|level| if level < 1.0 { level } else { level / 100.0 }).filter(|level| *level >= 0.5);
        Self {
            subjects: subjects(&rest),
            service_level: level.or(stance.map(Stance::service_level)),
            lead_time_days,
            budget,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_falls_into_items_and_terms() {
        let read = |text| {
            Some(Wanted::read(text))
                .map(|it| (it.subjects.join("+"), it.service_level, it.lead_time_days, it.budget))
                .unwrap()
        };
        assert_eq!(read("draft a buy that follows the standing policy"), (String::new(), None, None, None));
        assert_eq!(
            read("Order tents at 97.5% service within $20,000"),
            ("tents".into(), Some(0.975), None, Some(20_000.0))
        );
        assert_eq!(
            read("an aggressive buy for SKU-1041 if the lead time is 3 weeks"),
            ("SKU-1041".into(), Some(0.95), Some(21.0), None)
        );
        assert_eq!(read("buy boots, but don't be aggressive"), ("boots".into(), None, None, None));
    }
}
