//! Excel 5 to 2003 workbooks. An encrypted xlsx workbook has the same container.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Reader, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;

use super::biff::Globals;
use super::cell_value::{CellValue, ERROR_TEXT};
use super::worksheet::Worksheet;
use super::{Workbook, WorkbookReader, convert_sheets};
use crate::base::{Error, Result};
use crate::io::formats::{Format, FormatReader};

/// calamine stores the bounding rectangle of every sheet. This allows for one sheet of 65,536 × 256 cells, beyond the
/// cells that the file's size accounts for.
const MAX_PADDING_CELL_COUNT: usize = 1 << 24;

pub const FORMAT: Format = Format { matches: |bytes| bytes.starts_with(b"\xd0\xcf\x11\xe0"), open: open_workbook };

struct XlsWorkbook<'a> {
    workbook: Xls<Cursor<Cow<'a, [u8]>>>,
    stream: Vec<u8>,
    globals: Globals,
    file_name: &'a str,
}

fn open_workbook<'a>(bytes: Cow<'a, [u8]>, file_name: &'a str) -> Result<Box<dyn FormatReader + 'a>> {
    let mut container =
        CompoundFile::open(Cursor::new(Cow::Borrowed(&*bytes))).map_err(|_| make_corrupt_error(file_name))?;
    if container.exists("EncryptedPackage") {
        return Err(Error::EncryptedFile { file: file_name.into() });
    }
    let mut stream = Vec::new();
    let entry = container.open_stream("Workbook").or_else(|_| container.open_stream("Book"));
    entry
        .and_then(|entry| entry.take(bytes.len() as u64).read_to_end(&mut stream))
        .map_err(|_| make_corrupt_error(file_name))?;
    drop(container);
    let globals = Globals::parse(&stream);
    if globals.is_encrypted {
        return Err(Error::EncryptedFile { file: file_name.into() });
    }
    if globals.has_truncated_record(&stream) {
        return Err(make_corrupt_error(file_name));
    }
    let mut options = XlsOptions::default();
    options.max_cells = options.max_cells.min(MAX_PADDING_CELL_COUNT + bytes.len());
    let workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { max, .. } => Error::TableTooLarge { limit: max, unit: "cells" },
        _ => make_corrupt_error(file_name),
    })?;
    let sheets = convert_sheets(workbook.sheets_metadata());
    let workbook = Box::new(XlsWorkbook { workbook, stream, globals, file_name });
    Ok(Box::new(WorkbookReader { workbook, sheets, file_name }))
}

impl Workbook for XlsWorkbook<'_> {
    fn read_worksheet(&mut self, sheet_index: usize, sheet_name: &str) -> Result<Worksheet> {
        let range = self.workbook.worksheet_range(sheet_name).map_err(|_| make_corrupt_error(self.file_name))?;
        let records = self.globals.parse_sheet(&self.stream, sheet_index);
        let mut worksheet = Worksheet::default();
        worksheet.structure = records.structure;
        worksheet.structure.merged_ranges = self.workbook.merge_cells_by_sheet_name(sheet_name).unwrap_or_default();
        let (first_row, first_column) = range.start().unwrap_or_default();
        for (row_offset, column_offset, data) in range.used_cells() {
            let row = first_row + row_offset as u32;
            let column = first_column + column_offset as u32;
            let format_kind = records.format_kinds.get(&(row, column)).copied().unwrap_or_default();
            if let Some(value) = CellValue::from_calamine(&borrow_data(data), format_kind) {
                worksheet.push_cell(row, column, value)?;
            }
        }
        Ok(worksheet)
    }
}

fn borrow_data(data: &Data) -> DataRef<'_> {
    match data {
        Data::Empty => DataRef::Empty,
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(boolean) => DataRef::Bool(*boolean),
        Data::DateTime(time) => DataRef::DateTime(*time),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => DataRef::SharedString(text),
        Data::Error(_) => DataRef::SharedString(ERROR_TEXT),
    }
}

fn make_corrupt_error(file_name: &str) -> Error {
    Error::CorruptFile { file: file_name.into(), kind: "xls workbook" }
}
