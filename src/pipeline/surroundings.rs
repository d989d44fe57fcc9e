//! Lifting an object off its floor. Geometry proposes planes, and the network decides: a table's top
//! is as flat as a floor, but only one of them leaves an object behind when it goes.

use super::{Evidence, Request, Sighting};
use crate::geometry::{CLOUD_POINTS, Cloud, Placement, Plane, Point, Position, centroid, components, sample};
use crate::learned::Nuisance;
use crate::math::Random;
use crate::{Model, Observer, Result, Shape, Stage};

/// Enough for four views. A floor can hold nearly all the points, so lifting starts from many more.
pub(crate) const POOL_POINTS: usize = 4 * CLOUD_POINTS;
const LIFTING_POINTS: usize = 32 * CLOUD_POINTS;
/// A floor and two walls.
const MOST_PLANES: usize = 3;
/// In RMS radii.
const PLANE_TOLERANCE: f32 = 0.03;
const NEAR_LINK: f32 = 0.18;
const FAR_LINK: f32 = 0.8;
const FEWEST_POINTS: usize = 48;

#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    /// A sample of what was left out, as dense as the object's own.
    pub points: Vec<Position>,
    pub share: f32,
    /// Whether several objects stood there.
    pub crowded: bool,
}

/// Part of the points, and what the network makes of it.
struct Attempt {
    kept: Vec<Position>,
    sighting: Sighting,
}

impl Attempt {
    /// An object is the aim, but a scene without its floor is progress too.
    fn merit(&self) -> f32 {
        self.sighting.whole()
            + 0.4 * self.sighting.chance_of(Nuisance::Crowd)
            + 0.2 * self.sighting.chance_of(Nuisance::Supported)
    }
}

impl Model {
    /// Examines a shape, without its floor, walls and neighbours if it has any.
    pub(crate) fn examine_shape(
        &self,
        shape: &Shape,
        request: &Request,
        observer: Observer,
    ) -> Result<Evidence> {
        observer.begin(Stage::Prepare)?;
        let mut evidence = self.examine(&sample(shape, POOL_POINTS)?, request, observer)?;
        let Some(sighting) = evidence.sighting.clone().filter(|sighting| {
            sighting.chance_of(Nuisance::Supported) + sighting.chance_of(Nuisance::Crowd) > 0.4
        }) else {
            return Ok(evidence);
        };
        observer.begin(Stage::Segment)?;
        let all = sample(shape, LIFTING_POINTS)?;
        let (kept, crowded) = self.lift(Attempt { kept: all.clone(), sighting }, request);
        if kept.len() < all.len() {
            evidence = self.examine(&kept, request, observer)?;
            // `kept` is in the order of `all`, so one walk finds the rest.
            let mut kept_points = kept.iter().peekable();
            let rest = all.iter().filter(|point| kept_points.next_if_eq(point).is_none());
            evidence.surroundings.points = rest.take(POOL_POINTS).copied().collect();
            evidence.surroundings.share = 1.0 - kept.len() as f32 / all.len() as f32;
        }
        evidence.surroundings.crowded = crowded;
        Ok(evidence)
    }

    /// The points of the main object, and whether it stood among others.
    fn lift(&self, start: Attempt, request: &Request) -> (Vec<Position>, bool) {
        let request = Request { least_views: 2, most_views: 2, ..*request };
        let attempt = |kept: Vec<Position>| {
            let cloud = Cloud::new(&kept[..kept.len().min(CLOUD_POINTS)])
                .ok()
                .filter(|_| kept.len() >= FEWEST_POINTS)?;
            Some(Attempt { sighting: self.sight(&cloud, &kept, &request)?, kept })
        };
        let better = |a: &Attempt, b: &Attempt| a.merit().total_cmp(&b.merit());
        let mut tried = vec![start];
        while let Some(last) =
            tried.last().filter(|last| tried.len() <= MOST_PLANES && last.sighting.whole() < 0.8)
        {
            let Some(next) = without_each_plane(&last.kept).into_iter().filter_map(attempt).max_by(better)
            else {
                break;
            };
            tried.push(next);
        }
        // Each cut has to earn its place.
        let earned = |index: usize| tried[index].merit() - 0.1 * index as f32;
        let best = (0..tried.len()).max_by(|&a, &b| earned(a).total_cmp(&earned(b))).unwrap_or(0);
        let best = tried.swap_remove(best);
        // The network can take far-flung things for one, so those are parted whatever it says.
        let is_whole = best.sighting.whole() > 0.6;
        let (piece, share) = largest_piece(&best.kept, if is_whole { FAR_LINK } else { NEAR_LINK });
        let crowded = is_whole
            || best.sighting.chance_of(Nuisance::Crowd) + best.sighting.chance_of(Nuisance::Supported) > 0.5;
        let is_better =
            |piece: &Attempt| if is_whole { share < 0.98 } else { piece.merit() > best.merit() + 0.1 };
        match attempt(piece).filter(is_better) {
            Some(piece) => (piece.kept, crowded && share < 0.8),
            None => (best.kept, crowded && !is_whole),
        }
    }
}

/// For each of the largest planes with nearly everything on one side, the points on that side.
fn without_each_plane(positions: &[Position]) -> Vec<Vec<Position>> {
    let Ok(Cloud { placement, mut points, .. }) =
        Cloud::new(&positions[..positions.len().min(2 * CLOUD_POINTS)])
    else {
        return Vec::new();
    };
    let all = points.clone();
    let mut random = Random::new(0);
    let mut remainders = Vec::new();
    for _ in 0..MOST_PLANES {
        let Some(plane) = Plane::largest(&points, PLANE_TOLERANCE, &mut random) else { break };
        let before = points.len();
        points.retain(|point| !plane.holds(point));
        let above = all.iter().filter(|point| plane.height(point) > plane.thickness).count();
        let below = all.iter().filter(|point| plane.height(point) < -plane.thickness).count();
        if 10 * (before - points.len()) > all.len() && 4 * below <= above {
            remainders.push(
                positions
                    .iter()
                    .filter(|position| plane.height(&placement.normalise(position)) > plane.thickness)
                    .copied()
                    .collect(),
            );
        }
    }
    remainders
}

/// The largest connected piece, and its share of the points.
fn largest_piece(positions: &[Position], link: f32) -> (Vec<Position>, f32) {
    let positions = &positions[..positions.len().min(POOL_POINTS)];
    let points: Vec<Point> = Placement::of(positions).normalise_all(positions);
    let link = link * (CLOUD_POINTS as f32 / points.len() as f32).sqrt().max(0.7);
    // A scan is aimed at its object, so of two large pieces the more central one wins.
    let appeal = |group: &Vec<u32>| {
        group.len() as f32
            / (1.0 + centroid(&group.iter().map(|&i| points[i as usize]).collect::<Vec<_>>()).norm())
    };
    let mut piece = components(&points, link)
        .into_iter()
        .max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
        .unwrap_or_default();
    piece.sort_unstable();
    (piece.iter().map(|&i| positions[i as usize]).collect(), piece.len() as f32 / points.len() as f32)
}
