//! Shows coordinates that another program computed, without fitting anything.

use std::rc::Rc;

use crate::base::format::format_significant;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Ranking, Section};
use crate::linalg::Matrix;
use crate::methods::model::{Model, Transform};
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, Requirement, box_fit_fn};
use crate::params::ParamParser;
use crate::preprocessing::{Feature, Features};
use crate::table::{InputKind, Scaling};

pub static METHOD: Method = Method {
    id: "coordinates",
    name: "Coordinates as given",
    family: "No method",
    explanation: "The table already holds coordinates from another program. They are shown as they are, with nothing fitted.",
    inputs: &[InputKind::Features],
    requirements: &[Requirement::Coordinates],
    scaling: Some(Scaling::None),
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 110 },
    presets: &[],
    configure: create_fit_fn,
};

/// Returns the index of the feature on each axis.
fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> Vec<usize> {
    let mut default_indices = profile.find_coordinate_columns();
    if default_indices.is_empty() {
        default_indices.extend(0..profile.feature_names.len());
    }
    let mut feature_indices = parser
        .add_columns(("columns", "Coordinates"), &profile.feature_names, default_indices)
        .help("The columns to show.")
        .value();
    let default_axis_count = if feature_indices.len() == 3 { 3 } else { 2 };
    let axis_count = parser.add_dims(feature_indices.len(), default_axis_count).advanced().value();
    feature_indices.truncate(axis_count);
    feature_indices
}

fn create_fit_fn(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let feature_indices = parse_params(parser, profile);
    box_fit_fn(move |data| Ok(PrecomputedEmbedding { features: data.expect_features().clone(), feature_indices }))
}

#[derive(Clone)]
struct PrecomputedEmbedding {
    features: Rc<Features>,
    feature_indices: Vec<usize>,
}

impl PrecomputedEmbedding {
    fn list_axis_features(&self) -> impl Iterator<Item = &Feature> {
        self.feature_indices.iter().map(|&index| &self.features.columns[index])
    }
}

impl Model for PrecomputedEmbedding {
    fn get_coordinates(&self) -> Matrix {
        self.transform(&self.features.centered)
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        self.list_axis_features().map(|feature| AxisLabel::from_name(feature.name.clone())).collect()
    }

    fn list_diagnostics<'a>(&'a self, _: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        vec![LazyDiagnostic::new(Placement::Section(Section::Spread), "spread", "Standard deviations", || {
            let deviations = self.list_axis_features().map(|feature| (feature.name.clone(), feature.variance.sqrt()));
            Ok(Ranking::new("", deviations, format_significant)
                .into_chart_data()
                .with_caption("The spread of each axis."))
        })]
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }
}

impl Transform for PrecomputedEmbedding {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.features.add_means(points).select_columns(&self.feature_indices)
    }
}
