//! CSV output in which numbers keep every digit, and text never runs as a spreadsheet formula.

use std::collections::HashSet;

use crate::base::format::format_exact;
use crate::base::{Error, Result};

/// ASCII, full-width and small forms.
const FORMULA_SIGNS: [char; 12] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '﹦', '﹢', '﹣', '﹫'];
/// A spreadsheet whose list separator is not the comma ignores our quotes, and starts a cell after each of these.
const CELL_BREAKS: [char; 4] = [';', '\t', '\r', '\n'];
const IN_MEMORY: &str = "records of equal length can always be written to memory";

/// Puts an apostrophe wherever a cell that starts with a formula sign could begin, unless `text` is a number.
/// Distinct texts stay distinct.
pub fn escape_formulas(text: &str) -> String {
    if text.parse().is_ok_and(f64::is_finite) {
        return text.into();
    }
    let is_padding = |character: char| character.is_whitespace() || matches!(character, '"' | '\'');
    let mut escaped = String::with_capacity(text.len());
    for segment in text.split_inclusive(CELL_BREAKS) {
        if segment.trim_start_matches(is_padding).starts_with(FORMULA_SIGNS) {
            escaped.push('\'');
        }
        escaped.push_str(segment);
    }
    escaped
}

pub struct CsvWriter(csv::Writer<Vec<u8>>);

impl CsvWriter {
    /// Starts with a byte order mark, without which Excel misreads UTF-8, and with `header`. A repeated name gets its
    /// column number.
    pub fn new<'a>(header: impl IntoIterator<Item = &'a str>) -> Self {
        let mut writer = Self(csv::Writer::from_writer("\u{feff}".into()));
        let mut used_names = HashSet::new();
        for (number, name) in (1..).zip(header) {
            let mut name = name.to_owned();
            while !used_names.insert(name.clone()) {
                name = format!("{name} ({number})");
            }
            writer.write_text(&name);
        }
        writer.end_record([]);
        writer
    }

    pub fn write_text(&mut self, text: &str) {
        self.0.write_field(escape_formulas(text)).expect(IN_MEMORY);
    }

    /// NaN is written as an empty cell.
    pub fn write_number(&mut self, value: f64) {
        self.0.write_field(if value.is_nan() { String::new() } else { format_exact(value) }).expect(IN_MEMORY);
    }

    /// Writes `values`, and ends the record.
    pub fn end_record(&mut self, values: impl IntoIterator<Item = f64>) {
        values.into_iter().for_each(|value| self.write_number(value));
        self.0.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        self.0.into_inner().map_err(|_| Error::OutOfMemory)
    }
}
