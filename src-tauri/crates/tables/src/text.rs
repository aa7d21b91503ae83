//! Gives the text of a plain or gzipped file in pieces of whole lines, so that a large file is never held twice.

use std::borrow::Cow;
use std::io::Read;

use almanac_domain::{Error, Result};
use almanac_formats::decode;
use flate2::bufread::MultiGzDecoder;

const PIECE: u64 = 256 << 10;
const MOST_TEXT: u64 = 2 << 30;
const LONGEST_LINE: usize = 16 << 20;
/// Text that is not UTF-8 is decoded in one piece, so that all of it gets one encoding.
const MOST_OTHER_TEXT: u64 = 512 << 20;

fn unpacked(bytes: &[u8]) -> Box<dyn Read + '_> {
    if bytes.starts_with(b"\x1F\x8B") { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) }
}

fn append(reader: &mut dyn Read, most: u64, buffer: &mut Vec<u8>) -> Result<u64> {
    let read = reader.take(most).read_to_end(buffer).map_err(|cause| {
        Error::bad_input(format!("The gzip file is damaged or cut short ({cause}). Download or export it again."))
    })?;
    Ok(read as u64)
}

/// The file as it is if it starts as UTF-8, and else converted. With `start_only`, the rest may be left off.
pub fn as_utf8(bytes: &[u8], start_only: bool) -> Result<Cow<'_, [u8]>> {
    let (mut reader, mut buffer) = (unpacked(bytes), Vec::new());
    append(&mut reader, PIECE, &mut buffer)?;
    let valid = std::str::from_utf8(&buffer).err().is_none_or(|error| error.error_len().is_none());
    if valid && !buffer.contains(&0) {
        return Ok(Cow::Borrowed(bytes));
    }
    if !start_only && append(&mut reader, MOST_OTHER_TEXT, &mut buffer)? == MOST_OTHER_TEXT {
        return Err(Error::bad_input("Text that is not UTF-8 is read up to 512 MB. Save it as UTF-8, or split it."));
    }
    Ok(Cow::Owned(decoded(&buffer)?.into_bytes()))
}

fn decoded(bytes: &[u8]) -> Result<String> {
    decode(bytes).map_err(|_| Error::bad_input("This file is not a table. Save it as CSV or as an .xlsx workbook."))
}

pub struct Pieces<'a> {
    reader: Box<dyn Read + 'a>,
    pending: Vec<u8>,
    total: u64,
    pub finished: bool,
}

impl<'a> Pieces<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { reader: unpacked(bytes), pending: Vec::new(), total: 0, finished: false }
    }

    /// Adds the next piece to `text`.
    pub fn append_to(&mut self, text: &mut String) -> Result<()> {
        let read = append(&mut self.reader, PIECE, &mut self.pending)?;
        self.total += read;
        self.finished = read < PIECE;
        if self.total > MOST_TEXT {
            return Err(Error::bad_input("The file holds more than 2 GB of text. Export it in parts, a year each."));
        }
        if self.pending.len() > LONGEST_LINE {
            return Err(Error::bad_input("A line is longer than 16 MB, so this is not a table. Export it as CSV."));
        }
        let end = match self.pending.split_last() {
            // The last byte waits, because it may be the first half of CR LF.
            Some((_, rest)) if !self.finished => memchr::memrchr(b'\n', rest)
                .or_else(|| memchr::memrchr(b'\r', &rest[..rest.len().saturating_sub(1)]))
                .map_or(0, |at| at + 1),
            _ => self.pending.len(),
        };
        let piece = &self.pending[..end];
        match std::str::from_utf8(piece) {
            Ok(valid) if memchr::memchr(0, piece).is_none() && !valid.contains('\u{FEFF}') => text.push_str(valid),
            _ => text.push_str(&decoded(piece)?),
        }
        self.pending.drain(..end);
        Ok(())
    }
}
