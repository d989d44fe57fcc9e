//! SIMD kernels and small numerical tools, written once for every target.

mod matmul;
mod matrix;
mod random;
mod scores;

pub use matrix::Matrix;
pub use random::Random;
pub use scores::{argmax, log_softmax, softmax};
