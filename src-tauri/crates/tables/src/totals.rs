//! Recognises the labels of subtotal and total rows.

use crate::words::{listed, words};

const TOTALS: &str = "total totals subtotal subtotals grandtotal sum summe zwischensumme gesamtsumme gesamt insgesamt \
    ergebnis gesamtergebnis teilergebnis totaux totales suma result totale totali totaal subtotaal subtotale totais \
    razem totalt summa";
const QUALIFIERS: &str =
    "grand sub sous overall general generale geral complessivo all report items products units for of fur von de pour";

#[derive(Debug, PartialEq, Eq)]
pub enum Label {
    /// Nothing but words such as "Grand total", or the stars that SAP writes.
    Total,
    /// "Total Gym" or "Toys Total", which may also be an item's name. It holds the other words, run together.
    TotalOf(String),
}

pub fn label(text: &str) -> Option<Label> {
    // This runs on every row, and nearly all fail here.
    let hints = |part: &[u8]| {
        [b"tot", b"sum", b"sam", b"erg", b"ult", b"raz"].iter().any(|hint| part.eq_ignore_ascii_case(*hint))
    };
    if !text.as_bytes().windows(3).any(hints) {
        return (!text.is_empty() && text.bytes().all(|byte| byte == b'*')).then_some(Label::Total);
    }
    let words = words(text);
    let mut rest = words.as_slice();
    let mut found = false;
    let mut strips = |word: &String| {
        found |= listed(TOTALS, word);
        listed(TOTALS, word) || listed(QUALIFIERS, word)
    };
    while let Some((_, others)) = rest.split_first().filter(|(first, _)| strips(first)) {
        rest = others;
    }
    while let Some((_, others)) = rest.split_last().filter(|(last, _)| strips(last)) {
        rest = others;
    }
    found.then(|| if rest.is_empty() { Label::Total } else { Label::TotalOf(rest.concat()) })
}

/// The sums of the rows so far, which tell a total from an item by arithmetic.
#[derive(Debug, Default)]
pub struct Sums {
    /// Since the last total, and since the top: the number of rows and the sum of each column.
    since: [(usize, Vec<f64>); 2],
}

impl Sums {
    pub fn add(&mut self, figures: &[f64]) {
        for (rows, sums) in &mut self.since {
            *rows += 1;
            sums.resize(figures.len(), 0.0);
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
        }
    }

    pub fn restart(&mut self) {
        self.since[0] = Default::default();
    }

    pub fn matches(&self, figures: &[f64]) -> bool {
        let telling = figures.iter().filter(|figure| **figure != 0.0).count();
        self.since
            .iter()
            .any(|(rows, sums)| telling > 0 && (*rows > 1 || *rows == 1 && telling > 2) && equal(sums, figures))
    }
}

pub fn equal(sums: &[f64], figures: &[f64]) -> bool {
    sums.iter().zip(figures).all(|(sum, figure)| (sum - figure).abs() < 0.005)
}
