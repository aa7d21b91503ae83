//! The two passes of a search: a shortlist by signs, 48 bytes a passage, and then cosines for the shortlist alone.

use fearless_simd::{Level, Simd, dispatch};

use super::quantised::{Probe, Row};
use crate::candidates::Candidate;

/// Up to this many passages, every one gets its cosine.
const EXACT: usize = 10_000;
/// Beyond that, this many do, or more for a deep search. Set for a recall@10 of 0.98 among a million.
const SHORTLIST: usize = 4000;
const SHORTLIST_PER_HIT: usize = 20;
const HIDDEN: u16 = u16::MAX;
const ROWS_FETCHED_TOGETHER: usize = 32;
const CACHE_LINE: usize = 64;

/// Rows of the file, by position.
pub enum Places {
    AllBut(Vec<usize>),
    Only(Vec<usize>),
}

/// The places that may hold one of the `k` nearest.
pub fn shortlist(signs: &[u8], probe: &Probe, places: Places, k: usize) -> Vec<usize> {
    let measure = || dispatch!(Level::new(), simd => distances(simd, signs, probe));
    let distances: Vec<u16> = match places {
        Places::Only(few) if few.len() <= EXACT => return few,
        Places::Only(many) => {
            let all = measure();
            let mut shown = vec![HIDDEN; all.len()];
            many.into_iter().for_each(|place| shown[place] = all[place]);
            shown
        }
        Places::AllBut(hidden) => {
            let mut all = measure();
            hidden.into_iter().for_each(|place| all[place] = HIDDEN);
            all
        }
    };
    let wanted = if distances.len() <= EXACT { EXACT } else { SHORTLIST.max(k.saturating_mul(SHORTLIST_PER_HIT)) };
    let mut counts = vec![0_u32; 3 * 64 * probe.signs.len() + 2];
    let beyond = counts.len() - 1;
    distances.iter().for_each(|distance| counts[usize::from(*distance).min(beyond)] += 1);
    let mut taken = 0;
    let furthest = counts[..beyond].iter().position(|count| {
        taken += *count as usize;
        taken >= wanted
    });
    let furthest = furthest.unwrap_or(beyond) as u16;
    (0..distances.len()).filter(|place| distances[*place] <= furthest).collect()
}

/// The signs that differ from the probe's. Where the probe's number is large, one counts three times.
#[inline(always)]
fn distances<S: Simd>(_: S, signs: &[u8], probe: &Probe) -> Vec<u16> {
    let words = signs.as_chunks::<8>().0;
    let mut distances = vec![0; words.len() / probe.signs.len().max(1)];
    match (<&[u64; 6]>::try_from(&probe.signs[..]), <&[u64; 6]>::try_from(&probe.large[..])) {
        // The usual 384 numbers. With the length known, the loop is unrolled.
        (Ok(own), Ok(large)) => {
            for (distance, row) in distances.iter_mut().zip(words.as_chunks::<6>().0) {
                *distance = apart(row, own, large);
            }
        }
        _ => {
            for (distance, row) in distances.iter_mut().zip(words.chunks_exact(probe.signs.len().max(1))) {
                *distance = apart(row, &probe.signs, &probe.large);
            }
        }
    }
    distances
}

#[inline(always)]
fn apart(row: &[[u8; 8]], own: &[u64], large: &[u64]) -> u16 {
    let mut distance = 0;
    for word in 0..row.len().min(own.len()).min(large.len()) {
        let differing = u64::from_le_bytes(row[word]) ^ own[word];
        distance += differing.count_ones() + 2 * (differing & large[word]).count_ones();
    }
    distance as u16
}

pub fn score(rows: &[Row], probe: &Probe) -> Vec<Candidate> {
    dispatch!(Level::new(), simd => cosines(simd, rows, probe))
}

#[inline(always)]
fn cosines<S: Simd>(_: S, rows: &[Row], probe: &Probe) -> Vec<Candidate> {
    let mut candidates = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        if index % ROWS_FETCHED_TOGETHER == 0 {
            fetch(&rows[index..rows.len().min(index + ROWS_FETCHED_TOGETHER)]);
        }
        let mut sum = 0_i32;
        for (code, own) in row.codes.iter().zip(&probe.codes) {
            sum = sum.wrapping_add(i32::from(*code as i8) * i32::from(*own));
        }
        candidates.push(Candidate { passage: row.passage, score: (sum as f32 * row.scale * probe.scale).min(1.0) });
    }
    candidates
}

/// A shortlist's rows lie far apart. Reading a byte of each cache line lets the processor wait for many at once.
fn fetch(rows: &[Row]) {
    let mut any = 0;
    for row in rows {
        for code in row.codes.iter().step_by(CACHE_LINE) {
            any |= code;
        }
    }
    std::hint::black_box(any);
}
