//! Figures and names as they stand in sentences.

use almanac_domain::Currency;
use almanac_plan::Item;

const MOST_LISTED: usize = 3;

/// With thousands separators, and at most one decimal.
pub fn units(value: f64) -> String {
    let mut text = grouped(value, 1);
    if text.ends_with(".0") {
        text.truncate(text.len() - 2);
    }
    text
}

/// "£1,200.00", "CHF 40.00", or the figure alone where the currency is unknown.
pub fn amount(value: f64, currency: Option<&Currency>) -> String {
    with_currency(grouped(value, 2), currency)
}

/// The same with up to four decimals, since a screw can cost a fraction of a penny.
pub fn unit_amount(value: f64, currency: Option<&Currency>) -> String {
    let text = grouped(value, 4);
    let decimals_dropped = text.len() - text.trim_end_matches('0').len();
    with_currency(text[..text.len() - decimals_dropped.min(2)].to_owned(), currency)
}

fn with_currency(figure: String, currency: Option<&Currency>) -> String {
    match currency.map(Currency::as_str) {
        None => figure,
        Some("GBP") => format!("£{figure}"),
        Some("EUR") => format!("€{figure}"),
        Some(sign @ ("$" | "¥")) => format!("{sign}{figure}"),
        Some(code) => format!("{code} {figure}"),
    }
}

/// "Match ball (SKU-1041)"
pub fn label(item: &Item) -> String {
    label_of(&item.code, &item.name)
}

pub fn label_of(code: &str, name: &str) -> String {
    if name == code { code.to_owned() } else { format!("{name} ({code})") }
}

/// "a, b and c", or "a, b, c and 4 more".
pub fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] if others.len() <= MOST_LISTED => format!("{} and {last}", others.join(", ")),
        _ => format!("{} and {} more", names[..MOST_LISTED].join(", "), names.len() - MOST_LISTED),
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", units(share * 100.0))
}

/// "1 week", "2.5 weeks".
pub fn counted(amount: f64, noun: &str) -> String {
    let amount = units(amount);
    format!("{amount} {noun}{}", if amount == "1" { "" } else { "s" })
}

fn grouped(value: f64, decimals: usize) -> String {
    let mut text = format!("{:.decimals$}", value.abs());
    let whole_digits = text.find('.').unwrap_or(text.len());
    for at in (1..whole_digits).rev().filter(|at| (whole_digits - at).is_multiple_of(3)) {
        text.insert(at, ',');
    }
    if value < 0.0 && text.contains(|c| ('1'..='9').contains(&c)) { format!("-{text}") } else { text }
}

/// The value of "1,200", "1.5", "20k" or "six".
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    if let Some(index) = NUMBER_WORDS.split('|').position(|word| word == text) {
        return Some(if index < 12 { index as f64 + 1.0 } else { 20.0 });
    }
    let (digits, scale) = text.strip_suffix('k').map_or((text.as_str(), 1.0), |digits| (digits, 1000.0));
    digits.replace(',', "").trim().parse::<f64>().ok().map(|value| value * scale)
}

const NUMBER_WORDS: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty";

/// Compiles a pattern that is fixed in the source, ignoring case. `NUM` stands for what [`number`] reads; "1.234" and
/// "12,5" mean different things in different countries, and match only in part.
pub fn pattern(source: &str) -> regex::Regex {
    let number = format!(r"(?:(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+)(?:\.[0-9]{{1,2}})?k?|{NUMBER_WORDS})\b");
    regex::Regex::new(&format!("(?i){}", source.replace("NUM", &number))).expect("valid pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_grouped_and_never_minus_zero() {
        assert_eq!(
            [units(1234567.0), units(-12.54), units(-0.01), amount(999.999, None)],
            ["1,234,567", "-12.5", "0", "1,000.00"]
        );
    }

    #[test]
    fn money_shows_its_currency_and_a_small_unit_cost_its_decimals() {
        let [pounds, francs] = ["£", "chf"].map(Currency::parse);
        assert_eq!([amount(1200.0, pounds.as_ref()), amount(40.0, francs.as_ref())], ["£1,200.00", "CHF 40.00"]);
        assert_eq!([0.036, 2.5, 100.0].map(|cost| unit_amount(cost, None)), ["0.036", "2.50", "100.00"]);
    }
}
