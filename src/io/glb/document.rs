//! The part of glTF's JSON that decides where vertices are.

use crate::io::ReadError;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub scene: usize,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
    pub extensions_used: Vec<String>,
    pub extensions_required: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub nodes: Vec<usize>,
}

/// The transforms are lists, not arrays, so that an empty node takes little memory.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub matrix: Vec<f64>,
    pub translation: Vec<f64>,
    pub rotation: Vec<f64>,
    pub scale: Vec<f64>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Box<Instancing>>,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    pub attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct Attributes {
    pub position: Option<usize>,
    pub translation: Option<usize>,
    pub rotation: Option<usize>,
    pub scale: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct Mesh {
    #[serde(default)]
    pub primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
pub(super) struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: Option<usize>,
}

/// Also stands for a sparse accessor's `indices` and `values`, which have some of the same members.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<usize>,
    pub byte_offset: usize,
    pub component_type: usize,
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub kind: String,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: usize,
    pub indices: Accessor,
    pub values: Accessor,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: usize,
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: usize,
}

#[derive(Deserialize)]
pub(super) struct Buffer {
    pub uri: Option<serde::de::IgnoredAny>,
}

/// Follows one of the document's indices.
pub(super) fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, ReadError> {
    items
        .get(index)
        .ok_or_else(|| ReadError::Damaged(format!("it refers to {what} {index}, which is not there")))
}

impl Document {
    /// Why an accessor has no data that we can reach.
    pub fn missing_data(&self) -> ReadError {
        let extensions = || self.extensions_used.iter().chain(&self.extensions_required);
        let uses = |part: &str| extensions().any(|name| name.contains(part));
        let (what, advice) = match () {
            () if uses("draco") => ("a GLB with Draco compression", "export it without compression"),
            () if uses("meshopt") => ("a GLB with meshopt compression", "export it without compression"),
            () if uses("splat") => ("a GLB with packed Gaussian splats", "export it as an uncompressed PLY"),
            () => ("a GLB whose geometry is not in its binary chunk", "export it as one self-contained GLB"),
        };
        ReadError::Unsupported { what, advice }
    }
}
