//! Checking the footer of a Parquet file, and assembling a field from each leaf of its schema.

use std::collections::HashSet;
use std::sync::Arc;

use bytes::Bytes;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::ColumnDescriptor;
use serde_json::Value;

use crate::base::{Error, Result};
use crate::io::formats::fields::{Field, FieldValues, convert_fields};
use crate::io::formats::parquet::leaf::{LeafReader, LeafValues};
use crate::io::formats::parquet::pages::SUPPORTED_CODECS;
use crate::io::formats::{Content, Format, FormatReader};
use crate::io::limits::check_decompressed_size;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::Categories;
use crate::table::limits::{check_cell_count, check_shape};

const SIGNATURE: &[u8] = b"PAR1";
/// The names that writers give to the groups between a list and its values.
const LIST_GROUP_NAMES: [&str; 6] = ["list", "element", "item", "array", "bag", "array_element"];
const MAP_GROUP_NAMES: [&str; 2] = ["key_value", "map"];

pub const FORMAT: Format = Format {
    matches: is_parquet,
    open: |bytes, file_name| Ok(Box::new(ParquetReader { file: Arc::new(bytes.into_owned().into()), file_name })),
};

struct ParquetReader<'a> {
    file: Arc<Bytes>,
    file_name: &'a str,
}

/// PAR1 is also a gene and a possible heading, but text has no byte below tab, as a page header or a footer does.
fn is_parquet(bytes: &[u8]) -> bool {
    const SNIFF_BYTE_COUNT: usize = 256;
    let has_control_byte = |bytes: &[u8]| bytes.iter().take(SNIFF_BYTE_COUNT).any(|&byte| byte < b'\t');
    bytes.starts_with(SIGNATURE) && has_control_byte(bytes)
}

impl FormatReader for ParquetReader<'_> {
    fn read_content(
        &mut self,
        _sheet_index: usize,
        _options: &ReadOptions,
        report: &mut ReadReport,
    ) -> Result<Content> {
        let metadata = ParquetMetaDataReader::new().parse_and_finish(&*self.file).map_err(|_| self.create_error())?;
        let row_count = self.check_footer(&metadata)?;
        let pandas_metadata = PandasMetadata::parse(&metadata).unwrap_or_default();
        let mut fields = Vec::new();
        let mut index_fields = Vec::new();
        let mut column_count = 0;
        for (index, descriptor) in metadata.file_metadata().schema_descr().columns().iter().enumerate() {
            let name = get_field_name(descriptor);
            let is_index = pandas_metadata.index_names.contains(&name);
            let is_categorical = is_index || pandas_metadata.categorical_names.contains(&name);
            let leaf = LeafReader {
                file: &self.file,
                row_groups: metadata.row_groups(),
                index,
                descriptor: descriptor.clone(),
                definition_levels: Vec::new(),
                repetition_levels: Vec::new(),
            };
            let values = match self.read_leaf(leaf, row_count)? {
                FieldValues::Numbers(numbers) if is_categorical => {
                    let cells = numbers.iter().map(|number| (!number.is_nan()).then(|| number.to_string()));
                    FieldValues::Texts(Categories::new(cells))
                }
                values => values,
            };
            column_count += values.count_columns();
            check_shape(row_count, column_count)?;
            let name = if name.starts_with("__index_level_") { "index".into() } else { name };
            if is_index { &mut index_fields } else { &mut fields }.push(Field { name, values });
        }
        index_fields.append(&mut fields);
        convert_fields(index_fields, row_count, self.file_name, report)
    }
}

