//! Finding several objects in one cloud, whatever its units.

mod candidates;
mod clusters;
mod contacts;
mod located;
mod structure;
mod survey;

use crate::geometry::{OrientedBox, Placement, Plane, Point, Position, centroid};
use crate::math::argmax;
use crate::pipeline::{POOL_POINTS, Request};
use crate::{Method, Model, Observer, Options, Result, Shape, Stage, Verification};
use candidates::Candidate;
use serde::Serialize;
use survey::{Survey, one_per_cell};

/// In the scene's RMS radii. It grows until at most this many points stand in the scene.
const FINEST_CELL: f32 = 0.005;
const MOST_POINTS: usize = 24_000;
/// Two answers that share more than this of the smaller one's points are one.
const OVERLAP: f32 = 0.25;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scene {
    /// By falling confidence.
    pub objects: Vec<Object>,
}

/// All positions and lengths are in the file's own coordinates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(rename = "FoundObject"))]
pub struct Object {
    pub label: String,
    /// The probability that the label is right.
    pub confidence: f32,
    /// The centroid.
    pub center: [f64; 3],
    /// The box's extents along its axes.
    pub size: [f64; 3],
    /// The rows of a rotation whose columns are the box's axes.
    pub rotation: [[f64; 3]; 3],
    pub box_center: [f64; 3],
    /// For a model that keeps scale: the rows of the 3x4 matrix that takes the training scan into the scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pose: Option<[[f64; 4]; 3]>,
    /// A sample of the object's points.
    #[serde(skip)]
    pub points: Vec<[f64; 3]>,
}

/// What is left of a scene without its floor and walls.
struct Things {
    /// Shuffled and evenly spread.
    points: Vec<Point>,
    floor: Option<Plane>,
}

impl Things {
    fn new(points: &[Point], structure: &[Plane]) -> Self {
        let mut points: Vec<Point> = points
            .iter()
            .filter(|point| structure.iter().all(|plane| !structure::covers(plane, point)))
            .copied()
            .collect();
        let mut cell = FINEST_CELL;
        loop {
            points = one_per_cell(&points, cell);
            if points.len() <= MOST_POINTS {
                return Self { floor: structure::floor(structure, &points), points };
            }
            cell *= (points.len() as f32 / MOST_POINTS as f32).sqrt().max(1.15);
        }
    }

    fn gather(&self, members: &[u32]) -> Vec<Point> {
        members.iter().map(|&member| self.points[member as usize]).collect()
    }

    fn positions(&self, members: &[u32]) -> Vec<Position> {
        members.iter().take(POOL_POINTS).map(|&member| self.points[member as usize].cast()).collect()
    }
}

impl Model {
    /// Finds the objects in a scene. Walls, floors and clutter get no label.
    /// A model from [`Self::keeping_scale`] finds only its own scans, at their true size.
    pub fn find_objects(&self, shape: &Shape, options: &Options, observer: Observer) -> Result<Scene> {
        if let Some(locator) = &self.locator {
            return self.locate(locator, shape, observer);
        }
        let verification = options.verification.or(Some(Verification::Fm3));
        let request = Request {
            least_views: 4,
            most_views: 4,
            ..Request::new(self, &Options { verification, ..*options })?
        };
        // Only the network tells an object from half of one, or from two.
        self.method(Some(Method::Learned)).map_err(|_| crate::Error::NoScenes)?;
        observer.begin(Stage::Prepare)?;
        let Survey { placement, points } = Survey::new(shape)?;
        observer.begin(Stage::Segment)?;
        let things = Things::new(&points, &structure::find_structure(&points));
        let chosen = choose(
            self.candidates(&things, &Request { network: true, ..request }, observer)?,
            things.points.len(),
        );
        let verify = |members: &Vec<u32>| self.verify(&things, members, &placement, &request);
        let mut objects: Vec<Object> =
            observer.map(Stage::Verify, &chosen, 16, verify)?.into_iter().flatten().collect();

        // A lone object has large flat sides too, and losing them leaves one big stump or nothing.
        let is_big = |object: &Object| Position::from(object.size).norm() > 2.0 * placement.scale;
        if objects.len() <= 1 || objects.iter().any(is_big) {
            let alone = Things { points, floor: None };
            let whole = self.verify(
                &alone,
                &(0..alone.points.len() as u32).collect::<Vec<_>>(),
                &placement,
                &request,
            );
            objects = whole.filter(|whole| whole.confidence > 0.75).map_or(objects, |whole| vec![whole]);
        }
        objects.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        Ok(Scene { objects })
    }

    /// Asks every branch about one candidate.
    fn verify(
        &self,
        things: &Things,
        members: &[u32],
        placement: &Placement,
        request: &Request,
    ) -> Option<Object> {
        let evidence = self.examine(&things.positions(members), request, Observer::NONE).ok()?;
        let verdict = self.judge(&evidence, request);
        if verdict.confidence < crate::tune("ACCEPT", 0.45) {
            return None;
        }
        let points = things.gather(members);
        let OrientedBox { axes, center, size } =
            OrientedBox::around(&points, things.floor.map(|floor| floor.normal));
        Some(Object {
            label: self.labels()[argmax(&verdict.probabilities)].clone(),
            confidence: verdict.confidence,
            center: placement.to_file(&centroid(&points)).into(),
            size: (size.cast() * placement.scale).into(),
            rotation: axes.transpose().cast().into(),
            box_center: placement.to_file(&center).into(),
            pose: None,
            points: points.iter().take(POOL_POINTS).map(|point| placement.to_file(point).into()).collect(),
        })
    }
}

/// Takes the likeliest candidates that do not overlap. Being one whole object counts, not being of a sure class:
/// otherwise the back of a doubtful chair would be a sure monitor.
fn choose(mut candidates: Vec<Candidate>, point_count: usize) -> Vec<Vec<u32>> {
    let merit = |candidate: &Candidate| {
        let top = crate::math::softmax(&candidate.sighting.logits).into_iter().fold(0.0, f32::max);
        candidate.sighting.whole().ln() + crate::tune("TOP", 0.3) * top.ln()
            - crate::tune("TIE", 2.0) * candidate.tie
            - crate::tune("LOOSE", 1.0) * candidate.loose
            + crate::tune("SIZE", 0.3) * (candidate.members.len() as f32).ln()
    };
    candidates.retain(|candidate| candidate.sighting.whole() > crate::tune("WHOLE", 0.4));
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
