//! A network as a model stores it: a byte for each weight.

use super::branch::Design;
use super::graph::Role;
use super::network::Network;
use crate::math::{Matrix, RoundedMatrix};
use serde::{Deserialize, Serialize};

const MAX_OUTPUTS: usize = 1 << 16;
/// Far above any trained value, and low enough that the forward pass seldom overflows.
const MAX_VALUE: f32 = 1e6;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredNetwork {
    design: Design,
    outputs: usize,
    tensors: Vec<Tensor>,
}

/// Each value is its column's scale times its step. A vector has only the scales.
#[derive(Serialize, Deserialize)]
struct Tensor {
    scales: Vec<f32>,
    #[serde(with = "serde_bytes")]
    steps: Vec<u8>,
}

impl Tensor {
    fn new(matrix: &Matrix) -> Self {
        if matrix.rows == 1 {
            return Self { scales: matrix.data.clone(), steps: Vec::new() };
        }
        let largest = |col: usize| matrix.iter_rows().map(|row| row[col].abs()).fold(1e-20, f32::max);
        // With a short mantissa, 127 steps of a scale are exact, and storing a loaded network changes nothing.
        let scales: Vec<f32> =
            (0..matrix.cols).map(|col| f32::from_bits((largest(col) / 127.0).to_bits() & !0xff)).collect();
        let steps = matrix
            .data
            .iter()
            .zip(scales.iter().cycle())
            .map(|(value, scale)| (value / scale).round() as i8 as u8)
            .collect();
        Self { scales, steps }
    }

    fn restore(&self, (role, rows, cols): (Role, usize, usize)) -> Option<Matrix> {
        let lowest = if role == Role::Statistic(1.0) { 0.0 } else { -MAX_VALUE };
        if self.scales.len() != cols || !self.scales.iter().all(|scale| (lowest..MAX_VALUE).contains(scale)) {
            return None;
        }
        if rows == 1 {
            return Some(Matrix::new(cols, self.scales.clone()));
        }
        let mut data = Vec::with_capacity(self.steps.len());
        for steps in self.steps.chunks(cols) {
            data.extend(steps.iter().zip(&self.scales).map(|(&step, scale)| f32::from(step as i8) * scale));
        }
        (data.len() == rows * cols).then(|| Matrix::new(cols, data))
    }
}

impl From<Network> for StoredNetwork {
    fn from(network: Network) -> Self {
        Self {
            design: network.design,
            outputs: network.outputs(),
            tensors: network.parameters.iter().map(Tensor::new).collect(),
        }
    }
}

impl TryFrom<StoredNetwork> for Network {
    type Error = &'static str;

    fn try_from(stored: StoredNetwork) -> Result<Self, Self::Error> {
        const MISFIT: &str = "the network's weights do not fit its design";
        let mut network = Self::without_parameters(stored.design, stored.outputs);
        if !(1..MAX_OUTPUTS).contains(&stored.outputs) || stored.tensors.len() != network.layout.tensors.len()
        {
            return Err(MISFIT);
        }
        let tensors = stored.tensors.iter().zip(&network.layout.tensors);
        network.parameters =
            tensors.map(|(tensor, &shape)| tensor.restore(shape)).collect::<Option<_>>().ok_or(MISFIT)?;
        let rounded =
            |tensor: &Tensor| RoundedMatrix::new(bytemuck::cast_slice(&tensor.steps), &tensor.scales);
        network.rounded = stored.tensors.iter().map(rounded).collect();
        Ok(network)
    }
}

impl Network {
    /// The network as it will be after saving and loading. `None` if training has diverged.
    pub fn rounded(self) -> Option<Self> {
        StoredNetwork::from(self).try_into().ok()
    }
}
