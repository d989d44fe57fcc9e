//! What `eval` does not measure of the default model: steadiness, doubt and teaching.

use crate::runs::{Runs, percent, table};
use anyhow::Result;
use rayon::prelude::*;
use shapevote::eval::{DataSet, Split, random_pose};
use shapevote::{Classification, Model, Observer, Options, Shape};
use std::collections::BTreeMap;

const TAUGHT_SHAPES: usize = 5;

type Labelled = (Shape, String);

fn open(runs: &Runs, set: &str, split: Split) -> Result<Vec<Labelled>> {
    let shapes = DataSet::list(&runs.data.join(set), split)?.shapes;
    shapes.into_par_iter().map(|(path, label)| Ok((Shape::open(path)?, label))).collect()
}

fn answers(model: &Model, shapes: &[Labelled], first_pose: u64) -> Result<Vec<Classification>> {
    let answer = |(index, (shape, _)): (usize, &Labelled)| {
        Ok(model.classify(
            &random_pose(shape, first_pose + index as u64)?,
            &Options::default(),
            Observer::NONE,
        )?)
    };
    shapes.par_iter().enumerate().map(answer).collect()
}

fn row(what: &str, hits: impl Iterator<Item = bool>) -> String {
    let (count, total) = hits.fold((0, 0), |(count, total), hit| (count + u32::from(hit), total + 1));
    format!("{what} | {total} | {}", percent(&(f64::from(count) / f64::from(total)).into()))
}

pub fn behaviour(runs: &Runs) -> Result<String> {
    let model = Model::open("modelnet40")?;
    let known = open(runs, "modelnet40", Split::Test)?;
    let (first, second) = (answers(&model, &known, 0)?, answers(&model, &known, 1 << 32)?);
    let mut rows = vec![row(
        "The same label in another pose",
        first.iter().zip(&second).map(|(a, b)| a.label == b.label),
    )];

    let psb = open(runs, "psb", Split::Test)?;
    let guesses = answers(&model, &psb, 0)?;
    let of_class = |class: &'static str| guesses.iter().zip(&psb).filter(move |(_, shape)| shape.1 == class);
    // PSB files people under animals.
    let beasts = of_class("animal").filter(|(guess, _)| guess.label != "person");
    rows.push(row(
        "Unsure of PSB's animals, less those called a person",
        beasts.map(|(guess, _)| guess.unsure),
    ));
    rows.push(row("Unsure of PSB's buildings", of_class("building").map(|(guess, _)| guess.unsure)));

    let mut classes: BTreeMap<String, Vec<Shape>> = BTreeMap::new();
    for (shape, label) in open(runs, "mcgill", Split::Train)? {
        classes.entry(label).or_default().push(shape);
    }
    let taught = classes.iter().try_fold(model, |model, (label, shapes)| {
        model.teach(label, &shapes[..TAUGHT_SHAPES.min(shapes.len())])
    })?;
    let mcgill = open(runs, "mcgill", Split::Test)?;
    let right =
        answers(&taught, &mcgill, 0)?.into_iter().zip(&mcgill).map(|(guess, shape)| guess.label == shape.1);
    rows.push(row("Right on McGill, taught from five shapes a class", right));
    Ok(table("What | Shapes | Share", &rows))
}
