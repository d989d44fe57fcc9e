//! Works out from a table's first lines how it is separated, where its data starts and which columns matter.

use super::cells::{BLANKS, Cells, MOST_COLUMNS, is_number};
use super::names;
use crate::io::error::excerpt;
use crate::io::row::Row;
use crate::io::text::Lines;
use crate::io::{Problem, ReadError};
use std::ops::RangeInclusive;

const MOST_LINES_ABOVE: usize = 1024;
const SAMPLE_ROWS: usize = 24;
const SEPARATORS: [u8; 4] = [b';', b',', b'|', BLANKS];

pub(super) struct Layout<'a> {
    pub separator: u8,
    /// Where x, y and z are.
    pub columns: [usize; 3],
    /// The cells in a typical row, without and with empty ones (or a remark) at its end.
    pub width: RangeInclusive<usize>,
    pub decimal_comma: bool,
    /// The header line, which recurs in files that were joined.
    pub header: Option<&'a [u8]>,
    /// The count line of a PTS file.
    pub declared: Option<u64>,
    pub data: Lines<'a>,
}

/// The first rows that hold numbers.
struct Sample<'a> {
    separator: u8,
    rows: Vec<Vec<&'a [u8]>>,
    /// For each column, whether it mostly holds numbers.
    numeric: Vec<bool>,
}

fn most_common<T: Copy + PartialEq>(values: &[T]) -> Option<T> {
    values.iter().copied().max_by_key(|value| values.iter().filter(|&other| other == value).count())
}

/// The separator that yields the most numbers, if that is at least two.
fn separator_of(line: &[u8]) -> Option<u8> {
    let numbers =
        |separator| Cells::new(line, separator).take(MOST_COLUMNS).filter(|cell| is_number(cell)).count();
    let (count, separator) =
        SEPARATORS.iter().rev().map(|&mark| (numbers(mark), mark)).max_by_key(|best| best.0)?;
    (count >= 2).then_some(separator)
}

impl<'a> Sample<'a> {
    fn take(lines: Lines<'a>) -> Option<Self> {
        let with_numbers = lines.take(MOST_LINES_ABOVE).filter_map(|line| Some((line, separator_of(line)?)));
        let (lines, separators): (Vec<_>, Vec<_>) = with_numbers.take(SAMPLE_ROWS).unzip();
        let mut separator = most_common(&separators)?;
        // Single tabs are a spreadsheet's: its cells may be empty or hold spaces.
        let is_tabbed = |line: &&&[u8]| {
            let mut cells = Cells::new(line.trim_ascii(), b'\t');
            cells.clone().filter(|cell| is_number(cell)).count() >= 3
                && cells.all(|cell| {
                    !cell.is_empty() && (is_number(cell) || !cell.split(|&b| b == b' ').all(is_number))
                })
        };
        if separator == BLANKS && 4 * lines.iter().filter(is_tabbed).count() >= 3 * lines.len() {
            separator = b'\t';
        }
        let rows: Vec<Vec<_>> =
            lines.iter().map(|line| Cells::new(line, separator).take(MOST_COLUMNS).collect()).collect();
        let width = most_common(&rows.iter().map(Vec::len).collect::<Vec<_>>())?;
        let mut sample = Self { separator, rows, numeric: Vec::new() };
        let is_numeric =
            |column| 2 * sample.column(column).filter(|cell| is_number(cell)).count() > sample.rows.len();
        sample.numeric = (0..width).map(is_numeric).collect();
        Some(sample)
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &'a [u8]> {
        self.rows.iter().filter_map(move |row| row.get(column).copied())
    }

    /// Whether the first column numbers the rows: it counts up by one, beside fractions. A grid's x does
    /// too, but then y stands still.
    fn has_row_numbers(&self) -> bool {
        let numbers: Vec<_> = self.column(0).map(|cell| Row::new(cell).count().ok()).collect();
        let has_fractions =
            |column| self.column(column).any(|cell| is_number(cell) && Row::new(cell).integer().is_err());
        numbers.len() >= 3
            && numbers.windows(2).all(|pair| pair[0].is_some() && pair[0].map(|number| number + 1) == pair[1])
            && (1..4).filter(|&column| has_fractions(column)).count() >= 2
            && self.column(1).any(|cell| Some(cell) != self.column(1).next())
            && self.numeric.get(3) == Some(&true)
    }

    /// The first three neighbouring columns of numbers.
    fn unnamed_columns(&self) -> Option<[usize; 3]> {
        let skipped = usize::from(self.has_row_numbers());
        let first = skipped + self.numeric[skipped..].windows(3).position(|three| three == [true; 3])?;
        Some([first, first + 1, first + 2])
    }

    /// Whether a line is data: it has numbers in most of the columns that usually do.
    fn is_data(&self, line: &[u8]) -> bool {
        let usual = Cells::new(line, self.separator).zip(&self.numeric).filter(|(_, numeric)| **numeric);
        line[0] != b'#' && usual.take(3).filter(|(cell, _)| is_number(cell)).count() >= 2
    }

