//! The choices that training takes.

use super::Ranking;
use crate::{descriptor::Descriptor, verify::Merge};
use serde::{Deserialize, Serialize};

/// Which words vote, and how strongly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Scoring {
    /// The paper's: a keypoint's nearest word casts one vote
    Nearest,
    /// Local NBNN: each class among the nearest words votes by how much nearer it is than the rest
    #[default]
    Nbnn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub descriptor: Descriptor,
    pub scoring: Scoring,
    pub ranking: Ranking,
    /// The share of each class's features that cleaning keeps, above 0 and up to 1.
    pub keep: f32,
    pub merge: Merge,
    /// The most that codebook and verifier take together when saved, half each. Both drop what matters least to stay
    /// within it, but a verifier may always take 250 kB.
    pub max_bytes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            descriptor: Descriptor::default(),
            scoring: Scoring::default(),
            ranking: Ranking::default(),
            keep: 0.75,
            merge: Merge::default(),
            max_bytes: 2_900_000,
        }
    }
}

impl Settings {
    /// The paper's pipeline, as in its Table 5.
    pub fn paper() -> Self {
        Self {
            descriptor: Descriptor::Shot,
            scoring: Scoring::Nearest,
            ranking: Ranking::Ka5,
            keep: 0.75,
            merge: Merge::Fm2,
            max_bytes: 400_000_000,
        }
    }

    pub(crate) fn verifier_bytes(&self) -> usize {
        self.max_bytes / 2
    }

    pub(super) fn codebook_bytes(&self) -> usize {
        self.max_bytes - self.verifier_bytes()
    }
}
