//! Brings a response's body into WebAssembly memory, piece by piece, so that it is held only once.

use super::watch::{Listener, Transfer, Watch};
use crate::io::{ReadError, limits};
use js_sys::{Error, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStream, ReadableStreamDefaultReader, ReadableStreamReadResult, Response};

/// Fetches a model's bytes.
pub async fn fetch(url: &str, listener: &Listener) -> Result<Vec<u8>, JsValue> {
    let failure = |cause: &str| Error::new(&format!("cannot download the model {url}: {cause}"));
    let response = JsFuture::from(super::scope().fetch_with_str(url)).await;
    let response: Response = response.map_err(|_| failure("the network is unreachable"))?.unchecked_into();
    let Some(body) = response.body().filter(|_| response.ok()) else {
        return Err(failure(&format!("the server answered {}", response.status())).into());
    };
    let size = response.headers().get("content-length")?.and_then(|length| length.parse().ok());
    drain(&body, size.unwrap_or(0), Transfer::Download, listener).await
}

/// Reads a stream to its end. `expected` is only a hint: compressed responses understate it.
pub async fn drain(
    stream: &ReadableStream,
    expected: u64,
    transfer: Transfer,
    listener: &Listener,
) -> Result<Vec<u8>, JsValue> {
    let watch = Watch::new(listener);
    let reader = ReadableStreamDefaultReader::new(stream)?;
    let expected = limits::BYTES.check(expected).map_err(JsError::from)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected).map_err(|_| JsError::from(ReadError::OutOfMemory))?;
    loop {
        let piece: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        if piece.get_done() == Some(true) {
            return Ok(bytes);
        }
        let piece: Uint8Array = piece.get_value().unchecked_into();
        let start = bytes.len();
        bytes.resize(start + piece.length() as usize, 0);
        piece.copy_to(&mut bytes[start..]);
        watch.transferred(transfer, bytes.len(), expected.max(bytes.len()));
    }
}
