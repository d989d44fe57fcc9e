//! Whether a placed template is really there.

use super::field::Field;
use super::propose::Pose;
use super::views::{TELLING, views};
use crate::geometry::{Point, radius};

/// In cells: how far along its surface and how far off it a point may be from another that it matches.
const ALONG: f32 = 1.5;
const OFF: f32 = 0.5;
/// The least cosine between normals that face the same way.
pub(super) const PARALLEL: f32 = 0.7;
/// Scene surface within this distance that runs alongside the template, and is not on it, speaks against the pose.
const MARGIN: f32 = 4.0;
/// How many confirming points one such point undoes. Seen from a new side, a single view's surface rightly goes on.
const PENALTY: f32 = 1.5;
const ALL_ROUND_PENALTY: f32 = 3.0;
/// Of a scan with many aspects one has to fit nearly as it is: only views that show this share of it count.
const NEARLY_ALL: f32 = 0.85;
/// Depth cameras lose a surface whose normal has a smaller cosine with the line of sight.
const GRAZING: f32 = 0.25;

pub(super) struct Fit {
    /// The share of the template that the scene confirms, less the share of surface that contradicts it.
    pub score: f32,
    /// The scene points that lie on the template.
    pub explained: Vec<usize>,
}

pub(super) struct Judge {
    views: Vec<View>,
    penalty: f32,
}

/// Points of the template, with weights that sum to 1.
type View = Vec<(usize, f32)>;

impl Judge {
    /// `all_round` says that the template is one of a scan's many aspects.
    pub fn new(template: &Field, all_round: bool) -> Self {
        let (share, penalty) = if all_round { (NEARLY_ALL, ALL_ROUND_PENALTY) } else { (TELLING, PENALTY) };
        let views = views(&template.points, share, |visible, camera| {
            let mut visible = visible.into_iter().peekable();
            let seen = (0..template.points.len())
                .filter(|&point| visible.next_if_eq(&template.points[point]).is_some());
            seen.filter(|&point| template.normals[point].dot(&camera).abs() > GRAZING).collect()
        });
        // A point counts less the more others face its way, so that a wall does not confirm most of a box.
        let alike =
            |normal: &Point| template.normals.iter().filter(|other| other.dot(normal).abs() > 0.9).count();
        let rarities: Vec<f32> =
            template.normals.iter().map(|normal| (alike(normal).max(1) as f32).recip()).collect();
        let weigh = |view: &Vec<usize>| {
            let total: f32 = view.iter().map(|&point| rarities[point]).sum();
            view.iter().map(|&point| (point, rarities[point] / total)).collect()
        };
        Self { views: views.iter().map(weigh).collect(), penalty }
    }

    /// The fit from the view that suits the scene best. `template` is an aspect of `whole`, whose other parts may show too.
    pub fn fit(&self, template: &Field, whole: &Field, scene: &Field, pose: &Pose) -> Fit {
        let confirm = |(point, normal): (&Point, &Point)| {
            let placed = pose.rotation * point + pose.translation.vector;
            contact(scene, placed, pose.rotation * normal).is_some_and(|(_, on)| on)
        };
        let confirmed: Vec<bool> = template.points.iter().zip(&template.normals).map(confirm).collect();

        // For each template point, the scene points nearest to it that lie on it, and those that only run alongside.
        let mut tallies = vec![[0.0f32; 2]; template.points.len()];
        let mut explained = Vec::new();
        for index in
            scene.tree.within(pose.translation.vector, radius(&template.points, Point::zeros()) + MARGIN)
        {
            let point = pose.inverse_transform_vector(&(scene.points[index] - pose.translation.vector));
            let normal = pose.inverse_transform_vector(&scene.normals[index]);
            match contact(template, point, normal) {
                Some((nearest, true)) => {
                    tallies[nearest][0] += 1.0;
                    explained.push(index);
                }
                Some((nearest, false)) if !contact(whole, point, normal).is_some_and(|(_, on)| on) => {
                    tallies[nearest][1] += 1.0
                }
                _ => {}
            }
        }
        let score = |view: &View| {
            let [on, beside] =
                [0, 1].map(|kind| view.iter().map(|&(point, _)| tallies[point][kind]).sum::<f32>());
            let coverage: f32 =
                view.iter().filter(|&&(point, _)| confirmed[point]).map(|&(_, weight)| weight).sum();
            coverage - self.penalty * beside / on.max(1.0)
        };
        Fit { score: self.views.iter().map(score).fold(0.0, f32::max), explained }
    }
}

/// The nearest point of `surface` if it is within the margin and parallel, and whether `point` lies on it.
fn contact(surface: &Field, point: Point, normal: Point) -> Option<(usize, bool)> {
    let (nearest, squared) = surface.tree.nearest_within(point, MARGIN)?;
    let theirs = surface.normals[nearest];
    let off = (point - surface.points[nearest]).dot(&theirs).abs();
    let on = squared < ALONG * ALONG && off < OFF;
    (off < ALONG && theirs.dot(&normal).abs() > PARALLEL).then_some((nearest, on))
}
