//! Excel workbooks in the xlsx format. calamine reads the values; it does not expose hidden rows and columns.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Dimensions, Reader, Style, Xlsx};
use quick_xml::events::BytesStart;

use super::cell_value::{CellValue, FormatKind};
use super::worksheet::{SheetStructure, Worksheet};
use super::xml::{find_entry, get_attribute, parse_integer_attribute, visit_elements};
use super::{Workbook, WorkbookReader, convert_sheets};
use crate::base::{Error, Result};
use crate::io::formats::FormatReader;
use crate::io::formats::zip::{Archive, SharedBytes, check_entry_sizes};

const PACKAGE_RELATIONSHIPS_PATH: &str = "_rels/.rels";

struct XlsxWorkbook<'a> {
    workbook: Xlsx<Cursor<SharedBytes<'a>>>,
    archive: Archive<'a>,
    file_name: &'a str,
}

pub fn is_workbook(archive: &Archive) -> bool {
    find_entry(archive, PACKAGE_RELATIONSHIPS_PATH).is_some()
}

pub fn open_workbook<'a>(mut archive: Archive<'a>, file_name: &'a str) -> Result<Box<dyn FormatReader + 'a>> {
    if find_entry(&archive, "xl/workbook.bin").is_some() {
        return Err(Error::UnsupportedFormat { file: file_name.into(), kind: "a binary xlsb workbook" });
    }
    check_entry_sizes(&mut archive, file_name)?;
    let workbook = Xlsx::new(archive.clone().into_inner()).map_err(|_| make_corrupt_error(file_name))?;
    let sheets = convert_sheets(workbook.sheets_metadata());
    Ok(Box::new(WorkbookReader {
        workbook: Box::new(XlsxWorkbook { workbook, archive, file_name }),
        sheets,
        file_name,
    }))
}

impl Workbook for XlsxWorkbook<'_> {
    fn read_worksheet(&mut self, _sheet_index: usize, sheet_name: &str) -> Result<Worksheet> {
        let file_name = self.file_name;
        let mut worksheet = Worksheet::default();
        // A chart sheet has no cells.
        let Ok(mut reader) = self.workbook.worksheet_cells_reader(sheet_name) else { return Ok(worksheet) };
        let classify_style = |style: &Style| Some(FormatKind::from_code(&style.number_format.as_ref()?.format_code));
        let format_kinds: Vec<_> = reader.styles().iter().map(classify_style).collect();
        while let Some((cell, style_index)) =
            reader.next_cell_with_style_id().map_err(|_| make_corrupt_error(file_name))?
        {
            let format_kind = format_kinds.get(style_index).copied().flatten().unwrap_or_default();
            if let Some(value) = CellValue::from_calamine(cell.get_value(), format_kind) {
                let (row, column) = cell.get_position();
                worksheet.push_cell(row, column, value)?;
            }
        }
        worksheet.structure = read_structure(&mut self.archive, sheet_name);
        Ok(worksheet)
    }
}

fn make_corrupt_error(file_name: &str) -> Error {
    Error::CorruptFile { file: file_name.into(), kind: "xlsx workbook" }
}

/// Malformed XML after the cells ends the search, and is not an error.
fn read_structure(archive: &mut Archive, sheet_name: &str) -> SheetStructure {
    let mut structure = SheetStructure::default();
    let Some(path) = find_sheet_path(archive, sheet_name) else { return structure };
    let is_hidden = |element: &BytesStart| matches!(get_attribute(element, "hidden").as_deref(), Some("1" | "true"));
    let parse_index = |element: &BytesStart, name| parse_integer_attribute(element, name)?.checked_sub(1);
    let mut next_row = 0;
    visit_elements(archive, &path, &mut |name, element| match name {
        "row" => {
            let row = parse_index(element, "r").unwrap_or(next_row);
            next_row = row.saturating_add(1);
            if is_hidden(element) {
                structure.hidden_rows.push(row..=row);
            }
        }
        "col" if is_hidden(element) => {
            let bounds = parse_index(element, "min").zip(parse_index(element, "max"));
            structure.hidden_columns.extend(bounds.map(|(first, last)| first..=last));
        }
        "mergeCell" => structure.merged_ranges.extend(get_attribute(element, "ref").as_deref().and_then(parse_range)),
        _ => {}
    });
    structure
}

fn find_sheet_path(archive: &mut Archive, sheet_name: &str) -> Option<String> {
    let mut find_attribute = |path: &str, result_name: &str, predicate: &dyn Fn(&BytesStart) -> Option<bool>| {
        let mut result = None;
        visit_elements(archive, path, &mut |_, element| {
            if result.is_none() && predicate(element) == Some(true) {
                result = get_attribute(element, result_name).map(Cow::into_owned);
            }
        });
        result
    };
    let workbook_path = find_attribute(PACKAGE_RELATIONSHIPS_PATH, "Target", &|element| {
        Some(get_attribute(element, "Type")?.ends_with("/officeDocument"))
    })?;
    let workbook_path = workbook_path.trim_start_matches('/');
    let (directory, workbook_name) = workbook_path.split_at(workbook_path.rfind('/').map_or(0, |offset| offset + 1));
    let id = find_attribute(workbook_path, "id", &|element| Some(get_attribute(element, "name")? == sheet_name))?;
    let relationships_path = format!("{directory}_rels/{workbook_name}.rels");
    let target = find_attribute(&relationships_path, "Target", &|element| Some(get_attribute(element, "Id")? == id))?;
    Some(target.strip_prefix('/').map_or_else(|| format!("{directory}{target}"), String::from))
}

/// Parses a range such as "A2:B5".
fn parse_range(text: &str) -> Option<Dimensions> {
    let (start, end) = text.split_once(':')?;
    Some(Dimensions::new(parse_address(start)?, parse_address(end)?))
}

/// Parses "B5" as row 4 and column 1.
fn parse_address(text: &str) -> Option<(u32, u32)> {
    let (letters, digits) = text.split_at(text.find(|character: char| !character.is_ascii_uppercase())?);
    let append_letter = |number: u32, letter: u8| number.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1);
    let column_number = letters.bytes().try_fold(0, append_letter)?;
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column_number.checked_sub(1)?))
}