    /// The columns that a line above the data names, if it is the header.
    fn named_columns(&self, line: &[u8]) -> Result<Option<[usize; 3]>, Problem> {
        let (width, filled) = (self.numeric.len(), self.filled_width());
        for separator in [self.separator, b',', BLANKS] {
            let names = names::split(line, separator);
            let [Some(x), Some(y), Some(z)] = names::axes(&names) else { continue };
            if x == y || y == z || x == z {
                continue;
            }
            // R and pandas give their row numbers no name.
            if names.len() + 1 == width && (!self.numeric[0] || self.has_row_numbers()) {
                return Ok(Some([x + 1, y + 1, z + 1]));
            }
            // Unquoted decimal commas make more cells than names, so commas get no benefit of the doubt.
            let leads = x.max(y).max(z) == 2 && (self.separator != b',' || names.len() > width);
            if leads || names.len() == width || names.len() == filled {
                return Ok(Some([x, y, z]));
            }
            if line[0] != b'#' && separator == self.separator && separator != BLANKS {
                return Err(Problem::Ambiguous(format!(
                    "the header names {} columns but the rows have {width}; if numbers contain commas, \
                     separate the columns with semicolons",
                    names.len()
                )));
            }
        }
        Ok(None)
    }

    /// The width up to the last column that matters: of numbers if blanks separate, else of anything.
    fn filled_width(&self) -> usize {
        let is_filled = |&column: &usize| {
            self.numeric[column]
                || (self.separator != BLANKS && self.column(column).any(|cell| !cell.is_empty()))
        };
        (0..self.numeric.len()).rfind(is_filled).map_or(0, |column| column + 1)
    }

    /// Whether a header without x, y and z leaves it open which columns they are.
    fn is_unclear(&self, header: &[u8]) -> bool {
        let names = names::split(header, self.separator);
        let numbers =
            self.numeric.iter().filter(|&&numeric| numeric).count() - usize::from(self.has_row_numbers());
        let is_flat = matches!(names::axes(&names), [Some(_), Some(_), None]);
        let is_header =
            names.len() == self.numeric.len() && names.iter().filter(|name| !name.is_empty()).count() > 1;
        is_header && (is_flat || (numbers != 3 && self.separator != BLANKS))
    }
}

/// A line that holds one whole number, and perhaps a spreadsheet's empty cells.
pub(super) fn count_line(line: &[u8], separator: u8) -> Option<u64> {
    let mut cells = Cells::new(line, separator);
    let count = cells.next().filter(|cell| cell.iter().all(u8::is_ascii_digit))?;
    Row::new(count).count().ok().filter(|_| cells.all(<[u8]>::is_empty))
}

impl<'a> Layout<'a> {
    pub fn find(mut lines: Lines<'a>) -> Result<Self, ReadError> {
        let Some(sample) = Sample::take(lines) else {
            let has_axes = |line| !names::axes(&names::split(line, b',')).contains(&None);
            let is_bare_header = lines.next().is_some_and(has_axes) && lines.next().is_none();
            return Err(if is_bare_header { ReadError::NoVertices } else { ReadError::Unknown });
        };
        let separator = sample.separator;
        let (mut named, mut counts, mut title) = (None, Vec::new(), None);
        let (data, first_row) = loop {
            let before = lines;
            let line = lines.next_or_comment().ok_or(ReadError::Unknown)?;
            if sample.is_data(line) {
                break (before, line);
            } else if let Some(count) = count_line(line, separator) {
                counts.push(count);
            } else if let Some(columns) =
                sample.named_columns(line).map_err(|problem| lines.error(problem))?
            {
                named = Some((columns, line));
            } else if line[0] != b'#' {
                title = Some(line);
            }
        };
        if counts.len() == 2 && Cells::new(first_row, separator).count() == 3 && sample.numeric.len() > 3 {
            let advice = "export it as PTS or PLY, for example with CloudCompare";
            return Err(ReadError::Unsupported { what: "a PTX scan", advice });
        }
        let columns = match (named, title) {
            (Some((columns, _)), _) => columns,
            (None, Some(header)) if sample.is_unclear(header) => {
                return Err(ReadError::NoCoordinates(excerpt(header)));
            }
            _ => sample.unnamed_columns().ok_or_else(|| ReadError::NoCoordinates(excerpt(first_row)))?,
        };
        let cells_with = |mark| {
            columns.iter().flat_map(|&at| sample.column(at)).filter(|cell| cell.contains(&mark)).count()
        };
        let header = named.map(|(_, line)| line);
        let named_width = header.map_or(0, |line| names::split(line, separator).len());
        Ok(Self {
            separator,
            columns,
            width: sample.filled_width()..=sample.numeric.len().max(named_width),
            decimal_comma: cells_with(b',') > cells_with(b'.'),
            header,
            declared: counts.pop(),
            data,
        })
    }
}
