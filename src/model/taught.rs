//! Classes taught from a few shapes: prototypes in the frozen network's embedding, and words in the codebook.

use crate::geometry::Point;
use crate::learned::Network;
use crate::math::{add_scaled, argmax, sigmoid, softmax};
use crate::pipeline::Request;
use crate::{Error, Model, Observer, Options, Result, Shape};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// How many views make one shape's embedding.
pub(crate) const VIEWS: usize = 4;

/// How much less similar than a class's own examples a shape may be, and still belong.
const REACH_MARGIN: f32 = 0.25;
/// Among taught classes, the log-odds for each unit of similarity and of the votes' score.
const SHARPNESS: f32 = 15.0;
const VOTE_WEIGHT: f32 = 1.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Taught {
    /// The training shapes' mean embedding. Similarities are cosines about it.
    origin: Vec<f32>,
    prototypes: Vec<Prototype>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Prototype {
    class: usize,
    shapes: u32,
    /// Of the shapes' unit embeddings.
    sum: Vec<f32>,
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Prototype {
    fn similarity(&self, direction: &[f32]) -> f32 {
        dot(&self.sum, direction) / dot(&self.sum, &self.sum).sqrt().max(1e-6)
    }

    /// The similarity at which a shape is as likely to belong as not. Varied examples lower it.
    fn reach(&self) -> f32 {
        let count = self.shapes as f32;
        // The mean cosine between two examples, with a belief worth one pair that they are much alike.
        let pairs = count * (count - 1.0);
        let likeness = ((dot(&self.sum, &self.sum) - count + 2.0 * 0.7) / (pairs + 2.0)).clamp(0.05, 1.0);
        let expected = likeness * (count / (1.0 + (count - 1.0) * likeness)).sqrt();
        expected - REACH_MARGIN
    }
}

impl Taught {
    pub fn new(network: &Network, clouds: &[&[Point]]) -> Self {
        let embeddings: Vec<Vec<f32>> =
            clouds.par_iter().map(|points| network.look(points, 0).embedding).collect();
        let mut origin = vec![0.0; network.embedding_width()];
        embeddings.iter().for_each(|embedding| add_scaled(&mut origin, 1.0 / clouds.len() as f32, embedding));
        Self { origin, prototypes: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.prototypes.is_empty()
    }

    pub fn fits(&self, network: &Network, labels: usize) -> bool {
        let sound = |values: &[f32]| {
            values.len() == network.embedding_width() && values.iter().all(|value| value.abs() < 1e9)
        };
        sound(&self.origin)
            && self.prototypes.iter().all(|prototype| prototype.class < labels && sound(&prototype.sum))
    }

    fn direction(&self, embedding: &[f32]) -> Vec<f32> {
        let centred: Vec<f32> =
            embedding.iter().zip(&self.origin).map(|(value, origin)| value - origin).collect();
        let length = dot(&centred, &centred).sqrt().max(1e-6);
        centred.iter().map(|value| value / length).collect()
    }

    fn add(&mut self, class: usize, embedding: &[f32]) {
        let direction = self.direction(embedding);
        match self.prototypes.iter_mut().find(|prototype| prototype.class == class) {
            Some(prototype) => {
                prototype.shapes = prototype.shapes.saturating_add(1);
                add_scaled(&mut prototype.sum, 1.0, &direction);
            }
            None => self.prototypes.push(Prototype { class, shapes: 1, sum: direction }),
        }
    }

    /// Gives the taught classes their share of `probabilities`, and returns the confidence in the new top class.
    /// `votes` are the codebook's scores, if it was asked.
    pub fn claim(
        &self,
        embedding: &[f32],
        votes: Option<&[f32]>,
        probabilities: &mut [f32],
        confidence: f32,
    ) -> f32 {
        let direction = self.direction(embedding);
        let score = |prototype: &Prototype| {
            SHARPNESS * prototype.similarity(&direction)
                + VOTE_WEIGHT * votes.map_or(0.0, |votes| votes[prototype.class])
        };
        let shares = softmax(&self.prototypes.iter().map(score).collect::<Vec<_>>());
        // A built-in class that is itself in doubt gives way sooner.
        let claim = |prototype: &Prototype| {
            sigmoid(20.0 * (prototype.similarity(&direction) - prototype.reach()) - (confidence + 0.02).ln())
        };
        let taken = self.prototypes.iter().map(claim).fold(0.0, f32::max);

        let built_in = argmax(probabilities);
        let trust = confidence / probabilities[built_in];
        let mut chances: Vec<f32> =
            probabilities.iter().map(|probability| (1.0 - taken) * trust * probability).collect();
        probabilities.iter_mut().for_each(|probability| *probability *= 1.0 - taken);
        for (prototype, share) in self.prototypes.iter().zip(shares) {
            probabilities[prototype.class] += taken * share;
            chances[prototype.class] +=
                taken * share * sigmoid(20.0 * (prototype.similarity(&direction) - prototype.reach()));
        }
        chances[argmax(probabilities)].min(1.0)
    }
}

impl Model {
    /// A copy of this model that also knows `label`, from a few shapes. A known label gains them as examples.
    /// Nothing is retrained, so what is taught rests on this model's network.
    pub fn teach(&self, label: &str, shapes: &[Shape]) -> Result<Self> {
        let label = label.trim();
        if label.is_empty() || shapes.is_empty() {
            return Err(Error::Training("teaching needs a label and at least one shape".into()));
        }
        // Without a network there is no embedding, and the codebook's new words do it all.
        let request =
            Request { least_views: VIEWS, verifier: false, ..Request::new(self, &Options::default())? };
        let examine = |shape| self.examine_shape(shape, &request, Observer::NONE);
        let examples = shapes.par_iter().map(examine).collect::<Result<Vec<_>>>()?;

        let mut model = self.clone();
        let class = self.labels().iter().position(|known| known == label).unwrap_or_else(|| {
            model.classes.labels.push(label.to_owned());
            self.labels().len()
        });
        if let Some(taught) = &mut model.taught {
            examples
                .iter()
                .filter_map(|example| example.sighting.as_ref())
                .for_each(|sighting| taught.add(class, &sighting.embedding));
        }
        if let Some(codebook) = &mut model.codebook {
            let features = examples.iter().filter_map(|example| Some(&example.voting.as_ref()?.features));
            codebook.add_class(class, &features.collect::<Vec<_>>())?;
        }
        model.classes.history.push(format!("Taught \"{label}\" from {} shapes.", shapes.len()));
        Ok(model)
    }
}
