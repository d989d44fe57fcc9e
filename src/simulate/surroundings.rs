//! What a scanner sees around an object: floors, walls and neighbours.

use super::defects::{add_noise, cut_hole, keep_random};
use super::scan::scan;
use crate::geometry::{CLOUD_POINTS, Point, bounds};
use crate::math::Random;
use nalgebra::Rotation3;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Supplies another random shape.
pub type Another<'a> = &'a mut dyn FnMut(&mut Random) -> Vec<Point>;

pub(super) fn turn(points: &mut [Point], angle: f32) {
    let rotation = Rotation3::from_axis_angle(&Point::z_axis(), angle);
    points.iter_mut().for_each(|point| *point = rotation * *point);
}

/// A flat patch around the origin with these half-sides: a rectangle, a disc or a ragged blob.
fn sheet(half: [f32; 2], count: usize, random: &mut Random) -> Vec<Point> {
    let outline = random.index(3);
    let mut points = Vec::with_capacity(count);
    while points.len() < count {
        let [x, y] = [(); 2].map(|_| random.between(-1.0, 1.0));
        if outline == 0 || x * x + y * y < 1.0 {
            points.push(Point::new(x * half[0], y * half[1], 0.0));
        }
    }
    if outline == 2 {
        (0..3).for_each(|_| drop(cut_hole(&mut points, random.between(0.02, 0.12), random)));
    }
    points
}

/// A floor under the points, reaching `margin` beyond them.
fn floor(points: &[Point], margin: f32, count: usize, random: &mut Random) -> Vec<Point> {
    let (low, high) = bounds(points.iter().copied());
    let half = [0, 1].map(|axis| (high[axis] - low[axis]) / 2.0 + margin * random.between(0.7, 1.4));
    let mut floor = sheet(half, count, random);
    if random.chance(0.4) {
        turn(&mut floor, random.between(0.0, TAU));
    }
    let middle = (low + high) / 2.0 + 0.5 * margin * random.in_cube();
    floor.iter().map(|point| point + Point::new(middle.x, middle.y, low.z)).collect()
}

pub(super) fn floor_scrap(points: &[Point], random: &mut Random) -> Vec<Point> {
    let mut floor = floor(points, random.between(0.0, 0.3), points.len() / 3, random);
    cut_hole(&mut floor, random.between(0.08, 0.35), random)
}

pub(super) fn neighbour_scrap(
    points: &[Point],
    mut neighbour: Vec<Point>,
    random: &mut Random,
) -> Vec<Point> {
    let piece = cut_hole(&mut neighbour, random.between(0.03, 0.13), random);
    let (Some(&edge), direction) = (piece.first(), random.direction()) else { return piece };
    let outermost = points
        .iter()
        .max_by(|a, b| a.dot(&direction).total_cmp(&b.dot(&direction)))
        .copied()
        .unwrap_or_default();
    let (rotation, at) = (random.rotation(), outermost + direction * random.between(0.0, 0.4));
    piece.iter().map(|point| at + rotation * (point - edge)).collect()
}

/// A few small shapes, standing on the upper half of the points.
pub(super) fn things_on_top(points: &[Point], another: Another, random: &mut Random) -> Vec<Point> {
    let mut things = Vec::new();
    for _ in 0..1 + random.index(3) {
        let (mut thing, size) = (another(random), random.between(0.1, 0.28));
        keep_random(&mut thing, (size * size * points.len() as f32) as usize, random);
        let [a, b] = [(); 2].map(|_| *random.pick(points));
        let base = if a.z > b.z { a } else { b } - Point::z() * size * bounds(thing.iter().copied()).0.z;
        things.extend(thing.iter().map(|point| base + point * size));
    }
    things
}

