//! The answer for one shape.

use super::Evidence;
use crate::fusion::Verdict;
use crate::geometry::Point;
use crate::{Shape, scene::is_a_room};
use serde::Serialize;

/// Below this confidence an answer is unsure.
const SURE: f32 = 0.75;
const ROOM_VERTICES: usize = 20_000;
const HYPOTHESES: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Classification {
    /// The best guess, even when `unsure`.
    pub label: String,
    /// The probability that `label` is right.
    pub confidence: f32,
    pub unsure: bool,
    /// By falling score. The first one's label is `label`.
    pub hypotheses: Vec<Hypothesis>,
    pub left_out: LeftOut,
    /// Whether the file seems to hold several objects, which [`Model::find_objects`](crate::Model::find_objects) is for.
    pub looks_like_scene: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Hypothesis {
    pub label: String,
    /// The probability of this class, if the shape is of any known one.
    pub score: f32,
    /// Where this class's votes put the object's centroid, in the file's coordinates. Without votes, the points' centroid.
    pub center: [f64; 3],
}

/// Shares of the sampled points that were removed before classifying.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct LeftOut {
    pub strays: f32,
    /// The floor or table under the object, walls and neighbours.
    pub support: f32,
}

impl Classification {
    pub(super) fn new(labels: &[String], shape: &Shape, evidence: &Evidence, verdict: &Verdict) -> Self {
        let Evidence { cloud, voting, surroundings, .. } = evidence;
        let mut ranked: Vec<usize> = (0..labels.len()).collect();
        ranked.sort_by(|&a, &b| verdict.probabilities[b].total_cmp(&verdict.probabilities[a]));
        let hypothesis = |&class: &usize| Hypothesis {
            label: labels[class].clone(),
            score: verdict.probabilities[class],
            center: cloud
                .placement
                .to_file(&voting.as_ref().map_or(Point::zeros(), |voting| voting.ballot.center(class)))
                .into(),
        };
        let strays = cloud.strays.len() as f32 / (cloud.strays.len() + cloud.points.len()) as f32;
        // The network takes a closed room for a box of some kind, though never surely.
        let may_be_room = verdict.confidence < SURE && shape.vertices().len() >= ROOM_VERTICES;
        Self {
            label: labels[ranked[0]].clone(),
            confidence: verdict.confidence,
            unsure: verdict.confidence < SURE,
            hypotheses: ranked.iter().take(HYPOTHESES).map(hypothesis).collect(),
            left_out: LeftOut { strays: strays * (1.0 - surroundings.share), support: surroundings.share },
            looks_like_scene: surroundings.crowded || (may_be_room && is_a_room(shape)),
        }
    }
}