impl ParquetReader<'_> {
    fn create_error(&self) -> Error {
        Error::CorruptFile { file: self.file_name.into(), kind: "Parquet file" }
    }

    /// Checks the codecs, and the declared sizes against the limits. Returns the number of rows.
    fn check_footer(&self, metadata: &ParquetMetaData) -> Result<usize> {
        let add_count = |total: usize, count: i64| match u64::try_from(count) {
            Ok(count) => Ok(total.saturating_add(count.try_into().unwrap_or(usize::MAX))),
            Err(_) => Err(self.create_error()),
        };
        let row_count = metadata.row_groups().iter().map(|row_group| row_group.num_rows()).try_fold(0, add_count)?;
        check_shape(row_count, metadata.file_metadata().schema_descr().num_columns())?;
        let mut chunks = metadata.row_groups().iter().flat_map(|row_group| row_group.columns());
        check_cell_count(chunks.clone().map(|chunk| chunk.num_values()).try_fold(0, add_count)?)?;
        let byte_count = chunks.clone().map(|chunk| chunk.uncompressed_size()).try_fold(0, add_count)?;
        check_decompressed_size(byte_count as u128, self.file_name)?;
        match chunks.find(|chunk| !SUPPORTED_CODECS.contains(&chunk.compression_codec())) {
            Some(chunk) => Err(Error::UnsupportedFileFeature {
                file: self.file_name.into(),
                feature: format!("{:?} compression", chunk.compression_codec()),
                advice: "Save it with Snappy, Zstandard or gzip compression.",
            }),
            None => Ok(row_count),
        }
    }

    fn read_leaf(&self, mut leaf: LeafReader, row_count: usize) -> Result<FieldValues> {
        let values = leaf.read_values().ok_or_else(|| self.create_error())?;
        let is_list = leaf.descriptor.max_rep_level() > 0;
        let is_map = leaf.descriptor.path().parts()[1..].iter().any(|part| MAP_GROUP_NAMES.contains(&part.as_str()));
        let is_defined =
            |row: usize| leaf.definition_levels.get(row).is_none_or(|&level| level == leaf.descriptor.max_def_level());
        Ok(match values {
            LeafValues::Numbers(mut numbers) if !is_list => {
                let get_number = |row| is_defined(row).then(|| numbers.next()).flatten().unwrap_or(f64::NAN);
                FieldValues::Numbers((0..row_count).map(get_number).collect())
            }
            LeafValues::Texts(mut texts) if !is_list => {
                let cells: Vec<_> = (0..row_count).map(|row| is_defined(row).then(|| texts.next()?)?).collect();
                FieldValues::infer_from_texts(cells.iter().map(Option::as_ref))
            }
            LeafValues::Numbers(numbers) if !is_map => self.assemble_vector(&leaf, numbers, row_count)?,
            _ => FieldValues::Unreadable,
        })
    }

    /// Distributes the `numbers` of a list over its components. A null or empty list has missing values.
    fn assemble_vector(
        &self,
        leaf: &LeafReader,
        mut numbers: impl Iterator<Item = f64>,
        row_count: usize,
    ) -> Result<FieldValues> {
        let mut remaining_levels = &leaf.definition_levels[..];
        let rows = leaf
            .repetition_levels
            .chunk_by(|_, &next_level| next_level != 0)
            .map(|repetition_levels| remaining_levels.split_off(..repetition_levels.len()));
        let rows: Vec<&[i16]> = rows
            .collect::<Option<Vec<_>>>()
            .filter(|rows| rows.len() == row_count)
            .ok_or_else(|| self.create_error())?;
        let is_empty =
            |levels: &[i16]| matches!(*levels, [level] if level < leaf.descriptor.repeated_ancestor_def_level());
        let mut lengths = rows.iter().filter(|levels| !is_empty(levels)).map(|levels| levels.len());
        let Some(length) = lengths.next().filter(|&length| lengths.all(|other_length| other_length == length)) else {
            return Ok(FieldValues::Unreadable);
        };
        check_shape(row_count, length)?;
        let mut components = vec![vec![f64::NAN; row_count]; length];
        for (row, levels) in rows.into_iter().enumerate() {
            for (component, &level) in components.iter_mut().zip(levels) {
                if level == leaf.descriptor.max_def_level() {
                    component[row] = numbers.next().ok_or_else(|| self.create_error())?;
                }
            }
        }
        Ok(FieldValues::Vector(components))
    }
}

/// Joins the path of the leaf with dots.
fn get_field_name(descriptor: &ColumnDescriptor) -> String {
    let is_structural = |part: &str| LIST_GROUP_NAMES.contains(&part) || MAP_GROUP_NAMES.contains(&part);
    let parts = descriptor.path().parts().iter().enumerate();
    let named_parts =
        parts.filter(|(depth, part)| *depth == 0 || descriptor.max_rep_level() == 0 || !is_structural(part));
    named_parts.map(|(_, part)| part.as_str()).collect::<Vec<_>>().join(".")
}

/// The columns that pandas declares to be the index, or categorical.
#[derive(Default)]
struct PandasMetadata {
    index_names: HashSet<String>,
    categorical_names: HashSet<String>,
}

impl PandasMetadata {
    fn parse(metadata: &ParquetMetaData) -> Option<Self> {
        let entry = metadata.file_metadata().key_value_metadata()?.iter().find(|entry| entry.key == "pandas")?;
        let json: Value = serde_json::from_str(entry.value.as_ref()?).ok()?;
        let convert_name = |name: &Value| name.as_str().map(str::to_owned);
        let categorical_columns =
            json["columns"].as_array()?.iter().filter(|column| column["pandas_type"] == "categorical");
        Some(Self {
            index_names: json["index_columns"].as_array()?.iter().filter_map(convert_name).collect(),
            categorical_names: categorical_columns.filter_map(|column| convert_name(&column["field_name"])).collect(),
        })
    }
}
