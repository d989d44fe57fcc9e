//! The choices that classifying takes.

use crate::verify::Merge;
use crate::{Model, Result, codebook};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// The network, the codebook and its verifier, each weighed by how far it can be trusted
    Fused,
    /// SHOT features vote, and global verification checks them
    Codebook,
    /// The network alone
    Learned,
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Fused => "fused",
            Self::Codebook => "codebook",
            Self::Learned => "learned",
        })
    }
}

/// How the global classifier's answer joins the votes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Verification {
    /// Not at all
    None,
    /// As a branch of its own, with a learned weight
    Product,
    /// The paper's f_m1
    Fm1,
    /// The paper's f_m2
    Fm2,
    /// The paper's f_m3
    Fm3,
}

/// Which words remain when only part of the codebook is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Selection {
    /// The best by cleaning rank
    #[default]
    Ranked,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// `None` is the best that the model has.
    pub method: Option<Method>,
    /// `None` is the rule that the model was trained with.
    pub verification: Option<Verification>,
    /// The share of the codebook's words that may vote.
    pub keep: f32,
    pub selection: Selection,
}

impl Default for Options {
    fn default() -> Self {
        Self { method: None, verification: None, keep: 1.0, selection: Selection::Ranked }
    }
}

/// [`Options`] settled for one model.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub network: bool,
    pub codebook: bool,
    pub verifier: bool,
    pub merge: Merge,
    pub selection: codebook::Selection,
    /// The network takes at least this many views, and more where it is in doubt, up to `most_views`.
    pub least_views: usize,
    pub most_views: usize,
    /// Runs the branches one after the other, so that the observer can time each.
    pub in_turn: bool,
}

impl Request {
    pub fn new(model: &Model, options: &Options) -> Result<Self> {
        let method = model.method(options.method)?;
        let codebook = method != Method::Learned;
        Ok(Self {
            network: method != Method::Codebook,
            codebook,
            verifier: codebook && options.verification != Some(Verification::None),
            merge: match options.verification {
                None => model.verifier.as_ref().map(|verifier| verifier.rule()).unwrap_or_default(),
                Some(Verification::None | Verification::Product) => Merge::Product,
                Some(Verification::Fm1) => Merge::Fm1,
                Some(Verification::Fm2) => Merge::Fm2,
                Some(Verification::Fm3) => Merge::Fm3,
            },
            selection: match options.selection {
                Selection::Ranked if options.keep < 1.0 => codebook::Selection::Best(options.keep),
                Selection::Random if options.keep < 1.0 => codebook::Selection::Random(options.keep),
                _ => codebook::Selection::All,
            },
            least_views: if model.taught.as_ref().is_some_and(|taught| !taught.is_empty()) {
                crate::model::TAUGHT_VIEWS
            } else {
                1
            },
            most_views: usize::MAX,
            in_turn: false,
        })
    }
}
