//! Index sorting and permutations.

/// Returns the indices of the `max_count` largest `scores`, in descending order of score. Ties are in index order.
#[inline(never)]
pub fn top_k_indices(scores: &[f64], max_count: usize) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..scores.len()).collect();
    let compare_descending = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    if max_count < indices.len() {
        indices.select_nth_unstable_by(max_count, compare_descending);
        indices.truncate(max_count);
    }
    indices.sort_unstable_by(compare_descending);
    indices
}

/// Returns `inverse` such that `inverse[permutation[i]] == i`.
#[inline(never)]
pub fn invert_permutation(permutation: &[usize]) -> Vec<usize> {
    let mut inverse = vec![0; permutation.len()];
    for (position, &index) in permutation.iter().enumerate() {
        inverse[index] = position;
    }
    inverse
}
