//! Finding several objects in one cloud, whatever its units.

mod candidates;
mod choose;
mod clusters;
mod contacts;
mod cuts;
mod located;
mod structure;
mod survey;
mod things;

use crate::geometry::{OrientedBox, Placement, Position, centroid};
use crate::math::argmax;
use crate::pipeline::{POOL_POINTS, Request};
use crate::{Method, Model, Observer, Options, Result, Shape, Stage, Verification};
use choose::{Choice, choose};
use serde::Serialize;
use structure::find_structure;
pub(crate) use structure::is_a_room;
use survey::Survey;
use things::Things;

const SAMPLED_POINTS: usize = 150_000;
/// A largest plane with this share of the surface is surely a floor or a wall.
const CLEAR_STRUCTURE: f32 = 0.25;
/// The confidence that an object needs. One that stands on nothing, has few points or is tied to its surroundings is more often clutter.
const CONFIDENCE: f32 = 0.45;
const CONFIDENCE_IF_ODD: f32 = 0.9;
const CONFIDENCE_IF_TIED: f32 = 0.8;
const FEW_POINTS: usize = 200;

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
            most_views: 8,
            ..Request::new(self, &Options { verification, ..*options })?
        };
        // Only the network tells an object from half of one, or from two.
        self.method(Some(Method::Learned)).map_err(|_| crate::Error::NoScenes)?;
        observer.begin(Stage::Prepare)?;
        let Survey { placement, points } = Survey::new(shape, SAMPLED_POINTS)?;
        observer.begin(Stage::Segment)?;
        let structure = find_structure(&points);
        let is_slight = structure.first().is_some_and(|largest| largest.share < CLEAR_STRUCTURE);
        let (mut objects, _) =
            self.search(Things::new(&points, structure), &placement, &request, observer)?;
        if is_slight {
            // With no floor, the objects' own flat sides pass for one. Then they explain the scene better whole.
            let (whole, shares) =
                self.search(Things::new(&points, Vec::new()), &placement, &request, observer)?;
            let (total, largest) = (shares.iter().sum::<f32>(), shares.iter().copied().fold(0.0, f32::max));
            // A closed room passes for one big box.
            if total > 0.5 && largest < 0.88 * total {
                objects = whole;
            }
        }

        // A lone object has large flat sides too, and losing them leaves one big stump or nothing.
        let is_big = |object: &Object| Position::from(object.size).norm() > 2.0 * placement.scale;
        if objects.len() <= 1 || objects.iter().any(is_big) {
            let all = Choice { members: (0..points.len() as u32).collect(), legs: Vec::new(), tie: 0.0 };
            let whole = self.verify(&Things { points, ..Things::default() }, &all, &placement, &request);
            objects = whole
                .filter(|whole| whole.confidence > CONFIDENCE_IF_ODD)
                .map_or(objects, |whole| vec![whole]);
        }
        objects.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        Ok(Scene { objects })
    }

    /// The objects among the things, and the share of the points that each holds.
    fn search(
        &self,
        mut things: Things,
        placement: &Placement,
        request: &Request,
        observer: Observer,
    ) -> Result<(Vec<Object>, Vec<f32>)> {
        let mut candidates =
            self.candidates(&mut things, &Request { network: true, ..*request }, observer)?;
        candidates.retain(|candidate| candidate.sighting.whole() > 0.4);
        let (mut objects, mut shares, mut settled) = (Vec::new(), Vec::new(), Vec::new());
        for least_confidence in [CONFIDENCE, CONFIDENCE_IF_ODD, CONFIDENCE_IF_ODD] {
            let chosen = choose(&mut candidates, &settled, &things);
            let verify = |choice: &Choice| self.verify(&things, choice, placement, request);
            for (object, choice) in observer.map(Stage::Verify, &chosen, 16, verify)?.into_iter().zip(chosen)
            {
                if let Some(object) = object.filter(|object| object.confidence >= least_confidence) {
                    objects.push(object);
                    shares.push(choice.members.len() as f32 / things.points.len() as f32);
                    settled.extend(choice.members);
                }
            }
            // A group that failed may be several objects, so the clearest of those that it beat get their turn.
            candidates
                .retain(|candidate| candidate.sighting.top() > 0.7 && candidate.members.len() >= FEW_POINTS);
        }
        Ok((objects, shares))
    }

    /// Asks every branch about one candidate.
    fn verify(
        &self,
        things: &Things,
        Choice { members, legs, tie }: &Choice,
        placement: &Placement,
        request: &Request,
    ) -> Option<Object> {
        let evidence = self.examine(&things.positions(members), request, Observer::NONE).ok()?;
        let verdict = self.judge(&evidence, request);
        let mut points = things.gather(members);
        let is_odd = points.len() < FEW_POINTS || !things.carries(&points);
        let needed =
            if is_odd { CONFIDENCE_IF_ODD } else { (CONFIDENCE + 3.0 * tie).min(CONFIDENCE_IF_TIED) };
        if verdict.confidence < needed || things.rests_on(&points) {
            return None;
        }
        points.extend(things.gather(legs));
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
