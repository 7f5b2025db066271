//! The adapter for canonical correlation analysis between two blocks of a table's columns.

use std::rc::Rc;

use crate::algorithms::decomposition::{Cca, CcaParams};
use crate::algorithms::samples::CenteredSamples;
use crate::base::{Error, Message, Result};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Section, cca, weights, worked_example};
use crate::linalg::{Matrix, matmul};
use crate::methods::model::{Loadings, Model, PythonExport, Transform};
use crate::methods::{AxisLabel, AxisStatistic, DataProfile, FitFn, MemoryCost, Method, Requirement, box_fit_fn};
use crate::params::ParamParser;
use crate::preprocessing::{Features, PreparedData};
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "cca",
    name: "CCA",
    family: "Linear",
    explanation: "Canonical correlation analysis takes two blocks of columns and finds a weighted sum of each, so that the two sums correlate as strongly as possible. Further pairs do the same with what is left.",
    inputs: &[InputKind::Features],
    requirements: &[Requirement::TwoBlocks],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 32, bytes_per_row: 80 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let [x_columns, y_columns] = parse_blocks(parser, profile);
    let ridge = parser
        .add_number(("ridge", "Ridge penalty"), 0.0..=10.0, 0.0)
        .help("Added to each standardised column's variance, which steadies a fit on few rows.")
        .advanced()
        .value();
    let component_count =
        parser.add_dims(x_columns.len().min(y_columns.len()).min(profile.row_count - 1), 2).advanced().value();
    box_fit_fn(move |data| CcaModel::fit(data, x_columns, y_columns, CcaParams { component_count, ridge }))
}

/// Returns the ascending feature indices of blocks X and Y. A block that is not given is the complement of the other,
/// and by default X is the first half of the features.
fn parse_blocks(parser: &mut ParamParser, profile: &DataProfile) -> [Vec<usize>; 2] {
    let feature_count = profile.feature_names.len();
    // A column that preprocessing dropped may still be named, and is ignored.
    let names = [profile.feature_names.clone(), profile.dropped_feature_names.clone()].concat();
    let list_complement = |columns: &[usize]| -> Vec<usize> {
        (0..feature_count).filter(|column| columns.binary_search(column).is_err()).collect()
    };
    let default_x_columns = match parser.peek_columns("y", &names) {
        Some(y_columns) => list_complement(&y_columns),
        None => (0..feature_count / 2).collect(),
    };
    let mut x_columns = parser
        .add_columns(("x", "Block X"), &names, default_x_columns)
        .help("The plot shows this block's weighted sums, its canonical variates.")
        .value();
    x_columns.sort_unstable();
    let mut y_columns = parser
        .add_columns(("y", "Block Y"), &names, list_complement(&x_columns))
        .help("The columns that block X is related to.")
        .value();
    y_columns.sort_unstable();
    [x_columns, y_columns].map(|mut columns| {
        columns.dedup();
        columns.retain(|&column| column < feature_count);
        columns
    })
}

fn select_block(features: &Features, columns: &[usize]) -> CenteredSamples {
    let rounding_errors = features.rounding_errors();
    CenteredSamples {
        values: features.centered.select_columns(columns),
        mean: vec![0.0; columns.len()],
        rounding_errors: columns.iter().map(|&column| rounding_errors[column]).collect(),
    }
}

#[derive(Clone)]
struct CcaModel {
    data: Rc<PreparedData>,
    x_columns: Vec<usize>,
    y_columns: Vec<usize>,
    cca: Cca,
}

impl CcaModel {
    fn fit(data: &Rc<PreparedData>, x_columns: Vec<usize>, y_columns: Vec<usize>, params: CcaParams) -> Result<Self> {
        let features = data.expect_features();
        if let Some(&shared_column) = x_columns.iter().find(|column| y_columns.binary_search(column).is_ok()) {
            return Err(Error::SharedColumn { column: features.columns[shared_column].name.clone() });
        }
        let cca = params.fit_centered(&select_block(features, &x_columns), &select_block(features, &y_columns))?;
        Ok(Self { data: data.clone(), x_columns, y_columns, cca })
    }
}

impl Model for CcaModel {
    fn get_coordinates(&self) -> Matrix {
        self.cca.embedding()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_with_statistics("U", self.cca.correlations().iter().copied().map(AxisStatistic::Correlation))
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let features = self.data.expect_features();
        let pairs_section = Placement::Section(Section::Pairs);
        let loadings_section = Placement::Section(Section::Loadings);
        let mut diagnostics = Vec::new();
        for ((id, title), &pair) in [("pair-x", "First canonical pair"), ("pair-y", "Second canonical pair")]
            .into_iter()
            .zip(&context.projection_axes)
        {
            let build_chart = move || Ok(cca::plot_variate_pair(context, &self.cca, pair));
            diagnostics.push(LazyDiagnostic::new(pairs_section, id, title, build_chart));
        }
        diagnostics.extend([
            LazyDiagnostic::new(pairs_section, "correlations", "Canonical correlations", || {
                Ok(cca::plot_correlations(&self.cca))
            }),
            LazyDiagnostic::new(loadings_section, "loadings-x", "Canonical loadings, X", || {
                Ok(cca::plot_block_loadings(context, features, &self.x_columns, &self.cca.x.variates, "U"))
            }),
            LazyDiagnostic::new(loadings_section, "loadings-y", "Canonical loadings, Y", || {
                Ok(cca::plot_block_loadings(context, features, &self.y_columns, &self.cca.y.variates, "V"))
            }),
            weights::create_table_card(|| {
                Ok(cca::create_loadings_table(context, features, [&self.x_columns, &self.y_columns], &self.cca))
            }),
        ]);
        let blocks = [self.x_columns.as_slice(), &self.y_columns];
        diagnostics.extend(worked_example::cca::list_diagnostics(context, &self.data, blocks, &self.cca));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.cca.warnings().to_vec()
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        Some(self)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Transform for CcaModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        matmul(points, &self.get_loadings())
    }
}

impl Loadings for CcaModel {
    /// Features outside block X have weights of zero.
    fn get_loadings(&self) -> Matrix {
        let get_weight = |feature: usize, axis: usize| {
            self.x_columns.binary_search(&feature).map_or(0.0, |index| self.cca.x.weights[(index, axis)])
        };
        Matrix::from_fn(self.data.expect_features().columns.len(), self.cca.component_count, get_weight)
    }
}

impl PythonExport for CcaModel {
    fn generate_python(&self) -> String {
        [
            "from scipy.linalg import svd",
            "A, B = ((X - X.mean(axis=0))[:, np.isin(names, block)] for block in (x, y))",
            "basis_a, variances_a = compute_standardized_basis(A)",
            "basis_b, variances_b = compute_standardized_basis(B)",
            &format!("A = A @ basis_a / np.sqrt(variances_a + {})", self.cca.ridge),
            &format!("B = B @ basis_b / np.sqrt(variances_b + {})", self.cca.ridge),
            "Y = A @ svd(A.T @ B)[0][:, :dims]",
            "Y /= Y.std(axis=0, ddof=1)",
        ]
        .join("\n")
    }
}
