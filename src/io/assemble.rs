//! The last step of every reader: `f64` positions and faces become a valid [`Shape`].

use super::faces::Faces;
use super::work::Meter;
use super::{Format, ReadError, limits};
use crate::{Info, Result, Shape};

/// Vertices decoded at a time: few enough to stay in the first-level cache.
const BLOCK: usize = 256;
const TASK: usize = 1 << 17;
/// Far strays are pulled in to here, so that squared distances stay finite in `f32`.
const FARTHEST: f64 = 1e18;

type Fill<'a> = dyn Fn(usize, usize, &mut [[f64; 3]]) + Sync + 'a;

/// A file's vertices in consecutive runs, decoded on demand so that binary files need no `f64` copy.
pub(super) struct Vertices<'a> {
    ends: Vec<usize>,
    bytes_each: usize,
    fill: Box<Fill<'a>>,
}

impl<'a> Vertices<'a> {
    /// `fill(run, first, out)` decodes a run's vertices from `first` on, with NaN for those to drop.
    pub fn new(
        runs: impl IntoIterator<Item = usize>,
        bytes_each: usize,
        fill: impl Fn(usize, usize, &mut [[f64; 3]]) + Sync + 'a,
    ) -> Self {
        let ends = runs.into_iter().scan(0, |end, length| {
            *end += length;
            Some(*end)
        });
        Self { ends: ends.collect(), bytes_each, fill: Box::new(fill) }
    }

    pub fn decoded(runs: Vec<Vec<[f64; 3]>>) -> Self {
        let lengths: Vec<_> = runs.iter().map(Vec::len).collect();
        Self::new(lengths, 0, move |run, first, out| out.copy_from_slice(&runs[run][first..][..out.len()]))
    }

    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    fn decode(&self, mut first: usize, mut out: &mut [[f64; 3]]) {
        while !out.is_empty() {
            let run = self.ends.partition_point(|&end| end <= first);
            let start = if run == 0 { 0 } else { self.ends[run - 1] };
            let (now, later) = out.split_at_mut(out.len().min(self.ends[run] - first));
            (self.fill)(run, first - start, now);
            first += now.len();
            out = later;
        }
    }

    /// The first usable vertex of each of a few stretches. Scanners write a missed return as 0 0 0.
    fn sample(&self) -> Vec<[f64; 3]> {
        let stretch = self.len().div_ceil(31);
        let usable = |index| {
            let mut point = [[0.0; 3]];
            self.decode(index, &mut point);
            Some(point[0]).filter(|point| is_finite(point) && *point != [0.0; 3])
        };
        let starts = (0..self.len()).step_by(stretch);
        starts.filter_map(|start| (start..self.len().min(start + stretch)).find_map(usable)).collect()
    }
}

fn is_finite(point: &[f64; 3]) -> bool {
    point[0].is_finite() & point[1].is_finite() & point[2].is_finite()
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// The origin and scale that keep the bulk of the points exact in `f32`, whatever strays there are.
fn frame(sample: &[[f64; 3]]) -> ([f64; 3], f64) {
    let centre = [0, 1, 2].map(|axis| median(sample.iter().map(|point| point[axis])).unwrap_or(0.0));
    let reach = |point: &[f64; 3]| (0..3).map(|axis| (point[axis] - centre[axis]).abs()).fold(0.0, f64::max);
    let Some(spread) = median(sample.iter().map(reach).filter(|&reach| reach > 0.0)) else {
        return (centre, 1.0);
    };
    const EXPONENT: u64 = 0x7FF << 52;
    let size = f64::from_bits(spread.clamp(1e-300, 1e300).to_bits() & EXPONENT);
    // A round origin is zero for most files, and otherwise hardly depends on the order of the points.
    let origin = centre.map(|value| {
        let rounded = (value / (16.0 * size)).round() * (16.0 * size);
        if rounded.is_finite() { rounded + 0.0 } else { value }
    });
    (origin, if (1e-7..1e8).contains(&size) { 1.0 } else { size })
}

#[derive(Clone, Copy)]
struct Bounds {
    min: [f64; 3],
    max: [f64; 3],
}

impl Bounds {
    const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    fn include(&mut self, min: &[f64; 3], max: &[f64; 3]) {
        // Plain comparisons compile to one instruction each; `f64::min` also has to handle NaN.
        for axis in 0..3 {
            self.min[axis] = if min[axis] < self.min[axis] { min[axis] } else { self.min[axis] };
            self.max[axis] = if max[axis] > self.max[axis] { max[axis] } else { self.max[axis] };
        }
    }
}

struct Task<'a> {
    first: usize,
    out: &'a mut [[f32; 3]],
    bounds: Bounds,
    dropped: usize,
}

