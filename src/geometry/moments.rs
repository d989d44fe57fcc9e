//! The centre, size and axes of a set of points.

use super::Point;
use nalgebra::Matrix3;

pub fn centroid(points: &[Point]) -> Point {
    points.iter().sum::<Point>() / points.len().max(1) as f32
}

/// The distance from `center` to the farthest point.
pub fn radius(points: &[Point], center: Point) -> f32 {
    points.iter().map(|point| (point - center).norm_squared()).fold(0.0, f32::max).sqrt()
}

/// The lowest and the highest coordinates.
pub fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    points.fold((Point::repeat(f32::MAX), Point::repeat(f32::MIN)), |(low, high), point| {
        (low.inf(&point), high.sup(&point))
    })
}

pub fn covariance(points: &[Point], center: Point) -> Matrix3<f32> {
    let sum: Matrix3<f32> = points.iter().map(|point| (point - center) * (point - center).transpose()).sum();
    sum / points.len().max(1) as f32
}

/// Variances and their axes, largest first.
pub fn principal_axes(covariance: Matrix3<f32>) -> [(f32, Point); 3] {
    let eigen = covariance.symmetric_eigen();
    let mut axes =
        [0, 1, 2].map(|i| (eigen.eigenvalues[i].max(0.0), eigen.eigenvectors.column(i).into_owned()));
    axes.sort_by(|a, b| b.0.total_cmp(&a.0));
    axes
}
