//! Sale lines as bytes: about six for a line, where the struct takes fifty. Imports are stored in this form (codec 1),
//! so it never changes.
//!
//! A line is a byte of flags, then as variable-length integers its line number and its day, each as the step from the
//! line before (the first counts from line 0 and 2001-01-01), then its units and whatever else the flags announce.

use almanac_domain::{Grain, SaleLine, SetAside};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

const HAS_REVENUE: u8 = 1;
const HAS_LOCATION: u8 = 2;
const HAS_DETAILS: u8 = 4;
/// A byte follows, with the reason's position in [`SetAside::ALL`].
const IS_SET_ASIDE: u8 = 8;
const IN_CASES: u8 = 16;
const IN_STOCK: u8 = 32;
const OUT_OF_STOCK: u8 = 64;

/// Revenue is counted in ten-thousandths where that loses nothing.
const REVENUE_SCALE: f64 = 10_000.0;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedLines(#[serde(with = "serde_bytes")] Vec<u8>);

impl PackedLines {
    /// `None` if the bytes are damaged.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let mut reader = Reader::new(&bytes);
        while !reader.bytes.is_empty() {
            reader.next()?;
        }
        Some(Self(bytes))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = SaleLine> + Clone + '_ {
        Reader::new(&self.0)
    }
}

impl<'a> FromIterator<&'a SaleLine> for PackedLines {
    fn from_iter<Lines: IntoIterator<Item = &'a SaleLine>>(lines: Lines) -> Self {
        let mut bytes = Vec::new();
        let (mut last_line, mut last_day) = (0, 0);
        for sale in lines {
            let flag = |holds: bool, flag: u8| if holds { flag } else { 0 };
            bytes.push(
                flag(sale.revenue.is_some(), HAS_REVENUE)
                    | flag(sale.location.is_some(), HAS_LOCATION)
                    | flag(sale.details.is_some(), HAS_DETAILS)
                    | flag(sale.set_aside.is_some(), IS_SET_ASIDE)
                    | flag(sale.in_cases, IN_CASES)
                    | flag(sale.in_stock == Some(true), IN_STOCK)
                    | flag(sale.in_stock == Some(false), OUT_OF_STOCK),
            );
            let (line, day) = (i64::from(sale.line), i64::from(Grain::Day.index(sale.day)));
            write_integer(&mut bytes, line - last_line);
            write_integer(&mut bytes, day - last_day);
            (last_line, last_day) = (line, day);
            write_number(&mut bytes, sale.units, 1.0);
            if let Some(revenue) = sale.revenue {
                write_number(&mut bytes, revenue, REVENUE_SCALE);
            }
            for index in [sale.location, sale.details].into_iter().flatten() {
                write_integer(&mut bytes, index.into());
            }
            if let Some(reason) = sale.set_aside {
                bytes.push(reason as u8);
            }
        }
        bytes.shrink_to_fit();
        Self(bytes)
    }
}

/// Zigzag, then seven bits a byte, lowest first.
fn write_integer(bytes: &mut Vec<u8>, value: i64) {
    let mut rest = ((value << 1) ^ (value >> 63)) as u64;
    while rest >= 128 {
        bytes.push(rest as u8 | 128);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

/// An even integer is twice the scaled number. The integer 1 announces the number's own eight bytes.
fn write_number(bytes: &mut Vec<u8>, value: f64, scale: f64) {
    let scaled = (value * scale).round();
    if scaled.abs() < 1e15 && scaled / scale == value {
        write_integer(bytes, 2 * scaled as i64);
    } else {
        write_integer(bytes, 1);
        bytes.extend(value.to_le_bytes());
    }
}

#[derive(Clone)]
struct Reader<'a> {
    bytes: &'a [u8],
    line: i64,
    day: i64,
    date: Date,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, line: 0, day: 0, date: Grain::Day.first_day(0) }
    }

    fn byte(&mut self) -> Option<u8> {
        self.bytes.split_off_first().copied()
    }

    fn integer(&mut self) -> Option<i64> {
        let mut value = 0_u64;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            value |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return Some((value >> 1) as i64 ^ -((value & 1) as i64));
            }
        }
        None
    }

    fn number(&mut self, scale: f64) -> Option<f64> {
        let integer = self.integer()?;
        if integer % 2 == 0 {
            return Some((integer / 2) as f64 / scale);
        }
        let (number, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(f64::from_le_bytes(*number))
    }
}

impl Iterator for Reader<'_> {
    type Item = SaleLine;

    fn next(&mut self) -> Option<SaleLine> {
        let flags = self.byte()?;
        let has = |flag: u8| flags & flag != 0;
        self.line = self.line.checked_add(self.integer()?)?;
        let step = self.integer()?;
        if step != 0 {
            self.day = self.day.checked_add(step)?;
            self.date = Grain::Day.first_day(self.day.try_into().ok()?);
        }
        Some(SaleLine {
            line: self.line.try_into().ok()?,
            day: self.date,
            units: self.number(1.0)?,
            revenue: if has(HAS_REVENUE) { Some(self.number(REVENUE_SCALE)?) } else { None },
            location: if has(HAS_LOCATION) { Some(self.integer()?.try_into().ok()?) } else { None },
            details: if has(HAS_DETAILS) { Some(self.integer()?.try_into().ok()?) } else { None },
            set_aside: if has(IS_SET_ASIDE) { Some(*SetAside::ALL.get(usize::from(self.byte()?))?) } else { None },
            in_cases: has(IN_CASES),
            in_stock: has(IN_STOCK | OUT_OF_STOCK).then_some(has(IN_STOCK)),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::option::of;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_stored_form_does_not_move() {
        let line = SaleLine {
            line: 2,
            day: jiff::civil::date(2001, 1, 4),
            units: -5.0,
            revenue: Some(0.0012),
            location: Some(1),
            details: Some(64),
            set_aside: Some(SetAside::Movement),
            in_stock: Some(false),
            in_cases: true,
        };
        assert_eq!(PackedLines::from_iter([&line]).as_bytes(), [95, 4, 6, 19, 48, 2, 128, 1, 4]);
        assert!(SetAside::ALL.iter().enumerate().all(|(position, reason)| *reason as usize == position));
    }

    prop_compose! {
        fn line()(
            (line, day, in_cases, in_stock) in (any::<u32>(), -9000..20_000, any::<bool>(), of(any::<bool>())),
            units in prop_oneof![-1e9..1e9, (-500..500).prop_map(f64::from)],
            revenue in of(prop_oneof![-1e9..1e9, (-500..500).prop_map(|cents| f64::from(cents) / 100.0)]),
            (location, details) in (of(any::<u32>()), of(any::<u32>())),
            set_aside in of(prop::sample::select(SetAside::ALL.to_vec())),
        ) -> SaleLine {
            SaleLine { line, day: Grain::Day.first_day(day), units, in_cases, revenue, in_stock, set_aside, location, details }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn sales_come_back_to_the_last_bit(lines in prop::collection::vec(line(), 1..20)) {
            let bytes = PackedLines::from_iter(&lines).as_bytes().to_vec();
            prop_assert_eq!(PackedLines::from_bytes(bytes[..bytes.len() - 1].to_vec()), None);
            prop_assert_eq!(PackedLines::from_bytes(bytes).unwrap().iter().collect::<Vec<_>>(), lines);
        }
    }
}
