//! Connected components of a small cloud.

use super::Point;
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;

/// Groups the points that chains of steps no longer than `link` connect, largest group first.
/// Quadratic at worst, but nearly linear when `link` is a fair share of the cloud's size.
pub fn components(points: &[Point], link: f32) -> Vec<Vec<u32>> {
    let mut groups = dispatch!(Level::new(), simd => flood(simd, points, link * link));
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

#[simd]
fn flood<S: Simd>(simd: S, points: &[Point], squared_link: f32) -> Vec<Vec<u32>> {
    // A reached point is swapped out of these lists, so each search is shorter than the last.
    let mut unreached: Vec<u32> = (0..points.len() as u32).collect();
    let mut axes =
        [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).chain([0.0; 16]).collect::<Vec<_>>());
    let mut groups = Vec::new();
    while let Some(seed) = unreached.pop() {
        let (mut group, mut frontier) = (vec![seed], vec![seed]);
        while let Some(from) = frontier.pop() {
            let from = points[from as usize];
            for block in (0..unreached.len().div_ceil(16)).rev() {
                let start = 16 * block;
                let mut squared = f32x16::splat(simd, 0.0);
                for axis in 0..3 {
                    let step = f32x16::from_slice(simd, &axes[axis][start..start + 16]) - from[axis];
                    squared = step.mul_add(step, squared);
                }
                let mut near = squared.simd_le(squared_link).to_bitmask()
                    & ((1 << (unreached.len() - start).min(16)) - 1);
                while near != 0 {
                    let lane = near.ilog2() as usize;
                    near ^= 1 << lane;
                    let reached = unreached.swap_remove(start + lane);
                    for values in &mut axes {
                        values[start + lane] = values[unreached.len()];
                    }
                    group.push(reached);
                    frontier.push(reached);
                }
            }
        }
        groups.push(group);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn matches_merging_every_close_pair() {
        let mut random = Random::new(3);
        for link in [0.05, 0.2, 0.3, 4.0] {
            let points: Vec<Point> = (0..300).map(|_| random.in_cube()).collect();
            let mut names: Vec<usize> = (0..points.len()).collect();
            for (i, j) in (0..300).flat_map(|i| (0..i).map(move |j| (i, j))) {
                if (points[i] - points[j]).norm() <= link {
                    let (old, new) = (names[i], names[j]);
                    names.iter_mut().filter(|name| **name == old).for_each(|name| *name = new);
                }
            }
            let groups = components(&points, link);
            assert_eq!(groups.iter().map(Vec::len).sum::<usize>(), 300);
            for mut group in groups {
                group.sort_unstable();
                let expected: Vec<u32> =
                    (0..300).filter(|&i| names[i as usize] == names[group[0] as usize]).collect();
                assert_eq!(group, expected);
            }
        }
    }
}
