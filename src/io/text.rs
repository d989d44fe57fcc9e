//! Walks the lines of a text file, and parses long stretches of them in parallel.

use super::assemble::Vertices;
use super::faces::Faces;
use super::row::Row;
use super::work::Meter;
use super::{Problem, ReadError};
use crate::Result;

/// Bytes of text in one task.
const CHUNK: usize = 1 << 18;

/// Lines that hold something, without their leading blanks. LF, CRLF and CR all end a line.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    file: &'a [u8],
    /// Starts at the end of the line last returned.
    pub rest: &'a [u8],
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        loop {
            let rest = Row::new(self.rest).rest();
            let line;
            (line, self.rest) = rest.split_at(line_length(rest));
            if *line.first()? != b'#' {
                return Some(line);
            }
        }
    }
}

#[inline(always)]
fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// What one chunk of lines held.
#[derive(Default)]
pub(super) struct Piece {
    pub points: Vec<[f64; 3]>,
    pub faces: Faces,
    /// Scratch space for the face being read.
    pub corners: Vec<u32>,
}

impl Piece {
    #[inline(always)]
    pub fn point(&mut self, point: [f64; 3]) -> Result<(), Problem> {
        self.points.try_reserve(1)?;
        self.points.push(point);
        Ok(())
    }

    #[inline(always)]
    pub fn corner(&mut self, corner: u32) -> Result<(), Problem> {
        self.corners.try_reserve(1)?;
        self.corners.push(corner);
        Ok(())
    }

    /// Reads a corner count and that many indices.
    #[inline(always)]
    pub fn counted_polygon(&mut self, row: &mut Row, vertices: usize) -> Result<(), Problem> {
        self.corners.clear();
        for _ in 0..row.count()? {
            self.corner(checked_index(row.integer()?, vertices)?)?;
        }
        Ok(self.faces.polygon(&self.corners)?)
    }
}

#[inline(always)]
pub(super) fn checked_index(index: i64, vertices: usize) -> Result<u32, Problem> {
    if (index as u64) < vertices as u64 {
        Ok(index as u32)
    } else {
        Err(Problem::BadIndex { index, vertices })
    }
}

pub(super) fn join(pieces: Vec<Piece>) -> Result<(Vertices<'static>, Faces), ReadError> {
    let (points, faces) = pieces.into_iter().map(|piece| (piece.points, piece.faces)).unzip();
    Ok((Vertices::decoded(points), Faces::join(faces)?))
}

/// A stretch of lines, cut into chunks at line ends.
pub(super) struct Section<'a>(Vec<Lines<'a>>);

type ParseLine<'a> = dyn Fn(&[u8], &mut Piece) -> Result<(), Problem> + Sync + 'a;

impl<'a> Lines<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, rest: file }
    }

    /// Reports a problem with the line last returned.
    pub fn error(&self, problem: Problem) -> ReadError {
        let read = &self.file[..self.rest.as_ptr().addr() - self.file.as_ptr().addr()];
        let breaks = |byte| memchr::memchr_iter(byte, read).count();
        let line = 1 + breaks(b'\n').max(breaks(b'\r'));
        match problem {
            Problem::OutOfMemory => ReadError::OutOfMemory,
            Problem::TooFewValues if read.len() == self.file.len() => {
                ReadError::ends_in(&format!("line {line}"))
            }
            _ => ReadError::Line { line, problem },
        }
    }

    /// The bytes after the line last returned. Data may start with a line feed, so only the break that the
    /// header's first line uses is skipped.
    pub fn binary_rest(&self) -> &'a [u8] {
        let first_break = &self.file[line_length(self.file)..];
        match self.rest {
            [b'\r', b'\n', data @ ..] if !matches!(first_break, [b'\r', b' '..=u8::MAX, ..]) => data,
            [_, data @ ..] | data => data,
        }
    }

    /// Takes the `count` lines that a header declared.
    pub fn section(&mut self, count: usize, what: &str) -> Result<Section<'a>, ReadError> {
        let (mut chunks, mut start) = (Vec::new(), self.rest);
        for index in 0..count {
            self.next().ok_or_else(|| ReadError::ends_after(index, count, what))?;
            let length = start.len() - self.rest.len();
            if length >= CHUNK || index + 1 == count {
                chunks.push(Self { file: self.file, rest: &start[..length] });
                start = self.rest;
            }
        }
        Ok(Section(chunks))
    }
}

impl Section<'_> {
    /// Gives every line to `parse`. The error is that of the first bad line, at any thread count.
    pub fn parse(self, meter: &Meter, parse: &ParseLine) -> Result<Vec<Piece>> {
        let mut tasks: Vec<_> = self.0.into_iter().map(|lines| (lines, Piece::default(), Ok(()))).collect();
        meter.run(
            &mut tasks,
            CHUNK,
            &|task| {
                // Locals, because neighbouring tasks share cache lines.
                let (mut lines, mut piece) = (task.0, Piece::default());
                let outcome = lines.try_for_each(|line| parse(line, &mut piece));
                piece.points.shrink_to_fit();
                *task = (lines, piece, outcome);
            },
            |(lines, _, outcome)| Ok(outcome.clone().map_err(|problem| lines.error(problem))?),
        )?;
        Ok(tasks.into_iter().map(|(_, piece, _)| piece).collect())
    }
}
