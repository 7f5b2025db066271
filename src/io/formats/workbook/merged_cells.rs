//! Copying the value of a merged range into the cells that it covers.

use calamine::Dimensions;

use super::worksheet::Worksheet;
use crate::base::Result;
use crate::base::sorting;

/// A row that has cells, before any are filled.
struct RowSummary {
    row: u32,
    cell_count: usize,
    has_number: bool,
}

/// Fills each merged range downwards, and also sideways if it is a heading. Returns the first row and column of each
/// range that was filled. The cells of `worksheet` must be sorted, and are so afterwards.
pub fn fill_merged_ranges(worksheet: &mut Worksheet) -> Result<Vec<(u32, u32)>> {
    let ranges = sorting::sort_by_key(std::mem::take(&mut worksheet.structure.merged_ranges), |range| range.start);
    if ranges.is_empty() {
        return Ok(Vec::new());
    }
    let summaries: Vec<RowSummary> = worksheet
        .rows()
        .map(|cells| RowSummary {
            row: cells[0].row,
            cell_count: cells.len(),
            has_number: cells.iter().any(|cell| cell.value.as_text().is_none()),
        })
        .collect();
    let first_column = worksheet.cells.iter().map(|cell| cell.column).min().unwrap_or(0);
    let last_column = worksheet.cells.iter().map(|cell| cell.column).max().unwrap_or(0);
    let fills: Vec<_> = ranges
        .into_iter()
        .filter(|range| range.start.0 <= range.end.0 && range.start.1 <= range.end.1)
        .filter_map(|range| Some((range, worksheet.find_value(range.start)?.clone(), is_text_box(worksheet, range))))
        .collect();
    let mut filled_positions = Vec::new();
    for (range, value, is_text_box) in fills {
        let start_index = summaries.partition_point(|summary| summary.row < range.start.0);
        let end_index = summaries.partition_point(|summary| summary.row <= range.end.0);
        let is_title = range.start.1 == first_column && range.end.1 - first_column > (last_column - first_column) / 2;
        let is_heading = !is_title && is_header_row(&summaries, start_index);
        if is_text_box && !is_heading {
            continue;
        }
        let end_column = if is_heading { range.end.1.min(last_column) } else { range.start.1 };
        let previous_cell_count = worksheet.cells.len();
        // Rows without cells stay blank, so a merged range never adds a row.
        for summary in &summaries[start_index..end_index] {
            for column in (range.start.1..=end_column).filter(|&column| (summary.row, column) != range.start) {
                worksheet.push_cell(summary.row, column, value.clone())?;
            }
        }
        if worksheet.cells.len() > previous_cell_count {
            filled_positions.push(range.start);
        }
    }
    worksheet.sort_cells();
    Ok(filled_positions)
}

/// Returns whether the row at `index` has several cells, all text, and does not directly follow a row of data.
fn is_header_row(summaries: &[RowSummary], index: usize) -> bool {
    let summary = &summaries[index];
    let follows_data = summaries[..index]
        .last()
        .is_some_and(|previous| previous.has_number && previous.cell_count > 2 && previous.row + 1 == summary.row);
    summary.cell_count > 1 && !summary.has_number && !follows_data
}

/// Returns whether `range` spans several columns and has no cell on either side, like a remark beside a table.
fn is_text_box(worksheet: &Worksheet, range: Dimensions) -> bool {
    let mut adjacent_columns = [range.start.1.checked_sub(1), range.end.1.checked_add(1)].into_iter().flatten();
    range.start.1 < range.end.1
        && adjacent_columns.all(|column| worksheet.find_value((range.start.0, column)).is_none())
}
