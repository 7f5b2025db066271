//! Charts of multidimensional scaling: the eigenvalues of classical MDS, and the stress history of SMACOF.

use crate::algorithms::manifold::{ClassicalMds, Smacof};
use crate::base::format::format_percent;
use crate::diagnostics::{Chart, ChartData, Line, LineStyle, Series};

const MAX_BARS_PER_SIGN: usize = 12;

/// Plots the largest positive and the most negative eigenvalues of `mds`.
pub(crate) fn build_eigenvalue_chart(mds: &ClassicalMds) -> Chart {
    let positive = mds.eigenvalues();
    let negative = mds.negative_eigenvalues();
    let largest = &positive[..positive.len().min(MAX_BARS_PER_SIGN)];
    let most_negative = &negative[negative.len().saturating_sub(MAX_BARS_PER_SIGN)..];
    let mut lines = vec![Line::from_sequence("Positive", LineStyle::Bars, 1, largest.iter().copied())];
    if !most_negative.is_empty() {
        lines.push(Line::from_sequence("Negative", LineStyle::Bars, largest.len() + 1, most_negative.iter().copied()));
    }
    ChartData::Series(Series::new("Component, in descending order", "Eigenvalue", lines))
        .with_caption(describe_negative_eigenvalues(mds))
        .with_number("negative", negative.len() as f64)
}

fn describe_negative_eigenvalues(mds: &ClassicalMds) -> String {
    let negative = mds.negative_eigenvalues();
    match negative.last() {
        None if mds.has_all_negative_eigenvalues() => "None is negative: the distances are Euclidean.".into(),
        None => "No negative one was found.".into(),
        Some(most_negative) => {
            let qualifier = if mds.has_all_negative_eigenvalues() { "" } else { "At least " };
            let verb = if negative.len() == 1 { "is" } else { "are" };
            let ratio = format_percent(-most_negative / mds.eigenvalues()[0]);
            format!("{qualifier}{} {verb} negative; the worst is {ratio} of the largest.", negative.len())
        }
    }
}

pub(crate) fn build_stress_chart(smacof: &Smacof) -> Chart {
    let line = Line::from_sequence("Stress", LineStyle::Solid, 0, smacof.stress_history().iter().copied());
    ChartData::Series(Series::new("Step", "Stress", vec![line]))
        .with_caption("The mismatch of the distances. It starts at classical MDS's, and never rises.")
        .with_number("stress", smacof.stress())
}
