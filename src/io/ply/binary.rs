//! The body of a binary PLY.

use super::header::{Element, Header, Role};
use super::visible;
use crate::Result;
use crate::io::ReadError;
use crate::io::assemble::{Content, Vertices};
use crate::io::binary::{self, Column, Endian, Scalar};
use crate::io::faces::Faces;
use crate::io::work::Meter;

const RECORDS_BETWEEN_REPORTS: usize = 1 << 20;

pub(super) fn read<'a>(
    header: &Header,
    data: &'a [u8],
    endian: Endian,
    meter: &Meter,
) -> Result<Content<'a>> {
    let mut body = Body { data, endian, faces: Faces::default(), points: Vec::new(), corners: Vec::new() };
    let mut columns = None;
    for element in &header.elements {
        if element.properties.iter().any(|property| property.length.is_some()) {
            body.walk(element, meter)?;
        } else {
            columns = columns.or(body.table(element)?);
        }
    }
    if was_copied_as_text(data, body.data.len()) {
        return Err(
            ReadError::damaged("its binary data was copied or saved as text, which changed it").into()
        );
    }
    Ok((columns.unwrap_or_else(|| Vertices::decoded(vec![body.points])), body.faces))
}

/// Text mode on Windows puts a CR before every LF, which leaves that many bytes over.
fn was_copied_as_text(data: &[u8], left_over: usize) -> bool {
    let feeds = || memchr::memchr_iter(b'\n', data);
    left_over > 2 && feeds().all(|at| data[..at].ends_with(b"\r")) && feeds().count() == left_over
}

struct Body<'a> {
    data: &'a [u8],
    endian: Endian,
    faces: Faces,
    /// Only used when vertices have lists, and so no fixed place.
    points: Vec<[f64; 3]>,
    corners: Vec<u32>,
}

impl<'a> Body<'a> {
    /// Takes an element whose records are all one size, and gives its vertices if it has any.
    fn table(&mut self, element: &Element) -> Result<Option<Vertices<'a>>, ReadError> {
        let stride: usize = element.properties.iter().map(|property| property.scalar.size()).sum();
        let stored = self.data.len() / stride;
        let short = || ReadError::ends_after(stored, element.count, element.plural());
        let mut bytes = self.take(element.count, stride).ok_or_else(short)?;
        let mut columns = [None; 4];
        for property in &element.properties {
            if let Role::Value(slot) = property.role {
                columns[slot] = Some(Column { bytes, stride, scalar: property.scalar, endian: self.endian });
            }
            bytes = &bytes[property.scalar.size()..];
        }
        let [Some(x), Some(y), Some(z), opacity] = columns else { return Ok(None) };
        let Some(opacity) = opacity else { return Ok(Some(Vertices::columns(element.count, [x, y, z]))) };
        Ok(Some(Vertices::new([element.count], stride, move |_, first, out| {
            binary::fill(&[x, y, z], first, out);
            for (point, index) in out.iter_mut().zip(first..) {
                *point = visible([point[0], point[1], point[2], opacity.value(index)]);
            }
        })))
    }

    /// Takes an element with lists, record by record.
    fn walk(&mut self, element: &Element, meter: &Meter) -> Result<()> {
        let is_vertex = element.has(Role::Value(0));
        let (mut index, mut reported) = (self.plain_triangles(element)?, self.data.len());
        while index < element.count {
            let short = || ReadError::ends_after(index, element.count, element.plural());
            let values = self.record(element)?.ok_or_else(short)?;
            if is_vertex {
                self.points.try_reserve(1).map_err(ReadError::from)?;
                self.points.push(visible(values));
            }
            index += 1;
            if index % RECORDS_BETWEEN_REPORTS == 0 {
                meter.advance(std::mem::replace(&mut reported, self.data.len()) - self.data.len())?;
            }
        }
        Ok(())
    }

    /// Takes leading faces in the layout of nearly every mesh, a byte 3 and three 32-bit indices.
    fn plain_triangles(&mut self, element: &Element) -> Result<usize, ReadError> {
        let [list] = &element.properties[..] else { return Ok(0) };
        let (Role::Polygon, Some(Scalar::U8), Scalar::I32 | Scalar::U32) =
            (list.role, list.length, list.scalar)
        else {
            return Ok(0);
        };
        let records = self.data.as_chunks::<13>().0;
        let records = &records[..records.len().min(element.count)];
        let (triangles, endian) = (&mut self.faces.triangles, self.endian);
        let before = triangles.len();
        triangles.try_reserve_exact(records.len())?;
        let corners = |record: &[u8; 13]| {
            let corner = |at: usize| Scalar::U32.integer(&record[at..], endian) as u32;
            [corner(1), corner(5), corner(9)]
        };
        // Checking a block first leaves the copy without a branch; `walk` takes over at the first other face.
        for block in records.chunks(1024).take_while(|block| block.iter().all(|record| record[0] == 3)) {
            triangles.extend(block.iter().map(corners));
        }
        let taken = triangles.len() - before;
        self.data = &self.data[taken * 13..];
        Ok(taken)
    }

    /// Adds a record's faces, and returns its x, y, z and opacity; `None` if the data ends first.
    #[inline(always)]
    fn record(&mut self, element: &Element) -> Result<Option<[f64; 4]>, ReadError> {
        let (mut values, endian) = ([0.0; 4], self.endian);
        for property in &element.properties {
            let length = match property.length {
                Some(scalar) => self.take(1, scalar.size()).map(|bytes| scalar.integer(bytes, endian)),
                None => Some(1),
            };
            let (scalar, length) = (property.scalar, length.and_then(|length| usize::try_from(length).ok()));
            let Some(bytes) = length.and_then(|length| self.take(length, scalar.size())) else {
                return Ok(None);
            };
            match property.role {
                Role::Unused => {}
                Role::Value(slot) => values[slot] = scalar.value(bytes, endian),
                role => self.face(role, scalar, bytes)?,
            }
        }
        Ok(Some(values))
    }

    #[inline(always)]
    fn face(&mut self, role: Role, scalar: Scalar, bytes: &[u8]) -> Result<(), ReadError> {
        let indices = bytes.chunks_exact(scalar.size()).map(|bytes| scalar.integer(bytes, self.endian));
        self.corners.clear();
        self.corners.try_reserve(indices.len())?;
        self.corners.extend(indices.map(|index| u32::try_from(index).unwrap_or(u32::MAX)));
        if role == Role::Polygon {
            return Ok(self.faces.polygon(&self.corners)?);
        }
        Ok(self.corners.split(|&corner| corner == u32::MAX).try_for_each(|strip| self.faces.strip(strip))?)
    }

    #[inline(always)]
    fn take(&mut self, count: usize, size: usize) -> Option<&'a [u8]> {
        self.data.split_off(..count.checked_mul(size)?)
    }
}
