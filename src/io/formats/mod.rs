//! The file formats. Each file defines a `FORMAT`, which recognizes its bytes and opens a `FormatReader` that
//! returns untyped cells. To add a format, write its file and add it to `FORMATS`.

pub mod archive;
pub mod arff;
pub mod delimited;
pub mod fields;
pub mod format;
pub mod gct;
pub mod geo;
pub mod gzip;
pub mod json;
pub mod npy;
pub mod parquet;
pub mod sparse_text;
pub mod structured_text;
pub mod workbook;
pub mod zip;

use std::borrow::Cow;

use crate::base::Result;
use crate::io::limits::check_file_size;

pub use crate::io::content::Content;
pub use format::{Format, FormatReader, Sheet};

/// The first format that matches is used. Delimited text has no signature and matches anything, so it must be last.
static FORMATS: &[Format] = &[
    gzip::FORMAT,
    zip::FORMAT,
    workbook::xls::FORMAT,
    workbook::markup::FORMAT,
    npy::FORMAT,
    parquet::FORMAT,
    arff::FORMAT,
    geo::FORMAT,
    gct::FORMAT,
    json::FORMAT,
    sparse_text::FORMAT,
    delimited::FORMAT,
];

/// Detects the format of `bytes` and opens a reader for it.
pub fn open_file<'a>(bytes: Cow<'a, [u8]>, file_name: &'a str) -> Result<Box<dyn FormatReader + 'a>> {
    check_file_size(bytes.len() as u128, file_name)?;
    let format = FORMATS.iter().find(|format| (format.matches)(&bytes)).expect("the last format matches any bytes");
    (format.open)(bytes, file_name)
}
