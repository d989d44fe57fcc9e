//! Classifying: shape, prepared cloud, each branch's evidence, fused verdict.

mod classification;
mod evidence;
mod options;
mod sighting;
mod surroundings;
mod trace;
mod viewer;
mod views;

pub use classification::{Classification, Hypothesis, LeftOut};
pub(crate) use evidence::{Evidence, Voting};
pub(crate) use options::Request;
pub use options::{Method, Options, Selection, Verification};
pub(crate) use sighting::Sighting;
pub(crate) use surroundings::{POOL_POINTS, Surroundings};
pub use trace::*;

use crate::{Model, Observer, Result, Shape, Stage};

impl Model {
    /// Says what a shape is.
    pub fn classify(&self, shape: &Shape, options: &Options, observer: Observer) -> Result<Classification> {
        let request = Request::new(self, options)?;
        let evidence = self.examine_shape(shape, &request, observer)?;
        observer.begin(Stage::Fuse)?;
        Ok(Classification::new(self.labels(), shape, &evidence, &self.judge(&evidence, &request)))
    }

    /// The same answer as [`Self::classify`], with what every stage computed on the way.
    pub fn explain(
        &self,
        shape: &Shape,
        options: &Options,
        observer: Observer,
    ) -> Result<(Classification, Trace)> {
        let request = Request { in_turn: true, ..Request::new(self, options)? };
        let evidence = self.examine_shape(shape, &request, observer)?;
        observer.begin(Stage::Fuse)?;
        let verdict = self.judge(&evidence, &request);
        Ok((
            Classification::new(self.labels(), shape, &evidence, &verdict),
            Trace::new(self, &evidence, &request, &verdict),
        ))
    }

    /// Classifies several scans of one object together. They need not be registered; positions are the first one's.
    pub fn classify_views(
        &self,
        views: &[Shape],
        options: &Options,
        observer: Observer,
    ) -> Result<Classification> {
        let request = Request::new(self, options)?;
        let examined = views
            .iter()
            .map(|view| self.examine_shape(view, &request, observer))
            .collect::<Result<Vec<_>>>()?;
        let evidence = self.pool_views(examined)?;
        Ok(Classification::new(self.labels(), &views[0], &evidence, &self.judge(&evidence, &request)))
    }
}
