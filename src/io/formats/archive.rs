//! Unpacking the content of a gzip file or of a zip entry, within the limits on size and nesting.

use std::io::{self, Read};

use crate::base::{Error, Result};
use crate::io::formats::{FormatReader, gzip, open_file, zip};
use crate::io::limits::MAX_FILE_BYTES;

/// The number of containers that may enclose one another. An xlsx or ods workbook counts as one.
const MAX_NESTING_DEPTH: usize = 3;

/// Returns the size of `content`, or any size above `MAX_FILE_BYTES` if it is larger than that.
/// Declared sizes may be false, so this measures it without allocating.
pub fn measure_content(content: &mut dyn Read) -> io::Result<u64> {
    io::copy(&mut content.take(MAX_FILE_BYTES + 1), &mut io::sink())
}

/// Reads all of `content`, whose size `measure_content` has found to be `byte_count`.
pub fn unpack_content(content: &mut dyn Read, byte_count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(byte_count as usize);
    content.take(byte_count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Like `open_file`, for `bytes` that were unpacked from `depth` nested containers.
pub fn open_unpacked<'a>(bytes: Vec<u8>, file_name: &'a str, depth: usize) -> Result<Box<dyn FormatReader + 'a>> {
    let open_container = match &bytes {
        bytes if (gzip::FORMAT.matches)(bytes) => gzip::open_nested,
        bytes if (zip::FORMAT.matches)(bytes) => zip::open_nested,
        _ => return open_file(bytes.into(), file_name),
    };
    if depth >= MAX_NESTING_DEPTH {
        return Err(Error::NestedArchives { file: file_name.into(), limit: MAX_NESTING_DEPTH });
    }
    open_container(bytes.into(), file_name, depth)
}
