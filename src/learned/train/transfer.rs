//! Starting from a trained network, with new classes.

use super::course::{Course, Nuisance};
use crate::learned::Network;
use crate::learned::network::HIDDEN;
use crate::math::{Matrix, add_scaled};
use rayon::prelude::*;

/// How many shapes of each class place its first weights.
const PROTOTYPE_SHAPES: usize = 16;
/// The logit that a class's typical shape starts with.
const PROTOTYPE_LOGIT: f32 = 5.0;

impl Network {
    /// This network's features under an output layer for `course`. Each class starts at the mean of its
    /// shapes, which already classifies well, and the nuisances keep what they had learned.
    pub fn transferred(&self, own_classes: usize, course: &Course) -> Self {
        let mean_of = |output: usize| {
            let clouds: Vec<_> = course.plain_clouds(output).take(PROTOTYPE_SHAPES).collect();
            let mut mean = vec![0.0; HIDDEN];
            clouds.iter().for_each(|points| {
                add_scaled(&mut mean, 1.0 / clouds.len() as f32, &self.look(points, 0).hidden)
            });
            mean
        };
        let mut weights =
            Matrix::new(HIDDEN, (0..course.outputs()).into_par_iter().flat_map_iter(mean_of).collect());
        for row in weights.iter_rows_mut() {
            let squared_length = row.iter().map(|value| value * value).sum::<f32>().max(1e-6);
            row.iter_mut().for_each(|value| *value *= PROTOTYPE_LOGIT / squared_length);
        }
        let mut biases = Matrix::zeros(1, course.outputs());
        let (old_weights, old_biases) =
            (self.parameters[self.output[0]].transposed(), &self.parameters[self.output[1]]);
        for nuisance in Nuisance::ALL {
            let (old, new) = (nuisance.output(own_classes), nuisance.output(course.classes()));
            weights.row_mut(new).copy_from_slice(old_weights.row(old));
            biases.data[new] = old_biases.data[old];
        }
        let mut network = Self::without_parameters(self.design, course.outputs());
        network.parameters = self.parameters.clone();
        network.parameters[network.output[0]] = weights.transposed();
        network.parameters[network.output[1]] = biases;
        network
    }
}
