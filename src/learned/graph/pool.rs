//! Max-pooling over groups of rows, remembering which row won each channel.

use super::norm::load;
use crate::math::Matrix;
use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

/// Which rows are pooled together.
#[derive(Clone, Copy)]
pub enum Groups<'a> {
    /// Each run of this many rows.
    Runs(usize),
    /// For each shape of the batch, groups of `size` indices into that shape's own rows.
    Listed { size: usize, per_shape: &'a [&'a [u32]] },
}

/// The maxima, and if asked the row that each came from.
pub(super) fn max_pool(input: &Matrix, groups: Groups, with_winners: bool) -> (Matrix, Vec<u32>) {
    dispatch!(Level::new(), simd => pool(simd, input, groups, with_winners))
}

#[simd]
fn pool<S: Simd>(simd: S, input: &Matrix, groups: Groups, with_winners: bool) -> (Matrix, Vec<u32>) {
    let (size, members): (usize, Vec<u32>) = match groups {
        Groups::Runs(size) => (size, (0..input.rows as u32).collect()),
        Groups::Listed { size, per_shape } => {
            let rows = (input.rows / per_shape.len()) as u32;
            let mut members = Vec::with_capacity(per_shape.len() * per_shape[0].len());
            for (shape, indices) in (0..).zip(per_shape) {
                members.extend(indices.iter().map(|index| shape * rows + index));
            }
            (size, members)
        }
    };
    let mut maxima = Vec::with_capacity(members.len() / size * input.cols);
    let mut winners = Vec::with_capacity(if with_winners { maxima.capacity() } else { 0 });
    for group in members.chunks_exact(size) {
        for at in (0..input.cols).step_by(16) {
            let mut best = load(simd, &input.data, group[0] as usize * input.cols + at);
            let mut winner = u32x16::splat(simd, group[0]);
            for &row in &group[1..] {
                let value = load(simd, &input.data, row as usize * input.cols + at);
                let wins = value.simd_gt(best);
                if with_winners {
                    winner = wins.select(u32x16::splat(simd, row), winner);
                }
                best = wins.select(value, best);
            }
            maxima.extend_from_slice(best.as_slice());
            if with_winners {
                winners.extend_from_slice(winner.as_slice());
            }
        }
    }
    (Matrix::new(input.cols, maxima), winners)
}

/// Sends each gradient to the row that won.
pub(super) fn unpool(gradient: &Matrix, winners: &[u32], to_input: &mut Matrix) {
    let cols = gradient.cols;
    for (gradient, winners) in gradient.iter_rows().zip(winners.chunks_exact(cols)) {
        for (col, (value, &row)) in gradient.iter().zip(winners).enumerate() {
            to_input.data[row as usize * cols + col] += value;
        }
    }
}
