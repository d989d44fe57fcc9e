//! A glTF accessor, checked against the binary chunk: interleaved, quantised or sparse.

use super::document::{self, Document, item};
use crate::io::ReadError;
use crate::io::binary::{self, Column, Endian, Scalar};

/// The JSON and the binary chunk.
#[derive(Clone, Copy)]
pub(super) struct Asset<'d, 'a> {
    pub document: &'d Document,
    pub chunk: &'a [u8],
}

pub(super) struct Accessor<'a> {
    pub count: usize,
    /// The first component. Without it the values are zero.
    dense: Option<Column<'a>>,
    sparse: Option<Sparse<'a>>,
    /// What a normalised integer is divided by.
    full_scale: Option<f64>,
}

/// Replacements for some elements.
struct Sparse<'a> {
    indices: Vec<usize>,
    values: Column<'a>,
}

fn scalar(component_type: usize) -> Result<(Scalar, f64), ReadError> {
    Ok(match component_type {
        5120 => (Scalar::I8, 127.0),
        5121 => (Scalar::U8, 255.0),
        5122 => (Scalar::I16, 32767.0),
        5123 => (Scalar::U16, 65535.0),
        5125 => (Scalar::U32, 4294967295.0),
        5126 => (Scalar::F32, 1.0),
        _ => return Err(ReadError::damaged("an accessor has an unknown component type")),
    })
}

impl<'a> Asset<'_, 'a> {
    /// `kind` is the glTF type that the caller needs, and `components` its length.
    pub fn accessor(self, index: usize, kind: &str, components: usize) -> Result<Accessor<'a>, ReadError> {
        let stored = item(&self.document.accessors, index, "accessor")?;
        if stored.kind != kind {
            return Err(ReadError::Damaged(format!("accessor {index} is not a {kind}")));
        }
        let ((value, full_scale), count) = (scalar(stored.component_type)?, stored.count);
        let is_dense = stored.buffer_view.is_some() || stored.sparse.is_none();
        let dense = is_dense.then(|| self.column(stored, value, components, count)).transpose()?;
        let sparse = stored.sparse.as_ref().map(|sparse| self.sparse(sparse, value, components, count));
        let full_scale = (stored.normalized && value != Scalar::F32).then_some(full_scale);
        Ok(Accessor { count, dense, sparse: sparse.transpose()?, full_scale })
    }

    fn sparse(
        self,
        sparse: &document::Sparse,
        value: Scalar,
        components: usize,
        count: usize,
    ) -> Result<Sparse<'a>, ReadError> {
        let column =
            self.column(&sparse.indices, scalar(sparse.indices.component_type)?.0, 1, sparse.count)?;
        let indices: Vec<_> =
            (0..sparse.count.min(count)).map(|index| column.value(index) as usize).collect();
        if sparse.count > count || !indices.is_sorted_by(|a, b| a < b) || indices.last() >= Some(&count) {
            return Err(ReadError::damaged("a sparse accessor's indices are out of order or out of range"));
        }
        Ok(Sparse { indices, values: self.column(&sparse.values, value, components, sparse.count)? })
    }

    fn column(
        self,
        stored: &document::Accessor,
        scalar: Scalar,
        components: usize,
        count: usize,
    ) -> Result<Column<'a>, ReadError> {
        let document = self.document;
        let view =
            item(&document.buffer_views, stored.buffer_view.ok_or_else(|| document.missing_data())?, "view")?;
        if view.buffer != 0 || item(&document.buffers, 0, "buffer")?.uri.is_some() || self.chunk.is_empty() {
            return Err(document.missing_data());
        }
        let size = components * scalar.size();
        let stride = if view.byte_stride == 0 { size } else { view.byte_stride };
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let in_view = || {
            self.chunk
                .get(view.byte_offset..)?
                .get(..view.byte_length)?
                .get(stored.byte_offset..)?
                .get(..length)
        };
        let bytes = in_view()
            .filter(|_| stride >= size)
            .ok_or_else(|| ReadError::damaged("an accessor does not fit its data"))?;
        Ok(Column { bytes, stride, scalar, endian: Endian::Little })
    }
}

fn component<'a>(first: &Column<'a>, component: usize) -> Column<'a> {
    Column { bytes: &first.bytes[component * first.scalar.size()..], ..*first }
}

impl Accessor<'_> {
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let replaced = |sparse: &'_ Sparse<'_>| sparse.indices.binary_search(&index).ok();
        let (column, record) = match (
            self.sparse.as_ref().and_then(|sparse| Some((&sparse.values, replaced(sparse)?))),
            &self.dense,
        ) {
            (Some(replacement), _) => replacement,
            (None, Some(dense)) => (dense, index),
            (None, None) => return [0.0; N],
        };
        std::array::from_fn(|at| {
            let value = component(column, at).value(record);
            self.full_scale.map_or(value, |full_scale| (value / full_scale).max(-1.0))
        })
    }

    /// The column itself, if its values need no further work.
    fn plain(&self) -> Option<&Column<'_>> {
        self.dense.as_ref().filter(|_| self.sparse.is_none() && self.full_scale.is_none())
    }

    pub fn fill(&self, first: usize, out: &mut [[f64; 3]]) {
        match self.plain() {
            Some(column) => binary::fill(&std::array::from_fn(|axis| component(column, axis)), first, out),
            None => out.iter_mut().zip(first..).for_each(|(point, index)| *point = self.get(index)),
        }
    }

    /// The values as vertex indices, from the first on.
    pub fn fill_indices(&self, out: &mut [u32]) {
        match self.plain() {
            Some(column) => binary::fill_indices(column, out),
            None => {
                out.iter_mut().zip(0..).for_each(|(corner, index)| *corner = self.get::<1>(index)[0] as u32)
            }
        }
    }
}
