//! What a file format provides.

use std::borrow::Cow;

use crate::base::Result;
use crate::io::content::Content;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;

/// An entry of the list of formats.
pub struct Format {
    /// Returns whether a file's bytes have this format's signature.
    pub matches: fn(bytes: &[u8]) -> bool,
    pub open: OpenFn,
}

/// Opens a file whose bytes match the format. They are owned if they come from an archive. `file_name` is for messages.
pub type OpenFn = for<'a> fn(bytes: Cow<'a, [u8]>, file_name: &'a str) -> Result<Box<dyn FormatReader + 'a>>;

/// One of the tables in a workbook or an archive.
#[derive(Clone)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
}

/// An open file.
pub trait FormatReader {
    /// Returns the content of the sheet at `sheet_index` in `list_sheets()`, which is 0 if that list is empty. It
    /// includes the lines that `options` skips. It may be called repeatedly.
    fn read_content(&mut self, sheet_index: usize, options: &ReadOptions, report: &mut ReadReport) -> Result<Content>;

    /// Returns the sheets in order of preference, in a format that can hold several tables.
    fn list_sheets(&self) -> Vec<Sheet> {
        Vec::new()
    }

    /// Returns whether the delimiter and encoding options apply.
    fn is_text(&self) -> bool {
        false
    }
}
