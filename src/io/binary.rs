//! Numbers of any stored type, read from columns of binary records.

#![allow(clippy::unnecessary_cast, reason = "one cast serves every scalar type")]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Endian {
    Little,
    Big,
}

/// Evaluates `$body` with `$type` standing for the Rust type of a scalar, so loops hold no branch on it.
macro_rules! with_type {
    ($scalar:expr, $type:ident => $body:expr) => {
        with_type!($scalar, $type, $body, I8 i8, U8 u8, I16 i16, U16 u16, I32 i32, U32 u32, I64 i64, U64 u64, F32 f32, F64 f64)
    };
    ($scalar:expr, $type:ident, $body:expr, $($variant:ident $rust:ty),*) => {
        match $scalar {
            $(Scalar::$variant => {
                type $type = $rust;
                $body
            })*
        }
    };
}

#[inline(always)]
fn little_endian<const N: usize>(bytes: &[u8], endian: Endian) -> [u8; N] {
    let mut value = [0; N];
    value.copy_from_slice(&bytes[..N]);
    if endian == Endian::Big {
        value.reverse();
    }
    value
}

impl Scalar {
    #[inline]
    pub fn size(self) -> usize {
        with_type!(self, T => size_of::<T>())
    }

    /// The value at the start of `bytes`, which must be long enough.
    #[inline]
    pub fn value(self, bytes: &[u8], endian: Endian) -> f64 {
        with_type!(self, T => T::from_le_bytes(little_endian(bytes, endian)) as f64)
    }

    /// The same as an integer, for counts and indices.
    #[inline(always)]
    pub fn integer(self, bytes: &[u8], endian: Endian) -> i64 {
        with_type!(self, T => T::from_le_bytes(little_endian(bytes, endian)) as i64)
    }
}

/// One value of each record. `bytes` starts at the first value, and its maker has checked its length.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    pub bytes: &'a [u8],
    pub stride: usize,
    pub scalar: Scalar,
    pub endian: Endian,
}

impl Column<'_> {
    pub fn value(&self, record: usize) -> f64 {
        self.scalar.value(&self.bytes[record * self.stride..], self.endian)
    }
}

/// Decodes the x, y and z columns from record `first` on.
pub(super) fn fill(columns: &[Column; 3], first: usize, out: &mut [[f64; 3]]) {
    for (axis, column) in columns.iter().enumerate() {
        let records = out.iter_mut().zip(column.bytes[first * column.stride..].chunks(column.stride));
        with_type!(column.scalar, T => records.for_each(|(point, record)| {
            point[axis] = T::from_le_bytes(little_endian(record, column.endian)) as f64;
        }));
    }
}

pub(super) fn are_singles(columns: &[Column; 3]) -> bool {
    columns.iter().all(|column| column.scalar == Scalar::F32)
}

/// [`fill`] for columns that [`are_singles`].
pub(super) fn fill_singles(columns: &[Column; 3], first: usize, out: &mut [[f32; 3]]) {
    let [x, y, z] = columns.map(|column| &column.bytes[first * column.stride..]);
    let (stride, endian) = (columns[0].stride, columns[0].endian);
    let single = |bytes: &[u8]| f32::from_le_bytes(little_endian(bytes, endian));
    let follows = |before: &[u8], after: &[u8]| before.as_ptr().wrapping_add(4) == after.as_ptr();
    if stride == 12 && follows(x, y) && follows(y, z) {
        let values = out.as_flattened_mut().iter_mut().zip(x.as_chunks::<4>().0);
        values.for_each(|(value, bytes)| *value = single(bytes));
        return;
    }
    for (axis, bytes) in [x, y, z].into_iter().enumerate() {
        out.iter_mut()
            .zip(bytes.chunks(columns[axis].stride))
            .for_each(|(point, record)| point[axis] = single(record));
    }
}

pub(super) fn fill_indices(column: &Column, out: &mut [u32]) {
    let records = out.iter_mut().zip(column.bytes.chunks(column.stride));
    with_type!(column.scalar, T => records.for_each(|(index, record)| {
        *index = T::from_le_bytes(little_endian(record, column.endian)) as u32;
    }));
}
