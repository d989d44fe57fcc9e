//! Making a model from labelled shapes.

mod checkpoints;
mod lessons;
mod network;
mod trials;

pub use checkpoints::Checkpoints;
pub use lessons::Example;

use crate::codebook::{self, Codebook};
use crate::descriptor::Features;
use crate::fusion::Fusion;
use crate::geometry::Surface;
use crate::learned::Design;
use crate::model::{Classes, Taught};
use crate::verify::Verifier;
use crate::{Method, Model, Observer, Result, Stage};
use lessons::{Lesson, Lessons};

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// Which branches to train.
    pub method: Method,
    pub codebook: codebook::Settings,
    pub design: Design,
    /// A model whose network is the starting point, if it has this design. Small sets need one.
    pub start: Option<&'a Model>,
    /// `None` suits the set's size. With 0, a starting network that has the same labels is kept as it is.
    pub epochs: Option<usize>,
    /// Picks the network's first weights and what it is shown.
    pub seed: u32,
    /// A model of the same shapes, trained with another seed. Its network is kept as it is, for second opinions.
    pub partner: Option<&'a Model>,
    /// Shapes of other kinds than the model's classes, for it to be unsure of.
    pub others: &'a [Example],
    pub checkpoints: Option<&'a dyn Checkpoints>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            method: Method::Fused,
            codebook: Default::default(),
            design: Design::default(),
            start: None,
            epochs: None,
            seed: 0,
            partner: None,
            others: &[],
            checkpoints: None,
        }
    }
}

/// Fits each branch without a validation part of the examples, learns from that part how to fuse them
/// and how sure to be, and then lets the branches see it too.
pub fn train(examples: &[Example], settings: &Settings, observer: Observer) -> Result<Model> {
    let lessons = Lessons::new(examples, settings.others)?;
    let trained = lessons.labels.len();
    let mut model = Model {
        classes: Classes { labels: lessons.labels.clone(), trained, history: Vec::new() },
        codebook: None,
        verifier: None,
        network: None,
        partner: None,
        fusion: Fusion::fit(&[]),
        taught: None,
        locator: None,
    };
    let features = if settings.method == Method::Learned {
        Vec::new()
    } else {
        describe(&lessons.own, settings, observer)?
    };
    let fit_codebook = |model: &mut Model, with_validation: bool| -> Result<()> {
        let chosen =
            features.iter().zip(&lessons.own).filter(|(_, lesson)| with_validation || !lesson.held_out);
        let chosen: Vec<(&Features, usize)> =
            chosen.map(|(features, lesson)| (features, lesson.class)).collect();
        if !chosen.is_empty() {
            model.codebook = Some(Codebook::train(&chosen, trained, &settings.codebook, observer)?);
            model.verifier = Some(Verifier::train(&chosen, trained, &settings.codebook, observer)?);
        }
        Ok(())
    };

    fit_codebook(&mut model, false)?;
    if settings.method != Method::Codebook {
        network::add_partner(&mut model, &lessons, settings)?;
        network::fit(&mut model, &lessons, settings, observer)?;
    }
    if lessons.own.iter().any(|lesson| lesson.held_out) {
        model.fusion = Fusion::fit(&trials::run(&model, &lessons, observer)?);
        fit_codebook(&mut model, true)?;
        network::finish(&mut model, &lessons, settings, observer)?;
    }
    if let Some(network) = &model.network {
        let clouds: Vec<_> =
            lessons.own.iter().step_by(lessons.own.len().div_ceil(512)).map(Lesson::cloud).collect();
        model.taught = Some(Taught::new(network, &clouds));
    }
    if model.codebook.is_some() {
        model
            .classes
            .history
            .push(format!("Codebook and verifier fitted to {} shapes of {trained} classes.", examples.len()));
    }
    Ok(model)
}

fn describe(lessons: &[Lesson], settings: &Settings, observer: Observer) -> Result<Vec<Features>> {
    let descriptor = settings.codebook.descriptor;
    observer.map(Stage::Describe, lessons, 256, |lesson| {
        Features::describe(&Surface::new(lesson.pool()), descriptor)
    })
}
