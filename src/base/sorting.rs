//! A sort for short lists and rare paths. Each instantiation of the standard sorts adds about 3 kB to the gzipped page.

use std::cmp::Ordering;

/// Returns `items` in ascending order of their keys. Ties keep their order.
pub fn sort_by_key<T, K: Ord>(items: Vec<T>, get_key: impl Fn(&T) -> K) -> Vec<T> {
    let keys: Vec<K> = items.iter().map(get_key).collect();
    let indices = sort_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    let mut slots: Vec<Option<T>> = items.into_iter().map(Some).collect();
    indices.into_iter().filter_map(|index| slots[index].take()).collect()
}

#[inline(never)]
fn sort_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}
