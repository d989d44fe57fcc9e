//! Sampling, normalising, neighbours, normals, keypoints and reference frames.

/// A position or a direction.
pub type Point = nalgebra::Vector3<f32>;
