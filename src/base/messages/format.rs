//! Notes from the readers of file formats.

use derive_more::Display;

use crate::base::format::format_thousands;

/// `format_references` lists at most this many, and counts the rest.
const MAX_LISTED_REFERENCE_COUNT: usize = 6;

#[derive(Clone, Debug, Display, PartialEq)]
pub enum FormatMessage {
    #[display("Read the text as {encoding}.")]
    EncodingDetected { encoding: &'static str },
    #[display("Read the text as UTF-8. Bytes that are not valid in it are shown as “\u{fffd}”.")]
    InvalidUtf8,
    #[display("Read the text as {encoding}, which gives “{word}”. The file does not state its encoding.")]
    EncodingAmbiguous { encoding: &'static str, word: String },
    #[display("{} hidden {}.", if *is_skipped { "Left out" } else { "The table includes" }, format_rows_and_columns(line_numbers, column_letters))]
    HiddenCells { is_skipped: bool, line_numbers: Vec<usize>, column_letters: Vec<String> },
    #[display("Repeated the merged {} in the cells covered.", format_references("cell", addresses))]
    MergedCellsFilled { addresses: Vec<String> },
    #[display("Left out {}, far from the table.", format_references("cell", addresses))]
    StrayCellsDropped { addresses: Vec<String> },
    #[display("Read the percentages in {} as shown: 12% is 12.", format_references("column", column_letters))]
    Percentages { column_letters: Vec<String> },
    #[display("Read the durations in {} as seconds.", format_references("column", column_letters))]
    Durations { column_letters: Vec<String> },
    #[display("Read the comma in “{cell}” as a thousands separator.")]
    AmbiguousTextNumber { cell: String },
    #[display("Read sheet “{sheet_name}” of {path}. Unpack the archive to choose another.")]
    NestedSheetRead { sheet_name: String, path: String },
}

/// Formats a sheet's rows, columns or cells: "row 4", "columns B, D".
fn format_references(noun: &str, references: &[impl ToString]) -> String {
    let listed: Vec<String> = references.iter().take(MAX_LISTED_REFERENCE_COUNT).map(ToString::to_string).collect();
    let text = format!("{noun}{} {}", if references.len() == 1 { "" } else { "s" }, listed.join(", "));
    match references.len() - listed.len() {
        0 => text,
        omitted_count => format!("{text} and {} more", format_thousands(omitted_count)),
    }
}

fn format_rows_and_columns(line_numbers: &[usize], column_letters: &[String]) -> String {
    let rows = format_references("row", line_numbers);
    let columns = format_references("column", column_letters);
    match (line_numbers, column_letters) {
        (_, []) => rows,
        ([], _) => columns,
        _ => format!("{rows} and hidden {columns}"),
    }
}
