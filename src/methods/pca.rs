//! The adapter for principal component analysis.

use std::rc::Rc;

use crate::algorithms::decomposition::linear_map::reconstruct_from_axes;
use crate::algorithms::decomposition::rank_cache::RankCache;
use crate::algorithms::decomposition::{Pca, PcaParams};
use crate::base::{Message, Result};
use crate::diagnostics::reconstruction::Reconstructor;
use crate::diagnostics::scree::Variances;
use crate::diagnostics::worked_example::pca::{DIVISOR_PARAM, POPULATION_DIVISOR};
use crate::diagnostics::worked_example::{self, Decomposition};
use crate::diagnostics::{
    DiagnosticContext, Emphasis, LazyDiagnostic, biplot, linear, outliers, pca, reconstruction, scree,
};
use crate::linalg::{Eigenpairs, Matrix, copy_first_columns};
use crate::methods::model::{
    ExplainedVariance, InverseTransform, Loadings, Model, NestedAxes, PythonExport, Reconstruct, Transform,
};
use crate::methods::{
    AxisLabel, AxisStatistic, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, matrix_pca, shared_params,
};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "pca",
    name: "PCA",
    family: "Linear",
    explanation: "Principal component analysis turns the data so that the first axis has the most variance, the second the most of what is left, and so on. Keeping the first few gives the closest flat picture of the data.",
    inputs: &[InputKind::Features, InputKind::Similarities],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 16, bytes_per_row: 150 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    if profile.kind == InputKind::Similarities {
        return matrix_pca::parse_params(parser, profile);
    }
    let max_rank = profile.get_max_centered_rank();
    parser.add_rank(max_rank, if profile.has_images { 10 } else { (max_rank - 1).min(2) });
    let whiten = parser
        .add_bool(("whiten", "Whiten"), false)
        .help("Rescales every component to a variance of 1.")
        .advanced()
        .value();
    let component_count = parser.add_dims(max_rank, 2).advanced().value();
    shared_params::parse_threshold(parser);
    parser
        .add_choice((DIVISOR_PARAM, "Divide by"), &[("n-1", "n − 1", false), (POPULATION_DIVISOR, "n", true)], false)
        .help("The divisor of the worked example's covariance. All other results divide by n − 1.")
        .visible(false)
        .display_only_value();
    box_fit_fn(move |data| PcaModel::fit(data, PcaParams { component_count, whiten }))
}

#[derive(Clone)]
struct PcaModel {
    data: Rc<PreparedData>,
    params: PcaParams,
    pca: Pca,
    /// The eigenpairs that `pca` was created from. There may be more than it has components.
    eigen: Rc<Eigenpairs>,
    /// The eigenpairs for the diagnostics, whose rank can change without a refit.
    eigen_cache: Rc<RankCache<Eigenpairs>>,
}

impl PcaModel {
    fn fit(data: &Rc<PreparedData>, params: PcaParams) -> Result<Self> {
        let features = data.expect_features();
        let eigen_cache = RankCache::new({
            let features = features.clone();
            move |rank| features.compute_principal_components(rank)
        });
        Self::from_cache(data, params, eigen_cache)
    }

    fn from_cache(data: &Rc<PreparedData>, params: PcaParams, eigen_cache: Rc<RankCache<Eigenpairs>>) -> Result<Self> {
        let features = data.expect_features();
        // The correlation circle needs two components.
        let eigen = eigen_cache.get_or_fit(params.component_count.max(2))?;
        let pca = params.create_model(&features.centered, &eigen, features.total_variance());
        Ok(Self { data: data.clone(), params, pca, eigen, eigen_cache })
    }

    /// Returns at least `rank` variances, unless the data has a lower rank.
    fn compute_variances(&self, rank: usize) -> Result<Variances> {
        let features = self.data.expect_features();
        Ok(Variances {
            values: self.eigen_cache.get_or_fit(rank)?.values.clone(),
            total: features.total_variance(),
            count: features.columns.len().min(self.data.table_rows.len() - 1),
            unit: "variance",
        })
    }
}

