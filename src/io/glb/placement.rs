//! Walks a glTF scene to find where each mesh is placed.

use super::accessor::Asset;
use super::document::{Attributes, Document, Node, item};
use crate::io::{ReadError, limits};
use nalgebra::{Matrix4, Quaternion, UnitQuaternion};

pub(super) struct Placement {
    pub mesh: usize,
    pub transform: Matrix4<f64>,
}

pub(super) fn placements(asset: Asset) -> Result<Vec<Placement>, ReadError> {
    let Document { nodes, meshes, .. } = asset.document;
    if nodes.is_empty() {
        return Ok((0..meshes.len())
            .map(|mesh| Placement { mesh, transform: Matrix4::identity() })
            .collect());
    }
    let (roots, mut placements, mut visits) = (roots(asset.document)?, Vec::new(), 0);
    // For each ancestor, its remaining children and its transform.
    let mut path = vec![(roots.iter(), Matrix4::identity())];
    while let Some((children, parent)) = path.last_mut() {
        let Some(&index) = children.next() else {
            path.pop();
            continue;
        };
        visits += 1;
        limits::PLACED_PARTS.check(visits)?;
        let node = item(nodes, index, "node")?;
        let transform = *parent * local_transform(node)?;
        if path.len() > nodes.len() {
            return Err(ReadError::damaged("its nodes form a cycle"));
        }
        path.push((node.children.iter(), transform));
        match (node.mesh, &node.extensions.instancing) {
            (Some(mesh), None) => placements.push(Placement { mesh, transform }),
            (Some(mesh), Some(instancing)) => {
                add_instances(asset, &instancing.attributes, Placement { mesh, transform }, &mut placements)?;
            }
            (None, _) => {}
        }
    }
    Ok(placements)
}

/// The nodes of the default scene, or without a scene, those that have no parent.
fn roots(document: &Document) -> Result<Vec<usize>, ReadError> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene, "scene")?.nodes.clone());
    }
    let mut is_root = vec![true; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(|node| &node.children) {
        item(&is_root, child, "node")?;
        is_root[child] = false;
    }
    Ok((0..is_root.len()).filter(|&node| is_root[node]).collect())
}

fn local_transform(node: &Node) -> Result<Matrix4<f64>, ReadError> {
    fn or_default<const N: usize>(values: &[f64], default: [f64; N]) -> Result<[f64; N], ReadError> {
        let malformed = |_| ReadError::damaged("a node's transform has the wrong number of values");
        if values.is_empty() { Ok(default) } else { values.try_into().map_err(malformed) }
    }
    if !node.matrix.is_empty() {
        return Ok(Matrix4::from_column_slice(&or_default(&node.matrix, [0.0; 16])?));
    }
    let (translation, scale) = (or_default(&node.translation, [0.0; 3])?, or_default(&node.scale, [1.0; 3])?);
    Ok(compose(translation, or_default(&node.rotation, NO_ROTATION)?, scale))
}

const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

fn compose(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> Matrix4<f64> {
    let rotation = UnitQuaternion::try_new(Quaternion::from(rotation), 0.0).unwrap_or_default();
    rotation
        .to_homogeneous()
        .prepend_nonuniform_scaling(&scale.into())
        .append_translation(&translation.into())
}

/// `EXT_mesh_gpu_instancing`: each instance's transform applies before its node's.
fn add_instances(
    asset: Asset,
    attributes: &Attributes,
    node: Placement,
    placements: &mut Vec<Placement>,
) -> Result<(), ReadError> {
    let open = |index: Option<usize>, kind, length| {
        index.map(|index| asset.accessor(index, kind, length)).transpose()
    };
    let translations = open(attributes.translation, "VEC3", 3)?;
    let (rotations, scales) = (open(attributes.rotation, "VEC4", 4)?, open(attributes.scale, "VEC3", 3)?);
    let counts = || [&translations, &rotations, &scales].into_iter().flatten().map(|accessor| accessor.count);
    let count = counts().max().unwrap_or(1);
    if counts().any(|other| other != count) {
        return Err(ReadError::damaged("the transforms of its instances differ in number"));
    }
    limits::PLACED_PARTS.check((placements.len() as u64).saturating_add(count as u64))?;
    placements.try_reserve(count)?;
    placements.extend((0..count).map(|index| {
        let instance = compose(
            translations.as_ref().map_or([0.0; 3], |values| values.get(index)),
            rotations.as_ref().map_or(NO_ROTATION, |values| values.get(index)),
            scales.as_ref().map_or([1.0; 3], |values| values.get(index)),
        );
        Placement { mesh: node.mesh, transform: node.transform * instance }
    }));
    Ok(())
}
