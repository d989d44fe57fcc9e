//! The one callback through which the core reports progress and learns that it should stop.

use crate::{Error, Result};
use rayon::prelude::*;
use serde::Serialize;
use std::ops::ControlFlow;

/// A step of classifying or training.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Stage {
    Read,
    Prepare,
    Normals,
    Describe,
    Search,
    Vote,
    Verify,
    Network,
    Fuse,
    Segment,
    Clean,
    Index,
}

/// `done` of a stage's `total` units are finished. A stage lasts until the next one reports.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Progress {
    pub stage: Stage,
    pub done: usize,
    pub total: usize,
}

/// Hears of progress, always on the calling thread. Returning `Break` cancels the work.
#[derive(Clone, Copy, Default)]
pub struct Observer<'a>(Option<&'a dyn Fn(Progress) -> ControlFlow<()>>);

impl<'a> Observer<'a> {
    pub const NONE: Self = Self(None);

    pub fn new(callback: &'a dyn Fn(Progress) -> ControlFlow<()>) -> Self {
        Self(Some(callback))
    }

    pub(crate) fn begin(self, stage: Stage) -> Result<()> {
        self.report(stage, 0, 1)
    }

    /// Maps in parallel, `round` items at a time, and reports between rounds.
    pub(crate) fn map<T: Sync, U: Send>(
        self,
        stage: Stage,
        items: &[T],
        round: usize,
        work: impl Fn(&T) -> U + Sync,
    ) -> Result<Vec<U>> {
        let mut results = Vec::with_capacity(items.len());
        for round in items.chunks(round) {
            self.report(stage, results.len(), items.len())?;
            results.par_extend(round.par_iter().map(&work));
        }
        Ok(results)
    }

    pub(crate) fn report(self, stage: Stage, done: usize, total: usize) -> Result<()> {
        match self.0.map(|callback| callback(Progress { stage, done, total })) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
