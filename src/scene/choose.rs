//! Choosing among overlapping candidates.

use super::candidates::Candidate;

/// A candidate that shares more than this of its points with better ones is dropped.
const OVERLAP: f32 = 0.25;

/// Being one whole object counts more than being of a sure class: otherwise the back of a doubtful chair
/// would be a sure monitor. The weights were checked on rooms of validation shapes.
fn merit(candidate: &Candidate) -> f32 {
    let Candidate { members, sighting, tie, loose } = candidate;
    sighting.whole().ln() + 0.3 * sighting.top().ln() + 0.3 * (members.len() as f32).ln() - 2.0 * tie - loose
}

/// The points of the likeliest candidates that do not overlap.
pub(super) fn choose(mut candidates: Vec<Candidate>, point_count: usize) -> Vec<Vec<u32>> {
    candidates.retain(|candidate| candidate.sighting.whole() > 0.4);
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let mut taken = vec![false; point_count];
    let mut chosen = Vec::new();
    for Candidate { mut members, .. } in candidates {
        let size = members.len();
        members.retain(|&member| !taken[member as usize]);
        if (size - members.len()) as f32 <= OVERLAP * size as f32 {
            members.iter().for_each(|&member| taken[member as usize] = true);
            chosen.push(members);
        }
    }
    chosen
}
