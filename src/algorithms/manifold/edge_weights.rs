//! Converts each row's distances to its nearest neighbors into the edge weights of an undirected graph.

use crate::linalg::{self, vector};

const MAX_SEARCH_STEP_COUNT: usize = 30;
const SEARCH_TOLERANCE: f64 = 1e-4;

/// An undirected edge, with `source < target`.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) source: u32,
    pub(crate) target: u32,
    pub(crate) weight: f32,
}

/// Merges `directed_edges`, which are (from, to, weight), into one edge per pair, sorted by source and then target.
/// `combine` receives the weights of both directions, with 0 for a missing one, and must be commutative.
pub(crate) fn symmetrize_edges(
    directed_edges: impl Iterator<Item = (usize, usize, f64)>,
    combine: impl Fn(f32, f32) -> f32,
) -> Vec<Edge> {
    let mut adjacency_lists: Vec<Vec<(u32, f32)>> = Vec::new();
    for (from, to, weight) in directed_edges {
        let source = from.min(to);
        adjacency_lists.resize_with(adjacency_lists.len().max(source + 1), Vec::new);
        adjacency_lists[source].push((from.max(to) as u32, weight as f32));
    }
    let mut edges = Vec::with_capacity(adjacency_lists.iter().map(Vec::len).sum());
    for (source, mut list) in (0..).zip(adjacency_lists) {
        list.sort_unstable_by_key(|&(target, _)| target);
        for directions in list.chunk_by(|(a, _), (b, _)| a == b) {
            let (target, forward) = directions[0];
            let backward = directions.get(1).map_or(0.0, |&(_, weight)| weight);
            edges.push(Edge { source, target, weight: combine(forward, backward) });
        }
    }
    edges
}

/// Returns the weights exp(−precision × distance) of one row's neighbors, and the precision, for which
/// `compute_statistic(weights, exponents)` equals `target`. The statistic must decrease as the precision increases.
///
/// `shifted_distances` are measured from the nearest neighbor's. The search is relative to their mean, so it is
/// scale-invariant.
pub(crate) fn calibrate_weights(
    shifted_distances: &[f64],
    target: f64,
    compute_statistic: impl Fn(&[f64], &[f64]) -> f64,
) -> (Vec<f64>, f64) {
    let mean_distance = vector::mean(shifted_distances).max(1e-290);
    let mut exponents = shifted_distances.to_vec();
    let mut weights = shifted_distances.to_vec();
    // The secant method on log2 of the precision, with bisection where a step would leave the bracket.
    let mut lower_bound = -20.0_f64;
    let mut upper_bound = 30.0_f64;
    let mut log_precision = 1.5_f64;
    let mut previous: Option<(f64, f64)> = None;
    let mut precision = 0.0;
    for _ in 0..MAX_SEARCH_STEP_COUNT {
        precision = log_precision.exp2() / mean_distance;
        for (exponent, distance) in exponents.iter_mut().zip(shifted_distances) {
            *exponent = (distance * precision).min(1e300);
        }
        weights.copy_from_slice(&exponents);
        vector::map_in_place(&mut weights, linalg::exp_neg);
        let residual = compute_statistic(&weights, &exponents) - target;
        if residual.abs() < SEARCH_TOLERANCE {
            break;
        }
        if residual > 0.0 {
            lower_bound = log_precision;
        } else {
            upper_bound = log_precision;
        }
        let candidate = match previous {
            Some((previous_log_precision, previous_residual)) => {
                log_precision - residual * (log_precision - previous_log_precision) / (residual - previous_residual)
            }
            None => log_precision + residual.signum() / 2.0,
        };
        previous = Some((log_precision, residual));
        let is_in_bracket = lower_bound < candidate && candidate < upper_bound;
        log_precision = if is_in_bracket { candidate } else { (lower_bound + upper_bound) / 2.0 };
    }
    (weights, precision)
}
