//! A weighted product of the branches' probabilities, with weights that follow the cues.

use super::descend::descend;
use super::{BRANCHES, Cues, Opinions};
use crate::math::{add_scaled, softmax};
use serde::{Deserialize, Serialize};

/// Of the network, the votes and the verifier, before any trial.
const PRIOR_WEIGHTS: [f32; BRANCHES] = [1.0, 0.8, 1.0];

/// How many trials' worth of belief holds a branch's usual weight, and each cue's effect, at the prior.
const WEIGHT_STIFFNESS: f32 = 8.0;
const CUE_STIFFNESS: f32 = 40.0;

/// Each branch's weight is the exponential of its row times the cues.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Gate(pub [Cues; BRANCHES]);

impl Gate {
    pub fn prior(asked: [bool; BRANCHES]) -> Self {
        let scale = (asked.iter().filter(|&&asked| asked).count() as f32).sqrt();
        Self(
            PRIOR_WEIGHTS
                .map(|weight| std::array::from_fn(|i| if i == 0 { (weight / scale).ln() } else { 0.0 })),
        )
    }

    fn from_values(values: &[f32]) -> Self {
        Self(std::array::from_fn(|branch| values.as_chunks().0[branch]))
    }

    /// The fused probabilities, and the weights behind them.
    pub fn mix(&self, opinions: &Opinions, cues: &Cues) -> (Vec<f32>, [f32; BRANCHES]) {
        let mut scores = Vec::new();
        let mut weights = [0.0; BRANCHES];
        for (branch, opinion) in opinions.iter().enumerate() {
            let Some(opinion) = opinion else { continue };
            weights[branch] = self.0[branch].iter().zip(cues).map(|(a, b)| a * b).sum::<f32>().min(4.0).exp();
            scores.resize(opinion.logs.len(), 0.0);
            add_scaled(&mut scores, weights[branch], &opinion.logs);
        }
        (softmax(&scores), weights)
    }

    /// Minimises the cross-entropy of the trials' classes.
    pub fn fit(self, trials: &[(&Opinions, Cues, usize)]) -> Self {
        let width = self.0[0].len();
        let stiffness =
            |index: usize| if index.is_multiple_of(width) { WEIGHT_STIFFNESS } else { CUE_STIFFNESS };
        Self::from_values(&descend(self.0.as_flattened(), stiffness, |values, gradient| {
            let gate = Self::from_values(values);
            for (opinions, cues, class) in trials {
                let (probabilities, weights) = gate.mix(opinions, cues);
                for ((opinion, weight), gradient) in
                    opinions.iter().zip(weights).zip(gradient.chunks_mut(width))
                {
                    let Some(opinion) = opinion else { continue };
                    let expected: f32 = probabilities.iter().zip(&opinion.logs).map(|(a, b)| a * b).sum();
                    add_scaled(gradient, weight * (expected - opinion.logs[*class]), cues);
                }
            }
        }))
    }
}
