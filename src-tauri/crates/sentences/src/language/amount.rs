//! A figure with its unit: "$4,000", "20k", "95%", "six weeks", "a dozen".

use almanac_domain::{Currency, TimeUnit};

use super::{Token, is_digits};

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
                     seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

#[derive(Debug, Clone, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub unit: Unit,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Unit {
    Plain,
    Money(Option<Currency>),
    /// The value is 95 for "95%".
    Percent,
    Time(TimeUnit),
}

impl Amount {
    /// How long it is, if it is a length of time.
    pub fn days(&self) -> Option<f64> {
        let Unit::Time(unit) = self.unit else { return None };
        Some(self.value * unit.mean_days())
    }
}

/// The amount that the tokens start with, and how many it takes.
pub fn read(tokens: &[Token]) -> Option<(Amount, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    if ["$", "£", "€", "¥", "usd", "gbp", "eur"].contains(&word(0)) {
        let (value, length) = number(&tokens[1..])?;
        return Some((Amount { value, unit: Unit::Money(Currency::parse(word(0))) }, length + 1));
    }
    let is_one =
        ["a", "an"].contains(&word(0)) && (time_unit(word(1)).is_some() || ["fortnight", "grand"].contains(&word(1)));
    let (mut value, mut length) = if is_one { (1.0, 1) } else { number(tokens)? };
    if ["full", "whole", "complete", "calendar"].contains(&word(length)) && time_unit(word(length + 1)).is_some() {
        length += 1;
    }
    let unit = match word(length) {
        "%" | "percent" | "pct" | "pc" => Unit::Percent,
        "per" if word(length + 1) == "cent" => {
            length += 1;
            Unit::Percent
        }
        "pounds" | "quid" | "gbp" | "£" => Unit::Money(Currency::parse("GBP")),
        "dollars" | "bucks" | "usd" | "$" => Unit::Money(Currency::parse("$")),
        "euros" | "euro" | "eur" | "€" => Unit::Money(Currency::parse("EUR")),
        "grand" => {
            value *= 1000.0;
            Unit::Money(None)
        }
        "fortnight" | "fortnights" => {
            value *= 2.0;
            Unit::Time(TimeUnit::Week)
        }
        other => match time_unit(other) {
            // In "2025 month by month" the figure is a year.
            Some(unit) if value < 1900.0 && word(length + 1) != "by" => Unit::Time(unit),
            _ => return Some((Amount { value, unit: Unit::Plain }, length)),
        },
    };
    Some((Amount { value, unit }, length + 1))
}

pub fn time_unit(word: &str) -> Option<TimeUnit> {
    match word.strip_suffix('s').unwrap_or(word) {
        "day" => Some(TimeUnit::Day),
        "week" | "wk" => Some(TimeUnit::Week),
        "month" | "mth" | "mo" => Some(TimeUnit::Month),
        "quarter" | "qtr" => Some(TimeUnit::Quarter),
        "year" | "yr" => Some(TimeUnit::Year),
        _ => None,
    }
}

fn number(tokens: &[Token]) -> Option<(f64, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let place =
        |list: &str, at: usize| list.split_whitespace().position(|name| name == word(at)).map(|place| place as f64);
    let (mut value, mut length) = match (word(0), word(1)) {
        ("a", "couple") => (2.0, 2 + usize::from(word(2) == "of")),
        ("couple", "of") => (2.0, 2),
        ("a", "hundred" | "thousand" | "dozen" | "million") => (1.0, 1),
        _ => match (place(SMALL, 0), place(TENS, 0), place(SMALL, 1).filter(|ones| (1.0..10.0).contains(ones))) {
            (Some(small), ..) => (small, 1),
            (_, Some(tens), ones) => (20.0 + 10.0 * tens + ones.unwrap_or(0.0), 1 + usize::from(ones.is_some())),
            _ => (digits(word(0))?, 1),
        },
    };
    loop {
        value *= match word(length) {
            "dozen" => 12.0,
            "hundred" => 100.0,
            "thousand" | "k" => 1e3,
            "million" => 1e6,
            _ if value.is_finite() => return Some((value, length)),
            _ => return None,
        };
        length += 1;
    }
}

/// "1.234" and "12,5" mean different things in different countries, so neither is read.
fn digits(word: &str) -> Option<f64> {
    let (word, scale) = word.strip_suffix('k').map_or((word, 1.0), |digits| (digits, 1e3));
    let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
    if whole.is_empty() || !whole.split(',').all(is_digits) || whole.split(',').skip(1).any(|group| group.len() != 3) {
        return None;
    }
    if !is_digits(decimals) || (decimals.len() == 3 && whole != "0" && !whole.contains(',')) {
        return None;
    }
    word.replace(',', "").parse::<f64>().ok().map(|value| value * scale)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::language::tokens;

    fn amount(text: &str) -> Option<(f64, Unit)> {
        read(&tokens(text)).map(|(amount, _)| (amount.value, amount.unit))
    }

    #[test]
    fn a_figure_has_its_unit_and_an_ambiguous_one_is_not_read() {
        assert_eq!(amount("£2.5k"), Some((2500.0, Unit::Money(Currency::parse("GBP")))));
        assert_eq!(amount("twenty five per cent"), Some((25.0, Unit::Percent)));
        assert_eq!(amount("a fortnight"), Some((2.0, Unit::Time(TimeUnit::Week))));
        assert_eq!(amount("two dozen"), Some((24.0, Unit::Plain)));
        assert_eq!([amount("1.234"), amount("12,5"), amount("85123a")], [None, None, None]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn money_comes_back_as_it_was_written(cents in 0_u64..100_000_000_000) {
            let (value, pounds) = (cents as f64 / 100.0, Currency::parse("GBP"));
            prop_assert_eq!(amount(&crate::words::amount(value, pounds.as_ref())), Some((value, Unit::Money(pounds))));
        }
    }
}
