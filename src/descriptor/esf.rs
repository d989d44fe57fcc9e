//! The ensemble of shape functions (Wohlkinger and Vincze 2011), with PCL's layout, thresholds and weights.

use super::voxels::{Crossing, VoxelGrid};
use crate::{geometry::Point, math::Random};
use std::f32::consts::FRAC_PI_2;

const BINS: usize = 64;
pub const ESF_LEN: usize = 10 * BINS;

/// Where each function's three histograms start: on the surface, off it, and mixed.
const ANGLE: usize = 0;
const AREA: usize = 3;
const DISTANCE: usize = 6;
/// The one histogram of the mixed lines' shares.
const SHARE: usize = 9;
const WEIGHTS: [f32; 10] = [0.5, 0.5, 0.5, 0.5, 0.5, 1.0, 0.5, 2.0, 2.0, 1.0];

const ON: usize = 0;
const OFF: usize = 1;
const MIXED: usize = 2;

/// Histograms of the angles, areas and sides of random triangles; PCL draws 20,000. They sum to 1, or to 0 if the
/// points span no triangle.
pub fn esf(points: &[Point], triangles: usize) -> [f32; ESF_LEN] {
    let mut histograms = [0.0; ESF_LEN];
    if points.is_empty() {
        return histograms;
    }
    let mut add = |histogram: usize, value: f32, weight: f32| {
        let bin = ((value * (BINS - 1) as f32 + 0.5) as usize).min(BINS - 1);
        histograms[histogram * BINS + bin] += weight * WEIGHTS[histogram];
    };
    let grid = VoxelGrid::new(points);
    let mut random = Random::new(0);
    let (mut areas, mut distances) = (Vec::new(), Vec::new());
    let drawn = std::iter::repeat_with(|| [(); 3].map(|()| *random.pick(points))).take(4 * triangles);
    let in_voxels =
        |[a, b, c]: [Point; 3]| (b - a).cross(&(c - a)).norm() / 2.0 * grid.voxels_per_unit().powi(2);
    for [a, b, c] in drawn.filter(|&corners| in_voxels(corners).powi(2) > 0.001).take(triangles) {
        let sides = [(b, c), (a, c), (a, b)];
        let crossings = sides.map(|(from, to)| grid.cross(from, to));
        for ((from, to), Crossing { filled, total }) in sides.into_iter().zip(crossings) {
            let kind = if filled + 1 >= total {
                ON
            } else if filled <= 7 {
                OFF
            } else {
                MIXED
            };
            if kind == MIXED {
                add(SHARE, filled as f32 / total as f32, 1.0);
            }
            distances.push((DISTANCE + kind, (to - from).norm()));
        }
        let filled: u32 = crossings.iter().map(|crossing| crossing.filled).sum();
        let total: u32 = crossings.iter().map(|crossing| crossing.total).sum();
        let kind = if filled <= 21 {
            OFF
        } else if total - filled < 4 {
            ON
        } else {
            MIXED
        };
        let directions = sides.map(|(from, to)| (to - from).normalize());
        for (corner, opposite) in crossings.iter().enumerate() {
            let cosine = directions[(corner + 1) % 3].dot(&directions[(corner + 2) % 3]);
            add(ANGLE + kind, cosine.abs().min(1.0).acos() / FRAC_PI_2, opposite.total as f32 / 32.0);
        }
        areas.push((AREA + kind, in_voxels([a, b, c]).sqrt()));
    }
    for samples in [areas, distances] {
        let largest = samples.iter().map(|sample| sample.1).fold(0.0, f32::max);
        samples.into_iter().for_each(|(histogram, value)| add(histogram, value / largest, 1.0));
    }
    let sum = histograms.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    histograms.map(|value| value / sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_that_span_no_triangle_give_zeros() {
        for points in [vec![], vec![Point::x(); 5], vec![Point::x(), Point::y()]] {
            assert_eq!(esf(&points, 100), [0.0; ESF_LEN]);
        }
    }
}
