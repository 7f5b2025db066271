//! Recognizing notes and small tables that stand beside the table.

use crate::io::cells::Row;
use crate::io::infer::layout::table_region::TableRegion;

/// A column without a heading is a note if fewer rows than one in this many have a cell in it.
const MAX_ROWS_PER_CELL: usize = 5;

/// Returns the columns of `region` that hold notes, in ascending order. They are separated from the table by an empty
/// column and end in its upper half or repeat its headings, or they are nearly empty and have no heading.
pub fn find_side_note_columns(region: &TableRegion) -> Vec<usize> {
    let has_heading = |column: usize| region.header_rows.iter().any(|row| !row.get(column).is_empty());
    let is_filled = |row: &Row, column: usize| !row.get(column).is_empty();
    let is_spacer = |column: usize| !has_heading(column) && !region.body.iter().any(|row| is_filled(row, column));
    let columns: Vec<usize> = (0..region.column_count).collect();
    let blocks: Vec<&[usize]> = columns.split(|&column| is_spacer(column)).filter(|block| !block.is_empty()).collect();
    // The number of rows down to the last one that has a cell in `block`.
    let measure_height = |block: &[usize]| {
        region
            .body
            .iter()
            .rposition(|row| block.iter().any(|&column| is_filled(row, column)))
            .map_or(0, |index| index + 1)
    };
    let Some(main_block) = blocks.iter().rev().max_by_key(|block| block.len().saturating_mul(measure_height(block)))
    else {
        return Vec::new();
    };
    let table_height = measure_height(main_block);
    let is_nearly_empty = |column: usize| {
        let max_count = table_height.div_ceil(MAX_ROWS_PER_CELL);
        region.body.iter().filter(|row| is_filled(row, column)).take(max_count + 1).count() <= max_count
    };
    let has_mostly_headings = 2 * main_block.iter().filter(|&&column| has_heading(column)).count() > main_block.len();
    let list_headings = |block: &[usize]| block.iter().map(|&column| region.get_heading(column)).collect::<Vec<_>>();
    let mut note_columns = Vec::new();
    for &block in &blocks {
        let is_unnamed = |column: &usize| !has_heading(*column) && is_nearly_empty(*column);
        let repeats_headings = block.len() > 2
            && list_headings(block) == list_headings(main_block)
            && region.header_rows.len() == 1
            && has_mostly_headings
            && region.annotations.is_empty();
        if block != *main_block
            && (repeats_headings || 2 * measure_height(block) <= table_height || block.iter().all(is_unnamed))
        {
            note_columns.extend(block);
        } else if has_mostly_headings && table_height > MAX_ROWS_PER_CELL {
            let trailing_count = block.iter().rev().take_while(|column| is_unnamed(column)).count();
            note_columns.extend(&block[block.len() - trailing_count..]);
        }
    }
    note_columns
}
