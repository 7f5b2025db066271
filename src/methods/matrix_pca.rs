//! PCA of a given correlation, covariance or similarity matrix. Its rows are plotted at their loadings, each scaled by
//! the square root of its eigenvalue.

use std::rc::Rc;

use crate::algorithms::decomposition::pca::list_eigen_warnings;
use crate::algorithms::decomposition::rank_cache::RankCache;
use crate::base::{Error, Message, Result};
use crate::diagnostics::scree::Variances;
use crate::diagnostics::worked_example::{self, Decomposition};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, scree, weights};
use crate::linalg::{self, Accuracy, Eigenpairs, Matrix};
use crate::methods::model::{ExplainedVariance, Loadings, Model, NestedAxes, PythonExport};
use crate::methods::{AxisLabel, AxisStatistic, DataProfile, FitFn, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;

/// An eigenvalue counts as zero up to this fraction of the largest.
const ZERO_EIGENVALUE_TOLERANCE: f64 = 1e-10;

pub(super) fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    parser.add_rank(profile.row_count, 2);
    let component_count = parser.add_dims(profile.row_count, 2).advanced().value();
    shared_params::parse_threshold(parser);
    box_fit_fn(move |data| MatrixPcaModel::fit(data, component_count))
}

#[derive(Clone)]
struct MatrixPcaModel {
    data: Rc<PreparedData>,
    names: Rc<[String]>,
    trace: f64,
    /// The eigenpairs of the axes. There may be more than `axis_count`.
    eigen: Rc<Eigenpairs>,
    /// The eigenpairs for the scree plot, whose rank can change without a refit.
    eigen_cache: Rc<RankCache<Eigenpairs>>,
    axis_count: usize,
    warnings: Vec<Message>,
}

impl MatrixPcaModel {
    fn fit(data: &Rc<PreparedData>, component_count: usize) -> Result<Self> {
        let matrix = data.similarities.as_ref().expect("the input kind selects this model");
        let eigen_cache = RankCache::new({
            let matrix = matrix.clone();
            move |rank| compute_positive_eigenpairs(&matrix, rank)
        });
        let eigen = eigen_cache.get_or_fit(component_count)?;
        let trace = matrix.trace();
        if eigen.values.is_empty() || trace <= 0.0 {
            return Err(Error::ZeroVariance);
        }
        let axis_count = component_count.min(eigen.vectors.ncols());
        let mut warnings = list_eigen_warnings(&eigen, axis_count);
        let negative_ratio = -estimate_min_eigenvalue(matrix)? / eigen.values[0];
        if negative_ratio > ZERO_EIGENVALUE_TOLERANCE {
            warnings.push(Message::IndefiniteMatrix { negative_ratio });
        }
        let names = (0..matrix.nrows()).map(|row| data.row_name(row)).collect();
        Ok(Self { data: data.clone(), names, trace, eigen, eigen_cache, axis_count, warnings })
    }

    fn get_eigenvalues(&self) -> &[f64] {
        &self.eigen.values[..self.axis_count]
    }
}

/// Returns at least `min_count` leading eigenpairs of `matrix`, or as many as are positive.
fn compute_positive_eigenpairs(matrix: &Matrix, min_count: usize) -> Result<Eigenpairs> {
    let mut eigen = linalg::compute_leading_eigenpairs(matrix, min_count)?;
    eigen.retain_above(ZERO_EIGENVALUE_TOLERANCE * eigen.values[0].abs());
    linalg::apply_sign_rule(&mut eigen.vectors);
    Ok(eigen)
}

/// Returns an upper bound on the smallest eigenvalue of `matrix`, which is close unless that is near zero.
fn estimate_min_eigenvalue(matrix: &Matrix) -> Result<f64> {
    let apply_negated = |block: &Matrix| -linalg::matmul_tn(matrix, block);
    Ok(-linalg::compute_operator_eigenpairs(&apply_negated, matrix.nrows(), 1, Accuracy::Reduced)?.values[0])
}

impl Model for MatrixPcaModel {
    fn get_coordinates(&self) -> Matrix {
        let mut coordinates = self.get_loadings();
        linalg::scale_columns(&mut coordinates, self.get_eigenvalues().iter().map(|value| value.sqrt()));
        coordinates
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_with_statistics("PC", self.get_explained_variance_ratio().into_iter().map(AxisStatistic::Ratio))
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let compute_variances = || {
            let values = self.eigen_cache.get_or_fit(context.get_rank())?.values.clone();
            Ok(Variances { values, total: self.trace, count: self.names.len(), unit: "variance" })
        };
        let mut diagnostics = vec![
            scree::create_card(scree::SECTION, context, "rank", compute_variances),
            LazyDiagnostic::new(scree::SECTION, "loadings", "Loadings", || {
                let caption = "Each point is plotted at these weights times the square roots of the eigenvalues.";
                Ok(weights::plot_ranked_weights(context, &self.names, &self.eigen.vectors, "PC").with_caption(caption))
            }),
        ];
        let decomposition = Decomposition { fitted: &self.eigen, cache: &self.eigen_cache, total: self.trace };
        diagnostics.extend(worked_example::pca::list_matrix_diagnostics(context, &self.data, decomposition));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.warnings.clone()
    }

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        Some(self)
    }

    fn as_explained_variance(&self) -> Option<&dyn ExplainedVariance> {
        Some(self)
    }

    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        Some(self)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Loadings for MatrixPcaModel {
    fn get_loadings(&self) -> Matrix {
        linalg::copy_first_columns(&self.eigen.vectors, self.axis_count)
    }

    fn compute_leading_loadings(&self, min_count: usize) -> Result<Option<Matrix>> {
        Ok(Some(linalg::copy_first_columns(&self.eigen_cache.get_or_fit(min_count)?.vectors, min_count)))
    }
}

impl NestedAxes for MatrixPcaModel {
    fn extend_axes(&self, min_count: usize) -> Result<Box<dyn Model>> {
        let eigen = self.eigen_cache.get_or_fit(min_count)?;
        Ok(Box::new(Self { axis_count: min_count.min(eigen.vectors.ncols()), eigen, ..self.clone() }))
    }
}

impl ExplainedVariance for MatrixPcaModel {
    fn get_explained_variance(&self) -> Option<Vec<f64>> {
        Some(self.get_eigenvalues().to_vec())
    }

    fn get_explained_variance_ratio(&self) -> Vec<f64> {
        self.get_eigenvalues().iter().map(|value| value / self.trace).collect()
    }
}

impl PythonExport for MatrixPcaModel {
    fn generate_python(&self) -> String {
        ["values, vectors = np.linalg.eigh(S)", "Y = vectors[:, ::-1][:, :dims] * np.sqrt(values[::-1][:dims])"]
            .join("\n")
    }
}
