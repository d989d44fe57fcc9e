//! Splits one row of a table.
//!
//! The `csv` crate takes one fixed separator, where these files also use runs of blanks, and copies each row.

use crate::io::row::{Row, parse_number};

/// Stands for any run of spaces and tabs.
pub(super) const BLANKS: u8 = b' ';
/// How far along a row the search for x, y and z goes.
pub(super) const MOST_COLUMNS: usize = 4096;

/// The cells of a row, without their quotes and surrounding blanks.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    rest: Option<&'a [u8]>,
    separator: u8,
}

impl<'a> Cells<'a> {
    pub fn new(line: &'a [u8], separator: u8) -> Self {
        Self { rest: Some(line), separator }
    }

    #[inline(always)]
    fn start(&self) -> Option<&'a [u8]> {
        let mut rest = self.rest?;
        if self.separator == BLANKS {
            return Some(Row::new(rest).rest()).filter(|rest| !matches!(rest, [] | [b'#', ..]));
        }
        while let [b' ', tail @ ..] = rest {
            rest = tail;
        }
        Some(rest)
    }

    #[inline(always)]
    fn is_separator(&self, byte: u8) -> bool {
        byte == self.separator || (self.separator == BLANKS && byte < b' ')
    }

    /// Takes the next cell if it is a number and nothing else, without scanning it twice.
    #[inline(always)]
    pub fn plain_number(&mut self) -> Option<f64> {
        let rest = self.start()?;
        let (value, length) = fast_float2::parse_partial(rest).ok()?;
        if rest.get(length).is_some_and(|&byte| !self.is_separator(byte)) {
            return None;
        }
        self.rest = rest.get(length + 1..);
        Some(value)
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let (rest, mut quoted) = (self.start()?, false);
        let length = rest.iter().position(|&byte| {
            quoted ^= byte == b'"';
            !quoted && self.is_separator(byte)
        });
        self.rest = length.map(|length| &rest[length + 1..]);
        Some(match rest[..length.unwrap_or(rest.len())].trim_ascii() {
            [b'"', inner @ .., b'"'] => inner.trim_ascii(),
            cell => cell,
        })
    }
}

pub(super) fn is_number(cell: &[u8]) -> bool {
    parse_number(cell).is_some()
}
