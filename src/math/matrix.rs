//! A dense row-major matrix: one row for each point, patch, word or shape.

use super::matmul::add_product;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    pub rows: usize,
    pub cols: usize,
    pub data: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, cols: usize) -> Self {
        Self { rows, cols, data: vec![0.0; rows * cols] }
    }

    /// Cuts `data` into rows of `cols` values.
    pub fn new(cols: usize, data: Vec<f32>) -> Self {
        assert!(cols > 0 && data.len().is_multiple_of(cols));
        Self { rows: data.len() / cols, cols, data }
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.data[row * self.cols..][..self.cols]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.data[row * self.cols..][..self.cols]
    }

    pub fn iter_rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.data.chunks_exact(self.cols)
    }

    pub fn iter_rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.data.chunks_exact_mut(self.cols)
    }

    pub fn transposed(&self) -> Self {
        // Bands of rows keep both sides of the copy in the cache.
        const BAND: usize = 16;
        let mut result = Self::zeros(self.cols, self.rows);
        for (band, rows) in self.data.chunks(BAND * self.cols).enumerate() {
            for (col, target) in result.iter_rows_mut().enumerate() {
                for (value, row) in target[band * BAND..].iter_mut().zip(rows.chunks_exact(self.cols)) {
                    *value = row[col];
                }
            }
        }
        result
    }

    /// `self * right`. Quickest when `right` has a multiple of 16 columns.
    pub fn matmul(&self, right: &Self) -> Self {
        let mut result = Self::zeros(self.rows, right.cols);
        result.add_product(self, right);
        result
    }

    /// `self += left * right`
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        assert_eq!((self.rows, left.cols, self.cols), (left.rows, right.rows, right.cols));
        add_product::<false>(self, left, right);
    }

    /// `self += transpose(left) * right`
    pub fn add_transposed_product(&mut self, left: &Self, right: &Self) {
        assert_eq!((self.rows, left.rows, self.cols), (left.cols, right.rows, right.cols));
        add_product::<true>(self, left, right);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;
    use nalgebra::DMatrix;

    #[test]
    fn products_match_nalgebra_at_awkward_sizes() {
        let mut random = Random::new(1);
        for _ in 0..60 {
            let [m, k, n] = [13, 300, 130].map(|most| 1 + random.index(most));
            let mut filled =
                |rows, cols| Matrix::new(cols, (0..rows * cols).map(|_| random.normal()).collect());
            let (left, right) = (filled(m, k), filled(k, n));
            let plain = |matrix: &Matrix| DMatrix::from_row_slice(matrix.rows, matrix.cols, &matrix.data);
            let expected = plain(&left) * plain(&right);

            let mut found = left.matmul(&right);
            assert!((plain(&found) - &expected).amax() < 1e-3);
            found.add_transposed_product(&left.transposed(), &right);
            assert!((plain(&found) - 2.0 * expected).amax() < 1e-3);
        }
    }
}
