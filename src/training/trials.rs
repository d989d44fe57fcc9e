//! Asking every branch about the validation shapes, clean and damaged.

use super::lessons::{Lesson, Lessons};
use crate::fusion::Trial;
use crate::geometry::{CLOUD_POINTS, Position};
use crate::math::Random;
use crate::pipeline::Request;
use crate::verify::Merge;
use crate::{Model, Observer, Options, Result, Stage, simulate};

/// Each shape is tried clean twice, corrupted once and scanned once.
const VARIANTS: usize = 4;
const MOST_SHAPES: usize = 1000;

pub(super) fn run(model: &Model, lessons: &Lessons, observer: Observer) -> Result<Vec<Trial>> {
    let held_out: Vec<&Lesson> = lessons.all().filter(|lesson| lesson.held_out).collect();
    let held_out = held_out.iter().step_by(held_out.len().div_ceil(MOST_SHAPES));
    let jobs: Vec<(usize, &Lesson)> = held_out.flat_map(|&lesson| [lesson; VARIANTS]).enumerate().collect();
    let request = Request { merge: Merge::Product, ..Request::new(model, &Options::default())? };
    let trial = |&(job, lesson): &(usize, &Lesson)| {
        let mut random = Random::stream(1, job);
        let mut points = lesson.pool().to_vec();
        let count = if job % VARIANTS < 2 { points.len() } else { CLOUD_POINTS };
        simulate::keep_random(&mut points, count, &mut random);
        let mut points = match job % VARIANTS {
            2 => simulate::corrupt(points, &mut random),
            3 => simulate::scan(points, &mut random),
            _ => points,
        };
        random.shuffle(&mut points);
        let pool: Vec<Position> = points.iter().map(|point| point.cast()).collect();
        // Damage can leave too little to classify, and then there is nothing to learn from.
        let evidence = model.examine(&pool, &request, Observer::NONE).ok()?;
        Some(Trial {
            opinions: evidence.opinions(&request),
            class: Some(lesson.class).filter(|&class| class < lessons.labels.len()),
        })
    };
    Ok(observer.map(Stage::Fuse, &jobs, 256, trial)?.into_iter().flatten().collect())
}
