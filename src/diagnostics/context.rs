//! The state of the view, on which diagnostics depend.

use crate::diagnostics::Space;
use crate::linalg::{self, Matrix, RowMajorMatrix};
use crate::params::ResolvedParams;

#[derive(Clone, Debug)]
pub struct DiagnosticContext {
    pub params: ResolvedParams,
    /// The index of the feature on each axis of the input plot.
    pub input_axes: Vec<usize>,
    /// The index of the component on each axis of the projection plot.
    pub projection_axes: Vec<usize>,
    /// The components that the projection plot negates. Every chart and table of such a component must negate it too.
    pub mirrored_components: Vec<usize>,
    /// The orthogonal matrix by which the projection plot multiplies the coordinates along `projection_axes`.
    pub alignment: Matrix,
    /// The features that the user picked for the correlation circle, as indices among the table's feature columns.
    pub circle_features: Vec<usize>,
    /// The name of the column that the points are colored by.
    pub color_column: Option<String>,
    /// The prepared rows that the user clicked, the most recent last.
    pub focused_rows: Vec<usize>,
}

impl DiagnosticContext {
    /// Returns the number of components that reconstructions use.
    pub fn get_rank(&self) -> usize {
        self.params.get_number("rank") as usize
    }

    /// Returns -1 if `component` is mirrored, and otherwise 1.
    pub fn get_sign(&self, component: usize) -> f64 {
        if self.mirrored_components.contains(&component) { -1.0 } else { 1.0 }
    }

    /// Returns `signs`, one per component, with those of the mirrored components negated.
    pub fn orient_signs(&self, signs: Vec<f64>) -> Vec<f64> {
        signs.into_iter().enumerate().map(|(component, sign)| sign * self.get_sign(component)).collect()
    }

    /// Returns `matrix`, which has one column per component, with the mirrored components negated.
    pub fn orient_columns(&self, mut matrix: Matrix) -> Matrix {
        linalg::scale_columns(&mut matrix, (0..).map(|component| self.get_sign(component)));
        matrix
    }

    /// Returns the columns of `points` that are on the axes of the plot of `space`.
    pub fn select_visible_axes(&self, space: Space, points: &Matrix) -> RowMajorMatrix {
        let axes = match space {
            Space::Input => &self.input_axes,
            Space::Projection => &self.projection_axes,
        };
        RowMajorMatrix::from(&points.select_columns(axes))
    }
}
