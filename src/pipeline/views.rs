//! Pooling the evidence of several views of one object.

use super::{Evidence, Voting};
use crate::math::add_scaled;
use crate::{Error, Model, Result};

impl Model {
    /// The first view's evidence, with every view's say in its scores.
    pub(super) fn pool_views(&self, mut views: Vec<Evidence>) -> Result<Evidence> {
        let mean = |values: &dyn Fn(&Evidence) -> Option<&[f32]>| {
            let mut mean = vec![0.0; values(views.first()?)?.len()];
            views
                .iter()
                .filter_map(values)
                .for_each(|values| add_scaled(&mut mean, 1.0 / views.len() as f32, values));
            Some(mean)
        };
        let logits = mean(&|view| Some(&view.sighting.as_ref()?.logits));
        let scores = mean(&|view| Some(&view.voting.as_ref()?.ballot.scores));
        let global = mean(&|view| view.voting.as_ref()?.global.as_deref());
        let embeddings: Vec<&[f32]> =
            views.iter().filter_map(|view| Some(view.sighting.as_ref()?.embedding.as_slice())).collect();
        let pooled =
            self.network.as_ref().filter(|_| embeddings.len() > 1).map(|network| network.pool(&embeddings));

        views.truncate(1);
        let mut first = views.pop().ok_or(Error::Degenerate("there are no views of it"))?;
        if let (Some(sighting), Some(logits), Some(pooled)) = (&mut first.sighting, logits, pooled) {
            sighting.logits = logits.iter().zip(pooled).map(|(mean, pooled)| (mean + pooled) / 2.0).collect();
        }
        if let (Some(Voting { ballot, global: own, .. }), Some(scores)) = (&mut first.voting, scores) {
            (ballot.scores, *own) = (scores, global);
        }
        Ok(first)
    }
}
