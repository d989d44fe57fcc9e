//! The loss of a few shapes, and its gradient.

use crate::learned::Network;
use crate::learned::graph::{Gradients, Tape};
use crate::learned::input::Input;
use crate::math::{Matrix, log_softmax};

const LABEL_SMOOTHING: f32 = 0.1;

/// Adds the gradient of the summed cross-entropy to `sums`, and returns that loss.
pub(super) fn add_gradient(
    network: &Network,
    mut tape: Tape,
    transposed: &[Matrix],
    batch: &[Vec<Input>],
    targets: &[usize],
    sums: &mut Gradients,
) -> f32 {
    let (embedding, _) = network.embed(&mut tape, batch);
    let [_, logits] = network.classify(&mut tape, embedding);
    let mut gradient = tape.value(logits).clone();
    let mut loss = 0.0;
    for (row, &target) in gradient.iter_rows_mut().zip(targets) {
        let spread = LABEL_SMOOTHING / row.len() as f32;
        for (output, log_probability) in log_softmax(row).into_iter().enumerate() {
            let wanted = spread + if output == target { 1.0 - LABEL_SMOOTHING } else { 0.0 };
            loss -= wanted * log_probability;
            row[output] = log_probability.exp() - wanted;
        }
    }
    tape.backward(gradient, transposed, sums);
    loss
}

pub(super) fn zeros_like(parameters: &[Matrix]) -> Gradients {
    parameters.iter().map(|tensor| Matrix::zeros(tensor.rows, tensor.cols)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;
    use crate::learned::Design;
    use crate::learned::graph::Role;
    use crate::math::{Random, add_scaled};

    /// Steps each tensor along its gradient: the loss must change by the gradient's length times the step.
    #[test]
    fn gradients_match_finite_differences() {
        for design in [Design::Patches, Design::LShotLEsf, Design::ShotEsf] {
            let mut random = Random::new(4);
            let network = Network::new(design, 5, &mut random);
            let cloud = |stretch: f32| {
                (0..200)
                    .map(|_| random.direction().component_mul(&Point::new(stretch, 1.0, 0.5)))
                    .collect::<Vec<_>>()
            };
            let batch = [0.5, 1.0, 2.0].map(cloud).map(|points| network.describe(&points, None));
            let transposed: Vec<Matrix> = network.parameters.iter().map(Matrix::transposed).collect();
            let run = |network: &Network| {
                let mut sums = zeros_like(&network.parameters);
                let tape = Tape::training(&network.parameters, Random::new(0), false);
                (add_gradient(network, tape, &transposed, &batch, &[0, 3, 1], &mut sums), sums)
            };
            for (index, gradient) in run(&network).1.iter().enumerate() {
                let length = gradient.data.iter().map(|value| value * value).sum::<f32>().sqrt();
                // A bias that a later normalisation cancels has no gradient to measure.
                if matches!(network.layout.tensors[index].0, Role::Statistic(_)) || length < 1e-2 {
                    continue;
                }
                let step = 1e-3 / length.max(1.0);
                let [up, down] = [step, -step].map(|step| {
                    let mut moved = network.clone();
                    add_scaled(&mut moved.parameters[index].data, step / length, &gradient.data);
                    run(&moved).0
                });
                let slope = (up - down) / (2.0 * step);
                assert!(
                    (slope - length).abs() < 0.05 * length + 2e-3,
                    "{design:?}, tensor {index}: {slope} against {length}"
                );
            }
        }
    }
}
