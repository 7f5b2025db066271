//! The charts of LDA and kernel LDA: the generalized eigenvalues, and comparisons with PCA.

use crate::algorithms::decomposition::Classes;
use crate::algorithms::decomposition::lda::{Discriminant, compute_fisher_criterion};
use crate::base::Result;
use crate::diagnostics::scree::Variances;
use crate::diagnostics::{Chart, DiagnosticContext, LazyDiagnostic, Placement, class_histograms, linear, scree};
use crate::linalg::{Matrix, copy_first_columns, get_column, matmul, vector};
use crate::preprocessing::Features;

/// Returns `None` if `discriminant` has only one eigenvalue.
pub(crate) fn create_scree_plot<'a>(
    placement: Placement,
    context: &'a DiagnosticContext,
    discriminant: &'a Discriminant,
) -> Option<LazyDiagnostic<'a>> {
    let eigenvalues = &discriminant.eigenvalues;
    let get_spectrum = || {
        let total = vector::sum(eigenvalues);
        Ok(Variances { values: eigenvalues.clone(), total, count: eigenvalues.len(), unit: "separation" })
    };
    (eigenvalues.len() > 1).then(|| scree::create_card(placement, context, "dims", get_spectrum))
}

/// Plots the class histograms along the first principal component.
pub(crate) fn plot_pca_histogram(features: &Features, classes: &Classes) -> Result<Chart> {
    let scores = matmul(&features.centered, &compute_first_principal_axis(features)?);
    Ok(class_histograms::plot_histogram(scores.as_slice(), classes, "PC1".into()))
}

/// Plots Fisher's criterion for every direction in the plane of two `features`, and marks the axes of LDA and PCA.
pub(crate) fn plot_criterion_by_angle(
    features: &Features,
    classes: &Classes,
    discriminant: &Discriminant,
) -> Result<Chart> {
    let compute_criterion = |direction: [f64; 2]| {
        let scores = matmul(&features.centered, &Matrix::from_column_slice(2, 1, &direction));
        compute_fisher_criterion(scores.as_slice(), classes)
    };
    let principal_axis = compute_first_principal_axis(features)?;
    let marked_directions = [("LDA", get_column(&discriminant.axes, 0)), ("PCA", principal_axis.as_slice())];
    let curve = linear::plot_against_angle("Fisher's criterion", compute_criterion, &marked_directions);
    Ok(curve.with_caption("Between-class over within-class scatter, for every direction."))
}

fn compute_first_principal_axis(features: &Features) -> Result<Matrix> {
    Ok(copy_first_columns(&features.compute_principal_components(1)?.vectors, 1))
}
