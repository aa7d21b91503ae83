//! Finds the item that a file's code stands for. Codes are kept as written, but a spreadsheet drops leading zeros and
//! adds ".0", and a stock system may write in capitals what the shop does not.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use almanac_domain::TableKind;

use super::{Applied, Consequence, Ledger, Record};

impl Ledger {
    /// The record of each of a file's codes. Those that are new get one.
    pub(super) fn slots(&mut self, import: usize, codes: &[&str], applied: &mut Applied) -> Vec<usize> {
        let file = &self.imports[import].record;
        let is_sales = file.kind == TableKind::Sales;
        let mut exact: HashMap<&str, usize> = HashMap::new();
        for (slot, record) in self.records.iter().enumerate() {
            exact.extend(record.aliases.iter().map(|alias| (alias.as_str(), slot)));
        }
        // An alias yields where a file has both spellings, which shows them to be two items.
        let written: HashSet<&str> = codes.iter().copied().collect();
        exact.retain(|_, slot| !written.contains(self.records[*slot].code.as_str()));
        exact.extend(self.records.iter().enumerate().map(|(slot, record)| (record.code.as_str(), slot)));
        let mut slots: Vec<Option<usize>> = codes.iter().map(|code| exact.get(code).copied()).collect();

        let matched = if file.is_of_format_3() { Vec::new() } else { self.near_matches(codes, &slots, is_sales) };
        if let Some((position, slot)) = matched.first() {
            let example = (codes[*position].to_owned(), self.records[*slot].code.clone());
            applied.say(Consequence::MatchesCodes { codes: matched.len(), example });
        }
        for (position, slot) in matched {
            let (record, mut alias) = (self.record_mut(slot), codes[position].to_owned());
            // An item goes by the code that its sales have, whichever file came first.
            if is_sales && record.first_sold.is_none() {
                std::mem::swap(&mut record.code, &mut alias);
            }
            record.aliases.push(alias);
            slots[position] = Some(slot);
        }

        let mut add = |code: &str| {
            self.records.push(Arc::new(Record { code: code.to_owned(), ..Record::default() }));
            self.records.len() - 1
        };
        slots.into_iter().zip(codes).map(|(slot, code)| slot.unwrap_or_else(|| add(code))).collect()
    }

    /// Pairs an unknown code with a record that the file does not name, where each is the other's only candidate.
    fn near_matches(&self, codes: &[&str], slots: &[Option<usize>], is_sales: bool) -> Vec<(usize, usize)> {
        let mut pairs: HashMap<String, (Vec<usize>, Vec<usize>)> = HashMap::new();
        if !self.records.is_empty() {
            for position in (0..codes.len()).filter(|position| slots[*position].is_none()) {
                pairs.entry(without_padding(codes[position]).to_lowercase()).or_default().0.push(position);
            }
        }
        if pairs.is_empty() {
            return Vec::new();
        }
        let named: HashSet<usize> = slots.iter().flatten().copied().collect();
        for (slot, record) in self.records.iter().enumerate().filter(|(slot, _)| !named.contains(slot)) {
            if let Some((_, records)) = pairs.get_mut(&without_padding(&record.code).to_lowercase()) {
                records.push(slot);
            }
        }
        let mut matched = Vec::new();
        for (positions, records) in pairs.values() {
            let (&[position], &[slot]) = (positions.as_slice(), records.as_slice()) else { continue };
            let record = &self.records[slot];
            // Within sales, case matters: a shop can sell 85123A and 85123a.
            let both_sold = is_sales && record.first_sold.is_some();
            if !both_sold || without_padding(codes[position]) == without_padding(&record.code) {
                matched.push((position, slot));
            }
        }
        matched.sort_unstable();
        matched
    }
}

/// "123" for "00123" and "123.0". A code that is no number is only trimmed.
fn without_padding(code: &str) -> &str {
    let code = code.trim();
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|end| code.strip_suffix(end)).unwrap_or(code);
    let is_number = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { whole.trim_start_matches('0') } else { code }
}
