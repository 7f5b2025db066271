//! HTML and XML documents, which many exporters name `.xls`. They are recognized only to be refused.

use crate::base::Error;
use crate::io::formats::Format;

const SIGNATURES: [&str; 10] =
    ["<?xml", "<!doctype html", "<html", "<head>", "<meta ", "<style", "<div", "<table", "<workbook", "mime-version:"];

pub const FORMAT: Format = Format {
    matches: is_markup,
    open: |_, file_name| {
        Err(Error::UnsupportedFormat { file: file_name.into(), kind: "a web page or an XML document" })
    },
};

fn is_markup(bytes: &[u8]) -> bool {
    let content = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    SIGNATURES.iter().any(|signature| {
        content.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature.as_bytes()))
    })
}
