//! Times the core's stages and passes its progress on to JavaScript.

use crate::{Observer, Stage};
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Performance;

/// Each report is a message between threads, and no screen shows them faster than this.
const REPORT_INTERVAL_MS: f64 = 30.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(progress: Progress): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn report(this: &Listener, progress: Ts<Progress>);
}

/// The steps that come before the core's own.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Transfer {
    Download,
    Open,
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(untagged)]
pub enum Activity {
    Transfer(Transfer),
    Stage(Stage),
}

/// `done` of a stage's `total` units are finished.
#[derive(Serialize, Tsify)]
pub struct Progress {
    stage: Activity,
    done: usize,
    total: usize,
}

/// How long a stage took, in all.
#[derive(Serialize, Tsify)]
pub struct Timing {
    stage: Stage,
    ms: f64,
}

pub struct Watch<'a> {
    listener: &'a Listener,
    clock: Performance,
    last_report: Cell<f64>,
    running: Cell<Option<(Stage, f64)>>,
    timings: RefCell<Vec<Timing>>,
}

impl<'a> Watch<'a> {
    pub fn new(listener: &'a Listener) -> Self {
        Self {
            listener,
            clock: super::scope().performance().expect("every host has a clock"),
            last_report: Cell::new(f64::NEG_INFINITY),
            running: Cell::new(None),
            timings: RefCell::default(),
        }
    }

    /// Runs `work` under an observer and returns its result with the time of each stage.
    pub fn observe<T>(
        self,
        work: impl FnOnce(Observer) -> crate::Result<T>,
    ) -> Result<(T, Vec<Timing>), JsError> {
        let result = work(Observer::new(&|crate::Progress { stage, done, total }| {
            self.switch_to(Some(stage));
            self.report(Progress { stage: Activity::Stage(stage), done, total });
            ControlFlow::Continue(())
        }))?;
        self.switch_to(None);
        Ok((result, self.timings.into_inner()))
    }

    pub fn transferred(&self, transfer: Transfer, done: usize, total: usize) {
        self.report(Progress { stage: Activity::Transfer(transfer), done, total });
    }

    fn switch_to(&self, next: Option<Stage>) {
        let now = self.clock.now();
        let Some((stage, since)) = self.running.replace(next.map(|stage| (stage, now))) else { return };
        let mut timings = self.timings.borrow_mut();
        match timings.iter_mut().find(|timing| timing.stage == stage) {
            Some(timing) => timing.ms += now - since,
            None => timings.push(Timing { stage, ms: now - since }),
        }
    }

    fn report(&self, progress: Progress) {
        let now = self.clock.now();
        if now - self.last_report.get() >= REPORT_INTERVAL_MS {
            self.last_report.set(now);
            self.listener.report(progress.into_ts().expect("progress is plain data"));
        }
    }
}
