//! Sampling rows without replacement, with a new shuffle for each epoch.

use std::rc::Rc;

use crate::base::random::Random;
use crate::linalg::{Matrix, get_column};

#[derive(Clone)]
pub(super) struct BatchSampler {
    /// One sample per column, so that each sample is contiguous.
    transposed_samples: Rc<Matrix>,
    epoch_order: Rc<Vec<usize>>,
    /// The index in `epoch_order` of the next sample.
    position: usize,
    random: Random,
}

impl BatchSampler {
    /// Samples the rows of `samples`, divided by `scale`.
    pub fn new(samples: &Matrix, scale: f64, random: Random) -> Self {
        let transposed_samples = Rc::new(samples.transpose() / scale);
        Self { transposed_samples, epoch_order: Rc::default(), position: 0, random }
    }

    pub fn draw_sample(&mut self) -> &[f64] {
        if self.position == self.epoch_order.len() {
            self.epoch_order = Rc::new(self.random.sample_permutation(self.transposed_samples.ncols()));
            self.position = 0;
        }
        self.position += 1;
        get_column(&self.transposed_samples, self.get_last_index())
    }

    /// Returns the row of the last sample. One must have been drawn.
    pub fn get_last_index(&self) -> usize {
        self.epoch_order[self.position - 1]
    }

    /// Returns the next `batch_size` samples as rows, or as many as the data has if that is fewer.
    pub fn draw_batch(&mut self, batch_size: usize) -> Matrix {
        let (feature_count, sample_count) = self.transposed_samples.shape();
        let mut batch = Matrix::zeros(batch_size.min(sample_count), feature_count);
        batch.row_iter_mut().for_each(|mut row| row.copy_from_slice(self.draw_sample()));
        batch
    }
}
