//! Floors, walls and ceilings: large planes with nearly nothing behind them.

use super::survey::one_per_cell;
use crate::geometry::{Plane, Point, centroid, components, covariance, principal_axes};
use crate::math::Random;

/// Lengths are in the scene's RMS radii.
const CELL: f32 = 0.025;
const TOLERANCE: f32 = 0.012;
const MOST_PLANES: usize = 14;
const LEAST_SHARE: f32 = 0.02;
/// The least deviations along a plane's two sides. A table is shorter, and a slice through the walls narrower.
const LEAST_SPREAD: [f32; 2] = [0.3, 0.07];
/// Of the plane's own points, how many more may lie just behind it, and how deep that reaches.
const MOST_BEHIND: f32 = 0.2;
const BEHIND_DEPTH: f32 = 0.4;

/// No piece of furniture has a side this wide.
const WALL_WIDTH: f32 = 0.22;
/// A depth camera's far wall is many times as thick as its near floor.
const ROUGHNESS: [f32; 3] = [1.0, 2.5, 5.0];

/// Each plane faces into the scene.
pub(super) fn find_structure(points: &[Point]) -> Vec<Plane> {
    let mut inside = one_per_cell(points, CELL);
    let mut unsearched = inside.clone();
    let total = inside.len() as f32;
    let mut random = Random::new(0);
    let mut structure = Vec::new();
    for _ in 0..MOST_PLANES {
        let Some(found) = Plane::largest(&unsearched, TOLERANCE, &mut random) else { break };
        let members: Vec<Point> = unsearched.extract_if(.., |point| found.holds(point)).collect();
        if (members.len() as f32) < LEAST_SHARE * total {
            break;
        }
        let [length, width] = spread(&members);
        if length < LEAST_SPREAD[0] || width < LEAST_SPREAD[1] {
            continue;
        }
        let bounds_scene = |plane: &Plane| {
            let count = |low: f32, high: f32| {
                inside.iter().filter(|point| (low..high).contains(&plane.height(point))).count() as f32
            };
            let own = count(-plane.thickness, plane.thickness);
            count(-plane.thickness - BEHIND_DEPTH, -plane.thickness) <= MOST_BEHIND * own
        };
        let thickened = |roughness: f32| {
            Plane { thickness: found.thickness.max((roughness - 1.0) * TOLERANCE), ..found }
                .fitted(&inside, roughness * TOLERANCE)
        };
        let bounding = ROUGHNESS
            .into_iter()
            .map(thickened)
            .flat_map(|plane| [plane, plane.flipped()])
            .find(bounds_scene);
        if let Some(plane) = bounding.or((width > WALL_WIDTH).then_some(found)) {
            inside.retain(|point| !covers(&plane, point));
            unsearched.retain(|point| !covers(&plane, point));
            structure.push(plane);
        }
    }
    structure
}

/// Whether a point is in the plane or just behind it. Further behind there may be another room.
pub(super) fn covers(plane: &Plane, point: &Point) -> bool {
    (-plane.thickness - 0.08..=plane.thickness).contains(&plane.height(point))
}

/// Of the largest connected sheet, so that tables of one height do not make a floor. The spread is
/// that of a filled rectangle of the same area, so that the walls' outline does not either.
fn spread(members: &[Point]) -> [f32; 2] {
    let cell = 3.0 * CELL;
    let coarse = one_per_cell(members, cell);
    let sheet: Vec<Point> = components(&coarse, 2.0 * cell)[0].iter().map(|&i| coarse[i as usize]).collect();
    let [(variance, _), ..] = principal_axes(covariance(&sheet, centroid(&sheet)));
    // A slanted plane crosses about one and a half cells for each cell's area.
    let area = sheet.len() as f32 * cell * cell / 1.5;
    [variance.sqrt(), area / (12.0 * variance.sqrt().max(cell))]
}

/// The plane that things stand on is the one that they keep nearest to.
pub(super) fn floor(structure: &[Plane], things: &[Point]) -> Option<Plane> {
    let distance = |plane: &Plane| things.iter().map(|point| plane.height(point).abs()).sum::<f32>();
    structure.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}