impl Task<'_> {
    fn convert(&mut self, source: &Vertices, origin: [f64; 3], scale: f64) {
        let (mut bounds, inverse) = (Bounds::EMPTY, scale.recip());
        let mut block = [[0.0; 3]; BLOCK];
        for (index, out) in self.out.chunks_mut(BLOCK).enumerate() {
            source.decode(self.first + index * BLOCK, &mut block[..out.len()]);
            for (out, point) in out.iter_mut().zip(&block) {
                if is_finite(point) {
                    bounds.include(point, point);
                    let local = |axis: usize| (point[axis] - origin[axis]) * inverse;
                    *out = std::array::from_fn(|axis| local(axis).clamp(-FARTHEST, FARTHEST) as f32);
                } else {
                    *out = [f32::NAN; 3];
                    self.dropped += 1;
                }
            }
        }
        self.bounds = bounds;
    }
}

pub(super) fn shape(format: Format, source: &Vertices, faces: Faces, meter: &Meter) -> Result<Shape> {
    let count = limits::VERTICES.check(source.len() as u64)?;
    if count == 0 {
        return Err(ReadError::NoVertices.into());
    }
    let (origin, scale) = frame(&source.sample());
    let mut vertices = bytemuck::try_zeroed_vec(count).map_err(|()| ReadError::OutOfMemory)?;
    let task = |(index, out)| Task { first: index * TASK, out, bounds: Bounds::EMPTY, dropped: 0 };
    let mut tasks: Vec<_> = vertices.chunks_mut(TASK).enumerate().map(task).collect();
    let bytes_each = TASK.saturating_mul(source.bytes_each);
    meter.run(&mut tasks, bytes_each, &|task| task.convert(source, origin, scale), |_| Ok(()))?;

    let (mut bounds, mut dropped) = (Bounds::EMPTY, 0);
    for task in tasks {
        bounds.include(&task.bounds.min, &task.bounds.max);
        dropped += task.dropped;
    }
    if dropped == count {
        return Err(ReadError::NoUsableVertices(count).into());
    }
    let mut triangles = faces.triangulate(&vertices, meter)?;
    if dropped > 0 {
        remove_dropped(&mut vertices, &mut triangles)?;
    }
    let Bounds { min, max } = bounds;
    let info = Info { format, vertices: vertices.len(), triangles: triangles.len(), dropped, min, max };
    Ok(Shape { origin, scale, vertices, triangles, info })
}

fn remove_dropped(vertices: &mut Vec<[f32; 3]>, triangles: &mut Vec<[u32; 3]>) -> Result<(), ReadError> {
    let kept = |vertex: &[f32; 3]| !vertex[0].is_nan();
    if !triangles.is_empty() {
        let mut new_index = Vec::new();
        new_index.try_reserve_exact(vertices.len())?;
        let mut next = 0;
        for vertex in vertices.iter() {
            new_index.push(next);
            next += u32::from(kept(vertex));
        }
        triangles.retain(|corners| corners.iter().all(|&corner| kept(&vertices[corner as usize])));
        triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = new_index[*corner as usize]);
    }
    vertices.retain(kept);
    Ok(())
}
