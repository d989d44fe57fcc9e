//! The branches that a network can have, each from a cloud to one row of features, and the designs that join them.

use super::graph::{Layout, Node, Tape};
use super::input::Input;
use super::l_esf::{self, PAIR_FEATURES, PAIRS, TRIANGLE_FEATURES, TRIANGLES};
use super::l_shot::{self, KEYPOINTS, PLACE_FEATURES, SUPPORT_FEATURES, SUPPORT_POINTS};
use super::patch_net::PatchNet;
use super::patches::describe_patches;
use super::set_net::SetNet;
use crate::descriptor::{ESF_LEN, SHOT_LEN};
use crate::geometry::{Point, Surface};
use crate::math::Random;
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;

/// The default network, or a row of the second paper's Table I. Models store the position in this list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Design {
    #[default]
    Patches,
    ShotPointNet,
    Esf,
    ShotEsf,
    LEsf,
    LShotLEsfPairs,
    LShotLEsf,
}

#[derive(Clone, Debug)]
pub(super) enum Branch {
    Patches(PatchNet),
    Shots(SetNet),
    Esf,
    Pairs(SetNet),
    Triangles(SetNet),
    Neighbourhoods([SetNet; 2]),
}

impl Design {
    /// The branches, each with the width of its row.
    pub(super) fn branches(self, layout: &mut Layout) -> Vec<(Branch, usize)> {
        type Make = fn(&mut Layout) -> (Branch, usize);
        let patches: Make = |layout| (Branch::Patches(PatchNet::new(layout)), PatchNet::WIDTH);
        let shots: Make =
            |layout| (Branch::Shots(SetNet::new(layout, KEYPOINTS, &[SHOT_LEN, 128, 128, 128, 256])), 256);
        let esf: Make = |_| (Branch::Esf, ESF_LEN);
        let pairs: Make =
            |layout| (Branch::Pairs(SetNet::new(layout, PAIRS, &[PAIR_FEATURES, 16, 32, 32, 128])), 128);
        let triangles: Make = |layout| {
            (Branch::Triangles(SetNet::new(layout, TRIANGLES, &[TRIANGLE_FEATURES, 16, 16, 32, 64])), 64)
        };
        let neighbourhoods: Make = |layout| {
            let each = SetNet::new(layout, SUPPORT_POINTS, &[SUPPORT_FEATURES, 32, 64]);
            let all = SetNet::new(layout, KEYPOINTS, &[64 + PLACE_FEATURES, 128, 128, 128, 256]);
            (Branch::Neighbourhoods([each, all]), 256)
        };
        let chosen = match self {
            Self::Patches => vec![patches],
            Self::ShotPointNet => vec![shots],
            Self::Esf => vec![esf],
            Self::ShotEsf => vec![shots, esf],
            Self::LEsf => vec![pairs, triangles],
            Self::LShotLEsfPairs => vec![neighbourhoods, pairs],
            Self::LShotLEsf => vec![neighbourhoods, pairs, triangles],
        };
        chosen.iter().map(|make| make(layout)).collect()
    }
}

/// Each branch's input for one normalised cloud. Without `jitter`, always the same one.
pub(super) fn describe(branches: &[Branch], points: &[Point], mut jitter: Option<&mut Random>) -> Vec<Input> {
    let surface = LazyCell::new(|| Surface::new(points));
    let random = &mut Random::new(jitter.as_mut().map_or(0, |random| random.seed()));
    let input = |branch: &Branch| match branch {
        Branch::Patches(_) => describe_patches(points, jitter.as_deref_mut()),
        Branch::Shots(_) => l_shot::describe_shots(&surface, random),
        Branch::Esf => l_esf::describe_esf(&surface),
        Branch::Pairs(_) => l_esf::describe_pairs(&surface, random),
        Branch::Triangles(_) => l_esf::describe_triangles(&surface, random),
        Branch::Neighbourhoods(_) => l_shot::describe_neighbourhoods(&surface, random),
    };
    branches.iter().map(input).collect()
}

impl Branch {
    /// Returns one row for each shape, and the last max-pooling that led to it.
    pub(super) fn forward(&self, tape: &mut Tape, batch: &[&Input]) -> (Node, Node) {
        let table =
            |tape: &mut Tape, index: usize| tape.input(batch.iter().map(|input| &input.tables[index]));
        let row = match self {
            Self::Patches(net) => return net.forward(tape, batch),
            Self::Esf => table(tape, 0),
            Self::Shots(net) | Self::Pairs(net) | Self::Triangles(net) => {
                let set = table(tape, 0);
                net.forward(tape, set)
            }
            Self::Neighbourhoods([each, all]) => {
                let (neighbours, places) = (table(tape, 0), table(tape, 1));
                let descriptors = each.forward(tape, neighbours);
                let set = tape.concat(descriptors, places);
                all.forward(tape, set)
            }
        };
        (row, row)
    }

    /// How many points stand behind each pooled row.
    pub(super) fn corners(&self) -> usize {
        match self {
            Self::Pairs(_) => 2,
            Self::Triangles(_) => 3,
            _ => 1,
        }
    }
}
