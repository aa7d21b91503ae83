//! The currency that an amount is in.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An ISO 4217 code such as "GBP", or a sign that several currencies share ("$", "kr", "¥"), where a file says no more.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct Currency(String);

const SIGNS: [(&str, &str); 9] = [
    ("£", "GBP"),
    ("€", "EUR"),
    ("US$", "USD"),
    ("C$", "CAD"),
    ("A$", "AUD"),
    ("R$", "BRL"),
    ("₹", "INR"),
    ("ZŁ", "PLN"),
    ("KČ", "CZK"),
];
const SHARED_SIGNS: [(&str, &[&str]); 3] = [
    ("$", &["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP", "TWD"]),
    ("kr", &["SEK", "NOK", "DKK", "ISK"]),
    ("¥", &["JPY", "CNY"]),
];
/// Three letters are not enough to tell: "PCS" and "NET" are no currencies.
const OTHER_CODES: [&str; 22] = [
    "AED", "BDT", "BGN", "CHF", "EGP", "HUF", "IDR", "ILS", "KES", "KRW", "MAD", "MYR", "NGN", "PHP", "PKR", "RON",
    "SAR", "THB", "TRY", "UAH", "VND", "ZAR",
];

impl Currency {
    /// From a code or a sign, in any case.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches('.').to_uppercase();
        for (sign, code) in SIGNS {
            if text == sign || text == code {
                return Some(Self(code.to_owned()));
            }
        }
        for (sign, codes) in SHARED_SIGNS {
            if text == sign.to_uppercase() {
                return Some(Self(sign.to_owned()));
            }
            if codes.contains(&text.as_str()) {
                return Some(Self(text));
            }
        }
        OTHER_CODES.contains(&text.as_str()).then_some(Self(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether amounts in the two can be added. "$" may be any dollar.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let stands_for = |sign: &Self, code: &Self| {
            SHARED_SIGNS.iter().any(|(shared, codes)| *shared == sign.0 && codes.contains(&code.as_str()))
        };
        self == other || stands_for(self, other) || stands_for(other, self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_sign_agrees_with_its_own_currencies_alone() {
        let currency = |text| Currency::parse(text).unwrap();
        assert_eq!(currency("£"), currency("gbp"));
        assert!(currency("$").agrees_with(&currency("CAD")));
        assert!(!currency("$").agrees_with(&currency("€")) && !currency("USD").agrees_with(&currency("CAD")));
        assert_eq!(Currency::parse("PCS"), None);
    }
}
