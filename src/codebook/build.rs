//! Training a codebook, and teaching it more afterwards.

use super::adapt::adapt;
use super::word::{Encoder, Word, Words};
use super::{Codebook, Example, Index, MAX_POINTS, Ranking, Settings, balanced, level, validate};
use crate::descriptor::{Descriptor, Features};
use crate::geometry::CLOUD_POINTS;
use crate::{Observer, Result, Stage};

/// The most features that cleaning ranks. Larger sets are sampled, which bounds time and memory.
const MAX_CANDIDATES: usize = 640_000;
/// Room for the projection, and for each word's share of the index.
const FIXED_BYTES: usize = 10_000;
const INDEX_BYTES: usize = 2;

impl Codebook {
    /// Makes a word of every feature, ranks the words of each class and keeps the best.
    pub fn train(
        examples: &[Example],
        class_count: usize,
        settings: &Settings,
        observer: Observer,
    ) -> Result<Self> {
        validate(examples, class_count, settings)?;
        observer.begin(Stage::Clean)?;
        let keypoints: usize = examples.iter().map(|(features, _)| features.keypoints().len()).sum();
        let examples = balanced(examples, MAX_CANDIDATES / keypoints.div_ceil(examples.len()));
        let encoder = Encoder::fit(&examples, settings.descriptor);
        let candidates = Words::new(&examples, &encoder);
        let room =
            settings.codebook_bytes().saturating_sub(FIXED_BYTES) / (encoder.word_bytes() + INDEX_BYTES);
        let order = settings.ranking.order(&candidates, encoder.step(), observer)?;
        let (chosen, mut words) = best_of_each_class(&candidates, &order, settings.keep, room);

        observer.begin(Stage::Index)?;
        let mut vectors = candidates.select(&chosen);
        if settings.descriptor == Descriptor::Compact {
            rerank(&mut words, &adapt(&candidates, &chosen, &mut vectors, class_count, observer)?);
        }
        let (index, order) = Index::build(encoder.dims(), &vectors);
        let words = order.iter().flat_map(|&word| words[word].0).collect();
        let mut counts: Vec<usize> = examples.iter().map(|(features, _)| features.point_count()).collect();
        counts.sort_unstable();
        // Rounded up, since removing strays leaves a few points less than were asked for.
        let points = counts[counts.len() / 2].next_multiple_of(256).clamp(CLOUD_POINTS, MAX_POINTS);
        Ok(Self { encoder, scoring: settings.scoring, class_count, points, index, words })
    }

    /// Adds words for a class, new or known, under the projection and the index that there are. It adds no more than
    /// the largest class has, since a class with more words draws more votes.
    pub fn add_class(&mut self, class: usize, shapes: &[&Features]) -> Result<()> {
        let examples: Vec<Example> = shapes.iter().map(|&features| (features, class)).collect();
        let class_count = self.class_count.max(class.saturating_add(1));
        validate(&examples, class_count, &Settings { descriptor: self.descriptor(), ..Settings::default() })?;
        let candidates = Words::new(&examples, &self.encoder);
        let order = Ranking::Random.order(&candidates, self.encoder.step(), Observer::NONE)?;
        let room = self.words_per_class().into_iter().max().unwrap_or(0);
        let (chosen, added) = best_of_each_class(&candidates, &order, 1.0, room);

        let words: Vec<Word> = (0..self.word_count()).map(|word| self.word(word)).chain(added).collect();
        let (index, order) = self.index.extended(&candidates.select(&chosen));
        self.words = order.iter().flat_map(|&word| words[word].0).collect();
        (self.index, self.class_count) = (index, class_count);
        Ok(())
    }
}

/// Adapting moves the words, so their first ranks no longer tell which to keep.
fn rerank(words: &mut [Word], merits: &[f32]) {
    let mut order: Vec<usize> = (0..words.len()).collect();
    order.sort_by(|&a, &b| words[a].class().cmp(&words[b].class()).then(merits[b].total_cmp(&merits[a])));
    let before = words.to_vec();
    for class in order.chunk_by(|&a, &b| before[a].class() == before[b].class()) {
        for (place, &word) in class.iter().enumerate() {
            words[word] = before[word].ranked(place, class.len());
        }
    }
}

/// The positions and ranked words of the first `keep` of each class in `order`, but about `room` at most.
fn best_of_each_class(
    candidates: &Words,
    order: &[usize],
    keep: f32,
    room: usize,
) -> (Vec<usize>, Vec<Word>) {
    let classes: Vec<&[usize]> =
        order.chunk_by(|&a, &b| candidates.words[a].class() == candidates.words[b].class()).collect();
    let wanted: Vec<usize> =
        classes.iter().map(|class| (class.len() as f32 * keep).ceil() as usize).collect();
    let (mut chosen, mut words) = (Vec::new(), Vec::new());
    for (class, quota) in classes.into_iter().zip(level(&wanted, room)) {
        for (place, &candidate) in class.iter().take(quota).enumerate() {
            chosen.push(candidate);
            words.push(candidates.words[candidate].ranked(place, quota));
        }
    }
    (chosen, words)
}
