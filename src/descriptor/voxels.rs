//! ESF's voxel grid, which tells how much of a line runs along the surface.

use crate::geometry::{Point, centroid, radius};

const SIDE: usize = 64;

/// 64 voxels a side around a cloud's bounding sphere. A voxel is filled if it or a neighbour holds a point.
#[derive(Clone, Debug)]
pub struct VoxelGrid {
    /// One word for each row along x.
    rows: Box<[u64; SIDE * SIDE]>,
    center: Point,
    voxels_per_unit: f32,
}

/// Of the `total` voxels that a line crosses, `filled` are filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing {
    pub filled: u32,
    pub total: u32,
}

impl VoxelGrid {
    pub fn new(points: &[Point]) -> Self {
        let center = centroid(points);
        let voxels_per_unit = (SIDE / 2) as f32 / radius(points, center);
        let mut grid = Self { rows: Box::new([0; SIDE * SIDE]), center, voxels_per_unit };
        let around = |at: i32| (at - 1).max(0) as usize..(at as usize + 2).min(SIDE);
        for &point in points {
            let [x, y, z] = grid.voxel(point);
            let bit = 1u64 << x;
            for z in around(z) {
                around(y).for_each(|y| grid.rows[z * SIDE + y] |= bit << 1 | bit | bit >> 1);
            }
        }
        grid
    }

    /// The share, from 0 to 1, of the line from `a` to `b` that lies in filled voxels.
    pub fn surface_share(&self, a: Point, b: Point) -> f32 {
        let Crossing { filled, total } = self.cross(a, b);
        filled as f32 / total as f32
    }

    pub(super) fn voxels_per_unit(&self) -> f32 {
        self.voxels_per_unit
    }

    /// Steps a voxel at a time along the longest axis, in 16-bit fixed point, and stops one short of `b`.
    pub(super) fn cross(&self, a: Point, b: Point) -> Crossing {
        let (from, to) = (self.voxel(a), self.voxel(b));
        let steps = (0..3).map(|axis| (to[axis] - from[axis]).abs()).fold(1, i32::max);
        let stride = [0, 1, 2].map(|axis| ((to[axis] - from[axis]) << 16) / steps);
        let mut at = from.map(|voxel| (voxel << 16) + (1 << 15));
        let mut filled = 0;
        for _ in 0..steps {
            let [x, y, z] = at.map(|fixed| (fixed >> 16) as usize % SIDE);
            filled += (self.rows[z * SIDE + y] >> x) as u32 & 1;
            at = [0, 1, 2].map(|axis| at[axis] + stride[axis]);
        }
        Crossing { filled, total: steps as u32 }
    }

    fn voxel(&self, point: Point) -> [i32; 3] {
        let scaled = (point - self.center) * self.voxels_per_unit;
        scaled.map(|value| ((value + (SIDE / 2) as f32) as i32).clamp(0, SIDE as i32 - 1)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_along_a_plate_is_full_and_one_across_a_gap_is_nearly_empty() {
        let plate = |z| (0..1600).map(move |i| Point::new((i % 40) as f32 / 39.0, (i / 40) as f32 / 39.0, z));
        let grid = VoxelGrid::new(&plate(0.0).chain(plate(1.0)).collect::<Vec<_>>());
        assert_eq!(grid.surface_share(Point::zeros(), Point::new(1.0, 0.7, 0.0)), 1.0);
        assert_eq!(grid.surface_share(Point::x(), Point::x()), 1.0);
        assert!(grid.surface_share(Point::zeros(), Point::new(0.5, 0.5, 1.0)) < 0.1);
    }
}
