//! Size checks on a file, made before it is decompressed or split. `table::limits` has the limits on a table's shape.

use crate::base::{Error, Result};
use crate::table::limits::{
    MAX_CELL_COUNT, MAX_COLUMN_COUNT, MAX_ROW_COUNT, check_cell_count, check_column_count, check_row_count,
};

const MAX_FILE_MEGABYTES: usize = 500;
pub const MAX_FILE_BYTES: u64 = MAX_FILE_MEGABYTES as u64 * 1_000_000;
/// The allowance for lines that are not rows: titles, headers and footnotes.
const EXTRA_LINE_COUNT: usize = 1000;
const MAX_LINE_COUNT: usize = MAX_ROW_COUNT + EXTRA_LINE_COUNT;
/// A cell of a sheet takes 24 bytes until it is converted to text.
const MAX_WORKSHEET_CELL_COUNT: usize = 33_000_000;

pub fn check_file_size(byte_count: u128, file_name: &str) -> Result<()> {
    if byte_count > MAX_FILE_BYTES.into() {
        return Err(Error::FileTooLarge { file: file_name.into(), limit_mb: MAX_FILE_MEGABYTES });
    }
    Ok(())
}

pub fn check_decompressed_size(byte_count: u128, file_name: &str) -> Result<()> {
    check_file_size(byte_count, &format!("Unpacked, {file_name}"))
}

/// Checks the cells of a sheet that are not blank. Repeats and shared strings can make them far larger than the file.
pub fn check_worksheet_size(cell_count: u64, text_byte_count: u64) -> Result<()> {
    if cell_count > MAX_WORKSHEET_CELL_COUNT as u64 {
        return Err(Error::TableTooLarge { limit: MAX_WORKSHEET_CELL_COUNT, unit: "cells in a sheet" });
    }
    check_file_size(text_byte_count.into(), "The text of the sheet")
}

pub fn check_line_count(line_count: usize) -> Result<()> {
    check_row_count(line_count.saturating_sub(EXTRA_LINE_COUNT))
}

/// Rejects delimited `text` with too many cells or lines before it is split, which would take seconds and gigabytes.
/// `sample` is the first lines of `text`.
pub fn check_text_size(text: &str, sample: &str, delimiter: u8) -> Result<()> {
    if delimiter != b' ' && text.len() > MAX_CELL_COUNT {
        check_cell_count(text.bytes().filter(|&byte| byte == delimiter || byte == b'\n').count())?;
    }
    // Counting is a pass over the text, so it is done only if the sample predicts many lines.
    let mean_line_length = sample.len() / split_non_empty_lines(sample).count().max(1) + 1;
    if text.len() / mean_line_length > MAX_LINE_COUNT / 2 {
        check_line_count(split_non_empty_lines(text).take(MAX_LINE_COUNT + 1).count())?;
    }
    Ok(())
}

/// Rejects `text` if one of `delimiters` splits one of its lines into more than `MAX_COLUMN_COUNT` cells.
pub fn check_line_widths(text: &str, delimiters: &[u8]) -> Result<()> {
    for line in split_non_empty_lines(text).filter(|line| line.len() >= MAX_COLUMN_COUNT) {
        for &delimiter in delimiters.iter().filter(|delimiter| line.contains(delimiter)) {
            let cells = line.split(|&byte| byte == delimiter).filter(|cell| delimiter != b' ' || !cell.is_empty());
            check_column_count(cells.take(MAX_COLUMN_COUNT + 1).count())?;
        }
    }
    Ok(())
}

fn split_non_empty_lines(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty())
}
