//! The charts of a CUR decomposition. `samples` is X, the uncentered matrix that was decomposed.

use crate::algorithms::decomposition::cur::WeightedDraws;
use crate::algorithms::decomposition::{Cur, MiddleMatrix};
use crate::base::Result;
use crate::base::format::format_percent;
use crate::diagnostics::heatmap::{
    MAX_SIDE_LENGTH, create_equation_term, format_subset_note, sample_evenly, select_names,
};
use crate::diagnostics::{Chart, ChartData, Ranking};
use crate::linalg::{Matrix, matmul};
use crate::preprocessing::{Features, PreparedData};

/// Lists the sampled columns and rows with their probabilities.
pub(crate) fn plot_draws(data: &PreparedData, cur: &Cur) -> Chart {
    let features = data.expect_features();
    let lists = vec![
        list_draws("Columns", &cur.factors.columns, |column| features.columns[column].name.clone()),
        list_draws("Rows", &cur.factors.rows, |row| data.row_name(row)),
    ];
    ChartData::Rankings { lists }.with_caption("With each one's sampling probability.")
}

/// Returns one item per distinct index, with its multiplicity in the label.
fn list_draws(title: &str, draws: &WeightedDraws, get_name: impl Fn(usize) -> String) -> Ranking {
    let mut items = Vec::new();
    let mut first_draw = 0;
    for repeats in draws.indices.chunk_by(|previous, next| previous == next) {
        let suffix = if repeats.len() > 1 { format!(" (×{})", repeats.len()) } else { String::new() };
        items.push((get_name(repeats[0]) + &suffix, draws.probabilities[first_draw]));
        first_draw += repeats.len();
    }
    Ranking::new(title, items, format_percent)
}

/// Compares the relative error of each of the labeled `middle_matrices` with that of the SVD at the same rank.
pub(crate) fn plot_errors(
    features: &Features,
    samples: &Matrix,
    cur: &Cur,
    middle_matrices: &[(&str, MiddleMatrix)],
) -> Result<Chart> {
    let svd_error = cur.compute_svd_error(samples, &features.rounding_errors())?;
    let mut items = vec![(format!("SVD at rank {}", cur.map.rank()), svd_error)];
    for &(label, definition) in middle_matrices {
        let u = cur.factors.compute_middle_matrix(samples, definition)?;
        items.push((label.into(), cur.factors.compute_relative_error(samples, &u)));
    }
    let cur_error = cur.factors.compute_relative_error(samples, cur.u());
    let caption =
        format!("Frobenius norm of the error over that of X. The chosen U leaves {}.", format_percent(cur_error));
    let chart = Ranking::new("", items, format_percent).into_chart_data().with_caption(caption);
    Ok(chart.with_number("error", cur_error).with_number("svd", svd_error))
}

/// Plots X ≈ C U R on evenly spaced rows and the most variable columns, and states each factor's sparsity.
pub(crate) fn plot_factors(data: &PreparedData, samples: &Matrix, cur: &Cur) -> Chart {
    let features = data.expect_features();
    let rows = sample_evenly(samples.nrows());
    let columns = features.select_most_variable(MAX_SIDE_LENGTH);
    let row_names = data.row_names(&rows);
    let column_names = select_names(&features.names(), &columns);
    let sampled_row_names = data.row_names(cur.row_indices());
    let sampled_column_names = select_names(&features.names(), cur.column_indices());
    let c = cur.c().select_rows(&rows);
    let r = cur.r().select_columns(&columns);
    let terms = vec![
        create_equation_term("", "X", &samples.select_rows(&rows).select_columns(&columns), &row_names, &column_names),
        create_equation_term("≈", "C", &c, &row_names, &sampled_column_names),
        create_equation_term("×", "U", cur.u(), &sampled_column_names, &sampled_row_names),
        create_equation_term("×", "R", &r, &sampled_row_names, &column_names),
        create_equation_term("=", "C U R", &matmul(&c, &matmul(cur.u(), &r)), &row_names, &column_names),
    ];
    let x_sparsity = compute_sparsity(samples);
    let c_sparsity = compute_sparsity(cur.c());
    let caption = format!(
        "Zeros: {} of X, {} of C, {} of U and {} of R.{}{}",
        format_percent(x_sparsity),
        format_percent(c_sparsity),
        format_percent(compute_sparsity(cur.u())),
        format_percent(compute_sparsity(cur.r())),
        format_subset_note(rows.len(), samples.nrows(), "rows"),
        format_subset_note(columns.len(), samples.ncols(), "columns")
    );
    let chart = ChartData::Equation { terms }.with_caption(caption);
    chart.with_number("zerosInX", x_sparsity).with_number("zerosInC", c_sparsity)
}

/// Returns the fraction of the entries of `matrix` that are zero, up to rounding error.
fn compute_sparsity(matrix: &Matrix) -> f64 {
    let tolerance = 1e-12 * matrix.amax();
    matrix.iter().filter(|value| value.abs() <= tolerance).count() as f64 / matrix.len() as f64
}
