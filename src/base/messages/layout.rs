//! Notes on where a table is in its file, and which way round.

use derive_more::Display;

use crate::base::format::{format_count, format_name_list, format_number_list};

#[derive(Clone, Debug, Display, PartialEq)]
pub enum LayoutMessage {
    #[display("Read sheet “{sheet_name}”, one of {sheet_count}.")]
    ReadSheet { sheet_name: String, sheet_count: usize },
    #[display("Read table {table_number} of {table_count} that are stacked in this file.")]
    StackedTables { table_number: usize, table_count: usize },
    #[display("Skipped titles or remarks on {}.", format_number_list(_0, "line"))]
    RemarksSkipped(Vec<usize>),
    #[display("Skipped units or other text in columns of numbers, on {}.", format_number_list(_0, "line"))]
    AnnotationRowsSkipped(Vec<usize>),
    #[display("Skipped {}, outside this table.", format_number_list(_0, "line"))]
    OtherBlocksSkipped(Vec<usize>),
    #[display(
        "Skipped the header on {}, since it has more words than there are columns.",
        format_number_list(_0, "line")
    )]
    UnalignedHeaderSkipped(Vec<usize>),
    #[display("Skipped text after the last column, on {}.", format_number_list(_0, "line"))]
    TrailingRemarksSkipped(Vec<usize>),
    #[display("Filled the ends of short rows with missing values, on {}.", format_number_list(_0, "line"))]
    ShortRowsPadded(Vec<usize>),
    #[display("Left out {}, as a summary of the other rows.", format_name_list(labels))]
    SummaryRowsDropped { labels: Vec<String> },
    #[display("Left out {}, as notes or another table beside this one.", format_name_list(column_names))]
    SideNotesSkipped { column_names: Vec<String> },
    #[display("Left out {}, as annotations and not samples.", format_name_list(column_names))]
    AnnotationColumnsSkipped { column_names: Vec<String> },
    #[display("Read each column as a sample, since {_0}.")]
    Transposed(OrientationEvidence),
    #[display("The samples may be in columns, since {_0}.")]
    TranspositionSuggested(OrientationEvidence),
    #[display(
        "Pivoted a long table: {} from “{variable_column}”, with the values of “{value_column}”.",
        format_count(*feature_count, "column")
    )]
    Pivoted { variable_column: String, value_column: String, feature_count: usize },
    #[display("Left out {} in pivoting, for having several values per row.", format_name_list(column_names))]
    PivotColumnsDropped { column_names: Vec<String> },
    #[display(
        "An earlier Eigenlens saved this project, and may have read other values or roles{}. Its rows and columns are unchanged.",
        if column_names.is_empty() { String::new() } else { format!(" in {}", format_name_list(column_names)) }
    )]
    Version1ValuesDiffer { column_names: Vec<String> },
    #[display("This project keeps the rows and columns that it was saved with. Opened anew, its file gives others.")]
    Version1LayoutDiffers,
    #[display("The file is read as it was when the project was saved. Opened anew, it gives another table.")]
    ReadingRestored,
    #[display("Some values in this file are now read differently than when the project was saved.")]
    ReadingDiffers,
}

/// Why the samples of a file are thought to be in its columns.
#[derive(Clone, Copy, Debug, Display, PartialEq)]
pub enum OrientationEvidence {
    #[display("files of this kind have them there")]
    KnownFormat,
    #[display("the first rows describe the columns")]
    AnnotationRows,
    #[display("a row sorts the columns into groups")]
    LabelRow,
    #[display("the first column names variables")]
    FeatureNames,
    #[display("the columns look like spectra")]
    Spectra,
    #[display("the columns are alike and the rows differ")]
    SimilarColumns,
}

impl OrientationEvidence {
    /// Returns whether the file is transposed by default. Otherwise that is only offered.
    pub fn is_conclusive(self) -> bool {
        matches!(self, Self::KnownFormat | Self::AnnotationRows)
    }
}
