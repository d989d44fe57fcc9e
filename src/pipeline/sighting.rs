//! The network's answer, from one view or several.

use crate::learned::{Look, Nuisance, Winner};
use crate::math::{add_scaled, softmax};

#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    /// Both are means over the views.
    pub logits: Vec<f32>,
    pub embedding: Vec<f32>,
    /// Of the first view.
    pub winners: Vec<Winner>,
    classes: usize,
}

impl Sighting {
    pub fn mean(looks: &[Look], classes: usize) -> Self {
        let mean = |values: fn(&Look) -> &[f32]| {
            let present: Vec<&[f32]> = looks.iter().map(values).filter(|values| !values.is_empty()).collect();
            let mut mean = vec![0.0; present[0].len()];
            present.iter().for_each(|values| add_scaled(&mut mean, 1.0 / present.len() as f32, values));
            mean
        };
        Self {
            logits: mean(|look| &look.logits),
            embedding: mean(|look| &look.embedding),
            winners: looks[0].winners.clone(),
            classes,
        }
    }

    pub fn class_logits(&self) -> &[f32] {
        &self.logits[..self.classes]
    }

    /// The probability that the cloud is an object of one of the classes.
    pub fn known(&self) -> f32 {
        softmax(&self.logits)[..self.classes].iter().sum()
    }

    /// The probability of the likeliest output.
    pub fn top(&self) -> f32 {
        softmax(&self.logits).into_iter().fold(0.0, f32::max)
    }

    pub fn chance_of(&self, nuisance: Nuisance) -> f32 {
        softmax(&self.logits)[nuisance.output(self.classes)]
    }

    /// The probability that the cloud is one whole object, of any kind.
    pub fn whole(&self) -> f32 {
        1.0 - Nuisance::ALL.map(|nuisance| self.chance_of(nuisance)).iter().sum::<f32>()
    }
}
