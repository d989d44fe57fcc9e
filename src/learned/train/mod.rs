//! Training a network.

mod course;
mod gradient;
mod optimiser;
mod trainer;
mod transfer;

pub use course::{Course, Nuisance};
pub use optimiser::Rates;
pub use trainer::Trainer;
