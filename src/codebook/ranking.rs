//! Codebook cleaning: how much each feature is worth keeping (the paper's Section 4).

use super::index::{Index, PROBES};
use super::word::Words;
use crate::math::Random;
use crate::{Observer, Result, Stage};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// How many of a feature's nearest neighbours have their score updated.
const NEIGHBOURS: usize = 10;
/// What a margin gained for the wrong class costs, beside one for the right class.
const HARM: f32 = 0.5;
/// Features searched between two progress reports.
const BATCH: usize = 8192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Ranking {
    /// What a word adds to its own class's NBNN score on other shapes, less what it adds on other classes
    #[default]
    Margin,
    /// c_inc: how much nearer than the next neighbour a word is
    Incremental,
    /// c_ka1: how often a word is a neighbour
    Ka1,
    /// c_ka2: that, favouring similar features
    Ka2,
    /// c_ka3: that, favouring unique features
    Ka3,
    /// c_ka4: c_ka1 weighted by the keypoints' distances from their centroids
    Ka4,
    /// c_ka5: c_ka2 weighted likewise
    Ka5,
    /// c_ka6: c_ka3 weighted likewise
    Ka6,
    /// Chance
    Random,
}

/// A word among a query feature's nearest.
struct Activation {
    distance: f32,
    /// The distances of the next neighbour and of the first that is not activated.
    next: f32,
    background: f32,
    /// How much the two keypoints' distances from their centroids differ.
    shift: f32,
    same_class: bool,
}

impl Ranking {
    /// What an activation adds to the word's score.
    fn update(self, &Activation { distance, next, background, shift, same_class }: &Activation) -> f32 {
        match self {
            Self::Margin => (background - distance) * if same_class { 1.0 } else { -HARM },
            Self::Incremental => distance - next,
            Self::Ka1 => 1.0,
            Self::Ka2 => 1.0 / (distance + 1.0),
            Self::Ka3 => distance.exp(),
            Self::Ka4 => shift.exp(),
            Self::Ka5 => shift.exp() / (distance + 1.0),
            Self::Ka6 => shift.exp() * distance.exp(),
            Self::Random => 0.0,
        }
    }

    /// The features' positions, by class and then best first. A unit of their vectors is worth `step`.
    pub(super) fn order(self, features: &Words, step: f32, observer: Observer) -> Result<Vec<usize>> {
        let scores = self.scores(features, step, observer)?;
        let mut order: Vec<usize> = (0..features.len()).collect();
        Random::new(0).shuffle(&mut order);
        let class = |feature: usize| features.words[feature].class();
        order.sort_by(|&a, &b| class(a).cmp(&class(b)).then(scores[b].total_cmp(&scores[a])));
        Ok(order)
    }

    fn scores(self, features: &Words, step: f32, observer: Observer) -> Result<Vec<f32>> {
        let mut scores = vec![0.0; features.len()];
        if self == Self::Random {
            return Ok(scores);
        }
        let (index, order) = Index::build(features.dims, &features.vectors);
        // In the index's order, one query's cells are still in the cache for the next.
        for (batch, queries) in order.chunks(BATCH).enumerate() {
            observer.report(Stage::Clean, batch * BATCH, order.len())?;
            let updates = queries.par_iter().flat_map_iter(|&query| {
                // The paper's rankings count a feature as its own first neighbour.
                let accept = |word: usize| {
                    self != Self::Margin || features.shapes[order[word]] != features.shapes[query]
                };
                let found = index.search(features.vector(query), NEIGHBOURS + 1, PROBES, &accept);
                let distances: Vec<f32> =
                    found.iter().map(|word| (word.squared as f32).sqrt() * step).collect();
                let order = &order;
                (1..found.len()).map(move |next| {
                    let feature = order[found[next - 1].index as usize];
                    let activation = Activation {
                        distance: distances[next - 1],
                        next: distances[next],
                        background: distances[found.len() - 1],
                        shift: (features.reaches[feature] - features.reaches[query]).abs(),
                        same_class: features.words[feature].class() == features.words[query].class(),
                    };
                    (feature, self.update(&activation))
                })
            });
            updates.collect::<Vec<_>>().into_iter().for_each(|(feature, update)| scores[feature] += update);
        }
        Ok(scores)
    }
}
