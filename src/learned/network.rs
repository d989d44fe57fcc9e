//! A network: its branches, and the two layers that classify what they pool.

use super::branch::{Branch, Design, describe};
use super::graph::{Groups, Layout, Node, Parameter, Role, Tape};
use super::input::Input;
use super::stored::StoredNetwork;
use crate::geometry::Point;
use crate::math::{Matrix, Random, RoundedMatrix};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const HIDDEN: usize = 256;
const DROPOUT: f32 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredNetwork", try_from = "StoredNetwork")]
pub struct Network {
    pub(super) design: Design,
    pub(super) layout: Layout,
    branches: Vec<Branch>,
    /// Weights and bias.
    hidden: [Parameter; 2],
    pub(super) output: [Parameter; 2],
    pub(super) parameters: Vec<Matrix>,
    /// The same as they were stored, which is quicker to multiply by. Empty while they are being trained.
    pub(super) rounded: Vec<Option<RoundedMatrix>>,
}

/// What the network makes of one view of a cloud.
#[derive(Clone, Debug)]
pub struct Look {
    pub logits: Vec<f32>,
    /// What the branches pooled.
    pub embedding: Vec<f32>,
    /// The hidden layer, which the logits are a linear map of.
    pub hidden: Vec<f32>,
    pub winners: Vec<Winner>,
}

/// A patch, pair or triangle that won a max-pooling.
#[derive(Clone, Debug)]
pub struct Winner {
    /// One, two or three indices into the cloud.
    pub corners: Vec<u32>,
    /// How many channels it won.
    pub channels: usize,
}

impl Network {
    pub fn new(design: Design, outputs: usize, random: &mut Random) -> Self {
        let mut network = Self::without_parameters(design, outputs);
        network.parameters = network.layout.initialise(random);
        network
    }

    pub(super) fn without_parameters(design: Design, outputs: usize) -> Self {
        let mut layout = Layout::default();
        let (branches, widths): (Vec<Branch>, Vec<usize>) = design.branches(&mut layout).into_iter().unzip();
        let [hidden, output] = [(widths.iter().sum(), HIDDEN), (HIDDEN, outputs)].map(|(rows, cols)| {
            [layout.tensor(Role::Head, rows, cols), layout.tensor(Role::Vector(0.0), 1, cols)]
        });
        Self { design, layout, branches, hidden, output, parameters: Vec::new(), rounded: Vec::new() }
    }

    pub fn design(&self) -> Design {
        self.design
    }

    pub fn outputs(&self) -> usize {
        self.parameters[self.output[1]].cols
    }

    pub fn embedding_width(&self) -> usize {
        self.parameters[self.hidden[0]].rows
    }

    pub(super) fn describe(&self, points: &[Point], jitter: Option<&mut Random>) -> Vec<Input> {
        describe(&self.branches, points, jitter)
    }

    /// Returns the embedding, one row for each shape, and each branch's last max-pooling.
    pub(super) fn embed(&self, tape: &mut Tape, batch: &[Vec<Input>]) -> (Node, Vec<Node>) {
        let forward = |(index, branch): (usize, &Branch)| {
            branch.forward(tape, &batch.iter().map(|inputs| &inputs[index]).collect::<Vec<_>>())
        };
        let (rows, poolings): (Vec<Node>, Vec<Node>) = self.branches.iter().enumerate().map(forward).unzip();
        (rows[1..].iter().fold(rows[0], |joined, &row| tape.concat(joined, row)), poolings)
    }

    /// Returns the hidden layer and the logits.
    pub(super) fn classify(&self, tape: &mut Tape, embedding: Node) -> [Node; 2] {
        let layer = |tape: &mut Tape, input, [weights, bias]: [Parameter; 2]| {
            let input = tape.dropout(input, DROPOUT);
            let mapped = tape.linear(input, weights);
            tape.bias(mapped, bias)
        };
        let hidden = layer(tape, embedding, self.hidden);
        let hidden = tape.relu(hidden);
        [hidden, layer(tape, hidden, self.output)]
    }

    /// Looks at a normalised cloud. View 0 is the plain one; each other samples and frames it a little differently.
    pub fn look(&self, points: &[Point], view: usize) -> Look {
        let batch = [self.describe(points, (view > 0).then(|| Random::stream(0, view)).as_mut())];
        let mut tape = Tape::inferring(&self.parameters, &self.rounded);
        let (embedding, poolings) = self.embed(&mut tape, &batch);
        let mut winners = Vec::new();
        for ((branch, input), pooling) in self.branches.iter().zip(&batch[0]).zip(poolings) {
            let mut won = BTreeMap::new();
            // A channel that nothing activated has a winner in name only.
            for (&row, _) in
                tape.winners(pooling).iter().zip(&tape.value(pooling).data).filter(|(_, value)| **value > 0.0)
            {
                *won.entry(row as usize).or_insert(0) += 1;
            }
            let corners = |row: usize| input.sources[row * branch.corners()..][..branch.corners()].to_vec();
            winners.extend(won.into_iter().map(|(row, channels)| Winner { corners: corners(row), channels }));
        }
        let [hidden, logits] = self.classify(&mut tape, embedding);
        let [logits, embedding, hidden] =
            [logits, embedding, hidden].map(|node| tape.value(node).data.clone());
        Look { logits, embedding, hidden, winners }
    }

    /// The logits of several scans of one object, with no registration: the max-pooling goes on across them.
    pub fn pool(&self, embeddings: &[&[f32]]) -> Vec<f32> {
        let mut tape = Tape::inferring(&self.parameters, &self.rounded);
        let rows = tape.input([&Matrix::new(self.embedding_width(), embeddings.concat())]);
        let pooled = tape.max(rows, Groups::Runs(embeddings.len()));
        let [_, logits] = self.classify(&mut tape, pooled);
        tape.value(logits).data.clone()
    }
}
