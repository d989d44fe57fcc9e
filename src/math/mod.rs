//! SIMD kernels and small numerical tools, written once for every target.

mod extremes;
mod matmul;
mod matrix;
mod random;
mod rounded;
mod scores;

pub(crate) use extremes::{Extremes, ROUNDER};
pub use matrix::Matrix;
pub use random::{Random, Weights};
pub use rounded::RoundedMatrix;
pub use scores::{argmax, log_softmax, sigmoid, softmax};

/// Runs a loop compiled for the widest SIMD that this processor has. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    fearless_simd::dispatch!(fearless_simd::Level::new(), _ => work())
}

/// `target += factor * source`
pub fn add_scaled(target: &mut [f32], factor: f32, source: &[f32]) {
    vectorised(
        #[inline(always)]
        || target.iter_mut().zip(source).for_each(|(sum, value)| *sum += factor * value),
    );
}
