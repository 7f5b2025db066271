//! The steps of linear discriminant analysis.

use super::preprocessing::copy_samples;
use super::worksheet::drop_noise;
use super::{Dimension, Step, Worksheet, list_steps};
use crate::algorithms::decomposition::lda::{MIN_SHRINKAGE_SCALE, compute_fisher_criterion, compute_scatter_matrices};
use crate::algorithms::decomposition::{Classes, Lda};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::{Matrix, copy_first_columns, get_column, vector};
use crate::preprocessing::PreparedData;

const SHRINKAGE_ID: &str = "worked-shrinkage";

static STEPS: [Step; 6] = [
    Step {
        id: "worked-class-means",
        title: "Class means",
        formula: r"m_c = \frac{1}{n_c} \sum_{i \in c} x_i",
        matrices: &[("sizes", "n_c"), ("M", "m_c"), ("mean", "m")],
        caption: "m is the mean of all labelled rows.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-within-scatter",
        title: "Within-class scatter",
        formula: r"S_W = \sum_c \sum_{i \in c} (x_i - m_c)(x_i - m_c)^\top",
        matrices: &[("SW", "S_W")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-between-scatter",
        title: "Between-class scatter",
        formula: r"S_B = \sum_c n_c (m_c - m)(m_c - m)^\top",
        matrices: &[("SB", "S_B")],
        ..Step::EMPTY
    },
    Step {
        id: SHRINKAGE_ID,
        title: "Shrinkage",
        formula: r"\tilde S_W = (1 - s) S_W + s\, t \operatorname{diag}(S_W + S_B)",
        matrices: &[("s", "s"), ("t", "t"), ("shrunk", r"\tilde S_W")],
        caption: "t is the share of a column's scatter that lies within the classes, averaged over the columns.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-discriminants",
        title: "Discriminants",
        formula: r"S_B\, w = \lambda\, $within$\, w",
        matrices: &[("lambda", r"\lambda"), ("w", "w"), ("unit", r"\frac{w}{\lVert w \rVert}")],
        caption: "λ is Fisher's criterion. Each w is scaled to a pooled within-class variance of 1.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-scores",
        title: "Scores",
        formula: r"y_i = w^\top (x_i - \bar x)",
        matrices: &[("Y", "Y")],
        ..Step::EMPTY
    },
];

/// Returns the within-class fraction of a column's scatter, averaged over the columns of `centered` that vary.
fn compute_mean_within_fraction(centered: &Matrix, classes: &Classes) -> f64 {
    let mut fractions = Vec::new();
    for j in 0..centered.ncols() {
        let column = get_column(centered, j);
        let mut labeled_values = column.iter().zip(&classes.class_indices).filter(|(_, class)| class.is_some());
        if labeled_values.next().is_some_and(|(first, _)| labeled_values.any(|(value, _)| value != first)) {
            fractions.push((1.0 + compute_fisher_criterion(column, classes)).recip());
        }
    }
    vector::mean(&fractions).max(MIN_SHRINKAGE_SCALE)
}

pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    classes: &'a Classes,
    lda: &'a Lda,
) -> Vec<LazyDiagnostic<'a>> {
    let discriminant = &lda.discriminant;
    let shrinkage = discriminant.shrinkage;
    let fill_sheet = move |sheet: &mut Worksheet| {
        let centered = &data.expect_features().centered;
        let rows = &Dimension::from_rows(data);
        let columns = &Dimension::from_columns(data);
        let class_names = &Dimension::new(classes.names.len(), &|class| classes.names[class].clone());
        let samples = copy_samples(data, rows.length, columns.printed_count);
        // Returns the size of `class`, or of all classes for `None`, and its mean in column j.
        let summarize = |class: Option<usize>, j: usize| {
            let mut values = Vec::new();
            for (value, row_class) in get_column(&samples, j).iter().zip(&classes.class_indices) {
                if row_class.is_some() && (class.is_none() || class == *row_class) {
                    values.push(*value);
                }
            }
            (values.len() as f64, drop_noise(vector::mean(&values), vector::find_max_abs(&values)))
        };
        sheet.add_row_vector("sizes", class_names, &|class| summarize(Some(class), 0).0);
        sheet.add_entries("M", class_names, columns, &|class, j| summarize(Some(class), j).1);
        sheet.add_row_vector("mean", columns, &|j| summarize(None, j).1);

        let [between, within] = compute_scatter_matrices(&copy_first_columns(centered, columns.printed_count), classes);
        let get_total = |j: usize| between[(j, j)] + within[(j, j)];
        for (name, scatter) in [("SW", &within), ("SB", &between)] {
            sheet.add_entries(name, columns, columns, &|i, j| {
                drop_noise(scatter[(i, j)], get_total(i).sqrt() * get_total(j).sqrt())
            });
        }
        sheet.add_text("within", if shrinkage > 0.0 { r"\tilde S_W" } else { "S_W" });
        if shrinkage > 0.0 {
            let fraction = compute_mean_within_fraction(centered, classes);
            sheet.add_scalar("s", shrinkage);
            sheet.add_scalar("t", fraction);
            sheet.add_entries("shrunk", columns, columns, &|i, j| {
                (1.0 - shrinkage) * within[(i, j)] + if i == j { shrinkage * fraction * get_total(j) } else { 0.0 }
            });
        }

        let axes = &discriminant.axes;
        let components = &Dimension::from_prefix("LD", axes.ncols());
        sheet.add_row_vector("lambda", components, &|k| discriminant.eigenvalues[k]);
        sheet.add_components("w", [columns, components], context, axes, &|_| 1.0);
        sheet.add_components("unit", [columns, components], context, axes, &|k| vector::norm(get_column(axes, k)));
        sheet.add_components("Y", [rows, components], context, lda.embedding(), &|_| 1.0);
        Ok(())
    };
    list_steps(data, &STEPS, (shrinkage == 0.0).then_some(SHRINKAGE_ID), Box::new(fill_sheet))
}
