//! Bytes to a mesh or a cloud, one file per format.

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
}
