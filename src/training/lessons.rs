//! Labelled shapes, and their split into a part to fit and a part to validate on.

use crate::geometry::{CLOUD_POINTS, Cloud, Point, sample};
use crate::pipeline::POOL_POINTS;
use crate::{Error, Result, Shape};
use std::collections::BTreeMap;

/// Of a large class. A small one gives two shapes, or one, or none.
const VALIDATION_SHARE: f32 = 0.06;

/// A labelled shape, reduced to what training needs of it.
#[derive(Clone, Debug)]
pub struct Example {
    label: String,
    /// The cloud that classifying would prepare, then more points to sample from.
    points: Vec<Point>,
    prepared: usize,
}

impl Example {
    pub fn new(shape: &Shape, label: &str) -> Result<Self> {
        let pool = sample(shape, POOL_POINTS)?;
        let (first, rest) = pool.split_at(pool.len().min(CLOUD_POINTS));
        let cloud = Cloud::new(first)?;
        Ok(Self { label: label.to_owned(), points: cloud.extended(rest), prepared: cloud.points.len() })
    }

    pub fn label(&self) -> &str {
        &self.label
    }
}

pub(super) struct Lesson<'a> {
    example: &'a Example,
    pub class: usize,
    pub held_out: bool,
}

impl<'a> Lesson<'a> {
    pub fn cloud(&self) -> &'a [Point] {
        &self.example.points[..self.example.prepared]
    }

    pub fn pool(&self) -> &'a [Point] {
        &self.example.points
    }
}

pub(super) struct Lessons<'a> {
    /// Sorted.
    pub labels: Vec<String>,
    pub own: Vec<Lesson<'a>>,
    /// Their classes follow the labels'.
    pub others: Vec<Lesson<'a>>,
}

impl<'a> Lessons<'a> {
    pub fn new(examples: &'a [Example], others: &'a [Example]) -> Result<Self> {
        if examples.is_empty() {
            return Err(Error::Training("there are no shapes".into()));
        }
        let (labels, own) = split(examples, 0);
        if let Some(both) = others.iter().find(|other| labels.contains(&other.label)) {
            return Err(Error::Training(format!(
                "\"{}\" is both a class and one of the other kinds",
                both.label
            )));
        }
        Ok(Self { others: split(others, labels.len()).1, labels, own })
    }

    pub fn all(&self) -> impl Iterator<Item = &Lesson<'a>> {
        self.own.iter().chain(&self.others)
    }
}

/// A class's split depends on its size and order alone, so a network that is trained on again,
/// with some of the same classes, has still not seen their validation shapes.
fn split(examples: &[Example], first_class: usize) -> (Vec<String>, Vec<Lesson<'_>>) {
    let mut classes: BTreeMap<&str, Vec<&Example>> = BTreeMap::new();
    examples.iter().for_each(|example| classes.entry(&example.label).or_default().push(example));
    let mut lessons = Vec::with_capacity(examples.len());
    for (class, members) in (first_class..).zip(classes.values()) {
        let size = members.len();
        let held = ((size as f32 * VALIDATION_SHARE) as usize).max((size / 4).min(2));
        let held_out = |index: usize| (index + 1) * held / size > index * held / size;
        lessons.extend(members.iter().enumerate().map(|(index, example)| Lesson {
            example,
            class,
            held_out: held_out(index),
        }));
    }
    (classes.into_keys().map(String::from).collect(), lessons)
}
