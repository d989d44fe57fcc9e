//! The network's answer, with second opinions where the first leaves doubt.

use super::Request;
use crate::geometry::{CLOUD_POINTS, Cloud, Position};
use crate::learned::{Look, Network, Nuisance, Winner};
use crate::math::{add_scaled, softmax};
use rayon::prelude::*;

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
    /// `pool` is the sample that `cloud` is the start of. Later views take fresh points from it if it has any.
    pub fn new(
        network: &Network,
        classes: usize,
        cloud: &Cloud,
        pool: &[Position],
        request: &Request,
    ) -> Self {
        let look = |view: usize| {
            let part = view % (pool.len() / CLOUD_POINTS).max(1);
            let fresh =
                (part > 0).then(|| Cloud::new(&pool[part * CLOUD_POINTS..][..CLOUD_POINTS]).ok()).flatten();
            network.look(&fresh.as_ref().unwrap_or(cloud).points, view)
        };
        let mut looks = vec![look(0)];
        // With label smoothing, 0.9 is as sure as the network gets.
        for (views, enough) in [(4, crate::tune("SURE1", 0.85)), (16, crate::tune("SURE2", 0.65))] {
            let top = softmax(&Self::mean(&looks, classes).logits).into_iter().fold(0.0, f32::max);
            let wanted =
                if top < enough { views.min(request.most_views) } else { 1 }.max(request.least_views);
            looks.par_extend((looks.len()..wanted).into_par_iter().map(look));
        }
        Self::mean(&looks, classes)
    }

    pub fn mean(looks: &[Look], classes: usize) -> Self {
        let mean = |values: fn(&Look) -> &[f32]| {
            let mut mean = vec![0.0; values(&looks[0]).len()];
            looks.iter().for_each(|look| add_scaled(&mut mean, 1.0 / looks.len() as f32, values(look)));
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

    pub fn chance_of(&self, nuisance: Nuisance) -> f32 {
        softmax(&self.logits)[nuisance.output(self.classes)]
    }

    /// The probability that the cloud is one whole object, of any kind.
    pub fn whole(&self) -> f32 {
        1.0 - Nuisance::ALL.map(|nuisance| self.chance_of(nuisance)).iter().sum::<f32>()
    }
}
