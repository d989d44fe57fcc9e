//! An inverted file: words are grouped into k-means cells, and a query scans only the cells nearest to it.

use super::vectors::{Neighbour, Vectors};
use crate::math::Random;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const WORDS_PER_CELL: usize = 192;
/// How many cells a search of all the words scans.
pub(crate) const PROBES: usize = 12;
/// k-means is fitted to about this many words a cell.
const SAMPLE_PER_CELL: usize = 48;
const ROUNDS: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Index {
    centroids: Vectors,
    /// Where each cell's words start, and where the last cell's end.
    starts: Vec<u32>,
    words: Vectors,
}

impl Index {
    /// Indexes at least one row. Words are stored by cell, so this also returns which row each one was.
    pub fn build(dims: usize, rows: &[i8]) -> (Self, Vec<usize>) {
        let rows: Vec<&[i8]> = rows.chunks_exact(dims).collect();
        let centroids = k_means(dims, &rows);
        let cells = assign(&centroids, &rows);
        Self::arrange(centroids, &rows, &cells)
    }

    /// Adds rows to the cells that there are. In the returned order they count on from the present words.
    pub fn extended(&self, added: &[i8]) -> (Self, Vec<usize>) {
        let dims = self.words.dims();
        let present: Vec<i8> = (0..self.len()).flat_map(|word| self.words.row(word)).collect();
        let rows: Vec<&[i8]> = present.chunks_exact(dims).chain(added.chunks_exact(dims)).collect();
        let sizes = self.starts.windows(2).map(|cell| (cell[1] - cell[0]) as usize);
        let mut cells: Vec<usize> =
            sizes.enumerate().flat_map(|(cell, size)| std::iter::repeat_n(cell, size)).collect();
        cells.extend(assign(&self.centroids, &rows[self.len()..]));
        Self::arrange(self.centroids.clone(), &rows, &cells)
    }

    fn arrange(centroids: Vectors, rows: &[&[i8]], cells: &[usize]) -> (Self, Vec<usize>) {
        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by_key(|&row| cells[row]);
        let starts = (0..=centroids.len())
            .map(|cell| order.partition_point(|&row| cells[row] < cell) as u32)
            .collect();
        let words = Vectors::new(centroids.dims(), order.iter().map(|&row| rows[row]));
        (Self { centroids, starts, words }, order)
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The `count` nearest words that `accept` lets through in the `probes` nearest cells.
    pub fn search(
        &self,
        query: &[i8],
        count: usize,
        probes: usize,
        accept: &dyn Fn(usize) -> bool,
    ) -> Vec<Neighbour> {
        let cells = self.centroids.nearest_of_all(query, probes.min(self.centroids.len()));
        let start = |cell: u32| self.starts[cell as usize] as usize;
        let ranges: Vec<_> = cells.iter().map(|cell| start(cell.index)..start(cell.index + 1)).collect();
        self.words.nearest(query, &ranges, count, accept)
    }

    pub fn check(&self, dims: usize) -> Result<(), &'static str> {
        self.centroids.check(dims)?;
        self.words.check(dims)?;
        let cells = self.centroids.len();
        let valid = cells > 0
            && self.starts.len() == cells + 1
            && self.starts.is_sorted()
            && (self.starts[0], self.starts[cells] as usize) == (0, self.len());
        if valid { Ok(()) } else { Err("its index does not match its words") }
    }
}

fn assign(centroids: &Vectors, rows: &[&[i8]]) -> Vec<usize> {
    rows.par_iter().map(|row| centroids.nearest_of_all(row, 1)[0].index as usize).collect()
}

fn k_means(dims: usize, rows: &[&[i8]]) -> Vectors {
    let cells = rows.len().div_ceil(WORDS_PER_CELL);
    let mut sample = rows.to_vec();
    Random::new(0).shuffle(&mut sample);
    sample.truncate(cells * SAMPLE_PER_CELL);
    let mut centroids: Vec<i8> = sample[..cells].concat();
    for _ in 0..ROUNDS {
        let (mut sums, mut counts) = (vec![0.0; cells * dims], vec![0.0f32; cells]);
        for (row, cell) in
            sample.iter().zip(assign(&Vectors::new(dims, centroids.chunks_exact(dims)), &sample))
        {
            counts[cell] += 1.0;
            sums[cell * dims..].iter_mut().zip(*row).for_each(|(sum, &value)| *sum += f32::from(value));
        }
        for (at, value) in centroids.iter_mut().enumerate().filter(|(at, _)| counts[at / dims] > 0.0) {
            *value = (sums[at] / counts[at / dims]).round() as i8;
        }
    }
    Vectors::new(dims, centroids.chunks_exact(dims))
}
