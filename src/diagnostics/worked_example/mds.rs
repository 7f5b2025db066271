//! The steps of classical multidimensional scaling.

use super::double_centering::{CenteredBlock, compute_grand_mean};
use super::worksheet::{create_matrix, list_indices, select_block};
use super::{Dimension, Step, Worksheet, list_steps};
use crate::algorithms::manifold::ClassicalMds;
use crate::algorithms::neighbors::{Distances, Metric};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::{Matrix, vector};
use crate::preprocessing::PreparedData;

static STEPS: [Step; 4] = [
    Step {
        id: "worked-squared-distances",
        title: "Squared distances",
        formula: "D^{(2)}_{ij} = $distance$",
        matrices: &[("D2", "D^{(2)}")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-inner-products",
        title: "Double centring",
        formula: r"B_{ij} = -\tfrac{1}{2} (D^{(2)}_{ij} - r_i - r_j + g)",
        matrices: &[("r", "r"), ("g", "g"), ("B", "B")],
        caption: "r has the mean of each row of squared distances, and g is the mean of them all. $estimate$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-eigenvectors",
        title: "Eigenvalues and eigenvectors",
        formula: "B v_k = \\lambda_k v_k\n\\lVert v_k \\rVert = 1",
        matrices: &[("lambda", r"\lambda"), ("V", "V")],
        caption: "Those of the fitted axes. The Fit tab has the other eigenvalues.",
        ..Step::EMPTY
    },
    Step::COORDINATES,
];

fn compute_squared_distances(distances: &Distances, rows: &[usize], columns: &[usize]) -> Matrix {
    match distances {
        Distances::Precomputed(matrix) => {
            create_matrix(rows.len(), columns.len(), &|i, j| matrix[(rows[i], columns[j])].powi(2))
        }
        Distances::Points { points, metric } => {
            let features = list_indices(points.ncols());
            let [left, right] = [rows, columns].map(|indices| select_block(points, indices, &features));
            let measures = metric.get_measure().compute_pairwise(&left, &right);
            create_matrix(rows.len(), columns.len(), &|i, j| metric.convert_to_distance(measures[(i, j)]).powi(2))
        }
        Distances::SparseRows(_) => unreachable!("classical MDS takes no documents"),
    }
}

pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    distances: &'a Distances,
    mds: &'a ClassicalMds,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let rows = &Dimension::from_rows(data);
        let compute_block = |rows: &[usize], columns: &[usize]| compute_squared_distances(distances, rows, columns);
        let (formula, grand_mean) = match distances {
            // The points are centered, so the mean squared distance is twice the mean squared norm.
            Distances::Points { points, metric: Metric::Euclidean } => (
                r"\lVert x_i - x_j \rVert^2",
                2.0 * vector::dot(points.as_slice(), points.as_slice()) / rows.length as f64,
            ),
            _ => {
                let feature_count = data.features().map_or(0, |features| features.columns.len());
                let formula = if data.similarities.is_some() { "s_{ii} + s_{jj} - 2 s_{ij}" } else { "d_{ij}^2" };
                (formula, compute_grand_mean(sheet, &compute_block, rows.length, feature_count))
            }
        };
        let block = CenteredBlock::new(&compute_block, rows.length, &list_indices(rows.printed_count), grand_mean);
        sheet.add_text("distance", formula);
        sheet.add_matrix("D2", rows, rows, &block.entries);
        sheet.add_row_vector("r", rows, &|i| block.row_means[i]);
        sheet.add_scalar("g", grand_mean);
        sheet.add_entries("B", rows, rows, &|i, j| -0.5 * block.centered[(i, j)]);

        let components = &Dimension::from_prefix("MDS", mds.embedding().ncols());
        sheet.add_row_vector("lambda", components, &|k| mds.eigenvalues()[k]);
        sheet.add_components("V", [rows, components], context, mds.embedding(), &|k| mds.eigenvalues()[k].sqrt());
        sheet.add_components("Y", [rows, components], context, mds.embedding(), &|_| 1.0);
        Ok(())
    };
    list_steps(data, &STEPS, None, Box::new(fill_sheet))
}
