//! Sampling, normalising, neighbours, normals, keypoints and reference frames.

mod columns;
mod components;
mod frames;
mod keypoints;
mod lanes;
mod moments;
mod neighbours;
mod normals;
mod oriented_box;
mod plane;
mod prepare;
mod sample;
mod strays;
mod support;
mod surface;
mod thin;

pub use columns::Columns;
pub use components::components;
pub use frames::{Frame, reference_frame, unsigned_frame};
pub use keypoints::grid_keypoints;
pub(crate) use lanes::{LANES, Lanes, Scatter};
pub use moments::{bounds, centroid, covariance, principal_axes, radius};
pub use neighbours::Neighbours;
pub use normals::plane_normals;
pub use oriented_box::OrientedBox;
pub use plane::Plane;
pub use prepare::{CLOUD_POINTS, Cloud, MIN_POINTS, Placement, prepare};
pub use sample::sample;
pub use support::Support;
pub use surface::Surface;

/// A position or a direction, in normalised coordinates.
pub type Point = nalgebra::Vector3<f32>;

/// A position in a file's own coordinates.
pub type Position = nalgebra::Vector3<f64>;
