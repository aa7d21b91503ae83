//! Reads numbers as spreadsheets show them, and gathers what a file reveals about its decimal mark.

use almanac_domain::Currency;

use crate::row::Row;
use crate::{DecimalMark, Doubt, Unsettled};

/// Beyond this a figure is a barcode in the wrong column.
const LARGEST: f64 = 1e11;
const UNITS: &str = "ea each pc pcs piece pieces unit units st stk stück stuks ud uds un pz szt kpl u x us r zł Kč";
/// Stands in a row for a formula whose result the workbook does not hold.
pub const UNSAVED: &str = "#UNSAVED!";

/// The value with a decimal point, and with a decimal comma.
pub fn readings(text: &str) -> [Option<f64>; 2] {
    if let Some(whole) = digits(text) {
        return [Some(f64::from(whole)); 2];
    }
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return [None; 2];
    }
    // Most other figures are digits around one point.
    if let Some((whole, fraction)) = text.split_once('.')
        && fraction.len() != 3
        && digits(whole).and(digits(fraction)).is_some()
    {
        return [text.parse().ok(), None];
    }
    let Some((sign, body)) = unsigned(text) else { return [None; 2] };
    [('.', ','), (',', '.')].map(|(mark, group)| magnitude(body, mark, group).map(|value| sign * value + 0.0))
}

pub fn is_number(text: &str) -> bool {
    readings(text) != [None; 2]
}

/// Up to nine plain digits.
pub fn digits(text: &str) -> Option<u32> {
    let add = |value: u32, byte: u8| byte.is_ascii_digit().then(|| value * 10 + u32::from(byte - b'0'));
    if (1..=9).contains(&text.len()) { text.bytes().try_fold(0, add) } else { None }
}

/// The ways in which exports write an empty cell.
pub fn is_nothing(text: &str) -> bool {
    text.is_empty()
        || ["na", "n/a", "null", "none", "nan", "not stocked", "\\n"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A spreadsheet's error, such as `#REF!`.
pub fn is_error(text: &str) -> bool {
    text.starts_with('#') && (text.ends_with(['!', '?']) || matches!(text, "#N/A" | "#NV"))
}

/// Why a cell is no number, and what to do about it.
pub fn unusable(text: &str, what: &str) -> String {
    match () {
        () if text == UNSAVED => {
            format!(
                "the {what} is a formula with no saved value. Open the workbook in a spreadsheet, and save it again."
            )
        }
        () if is_error(text) => format!("the {what} is the spreadsheet error {text}. Mend the formula."),
        () if text.parse::<f64>().is_ok_and(|value| value.abs() >= LARGEST) => {
            format!("the {what} '{text}' is past the limit of 100,000,000,000. Check that it is no barcode.")
        }
        () => format!("the {what} '{text}' is not a usable number. Write it like 12 or -3."),
    }
}

pub fn is_dash(text: &str) -> bool {
    matches!(bare(text), "-" | "–" | "—" | "--")
}

fn bare(text: &str) -> &str {
    let is_unit = |word: &str| {
        !word.is_empty()
            && (UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(word))
                || word.len() <= 3 && Currency::parse(word).is_some())
    };
    let mut text = text;
    let rest = text.trim_end_matches(char::is_alphabetic);
    if is_unit(&text[rest.len()..]) {
        text = rest;
    }
    let rest = text.trim_start_matches(char::is_alphabetic);
    let before = &text[..text.len() - rest.len()];
    if (before.len() == 3 || before == "kr") && Currency::parse(before).is_some() || rest.starts_with('$') {
        text = rest;
    }
    text.trim_matches(|c: char| c.is_whitespace() || "$€£¥₹".contains(c))
}

fn unsigned(text: &str) -> Option<(f64, &str)> {
    const MINUS: [char; 3] = ['-', '−', '–'];
    let text = bare(text);
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (sign, body) = match bracketed.or_else(|| text.strip_prefix(MINUS)).or_else(|| text.strip_suffix(MINUS)) {
        Some(body) => (-1.0, bare(body)),
        None => (1.0, bare(text.strip_prefix('+').unwrap_or(text))),
    };
    body.bytes().any(|byte| byte.is_ascii_digit()).then_some((sign, body))
}

fn magnitude(text: &str, mark: char, group: char) -> Option<f64> {
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    let plain = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = whole.split([group, ' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’']).collect();
    let grouped = match groups.as_slice() {
        // Groups of two are the Indian way: 1,23,456.
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|part| part.len() == 3 || part.len() == 2 && group == ',')
                && last.len() == 3
                && exponent.is_empty()
        }
        _ => true,
    };
    if !grouped || !plain(fraction) || !groups.iter().all(|part| plain(part)) {
        return None;
    }
    format!("{}.{fraction}{exponent}", groups.concat()).parse().ok().filter(|value| *value < LARGEST)
}

