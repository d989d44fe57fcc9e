//! The parts of a scan that a camera sees at once. A scene's own camera is unknown.

use crate::geometry::Point;
use crate::math::Random;
use crate::simulate::keep_visible;
use rayon::prelude::*;

pub(super) const VIEWS: usize = 32;
/// A view counts if it shows this share of what the fullest one shows. One face of a box could be any box's.
pub(super) const TELLING: f32 = 0.65;

/// What `select` makes of the points visible from each of some directions, if that is `share` of the most. It
/// also gets the direction.
pub(super) fn views<T: Send>(
    points: &[Point],
    share: f32,
    select: impl Fn(Vec<Point>, Point) -> Vec<T> + Sync,
) -> Vec<Vec<T>> {
    let view = |index: usize| {
        // A spiral by the golden angle covers the sphere evenly.
        let height = (2 * index + 1) as f32 / VIEWS as f32 - 1.0;
        let (sin, cos) = (2.399_963 * index as f32).sin_cos();
        let camera = Point::new(cos, sin, 0.0) * (1.0 - height * height).sqrt() + Point::z() * height;
        let mut visible = points.to_vec();
        keep_visible(&mut visible, &[camera], 0.0, &mut Random::stream(0, index));
        select(visible, camera)
    };
    let mut views: Vec<Vec<T>> = (0..VIEWS).into_par_iter().map(view).collect();
    let fullest = views.iter().map(Vec::len).max().unwrap_or(0);
    views.retain(|view| !view.is_empty() && view.len() as f32 >= share * fullest as f32);
    views
}
