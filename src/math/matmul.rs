//! The matrix product. Ours are small enough to stay in the cache, so unlike a general
//! library this kernel reads its operands in place and packs nothing.

use super::Matrix;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use std::ops::Range;

/// How much of the shared dimension one pass covers, so that a strip of `right` stays in the first cache.
const DEPTH: usize = 128;

pub(super) fn add_product<const TRANSPOSED: bool>(out: &mut Matrix, left: &Matrix, right: &Matrix) {
    dispatch!(Level::new(), simd => strips::<_, TRANSPOSED>(simd, out, left, right));
}

#[simd]
fn strips<S: Simd, const TRANSPOSED: bool>(simd: S, out: &mut Matrix, left: &Matrix, right: &Matrix) {
    let lanes = S::f32s::LEN;
    for start in (0..right.rows).step_by(DEPTH) {
        let product = Product::<TRANSPOSED> { left, right, depth: start..right.rows.min(start + DEPTH) };
        let mut col = 0;
        // Only AVX-512 has the registers for sixteen sums and their operands.
        while lanes == 16 && col + 4 * lanes <= out.cols {
            product.strip::<S, 4>(simd, out, col);
            col += 4 * lanes;
        }
        while col + 2 * lanes <= out.cols {
            product.strip::<S, 2>(simd, out, col);
            col += 2 * lanes;
        }
        if col + lanes <= out.cols {
            product.strip::<S, 1>(simd, out, col);
            col += lanes;
        }
        if col < out.cols {
            product.remainder(out, col);
        }
    }
}

struct Product<'a, const TRANSPOSED: bool> {
    left: &'a Matrix,
    right: &'a Matrix,
    depth: Range<usize>,
}

impl<const TRANSPOSED: bool> Product<'_, TRANSPOSED> {
    #[inline(always)]
    fn strip<S: Simd, const VECTORS: usize>(&self, simd: S, out: &mut Matrix, col: usize) {
        let tiled = out.rows - out.rows % 4;
        for row in (0..tiled).step_by(4) {
            self.tile::<S, 4, VECTORS>(simd, out, row, col);
        }
        for row in tiled..out.rows {
            self.tile::<S, 1, VECTORS>(simd, out, row, col);
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "constant loops unroll into registers")]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        out: &mut Matrix,
        row: usize,
        col: usize,
    ) {
        let (lanes, depth) = (S::f32s::LEN, self.depth.len());
        let mut sums = [[S::f32s::splat(simd, 0.0); VECTORS]; ROWS];
        let mut left_rows: [&[f32]; ROWS] = [&[]; ROWS];
        if !TRANSPOSED {
            for r in 0..ROWS {
                left_rows[r] = &self.left.row(row + r)[self.depth.start..][..depth];
            }
        }
        let mut right_at = self.depth.start * self.right.cols + col;
        let mut left_at = self.depth.start * self.left.cols + row;
        let (left, right) = (self.left.data.as_slice(), self.right.data.as_slice());
        for k in 0..depth {
            let right_values = &right[right_at..right_at + VECTORS * lanes];
            let left_values = if TRANSPOSED { &left[left_at..left_at + ROWS] } else { &[] };
            for r in 0..ROWS {
                let factor = S::f32s::splat(simd, if TRANSPOSED { left_values[r] } else { left_rows[r][k] });
                for v in 0..VECTORS {
                    let values = S::f32s::from_slice(simd, &right_values[v * lanes..][..lanes]);
                    sums[r][v] = factor.mul_add(values, sums[r][v]);
                }
            }
            right_at += self.right.cols;
            left_at += self.left.cols;
        }
        for r in 0..ROWS {
            let targets = &mut out.row_mut(row + r)[col..col + VECTORS * lanes];
            for v in 0..VECTORS {
                let target = &mut targets[v * lanes..][..lanes];
                (sums[r][v] + S::f32s::from_slice(simd, target)).store_slice(target);
            }
        }
    }

    #[inline(always)]
    fn remainder(&self, out: &mut Matrix, col: usize) {
        for (row, target) in out.iter_rows_mut().enumerate() {
            for k in self.depth.clone() {
                let factor = if TRANSPOSED { self.left.row(k)[row] } else { self.left.row(row)[k] };
                for (sum, value) in target[col..].iter_mut().zip(&self.right.row(k)[col..]) {
                    *sum += factor * value;
                }
            }
        }
    }
}
