//! The paper's keypoints. The default ones are farthest points, which do not depend on the pose.

use super::{Point, Position};
use rayon::prelude::*;

/// Cells are counted in 21 bits an axis.
const MOST_CELLS: f32 = ((1 << 20) - 1) as f32;

/// The centroid of the points in each occupied cell of a grid, which reaches a million cells from the origin.
pub fn grid_keypoints(points: &[Point], cell: f32) -> Vec<Point> {
    let place = |value: &f32| ((value / cell).clamp(-MOST_CELLS, MOST_CELLS).floor() + MOST_CELLS) as u64;
    let mut keyed: Vec<(u64, Point)> = points
        .par_iter()
        .map(|&point| (point.iter().fold(0, |key, value| key << 21 | place(value)), point))
        .collect();
    keyed.par_sort_unstable_by_key(|&(key, _)| key);
    // Summed in `f64`, so that the order within a cell does not matter.
    let centroid = |cell: &[(u64, Point)]| {
        cell.iter().map(|(_, point)| point.cast()).sum::<Position>() / cell.len() as f64
    };
    keyed.chunk_by(|a, b| a.0 == b.0).map(|cell| centroid(cell).cast()).collect()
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
