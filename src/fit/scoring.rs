//! The quality scores of a fit, including those against the ground truth of a generated set.

use crate::algorithms::metrics::Scores;
use crate::base::Result;
use crate::diagnostics::true_shape::{self, ShapeDistances};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Section, quality};
use crate::fit::Fit;
use crate::linalg::{Matrix, matmul};
use crate::params::Value;

impl Fit {
    /// Scores all fitted axes, with the class separation of the first label column.
    pub fn quality(&self) -> Result<Scores> {
        self.compute_scores(&self.coordinates()?, self.data.find_first_label())
    }

    /// Scores `coordinates`, some of this fit's axes. `label` names the column whose separation is scored.
    pub(crate) fn compute_scores(&self, coordinates: &Matrix, label: Option<&str>) -> Result<Scores> {
        let correlations = true_shape::find_positions(&self.data)
            .map(|positions| true_shape::correlate_with_positions(&positions, coordinates));
        Ok(Scores {
            position_correlation: correlations.and_then(|values| values.into_iter().reduce(f64::max)),
            shape_distance_ratio: self.measure_shape_distances()?.and_then(|distances| distances.get_ratio()),
            ..quality::compute_scores(&self.data, coordinates, label, self.params.get_seed())?
        })
    }

    /// Lists nothing unless the table was generated from a known shape.
    pub(super) fn list_ground_truth_diagnostics<'a>(
        &'a self,
        context: &'a DiagnosticContext,
    ) -> Vec<LazyDiagnostic<'a>> {
        const SECTION: Placement = Placement::Section(Section::Quality);
        let mut diagnostics = Vec::from_iter(true_shape::create_overlay(&self.data, context));
        if let Some(positions) = true_shape::find_positions(&self.data) {
            diagnostics.push(LazyDiagnostic::new(SECTION, "true-position", "Against the true position", move || {
                let axes = self.model.list_axes();
                let names = context.projection_axes.iter().map(|&axis| axes[axis].name.clone()).collect();
                let points = matmul(&self.coordinates()?.select_columns(&context.projection_axes), &context.alignment);
                Ok(true_shape::plot_position_correlations(
                    names,
                    &true_shape::correlate_with_positions(&positions, &points),
                ))
            }));
        }
        if true_shape::find_shape(&self.data).is_some() && self.model.as_reconstruct().is_some() {
            diagnostics.push(LazyDiagnostic::new(
                SECTION,
                "shape-distance",
                "Distance from the true shape",
                move || {
                    let distances =
                        self.measure_shape_distances()?.ok_or(self.create_unsupported_error("reconstruct"))?;
                    Ok(distances.plot(self.get_reconstruction_rank(), self.data.table_rows.len()))
                },
            ));
        }
        diagnostics
    }

    /// Returns `None` unless the table has a true shape and the method reconstructs.
    fn measure_shape_distances(&self) -> Result<Option<ShapeDistances>> {
        let Some(model) = self.model.as_reconstruct() else { return Ok(None) };
        let reconstruct = |points: &Matrix| model.reconstruct(points, self.get_reconstruction_rank());
        ShapeDistances::measure(&self.data, self.params.get_seed(), &reconstruct)
    }

    /// A method without `rank` reconstructs from all its axes.
    fn get_reconstruction_rank(&self) -> usize {
        self.params.get_value("rank").and_then(Value::as_number).map_or(self.get_axis_count(), |rank| rank as usize)
    }
}
