//! What a network is shown in training: the shapes, damaged or not, and things that are no single shape.

use crate::geometry::{CLOUD_POINTS, Cloud, Point};
use crate::math::{Random, Weights};
use crate::simulate;

/// The most by which an axis is stretched or squeezed.
const STRETCH: f32 = 1.22;

/// What a cloud can be instead of one object. Their outputs follow those of the classes; any further
/// outputs are shapes of other kinds, which the network learns in order to be unsure of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nuisance {
    /// Something still on its floor or against its wall.
    Supported,
    /// Several objects.
    Crowd,
    /// A piece of wall, or too little of an object to tell.
    Scrap,
}

impl Nuisance {
    pub const ALL: [Self; 3] = [Self::Supported, Self::Crowd, Self::Scrap];

    pub fn output(self, classes: usize) -> usize {
        classes + self as usize
    }
}

pub struct Course<'a> {
    /// Shuffled, normalised points, and the output that they should light.
    shapes: Vec<(&'a [Point], usize)>,
    weights: Weights,
    classes: usize,
    outputs: usize,
    /// The second paper trains on clean shapes only.
    clean: bool,
    seed: u32,
}

impl<'a> Course<'a> {
    /// `shapes` come with their class. Those from `classes` on are the other kinds.
    pub fn new(
        shapes: impl Iterator<Item = (&'a [Point], usize)>,
        classes: usize,
        clean: bool,
        seed: u32,
    ) -> Self {
        let output = |class: usize| if class < classes { class } else { class + Nuisance::ALL.len() };
        let shapes: Vec<_> = shapes.map(|(points, class)| (points, output(class))).collect();
        let outputs = shapes.iter().map(|shape| shape.1 + 1).fold(classes + Nuisance::ALL.len(), usize::max);
        let mut sizes = vec![0.0f32; outputs];
        shapes.iter().for_each(|shape| sizes[shape.1] += 1.0);
        // Each class is drawn by the square root of its size: between favouring the big ones and wearing out the small.
        let weights = Weights::new(
            shapes.iter().map(|&(_, output)| if output < classes { 1.0 } else { 0.6 } / sizes[output].sqrt()),
        );
        Self { shapes, weights, classes, outputs, clean, seed }
    }

    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The source of chance for one part of one step's batch.
    pub(super) fn random(&self, step: usize, part: usize) -> Random {
        Random::stream(u64::from(self.seed) << 32 | step as u64, part)
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    pub(super) fn plain_clouds(&self, output: usize) -> impl Iterator<Item = &[Point]> {
        self.shapes
            .iter()
            .filter(move |shape| shape.1 == output)
            .map(|shape| &shape.0[..shape.0.len().min(CLOUD_POINTS)])
    }

    /// A prepared cloud and its output.
    pub(super) fn draw(&self, random: &mut Random) -> (Vec<Point>, usize) {
        loop {
            let (mut points, output) = self.invent(random);
            simulate::keep_random(&mut points, CLOUD_POINTS, random);
            // Damage can leave too little of a shape.
            if let Ok(cloud) = Cloud::from_points(&points) {
                return (cloud.points, output);
            }
        }
    }

    fn invent(&self, random: &mut Random) -> (Vec<Point>, usize) {
        let (points, output) = self.variant(random);
        let mut another = |random: &mut Random| self.variant(random).0;
        let nuisance = |points, nuisance: Nuisance| (points, nuisance.output(self.classes));
        match if self.clean { 0 } else { random.index(100) } {
            0..50 => (points, output),
            50..64 => (simulate::corrupt(points, random), output),
            64..91 => (simulate::scan_with_scraps(points, &mut another, random), output),
            91..94 => nuisance(simulate::supported(points, random), Nuisance::Supported),
            94 => {
                let company = simulate::gather(points, 1 + random.index(4), &mut another, random);
                nuisance(simulate::supported(company, random), Nuisance::Supported)
            }
            95..98 => nuisance(simulate::crowd(points, &mut another, random), Nuisance::Crowd),
            _ => nuisance(simulate::scrap(points, random), Nuisance::Scrap),
        }
    }

    /// One of the shapes, sampled anew and with other proportions.
    fn variant(&self, random: &mut Random) -> (Vec<Point>, usize) {
        let (points, output) = self.shapes[self.weights.draw(random)];
        let mut points = points.to_vec();
        // Where the file has no points to spare, leaving some out is the only way to sample anew.
        let spare = if random.chance(0.5) { random.between(0.75, 1.0) } else { 1.0 };
        let count = CLOUD_POINTS.min((spare * points.len() as f32).ceil() as usize).max(points.len().min(64));
        simulate::keep_random(&mut points, count, random);
        let stretch = Point::from_fn(|_, _| random.log_between(1.0 / STRETCH, STRETCH));
        points.iter_mut().for_each(|point| point.component_mul_assign(&stretch));
        if random.chance(0.3) {
            simulate::warp(&mut points, random.between(0.0, 0.08), 1.0, random);
        }
        (points, output)
    }
}
