//! Everything that can go wrong, worded for the person who brought the file.

use crate::io::ReadError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("too few points to classify: the shape has {found} distinct points and {needed} are needed")]
    TooFewPoints { found: usize, needed: usize },
    #[error("the shape is degenerate: {0}")]
    Degenerate(&'static str),
    #[error("cannot train: {0}")]
    Training(String),
    #[error("cancelled")]
    Cancelled,
}
