//! Triangulates concave polygons. A fan would cover area outside them, and surfaces are sampled by area.

use earcut::Earcut;
use nalgebra::Vector3;

#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    corners: Vec<u32>,
    indices: Vec<u32>,
}

impl Triangulator {
    /// Rewrites a polygon's fan in place if it folds over itself. The winding is kept.
    pub fn refit(&mut self, fan: &mut [[u32; 3]], vertices: &[[f32; 3]]) {
        let point = |corner: u32| Vector3::from(vertices[corner as usize].map(f64::from));
        let normal_of = |&[a, b, c]: &[u32; 3]| (point(b) - point(a)).cross(&(point(c) - point(a)));
        if let [first, second] = fan {
            if normal_of(first).dot(&normal_of(second)) < 0.0 {
                let ([a, b, c], d) = (*first, second[2]);
                (*first, *second) = ([a, b, d], [b, c, d]);
            }
            return;
        }
        let normal: Vector3<f64> = fan.iter().map(normal_of).sum();
        // A dropped corner makes the normal NaN, and the fan stays.
        if !fan.iter().any(|triangle| normal_of(triangle).dot(&normal) < 0.0) {
            return;
        }
        self.corners.clear();
        self.corners.extend(&fan[0][..2]);
        self.corners.extend(fan.iter().map(|triangle| triangle[2]));
        let (u, v) = ((normal.iamax() + 1) % 3, (normal.iamax() + 2) % 3);
        let outline = self.corners.iter().map(|&corner| [point(corner)[u], point(corner)[v]]);
        self.earcut.earcut(outline, &[], &mut self.indices);

        // Collinear and repeated corners yield no triangle; empty ones keep the count at n - 2.
        fan.fill([self.corners[0]; 3]);
        for (triangle, indices) in fan.iter_mut().zip(self.indices.as_chunks::<3>().0) {
            *triangle = indices.map(|index| self.corners[index as usize]);
            if normal_of(triangle).dot(&normal) < 0.0 {
                triangle.swap(1, 2);
            }
        }
    }
}
