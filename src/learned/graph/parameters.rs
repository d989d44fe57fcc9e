//! Which tensors a network has, and how they start.

use crate::math::{Matrix, Random};

/// A tensor's place in the network's list.
pub type Parameter = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Inputs by outputs.
    Weights,
    /// Like `Weights`, for the classifier on top.
    Head,
    /// One row, which starts at this value.
    Vector(f32),
    /// One row of batch statistics, averaged rather than learned.
    Statistic(f32),
}

#[derive(Clone, Copy, Debug)]
pub struct Norm {
    pub gain: Parameter,
    pub bias: Parameter,
    pub mean: Parameter,
    pub variance: Parameter,
}

/// A linear map shared by all rows, then batch normalisation.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    pub weights: Parameter,
    pub norm: Norm,
}

/// Lists tensors as layers ask for them.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub tensors: Vec<(Role, usize, usize)>,
}

impl Layout {
    pub fn tensor(&mut self, role: Role, rows: usize, cols: usize) -> Parameter {
        self.tensors.push((role, rows, cols));
        self.tensors.len() - 1
    }

    pub fn dense(&mut self, inputs: usize, outputs: usize) -> Dense {
        self.dense_with_gain(inputs, outputs, 1.0)
    }

    /// A residual branch starts faint, so that a deep network starts as a shallow one.
    pub fn residual(&mut self, inputs: usize, outputs: usize) -> Dense {
        self.dense_with_gain(inputs, outputs, 0.3)
    }

    fn dense_with_gain(&mut self, inputs: usize, outputs: usize, gain: f32) -> Dense {
        let weights = self.tensor(Role::Weights, inputs, outputs);
        let roles = [Role::Vector(gain), Role::Vector(0.0), Role::Statistic(0.0), Role::Statistic(1.0)];
        let [gain, bias, mean, variance] = roles.map(|role| self.tensor(role, 1, outputs));
        Dense { weights, norm: Norm { gain, bias, mean, variance } }
    }

    pub fn initialise(&self, random: &mut Random) -> Vec<Matrix> {
        let tensor = |&(role, rows, cols): &(Role, usize, usize)| {
            let values = (0..rows * cols).map(|_| match role {
                Role::Weights | Role::Head => 0.7 * random.normal() / (rows as f32).sqrt(),
                Role::Vector(value) | Role::Statistic(value) => value,
            });
            Matrix::new(cols, values.collect())
        };
        self.tensors.iter().map(tensor).collect()
    }
}
