//! The adapter for the CUR decomposition.

use std::rc::Rc;

use crate::algorithms::decomposition::{Cur, CurParams, MiddleMatrix};
use crate::base::{Message, Result};
use crate::diagnostics::reconstruction::Reconstructor;
use crate::diagnostics::worked_example::cur::{self as worked_example, COLUMNS_PARAM, ROWS_PARAM};
use crate::diagnostics::{DiagnosticContext, Emphasis, LazyDiagnostic, Placement, Section, cur};
use crate::linalg::{Matrix, matmul};
use crate::methods::model::{InverseTransform, Loadings, Model, Reconstruct, Transform};
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "cur",
    name: "CUR",
    family: "Linear",
    explanation: "CUR draws some of the table's own columns (C) and rows (R), favouring large ones, and joins them with a small matrix (U). It fits less closely than the SVD, but its parts are real, readable data.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 32, bytes_per_row: 400 },
    presets: &[],
    configure: parse_params,
};

/// Each choice's id, label and value.
const MIDDLE_MATRIX_CHOICES: [(&str, &str, MiddleMatrix); 3] = [
    ("projection", "Optimal: C⁺ X R⁺", MiddleMatrix::Projection),
    ("intersection", "Intersection: W⁺", MiddleMatrix::Intersection),
    ("squared", "Squared inverse (not valid)", MiddleMatrix::SquaredInverse),
];

const MAX_DRAW_COUNT: usize = 100;

/// Declares draws out of `count` that replace the random ones. Until they are given, only the worked example offers them.
fn parse_chosen_draws(parser: &mut ParamParser, names: (&'static str, &'static str), count: usize) -> Vec<usize> {
    let is_given = parser.has_option(names.0);
    parser
        .add_indices(names, count, MAX_DRAW_COUNT)
        .help("Numbers from 1, such as 2, 4, 4, which replace the random draws. The Worked example tab lists them.")
        .visible(is_given)
        .value()
}

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let columns = parse_chosen_draws(parser, (COLUMNS_PARAM, "Drawn columns"), profile.feature_names.len());
    let rows = parse_chosen_draws(parser, (ROWS_PARAM, "Drawn rows"), profile.row_count);
    let is_random = columns.is_empty() || rows.is_empty();
    let draw_count = parser
        .add_integer(("draws", "Sample size, k"), 1..=MAX_DRAW_COUNT, 8)
        .help("How many columns and rows are drawn. One can be drawn twice.")
        .visible(is_random)
        .value();
    let middle_matrix = parser
        .add_choice(("middle", "Middle matrix, U"), &MIDDLE_MATRIX_CHOICES, MiddleMatrix::Projection)
        .help("W is where the drawn rows and columns cross. Course notes often square its inverse, which does not approximate the table.")
        .value();
    let seed = parser.add_seed().visible(is_random).value() as u64;
    let count_draws = |chosen: &[usize]| if chosen.is_empty() { draw_count } else { chosen.len() };
    let max_rank =
        count_draws(&columns).min(count_draws(&rows)).min(profile.feature_names.len()).min(profile.row_count);
    let component_count = parser.add_dims(max_rank, 2).advanced().value();
    let params = CurParams { draw_count, middle_matrix, component_count, seed };
    box_fit_fn(move |data| {
        let features = data.expect_features();
        let samples = features.add_means(&features.centered);
        Ok(CurModel { data: data.clone(), cur: params.fit_unchecked(&samples, &columns, &rows)?, samples })
    })
}

#[derive(Clone)]
struct CurModel {
    data: Rc<PreparedData>,
    /// X: the uncentered features.
    samples: Matrix,
    cur: Cur,
}

impl Model for CurModel {
    fn get_coordinates(&self) -> Matrix {
        matmul(&self.samples, &self.cur.get_weights())
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("CUR", self.cur.component_count)
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let draw_section = Placement::Section(Section::Draw);
        let mut diagnostics = vec![
            LazyDiagnostic::new(draw_section, "drawn", "Sampled columns and rows", || {
                Ok(cur::plot_draws(&self.data, &self.cur))
            }),
            LazyDiagnostic::new(draw_section, "errors", "Relative error, against the SVD", || {
                let middle_matrices = MIDDLE_MATRIX_CHOICES.map(|(_, label, definition)| (label, definition));
                cur::plot_errors(self.data.expect_features(), &self.samples, &self.cur, &middle_matrices)
            }),
            LazyDiagnostic::new(Placement::Section(Section::Matrices), "factors", "X ≈ C U R", || {
                Ok(cur::plot_factors(&self.data, &self.samples, &self.cur))
            }),
        ];
        let reconstruct = |points: &Matrix| self.reconstruct(points, self.cur.map.rank());
        let reconstructor = Reconstructor::new(&self.data, context, "C U R".into(), Emphasis::Result, reconstruct);
        diagnostics.extend(reconstructor.list_diagnostics(false));
        diagnostics.extend(worked_example::list_diagnostics(&self.data, &self.samples, &self.cur));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.cur.list_warnings(&self.samples)
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_inverse_transform(&self) -> Option<&dyn InverseTransform> {
        Some(self)
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        Some(self)
    }

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        Some(self)
    }
}

impl Transform for CurModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.data.expect_features().multiply_uncentered(points, &self.cur.get_weights())
    }
}

impl InverseTransform for CurModel {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        self.data.expect_features().subtract_means(self.cur.map.inverse_transform(coordinates))
    }
}

impl Reconstruct for CurModel {
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix> {
        Ok(self.data.expect_features().map_uncentered(points, |samples| self.cur.map.reconstruct(samples, rank)))
    }
}

impl Loadings for CurModel {
    fn get_loadings(&self) -> Matrix {
        self.cur.get_weights()
    }
}
