//! Parting neighbours that touch along a whole side, by upright cuts where the least is joined.

use super::contacts::Contacts;
use super::things::Things;
use crate::geometry::OrientedBox;

const PLACES: usize = 48;
/// Each side of a cut has at least this share of the points.
const LEAST_SHARE: f32 = 0.12;

/// Both sides of the two cheapest cuts along each level axis of the group's box.
pub(super) fn cut_upright(things: &Things, contacts: &Contacts, members: &[u32]) -> Vec<Vec<u32>> {
    let Some(floor) = things.floor else { return Vec::new() };
    let OrientedBox { axes, center, size } = OrientedBox::around(&things.gather(members), Some(floor.normal));
    let mut sides = Vec::new();
    for axis in 0..2 {
        let place = |index: u32| {
            let along = axes.column(axis).dot(&(things.points[index as usize] - center)) / size[axis] + 0.5;
            ((along * PLACES as f32) as usize).min(PLACES - 1)
        };
        // Cut `i` lies just before place `i`.
        let (mut crossing, mut counts) = ([0; PLACES], [0; PLACES]);
        for &member in members {
            counts[place(member)] += 1;
            for &other in &contacts.0[member as usize] {
                let (a, b) = (place(member), place(other));
                (a.min(b) + 1..=a.max(b)).for_each(|cut| crossing[cut] += 1);
            }
        }
        let share_before = |cut: usize| counts[..cut].iter().sum::<usize>() as f32 / members.len() as f32;
        let mut cuts: Vec<usize> = (1..PLACES)
            .filter(|&cut| (LEAST_SHARE..1.0 - LEAST_SHARE).contains(&share_before(cut)))
            .collect();
        for _ in 0..2 {
            let Some(&best) = cuts.iter().min_by_key(|&&cut| crossing[cut]) else { break };
            cuts.retain(|cut| cut.abs_diff(best) > PLACES / 12);
            let (before, after): (Vec<u32>, Vec<u32>) =
                members.iter().partition(|&&member| place(member) < best);
            sides.extend([before, after]);
        }
    }
    sides
}
