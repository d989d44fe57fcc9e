//! The implicit shape model of Seib et al. 2019: each local feature votes for a class and for its object's centre.

mod adapt;
mod build;
mod examples;
mod index;
mod mean_shift;
mod projection;
mod ranking;
mod settings;
#[cfg(test)]
pub(crate) mod specimens;
#[cfg(test)]
mod tests;
mod vectors;
mod vote;
mod word;

pub use examples::Example;
pub(crate) use examples::{MAX_CLASSES, balanced, level, local_sample, validate};
pub(crate) use index::Index;
pub(crate) use mean_shift::Density;
pub(crate) use projection::{Projection, cross_product, mean_row};
pub use ranking::Ranking;
pub use settings::{Scoring, Settings};
pub(crate) use vectors::Vectors;
pub use vote::{Ballot, Match, Maximum, Selection, Vote};

use crate::descriptor::Descriptor;
use crate::geometry::CLOUD_POINTS;
use serde::{Deserialize, Serialize};
use word::{Encoder, Word};

/// The most points that a shape is worth describing from.
pub const MAX_POINTS: usize = 4096;

/// The features of the training shapes, indexed. After deserialising one, call [`Self::check`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Codebook {
    encoder: Encoder,
    scoring: Scoring,
    class_count: usize,
    points: usize,
    index: Index,
    /// The bytes of a [`Word`] for each of the index's vectors.
    #[serde(with = "serde_bytes")]
    words: Vec<u8>,
}

impl Codebook {
    /// What shapes must be described with to be matched against these words.
    pub fn descriptor(&self) -> Descriptor {
        self.encoder.descriptor
    }

    /// How many points shapes are best described from: as many as most of the training shapes had.
    pub fn points(&self) -> usize {
        self.points
    }

    pub fn word_count(&self) -> usize {
        self.index.len()
    }

    /// About how many words may vote under a selection.
    pub fn words_selected(&self, selection: Selection) -> usize {
        match selection {
            Selection::All => self.word_count(),
            Selection::Best(share) | Selection::Random(share) => (share * self.word_count() as f32) as usize,
        }
    }

    /// What one word takes when saved.
    pub fn word_bytes(&self) -> usize {
        self.encoder.word_bytes()
    }

    pub fn words_per_class(&self) -> Vec<usize> {
        let mut counts = vec![0; self.class_count];
        (0..self.word_count()).for_each(|word| counts[self.word(word).class()] += 1);
        counts
    }

    /// Makes sure that no method can panic or hang, whatever bytes this was read from.
    pub fn check(&self, class_count: usize) -> Result<(), &'static str> {
        self.encoder.check()?;
        self.index.check(self.encoder.dims())?;
        if !(CLOUD_POINTS..=MAX_POINTS).contains(&self.points) {
            return Err("its number of points is out of range");
        }
        if Some(self.words.len()) != self.word_count().checked_mul(Word::BYTES) {
            return Err("its words do not match its index");
        }
        let known = (0..self.word_count()).all(|word| self.word(word).class() < class_count);
        if known && self.class_count == class_count && class_count <= MAX_CLASSES {
            Ok(())
        } else {
            Err("its classes do not match the labels")
        }
    }

    fn word(&self, word: usize) -> Word {
        Word(self.words.as_chunks().0[word])
    }
}
