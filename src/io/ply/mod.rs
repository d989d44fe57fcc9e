//! Stanford's PLY, including triangle strips and Gaussian splats.
//!
//! The PLY crates decode one property at a time on one thread, and reject decimal commas and a
//! byte-order mark; this reader decodes whole columns in parallel.

mod ascii;
mod binary;
mod header;

use super::assemble::Content;
use super::text::Lines;
use super::work::Meter;
use crate::Result;
use header::Header;

/// Splats under 10% opacity are haze, not surface. Files store the logit: ln(0.1 / 0.9).
const LEAST_OPACITY: f64 = -2.197;

pub(super) fn read<'a>(mut lines: Lines<'a>, meter: &Meter) -> Result<Content<'a>> {
    let header = Header::parse(&mut lines)?;
    match header.endian {
        None => ascii::read(&header, lines, meter),
        Some(endian) => binary::read(&header, lines.binary_rest(), endian, meter),
    }
}

/// The position in x, y, z and opacity, or NaN if the splat is transparent.
#[inline(always)]
fn visible([x, y, z, opacity]: [f64; 4]) -> [f64; 3] {
    if opacity >= LEAST_OPACITY { [x, y, z] } else { [f64::NAN; 3] }
}
