//! The adapter for the truncated SVD. On documents it is latent semantic analysis.

use std::rc::Rc;

use crate::algorithms::decomposition::TruncatedSvdParams;
use crate::algorithms::decomposition::linear_map::reconstruct_from_axes;
use crate::algorithms::decomposition::pca::list_eigen_warnings;
use crate::algorithms::decomposition::rank_cache::RankCache;
use crate::algorithms::decomposition::truncated_svd::{
    compute_column_variances, compute_sparse_total_variance, compute_variance_ratios,
};
use crate::base::{Message, Result};
use crate::diagnostics::reconstruction::Reconstructor;
use crate::diagnostics::scree::Variances;
use crate::diagnostics::worked_example::{self, Decomposition};
use crate::diagnostics::{
    DiagnosticContext, Emphasis, LazyDiagnostic, Placement, Section, linear, reconstruction, scree, svd, terms,
};
use crate::linalg::{self, Eigenpairs, LinearOperator, Matrix, copy_first_columns, matmul_nt, vector};
use crate::methods::model::{
    ExplainedVariance, InverseTransform, Loadings, Model, NestedAxes, PythonExport, Reconstruct, Transform,
};
use crate::methods::{AxisLabel, AxisStatistic, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::{Input, PreparedData};
use crate::table::{InputKind, Scaling};

pub static METHOD: Method = Method {
    id: "svd",
    name: "SVD",
    family: "Linear",
    explanation: "The singular value decomposition writes a table as a sum of simple patterns, strongest first, without centring it. On text it is latent semantic analysis, and the patterns are topics.",
    inputs: &[InputKind::Features, InputKind::Documents],
    requirements: &[],
    scaling: Some(Scaling::None),
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 125 },
    presets: &[],
    configure: parse_params,
};

const MAX_COMPONENT_COUNT: usize = 1000;

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let max_rank = profile.feature_names.len().min(profile.row_count).min(MAX_COMPONENT_COUNT);
    let is_text = profile.kind == InputKind::Documents;
    parser.add_rank(max_rank, if profile.has_images || is_text { 10 } else { (max_rank - 1).min(2) });
    // The first component of text mostly measures word frequency, so topics need the next two.
    let component_count = parser.add_dims(max_rank, if is_text { 3 } else { 2 }).advanced().value();
    shared_params::parse_threshold(parser);
    box_fit_fn(move |data| SvdModel::fit(data, TruncatedSvdParams { component_count }))
}

/// X is the uncentered features, or the sparse tf-idf weights of documents.
#[derive(Clone)]
struct SvdModel {
    data: Rc<PreparedData>,
    /// The right singular vectors and squared singular values of X. There may be more than there are axes.
    eigen: Rc<Eigenpairs>,
    /// The same for the diagnostics, whose rank can change without a refit.
    eigen_cache: Rc<RankCache<Eigenpairs>>,
    /// V: features by axes.
    axes: Matrix,
    /// U S
    scores: Matrix,
    /// The squared Frobenius norm of X.
    sum_of_squares: f64,
}

/// Returns X times `axes`.
fn compute_scores(data: &PreparedData, axes: &Matrix) -> Matrix {
    match &data.input {
        Input::Documents(documents) => documents.weights.multiply(axes),
        _ => data.expect_features().multiply_uncentered(&data.expect_features().centered, axes),
    }
}

impl SvdModel {
    fn fit(data: &Rc<PreparedData>, params: TruncatedSvdParams) -> Result<Self> {
        let sum_of_squares;
        let eigen_cache = if let Input::Documents(documents) = &data.input {
            let documents = documents.clone();
            sum_of_squares = vector::dot(documents.weights.get_values(), documents.weights.get_values());
            RankCache::new(move |rank| linalg::compute_operator_principal_axes(&*documents.weights, rank))
        } else {
            let features = data.expect_features();
            let samples = features.add_means(&features.centered);
            let rounding_errors = features.rounding_errors();
            sum_of_squares = vector::dot(samples.as_slice(), samples.as_slice());
            RankCache::new(move |rank| linalg::compute_principal_axes(&samples, rank, &rounding_errors))
        };
        Self::from_cache(data, params.component_count, eigen_cache, sum_of_squares)
    }

    fn from_cache(
        data: &Rc<PreparedData>,
        component_count: usize,
        eigen_cache: Rc<RankCache<Eigenpairs>>,
        sum_of_squares: f64,
    ) -> Result<Self> {
        let eigen = eigen_cache.get_or_fit(component_count)?;
        let axes = copy_first_columns(&eigen.vectors, component_count);
        let scores = compute_scores(data, &axes);
        Ok(Self { data: data.clone(), eigen, eigen_cache, axes, scores, sum_of_squares })
    }

    /// Returns at least `rank` squared singular values, unless X has a lower rank.
    fn compute_spectrum(&self, rank: usize) -> Result<Variances> {
        Ok(Variances {
            values: self.eigen_cache.get_or_fit(rank)?.values.clone(),
            total: self.sum_of_squares,
            count: self.axes.nrows().min(self.data.table_rows.len()),
            unit: "sum of squares",
        })
    }

    /// Documents cannot be transformed or reconstructed.
    fn has_features(&self) -> bool {
        self.data.features().is_some()
    }
}

