//! A preprocessed table: a method's input, with the table row that each of its rows comes from.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::algorithms::decomposition::Classes;
use crate::algorithms::kernel::graph::KernelGraph;
use crate::algorithms::neighbors::KnnResult;
use crate::base::{Error, Message, Result};
use crate::linalg::Matrix;
use crate::preprocessing::distances::build_distance_matrix;
use crate::preprocessing::pipeline::{FeatureSpec, Pipeline, check_min_row_count, preprocess_features};
use crate::preprocessing::similarities::{build_similarity_matrix, convert_to_distances};
use crate::preprocessing::{Documents, Features, PreprocessingOptions};
use crate::table::{Column, InputKind, Role, Table, TableKind, TableSchema};

pub enum Input {
    Features(Rc<Features>),
    /// Symmetric, with a zero diagonal.
    Distances(Rc<Matrix>),
    Documents(Rc<Documents>),
}

/// Results that depend only on the preprocessed data, and that the next fit or diagnostic can reuse.
#[derive(Default)]
pub(crate) struct Cache {
    pub neighbors: RefCell<Option<Rc<KnnResult>>>,
    pub kernel_graph: RefCell<Option<Rc<KernelGraph>>>,
    /// The seed of the last intrinsic dimension estimate, and that estimate.
    pub dimension: Cell<Option<(u64, Option<f64>)>>,
}

pub struct PreparedData {
    pub table: Rc<Table>,
    pub schema: TableSchema,
    pub options: PreprocessingOptions,
    /// The table row of each preprocessed row, in ascending order.
    pub table_rows: Vec<usize>,
    pub input: Input,
    /// For a table of similarities, the symmetric matrix from which the distances in `input` are derived.
    pub similarities: Option<Rc<Matrix>>,
    /// `None` unless `input` is features.
    pipeline: Option<Pipeline>,
    pub(crate) cache: Cache,
    /// What was edited, excluded, dropped, transformed or imputed, in the order of the steps.
    pub warnings: Vec<Message>,
}

impl PreparedData {
    /// `schema` must be that of `table`. It is an argument because computing it reads every value.
    pub fn new(table: &Rc<Table>, schema: TableSchema, options: PreprocessingOptions) -> Result<Self> {
        let mut warnings = Vec::new();
        let cell_count = table.iter_edited_cells().count();
        if cell_count > 0 {
            warnings.push(Message::CellsEdited { cell_count });
        }
        let is_excluded = options.build_exclusion_mask(table.row_count());
        let mut table_rows: Vec<usize> = (0..table.row_count()).filter(|&row| !is_excluded[row]).collect();
        let excluded_row_count = table.row_count() - table_rows.len();
        if excluded_row_count > 0 {
            warnings.push(Message::RowsExcluded { row_count: excluded_row_count });
        }
        check_min_row_count(table_rows.len())?;
        let mut pipeline = None;
        let mut similarities = None;
        let input = if table.kind() == InputKind::Distances {
            Input::Distances(Rc::new(build_distance_matrix(table, &table_rows, &mut warnings)?))
        } else if table.kind() == InputKind::Similarities {
            let matrix = similarities.insert(Rc::new(build_similarity_matrix(table, &table_rows, &mut warnings)?));
            Input::Distances(Rc::new(convert_to_distances(matrix, &mut warnings)?))
        } else if let Some(texts) = table.documents() {
            Input::Documents(Rc::new(Documents::new(texts, &table_rows, &mut warnings)?))
        } else {
            let (fitted_pipeline, features) =
                preprocess_features(table, &schema, &options, &mut table_rows, &mut warnings)?;
            pipeline = Some(fitted_pipeline);
            Input::Features(Rc::new(features))
        };
        Ok(Self {
            table: table.clone(),
            schema,
            options,
            table_rows,
            input,
            similarities,
            pipeline,
            cache: Cache::default(),
            warnings,
        })
    }

    /// Applies the fitted preprocessing to `new_table`, which must have the same columns. Returns its rows, and the
    /// number of missing values that were imputed with the training mean. `None` unless the input is features.
    pub fn transform_table(&self, new_table: &Table) -> Option<Result<(Matrix, usize)>> {
        Some(transform_new_rows(self.pipeline.as_ref()?, self.features()?, new_table))
    }

