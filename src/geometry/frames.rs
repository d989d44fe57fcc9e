//! SHOT's local reference frame (Tombari et al. 2010).

use super::{Lanes, Point, Scatter, Support};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use nalgebra::Matrix3;

/// Orthonormal axes as columns, so `frame * local` is in the cloud's coordinates and `frame.tr_mul(&offset)` is local.
pub type Frame = Matrix3<f32>;

const MIN_POINTS: u32 = 5;

/// The right-handed frame of the points within `radius` of the support's centre: x is their widest direction and z
/// their thinnest, each pointing to where most of them lie. `None` if there are too few.
pub fn reference_frame(support: &Support, radius: f32) -> Option<Frame> {
    let axes = unsigned_frame(support, radius)?;
    let [x, z] = [0, 2].map(|axis| {
        let axis = axes.column(axis).into_owned();
        axis * dispatch!(Level::new(), simd => majority(simd, support, radius, axis))
    });
    Some(Frame::from_columns(&[x, z.cross(&x), z]))
}

/// The axes of [`reference_frame`], widest first, with arbitrary signs.
pub fn unsigned_frame(support: &Support, radius: f32) -> Option<Frame> {
    let scatter = dispatch!(Level::new(), simd => scatter(simd, support, radius))?;
    let eigen = (scatter / scatter.trace()).try_symmetric_eigen(f32::EPSILON, 64)?;
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let axes = Frame::from_columns(&order.map(|axis| eigen.eigenvectors.column(axis)));
    axes.iter().all(|value| value.is_finite()).then_some(axes)
}

#[simd]
fn scatter<S: Simd>(simd: S, support: &Support, radius: f32) -> Option<Matrix3<f32>> {
    let (mut scatter, mut count) = (Scatter::new(simd), 0);
    for at in (0..support.padded()).step_by(S::f32s::LEN) {
        let offsets = support.offsets(simd, at);
        let weight = offsets.nearness(radius);
        scatter.add(offsets, weight);
        count += (weight * offsets.dot(offsets)).simd_gt(0.0).to_bitmask().count_ones();
    }
    if count >= MIN_POINTS { Some(scatter.sum()) } else { None }
}

/// 1 if most points lie on the side that `axis` points to, else -1. Their mean breaks a tie, whatever their order.
#[simd]
fn majority<S: Simd>(simd: S, support: &Support, radius: f32, axis: Point) -> f32 {
    let (zero, axis) = (S::f32s::splat(simd, 0.0), Lanes::splat(simd, axis));
    let (mut lead, mut sum) = (zero, zero);
    for at in (0..support.padded()).step_by(S::f32s::LEN) {
        let offsets = support.offsets(simd, at);
        let along = offsets.dot(offsets).simd_le(radius * radius).select(offsets.dot(axis), zero);
        lead += along.simd_eq(0.0).select(zero, (zero + 1.0).copysign(along));
        sum += along;
    }
    let lead = lead.reduce_sum();
    (if lead == 0.0 { sum.reduce_sum() } else { lead }).signum()
}
