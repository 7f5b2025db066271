//! The part of an exported script that classical MDS and SMACOF share.

use crate::algorithms::neighbors::Distances;

/// Returns Python that computes the distance matrix `D` from `X`, or an empty string if `D` is the script's input.
pub(super) fn generate_distance_python(distances: &Distances) -> &'static str {
    match distances {
        Distances::Points { .. } => concat!(
            "from sklearn.metrics import pairwise_distances\n",
            r#"D = pairwise_distances(X - X.mean(axis=0) * (metric == "euclidean"), metric=metric)"#,
        ),
        _ => "",
    }
}
