//! The user's options for reading a file. A setting that is `None` is inferred.

use std::ops::RangeInclusive;

use encoding_rs::Encoding;

use crate::base::format::format_ranges;
use crate::base::number_parsing::DecimalSeparator;
use crate::base::sorting;
use crate::io::encoding::SELECTABLE_ENCODINGS;
use crate::io::formats::Sheet;
use crate::params::ParamParser;
use crate::table::limits::MAX_ROW_COUNT;

/// The delimiter of a file with one cell per line: the ASCII unit separator, which ordinary text does not contain.
pub const NO_DELIMITER: u8 = 0x1f;
/// Each is an id, a label and a value.
pub const DELIMITER_CHOICES: [(&str, &str, Option<u8>); 7] = [
    (AUTO_ID, AUTO_LABEL, None),
    ("comma", "Comma", Some(b',')),
    ("semicolon", "Semicolon", Some(b';')),
    ("tab", "Tab", Some(b'\t')),
    ("bar", "Bar", Some(b'|')),
    ("space", "Spaces", Some(b' ')),
    ("none", "None", Some(NO_DELIMITER)),
];
/// The id of the choice at an index is the `header` option for that many rows.
pub const HEADER_IDS: [&str; 10] = ["false", "true", "2", "3", "4", "5", "6", "7", "8", "9"];

const AUTO_ID: &str = "auto";
const AUTO_LABEL: &str = "Guess";

/// Ranges of line or column numbers, counted from 1. They are disjoint and in ascending order.
pub type Ranges = Vec<RangeInclusive<usize>>;

#[derive(Clone, Default)]
pub struct ReadOptions {
    pub sheet_index: Option<usize>,
    /// The index of one of several tables that are stacked in a file or sheet.
    pub table_index: usize,
    pub transpose: Option<bool>,
    /// Whether each row holds one value, with the names of its sample and its feature.
    pub pivot: Option<bool>,
    pub header_row_count: Option<usize>,
    /// The number of lines at the top that are not part of the table.
    pub skipped_line_count: Option<usize>,
    /// The lines that hold the samples.
    pub lines: Option<Ranges>,
    /// The columns of the file that are part of the table.
    pub columns: Option<Ranges>,
    pub skips_hidden_cells: bool,
    pub is_distance_matrix: Option<bool>,
    pub is_similarity_matrix: Option<bool>,
    pub delimiter: Option<u8>,
    pub decimal_separator: Option<DecimalSeparator>,
    /// Each is a cell's text, or `COLUMN=text` for one column. They replace the inferred codes, and `none` has no effect.
    pub missing_codes: Option<Vec<String>>,
    pub encoding: Option<&'static Encoding>,
    /// The user's language tag, such as `hu-HU`: a hint for detecting the encoding.
    pub locale: Option<String>,
    /// Selects the sheet, the rows, the columns and their names as they were when version 1 projects were saved.
    pub is_version_1: bool,
}

