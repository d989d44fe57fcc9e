//! Rooms of known objects, scanned: the truth that scenes are measured against.

use super::camera::{above_horizon, keep_visible};
use super::defects::{add_noise, densify, keep_random};
use super::surroundings::turn;
use crate::geometry::{Point, bounds, centroid, radius};
use crate::math::Random;
use std::f32::consts::{FRAC_PI_2, TAU};

/// In metres.
const WALL_HEIGHT: f32 = 2.4;
const POINTS_PER_SQUARE_METRE: f32 = 1200.0;
const CAMERAS: usize = 4;

pub struct Room {
    pub points: Vec<Point>,
    /// For each shape, the centroid of what was seen of it, and its radius.
    pub objects: Vec<(Point, f32)>,
}

/// Stands the shapes in a room with a floor and two to four walls. About a third touch a neighbour, and some a wall.
pub fn room(shapes: Vec<Vec<Point>>, random: &mut Random) -> Room {
    let mut placed: Vec<(Point, Point)> = Vec::new();
    let mut room = Room { points: Vec::new(), objects: Vec::new() };
    let cameras: Vec<Point> = (0..CAMERAS).map(|_| above_horizon(random)).collect();
    for mut points in shapes {
        let size = random.between(0.5, 1.0);
        let scale = size / radius(&points, Point::zeros());
        points.iter_mut().for_each(|point| *point *= scale);
        turn(
            &mut points,
            if random.chance(0.6) { FRAC_PI_2 * random.index(4) as f32 } else { random.between(0.0, TAU) },
        );
        let (low, high) = bounds(points.iter().copied());
        let shift = free_place((low, high), &placed, random);
        placed.push((low + shift, high + shift));
        points.iter_mut().for_each(|point| *point += shift);
        let count = (4.0 * size * size * POINTS_PER_SQUARE_METRE) as usize;
        let sampled = points.len() as f32;
        keep_visible(&mut points, &cameras, 0.5, random);
        let seen = (count as f32 * points.len() as f32 / sampled) as usize;
        densify(&mut points, seen, random);
        keep_random(&mut points, seen, random);
        room.objects.push((centroid(&points), size));
        room.points.extend(points);
    }
    let (mut low, mut high) = bounds(placed.iter().flat_map(|&(low, high)| [low, high]));
    for axis in 0..2 {
        (low[axis], high[axis]) =
            (low[axis] - random.between(-0.3, 1.0).max(0.0), high[axis] + random.between(-0.3, 1.0).max(0.0));
    }
    high.z = WALL_HEIGHT;
    let sides = [(2, 0.0), (0, low.x), (1, low.y), (0, high.x), (1, high.y)];
    for &(axis, level) in &sides[..3 + random.index(3)] {
        let area = (high - low).product() / (high - low)[axis];
        room.points.extend(
            (0..(area * POINTS_PER_SQUARE_METRE) as usize).map(|_| {
                Point::from_fn(|i, _| if i == axis { level } else { random.between(low[i], high[i]) })
            }),
        );
    }
    add_noise(&mut room.points, random.between(0.002, 0.008), random);
    room
}

/// The shift that stands a box on the floor beside one of the `placed`, and clear of them all.
fn free_place((low, high): (Point, Point), placed: &[(Point, Point)], random: &mut Random) -> Point {
    loop {
        let mut shift = Point::new(0.0, 0.0, -low.z);
        if !placed.is_empty() {
            let (&(near_low, near_high), axis) = (random.pick(placed), random.index(2));
            let gap = if random.chance(0.2) { 0.0 } else { random.between(0.15, 1.2) };
            shift[1 - axis] = random.between(near_low[1 - axis], near_high[1 - axis]);
            shift[axis] = if random.chance(0.5) {
                near_high[axis] + gap - low[axis]
            } else {
                near_low[axis] - gap - high[axis]
            };
        }
        let clear = |other: &(Point, Point)| {
            (0..2).any(|i| low[i] + shift[i] >= other.1[i] - 1e-4 || high[i] + shift[i] <= other.0[i] + 1e-4)
        };
        if placed.iter().all(clear) {
            return shift;
        }
    }
}
