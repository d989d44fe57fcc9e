//! Bytes to a mesh or a cloud, one file per format.

mod assemble;
mod binary;
mod error;
mod faces;
pub mod limits;
mod off;
mod ply;
mod polygon;
mod row;
mod text;
mod work;

pub use error::{Problem, ReadError};

use crate::{Observer, Result, Shape};
use serde::Serialize;
use work::Meter;

/// How a shape was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    Ply,
    Off,
    Obj,
    Stl,
    Pcd,
    /// Any table of points: XYZ, PTS, CSV or TXT.
    Xyz,
    Glb,
    /// Not read from a file.
    Memory,
}

impl std::fmt::Display for Format {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// Reads a file's content. The format is recognised from the bytes alone.
pub fn read(bytes: &[u8], observer: Observer) -> Result<Shape> {
    limits::BYTES.check(bytes.len() as u64)?;
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let meter = Meter::start(observer, bytes.len())?;
    match bytes {
        [] => Err(ReadError::Empty.into()),
        [b'p', b'l', b'y', ..] => ply::read(bytes, &meter),
        _ => off::read(bytes, &meter),
    }
}

pub(crate) fn from_memory(points: &[[f64; 3]], triangles: Vec<[u32; 3]>) -> Result<Shape> {
    let vertices = assemble::Vertices::new([points.len()], 0, |_, first, out| {
        out.copy_from_slice(&points[first..][..out.len()]);
    });
    assemble::shape(Format::Memory, &vertices, triangles.into(), &Meter::start(Observer::NONE, 0)?)
}