/// Reads with one mark, and counts what speaks for each.
#[derive(Debug)]
pub struct Numbers {
    pub mark: DecimalMark,
    only: [usize; 2],
    small_wholes: usize,
    ambiguous: Option<(u32, String)>,
}

impl Numbers {
    pub fn new(mark: DecimalMark) -> Self {
        Self { mark, only: [0; 2], small_wholes: 0, ambiguous: None }
    }

    /// `None` for an empty cell. `what` names the column in a problem.
    pub fn cell(&mut self, row: &Row, column: usize, what: &str) -> Result<Option<f64>, String> {
        let text = row.cell(column);
        if row.is_stored_number(column)
            && let Some(value) = text.parse::<f64>().ok().filter(|value| value.abs() < LARGEST)
        {
            return Ok(Some(value));
        }
        self.text(text, row.line, what)
    }

    pub fn text(&mut self, text: &str, line: u32, what: &str) -> Result<Option<f64>, String> {
        let both = readings(text);
        match both {
            [None, None] if is_nothing(text) => return Ok(None),
            // The accounting format shows zero as a dash.
            [None, None] if is_dash(text) => return Ok(Some(0.0)),
            [None, None] => return Err(unusable(text, what)),
            [Some(_), None] => self.only[0] += 1,
            [None, Some(_)] => self.only[1] += 1,
            [point, comma] if point == comma => self.small_wholes += usize::from(text.len() < 4),
            _ => _ = self.ambiguous.get_or_insert_with(|| (line, text.to_owned())),
        }
        both[self.mark as usize].map(Some).ok_or_else(|| {
            let mark = ["point", "comma"][self.mark as usize];
            format!("the {what} '{text}' does not fit the decimal {mark} of this file. Write it like the others.")
        })
    }

    /// The mark that the figures reveal, else the one that the rest of `sample` does. `None` where it does not matter.
    pub fn verdict(&self, sample: &[Row], delimiter: Option<u8>) -> Result<Option<DecimalMark>, Doubt> {
        let lead = |[point, comma]: [usize; 2], times: usize| match () {
            () if point > comma * times => Some(DecimalMark::Point),
            () if comma > point * times => Some(DecimalMark::Comma),
            () => None,
        };
        let Some((line, text)) = &self.ambiguous else {
            return Ok(lead(self.only, 1).or((self.only[0] > 0).then_some(DecimalMark::Point)));
        };
        let found = lead(self.only, 10).or_else(|| lead(elsewhere(sample), 10).filter(|_| self.only == [0; 2]));
        // A program that separates cells with commas, and writes the other figures whole, means thousands.
        let thousands = delimiter == Some(b',') && text.contains(',') && self.small_wholes > 0 && self.only[1] == 0;
        found.or(thousands.then_some(DecimalMark::Point)).map(Some).ok_or_else(|| {
            let [point, comma] = readings(text).map(Option::unwrap_or_default);
            let question = format!(
                "On line {line}, '{text}' is {point} with a decimal point and {comma} with a decimal comma. \
                 Which does the file use?"
            );
            Doubt::new(Unsettled::Decimal, question, ["point", "comma"])
        })
    }
}

/// Counts in the columns that hold only numbers. A month such as 03.2024 looks like one, and does not count.
pub fn elsewhere(sample: &[Row]) -> [usize; 2] {
    let mut total = [0; 2];
    for column in 0..sample.iter().map(Row::width).max().unwrap_or(0) {
        let cells = || sample.iter().filter(|row| !row.is_stored_number(column)).map(|row| row.cell(column));
        if cells().filter(|cell| !cell.is_empty() && !is_number(cell)).count() * 10 > sample.len() {
            continue;
        }
        for cell in cells().filter(|cell| cell.len() != 7 || crate::dates::parse(cell, None).is_none()) {
            match readings(cell) {
                [Some(_), None] => total[0] += 1,
                [None, Some(_)] => total[1] += 1,
                _ => {}
            }
        }
    }
    total
}
