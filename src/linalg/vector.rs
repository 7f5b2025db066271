//! SIMD loops over slices. The compiler does not auto-vectorize floating-point sums or `exp`.

/// Two wasm vectors. Four are slower in benchmarks, because there are too few registers.
pub use wide::f64x4;

const LANE_COUNT: usize = 4;

/// Returns the sum of `compute_term` over `values`. `compute_term(padding)` must be 0.
#[inline]
pub fn sum_terms(values: &[f64], padding: f64, compute_term: impl Fn(f64x4) -> f64x4) -> f64 {
    let (chunks, tail) = values.as_chunks::<LANE_COUNT>();
    let tail_terms = compute_term(load_padded(tail, padding));
    chunks.iter().fold(tail_terms, |sums, chunk| sums + compute_term(f64x4::from_array(*chunk))).reduce_add()
}

/// Returns the sum of `compute_term` over two slices of equal length. `compute_term(0, 0)` must be 0.
#[inline]
pub fn sum_pair_terms(left: &[f64], right: &[f64], compute_term: impl Fn(f64x4, f64x4) -> f64x4) -> f64 {
    let (left_chunks, left_tail) = left.as_chunks::<LANE_COUNT>();
    let (right_chunks, right_tail) = right.as_chunks::<LANE_COUNT>();
    let mut sums = compute_term(load_padded(left_tail, 0.0), load_padded(right_tail, 0.0));
    for (left_chunk, right_chunk) in left_chunks.iter().zip(right_chunks) {
        sums += compute_term(f64x4::from_array(*left_chunk), f64x4::from_array(*right_chunk));
    }
    sums.reduce_add()
}

#[inline]
pub fn map_in_place(values: &mut [f64], map_lanes: impl Fn(f64x4) -> f64x4) {
    let (chunks, tail) = values.as_chunks_mut::<LANE_COUNT>();
    for chunk in chunks {
        *chunk = map_lanes(f64x4::from_array(*chunk)).to_array();
    }
    if !tail.is_empty() {
        let mapped_tail = map_lanes(load_padded(tail, 0.0)).to_array();
        tail.iter_mut().zip(mapped_tail).for_each(|(value, mapped)| *value = mapped);
    }
}

#[inline]
fn load_padded(tail: &[f64], padding: f64) -> f64x4 {
    f64x4::from_array(std::array::from_fn(|lane| tail.get(lane).copied().unwrap_or(padding)))
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    sum_pair_terms(left, right, |a, b| a * b)
}

pub fn compute_squared_distance(left: &[f64], right: &[f64]) -> f64 {
    sum_pair_terms(left, right, |a, b| (a - b) * (a - b))
}

pub fn sum(values: &[f64]) -> f64 {
    sum_terms(values, 0.0, |value| value)
}

pub fn mean(values: &[f64]) -> f64 {
    sum(values) / values.len() as f64
}

/// Returns the Euclidean norm.
pub fn norm(values: &[f64]) -> f64 {
    dot(values, values).sqrt()
}

/// Returns the minimum and the maximum of `values`, which must not contain NaN.
#[inline(never)]
pub fn find_min_max(values: &[f64]) -> (f64, f64) {
    let (chunks, tail) = values.as_chunks::<LANE_COUNT>();
    let mut minima = f64x4::splat(f64::INFINITY);
    let mut maxima = f64x4::splat(f64::NEG_INFINITY);
    for chunk in chunks {
        minima = minima.fast_min(f64x4::from_array(*chunk));
        maxima = maxima.fast_max(f64x4::from_array(*chunk));
    }
    let select_smaller = |min: f64, value: f64| if value < min { value } else { min };
    let select_larger = |max: f64, value: f64| if value > max { value } else { max };
    let min = tail.iter().copied().chain(minima.to_array()).fold(f64::INFINITY, select_smaller);
    let max = tail.iter().copied().chain(maxima.to_array()).fold(f64::NEG_INFINITY, select_larger);
    (min, max)
}

pub fn find_max_abs(values: &[f64]) -> f64 {
    let (min, max) = find_min_max(values);
    max.max(-min)
}

#[inline(never)]
pub fn are_all_finite(values: &[f64]) -> bool {
    // Zero times an infinity or NaN is NaN.
    sum_terms(values, 0.0, |value| value * 0.0) == 0.0
}

/// Adds `factor` × `source` to `target`.
#[inline]
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
}

/// Adds `weights[j]` times column j of the column-major matrix `columns` to `target`, four columns per pass.
pub fn add_linear_combination(target: &mut [f64], columns: &[f64], weights: &[f64]) {
    let row_count = target.len();
    let (weight_groups, tail_weights) = weights.as_chunks::<4>();
    for (group, factors) in columns.chunks(4 * row_count).zip(weight_groups) {
        let [a, b, c, d] = std::array::from_fn(|j| &group[j * row_count..][..row_count]);
        for i in 0..row_count {
            target[i] += (factors[0] * a[i] + factors[1] * b[i]) + (factors[2] * c[i] + factors[3] * d[i]);
        }
    }
    let tail_columns = columns[4 * row_count * weight_groups.len()..].chunks(row_count);
    tail_columns.zip(tail_weights).for_each(|(column, &weight)| add_scaled(target, weight, column));
}
