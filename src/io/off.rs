//! Geomview's OFF, with its `[ST][C][N][4][n]` prefixes. No maintained crate reads it.

use super::row::Row;
use super::text::{self, Lines};
use super::work::Meter;
use super::{Format, ReadError, assemble, limits};
use crate::{Result, Shape};

pub(super) fn read(bytes: &[u8], meter: &Meter) -> Result<Shape> {
    let mut lines = Lines::new(bytes);
    let first = lines.next().ok_or(ReadError::Empty)?;
    let keyword = memchr::memmem::find(first, b"OFF").ok_or(ReadError::Unknown)?;
    let mut row = Row::new(&first[keyword + 3..]);
    if row.is_done() {
        row = Row::new(lines.next().ok_or_else(|| ReadError::ends_in("its header"))?);
    }
    let mut count = || row.count().map_err(|problem| lines.error(problem));
    let (vertices, faces) = (limits::VERTICES.check(count()?)?, limits::TRIANGLES.check(count()?)?);
    let sections = (lines.section(vertices, "vertices")?, lines.section(faces, "faces")?);
    let mut pieces = sections.0.parse(meter, &|line, piece| piece.point(Row::new(line).point()?))?;
    pieces.extend(
        sections.1.parse(meter, &|line, piece| piece.counted_polygon(&mut Row::new(line), vertices))?,
    );
    let (vertices, faces) = text::join(pieces)?;
    assemble::shape(Format::Off, &vertices, faces, meter)
}
