//! The input of an exported script: the fitted rows as plain CSV, so that the script needs no file reader of its own.

use std::borrow::Cow;

use crate::base::Result;
use crate::export::csv_writer::CsvWriter;
use crate::fit::Fit;
use crate::linalg::get_column;
use crate::preprocessing::{Input, Tokenizer};
use crate::table::Column;

/// The columns are `row`, then `features`, then the terms of documents, then `label`.
pub struct CleanedTable<'a> {
    fit: &'a Fit,
    /// Features as they were read, with categories coded as 0 and 1; or the columns of a distance or similarity matrix.
    pub features: Vec<CleanedFeature<'a>>,
    /// The classes, if the method uses any.
    pub label: Option<&'a Column>,
}

pub struct CleanedFeature<'a> {
    pub name: String,
    /// One per fitted row. NaN is a missing value.
    pub values: Cow<'a, [f64]>,
    pub is_one_hot: bool,
    /// False if it only counts toward a row's sum or length.
    pub is_fitted: bool,
    pub is_row_normalized: bool,
}

impl<'a> CleanedTable<'a> {
    pub fn new(fit: &'a Fit) -> Self {
        let data = &fit.data;
        let features = match &data.input {
            Input::Features(features) => data
                .iter_feature_specs()
                .filter(|(source, spec, _)| features.is_used(*source) || spec.is_row_normalized())
                .map(|(source, spec, column)| {
                    let (name, values) = match &spec.one_hot_level {
                        Some((level, name)) => (name, Cow::Owned(column.encode_one_hot(level))),
                        None => (&column.name, Cow::Borrowed(column.numbers().unwrap_or_default())),
                    };
                    let has_all_rows = data.table_rows.len() == values.len();
                    CleanedFeature {
                        name: name.clone(),
                        values: if has_all_rows {
                            values
                        } else {
                            data.table_rows.iter().map(|&row| values[row]).collect()
                        },
                        is_one_hot: spec.one_hot_level.is_some(),
                        is_fitted: features.is_used(source),
                        is_row_normalized: spec.is_row_normalized(),
                    }
                })
                .collect(),
            Input::Distances(matrix) => (0..matrix.ncols())
                .map(|index| CleanedFeature {
                    name: data.row_name(index),
                    values: get_column(data.similarities.as_ref().unwrap_or(matrix), index).into(),
                    is_one_hot: false,
                    is_fitted: true,
                    is_row_normalized: false,
                })
                .collect(),
            Input::Documents(_) => Vec::new(),
        };
        let label = fit.params.get_value("label").and_then(|label| data.table.column(&label.as_id()?).ok());
        Self { fit, features, label }
    }

    fn get_documents(&self) -> Option<&Column> {
        self.fit.data.table.document_column()
    }

    pub fn list_column_names(&self) -> Vec<&str> {
        let features = self.features.iter().map(|feature| feature.name.as_str());
        let texts = self.get_documents().into_iter().chain(self.label).map(|column| column.name.as_str());
        ["row"].into_iter().chain(features).chain(texts).collect()
    }

    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let tokenizer = Tokenizer::default();
        let documents = self.get_documents();
        let mut writer = CsvWriter::new(self.list_column_names());
        for (index, &row) in self.fit.data.table_rows.iter().enumerate() {
            writer.write_number((row + 1) as f64);
            self.features.iter().for_each(|feature| writer.write_number(feature.values[index]));
            if let Some(documents) = documents {
                writer.write_text(&tokenizer.tokenize(&documents.format_cell(row).unwrap_or_default()).join(" "));
            }
            if let Some(label) = self.label {
                writer.write_text(&label.format_cell(row).unwrap_or_default());
            }
            writer.end_record([]);
        }
        writer.into_bytes()
    }
}

/// Returns the table that `script` reads, as CSV.
pub fn export_cleaned_table(fit: &Fit) -> Result<Vec<u8>> {
    CleanedTable::new(fit).to_csv()
}

/// Returns the file name under which a script looks for its table. It is `None` for a table that came from no file,
/// which the script holds itself.
pub fn get_cleaned_table_name(fit: &Fit) -> Option<&'static str> {
    fit.data.table.source.as_ref().map(|_| "cleaned-table.csv")
}
