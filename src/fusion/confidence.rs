//! The probability that the top class is right, by logistic regression. A shape of no known class is never right.

use super::descend::descend;
use super::{Cues, NETWORK, Opinions};
use crate::math::{add_scaled, argmax, sigmoid};
use serde::{Deserialize, Serialize};

const STIFFNESS: f32 = 6.0;

/// The top class's log-odds, the network's log-probability that the shape is of any class, and the gate's cues.
pub(super) type Signs = [f32; 2 + size_of::<Cues>() / size_of::<f32>()];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Calibration(pub Signs);

impl Calibration {
    /// With no trials, the fused probability is believed, less the chance that the shape is of no class.
    pub const PRIOR: Self = Self([0.8, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    pub fn signs(opinions: &Opinions, cues: &Cues, probabilities: &[f32]) -> Signs {
        let top = probabilities[argmax(probabilities)];
        let mut signs = Signs::default();
        signs[0] = ((top + 2e-3) / (1.0 - top + 2e-3)).ln();
        signs[1] = opinions[NETWORK].as_ref().map_or(0.0, |network| network.familiarity);
        signs[2..].copy_from_slice(cues);
        signs
    }

    pub fn confidence(&self, signs: &Signs) -> f32 {
        predict(&self.0, signs)
    }

    pub fn fit(outcomes: &[(Signs, bool)]) -> Self {
        let values = descend(
            &Self::PRIOR.0,
            |_| STIFFNESS,
            |values, gradient| {
                for (signs, right) in outcomes {
                    add_scaled(gradient, predict(values, signs) - f32::from(*right), signs);
                }
            },
        );
        Self(std::array::from_fn(|i| values[i]))
    }
}

fn predict(values: &[f32], signs: &Signs) -> f32 {
    sigmoid(values.iter().zip(signs).map(|(a, b)| a * b).sum())
}
