//! The network's answer, with second opinions where the first leaves doubt.

use super::Request;
use crate::geometry::{CLOUD_POINTS, Cloud, Position};
use crate::learned::{Look, Network, Nuisance, Winner};
use crate::math::{add_scaled, softmax};
use rayon::prelude::*;

/// How many views to take while the top probability is under each bar. With label smoothing it seldom passes 0.9.
const SECOND_OPINIONS: [(usize, f32); 2] = [(4, 0.85), (8, 0.65)];
/// Most scans in training are this sparse, so a dense real one that baffles the network can be clear when thinned.
const SPARSE_POINTS: usize = 450;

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
        let look = |view: usize, most_points: usize| {
            let part = view % (pool.len() / CLOUD_POINTS).max(1);
            let fresh =
                (part > 0).then(|| Cloud::new(&pool[part * CLOUD_POINTS..][..CLOUD_POINTS]).ok()).flatten();
            let points = &fresh.as_ref().unwrap_or(cloud).points;
            network.look(&points[..points.len().min(most_points)], view)
        };
        let looks_at = |views: std::ops::Range<usize>, most_points| {
            views.into_par_iter().map(move |view| look(view, most_points))
        };
        let mut looks = vec![look(0, CLOUD_POINTS)];
        for (views, enough) in SECOND_OPINIONS {
            let wanted =
                if Self::mean(&looks, classes).top() < enough { views.min(request.most_views) } else { 1 };
            looks.par_extend(looks_at(looks.len()..wanted.max(request.least_views), CLOUD_POINTS));
        }
        let dense = Self::mean(&looks, classes);
        if dense.top() < SECOND_OPINIONS[1].1 && request.most_views > 2 && pool.len() > CLOUD_POINTS {
            let sparse = Self::mean(&looks_at(0..4, SPARSE_POINTS).collect::<Vec<_>>(), classes);
            if sparse.top() > dense.top() + 0.2 {
                return Self { logits: sparse.logits, ..dense };
            }
        }
        dense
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
