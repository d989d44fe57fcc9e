//! GLB with its lengths made right, so that edits to the JSON get past the container.
//! The input is the JSON, a zero byte and the binary chunk.

#![no_main]

use libfuzzer_sys::fuzz_target;
use shapevote::Shape;

fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let mut file = b"glTF\x02\0\0\0\xFF\xFF\xFF\x7F".to_vec();
    for kind in [b"JSON", b"BIN\0"] {
        let chunk = parts.next().unwrap_or_default();
        file.extend([&(chunk.len() as u32).to_le_bytes(), kind, chunk].concat());
    }
    if let Ok(shape) = Shape::from_bytes(&file) {
        assert!(
            shape.triangles().as_flattened().iter().all(|&corner| (corner as usize) < shape.vertices().len())
        );
    }
});