impl Model for SvdModel {
    fn get_coordinates(&self) -> Matrix {
        self.scores.clone()
    }

    /// The titles show fractions of the sum of squares, which descend. The explained variance ratios need not.
    fn list_axes(&self) -> Vec<AxisLabel> {
        let squares = self.eigen.values.iter().take(self.axes.ncols());
        AxisLabel::list_with_statistics("SV", squares.map(|square| AxisStatistic::Ratio(square / self.sum_of_squares)))
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let rank = context.get_rank();
        let scree_plot = scree::create_card(scree::SECTION, context, "rank", move || self.compute_spectrum(rank));
        let factors =
            LazyDiagnostic::new(Placement::Section(Section::Matrices), "factors", "X ≈ U S Vᵀ", move || {
                let eigen = self.eigen_cache.get_or_fit(rank)?;
                let axes = context.orient_columns(copy_first_columns(&eigen.vectors, rank));
                Ok(svd::plot_factors(
                    &self.data,
                    &axes,
                    &compute_scores(&self.data, &axes),
                    &self.compute_spectrum(rank)?,
                ))
            });
        let decomposition = Decomposition { fitted: &self.eigen, cache: &self.eigen_cache, total: self.sum_of_squares };
        let worked_steps = worked_example::svd::list_diagnostics(context, &self.data, decomposition);
        if let Input::Documents(documents) = &self.data.input {
            let top_terms = terms::create_top_weights_card(
                (Placement::Section(Section::Terms), "top-terms", "Top terms"),
                context,
                &self.axes,
                |term| documents.terms[term].clone(),
            );
            let top_documents = terms::create_top_weights_card(
                (Placement::Section(Section::Texts), "top-documents", "Top documents"),
                context,
                &self.scores,
                |row| self.data.row_name(row),
            );
            let mut diagnostics = vec![top_terms, top_documents, scree_plot, factors];
            diagnostics.extend(worked_steps);
            return diagnostics;
        }
        let loadings = linear::create_loadings_card(scree::SECTION, context, &self.data, &self.eigen.vectors, "SV");
        let mut diagnostics = vec![scree_plot, loadings, factors];
        let reconstruct = move |points: &Matrix| self.reconstruct(points, rank);
        let reconstructor =
            Reconstructor::new(&self.data, context, format!("Rank {rank}"), Emphasis::Result, reconstruct);
        diagnostics.extend(reconstructor.list_diagnostics(self.axes.nrows() <= 2));
        diagnostics.push(LazyDiagnostic::new(reconstruction::SECTION, "error", "Reconstruction error", move || {
            let curve = self.compute_spectrum(rank)?.plot_error_curve(rank, 1.0 / self.data.table_rows.len() as f64);
            Ok(curve.with_caption("What is lost is the sum of the dropped squared singular values."))
        }));
        diagnostics.extend(worked_steps);
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        list_eigen_warnings(&self.eigen, self.axes.ncols())
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        self.has_features().then_some(self)
    }

    fn as_inverse_transform(&self) -> Option<&dyn InverseTransform> {
        self.has_features().then_some(self)
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        self.has_features().then_some(self)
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

impl Transform for SvdModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.data.expect_features().multiply_uncentered(points, &self.axes)
    }
}

impl InverseTransform for SvdModel {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        self.data.expect_features().subtract_means(matmul_nt(coordinates, &self.axes))
    }
}

impl Reconstruct for SvdModel {
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix> {
        let eigen = self.eigen_cache.get_or_fit(rank)?;
        Ok(self
            .data
            .expect_features()
            .map_uncentered(points, |samples| reconstruct_from_axes(samples, &eigen.vectors, rank)))
    }
}

impl Loadings for SvdModel {
    fn get_loadings(&self) -> Matrix {
        self.axes.clone()
    }

    fn compute_leading_loadings(&self, min_count: usize) -> Result<Option<Matrix>> {
        Ok(Some(copy_first_columns(&self.eigen_cache.get_or_fit(min_count)?.vectors, min_count)))
    }
}

impl NestedAxes for SvdModel {
    fn extend_axes(&self, min_count: usize) -> Result<Box<dyn Model>> {
        Ok(Box::new(Self::from_cache(&self.data, min_count, self.eigen_cache.clone(), self.sum_of_squares)?))
    }
}

impl ExplainedVariance for SvdModel {
    fn get_explained_variance(&self) -> Option<Vec<f64>> {
        Some(compute_column_variances(&self.scores))
    }

    fn get_explained_variance_ratio(&self) -> Vec<f64> {
        let total_variance = match &self.data.input {
            Input::Documents(documents) => compute_sparse_total_variance(&documents.weights),
            _ => self.data.expect_features().total_variance(),
        };
        compute_variance_ratios(&self.scores, total_variance)
    }
}

impl PythonExport for SvdModel {
    fn generate_python(&self) -> String {
        [
            "from scipy import linalg, sparse",
            "partial = sparse.issparse(X) and dims < min(X.shape)",
            "U, s, _ = sparse.linalg.svds(X, dims) if partial else linalg.svd(X.toarray() if sparse.issparse(X) else X, full_matrices=False)",
            "Y = (U * s)[:, np.argsort(-s)[:dims]]",
        ]
        .join("\n")
    }
}
