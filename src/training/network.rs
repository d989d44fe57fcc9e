//! Training a model's network, from a starting one or from nothing.

use super::Settings;
use super::lessons::Lessons;
use crate::learned::{Course, Design, Network, Rates, Trainer};
use crate::math::Random;
use crate::{Error, Model, Observer, Result, Stage};

const CHECKPOINT_STEPS: usize = 500;
/// A longer run has the time to rebuild its starting features, and so can afford to shake them.
const LONG_RUN_STEPS: usize = 10_000;
/// A network that saw this much less than its set goes on to see the rest.
const LARGE_VALIDATION_SHARE: f32 = 0.1;

fn course<'a>(lessons: &Lessons<'a>, settings: &Settings, with_validation: bool) -> Course<'a> {
    let chosen = lessons.all().filter(|lesson| with_validation || !lesson.held_out);
    Course::new(
        chosen.map(|lesson| (lesson.pool(), lesson.class)),
        lessons.labels.len(),
        settings.design != Design::Patches,
        settings.seed,
    )
}

/// How a run is to go.
struct Plan<'a> {
    start: Option<(&'a Model, &'a Network)>,
    steps: usize,
    rates: Rates,
}

impl<'a> Plan<'a> {
    fn new(lessons: &Lessons, settings: &Settings<'a>) -> Self {
        let start = settings.start.and_then(|model| {
            Some((model, model.network.as_ref().filter(|network| network.design() == settings.design)?))
        });
        let (epochs, fewest_steps) = if start.is_some() { (20, 30) } else { (40, 200) };
        let steps = |epochs: usize| (epochs * lessons.own.len()).div_ceil(Trainer::BATCH);
        let steps = settings.epochs.map_or(steps(epochs).max(fewest_steps), steps);
        let rates = match start {
            None => Rates::FROM_NOTHING,
            Some(_) if steps > LONG_RUN_STEPS => Rates::FROM_NOTHING.times(0.5),
            Some(_) => Rates::TUNING,
        };
        Self { start, steps, rates }
    }
}

/// Trains on all but the validation shapes.
pub(super) fn fit(
    model: &mut Model,
    lessons: &Lessons,
    settings: &Settings,
    observer: Observer,
) -> Result<()> {
    let (course, plan) = (course(lessons, settings, false), Plan::new(lessons, settings));
    if let Some((start, network)) = plan.start {
        model.classes.history.extend(network_history(start).cloned());
        let suits_partner =
            model.partner.as_ref().is_none_or(|partner| partner.outputs() == network.outputs());
        if plan.steps == 0 && has_the_labels(start, lessons) && suits_partner {
            model.network = Some(network.clone());
            return Ok(());
        }
    }
    let network = match plan.start {
        Some((start, network)) => network.transferred(start.classes.trained, &course),
        None => Network::new(settings.design, course.outputs(), &mut Random::new(settings.seed.into())),
    };
    let mut trainer = Trainer::new(network, &course, plan.steps, plan.rates);
    let run = fingerprint(lessons, &trainer, plan.steps, settings.seed);
    if let Some(saved) = settings.checkpoints.and_then(|checkpoints| checkpoints.load()) {
        saved.strip_prefix(&run).and_then(|checkpoint| trainer.resume(checkpoint));
    }
    while trainer.done() < plan.steps {
        let outcome = observer.report(Stage::Network, trainer.done(), plan.steps);
        if outcome.is_ok() {
            trainer.step();
        }
        let due = outcome.is_err() || trainer.done().is_multiple_of(CHECKPOINT_STEPS);
        if let Some(checkpoints) = settings.checkpoints.filter(|_| due) {
            checkpoints.save(&[run.as_slice(), &trainer.checkpoint()].concat())?;
        }
        outcome?;
    }
    let how = if plan.start.is_some() { "tuned" } else { "trained from nothing" };
    let (shapes, classes, others) = (lessons.own.len(), lessons.labels.len(), lessons.others.len());
    let others = if others > 0 { format!(", and {others} shapes of other kinds") } else { String::new() };
    model.classes.history.push(format!(
        "Network {how} for {} steps on {shapes} shapes of {classes} classes{others}.",
        plan.steps
    ));
    model.network = Some(rounded(trainer)?);
    Ok(())
}

/// A small set cannot spare its validation shapes, so a short, gentle run takes them in.
pub(super) fn finish(
    model: &mut Model,
    lessons: &Lessons,
    settings: &Settings,
    observer: Observer,
) -> Result<()> {
    let held_out = lessons.own.iter().filter(|lesson| lesson.held_out).count();
    let plan = Plan::new(lessons, settings);
    let worth_it = plan.steps >= 3 && held_out as f32 > LARGE_VALIDATION_SHARE * lessons.own.len() as f32;
    let Some(network) = model.network.take_if(|_| worth_it) else { return Ok(()) };
    let (course, steps) = (course(lessons, settings, true), plan.steps / 3);
    let mut trainer = Trainer::new(network, &course, steps, plan.rates.times(0.5));
    while trainer.done() < steps {
        observer.report(Stage::Network, trainer.done(), steps)?;
        trainer.step();
    }
    model.network = Some(rounded(trainer)?);
    Ok(())
}

fn has_the_labels(model: &Model, lessons: &Lessons) -> bool {
    model.labels()[..model.classes.trained] == lessons.labels
}

fn network_history(model: &Model) -> impl Iterator<Item = &String> {
    model.history().iter().filter(|line| line.starts_with("Network"))
}

/// Gives the model the network of the settings' partner, to take turns with its own.
pub(super) fn add_partner(model: &mut Model, lessons: &Lessons, settings: &Settings) -> Result<()> {
    let Some(partner) = settings.partner else { return Ok(()) };
    let outputs = course(lessons, settings, true).outputs();
    let fits = |network: &&Network| has_the_labels(partner, lessons) && network.outputs() == outputs;
    let network = partner.network.as_ref().filter(fits).ok_or_else(|| {
        Error::Training("a partner needs a network with the same classes, and as many other kinds".into())
    })?;
    model.partner = Some(network.clone());
    model.classes.history.extend(network_history(partner).map(|line| format!("Partner: {line}")));
    Ok(())
}

fn rounded(trainer: Trainer) -> Result<Network> {
    trainer.into_network().rounded().ok_or_else(|| Error::Training("the network diverged".into()))
}

/// Tells this run's checkpoints from those of other shapes, settings or starting weights.
fn fingerprint(lessons: &Lessons, fresh: &Trainer, steps: usize, seed: u32) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&fresh.checkpoint());
    hasher.update(&(steps as u64).to_le_bytes());
    hasher.update(&seed.to_le_bytes());
    for lesson in lessons.all() {
        hasher.update(&(lesson.class as u64).to_le_bytes());
        lesson.pool().iter().for_each(|point| hasher.update(bytemuck::cast_slice(point.as_slice())));
    }
    hasher.finalize().to_le_bytes()
}
