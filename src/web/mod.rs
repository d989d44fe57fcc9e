//! The JavaScript binding: glue between the core's types and the npm package's worker.

mod download;
mod model;
mod shape;
mod watch;

pub use model::JsModel;
pub use shape::JsShape;
pub use watch::Listener;

use js_sys::WebAssembly::RuntimeError;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WorkerGlobalScope;

#[cfg(feature = "web-threads")]
pub use wasm_bindgen_rayon::init_thread_pool;

/// A trap has no message. Panics get one, so that a bare trap can only mean that memory ran out.
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(RuntimeError::new(&format!("internal error: {panic}")).into())
    }));
}

/// Counts the pool's threads by running a task on each.
#[wasm_bindgen(js_name = countThreads)]
pub fn count_threads() -> usize {
    rayon::broadcast(|_| ()).len()
}

/// Reads options or the like. Unlike tsify's own conversion, a failure names no Rust type.
fn parse<T: DeserializeOwned + Tsify>(settings: &Ts<T>) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(settings.js_value())
        .map_err(|error| JsError::new(&format!("bad option. {error}")))
}

/// `fetch` and `performance` look the same in a worker, a window and Node.
fn scope() -> WorkerGlobalScope {
    js_sys::global().unchecked_into()
}
