//! How points and normals spread around a keypoint. It needs no frame, so it holds where the frame is unstable.

use crate::geometry::{Point, Scatter, Support};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use nalgebra::Matrix3;
use std::f32::consts::TAU;

pub(super) const LEN: usize = 8;

/// Within `radius`: the share of the cloud's `total` points, how far off centre they lie, and the three principal
/// spreads of their positions and of their normals. All are scaled to vary about equally.
pub(super) fn spread(support: &Support, radius: f32, total: usize) -> [f32; LEN] {
    let Sums { weight, offsets, positions, normals } =
        dispatch!(Level::new(), simd => sums(simd, support, radius));
    // The keypoint itself, which a support leaves out.
    let weight = weight + 1.0;
    let mean = offsets / weight;
    let [a, b, c] =
        principal_spreads(positions / weight - mean * mean.transpose()).map(|spread| 2.0 * spread / radius);
    let [d, e, f] = principal_spreads(normals / weight).map(|spread| 0.6 * spread);
    [(weight / total as f32).sqrt() / radius, mean.norm() / radius, a, b, c, d, e, f]
}

/// Weighted by nearness to the centre.
struct Sums {
    weight: f32,
    offsets: Point,
    positions: Matrix3<f32>,
    normals: Matrix3<f32>,
}

#[simd]
fn sums<S: Simd>(simd: S, support: &Support, radius: f32) -> Sums {
    let zero = S::f32s::splat(simd, 0.0);
    let (mut total, mut sum) = (zero, [zero; 3]);
    let (mut positions, mut normals) = (Scatter::new(simd), Scatter::new(simd));
    for at in (0..support.padded()).step_by(S::f32s::LEN) {
        let offsets = support.offsets(simd, at);
        let weight = offsets.nearness(radius);
        total += weight;
        let [x, y, z] = offsets.0;
        sum = [x.mul_add(weight, sum[0]), y.mul_add(weight, sum[1]), z.mul_add(weight, sum[2])];
        positions.add(offsets, weight);
        normals.add(support.normals(simd, at), weight);
    }
    let offsets = Point::new(sum[0].reduce_sum(), sum[1].reduce_sum(), sum[2].reduce_sum());
    Sums { weight: total.reduce_sum(), offsets, positions: positions.sum(), normals: normals.sum() }
}

/// The square roots of a covariance's eigenvalues, largest first, by the trigonometric solution of its cubic.
fn principal_spreads(covariance: Matrix3<f32>) -> [f32; 3] {
    let mean = covariance.trace() / 3.0;
    let centred = covariance - Matrix3::from_diagonal_element(mean);
    let scale = (centred.norm_squared() / 6.0).sqrt().max(1e-12);
    let angle = ((centred / scale).determinant() / 2.0).clamp(-1.0, 1.0).acos();
    [0.0, -TAU, TAU].map(|turn| (mean + 2.0 * scale * ((angle + turn) / 3.0).cos()).max(0.0).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn spreads_are_those_that_the_covariance_was_built_from() {
        let mut random = Random::new(6);
        for spreads in [[0.9, 0.5, 0.1], [0.7, 0.7, 0.2], [0.4, 0.4, 0.4], [0.0; 3]] {
            let turn = random.rotation();
            let covariance = turn
                * Matrix3::from_diagonal(&spreads.map(|spread| spread * spread).into())
                * turn.transpose();
            assert!((Point::from(principal_spreads(covariance)) - Point::from(spreads)).amax() < 2e-3);
        }
    }
}
