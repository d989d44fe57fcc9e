//! Sampling, normalising, neighbours, normals, keypoints and reference frames.

mod columns;
mod components;
mod moments;
mod prepare;
mod sample;
mod strays;
mod thin;

pub use columns::Columns;
pub use components::components;
pub use moments::{centroid, covariance, principal_axes, radius};
pub use prepare::{CLOUD_POINTS, Cloud, MIN_POINTS, Placement, prepare};
pub use sample::sample;

/// A position or a direction, in normalised coordinates.
pub type Point = nalgebra::Vector3<f32>;

/// A position in a file's own coordinates.
pub type Position = nalgebra::Vector3<f64>;
