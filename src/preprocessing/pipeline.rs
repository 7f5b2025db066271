//! The steps from a table's columns to a feature matrix.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::rc::Rc;

use crate::base::median::compute_median;
use crate::base::{Error, Message, Result};
use crate::preprocessing::feature_selection::select_by_variance;
use crate::preprocessing::features::{Features, SourceColumn};
use crate::preprocessing::imputation::impute_missing_values;
use crate::preprocessing::missing_values::{compute_observed_mean, drop_missing_values, select_rows};
use crate::preprocessing::options::{Logarithm, PreprocessingOptions, RowNorm};
use crate::table::limits::check_shape;
use crate::table::{Role, Table, TableSchema};

const MIN_ROW_COUNT: usize = 2;

/// Runs every step on the `table_rows` of `table`, and removes from `table_rows` the rows that a step drops.
pub(crate) fn preprocess_features(
    table: &Rc<Table>,
    schema: &TableSchema,
    options: &PreprocessingOptions,
    table_rows: &mut Vec<usize>,
    warnings: &mut Vec<Message>,
) -> Result<(Pipeline, Features)> {
    let mut pipeline = Pipeline::new(table, options, warnings)?;
    let mut columns = pipeline.extract_columns(table)?;
    select_rows(&mut columns, table_rows);
    drop_missing_values(&mut columns, table_rows, options, warnings);
    check_min_row_count(table_rows.len())?;
    if !columns.iter().any(|column| column.is_used) {
        return Err(Error::NoCompleteColumn);
    }
    pipeline.fit(&columns, warnings);
    pipeline.transform(&mut columns, |row| table.row_name(table_rows[row]))?;
    if let Some(max_count) = options.max_feature_count {
        select_by_variance(&mut columns, max_count);
        let selected_count = columns.iter().filter(|column| column.is_used).count();
        warnings.push(Message::FeaturesSelected { selected_count, column_count: columns.len() });
    }
    // `schema` does not cover the missing values of one-hot encoded labels.
    if schema.has_missing_values || options.one_hot {
        impute_missing_values(&mut columns, options, warnings)?;
    }
    let features = Features::new(&columns, options.scaling, warnings)?;
    Ok((pipeline, features))
}

pub(crate) fn check_min_row_count(row_count: usize) -> Result<()> {
    if row_count < MIN_ROW_COUNT {
        Err(Error::TooFewRows { min_count: MIN_ROW_COUNT, actual: row_count })
    } else {
        Ok(())
    }
}

/// One-hot encoding, row normalization and the logarithm. It is fitted to one table, and can then transform others.
pub(crate) struct Pipeline {
    training_table: Rc<Table>,
    /// One per source column: the numeric features first, and then the one-hot columns.
    pub feature_specs: Vec<FeatureSpec>,
    row_norm: Option<RowNorm>,
    logarithm: Option<Logarithm>,
    /// The sum or length to which every row is scaled.
    target_norm: f64,
}

/// How one source column is derived from a column of the table.
pub struct FeatureSpec {
    /// The index of that column in the training table.
    pub column_index: usize,
    /// For a one-hot column, the level that it indicates, and its name.
    pub one_hot_level: Option<(String, String)>,
    /// What a missing value contributes to its row's norm. `None` if the column is not part of the norm.
    fill_value: Option<f64>,
}

impl FeatureSpec {
    /// Returns whether the column is part of each row's norm, and is divided by it.
    pub fn is_row_normalized(&self) -> bool {
        self.fill_value.is_some()
    }

    /// Returns whether row normalization and the logarithm apply to `column`, which was extracted by this spec.
    fn is_transformed(&self, column: &SourceColumn) -> bool {
        column.is_used && self.one_hot_level.is_none()
    }
}

impl Pipeline {
    fn new(table: &Rc<Table>, options: &PreprocessingOptions, warnings: &mut Vec<Message>) -> Result<Self> {
        let mut feature_specs = Vec::new();
        for (column_index, column) in table.columns.iter().enumerate() {
            if column.role == Role::Feature && column.numbers().is_some() {
                feature_specs.push(FeatureSpec { column_index, one_hot_level: None, fill_value: None });
            }
        }
        let mut encoded_names = Vec::new();
        for (column_index, column) in table.columns.iter().enumerate() {
            let is_input = column.role == Role::Feature || (options.one_hot && column.role == Role::Label);
            let Some(categories) = column.categories().filter(|_| is_input) else { continue };
            check_shape(table.row_count(), feature_specs.len() + categories.levels.len())?;
            for level in &categories.levels {
                let name = format!("{} = {level}", column.name);
                feature_specs.push(FeatureSpec {
                    column_index,
                    one_hot_level: Some((level.clone(), name)),
                    fill_value: None,
                });
            }
            encoded_names.push(column.name.clone());
        }
        if !encoded_names.is_empty() {
            warnings.push(Message::OneHotEncoded { column_names: encoded_names });
        }
        if feature_specs.is_empty() {
            return Err(Error::NoFeatures);
        }
        Ok(Self {
            training_table: table.clone(),
            feature_specs,
            row_norm: options.row_norm,
            logarithm: options.logarithm,
            target_norm: 1.0,
        })
    }

