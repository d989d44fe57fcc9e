//! Asking every branch about the validation shapes, clean and damaged.

use super::lessons::{Lesson, Lessons};
use crate::fusion::Trial;
use crate::geometry::{CLOUD_POINTS, Position};
use crate::math::Random;
use crate::pipeline::Request;
use crate::verify::Merge;
use crate::{Model, Observer, Options, Result, Stage, simulate};

/// Each shape is tried clean twice, then corrupted, scanned, and as one camera sees it.
const VARIANTS: usize = 5;
const MOST_SHAPES: usize = 1000;
/// One shape in this many brings a made-up one. The network has learned the `others`, so only these
/// show what it says of something that it has never seen.
const SHAPES_PER_ODDITY: usize = 3;

pub(super) fn run(model: &Model, lessons: &Lessons, observer: Observer) -> Result<Vec<Trial>> {
    let held_out: Vec<&Lesson> = lessons.all().filter(|lesson| lesson.held_out).collect();
    let held_out = held_out.iter().step_by(held_out.len().div_ceil(MOST_SHAPES));
    let variants = |index: usize| 0..VARIANTS + usize::from(index.is_multiple_of(SHAPES_PER_ODDITY));
    let jobs = held_out
        .enumerate()
        .flat_map(|(index, &lesson)| variants(index).map(move |variant| (lesson, variant)));
    let request =
        Request { merge: Merge::Product, most_views: 4, ..Request::new(model, &Options::default())? };
    let trial = |&(job, (lesson, variant)): &(usize, (&Lesson, usize))| {
        let random = &mut Random::stream(1, job);
        let mut points = lesson.pool().to_vec();
        random.shuffle(&mut points);
        let cloud = || points[..points.len().min(CLOUD_POINTS)].to_vec();
        let mut points = match variant {
            0 | 1 => points,
            2 => simulate::corrupt(cloud(), random),
            3 => simulate::scan(cloud(), random),
            4 => {
                simulate::keep_visible(&mut points, &[simulate::above_horizon(random)], 0.0, random);
                points
            }
            _ => simulate::oddity(points.len(), random),
        };
        random.shuffle(&mut points);
        let pool: Vec<Position> = points.iter().map(|point| point.cast()).collect();
        // Damage can leave too little to classify, and then there is nothing to learn from.
        let evidence = model.examine(&pool, &request, Observer::NONE).ok()?;
        let class = Some(lesson.class).filter(|&class| variant < VARIANTS && class < lessons.labels.len());
        Some(Trial { opinions: evidence.opinions(&request), class })
    };
    Ok(observer
        .map(Stage::Fuse, &jobs.enumerate().collect::<Vec<_>>(), 256, trial)?
        .into_iter()
        .flatten()
        .collect())
}
