//! The paper's keypoints. The default ones are farthest points, which do not depend on the pose.

use super::Point;
use std::collections::BTreeMap;

/// The centroid of the points in each occupied cell of a grid.
pub fn grid_keypoints(points: &[Point], cell: f32) -> Vec<Point> {
    let mut cells: BTreeMap<[i32; 3], (Point, f32)> = BTreeMap::new();
    for point in points {
        let (sum, count) = cells.entry(point.map(|value| (value / cell).floor() as i32).into()).or_default();
        *sum += point;
        *count += 1.0;
    }
    cells.into_values().map(|(sum, count)| sum / count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_occupied_cell_gives_its_centroid() {
        let points = [Point::new(0.25, 0.0, 0.5), Point::new(-0.25, 0.0, 0.0), Point::new(0.75, 0.5, 0.5)];
        assert_eq!(grid_keypoints(&points, 1.0), [points[1], Point::new(0.5, 0.25, 0.5)]);
    }
}
