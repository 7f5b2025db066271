//! Spreadsheet workbooks. Each format reads a sheet into a `Worksheet`, and the conversion to cells is shared.

mod biff;
mod cell_value;
mod conversion;
mod decimal_policy;
pub mod markup;
mod merged_cells;
pub mod ods;
mod ods_sheet;
mod worksheet;
pub mod xls;
pub mod xlsx;
mod xml;

use calamine::SheetVisible;

use crate::base::{Error, Result};
use crate::io::formats::{Content, FormatReader, Sheet};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use worksheet::Worksheet;

trait Workbook {
    fn read_worksheet(&mut self, sheet_index: usize, sheet_name: &str) -> Result<Worksheet>;
}

struct WorkbookReader<'a> {
    workbook: Box<dyn Workbook + 'a>,
    sheets: Vec<Sheet>,
    file_name: &'a str,
}

impl FormatReader for WorkbookReader<'_> {
    fn read_content(&mut self, sheet_index: usize, options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
        let sheet = self.sheets.get(sheet_index).ok_or_else(|| Error::EmptyFile { file: self.file_name.into() })?;
        let worksheet = self.workbook.read_worksheet(sheet_index, &sheet.name)?;
        Ok(Content::Cells(conversion::convert_worksheet(worksheet, options, report)?))
    }

    fn list_sheets(&self) -> Vec<Sheet> {
        self.sheets.clone()
    }
}

fn convert_sheets(sheets: &[calamine::Sheet]) -> Vec<Sheet> {
    let convert_sheet =
        |sheet: &calamine::Sheet| Sheet { name: sheet.name.clone(), is_hidden: sheet.visible != SheetVisible::Visible };
    sheets.iter().map(convert_sheet).collect()
}
