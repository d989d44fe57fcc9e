//! A tight box around an object.

use super::{Point, bounds, centroid, covariance, principal_axes};
use nalgebra::Matrix3;

const ANGLES: usize = 90;

pub struct OrientedBox {
    /// Right-handed axes, as columns. The third is `up`, if that was known.
    pub axes: Matrix3<f32>,
    pub center: Point,
    pub size: Point,
}

impl OrientedBox {
    /// The smallest box that stands upright. With no `up`, each principal axis is tried as one.
    pub fn around(points: &[Point], up: Option<Point>) -> Self {
        let principal = principal_axes(covariance(points, centroid(points))).map(|(_, axis)| axis);
        let ups = up.map_or(principal.to_vec(), |up| vec![up]);
        let turns = |up: Point| {
            let across = principal
                .iter()
                .map(|axis| up.cross(axis))
                .max_by(|a, b| a.norm().total_cmp(&b.norm()))
                .unwrap_or_default()
                .normalize();
            (0..ANGLES).map(move |step| {
                let (sin, cos) = (std::f32::consts::FRAC_PI_2 * step as f32 / ANGLES as f32).sin_cos();
                let x = across * cos + up.cross(&across) * sin;
                Matrix3::from_columns(&[x, up.cross(&x), up])
            })
        };
        let volume = |axes: &Matrix3<f32>| {
            Self::along(*axes, &points[..points.len().min(1024)]).size.add_scalar(1e-6).product()
        };
        let best = ups
            .into_iter()
            .flat_map(turns)
            .map(|axes| (volume(&axes), axes))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        Self::along(best.map_or(Matrix3::identity(), |(_, axes)| axes), points)
    }

    fn along(axes: Matrix3<f32>, points: &[Point]) -> Self {
        let (low, high) = bounds(points.iter().map(|point| axes.tr_mul(point)));
        Self { axes, center: axes * (low + high) / 2.0, size: high - low }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn recovers_a_turned_box_with_a_square_base() {
        let mut random = Random::new(7);
        let (turn, half, center) = (random.rotation(), Point::new(1.0, 1.0, 0.3), Point::new(5.0, -2.0, 1.0));
        let points: Vec<Point> =
            (0..4000).map(|_| center + turn * random.in_cube().component_mul(&half)).collect();
        let found = OrientedBox::around(&points, Some(turn * Point::z()));
        assert!((found.size - 2.0 * half).amax() < 0.05 && (found.center - center).norm() < 0.02);
        assert!((found.axes.determinant() - 1.0).abs() < 1e-4);
    }
}
