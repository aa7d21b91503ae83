//! Reads a row of a Markdown table as short sentences, one for each figure, so that each is checked under its heading.

use crate::figures::figures;
use crate::{Pattern, pattern};

static RULE: Pattern = pattern!(r"^\s*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?\s*$");
static OF_TIME: Pattern = pattern!(r"^(?:day|date|week|month|quarter|year|period)(?: of| starting| ending)?$");
static OF_POSITION: Pattern = pattern!(r"^(?:#|no\.?|rank|)$");

/// The line under a table's headings.
pub fn is_rule(line: &str) -> bool {
    line.contains('|') && RULE.is_match(line)
}

pub fn cells(line: &str) -> Vec<String> {
    let line = line.trim().replace("\\|", "/");
    let inner = line.strip_prefix('|').unwrap_or(&line);
    inner.strip_suffix('|').unwrap_or(inner).split('|').map(|cell| cell.trim().to_owned()).collect()
}

/// `| Paint | 412 | 380 |` gives "Paint · October: 412" and "Paint · September: 380". `position` counts from 1.
pub fn readings(headings: &[String], cells: &[String], position: usize) -> Vec<String> {
    let (mut labels, mut values) = (Vec::new(), Vec::new());
    for (column, cell) in cells.iter().enumerate() {
        let heading = headings.get(column).map_or("", String::as_str);
        if column == 0 && OF_POSITION.is_match(heading) && cell.trim_end_matches('.') == position.to_string() {
            continue;
        }
        let has_number = figures(cell).iter().any(|figure| !figure.is_code());
        let is_name =
            values.is_empty() && cell.starts_with(char::is_alphabetic) && (column == 0 || !cell.contains('%'));
        let is_code = column == 0 && cells.len() > 1 && cell.chars().all(|c| c.is_ascii_alphanumeric());
        if !has_number || is_name || is_code || OF_TIME.is_match(heading) {
            labels.push(cell.as_str());
        } else {
            values.push((heading, cell));
        }
    }
    let labels = labels.join(" · ");
    if values.is_empty() {
        return vec![labels];
    }
    values.into_iter().map(|(heading, value)| format!("{labels} · {}: {value}", heading.replace(", ", " "))).collect()
}
