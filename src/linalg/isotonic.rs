//! Isotonic regression, by the pool-adjacent-violators algorithm.

/// Consecutive values that are all replaced by their mean.
struct Pool {
    sum: f64,
    count: usize,
}

impl Pool {
    fn has_larger_mean_than(&self, other: &Self) -> bool {
        self.sum * other.count as f64 > other.sum * self.count as f64
    }
}

/// Replaces `values` by the non-decreasing sequence with the least squared error.
/// If `is_tied_to_previous(i)`, value i is constrained to equal value i - 1.
pub fn fit_isotonic(values: &mut [f64], is_tied_to_previous: impl Fn(usize) -> bool) {
    let mut pools: Vec<Pool> = Vec::new();
    let mut start = 0;
    while start < values.len() {
        let end = (start + 1..values.len()).find(|&index| !is_tied_to_previous(index)).unwrap_or(values.len());
        let mut pool = Pool { sum: values[start..end].iter().sum(), count: end - start };
        while let Some(previous) = pools.pop_if(|previous| previous.has_larger_mean_than(&pool)) {
            pool.sum += previous.sum;
            pool.count += previous.count;
        }
        pools.push(pool);
        start = end;
    }
    let means = pools.into_iter().flat_map(|Pool { sum, count }| std::iter::repeat_n(sum / count as f64, count));
    values.iter_mut().zip(means).for_each(|(value, mean)| *value = mean);
}
