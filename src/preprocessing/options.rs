//! The preprocessing options, which every method accepts.

use std::ops::RangeInclusive;

use crate::params::ParamParser;
use crate::table::{InputKind, Scaling, TableSchema};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissingValuePolicy {
    /// Imputes each missing value with its column's mean.
    Mean,
    /// Imputes by regularized iterative PCA.
    LowRank,
    /// Drops the rows with missing values, after any column that would cost half the rows.
    DropRows,
    /// Drops the sparse columns, and imputes the others with their means.
    DropColumns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowNorm {
    /// Scales each row's sum to the median sum.
    Sum,
    /// Scales each row to a Euclidean norm of 1.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Logarithm {
    /// ln(x)
    Log,
    /// ln(1 + x)
    Log1p,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PreprocessingOptions {
    pub scaling: Scaling,
    pub missing_value_policy: MissingValuePolicy,
    /// The number of principal components for `MissingValuePolicy::LowRank`.
    pub imputation_rank: usize,
    /// `MissingValuePolicy::DropColumns` drops a column with a larger fraction of missing values.
    pub max_missing_fraction: f64,
    pub row_norm: Option<RowNorm>,
    pub logarithm: Option<Logarithm>,
    /// Keeps only this many features, those with the highest variance before scaling.
    pub max_feature_count: Option<usize>,
    /// Whether categorical label columns are one-hot encoded as features.
    pub one_hot: bool,
    /// Ranges of table rows, counted from 1.
    pub excluded_rows: Vec<RangeInclusive<usize>>,
}

impl PreprocessingOptions {
    /// Declares the options on `parser` and returns their values. `default_scaling` overrides that of `schema`.
    pub fn parse(parser: &mut ParamParser, schema: &TableSchema, default_scaling: Option<Scaling>) -> Self {
        let first_param_index = parser.params().len();
        let is_numeric = schema.kind == InputKind::Features;
        let has_missing_values = is_numeric && schema.has_missing_values;

        let scaling_choices = [
            ("none", "None", Scaling::None),
            ("standard", "Standard", Scaling::Standard),
            ("minmax", "Min–max", Scaling::MinMax),
        ];
        let scaling = parser
            .add_choice(("scaling", "Scaling"), &scaling_choices, default_scaling.unwrap_or(schema.default_scaling))
            .help("Standard gives z-scores, with a variance of 1; min–max puts each between 0 and 1. With none, columns in large units dominate.")
            .visible(is_numeric)
            .value();
        let policy_choices = [
            ("mean", "Mean imputation", MissingValuePolicy::Mean),
            ("lowrank", "Low-rank imputation", MissingValuePolicy::LowRank),
            ("rows", "Drop incomplete rows", MissingValuePolicy::DropRows),
            ("columns", "Drop sparse columns", MissingValuePolicy::DropColumns),
        ];
        let missing_value_policy = parser
            .add_choice(("missing", "Missing values"), &policy_choices, MissingValuePolicy::Mean)
            .help("Imputation fills an empty cell with its column's mean, or from similar rows (low rank).")
            .visible(has_missing_values)
            .value();
        let imputation_rank = parser
            .add_integer(("fillRank", "Imputation rank"), 1..=20, 2)
            .help("Gaps are filled from this many principal components.")
            .visible(has_missing_values && missing_value_policy == MissingValuePolicy::LowRank)
            .value();
        let max_missing_fraction = parser
            .add_number(("sparseShare", "Missingness cutoff"), 0.0..=1.0, 0.2)
            .help("A column with a larger share of gaps is dropped.")
            .percentage()
            .visible(has_missing_values && missing_value_policy == MissingValuePolicy::DropColumns)
            .value();
        let norm_choices = [
            ("none", "None", None),
            ("sum", "Total sum", Some(RowNorm::Sum)),
            ("length", "Unit length", Some(RowNorm::Length)),
        ];
        let row_norm = parser
            .add_choice(("normalise", "Row normalisation"), &norm_choices, None)
            .help("Removes differences in a row's overall size. Total sum scales each row to the median sum.")
            .advanced()
            .visible(is_numeric)
            .value();
        let logarithm_choices = [
            ("none", "None", None),
            ("log", "log x", Some(Logarithm::Log)),
            ("log1p", "log(1 + x)", Some(Logarithm::Log1p)),
        ];
        let logarithm = parser
            .add_choice(("transform", "Log transform"), &logarithm_choices, None)
            .help("Natural logarithms tame columns with a long tail, such as counts.")
            .advanced()
            .visible(is_numeric)
            .value();
        let selected_feature_count = parser
            .add_integer(("top", "Most variable columns"), 1..=schema.feature_count, schema.feature_count)
            .help("Keeps only this many, by their variance before scaling.")
            .advanced()
            .visible(is_numeric)
            .value();
        let one_hot = parser
            .add_bool(("oneHot", "One-hot encode labels"), false)
            .help("Uses the categories as features: each becomes a column of 0 and 1.")
            .advanced()
            .visible(is_numeric && schema.has_categorical_labels)
            .value();
        let excluded_rows = parser
            .add_row_ranges(("exclude", "Excluded rows"))
            .help("Rows to leave out of the fit, counted from 1, such as 3,7-10.")
            .visible(false)
            .value();
        parser.mark_preprocessing(first_param_index);
        Self {
            scaling,
            missing_value_policy,
            imputation_rank,
            max_missing_fraction,
            row_norm,
            logarithm,
            max_feature_count: (selected_feature_count < schema.feature_count).then_some(selected_feature_count),
            one_hot,
            excluded_rows,
        }
    }

    /// Returns, for each of a table's `row_count` rows, whether it is excluded.
    pub fn build_exclusion_mask(&self, row_count: usize) -> Vec<bool> {
        let mut mask = vec![false; row_count];
        for range in &self.excluded_rows {
            mask[(range.start() - 1).min(row_count)..(*range.end()).min(row_count)].fill(true);
        }
        mask
    }
}
