//! Choosing among overlapping candidates.

use super::candidates::Candidate;
use super::things::Things;
use crate::geometry::OrientedBox;

/// A candidate that shares more than this of its points with better ones is dropped.
const OVERLAP: f32 = 0.25;

pub(super) struct Choice {
    pub members: Vec<u32>,
    /// An object is known without its legs, and so can win without them. These belong in its box.
    pub legs: Vec<u32>,
}

/// Being one whole object counts more than being of a sure class: otherwise the back of a doubtful chair
/// would be a sure monitor. The weights were checked on rooms of validation shapes.
fn merit(candidate: &Candidate) -> f32 {
    let Candidate { members, sighting, tie, loose } = candidate;
    // The network forgives a table half a chair, so a chair that it is sure of goes first.
    let lead = if sighting.top() > 0.87 { 0.3 } else { 0.0 };
    lead + sighting.whole().ln() + 0.3 * sighting.top().ln() + 0.3 * (members.len() as f32).ln()
        - 2.0 * tie
        - loose
}

/// The points of the likeliest candidates that do not overlap.
pub(super) fn choose(mut candidates: Vec<Candidate>, things: &Things) -> Vec<Choice> {
    candidates.retain(|candidate| candidate.sighting.whole() > 0.4);
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let mut taken = vec![false; things.points.len()];
    let mut chosen = Vec::new();
    for Candidate { mut members, .. } in candidates {
        let size = members.len();
        members.retain(|&member| !taken[member as usize]);
        if (size - members.len()) as f32 <= OVERLAP * size as f32 {
            members.iter().for_each(|&member| taken[member as usize] = true);
            chosen.push(members);
        }
    }
    chosen.into_iter().map(|members| Choice { legs: legs_of(&members, things, &taken), members }).collect()
}

/// The free points under an object's box.
fn legs_of(members: &[u32], things: &Things, taken: &[bool]) -> Vec<u32> {
    let Some(floor) = things.floor else { return Vec::new() };
    let OrientedBox { axes, center, size } = OrientedBox::around(&things.gather(members), Some(floor.normal));
    let is_leg = |&index: &u32| {
        let local = axes.tr_mul(&(things.points[index as usize] - center));
        !taken[index as usize]
            && local.x.abs() < 0.52 * size.x
            && local.y.abs() < 0.52 * size.y
            && (-1.5 * size.z..0.0).contains(&local.z)
    };
    let legs: Vec<u32> = (0..taken.len() as u32).filter(is_leg).collect();
    // Any more would be the table under a cup.
    if 3 * legs.len() < members.len() { legs } else { Vec::new() }
}
