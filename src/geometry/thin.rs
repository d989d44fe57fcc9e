//! Thinning a cloud at random, yet the same way in any order, pose and unit.

use super::Position;
use rayon::prelude::*;

/// Above this, a cloud is first cut down by a hash of its coordinates: one quick pass that
/// ignores their order, though not their pose.
const POSE_FREE_POINTS: usize = 32_768;

/// At most `count` distinct points, shuffled so that every prefix is a fair sample.
pub(super) fn thin(vertices: &[[f32; 3]], count: usize) -> Vec<Position> {
    let distinct = distinct_sample(vertices, POSE_FREE_POINTS.max(count));
    let points: Vec<Position> =
        distinct.iter().map(|bits| bits.map(|bits| f64::from(f32::from_bits(bits))).into()).collect();
    let mut keys: Vec<u64> =
        shuffle_keys(&points).enumerate().map(|(i, key)| u64::from(key) << 32 | i as u64).collect();
    if count < keys.len() {
        keys.select_nth_unstable(count);
        keys.truncate(count);
    }
    keys.sort_unstable();
    keys.iter().map(|&key| points[key as u32 as usize]).collect()
}

/// All distinct points, or `wanted` or so of them. Cameras write one point for every blind pixel.
fn distinct_sample(vertices: &[[f32; 3]], wanted: usize) -> Vec<[u32; 3]> {
    // Adding zero makes -0 equal to 0.
    let bits = |vertex: &[f32; 3]| vertex.map(|value| (value + 0.0).to_bits());
    let mut share = 1.25 * wanted as f64 / vertices.len() as f64;
    loop {
        let limit = (share * u64::MAX as f64) as u64;
        let mut kept: Vec<[u32; 3]> = if share >= 1.0 {
            vertices.iter().map(bits).collect()
        } else {
            let chosen = |chunk: &[[f32; 3]]| {
                chunk.iter().map(bits).filter(|&bits| hash(bits) < limit).collect::<Vec<_>>()
            };
            vertices.par_chunks(1 << 16).flat_map_iter(chosen).collect()
        };
        kept.sort_unstable_by_key(|&[x, y, z]| (u64::from(x) << 32 | u64::from(y), z));
        kept.dedup();
        if share >= 1.0 || kept.len() >= wanted {
            return kept;
        }
        share *= (1.25 * wanted as f64 / kept.len().max(1) as f64).min(64.0);
    }
}

fn hash([x, y, z]: [u32; 3]) -> u64 {
    let mix = |value: u64| (value ^ value >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(u64::from(x) << 32 | u64::from(y)) ^ u64::from(z)))
}

/// A pseudo-random key for each point: the phase of a fast wave in its distances to three anchors.
/// Unlike a hash it is continuous, so the rounding that comes with a rotation barely moves it.
fn shuffle_keys(points: &[Position]) -> impl Iterator<Item = u32> {
    let center = points.iter().sum::<Position>() / points.len() as f64;
    // Quantiles, not extremes, so that a far stray is never an anchor.
    let anchors = at_quartiles(points, center);
    let scale = (at_quartiles(points, anchors[1])[1] - anchors[1]).norm().max(f64::MIN_POSITIVE);
    points.iter().map(move |point| {
        let waves = anchors.iter().zip([89.7, 131.3, 173.9]);
        let phase: f64 = waves.map(|(anchor, frequency)| (point - anchor).norm() * frequency).sum();
        (phase / scale * f64::from(u32::MAX)) as u64 as u32
    })
}

fn at_quartiles(points: &[Position], from: Position) -> [Position; 3] {
    let mut keys: Vec<(u64, usize)> =
        points.iter().map(|point| (point - from).norm_squared().to_bits()).zip(0..).collect();
    let (near, &mut middle, far) = keys.select_nth_unstable(points.len() / 2);
    let median = |half: &mut [(u64, usize)]| {
        if half.is_empty() { middle } else { *half.select_nth_unstable(half.len() / 2).1 }
    };
    [median(near), middle, median(far)].map(|(_, index)| points[index])
}
