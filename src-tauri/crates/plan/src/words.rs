//! Figures as they stand in sentences.

/// With thousands separators, and at most one decimal.
pub fn units(value: f64) -> String {
    let text = grouped(value, 1);
    text.strip_suffix(".0").map_or(text.clone(), str::to_owned)
}

pub fn money(value: f64) -> String {
    grouped(value, 2)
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
            [units(1234567.0), units(-12.54), units(-0.01), money(999.999)],
            ["1,234,567", "-12.5", "0", "1,000.00"]
        );
    }
}
