//! Notes on how the values and roles of columns were read.

use derive_more::Display;

use crate::base::format::{format_count, format_name_list, truncate_text};

/// A cell is quoted with at most this many characters.
const MAX_CELL_LENGTH: usize = 20;

#[derive(Clone, Debug, Display, PartialEq)]
pub enum ValueMessage {
    #[display("Left out {}.", format_count(*column_count, "empty column"))]
    EmptyColumnsDropped { column_count: usize },
    /// `first_cell`, `column_name` and `line_number` identify the first of the `cell_count` cells.
    #[display(
        "Read {} of {kind}, such as “{}” in “{column_name}” on line {line_number}.",
        format_count(*cell_count, "cell"),
        truncate_text(first_cell, MAX_CELL_LENGTH)
    )]
    CellsConverted { kind: Conversion, cell_count: usize, first_cell: String, column_name: String, line_number: usize },
    #[display("Read the dot as a thousands separator in {}, as in “{cell}”.", format_name_list(column_names))]
    DotReadAsThousands { column_names: Vec<String>, cell: String },
    #[display("Read the dot in “{cell}” as a decimal point, but it may separate thousands.")]
    DotMaySeparateThousands { cell: String },
    #[display("Read {} as text: more than a quarter of the cells are not numbers.", format_name_list(column_names))]
    NumbersReadAsText { column_names: Vec<String> },
    #[display("Read {} as names such as 1E2, not as powers of ten.", format_name_list(column_names))]
    ExponentsReadAsNames { column_names: Vec<String> },
    #[display("Repeated each label in “{column_name}” in the empty cells below it.")]
    GroupLabelsFilled { column_name: String },
    #[display("Read the numbered classes in {} as scores.", format_name_list(column_names))]
    ClassesReadAsScores { column_names: Vec<String> },
    #[display("Read infinite values in {} as missing.", format_name_list(column_names))]
    InfinitiesReadAsMissing { column_names: Vec<String> },
    #[display(
        "Read {} as missing in {} of {}.",
        format_name_list(codes),
        format_count(*cell_count, "cell"),
        format_name_list(column_names)
    )]
    CodesReadAsMissing { codes: Vec<String>, cell_count: usize, column_names: Vec<String> },
    #[display(
        "{} in {} is far from the other values, and may stand for a missing value.",
        format_name_list(codes),
        format_name_list(column_names)
    )]
    PossibleMissingCodes { codes: Vec<String>, column_names: Vec<String> },
    #[display("Read “NA” as missing in {}.", format_name_list(column_names))]
    NaReadAsMissing { column_names: Vec<String> },
    #[display("Merged labels that differ only in spacing or Unicode form in {}.", format_name_list(column_names))]
    LabelsMerged { column_names: Vec<String> },
    /// `lowest` and `highest` are the answers with the extreme scores.
    #[display(
        "Read the answers in {} as scores, from “{}” ({}) to “{}” ({}).{}",
        format_name_list(column_names),
        lowest.0,
        lowest.1,
        highest.0,
        highest.1,
        if *has_non_answers { " Answers such as “Don’t know” are missing." } else { "" }
    )]
    AnswersReadAsScores {
        column_names: Vec<String>,
        lowest: (String, u8),
        highest: (String, u8),
        has_non_answers: bool,
    },
    #[display("Expanded the vectors in {} to {}.", format_name_list(column_names), format_count(*feature_count, "feature"))]
    VectorsExpanded { column_names: Vec<String>, feature_count: usize },
    #[display("Read {} as text: the vectors differ in length or are abbreviated.", format_name_list(column_names))]
    IrregularVectors { column_names: Vec<String> },
    #[display("No column holds measurements, so each category of {} is a feature.", format_name_list(column_names))]
    CategoriesUsedAsFeatures { column_names: Vec<String> },
    /// `is_new_rule` is false if the reader of version 1 projects excluded the same columns.
    #[display("Left {} out of the features: read as {reason}.", format_name_list(column_names))]
    NotFeatures { column_names: Vec<String>, reason: ExclusionReason, is_new_rule: bool },
    #[display("Kept {} among the features: the values are not ids or dates.", format_name_list(column_names))]
    FeaturesDespiteHeading { column_names: Vec<String> },
}

/// How a cell of a numeric column that is not a plain number was read.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
pub enum Conversion {
    #[display("text among numbers as missing")]
    Text,
    #[display("infinity as missing")]
    Infinity,
    #[display("numbers with a trailing minus or a D exponent")]
    Notation,
    #[display("flagged numbers without the flag")]
    Flag,
    #[display("quantities without the unit")]
    Unit,
    #[display("durations as seconds")]
    Duration,
    #[display("values below a limit as half the limit")]
    BelowLimit,
    #[display("values above a limit as the limit")]
    AboveLimit,
    #[display("values below detection as half the column’s minimum")]
    BelowDetection,
}

/// Why a numeric column is not a feature.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
pub enum ExclusionReason {
    #[display("a counter")]
    Counter,
    #[display("ids")]
    Id,
    #[display("dates")]
    Date,
    #[display("parts of dates")]
    DatePart,
    #[display("years")]
    Year,
    #[display("class codes")]
    ClassCode,
    #[display("a description of the samples")]
    Attribute,
    #[display("empty")]
    Empty,
}

impl ValueMessage {
    /// Returns whether the reader of version 1 projects may have given other values or another role.
    pub fn is_new_since_version_1(&self) -> bool {
        match self {
            Self::EmptyColumnsDropped { .. }
            | Self::CellsConverted { kind: Conversion::Text, .. }
            | Self::DotMaySeparateThousands { .. }
            | Self::NumbersReadAsText { .. }
            | Self::PossibleMissingCodes { .. }
            | Self::IrregularVectors { .. } => false,
            Self::NotFeatures { is_new_rule, .. } => *is_new_rule,
            _ => true,
        }
    }
}
