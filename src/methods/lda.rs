//! The adapter for linear discriminant analysis.

use std::rc::Rc;

use crate::algorithms::decomposition::{Classes, Lda, LdaParams};
use crate::base::{Message, Result};
use crate::diagnostics::{
    DiagnosticContext, LazyDiagnostic, Placement, Section, class_histograms, discriminant, linear, worked_example,
};
use crate::linalg::Matrix;
use crate::methods::model::{ExplainedVariance, Loadings, Model, NestedAxes, PythonExport, RefitCache, Transform};
use crate::methods::shared_python::generate_discriminant_python;
use crate::methods::{
    AxisLabel, AxisStatistic, DataProfile, FitFn, MemoryCost, Method, Requirement, box_fit_fn, shared_params,
};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "lda",
    name: "LDA",
    family: "Linear",
    explanation: "Linear discriminant analysis uses the labels: it finds the axes along which the classes lie far apart compared with their own spread (Fisher's criterion). There is at most one axis fewer than there are classes.",
    inputs: &[InputKind::Features],
    requirements: &[Requirement::Labels],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 110 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let (label_column, class_count) = shared_params::parse_label(parser, profile);
    let shrinkage = shared_params::parse_shrinkage(parser);
    let component_count = parser.add_dims(profile.get_max_centered_rank().min(class_count - 1), 2).advanced().value();
    let params = LdaParams { component_count, shrinkage };
    box_fit_fn(move |data| LdaModel::fit(data, data.encode_classes(&label_column)?, params))
}

#[derive(Clone)]
struct LdaModel {
    data: Rc<PreparedData>,
    classes: Classes,
    lda: Lda,
    refit_cache: Rc<RefitCache>,
}

impl LdaModel {
    fn fit(data: &Rc<PreparedData>, classes: Classes, params: LdaParams) -> Result<Self> {
        let features = data.expect_features();
        let lda = params.fit_centered(&features.centered, &features.rounding_errors(), &classes)?;
        let refit_cache = RefitCache::new({
            let (data, classes) = (data.clone(), classes.clone());
            move |component_count| {
                Ok(Box::new(Self::fit(&data, classes.clone(), LdaParams { component_count, ..params })?))
            }
        });
        Ok(Self { data: data.clone(), classes, lda, refit_cache })
    }
}

impl Model for LdaModel {
    fn get_coordinates(&self) -> Matrix {
        self.lda.embedding().clone()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_with_statistics("LD", self.lda.explained_variance_ratio().into_iter().map(AxisStatistic::Ratio))
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let features = self.data.expect_features();
        let scores = self.lda.embedding();
        let axes = &self.lda.discriminant.axes;
        let comparison_section = Placement::Section(Section::AgainstPca);
        let axes_section = Placement::Section(Section::Axes);
        let mut diagnostics: Vec<_> =
            class_histograms::list_diagnostics(context, scores, &self.classes, "LD").collect();
        diagnostics.extend([
            LazyDiagnostic::new(comparison_section, "along-lda", "Class histograms, LD1", || {
                Ok(class_histograms::plot_component_histogram(context, scores, 0, &self.classes, "LD"))
            }),
            LazyDiagnostic::new(comparison_section, "along-pca", "Class histograms, PC1", || {
                discriminant::plot_pca_histogram(features, &self.classes)
            }),
            linear::create_loadings_card(axes_section, context, &self.data, axes, "LD"),
            linear::create_pca_comparison_overlay(context, &self.data, axes, "LD"),
        ]);
        diagnostics.extend(discriminant::create_scree_plot(axes_section, context, &self.lda.discriminant));
        if features.columns.len() == 2 {
            diagnostics.push(LazyDiagnostic::new(axes_section, "criterion", "Fisher's criterion", || {
                discriminant::plot_criterion_by_angle(features, &self.classes, &self.lda.discriminant)
            }));
        }
        diagnostics.extend(worked_example::lda::list_diagnostics(context, &self.data, &self.classes, &self.lda));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.lda.warnings().to_vec()
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        Some(self)
    }

    fn as_explained_variance(&self) -> Option<&dyn ExplainedVariance> {
        Some(self)
    }

    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        Some(&*self.refit_cache)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Transform for LdaModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.lda.transform_centered(points)
    }
}

impl Loadings for LdaModel {
    fn get_loadings(&self) -> Matrix {
        self.lda.discriminant.axes.clone()
    }

    fn compute_leading_loadings(&self, min_count: usize) -> Result<Option<Matrix>> {
        Ok(self.refit_cache.get_or_fit(min_count)?.as_loadings().map(Loadings::get_loadings))
    }
}

impl ExplainedVariance for LdaModel {
    fn get_explained_variance(&self) -> Option<Vec<f64>> {
        None
    }

    fn get_explained_variance_ratio(&self) -> Vec<f64> {
        self.lda.explained_variance_ratio()
    }
}

impl PythonExport for LdaModel {
    fn generate_python(&self) -> String {
        generate_discriminant_python(&self.lda.discriminant)
    }
}
