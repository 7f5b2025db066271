//! Notes from the readers of ARFF, GEO, GCT, JSON, npy and Parquet files.

use derive_more::Display;

use crate::base::format::{format_count, format_name_list};

#[derive(Clone, Debug, Display, PartialEq)]
pub enum StructuredMessage {
    #[display("Expanded the vector “{name}” into {}.", format_count(*length, "column"))]
    VectorExpanded { name: String, length: usize },
    #[display("Only the vectors are analysed, without {}.", format_name_list(column_names))]
    ScalarsBesideVector { column_names: Vec<String> },
    #[display(
        "Left out {}: binary data, maps and lists of text or of unequal lengths cannot be read.",
        format_name_list(field_names)
    )]
    UnreadableFields { field_names: Vec<String> },
    #[display("Ignored the weights of {}.", format_count(*row_count, "row"))]
    InstanceWeightsIgnored { row_count: usize },
    #[display("Left out {} on the study, its protocols, or what all samples share.", format_count(*line_count, "line"))]
    SeriesLinesSkipped { line_count: usize },
    #[display("Left out the annotation of the features: {}.", format_name_list(column_names))]
    FeatureAnnotationSkipped { column_names: Vec<String> },
    #[display("Read the table under “{key}”.")]
    NestedTableRead { key: String },
    #[display("Left out {}, which the file has beside its table.", format_name_list(keys))]
    JsonKeysSkipped { keys: Vec<String> },
    #[display("Read the properties of the GeoJSON features, without their geometry.")]
    GeometrySkipped,
    #[display("Read the keys {} as {}.", format_name_list(keys), if *are_rows { "samples" } else { "features" })]
    JsonOrientation { keys: Vec<String>, are_rows: bool },
}
