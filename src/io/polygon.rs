//! Triangulates concave polygons. A fan would cover area outside them, and surfaces are sampled by area.

use super::{ReadError, limits};
use earcut::Earcut;
use nalgebra::Vector3;

#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    corners: Vec<u32>,
    outline: Vec<[f64; 2]>,
    indices: Vec<u32>,
}

impl Triangulator {
    /// Rewrites a polygon's fan in place if it folds over itself. The winding is kept.
    pub fn refit(&mut self, fan: &mut [[u32; 3]], vertices: &[[f32; 3]]) -> Result<(), ReadError> {
        let point = |corner: u32| Vector3::from(vertices[corner as usize].map(f64::from));
        let normal_of = |&[a, b, c]: &[u32; 3]| (point(b) - point(a)).cross(&(point(c) - point(a)));
        if let [first, second] = fan {
            if normal_of(first).dot(&normal_of(second)) < 0.0 {
                let ([a, b, c], d) = (*first, second[2]);
                (*first, *second) = ([a, b, d], [b, c, d]);
            }
            return Ok(());
        }
        let normal: Vector3<f64> = fan.iter().map(normal_of).sum();
        // A dropped corner makes the normal NaN, and the fan stays.
        if !fan.iter().any(|triangle| normal_of(triangle).dot(&normal) < 0.0) {
            return Ok(());
        }
        limits::CONCAVE_CORNERS.check(fan.len() as u64 + 2)?;
        self.corners.clear();
        self.corners.extend(&fan[0][..2]);
        self.corners.extend(fan.iter().map(|triangle| triangle[2]));
        let (u, v) = ((normal.iamax() + 1) % 3, (normal.iamax() + 2) % 3);
        self.outline.clear();
        self.outline.extend(self.corners.iter().map(|&corner| [point(corner)[u], point(corner)[v]]));
        if is_tangled(&self.outline) {
            return Ok(());
        }
        self.earcut.earcut_slice(&self.outline, &[], &mut self.indices);

        // Collinear and repeated corners yield no triangle; empty ones keep the count at n - 2.
        fan.fill([self.corners[0]; 3]);
        for (triangle, indices) in fan.iter_mut().zip(self.indices.as_chunks::<3>().0) {
            *triangle = indices.map(|index| self.corners[index as usize]);
            if normal_of(triangle).dot(&normal) < 0.0 {
                triangle.swap(1, 2);
            }
        }
        Ok(())
    }
}

/// An outline that crosses itself again and again has no inside to keep to, and ear clipping would take
/// cubic time on it.
fn is_tangled(outline: &[[f64; 2]]) -> bool {
    const MOST_CROSSINGS: usize = 16;
    let side =
        |[a, b]: &[[f64; 2]; 2], p: [f64; 2]| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    let straddles =
        |line: &[[f64; 2]; 2], edge: &[[f64; 2]; 2]| side(line, edge[0]) * side(line, edge[1]) < 0.0;
    let mut crossings = outline.array_windows().enumerate().flat_map(|(index, edge)| {
        outline[..index].array_windows().filter(move |other| straddles(edge, other) && straddles(other, edge))
    });
    crossings.nth(MOST_CROSSINGS).is_some()
}
