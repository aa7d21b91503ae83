//! Splits text into rows. Unlike a strict CSV reader, it does not let a stray quote swallow the rows after it.

use almanac_domain::Result;
use memchr::{memchr, memchr_iter, memchr2, memchr3};

use crate::row::Row;
use crate::text::Pieces;

/// A quoted cell that runs over several lines must close within this many bytes.
const LOOKAHEAD: usize = 32 << 10;

/// Calls `visit` with each row that is not blank, until it returns false.
pub fn each_row(bytes: &[u8], delimiter: u8, visit: &mut dyn FnMut(&Row) -> bool) -> Result<()> {
    let mut pieces = Pieces::new(bytes);
    let (mut text, mut at) = (String::new(), 0);
    let (mut row, mut line, mut width) = (Row::default(), 1u32, 0);
    loop {
        while !pieces.finished && text.len() - at < LOOKAHEAD {
            text.drain(..at);
            at = 0;
            pieces.append_to(&mut text)?;
        }
        if at >= text.len() {
            return Ok(());
        }
        row.clear(line);
        let rest = &text[at..];
        let end = match memchr3(b'\n', b'\r', b'"', rest.as_bytes()) {
            Some(quote) if rest.as_bytes()[quote] == b'"' => {
                let (mut end, sound) = split_quoted(rest, delimiter, width, &mut row);
                if !sound && let Some((loose, length)) = split_loosely(rest, delimiter, line, width) {
                    (row, end) = (loose, length);
                }
                line = line.saturating_add(memchr_iter(b'\n', &rest.as_bytes()[..end]).count() as u32);
                end
            }
            end => {
                let end = end.unwrap_or(rest.len());
                row.split(&rest[..end], delimiter);
                end
            }
        };
        let ending = ["\r\r\n", "\r\n"].into_iter().find(|ending| rest[end..].starts_with(ending));
        at = (at + end + ending.map_or(1, str::len)).min(text.len());
        line = line.saturating_add(1);
        if !row.is_blank() {
            width = row.width();
            if !visit(&row) {
                return Ok(());
            }
        }
    }
}

/// Reads the row at the start of `text`, and returns where it ends and whether its quotes are in order. `width` is
/// that of the row before.
fn split_quoted(text: &str, delimiter: u8, width: usize, row: &mut Row) -> (usize, bool) {
    let bytes = text.as_bytes();
    let (mut at, mut sound) = (0, true);
    loop {
        let open = at + spaces(&bytes[at..]);
        let close = (bytes.get(open) == Some(&b'"')).then(|| closing_quote(bytes, open, delimiter)).flatten();
        match close.filter(|close| !swallows_rows(bytes, open, *close, delimiter, width)) {
            Some(close) => {
                let cell = &text[open + 1..close];
                if memchr2(b'"', b'\r', cell.as_bytes()).is_some() {
                    row.push(&cell.replace("\"\"", "\"").replace("\r\n", "\n"), false);
                } else {
                    row.push(cell, false);
                }
                at = close + 1 + spaces(&bytes[close + 1..]);
            }
            None => {
                sound &= bytes.get(open) != Some(&b'"');
                let end = memchr3(delimiter, b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length);
                row.push(&text[at..end], false);
                at = end;
            }
        }
        if bytes.get(at) != Some(&delimiter) {
            return (at, sound);
        }
        at += 1;
    }
}

/// For a line whose writer did not double the quotes within cells: a cell ends at a quote before a separator. `None`
/// unless that gives `width` cells.
fn split_loosely(text: &str, delimiter: u8, line: u32, width: usize) -> Option<(Row, usize)> {
    let end = memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
    let (mut rest, mut row) = (Some(&text[..end]), Row::default());
    let (separator, closing) = (char::from(delimiter), format!("\"{}", char::from(delimiter)));
    row.clear(line);
    while let Some(text) = rest {
        let quoted = text.strip_prefix('"').and_then(|inner| match inner.split_once(&closing) {
            Some((cell, after)) => Some((cell, Some(after))),
            None => Some((inner.strip_suffix('"')?, None)),
        });
        let (cell, after) =
            quoted.or(text.split_once(separator).map(|(cell, after)| (cell, Some(after)))).unwrap_or((text, None));
        row.push(&cell.replace("\\\"", "\""), false);
        rest = after;
    }
    (row.width() == width).then_some((row, end))
}

fn spaces(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| **byte == b' ').count()
}

fn closing_quote(bytes: &[u8], open: usize, delimiter: u8) -> Option<usize> {
    let limit = bytes.len().min(open + LOOKAHEAD);
    let mut at = open + 1;
    loop {
        let quote = at + memchr(b'"', bytes.get(at..limit)?)?;
        let after = &bytes[quote + 1..];
        if after.first() == Some(&b'"') {
            at = quote + 2;
        } else if after.get(spaces(after)).is_none_or(|next| [delimiter, b'\n', b'\r'].contains(next)) {
            return Some(quote);
        } else if memchr3(delimiter, b'\n', b'\r', &bytes[open..quote]).is_some() {
            return None;
        } else {
            at = quote + 1;
        }
    }
}

/// A quote that opens on one whole row and closes on another is two stray quotes.
fn swallows_rows(bytes: &[u8], open: usize, close: usize, delimiter: u8, width: usize) -> bool {
    let Some(newline) = memchr(b'\n', &bytes[open..close]) else { return false };
    let whole = |line: &[u8]| memchr_iter(delimiter, line).count() + 1 >= width;
    width > 1 && bytes.split(|byte| *byte == b'\n').take(2).all(whole) && bytes[open..][..newline].contains(&delimiter)
}
