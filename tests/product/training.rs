use crate::furniture::{chair, jack, table};
use crate::{MODEL, classify, classify_with};
use shapevote::learned::Design;
use shapevote::training::{Checkpoints, Example, Settings, train};
use shapevote::{Error, Method, Model, Observer, Options, Progress, Result, Shape, Stage};
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

type Maker = fn(u32) -> Shape;
const CLASSES: [(&str, Maker); 3] = [("seat", chair), ("bench", table), ("toy", jack)];

fn examples(classes: usize, each: u32) -> Vec<Example> {
    CLASSES[..classes]
        .iter()
        .flat_map(|&(label, make)| (0..each).map(move |variant| Example::new(&make(variant), label).unwrap()))
        .collect()
}

#[test]
fn every_method_trains_from_one_shape_upwards_and_survives_saving() {
    for (method, classes, each) in
        [(Method::Fused, 1, 1), (Method::Fused, 3, 4), (Method::Codebook, 3, 1), (Method::Learned, 3, 2)]
    {
        let settings = Settings { method, start: Some(&MODEL), epochs: Some(10), ..Settings::default() };
        let model = train(&examples(classes, each), &settings, Observer::NONE).unwrap();
        let reloaded = Model::from_bytes(&model.to_bytes()).unwrap();
        assert_eq!(reloaded.to_bytes(), model.to_bytes());
        for (label, make) in &CLASSES[..classes] {
            let result = classify_with(&model, &make(6));
            assert_eq!(result.label, *label);
            assert_eq!(result, classify_with(&reloaded, &make(6)));
        }
    }
}

#[test]
fn a_model_of_one_class_is_unsure_of_other_shapes() {
    for method in [Method::Fused, Method::Codebook] {
        let model = train(
            &examples(1, 5),
            &Settings { method, start: Some(&MODEL), ..Settings::default() },
            Observer::NONE,
        )
        .unwrap();
        assert!(!classify_with(&model, &chair(6)).unsure, "{method}");
        assert!(classify_with(&model, &jack(0)).unsure, "{method}");
    }
}

#[test]
fn each_of_the_second_papers_designs_learns() {
    for design in [
        Design::ShotPointNet,
        Design::Esf,
        Design::ShotEsf,
        Design::LEsf,
        Design::LShotLEsfPairs,
        Design::LShotLEsf,
    ] {
        let settings = Settings { method: Method::Learned, design, epochs: Some(500), ..Settings::default() };
        let model = train(&examples(3, 1), &settings, Observer::NONE).unwrap();
        CLASSES.iter().for_each(|(label, make)| {
            assert_eq!(classify_with(&model, &make(1)).label, *label, "{design:?}")
        });
    }
}

#[test]
fn a_partner_of_the_same_classes_has_its_say_and_is_saved() {
    let shapes = examples(3, 1);
    let settings =
        Settings { method: Method::Learned, start: Some(&MODEL), epochs: Some(60), ..Settings::default() };
    let [first, second] =
        [0, 1].map(|seed| train(&shapes, &Settings { seed, ..settings }, Observer::NONE).unwrap());
    assert!(first.to_bytes() != second.to_bytes());

    let joining = Settings { start: Some(&first), epochs: Some(0), partner: Some(&second), ..settings };
    let both = Model::from_bytes(&train(&shapes, &joining, Observer::NONE).unwrap().to_bytes()).unwrap();
    // A taught model always takes several views, and so asks the partner.
    let [alone, together] =
        [first.clone(), both].map(|model| classify_with(&model.teach("toy", &[jack(1)]).unwrap(), &chair(6)));
    assert_eq!(together.label, "seat");
    assert_ne!(together.hypotheses, alone.hypotheses);

    let error = train(&examples(2, 1), &joining, Observer::NONE).unwrap_err();
    assert!(error.to_string().contains("same classes"), "{error}");
}

#[derive(Default)]
struct Memory(RefCell<Option<Vec<u8>>>);

impl Checkpoints for Memory {
    fn load(&self) -> Option<Vec<u8>> {
        self.0.borrow().clone()
    }

    fn save(&self, checkpoint: &[u8]) -> Result<()> {
        self.0.replace(Some(checkpoint.to_vec()));
        Ok(())
    }
}

#[test]
fn a_cancelled_run_resumes_and_ends_as_an_unbroken_one() {
    let (memory, first_step) = (Memory::default(), Cell::new(None));
    let settings = Settings {
        method: Method::Learned,
        epochs: Some(200),
        checkpoints: Some(&memory),
        ..Settings::default()
    };
    let run = |examples: &[Example], stop_at: usize| {
        first_step.set(None);
        let observe = |Progress { stage, done, .. }| {
            first_step.set(first_step.get().or(Some(done)));
            if stage == Stage::Network && done == stop_at {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        train(examples, &settings, Observer::new(&observe))
    };
    let shapes = examples(2, 1);
    assert!(matches!(run(&shapes, 4), Err(Error::Cancelled)));
    let resumed = run(&shapes, usize::MAX).unwrap();
    assert_eq!(first_step.get(), Some(4));
    let unbroken = train(&shapes, &Settings { checkpoints: None, ..settings }, Observer::NONE).unwrap();
    assert!(resumed.to_bytes() == unbroken.to_bytes());

    assert!(run(&examples(1, 2), 1).is_err());
    assert_eq!(first_step.get(), Some(0), "another run's checkpoint is not taken up");
}

#[test]
fn a_taught_class_stands_beside_the_built_in_ones() {
    let taught = MODEL.teach("jack", &[jack(0), jack(1), jack(2)]).unwrap();
    let taught = Model::from_bytes(&taught.to_bytes()).unwrap();
    let result = classify_with(&taught, &jack(5));
    assert_eq!((result.label.as_str(), result.unsure), ("jack", false));
    assert_eq!(classify_with(&taught, &table(0)).label, classify(&table(0)).label);
    assert_eq!(taught.teach("jack", &[jack(3)]).unwrap().labels(), taught.labels());
    assert!(MODEL.teach(" ", &[jack(0)]).is_err() && MODEL.teach("jack", &[]).is_err());
}

/// Trained by the first release on a chair and a table with L-ESF and the chair at its true size, then taught a jack.
#[test]
fn a_model_of_format_1_opens_whole() {
    let model = Model::from_bytes(include_bytes!("format-1.postcard")).unwrap();
    assert_eq!(model.labels(), ["bench", "seat", "toy"]);
    for method in [Method::Fused, Method::Codebook, Method::Learned] {
        let options = Options { method: Some(method), ..Options::default() };
        CLASSES.iter().for_each(|(label, make)| {
            assert_eq!(model.classify(&make(1), &options, Observer::NONE).unwrap().label, *label)
        });
    }
    let found = model.find_objects(&chair(0), &Options::default(), Observer::NONE).unwrap().objects;
    assert!(found.len() == 1 && found[0].label == "seat" && found[0].pose.is_some());
}
