//! Surface normals, from planes fitted to neighbourhoods.

use super::Point;
use nalgebra::Matrix3;

/// The unit normal of the plane that best fits some points, or zero if they lie on a line. Its sign is arbitrary.
pub fn plane_normal(points: impl Iterator<Item = Point>) -> Point {
    let mut points = points.peekable();
    // Offsets from one of the points keep the sums exact far from the origin.
    let Some(&first) = points.peek() else { return Point::zeros() };
    let (mut count, mut sum, mut products) = (0.0, Point::zeros(), Matrix3::zeros());
    for offset in points.map(|point| point - first) {
        count += 1.0;
        sum += offset;
        products += offset * offset.transpose();
    }
    thinnest_axis(products - sum * sum.transpose() / count)
}

/// The eigenvector of the smallest eigenvalue, which is the adjugate's dominant one. Repeated squaring finds it several
/// times faster than a general solver.
fn thinnest_axis(scatter: Matrix3<f32>) -> Point {
    let scatter = scatter / scatter.trace();
    let [a, b, c] = [0, 1, 2].map(|axis| scatter.column(axis).into_owned());
    let mut power = Matrix3::from_columns(&[b.cross(&c), c.cross(&a), a.cross(&b)]);
    if power.trace().is_nan() || power.trace() < 1e-6 {
        return Point::zeros();
    }
    for _ in 0..3 {
        power *= power.trace().recip();
        power *= power;
        power *= power;
    }
    power.column(power.diagonal().imax()).normalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_a_general_eigensolver() {
        let mut random = crate::math::Random::new(2);
        for _ in 0..200 {
            let turn = nalgebra::Rotation3::new(Point::from_fn(|_, _| random.unit() * 3.0));
            let spread = Point::new(1.0, 0.3 + random.unit(), 0.2 * random.unit());
            let scatter = turn * Matrix3::from_diagonal(&spread) * turn.transpose();
            let eigen = scatter.symmetric_eigen();
            assert!(
                thinnest_axis(scatter).dot(&eigen.eigenvectors.column(eigen.eigenvalues.imin())).abs()
                    > 0.9999
            );
        }
    }

    #[test]
    fn a_line_or_a_point_has_no_normal() {
        let line = (0..9).map(|step| Point::new(1.0, 2.0, 3.0) * step as f32);
        assert_eq!(plane_normal(line), Point::zeros());
        assert_eq!(plane_normal([Point::x(); 9].into_iter()), Point::zeros());
        assert_eq!(plane_normal(std::iter::empty()), Point::zeros());
    }
}
