//! Points with normals: what every handcrafted descriptor is computed from.

use super::{Columns, Point, Support, normals::plane_normal, radius};

/// How many points, counting its own, a normal is fitted to.
const NORMAL_POINTS: usize = 16;

/// A prepared cloud, centred on the origin, with its normals.
#[derive(Clone, Debug)]
pub struct Surface {
    points: Vec<Point>,
    normals: Vec<Point>,
    whole: Support,
}

impl Surface {
    /// Fits the normals. Meant for a few thousand points at most, since it scans them all for each one.
    pub fn new(points: &[Point]) -> Self {
        let nearest = Columns::new(points).nearest(points, NORMAL_POINTS);
        let normals = points.iter().zip(nearest.chunks_exact(NORMAL_POINTS)).map(|(point, nearest)| {
            let normal = plane_normal(nearest.iter().map(|&index| points[index as usize]));
            if normal.dot(point) > 0.0 { -normal } else { normal }
        });
        Self::with_normals(points.to_vec(), normals.collect())
    }

    /// `normals` are of unit length, or zero where there is none.
    pub fn with_normals(points: Vec<Point>, normals: Vec<Point>) -> Self {
        assert_eq!(points.len(), normals.len());
        let radius = radius(&points, Point::zeros());
        let whole = Support::new(points.iter().copied().zip(normals.iter().copied()), radius);
        Self { points, normals, whole }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Unit normals that face the origin. Where the neighbours lie on a line the normal is zero.
    pub fn normals(&self) -> &[Point] {
        &self.normals
    }

    /// All the points, in the smallest sphere about the origin that holds them.
    pub fn whole(&self) -> &Support {
        &self.whole
    }
}
