use crate::write::glb_container;
use crate::{FACE, POINTS, assert_reads, assert_refused, floats, positions, read};
use serde_json::{Value, json};

/// A file whose one view holds `POINTS` and then `more` (from byte 36), with some members replaced.
fn glb(changes: Value, more: &[u8]) -> Vec<u8> {
    let data = [&floats(POINTS.as_flattened()), more].concat();
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [vectors(0, 3)],
        "bufferViews": [{"buffer": 0, "byteLength": data.len()}],
        "buffers": [{"byteLength": data.len()}],
    });
    document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    glb_container(&document, &data)
}

fn vectors(offset: usize, count: u64) -> Value {
    json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "VEC3", "count": count})
}

fn indexed(mode: u32, indices: &[u8]) -> Vec<u8> {
    let accessor = json!({"bufferView": 0, "byteOffset": 72, "componentType": 5121, "type": "SCALAR", "count": indices.len()});
    let meshes = json!([{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": mode}]}]);
    glb(
        json!({"meshes": meshes, "accessors": [vectors(0, 6), accessor]}),
        &[&floats(&[1.0; 9]), indices].concat(),
    )
}

#[test]
fn transforms_apply_from_the_leaf_up() {
    let nodes = json!([
        {"children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5_000_000, 0, 0, 1]},
        {"mesh": 0, "translation": [0, 10, 0], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [2, 1, 1]},
        {"mesh": 0, "name": "not in the scene"},
    ]);
    assert_reads(
        glb(json!({"nodes": nodes}), &[]),
        &POINTS.map(|[x, y, z]| [z + 5e6, 2.0 * x + 10.0, y]),
        FACE,
    );
}

#[test]
fn each_instance_counts_and_a_mirror_keeps_faces_outward() {
    let nodes = json!([{"mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0}, {"mesh": 0}]);
    let points = [POINTS.map(|[x, y, z]| [-x, y, z]), POINTS, POINTS].concat();
    assert_reads(
        glb(json!({"nodes": nodes, "scenes": []}), &[]),
        &points,
        &[[0, 2, 1], [3, 4, 5], [6, 7, 8]],
    );
}

#[test]
fn gpu_instances_are_placed_within_their_node() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}});
    let changes = json!({
        "nodes": [{"mesh": 0, "scale": [2, 2, 2], "extensions": instancing}],
        "accessors": [vectors(0, 3), vectors(36, 2)],
    });
    let points =
        [0.0, 5.0].map(|shift| POINTS.map(|point| point.map(|value| 2.0 * (value + shift)))).concat();
    assert_reads(glb(changes, &floats(&[0.0, 0.0, 0.0, 5.0, 5.0, 5.0])), &points, &[[0, 1, 2], [3, 4, 5]]);
}

#[test]
fn every_primitive_mode_is_read() {
    let triangles = |mode| read(indexed(mode, &[5, 4, 3, 2])).triangles().to_vec();
    assert_eq!(triangles(4), [[5, 4, 3]]);
    assert_eq!(triangles(5), [[5, 4, 3], [3, 4, 2]]);
    assert_eq!(triangles(6), [[5, 4, 3], [5, 3, 2]]);
    assert!((0..4).all(|mode| triangles(mode).is_empty()));
}

#[test]
fn quantised_and_interleaved_positions_are_read() {
    let changes = json!({
        "accessors": [{"bufferView": 0, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 2}],
        "bufferViews": [{"buffer": 0, "byteOffset": 36, "byteLength": 14, "byteStride": 8}],
    });
    let data = [32767, 0, -32768, 99, 0, -32767, 32767].map(i16::to_le_bytes).concat();
    assert_reads(glb(changes, &data), &[[1.0, 0.0, -1.0], [0.0, -1.0, 1.0]], &[]);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut accessor = vectors(0, 3);
    let indices = json!({"bufferView": 0, "byteOffset": 36, "componentType": 5121});
    accessor["sparse"] = json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
    assert_eq!(
        positions(&read(glb(json!({"accessors": [accessor]}), &[2]))),
        [POINTS[0], POINTS[1], POINTS[0]]
    );
    assert_refused(glb(json!({"accessors": [accessor]}), &[3]), "sparse");
    accessor.as_object_mut().unwrap().remove("bufferView");
    assert_eq!(
        positions(&read(glb(json!({"accessors": [accessor]}), &[1]))),
        [[0.0; 3], POINTS[0], [0.0; 3]]
    );
}

#[test]
fn a_tiny_file_cannot_place_a_huge_scene() {
    let doubling = (1..60).map(|next| json!({"children": [next, next]}));
    let nodes: Vec<_> = doubling.chain([json!({"mesh": 0})]).collect();
    assert_refused(glb(json!({"nodes": nodes}), &[]), "placed nodes");
    assert_refused(glb(json!({"accessors": [vectors(0, 4_000_000_000)]}), &[]), "placed vertices");
    let cycle = json!([{"children": [1]}, {"mesh": 0, "children": [0]}]);
    assert_refused(glb(json!({"nodes": cycle}), &[]), "cycle");
}

#[test]
fn deep_trees_are_read() {
    let nodes: Vec<_> =
        (1..20_000).map(|next| json!({"children": [next]})).chain([json!({"mesh": 0})]).collect();
    assert_reads(glb(json!({"nodes": nodes}), &[]), &POINTS, FACE);
}

#[test]
fn faults_are_named() {
    let bare = json!([{"componentType": 5126, "type": "VEC3", "count": 3}]);
    let draco = json!({"accessors": bare, "extensionsRequired": ["KHR_draco_mesh_compression"]});
    assert_refused(glb(draco, &[]), "Draco");
    let views = json!([{"buffer": 1, "byteLength": 36}]);
    assert_refused(
        glb(json!({"bufferViews": views, "extensionsUsed": ["EXT_meshopt_compression"]}), &[]),
        "meshopt",
    );
    assert_refused(glb(json!({"buffers": [{"uri": "chair.bin"}]}), &[]), "self-contained");
    assert_refused(glb(json!({"accessors": [vectors(4, 3)]}), &[]), "does not fit");
    assert_refused(glb(json!({"nodes": [{"mesh": 4}]}), &[]), "mesh 4");
    assert_refused(glb(json!({"nodes": [{}]}), &[]), "no vertices");
    assert_refused(glb(json!({"nodes": 7}), &[]), "JSON");
    assert_refused(indexed(4, &[0, 1, 6]), "index 6");
    assert_refused(&glb(json!({}), &[])[..100], "truncated");
    assert_refused(b"glTF\x01\0\0\0\x0C\0\0\0", "version 2");
}
