//! The summary of the data that parameter ranges and defaults can depend on.

use std::rc::Rc;

use crate::base::format::make_numbered_names;
use crate::methods::coordinate_columns::{find_named_coordinates, find_unnamed_coordinates};
use crate::preprocessing::{Input, PreparedData};
use crate::table::{InputKind, KernelDefaults, Role, Scaling, TableSchema};

#[derive(Clone)]
pub struct DataProfile {
    pub kind: InputKind,
    pub row_count: usize,
    /// Column names, or the terms of documents.
    pub feature_names: Vec<String>,
    /// The names of the feature columns that preprocessing dropped.
    pub dropped_feature_names: Vec<String>,
    /// The name and class count of each label column that has two or more classes.
    pub label_columns: Vec<(String, usize)>,
    pub total_variance: f64,
    /// The mean squared norm of a row, before centering.
    pub mean_squared_norm: f64,
    /// The sum of the features' standard deviations.
    pub total_deviation: f64,
    /// Whether each row is an image.
    pub has_images: bool,
    /// Present for a generated shape.
    pub kernel_defaults: Option<KernelDefaults>,
    /// The indices of the features that their values, or the other columns, show to be coordinates.
    pub unnamed_coordinate_indices: Vec<usize>,
    pub schema: TableSchema,
    /// For a default that takes a computation on the rows. `None` in the `typical` profile.
    pub data: Option<Rc<PreparedData>>,
}

impl DataProfile {
    /// For listing the methods without a table: 1,000 rows of 10 standardized columns, to which every method applies.
    pub fn typical() -> Self {
        Self {
            kind: InputKind::Features,
            row_count: 1000,
            feature_names: make_numbered_names("PC", 10),
            dropped_feature_names: Vec::new(),
            label_columns: vec![("label".into(), 10)],
            total_variance: 10.0,
            mean_squared_norm: 10.0,
            total_deviation: 10.0,
            has_images: false,
            kernel_defaults: None,
            unnamed_coordinate_indices: Vec::new(),
            schema: TableSchema {
                kind: InputKind::Features,
                feature_count: 10,
                has_missing_values: true,
                has_categorical_labels: true,
                default_scaling: Scaling::Standard,
            },
            data: None,
        }
    }

    /// Returns the indices of the features that are evidently another program's coordinates.
    pub fn find_coordinate_columns(&self) -> Vec<usize> {
        let named_indices = find_named_coordinates(&self.feature_names);
        if named_indices.is_empty() { self.unnamed_coordinate_indices.clone() } else { named_indices }
    }

    /// Returns whether the features have no headings, so that they may be coordinates whatever their values.
    pub fn has_unnamed_features(&self) -> bool {
        self.feature_names.len() >= 2 && self.feature_names.iter().all(|name| name.starts_with("Column "))
    }

    /// Returns the largest rank that the centered data can have.
    pub fn get_max_centered_rank(&self) -> usize {
        self.feature_names.len().min(self.row_count - 1)
    }

    pub fn from_data(data: &Rc<PreparedData>) -> Self {
        let columns = data.features().map_or(&[][..], |features| &features.columns);
        let class_counts = data
            .table
            .columns_with_role(Role::Label)
            .filter_map(|column| Some((column.name.clone(), column.categories()?.levels.len())));
        Self {
            kind: data.table.kind(),
            row_count: data.table_rows.len(),
            feature_names: match &data.input {
                Input::Documents(documents) => documents.terms.clone(),
                _ => columns.iter().map(|feature| feature.name.clone()).collect(),
            },
            dropped_feature_names: data.features().map(|features| features.dropped_names()).unwrap_or_default(),
            label_columns: class_counts.filter(|(_, count)| *count >= 2).collect(),
            total_variance: columns.iter().map(|feature| feature.variance).sum(),
            mean_squared_norm: columns.iter().map(|feature| feature.variance + feature.mean.powi(2)).sum(),
            total_deviation: columns.iter().map(|feature| feature.variance.sqrt()).sum(),
            has_images: data.image_width().is_some(),
            kernel_defaults: data.table.ground_truth.as_ref().and_then(|truth| truth.kernel_defaults),
            unnamed_coordinate_indices: find_unnamed_coordinates(data),
            schema: data.schema,
            data: Some(data.clone()),
        }
    }
}