    /// Returns, for each source column, its index, its spec, and the table column that it is derived from.
    pub(crate) fn iter_feature_specs(&self) -> impl Iterator<Item = (usize, &FeatureSpec, &Column)> {
        let specs = self.pipeline.iter().flat_map(|pipeline| &pipeline.feature_specs);
        specs.enumerate().map(|(source_index, spec)| (source_index, spec, &self.table.columns[spec.column_index]))
    }

    /// Returns the title of an axis that shows the source column at `source_index`, such as "log(mass)".
    pub fn format_axis_title(&self, source_index: usize) -> String {
        self.pipeline.as_ref().map(|pipeline| pipeline.format_axis_title(source_index)).unwrap_or_default()
    }

    pub fn features(&self) -> Option<&Rc<Features>> {
        match &self.input {
            Input::Features(features) => Some(features),
            Input::Distances(_) | Input::Documents(_) => None,
        }
    }

    /// Returns the features, for a method that accepts no other input. Panics if the input is of another kind.
    pub fn expect_features(&self) -> &Rc<Features> {
        self.features().expect("the input kind is validated against the method's inputs before it is fitted")
    }

    /// `row` is an index into the preprocessed rows.
    pub fn row_name(&self, row: usize) -> String {
        self.table.row_name(self.table_rows[row])
    }

    pub fn row_names(&self, rows: &[usize]) -> Vec<String> {
        rows.iter().map(|&row| self.row_name(row)).collect()
    }

    /// Encodes the column `column_name` as class indices. Fails unless the preprocessed rows have two or more classes.
    pub fn encode_classes(&self, column_name: &str) -> Result<Classes> {
        let labels = self.table.column(column_name)?.categories().ok_or(Error::OneClass)?;
        let mut observed_codes: Vec<u32> = self.table_rows.iter().filter_map(|&row| labels.codes[row]).collect();
        observed_codes.sort_unstable();
        observed_codes.dedup();
        if observed_codes.len() < 2 {
            return Err(Error::OneClass);
        }
        Ok(Classes {
            names: observed_codes.iter().map(|&code| labels.levels[code as usize].clone()).collect(),
            class_indices: self
                .table_rows
                .iter()
                .map(|&row| observed_codes.binary_search(&labels.codes[row]?).ok())
                .collect(),
        })
    }

    /// Returns whether the preprocessed rows have two or more classes in the column `column_name`.
    pub fn has_classes(&self, column_name: &str) -> bool {
        let Some(categories) = self.table.column(column_name).ok().and_then(Column::categories) else { return false };
        let mut codes = self.table_rows.iter().filter_map(|&row| categories.codes[row]);
        codes.next().is_some_and(|first_code| codes.any(|code| code != first_code))
    }

    /// Returns the name of the first label column in which the preprocessed rows have two or more classes.
    pub fn find_first_label(&self) -> Option<&str> {
        self.table.columns_with_role(Role::Label).map(|column| column.name.as_str()).find(|name| self.has_classes(name))
    }

    /// The width in pixels, if each row is an image.
    pub fn image_width(&self) -> Option<usize> {
        match self.table.table_kind {
            TableKind::Images { width } if !self.options.one_hot => Some(width),
            _ => None,
        }
    }

    /// Expands `loadings` to one row per source column, with zeros for each column that was dropped.
    pub fn expand_loadings(&self, loadings: Matrix) -> Matrix {
        let (source_count, source_indices) = match self.features() {
            Some(features) if features.source_count() > loadings.nrows() => {
                (features.source_count(), features.columns.iter().map(|feature| feature.source_index).collect())
            }
            None if self.similarities.is_some() => (self.table.row_count(), self.table_rows.clone()),
            _ => return loadings,
        };
        let mut expanded = Matrix::zeros(source_count, loadings.ncols());
        for (index, source_index) in source_indices.into_iter().enumerate() {
            expanded.set_row(source_index, &loadings.row(index));
        }
        expanded
    }
}

fn transform_new_rows(pipeline: &Pipeline, features: &Features, table: &Table) -> Result<(Matrix, usize)> {
    let mut columns = pipeline.extract_columns(table)?;
    for (source_index, column) in columns.iter_mut().enumerate() {
        column.is_used = features.is_used(source_index);
    }
    pipeline.transform(&mut columns, |row| table.row_name(row))?;
    let used_values = columns.iter().filter(|column| column.is_used).flat_map(|column| column.values.iter());
    let missing_count = used_values.filter(|value| value.is_nan()).count();
    let rows = Matrix::from_fn(table.row_count(), columns.len(), |row, source_index| columns[source_index].values[row]);
    Ok((features.transform(&rows), missing_count))
}
