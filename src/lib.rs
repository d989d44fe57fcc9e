//! Classifies 3D shapes and finds objects in scans.

pub mod codebook;
pub mod descriptor;
mod error;
pub mod geometry;
pub mod io;
pub mod math;
mod progress;
mod shape;
pub mod verify;

pub use error::{Error, Result};
pub use progress::{Observer, Progress, Stage};
pub use shape::{Info, Shape};
