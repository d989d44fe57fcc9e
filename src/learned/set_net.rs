//! The second paper's set layer: a histogram whose bins are learned.

use super::graph::{Dense, Groups, Layout, Node, Parameter, Role, Tape};

/// Shared linear maps with batch normalisation, a weighted maximum subtracted between them, and max-pooling.
#[derive(Clone, Debug)]
pub struct SetNet {
    size: usize,
    layers: Vec<Dense>,
    maximum_weights: Vec<Parameter>,
}

impl SetNet {
    /// For sets of `size` rows. `widths` starts with the input's.
    pub fn new(layout: &mut Layout, size: usize, widths: &[usize]) -> Self {
        let layers = widths.windows(2).map(|pair| layout.dense(pair[0], pair[1])).collect();
        let inner = &widths[1..widths.len() - 1];
        Self {
            size,
            layers,
            maximum_weights: inner.iter().map(|&width| layout.tensor(Role::Vector(0.1), 1, width)).collect(),
        }
    }

    /// Gives one row for each set.
    pub fn forward(&self, tape: &mut Tape, input: Node) -> Node {
        let mut set = tape.dense_relu(input, self.layers[0]);
        for (&layer, &weights) in self.layers[1..].iter().zip(&self.maximum_weights) {
            set = tape.subtract_maximum(set, self.size, weights);
            set = tape.dense_relu(set, layer);
        }
        tape.max(set, Groups::Runs(self.size))
    }
}
