//! Fusion that adapts: how far to trust each branch on this input, and how likely the answer is to be right.

mod confidence;
mod descend;
mod gate;

use crate::math::{argmax, log_softmax};
use confidence::Calibration;
use gate::Gate;
use serde::{Deserialize, Serialize};

/// No single branch can rule a class out by more than this.
const LOG_FLOOR: f32 = -14.0;

/// What one branch makes of a shape.
#[derive(Clone, Debug)]
pub struct Opinion {
    /// The logarithm of each class's probability.
    pub logs: Vec<f32>,
    /// The branch's own sign of how familiar the shape is: a logarithm, higher for more.
    pub familiarity: f32,
}

impl Opinion {
    pub fn new(scores: &[f32], familiarity: f32) -> Self {
        // `max` also turns the NaN of an overflow into the floor.
        Self {
            logs: log_softmax(scores).iter().map(|log| log.max(LOG_FLOOR)).collect(),
            familiarity: familiarity.max(LOG_FLOOR),
        }
    }
}

pub const NETWORK: usize = 0;
pub const LOCAL: usize = 1;
pub const GLOBAL: usize = 2;
const BRANCHES: usize = 3;

/// The opinions of the network, the codebook's votes and the verifier, as far as they were asked.
pub type Opinions = [Option<Opinion>; BRANCHES];

/// The sets of branches that a method can ask.
const PANELS: [[bool; BRANCHES]; 5] = [
    [true, true, true],
    [true, true, false],
    [true, false, false],
    [false, true, true],
    [false, true, false],
];

/// A held-out shape. One of no known class has `None`.
pub struct Trial {
    pub opinions: Opinions,
    pub class: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub probabilities: Vec<f32>,
    /// The probability that the likeliest class is right.
    pub confidence: f32,
    pub weights: [f32; BRANCHES],
}

/// A constant, then each branch's top probability and familiarity.
type Cues = [f32; 1 + 2 * BRANCHES];

