//! Detection of eigenvalues that are too close for their eigenvectors to be meaningful.

use crate::base::Message;

/// Below this relative gap, a change of 0.1 % in the matrix can rotate two eigenvectors into each other by 10 %.
const MIN_RELATIVE_GAP: f64 = 0.01;

/// Returns a warning about the first run of near-equal `eigenvalues` that includes one of the first `axis_count`.
///
/// `eigenvalues` are in the order of the axes. One more than `axis_count` is needed to check the last axis.
pub fn check_eigengaps(eigenvalues: &[f64], axis_count: usize) -> Option<Message> {
    let is_close = |pair: &[f64]| (pair[0] - pair[1]).abs() <= MIN_RELATIVE_GAP * pair[0].max(pair[1]);
    let first_index = eigenvalues.windows(2).take(axis_count).position(is_close)?;
    let last_index = first_index + eigenvalues[first_index..].windows(2).take_while(|pair| is_close(pair)).count();
    Some(Message::NearEqualEigenvalues {
        first: first_index + 1,
        last: last_index + 1,
        are_all_fitted: last_index < axis_count,
    })
}
