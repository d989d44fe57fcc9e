//! Finding the points that do not belong to the shape.

use super::{Point, centroid, components, radius};

/// Points this near each other, in RMS radii, are connected. Sparse legs and cords must stay whole.
pub(super) const LINK: f32 = 0.35;
/// A group with at most this share of the points is noise, wherever it is.
const SPECK_SHARE: f32 = 0.006;
/// A group with at most this share is a scrap of something else, if it is far from the largest.
const SCRAP_SHARE: f32 = 0.2;
const SCRAP_RADII: f32 = 4.0;

/// Marks the strays of a cloud whose RMS radius is 1.
pub(super) fn find_strays(points: &[Point]) -> Vec<bool> {
    let mut stray = vec![false; points.len()];
    // Sparser clouds have wider gaps.
    let groups = components(points, LINK * (400.0 / points.len() as f32).sqrt().max(1.0));
    if groups.len() == 1 {
        return stray;
    }
    let members = |group: &[u32]| group.iter().map(|&i| points[i as usize]).collect::<Vec<_>>();
    let body = members(&groups[0]);
    let center = centroid(&body);
    let reach = SCRAP_RADII * radius(&body, center);
    let body_dominates = 2 * body.len() > points.len();
    for group in &groups[1..] {
        let share = group.len() as f32 / points.len() as f32;
        let far_scrap =
            body_dominates && share <= SCRAP_SHARE && (centroid(&members(group)) - center).norm() > reach;
        if share <= SPECK_SHARE || far_scrap {
            group.iter().for_each(|&i| stray[i as usize] = true);
        }
    }
    stray
}
