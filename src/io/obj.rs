//! Wavefront OBJ: `v` and `f` statements, all objects together.
//!
//! `tobj` reads on one thread, in `f32` by default, and drops the vertices that no face uses.

use super::assemble::Content;
use super::error::excerpt;
use super::row::{Row, leading_digits};
use super::text::{self, Lines, Piece};
use super::work::Meter;
use super::{Problem, ReadError, limits};
use crate::Result;

/// A chunk does not know how many vertices precede it, so it stores a negative index as this plus an
/// offset from its own first vertex. Absolute indices stay far below.
const CHUNK_START: u32 = 3 << 30;
const FIRST_RELATIVE: u32 = 2 << 30;

pub(super) fn read(file: &[u8], meter: &Meter) -> Result<Content<'static>> {
    let mut lines = Lines::new(file);
    lines.continued = true;
    let mut pieces = lines.remainder().parse(meter, &|line, piece| match line {
        [b'v' | b'V', b' ' | b'\t', values @ ..] => piece.point(Row::new(values).point()?),
        [b'f' | b'F', b' ' | b'\t', corners @ ..] => face(corners, text::is_unfinished(line, file), piece),
        b"v" | b"f" if text::is_unfinished(line, file) => Err(Problem::TooFewValues),
        _ => {
            piece.tally += u64::from(line.starts_with(b"surf "));
            Ok(())
        }
    })?;
    if text::tally(&pieces) > 0 {
        let advice = "export it as a polygon mesh";
        return Err(
            ReadError::Unsupported { what: "an OBJ file with free-form (NURBS) surfaces", advice }.into()
        );
    }
    resolve_indices(&mut pieces)?;
    Ok(text::join(pieces)?)
}

#[inline(always)]
fn face(corners: &[u8], unfinished: bool, piece: &mut Piece) -> Result<(), Problem> {
    let mut row = Row::new(corners);
    piece.corners.clear();
    while !row.is_done() {
        let word = row.word();
        let (negative, digits) = match word {
            b"\\" => continue,
            [b'-', digits @ ..] => (true, digits),
            [b'+', digits @ ..] | digits => (false, digits),
        };
        let (index, length) = leading_digits(digits);
        let is_whole = length > 0 && matches!(digits.get(length), None | Some(b'/' | b'\\' | b'#'));
        if !is_whole || index > limits::VERTICES.most.into() {
            return Err(Problem::NotAnIndex(excerpt(word)));
        }
        piece.corner(match index as u32 {
            0 => return Err(Problem::ZeroIndex),
            index if negative => CHUNK_START + piece.points.len() as u32 - index,
            index => index - 1,
        })?;
    }
    if unfinished && piece.corners.len() < 3 {
        return Err(Problem::TooFewValues);
    }
    Ok(piece.faces.polygon(&piece.corners)?)
}

fn resolve_indices(pieces: &mut [Piece]) -> Result<(), ReadError> {
    let vertices = limits::VERTICES.check(pieces.iter().map(|piece| piece.points.len() as u64).sum())?;
    let mut start = 0;
    for piece in pieces {
        for corner in piece.faces.triangles.as_flattened_mut() {
            if *corner >= FIRST_RELATIVE {
                let before_first =
                    || ReadError::damaged("a face's negative index points before the first vertex");
                *corner = (*corner + start).checked_sub(CHUNK_START).ok_or_else(before_first)?;
            } else if *corner as usize >= vertices {
                return Err(ReadError::BadIndex { index: i64::from(*corner) + 1, vertices });
            }
        }
        start += piece.points.len() as u32;
    }
    Ok(())
}
