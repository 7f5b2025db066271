//! OpenDocument spreadsheets. calamine's reader is not used: it allocates the bounding rectangle of every sheet, and
//! exposes no percentages, merged cells or hidden rows.

use std::collections::HashSet;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::ods_sheet::SheetBuilder;
use super::worksheet::Worksheet;
use super::xml::{find_entry, get_attribute, open_document, visit_elements};
use super::{Workbook, WorkbookReader};
use crate::base::{Error, Result};
use crate::io::formats::zip::{Archive, check_entry_sizes};
use crate::io::formats::{FormatReader, Sheet};

const CONTENT_PATH: &str = "content.xml";
const MANIFEST_PATH: &str = "META-INF/manifest.xml";

struct OdsWorkbook<'a> {
    archive: Archive<'a>,
    /// The names of the cell styles that show a time as a duration.
    duration_styles: HashSet<String>,
    file_name: &'a str,
}

pub fn is_workbook(archive: &Archive) -> bool {
    find_entry(archive, CONTENT_PATH).is_some()
}

pub fn open_workbook<'a>(mut archive: Archive<'a>, file_name: &'a str) -> Result<Box<dyn FormatReader + 'a>> {
    check_entry_sizes(&mut archive, file_name)?;
    let mut is_encrypted = false;
    visit_elements(&mut archive, MANIFEST_PATH, &mut |name, _| is_encrypted |= name == "encryption-data");
    if is_encrypted {
        return Err(Error::EncryptedFile { file: file_name.into() });
    }
    let mut index = DocumentIndex::default();
    visit_elements(&mut archive, "styles.xml", &mut |name, element| index.add_element(name, element));
    index.sheets.clear();
    visit_elements(&mut archive, CONTENT_PATH, &mut |name, element| index.add_element(name, element))
        .ok_or_else(|| make_corrupt_error(file_name))?;
    let workbook = Box::new(OdsWorkbook { archive, duration_styles: index.duration_styles, file_name });
    Ok(Box::new(WorkbookReader { workbook, sheets: index.sheets, file_name }))
}

/// The sheets, and the styles that affect reading. A style precedes the elements that use it.
#[derive(Default)]
struct DocumentIndex {
    sheets: Vec<Sheet>,
    hidden_styles: HashSet<String>,
    duration_styles: HashSet<String>,
    current_style: String,
}

impl DocumentIndex {
    fn add_element(&mut self, name: &str, element: &BytesStart) {
        let get_text = |name| get_attribute(element, name).unwrap_or_default().into_owned();
        match name {
            "style" | "time-style" | "date-style" => {
                self.current_style = get_text("name");
                if name == "time-style" || self.duration_styles.contains(&get_text("data-style-name")) {
                    self.duration_styles.insert(self.current_style.clone());
                }
                // Hours that do not wrap around at 24 are a duration too, so they must not remove the style.
                if get_text("truncate-on-overflow") == "false" {
                    self.current_style.clear();
                }
            }
            "hours" => _ = self.duration_styles.remove(&self.current_style),
            "table-properties" if get_text("display") == "false" => {
                self.hidden_styles.insert(self.current_style.clone());
            }
            "table" => {
                let is_hidden = self.hidden_styles.contains(&get_text("style-name"));
                self.sheets.push(Sheet { name: get_text("name"), is_hidden });
            }
            _ => {}
        }
    }
}

impl Workbook for OdsWorkbook<'_> {
    fn read_worksheet(&mut self, sheet_index: usize, _sheet_name: &str) -> Result<Worksheet> {
        let create_error = || make_corrupt_error(self.file_name);
        let mut reader = open_document(&mut self.archive, CONTENT_PATH).ok_or_else(create_error)?;
        let mut builder = SheetBuilder::new(&self.duration_styles);
        let mut buffer = Vec::new();
        let mut table_count = 0;
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(|_| create_error())? {
                Event::Eof => return Err(create_error()),
                Event::Start(element) if element.local_name().as_ref() == "table" => table_count += 1,
                _ if table_count <= sheet_index => {}
                Event::End(element) if element.local_name().as_ref() == "table" => return Ok(builder.worksheet),
                Event::Start(element) => builder.start_element(element.local_name().as_ref(), &element),
                Event::End(_) => builder.end_element()?,
                Event::Text(text) => builder.append_text(&text.xml10_content()),
                Event::CData(text) => builder.append_text(&text.xml10_content()),
                Event::GeneralRef(reference) => match reference.resolve_char_ref() {
                    Ok(Some(character)) => builder.append_text(&character.to_string()),
                    _ => builder.append_text(resolve_predefined_entity(&reference).ok_or_else(create_error)?),
                },
                _ => {}
            }
        }
    }
}

fn make_corrupt_error(file_name: &str) -> Error {
    Error::CorruptFile { file: file_name.into(), kind: "ods workbook" }
}
