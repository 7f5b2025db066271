//! A file of any format, compressed with gzip.

use std::borrow::Cow;

use flate2::read::MultiGzDecoder;

use crate::base::{Error, Result};
use crate::io::formats::archive::{measure_content, open_unpacked, unpack_content};
use crate::io::formats::{Format, FormatReader};
use crate::io::limits::check_decompressed_size;

pub const FORMAT: Format = Format {
    matches: |bytes| bytes.starts_with(b"\x1f\x8b"),
    open: |bytes, file_name| open_nested(bytes, file_name, 0),
};

/// `depth` is the number of containers that enclose `bytes`.
pub fn open_nested<'a>(bytes: Cow<'a, [u8]>, file_name: &'a str, depth: usize) -> Result<Box<dyn FormatReader + 'a>> {
    let create_error = |_| Error::CorruptFile { file: file_name.into(), kind: "gzip file" };
    let byte_count = measure_content(&mut MultiGzDecoder::new(&*bytes)).map_err(create_error)?;
    check_decompressed_size(byte_count.into(), file_name)?;
    let content = unpack_content(&mut MultiGzDecoder::new(&*bytes), byte_count).map_err(create_error)?;
    drop(bytes);
    open_unpacked(content, file_name, depth + 1)
}
