//! One template against one scene: propose poses, refine them, and keep those that fit.

use super::align::{align, overlap};
use super::field::Field;
use super::fit::{Fit, Judge};
use super::propose::{Feature, Pose, Proposal, Words};
use super::template::Template;

use crate::Result;
use rayon::prelude::*;

/// Maxima are tried this many at a time, until a whole round finds nothing.
const ROUND: usize = 48;
/// The rough overlap from which a pose is refined.
const MIN_OVERLAP: f32 = 0.35;
/// The fit from which an object counts as found.
const MIN_FIT: f32 = 0.65;

/// The poses at which a template fits. Several may be the same object.
pub(super) fn search(
    template: &Template,
    scene: &Field,
    features: &[Feature],
    report: impl Fn() -> Result<()>,
) -> Result<Vec<(Pose, Fit)>> {
    let aspects = template.fields();
    let Some(words) = Words::new(&aspects) else { return Ok(Vec::new()) };
    let judges: Vec<Judge> = aspects.par_iter().map(|aspect| Judge::new(aspect, aspects.len() > 1)).collect();
    let refine = |proposals: &mut dyn Iterator<Item = Proposal>| {
        let overlaps =
            proposals.map(|proposal| (overlap(&aspects[proposal.aspect], scene, &proposal.pose), proposal));
        let (_, best) = overlaps.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 >= MIN_OVERLAP)?;
        Some(Proposal { pose: align(&aspects[best.aspect], scene, best.pose), ..best })
    };
    let verify = |proposals: &Vec<Proposal>| {
        let mut best = refine(&mut proposals.iter().copied())?;
        if aspects.len() > 1 {
            // One word matches from many sides; the whole pose tells which side the scene shows.
            best = refine(&mut (0..aspects.len()).map(|aspect| Proposal { aspect, ..best }))?;
        }
        let fit = judges[best.aspect].fit(&aspects[best.aspect], &aspects[0], scene, &best.pose);
        (fit.score >= MIN_FIT).then_some((best.pose, fit))
    };
    let mut fits = Vec::new();
    for maxima in words.propose(features).chunks(ROUND) {
        report()?;
        let before = fits.len();
        fits.par_extend(maxima.par_iter().filter_map(verify));
        if fits.len() == before {
            break;
        }
    }
    Ok(fits)
}
