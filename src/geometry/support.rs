//! The points within a sphere, laid out for SIMD.

use super::Point;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use nalgebra::Matrix3;

/// The widest SIMD register, in floats. Columns are padded to a multiple of it.
pub(crate) const LANES: usize = 16;

/// A position that no sphere reaches, and whose square is finite.
const FAR: f32 = 1e18;

/// Points with normals, relative to a centre: the input of a reference frame and of a descriptor.
#[derive(Clone, Debug, Default)]
pub struct Support {
    /// Offsets in x, y and z, then normals. They may be longer than [`Self::padded`], to be reused.
    columns: [Vec<f32>; 6],
    len: usize,
    radius: f32,
}

impl Support {
    /// `points` are offsets from the centre, no longer than `radius`, and their normals.
    pub fn new(points: impl Iterator<Item = (Point, Point)>, radius: f32) -> Self {
        let mut columns: [Vec<f32>; 6] = Default::default();
        columns.iter_mut().for_each(|column| column.reserve(points.size_hint().0 + LANES));
        for (offset, normal) in points {
            for (column, &value) in columns.iter_mut().zip(offset.iter().chain(&normal)) {
                column.push(value);
            }
        }
        let len = columns[0].len();
        columns.iter_mut().for_each(|column| column.resize(len + LANES, FAR));
        Self { columns, len, radius }
    }

    /// Becomes the part of `source` within `radius` of `center`, less any point at `center` itself.
    pub fn gather(&mut self, source: &Self, center: Point, radius: f32) {
        let room = source.padded() + LANES;
        self.columns.iter_mut().for_each(|column| column.resize(room.max(column.len()), FAR));
        self.len = dispatch!(Level::new(), simd => gather(simd, source, center, radius, &mut self.columns));
        self.columns.iter_mut().for_each(|column| column[self.len..][..LANES].fill(FAR));
        self.radius = radius;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The length with padding, whose points lie outside every sphere.
    pub(crate) fn padded(&self) -> usize {
        self.len.next_multiple_of(LANES)
    }

    /// One register of offsets, from point `at` on.
    #[inline(always)]
    pub(crate) fn offsets<S: Simd>(&self, simd: S, at: usize) -> Lanes<S> {
        Lanes([self.load(simd, 0, at), self.load(simd, 1, at), self.load(simd, 2, at)])
    }

    #[inline(always)]
    pub(crate) fn normals<S: Simd>(&self, simd: S, at: usize) -> Lanes<S> {
        Lanes([self.load(simd, 3, at), self.load(simd, 4, at), self.load(simd, 5, at)])
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, column: usize, at: usize) -> S::f32s {
        S::f32s::from_slice(simd, &self.columns[column][at..at + S::f32s::LEN])
    }
}

/// One vector in each SIMD lane.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd>(pub [S::f32s; 3]);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, point: Point) -> Self {
        Self([S::f32s::splat(simd, point.x), S::f32s::splat(simd, point.y), S::f32s::splat(simd, point.z)])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> S::f32s {
        let (a, b) = (self.0, other.0);
        a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
    }

    /// 1 at the centre, falling to 0 at `radius`, so that a point crossing the sphere jolts nothing.
    #[inline(always)]
    pub fn nearness(self, radius: f32) -> S::f32s {
        self.dot(self).sqrt().mul_add(-radius.recip(), 1.0).max(0.0)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

/// A weighted sum of outer products: xx, xy, xz, yy, yz and zz.
pub(crate) struct Scatter<S: Simd>([S::f32s; 6]);

impl<S: Simd> Scatter<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([S::f32s::splat(simd, 0.0); 6])
    }

    #[inline(always)]
    pub fn add(&mut self, Lanes([x, y, z]): Lanes<S>, weight: S::f32s) {
        let [xx, xy, xz, yy, yz, zz] = self.0;
        let (wx, wy, wz) = (x * weight, y * weight, z * weight);
        self.0 = [
            wx.mul_add(x, xx),
            wx.mul_add(y, xy),
            wx.mul_add(z, xz),
            wy.mul_add(y, yy),
            wy.mul_add(z, yz),
            wz.mul_add(z, zz),
        ];
    }

    #[inline(always)]
    pub fn sum(&self) -> Matrix3<f32> {
        let [xx, xy, xz, yy, yz, zz] = self.0;
        let (xy, xz, yz) = (xy.reduce_sum(), xz.reduce_sum(), yz.reduce_sum());
        Matrix3::new(xx.reduce_sum(), xy, xz, xy, yy.reduce_sum(), yz, xz, yz, zz.reduce_sum())
    }
}

#[simd]
fn gather<S: Simd>(simd: S, source: &Support, center: Point, radius: f32, out: &mut [Vec<f32>; 6]) -> usize {
    let center = Lanes::splat(simd, center);
    let mut len = 0;
    for at in (0..source.padded()).step_by(S::f32s::LEN) {
        let offsets = source.offsets(simd, at).minus(center);
        let squared = offsets.dot(offsets);
        let inside = squared.simd_le(radius * radius) & squared.simd_gt(0.0);
        let normals = source.normals(simd, at);
        for axis in 0..3 {
            offsets.0[axis].compress(inside).store_slice(&mut out[axis][len..len + S::f32s::LEN]);
            normals.0[axis].compress(inside).store_slice(&mut out[axis + 3][len..len + S::f32s::LEN]);
        }
        len += inside.to_bitmask().count_ones() as usize;
    }
    len
}
