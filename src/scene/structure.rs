//! Floors, walls and ceilings: large planes with nearly nothing behind them.

use super::survey::one_per_cell;
use crate::geometry::{Plane, Point, centroid, covariance, principal_axes};
use crate::math::Random;

/// Lengths are in the scene's RMS radii.
const CELL: f32 = 0.025;
const TOLERANCE: f32 = 0.012;
const MOST_PLANES: usize = 14;
const LEAST_SHARE: f32 = 0.02;
/// The least deviation along a plane's longer side. A table's is smaller.
const LEAST_SPREAD: f32 = 0.33;
const MOST_BEHIND: f32 = 0.12;

/// Each plane faces into the scene.
pub(super) fn find_structure(points: &[Point]) -> Vec<Plane> {
    let mut inside = one_per_cell(points, CELL);
    let mut unsearched = inside.clone();
    let total = inside.len() as f32;
    let mut random = Random::new(0);
    let mut structure = Vec::new();
    for _ in 0..MOST_PLANES {
        let Some(mut plane) = Plane::largest(&unsearched, TOLERANCE, &mut random) else { break };
        let members: Vec<Point> = unsearched.extract_if(.., |point| plane.holds(point)).collect();
        if (members.len() as f32) < LEAST_SHARE * total {
            break;
        }
        let beyond = |plane: &Plane| {
            inside.iter().filter(|point| plane.height(point) < -4.0 * plane.thickness).count() as f32
        };
        if beyond(&plane.flipped()) < beyond(&plane) {
            plane = plane.flipped();
        }
        let rest = (inside.len() - members.len()) as f32;
        if beyond(&plane) <= MOST_BEHIND * rest && spread(&members) > LEAST_SPREAD {
            inside.retain(|point| is_before(&plane, point));
            unsearched.retain(|point| is_before(&plane, point));
            structure.push(plane);
        }
    }
    structure
}

pub(super) fn is_before(plane: &Plane, point: &Point) -> bool {
    plane.height(point) > plane.thickness
}

/// By quartiles, so that a table top stays small when its plane also cuts the rest of the room.
fn spread(members: &[Point]) -> f32 {
    let [(_, axis), ..] = principal_axes(covariance(members, centroid(members)));
    let mut along: Vec<f32> = members.iter().map(|point| point.dot(&axis)).collect();
    along.sort_unstable_by(f32::total_cmp);
    (along[3 * along.len() / 4] - along[along.len() / 4]) / 3f32.sqrt()
}

/// The plane that things stand on is the one that they keep nearest to.
pub(super) fn floor(structure: &[Plane], things: &[Point]) -> Option<Plane> {
    let distance = |plane: &Plane| things.iter().map(|point| plane.height(point)).sum::<f32>();
    structure.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}
