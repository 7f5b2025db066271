//! The page's functions for importing files and restoring stored ones. They are not part of the documented package.

use wasm_bindgen::prelude::*;

use crate::io;
use crate::table::CellEdit;
use crate::wasm::bindings::{Result, Table, from_js, to_js};

#[wasm_bindgen]
impl Table {
    /// The notes of `summary()`, with their severity and actions.
    #[wasm_bindgen(js_name = listNotes, unchecked_return_type = "Note[]")]
    pub fn list_notes(&self) -> Result<JsValue> {
        to_js(&self.0.notes)
    }

    /// Whether `withCells` accepts an edit of this cell.
    #[wasm_bindgen(js_name = canEditCell)]
    pub fn can_edit_cell(&self, row: usize, column: String) -> bool {
        self.0.check_edit(&CellEdit { row, column, value: 0.0 }).is_ok()
    }

    /// How the table was read from its file, for `restoreTable`.
    #[wasm_bindgen(unchecked_return_type = "Reading | null")]
    pub fn reading(&self) -> Result<JsValue> {
        to_js(&io::reading::Reading::from_table(&self.0))
    }
}

/// Like `readTable`, but gives the table that `reading` records even if inference has changed since.
#[wasm_bindgen(js_name = restoreTable)]
pub fn restore_table(
    bytes: &[u8],
    name: &str,
    #[wasm_bindgen(unchecked_param_type = "Options")] options: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Reading")] reading: JsValue,
) -> Result<Table> {
    Ok(io::reading::restore_table(bytes, name, &from_js(options)?, &from_js(reading)?)?.into())
}

/// Returns 0 if the first file is the metadata of the second, and otherwise 1.
#[wasm_bindgen(js_name = findMetadataIndex)]
pub fn find_metadata_index(first_bytes: &[u8], first_name: &str, second_bytes: &[u8], second_name: &str) -> usize {
    io::metadata::find_metadata_index([(first_bytes, first_name), (second_bytes, second_name)])
}

/// A file's cells as they stand, with what the reader made of them.
#[wasm_bindgen]
pub struct FileGrid(io::file_grid::FileGrid);

#[wasm_bindgen]
impl FileGrid {
    /// Throws only if the file has no cells to show.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: &[u8],
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: JsValue,
    ) -> Result<FileGrid> {
        Ok(Self(io::file_grid::FileGrid::new(bytes, name, &from_js(options)?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "GridDescription")]
    pub fn describe(&self) -> Result<JsValue> {
        to_js(&self.0.description)
    }

    #[wasm_bindgen(js_name = getWindow, unchecked_return_type = "GridWindow")]
    pub fn get_window(
        &self,
        first_row: usize,
        row_count: usize,
        first_column: usize,
        column_count: usize,
    ) -> Result<JsValue> {
        let rows = first_row..first_row.saturating_add(row_count);
        to_js(&self.0.get_window(rows, first_column..first_column.saturating_add(column_count)))
    }

    /// The index of the row with the line number `line`.
    #[wasm_bindgen(js_name = findRow)]
    pub fn find_row(&self, line: usize) -> usize {
        self.0.find_row(line)
    }
}
