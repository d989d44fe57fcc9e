//! Classifies 3D shapes and finds objects in scans, with SHOT codebooks, Hough voting and a small network.

pub mod codebook;
pub mod descriptor;
mod error;
pub mod eval;
#[cfg(feature = "cli")]
mod files;
mod fusion;
pub mod geometry;
pub mod io;
pub mod learned;
pub mod locate;
pub mod math;
mod model;
pub mod pipeline;
mod progress;
mod scene;
mod shape;
pub mod simulate;
pub mod training;
pub mod verify;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

pub use error::{Error, Result};
#[cfg(feature = "cli")]
pub use files::write_atomically;
pub use model::{Model, ModelError};
pub use pipeline::{Classification, Hypothesis, LeftOut, Method, Options, Selection, Trace, Verification};
pub use progress::{Observer, Progress, Stage};
pub use scene::{Object, Scene};
pub use shape::{Info, Shape};

#[cfg(target_arch = "wasm32")]
pub fn tune(_: &'static str, default: f32) -> f32 {
    default
}
#[cfg(not(target_arch = "wasm32"))]
pub fn tune(name: &'static str, default: f32) -> f32 {
    static VALUES: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_string(), v.parse().ok()?)))
            .collect()
    });
    VALUES.iter().find(|v| v.0 == name).map_or(default, |v| v.1)
}
