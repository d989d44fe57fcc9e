//! Where a long training keeps its place.

use crate::Result;

/// Storage for one checkpoint. Training takes it up only if it is of the same shapes and settings,
/// and then ends exactly as it would have without the break.
pub trait Checkpoints {
    fn load(&self) -> Option<Vec<u8>>;
    fn save(&self, checkpoint: &[u8]) -> Result<()>;
}
