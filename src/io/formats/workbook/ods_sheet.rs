//! Building a `Worksheet` from the XML events of an OpenDocument table. Repeated blank cells and rows cost nothing.

use std::collections::HashSet;
use std::ops::Range;

use calamine::Dimensions;
use quick_xml::events::BytesStart;

use super::cell_value::{CellValue, ERROR_TEXT, SECONDS_PER_DAY};
use super::worksheet::Worksheet;
use super::xml::{get_attribute, parse_integer_attribute};
use crate::base::Result;
use crate::io::limits::check_worksheet_size;

pub struct SheetBuilder<'a> {
    pub worksheet: Worksheet,
    duration_styles: &'a HashSet<String>,
    /// For each run of declared columns, its end and whether its default style shows durations.
    column_runs: Vec<(u32, bool)>,
    /// The rows and columns over which the current row and cell are repeated.
    rows: Range<u32>,
    columns: Range<u32>,
    /// The current cell's value, if its attributes have one.
    value: Option<CellValue>,
    text: String,
    /// The depth of the current element below the cell, and whether it is in one of the cell's own paragraphs.
    depth: Option<usize>,
    is_in_paragraph: bool,
}

impl<'a> SheetBuilder<'a> {
    pub fn new(duration_styles: &'a HashSet<String>) -> Self {
        Self {
            worksheet: Worksheet::default(),
            duration_styles,
            column_runs: Vec::new(),
            rows: 0..0,
            columns: 0..0,
            value: None,
            text: String::new(),
            depth: None,
            is_in_paragraph: false,
        }
    }

    pub fn start_element(&mut self, name: &str, element: &BytesStart) {
        if let Some(depth) = self.depth {
            self.depth = Some(depth + 1);
            // The paragraphs of a comment or a drawing are nested more deeply.
            self.is_in_paragraph |= depth == 0 && name == "p";
            if matches!(name, "p" | "s" | "tab" | "line-break") && !self.text.is_empty() {
                self.append_text(" ");
            }
            return;
        }
        let parse_count = |name| parse_integer_attribute(element, name).unwrap_or(1).max(1);
        let advance = |start: u32, name| start..start.saturating_add(parse_count(name));
        let is_hidden = || get_attribute(element, "visibility").is_some_and(|visibility| visibility != "visible");
        match name {
            "table-column" => {
                let columns = advance(self.column_runs.last().map_or(0, |&(end, _)| end), "number-columns-repeated");
                let has_durations = self.is_duration_style(element, "default-cell-style-name") == Some(true);
                self.column_runs.push((columns.end, has_durations));
                if is_hidden() {
                    self.worksheet.structure.hidden_columns.push(columns.start..=columns.end - 1);
                }
            }
            "table-row" => {
                self.rows = advance(self.rows.end, "number-rows-repeated");
                self.columns = 0..0;
                if is_hidden() {
                    self.worksheet.structure.hidden_rows.push(self.rows.start..=self.rows.end - 1);
                }
            }
            "table-cell" | "covered-table-cell" => {
                self.columns = advance(self.columns.end, "number-columns-repeated");
                self.depth = Some(0);
                self.value = self.parse_value(element);
                let start = (self.rows.start, self.columns.start);
                let last_row = advance(self.rows.start, "number-rows-spanned").end - 1;
                let last_column = advance(self.columns.start, "number-columns-spanned").end - 1;
                if (last_row, last_column) != start {
                    self.worksheet.structure.merged_ranges.push(Dimensions::new(start, (last_row, last_column)));
                }
            }
            _ => {}
        }
    }

    pub fn append_text(&mut self, text: &str) {
        if self.is_in_paragraph && self.value.is_none() {
            self.text.push_str(text);
        }
    }

    pub fn end_element(&mut self) -> Result<()> {
        let Some(depth) = self.depth else { return Ok(()) };
        self.depth = depth.checked_sub(1);
        self.is_in_paragraph &= depth > 1;
        if depth > 0 {
            return Ok(());
        }
        let text = std::mem::take(&mut self.text);
        let value = self.value.take().unwrap_or_else(|| CellValue::Text(text.into()));
        if value.as_text().is_some_and(|text| text.trim().is_empty()) || self.columns.is_empty() {
            return Ok(());
        }
        check_worksheet_size(
            u64::from(self.rows.end - self.rows.start) * u64::from(self.columns.end - self.columns.start),
            0,
        )?;
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                self.worksheet.push_cell(row, column, value.clone())?;
            }
        }
        Ok(())
    }

    /// Returns `None` if `element` has no attribute called `attribute_name`.
    fn is_duration_style(&self, element: &BytesStart, attribute_name: &str) -> Option<bool> {
        Some(self.duration_styles.contains(&*get_attribute(element, attribute_name)?))
    }

    fn parse_value(&self, element: &BytesStart) -> Option<CellValue> {
        let parse_number = || get_attribute(element, "value")?.parse().ok();
        let get_text = |name| get_attribute(element, name).filter(|text| !text.is_empty());
        if element.try_get_attribute("calcext:value-type").ok()?.is_some_and(|attribute| attribute.value == "error") {
            return Some(CellValue::Text(ERROR_TEXT.into()));
        }
        Some(match &*get_attribute(element, "value-type")? {
            "float" | "currency" => CellValue::Number(parse_number()?),
            "percentage" => CellValue::Percentage(parse_number()?),
            "boolean" => CellValue::Text(get_text("boolean-value")?.to_lowercase().into()),
            "date" => CellValue::Text(get_text("date-value")?.trim_end_matches("T00:00:00").replace('T', " ").into()),
            "time" => {
                let days = parse_duration_seconds(&get_text("time-value")?)? / SECONDS_PER_DAY;
                let run_index = self.column_runs.partition_point(|&(end, _)| end <= self.columns.start);
                let column_default = self.column_runs.get(run_index).map(|&(_, has_durations)| has_durations);
                let is_duration = self.is_duration_style(element, "style-name").or(column_default) == Some(true);
                if is_duration || !(0.0..1.0).contains(&days) {
                    CellValue::Duration(days)
                } else {
                    CellValue::Time(days)
                }
            }
            _ => CellValue::Text(get_text("string-value")?.into()),
        })
    }
}

/// Parses an ISO 8601 duration without years or months, such as "PT01H04M31.5S".
fn parse_duration_seconds(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let mut remainder = text.trim_start_matches(['-', 'P']);
    let mut seconds = 0.0;
    for (designator, unit_seconds) in [('D', SECONDS_PER_DAY), ('H', 3600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((count, after_designator)) = remainder.split_once(designator) {
            seconds += unit_seconds * count.trim_start_matches('T').parse::<f64>().ok()?;
            remainder = after_designator;
        }
    }
    remainder.is_empty().then_some(sign * seconds)
}
