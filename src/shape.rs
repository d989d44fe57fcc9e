//! A mesh or a point cloud, as a file stored it.

/// A mesh, or a cloud if it has no triangles. Its vertices are finite and its indices valid.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Subtracted from every vertex, so that map coordinates survive `f32`.
    pub(crate) origin: [f64; 3],
    pub(crate) vertices: Vec<[f32; 3]>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// Where the zero of [`Self::vertices`] lies in the file's own coordinates.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// Positions relative to [`Self::origin`], in the file's units.
    pub fn vertices(&self) -> &[[f32; 3]] {
        &self.vertices
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }
}