impl ReadOptions {
    /// Declares the options on `parser` and returns their values. Those for text are shown only if `is_text`.
    pub fn parse(parser: &mut ParamParser, sheets: &[Sheet], is_text: bool) -> Self {
        let mut sheet_choices = vec![("", "The first with a table", None)];
        for (index, sheet) in sheets.iter().enumerate() {
            sheet_choices.push((&sheet.name, &sheet.name, Some(index)));
        }
        let boolean_choices = [(AUTO_ID, AUTO_LABEL, None), ("true", "Yes", Some(true)), ("false", "No", Some(false))];
        let mut header_choices = vec![(AUTO_ID, AUTO_LABEL, None)];
        for (row_count, id) in HEADER_IDS.into_iter().enumerate() {
            header_choices.push((id, ["None", "1"].get(row_count).unwrap_or(&id), Some(row_count)));
        }
        let decimal_choices = [
            (AUTO_ID, AUTO_LABEL, None),
            ("point", "Point", Some(DecimalSeparator::Point)),
            ("comma", "Comma", Some(DecimalSeparator::Comma)),
        ];
        let mut encoding_choices = vec![(AUTO_ID, AUTO_LABEL, None)];
        for &encoding in SELECTABLE_ENCODINGS {
            encoding_choices.push((encoding.name(), encoding.name(), Some(encoding)));
        }
        let has_explicit_skip = parser.has_option("skip");
        Self {
            sheet_index: parser
                .add_choice(("sheet", "Sheet"), &sheet_choices, None)
                .help("The sheet to read.")
                .private()
                .visible(sheets.len() > 1)
                .value(),
            table_index: parser
                .add_integer(("table", "Table"), 1..=MAX_ROW_COUNT, 1)
                .help("Which of several stacked tables to read.")
                .visible(false)
                .value()
                - 1,
            transpose: parser
                .add_choice(("transpose", "Samples are in columns"), &boolean_choices, None)
                .help("Swaps rows and columns, as for a table with a gene in each row.")
                .value(),
            header_row_count: parser
                .add_choice(("header", "Header rows"), &header_choices, None)
                .help("How many rows name the columns.")
                .advanced()
                .value(),
            skipped_line_count: has_explicit_skip.then_some(
                parser
                    .add_integer(("skip", "Lines to skip"), 0..=MAX_ROW_COUNT, 0)
                    .help("Lines at the top that are not part of the table.")
                    .advanced()
                    .value(),
            ),
            lines: merge_ranges(
                parser
                    .add_row_ranges(("lines", "Data lines"))
                    .help("The lines with data, such as 3-40.")
                    .advanced()
                    .value(),
            ),
            columns: merge_ranges(
                parser
                    .add_row_ranges(("columns", "Columns"))
                    .help("The file's columns to read, such as 1,7-12.")
                    .advanced()
                    .value(),
            ),
            skips_hidden_cells: !parser
                .add_bool(("hidden", "Read hidden rows and columns"), true)
                .help("Whether to read what a workbook hides or filters out.")
                .advanced()
                .visible(!is_text && !sheets.is_empty())
                .value(),
            pivot: parser
                .add_choice(("pivot", "Long format"), &boolean_choices, None)
                .help("Whether each row holds one value, with the names of its sample and its variable.")
                .advanced()
                .value(),
            is_distance_matrix: parser
                .add_choice(("distances", "Distance matrix"), &boolean_choices, None)
                .help("Whether the cells are distances between the rows.")
                .advanced()
                .value(),
            is_similarity_matrix: parser
                .add_choice(("similarities", "Similarity matrix"), &boolean_choices, None)
                .help("Whether the cells are correlations, covariances or similarities between the rows.")
                .advanced()
                .value(),
            delimiter: parser
                .add_choice(("separator", "Separator"), &DELIMITER_CHOICES, None)
                .help("What stands between the cells.")
                .advanced()
                .visible(is_text)
                .value(),
            decimal_separator: parser
                .add_choice(("decimal", "Decimal mark"), &decimal_choices, None)
                .help("The other mark then separates thousands.")
                .advanced()
                .value(),
            missing_codes: parser
                .add_text_list(("missingCodes", "Missing-value codes"))
                .help("Cells that stand for a missing value, such as -999, or age=99 for one column.")
                .advanced()
                .private()
                .value(),
            encoding: parser
                .add_choice(("encoding", "Encoding"), &encoding_choices, None)
                .help("Try another if accented letters look wrong.")
                .advanced()
                .visible(is_text)
                .value(),
            locale: parser.add_text_list(("locale", "Locale")).visible(false).value().and_then(|mut tags| tags.pop()),
            is_version_1: parser.add_integer(("reader", "Reader version"), 1..=2, 2).visible(false).value() == 1,
        }
    }

    /// Returns whether any option changes which rows and columns form the table.
    pub fn has_layout(&self) -> bool {
        (self.transpose == Some(true) && self.pivot != Some(true))
            || self.header_row_count.is_some()
            || self.has_explicit_start()
            || self.lines.is_some()
            || self.columns.is_some()
    }

    /// Returns whether the table starts directly below the skipped lines, with no titles to infer.
    pub fn has_explicit_start(&self) -> bool {
        self.skipped_line_count.is_some_and(|line_count| line_count > 0 || self.header_row_count.is_some())
    }

    /// Returns whether the layout is inferred as for a version 1 project, which cannot have the later options.
    pub fn has_version_1_layout(&self) -> bool {
        self.is_version_1
            && self.table_index == 0
            && self.lines.is_none()
            && self.columns.is_none()
            && self.header_row_count.is_none_or(|row_count| row_count <= 1)
    }
}

pub fn contains_number(ranges: &Ranges, number: usize) -> bool {
    ranges.get(ranges.partition_point(|range| *range.end() < number)).is_some_and(|range| range.contains(&number))
}

/// Sorts `ranges` and merges those that overlap. Returns `None` if there are none.
fn merge_ranges(ranges: Ranges) -> Option<Ranges> {
    let mut ranges = sorting::sort_by_key(ranges, |range| *range.start());
    ranges.dedup_by(|range, previous| {
        let overlaps = range.start() <= previous.end();
        if overlaps {
            *previous = *previous.start()..=*previous.end().max(range.end());
        }
        overlaps
    });
    (!ranges.is_empty()).then_some(ranges)
}

/// Returns the indices `columns` as the `columns` option.
pub fn format_columns(columns: &[usize]) -> String {
    let mut numbers: Vec<usize> = columns.iter().map(|column| column + 1).collect();
    numbers.sort_unstable();
    format_ranges(&numbers).join(",")
}
