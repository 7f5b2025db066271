//! The steps by which locally linear embedding finds one row's weights.

use super::worksheet::{copy_corner, create_matrix, subtract};
use super::{Dimension, Step, Worksheet, list_steps};
use crate::algorithms::manifold::Lle;
use crate::base::format::truncate_text;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::{compute_row_gram, get_column, vector};
use crate::preprocessing::PreparedData;

static STEPS: [Step; 4] = [
    Step {
        id: "worked-neighbours",
        title: "Offsets of the neighbours",
        formula: "z_j = x_j - x",
        matrices: &[("x", "x"), ("Z", "Z")],
        caption: "x is $row$, and its nearest neighbour comes first. Click another point to see its own.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-gram",
        title: "Local Gram matrix",
        formula: r"G = Z Z^\top",
        matrices: &[("G", "G"), ("trace", r"\operatorname{tr} G")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-weights",
        title: "Weights",
        formula: "(G + r \\operatorname{tr}(G)\\, I)\\, u = \\mathbf{1}\nw = \\frac{u}{\\sum_j u_j}",
        matrices: &[("r", "r"), ("w", "w")],
        caption: "The weights of $row$ sum to 1. r is the regularisation.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-reconstruction",
        title: "Reconstruction",
        formula: r"\hat x = \sum_j w_j\, x_j",
        matrices: &[("x", "x"), ("xhat", r"\hat x")],
        caption: "The embedding keeps every row as close as it can to the same weighted sum of its neighbours.",
        ..Step::EMPTY
    },
];

pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    lle: &'a Lle,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let features = data.expect_features();
        let row = context.focused_rows.last().copied().unwrap_or(0);
        let graph = &lle.graph.edges;
        let weights = lle.graph.get_row_weights(row);
        let get_neighbor_row = |index: usize| graph.anchor_rows[graph.get_neighbor_lists()[row][index].row];
        let neighbors = &Dimension::new(weights.len(), &|index| data.row_name(get_neighbor_row(index)));
        let columns = &Dimension::from_columns(data);
        let offsets = create_matrix(neighbors.length, columns.length, &|index, j| {
            features.centered[(get_neighbor_row(index), j)] - features.centered[(row, j)]
        });
        let get_value = |j: usize| subtract(features.centered[(row, j)], -features.columns[j].mean);
        let printed_offsets = copy_corner(&offsets, neighbors.printed_count, columns.length);
        sheet.add_text("row", &truncate_text(&data.row_name(row), 40));
        sheet.add_row_vector("x", columns, &get_value);
        sheet.add_matrix("Z", neighbors, columns, &offsets);
        sheet.add_matrix("G", neighbors, neighbors, &compute_row_gram(&printed_offsets));
        sheet.add_scalar("trace", vector::dot(offsets.as_slice(), offsets.as_slice()));
        sheet.add_scalar("r", context.params.get_number("regularisation"));
        sheet.add_column_vector("w", neighbors, &|index| weights[index]);
        sheet.add_row_vector("xhat", columns, &|j| get_value(j) + vector::dot(weights, get_column(&offsets, j)));
        Ok(())
    };
    list_steps(data, &STEPS, None, Box::new(fill_sheet))
}