fn raw_cues(opinions: &Opinions) -> Cues {
    let mut cues = Cues::default();
    for (cues, opinion) in cues[1..].chunks_mut(2).zip(opinions) {
        if let Some(Opinion { logs, familiarity }) = opinion {
            cues.copy_from_slice(&[logs[argmax(logs)].exp(), *familiarity]);
        }
    }
    cues
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Panel {
    cue_means: Cues,
    /// 0 for a cue that did not vary.
    cue_scales: Cues,
    gate: Gate,
    calibration: Calibration,
}

impl Panel {
    fn fit(asked: [bool; BRANCHES], trials: &[Trial]) -> Self {
        let heard = |trial: &Trial| -> Opinions {
            std::array::from_fn(|branch| trial.opinions[branch].clone().filter(|_| asked[branch]))
        };
        let trials: Vec<(Opinions, Option<usize>)> = trials
            .iter()
            .map(|trial| (heard(trial), trial.class))
            .filter(|(opinions, _)| panel_of(opinions) == asked)
            .collect();
        let raw: Vec<Cues> = trials.iter().map(|(opinions, _)| raw_cues(opinions)).collect();
        let mean =
            |value: &dyn Fn(&Cues) -> f32| raw.iter().map(value).sum::<f32>() / raw.len().max(1) as f32;
        let cue_means: Cues = std::array::from_fn(|i| mean(&|cues| cues[i]));
        let deviations: Cues = std::array::from_fn(|i| mean(&|cues| (cues[i] - cue_means[i]).powi(2)).sqrt());
        let cue_scales =
            deviations.map(|deviation| if deviation > 1e-4 { 1.0 / deviation.max(0.05) } else { 0.0 });
        let mut panel =
            Self { cue_means, cue_scales, gate: Gate::prior(asked), calibration: Calibration::PRIOR };

        let known =
            trials.iter().filter_map(|(opinions, class)| Some((opinions, panel.cues(opinions), (*class)?)));
        panel.gate = panel.gate.clone().fit(&known.collect::<Vec<_>>());
        let outcomes = trials.iter().map(|(opinions, class)| {
            let cues = panel.cues(opinions);
            let (probabilities, _) = panel.gate.mix(opinions, &cues);
            (Calibration::signs(opinions, &cues, &probabilities), *class == Some(argmax(&probabilities)))
        });
        panel.calibration = Calibration::fit(&outcomes.collect::<Vec<_>>());
        panel
    }

    /// Clamped, so that an input unlike any trial cannot push a weight to an extreme.
    fn cues(&self, opinions: &Opinions) -> Cues {
        let raw = raw_cues(opinions);
        std::array::from_fn(|i| {
            if i == 0 { 1.0 } else { ((raw[i] - self.cue_means[i]) * self.cue_scales[i]).clamp(-4.0, 4.0) }
        })
    }
}

fn panel_of(opinions: &Opinions) -> [bool; BRANCHES] {
    opinions.each_ref().map(Option::is_some)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fusion([Panel; PANELS.len()]);

impl Fusion {
    /// Learns from shapes that no branch was fitted to. The fewer they are, the nearer it stays to fixed weights.
    pub fn fit(trials: &[Trial]) -> Self {
        Self(PANELS.map(|asked| Panel::fit(asked, trials)))
    }

    /// `opinions` must be a method's: the verifier is never asked without the codebook.
    pub fn judge(&self, opinions: &Opinions) -> Verdict {
        let panel = &self.0
            [PANELS.iter().position(|&asked| asked == panel_of(opinions)).expect("every method has a panel")];
        let cues = panel.cues(opinions);
        let (probabilities, weights) = panel.gate.mix(opinions, &cues);
        let confidence = panel.calibration.confidence(&Calibration::signs(opinions, &cues, &probabilities));
        Verdict { probabilities, confidence, weights }
    }

    pub fn is_sound(&self) -> bool {
        let mut values = self
            .0
            .iter()
            .flat_map(|panel| {
                [&panel.cue_means, &panel.cue_scales, panel.gate.0.as_flattened(), &panel.calibration.0]
            })
            .flatten();
        values.all(|value| value.abs() < 1e4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    /// The codebook is the better branch on familiar shapes, and guesses on the others.
    fn trials(seed: u64) -> Vec<Trial> {
        let mut random = Random::new(seed);
        let trial = |index: usize| {
            let (class, familiar) = (random.index(5), index.is_multiple_of(2));
            let mut opinion = |skill: f32, familiarity| {
                let scores: Vec<f32> =
                    (0..5).map(|i| 2.0 * (random.normal() + if i == class { skill } else { 0.0 })).collect();
                Some(Opinion::new(&scores, familiarity))
            };
            let local = if familiar { opinion(3.0, 0.0) } else { opinion(0.0, -1.0) };
            Trial { opinions: [opinion(1.8, 0.0), local, None], class: Some(class) }
        };
        (0..2000).map(trial).collect()
    }

    #[test]
    fn trusts_a_branch_only_where_it_is_good_and_knows_how_often_it_is_right() {
        let fusion = Fusion::fit(&trials(1));
        let fresh = trials(2);
        let verdicts: Vec<Verdict> = fresh.iter().map(|trial| fusion.judge(&trial.opinions)).collect();
        let half_mean = |start: usize, value: &dyn Fn(usize) -> f32| {
            (start..2000).step_by(2).map(value).sum::<f32>() / 1000.0
        };
        assert!(
            half_mean(0, &|i| verdicts[i].weights[LOCAL])
                > 5.0 * half_mean(1, &|i| verdicts[i].weights[LOCAL])
        );
        for (start, better) in [(0, LOCAL), (1, NETWORK)] {
            let hit = |i: usize, scores: &[f32]| f32::from(fresh[i].class == Some(argmax(scores)));
            let fused = half_mean(start, &|i| hit(i, &verdicts[i].probabilities));
            assert!(
                fused
                    > half_mean(start, &|i| hit(i, &fresh[i].opinions[better].as_ref().unwrap().logs)) - 0.01
            );
            assert!((half_mean(start, &|i| verdicts[i].confidence) - fused).abs() < 0.04);
        }
    }
}
