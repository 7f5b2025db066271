//! The factors of a truncated SVD, drawn as a matrix equation.

use crate::base::format::{format_percent, make_numbered_names};
use crate::diagnostics::heatmap::{
    MAX_SIDE_LENGTH, create_equation_term, format_subset_note, sample_evenly, select_names,
};
use crate::diagnostics::scree::Variances;
use crate::diagnostics::{Chart, ChartData, terms};
use crate::linalg::{self, Matrix, matmul_nt};
use crate::preprocessing::{Input, PreparedData};

/// For documents, this many terms are displayed.
const MAX_TERM_COUNT: usize = 60;

/// The part of X that is displayed.
struct Submatrix {
    values: Matrix,
    rows: Vec<usize>,
    columns: Vec<usize>,
    column_names: Vec<String>,
}

impl Submatrix {
    /// Selects evenly spaced rows, and the most variable features or the terms with the largest total weight.
    fn select(data: &PreparedData) -> Self {
        let rows = sample_evenly(data.table_rows.len());
        if let Input::Documents(documents) = &data.input {
            let columns = terms::find_top_terms(documents, MAX_TERM_COUNT);
            let values = documents.weights.select_dense(&rows, &columns);
            return Self { values, rows, column_names: select_names(&documents.terms, &columns), columns };
        }
        let features = data.expect_features();
        let columns = features.select_most_variable(MAX_SIDE_LENGTH);
        let values = features.add_means(&features.centered.select_rows(&rows)).select_columns(&columns);
        Self { values, rows, column_names: select_names(&features.names(), &columns), columns }
    }
}

/// Plots X ≈ U S V', where X is the uncentered `data`, V is `axes`, U S is `scores`, and `spectrum` has the squared
/// singular values.
pub(crate) fn plot_factors(data: &PreparedData, axes: &Matrix, scores: &Matrix, spectrum: &Variances) -> Chart {
    let rank = axes.ncols();
    let Submatrix { values, rows, columns, column_names } = Submatrix::select(data);
    let mut u = scores.select_rows(&rows);
    let v = axes.select_rows(&columns);
    let reconstruction = matmul_nt(&u, &v);
    let singular_values: Vec<f64> = spectrum.values[..rank].iter().map(|value| value.sqrt()).collect();
    linalg::scale_columns(&mut u, singular_values.iter().map(|value| value.recip()));
    let s = Matrix::from_partial_diagonal(rank, rank, &singular_values);
    let row_names = data.row_names(&rows);
    let component_names = make_numbered_names("SV", rank);
    let terms = vec![
        create_equation_term("", "X", &values, &row_names, &column_names),
        create_equation_term("≈", "U", &u, &row_names, &component_names),
        create_equation_term("×", "S", &s, &component_names, &component_names),
        create_equation_term("×", "Vᵀ", &v.transpose(), &component_names, &column_names),
        create_equation_term("=", format!("Rank {rank}"), &reconstruction, &row_names, &column_names),
    ];
    let error = (spectrum.total - spectrum.sum_leading(rank)).max(0.0).sqrt();
    let relative_error = error / spectrum.total.sqrt();
    let notes = format_subset_note(rows.len(), data.table_rows.len(), "rows")
        + &format_subset_note(columns.len(), axes.nrows(), "columns");
    let caption = format!(
        "At rank {rank} the error is {} of the table's size (Frobenius norm).{notes}",
        format_percent(relative_error)
    );
    ChartData::Equation { terms }.with_caption(caption).with_number("error", error).with_number("share", relative_error)
}
