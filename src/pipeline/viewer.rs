//! Showing a cloud to the network: once, and again in other frames where that leaves doubt.

use super::{Request, Sighting};
use crate::geometry::{CLOUD_POINTS, Cloud, Position};
use crate::learned::{Look, Network};
use crate::math::argmax;
use rayon::prelude::*;
use std::ops::Range;

/// How many views to take while the top probability is under each bar. With label smoothing it seldom passes 0.9.
const SECOND_OPINIONS: [(usize, f32); 3] = [(3, 0.85), (5, 0.7), (9, 0.6)];
/// The bar for an answer that the codebook gives too.
const SECONDED: f32 = 0.6;
/// Most scans in training are this sparse, so a dense real one that baffles the network can be clear when thinned.
const SPARSE_POINTS: usize = 450;

pub(super) struct Viewer<'a> {
    pub network: &'a Network,
    /// It takes every other view.
    pub partner: Option<&'a Network>,
    pub classes: usize,
    pub cloud: &'a Cloud,
    /// The sample that `cloud` is the start of. Later views take fresh points from it if it has any.
    pub pool: &'a [Position],
    pub request: &'a Request,
}

impl Viewer<'_> {
    pub fn first_looks(&self) -> Vec<Look> {
        self.looks(0..self.request.least_views, CLOUD_POINTS)
    }

    /// Adds views until the network is sure, or agrees with the class that is `seconded`.
    pub fn settle(&self, mut looks: Vec<Look>, seconded: Option<usize>) -> Sighting {
        let mut dense = Sighting::mean(&looks, self.classes);
        for (views, sure) in SECOND_OPINIONS {
            if dense.top() >= if seconded == Some(argmax(&dense.logits)) { SECONDED } else { sure } {
                return dense;
            }
            looks.extend(self.looks(looks.len()..views.min(self.request.most_views), CLOUD_POINTS));
            dense = Sighting::mean(&looks, self.classes);
        }
        if dense.top() < SECONDED && self.request.most_views > 2 && self.pool.len() > CLOUD_POINTS {
            let sparse = Sighting::mean(&self.looks(0..4, SPARSE_POINTS), self.classes);
            if sparse.top() > dense.top() + 0.2 {
                dense.logits = sparse.logits;
            }
        }
        dense
    }

    fn looks(&self, views: Range<usize>, most_points: usize) -> Vec<Look> {
        let look = |view: usize| {
            let part = view % (self.pool.len() / CLOUD_POINTS).max(1);
            let fresh =
                (part > 0).then(|| Cloud::new(&self.pool[part * CLOUD_POINTS..][..CLOUD_POINTS]).ok());
            let points = &fresh.as_ref().and_then(Option::as_ref).unwrap_or(self.cloud).points;
            let points = &points[..points.len().min(most_points)];
            match self.partner.filter(|_| view % 2 == 1) {
                // Its embedding lies in another space than the one that classes are taught in.
                Some(partner) => Look { embedding: Vec::new(), ..partner.look(points, view) },
                None => self.network.look(points, view),
            }
        };
        views.into_par_iter().map(look).collect()
    }
}