    /// Returns the untransformed source columns over all rows of `table`, whose columns are matched by name.
    pub fn extract_columns<'a>(&self, table: &'a Table) -> Result<Vec<SourceColumn<'a>>> {
        // The index is needed only if a column is not at its position in the training table.
        let columns_by_name = LazyCell::new(|| table.index_columns_by_name());
        let extract_column = |spec: &FeatureSpec| {
            let name = &self.training_table.columns[spec.column_index].name;
            let column = table
                .columns
                .get(spec.column_index)
                .filter(|column| column.name == *name)
                .or_else(|| columns_by_name.get(name.as_str()).copied())
                .ok_or_else(|| Error::UnknownColumn { name: name.clone() })?;
            Ok(match &spec.one_hot_level {
                Some((level, indicator_name)) => SourceColumn {
                    name: Cow::Owned(indicator_name.clone()),
                    values: Cow::Owned(column.encode_one_hot(level)),
                    is_used: true,
                },
                None => SourceColumn {
                    name: Cow::Borrowed(&column.name),
                    values: column.to_numbers().ok_or_else(|| Error::NonNumericColumn { column: name.clone() })?,
                    is_used: true,
                },
            })
        };
        self.feature_specs.iter().map(extract_column).collect()
    }

    /// Fits row normalization to the used `columns`, and appends a warning for each transform that applies.
    fn fit(&mut self, columns: &[SourceColumn], warnings: &mut Vec<Message>) {
        if let Some(row_norm) = self.row_norm {
            for (spec, column) in self.feature_specs.iter_mut().zip(columns) {
                spec.fill_value = spec.is_transformed(column).then(|| compute_observed_mean(&column.values));
            }
            match row_norm {
                RowNorm::Sum => {
                    self.target_norm = compute_median(&mut self.compute_row_norms(columns, row_norm));
                    warnings.push(Message::RowsNormalizedBySum);
                }
                RowNorm::Length => warnings.push(Message::RowsNormalizedByLength),
            }
        }
        match self.logarithm {
            Some(Logarithm::Log) => warnings.push(Message::LogTransformed),
            Some(Logarithm::Log1p) => warnings.push(Message::Log1pTransformed),
            None => {}
        }
    }

    /// Normalizes the rows of `columns` and then takes logarithms. `get_row_name` names a row for an error message.
    pub fn transform(&self, columns: &mut [SourceColumn], get_row_name: impl Fn(usize) -> String) -> Result<()> {
        let norms = self.row_norm.map(|row_norm| self.compute_row_norms(columns, row_norm));
        if let Some(row) = norms.iter().flatten().position(|norm| !norm.is_normal() || *norm < 0.0) {
            return Err(Error::NonPositiveRowNorm { row: get_row_name(row) });
        }
        for (column, spec) in columns.iter_mut().zip(&self.feature_specs) {
            if !spec.is_transformed(column) {
                continue;
            }
            if let Some(norms) = &norms {
                for (value, norm) in column.values.to_mut().iter_mut().zip(norms) {
                    *value = *value / norm * self.target_norm;
                }
            }
            if let Some(logarithm) = self.logarithm {
                apply_logarithm(column, logarithm, &get_row_name)?;
            }
        }
        Ok(())
    }

    /// Returns the title of an axis that shows the source column at `source_index`, such as "log(mass)".
    pub fn format_axis_title(&self, source_index: usize) -> String {
        let spec = &self.feature_specs[source_index];
        if let Some((_, indicator_name)) = &spec.one_hot_level {
            return indicator_name.clone();
        }
        let name = &self.training_table.columns[spec.column_index].name;
        match self.logarithm {
            None => name.clone(),
            Some(Logarithm::Log) => format!("log({name})"),
            Some(Logarithm::Log1p) => format!("log(1 + {name})"),
        }
    }

    fn compute_row_norms(&self, columns: &[SourceColumn], row_norm: RowNorm) -> Vec<f64> {
        let mut sums = vec![0.0_f64; columns[0].values.len()];
        for (column, spec) in columns.iter().zip(&self.feature_specs) {
            let Some(fill_value) = spec.fill_value else { continue };
            for (sum, &value) in sums.iter_mut().zip(column.values.iter()) {
                let value = if value.is_nan() { fill_value } else { value };
                *sum += if row_norm == RowNorm::Sum { value } else { value * value };
            }
        }
        match row_norm {
            RowNorm::Sum => sums,
            RowNorm::Length => sums.into_iter().map(f64::sqrt).collect(),
        }
    }
}

/// Fails if a value of `column` is outside the domain of `logarithm`.
fn apply_logarithm(
    column: &mut SourceColumn,
    logarithm: Logarithm,
    get_row_name: &dyn Fn(usize) -> String,
) -> Result<()> {
    let lower_bound = if logarithm == Logarithm::Log { 0.0 } else { -1.0 };
    if let Some(row) = column.values.iter().position(|&value| value <= lower_bound) {
        let value = column.values[row];
        return Err(Error::UndefinedLogarithm { column: column.name.to_string(), row: get_row_name(row), value });
    }
    let log = if logarithm == Logarithm::Log { f64::ln } else { f64::ln_1p };
    column.values.to_mut().iter_mut().for_each(|value| *value = log(*value));
    Ok(())
}
