//! Any bytes must give an error or a valid shape.
//!
//! With `FORMAT` set (to `ply`, say), inputs that turn out to be of another format stay out of the corpus.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use shapevote::Shape;
use std::sync::LazyLock;

static FORMAT: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("FORMAT").ok());

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let shape = match Shape::from_bytes(bytes) {
        Ok(shape) => shape,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            return Corpus::Keep;
        }
    };
    let (info, vertices) = (shape.info(), shape.vertices());
    assert!(!vertices.is_empty() && vertices.as_flattened().iter().all(|value| value.is_finite()));
    assert!(shape.triangles().as_flattened().iter().all(|&corner| (corner as usize) < vertices.len()));
    assert!(shape.origin().iter().chain(&info.min).chain(&info.max).all(|value| value.is_finite()));
    assert!(shape.scale().is_normal() && (0..3).all(|axis| info.min[axis] <= info.max[axis]));
    if FORMAT.as_ref().is_none_or(|format| *format == info.format.to_string()) {
        Corpus::Keep
    } else {
        Corpus::Reject
    }
});