impl Model for PcaModel {
    fn get_coordinates(&self) -> Matrix {
        self.pca.embedding().clone()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_with_statistics("PC", self.pca.explained_variance_ratio().into_iter().map(AxisStatistic::Ratio))
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let features = self.data.expect_features();
        let rank = context.get_rank();
        let axes = &self.eigen.vectors;
        let mut diagnostics = vec![
            scree::create_card(scree::SECTION, context, "rank", move || self.compute_variances(rank)),
            linear::create_loadings_card(scree::SECTION, context, &self.data, axes, "PC"),
            linear::create_biplot_overlay(context, features, &self.pca.map.encoder, self.pca.embedding()),
            pca::create_axes_overlay(context, &self.data, axes),
        ];
        if axes.ncols() > 1 {
            diagnostics.extend(pca::list_correlation_diagnostics(context, features, axes));
            diagnostics.push(biplot::create_arrow_angles_card(context, features, axes));
        }
        diagnostics.extend(biplot::create_reading_overlay(context, &self.data, &self.pca.map, self.pca.embedding()));
        let reconstruct = move |points: &Matrix| self.reconstruct(points, rank);
        let reconstructor =
            Reconstructor::new(&self.data, context, format!("m = {rank}"), Emphasis::Result, reconstruct);
        diagnostics.extend(reconstructor.list_diagnostics(features.columns.len() <= 3));
        diagnostics.push(LazyDiagnostic::new(reconstruction::SECTION, "error", "Reconstruction error", move || {
            let row_count = self.data.table_rows.len() as f64;
            let curve = self.compute_variances(rank)?.plot_error_curve(rank, (row_count - 1.0) / row_count);
            Ok(curve.with_caption("What is lost is the variance of the dropped components."))
        }));
        diagnostics.extend(pca::list_covariance_diagnostics(features, &self.eigen));
        diagnostics.extend(outliers::list_diagnostics(&self.data, rank, move || self.eigen_cache.get_or_fit(rank)));
        let decomposition =
            Decomposition { fitted: &self.eigen, cache: &self.eigen_cache, total: features.total_variance() };
        diagnostics.extend(worked_example::pca::list_diagnostics(
            context,
            &self.data,
            self.params.whiten,
            decomposition,
        ));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.pca.warnings().to_vec()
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

impl Transform for PcaModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.pca.map.transform(points)
    }
}

impl InverseTransform for PcaModel {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        self.pca.map.inverse_transform(coordinates)
    }
}

impl Reconstruct for PcaModel {
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix> {
        Ok(reconstruct_from_axes(points, &self.eigen_cache.get_or_fit(rank)?.vectors, rank))
    }
}

impl Loadings for PcaModel {
    fn get_loadings(&self) -> Matrix {
        copy_first_columns(&self.eigen.vectors, self.pca.map.rank())
    }

    fn compute_leading_loadings(&self, min_count: usize) -> Result<Option<Matrix>> {
        Ok(Some(copy_first_columns(&self.eigen_cache.get_or_fit(min_count)?.vectors, min_count)))
    }
}

impl NestedAxes for PcaModel {
    fn extend_axes(&self, component_count: usize) -> Result<Box<dyn Model>> {
        let params = PcaParams { component_count, ..self.params };
        Ok(Box::new(Self::from_cache(&self.data, params, self.eigen_cache.clone())?))
    }
}

impl ExplainedVariance for PcaModel {
    fn get_explained_variance(&self) -> Option<Vec<f64>> {
        Some(self.pca.explained_variance().to_vec())
    }

    fn get_explained_variance_ratio(&self) -> Vec<f64> {
        self.pca.explained_variance_ratio()
    }
}

impl PythonExport for PcaModel {
    fn generate_python(&self) -> String {
        ["from sklearn.decomposition import PCA", r#"Y = PCA(dims, whiten=whiten, svd_solver="full").fit_transform(X)"#]
            .join("\n")
    }
}