/// Stands `count` more shapes beside the first, on the same level, touching or apart.
pub fn gather(mut points: Vec<Point>, count: usize, another: Another, random: &mut Random) -> Vec<Point> {
    let own = points.len() as f32;
    for _ in 0..count {
        let mut next = another(random);
        let size = random.log_between(0.6, 1.5);
        keep_random(&mut next, (own * size * size) as usize, random);
        turn(
            &mut next,
            if random.chance(0.6) { FRAC_PI_2 * random.index(4) as f32 } else { random.between(0.0, TAU) },
        );
        let ((low, high), (next_low, next_high)) =
            (bounds(points.iter().copied()), bounds(next.iter().copied()));
        let gap = match random.index(10) {
            0..2 => random.between(-0.7, -0.1),
            2..6 => random.between(-0.1, 0.15),
            _ => random.between(0.15, 1.5),
        };
        let axis = random.index(2);
        let mut shift = Point::from_fn(|i, _| random.between(low[i], high[i]) * 0.7);
        shift[axis] = if random.chance(0.5) {
            high[axis] + gap - size * next_low[axis]
        } else {
            low[axis] - gap - size * next_high[axis]
        };
        shift.z = low.z - size * next_low.z;
        points.extend(next.iter().map(|point| point * size + shift));
    }
    points
}

fn perhaps_scanned(mut points: Vec<Point>, random: &mut Random) -> Vec<Point> {
    keep_random(&mut points, 2 * CLOUD_POINTS, random);
    if random.chance(0.7) {
        return scan(points, random);
    }
    add_noise(&mut points, random.between(0.0, 0.02), random);
    points
}

/// The points on a floor, with or without walls.
pub fn supported(mut points: Vec<Point>, random: &mut Random) -> Vec<Point> {
    let margin = random.log_between(0.2, 3.0);
    let floor_share = random.between(0.2, 0.65) + 0.1 * margin;
    let mut support = floor(&points, margin, (floor_share * 2.0 * CLOUD_POINTS as f32) as usize, random);
    let ((low, high), (floor_low, floor_high)) =
        (bounds(points.iter().copied()), bounds(support.iter().copied()));
    for axis in 0..*random.pick(&[0, 0, 0, 0, 1, 1, 2]) {
        let (wall, top) = (high[axis] + margin * random.unit(), high.z + margin * random.unit());
        support.retain(|point| point[axis] <= wall);
        support.extend((0..CLOUD_POINTS / 2).map(|_| {
            let mut point = Point::from_fn(|i, _| random.between(floor_low[i], floor_high[i]));
            (point[axis], point.z) = (wall, random.between(low.z, top));
            point
        }));
    }
    keep_random(&mut points, ((1.0 - floor_share) * 2.0 * CLOUD_POINTS as f32) as usize, random);
    let count = (floor_share / (1.0 - floor_share) * points.len() as f32) as usize;
    keep_random(&mut support, count, random);
    points.extend(support);
    if random.chance(0.15) {
        // Stood on its side, the floor is a wall behind the object.
        points.iter_mut().for_each(|point| point.swap_rows(0, 2));
    }
    perhaps_scanned(points, random)
}

/// Two to six objects side by side, with no floor.
pub fn crowd(points: Vec<Point>, another: Another, random: &mut Random) -> Vec<Point> {
    perhaps_scanned(gather(points, *random.pick(&[1, 1, 1, 2, 3, 5]), another, random), random)
}

/// A ragged piece of wall, a corner of a room, a puff of noise or a small part of the shape.
pub fn scrap(mut points: Vec<Point>, random: &mut Random) -> Vec<Point> {
    let count = random.log_between(200.0, 1500.0) as usize;
    let mut piece = match random.index(8) {
        0..3 => cut_hole(&mut points, random.between(0.06, 0.2), random),
        3 => (0..count).map(|_| random.normal_vector()).collect(),
        kind => {
            let mut wall = sheet([1.0, random.log_between(0.15, 1.0)], count, random);
            (0..2).for_each(|_| drop(cut_hole(&mut wall, random.between(0.05, 0.25), random)));
            if kind > 5 {
                let crease = random.between(-0.5, 0.7);
                wall.iter_mut()
                    .filter(|point| point.x > crease)
                    .for_each(|point| (point.x, point.z) = (crease, point.x - crease));
            }
            wall
        }
    };
    super::defects::densify(&mut piece, count, random);
    add_noise(&mut piece, random.log_between(0.001, 0.025), random);
    piece
}
