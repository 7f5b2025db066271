//! Zip archives: xlsx and ods workbooks, and archives of tables. If there are several tables, each is a sheet.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{Cursor, Read};
use std::rc::Rc;

use zip::{CompressionMethod, ZipArchive};

use crate::base::sorting;
use crate::base::{Error, FormatMessage, Result};
use crate::io::formats::archive::{measure_content, open_unpacked, unpack_content};
use crate::io::formats::workbook::{ods, xlsx};
use crate::io::formats::{Content, Format, FormatReader, Sheet};
use crate::io::limits::check_decompressed_size;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Note, Severity};

/// The names, without an extension or a suffix such as `_en`, of files that only accompany a table.
const DOCUMENT_NAMES: [&str; 7] = ["readme", "license", "licence", "copying", "citation", "changelog", "thumbs"];
const DOCUMENT_EXTENSIONS: [&str; 19] = [
    "md", "pdf", "doc", "docx", "rtf", "htm", "html", "xml", "names", "png", "jpg", "jpeg", "gif", "svg", "tif", "py",
    "r", "ipynb", "ini",
];
const MAX_COMPARABLE_SIZE_RATIO: u64 = 2;
const TEXT_TABLE_EXTENSIONS: [&str; 8] = ["csv", "tsv", "tab", "txt", "data", "dat", "arff", "gz"];
const BINARY_TABLE_EXTENSIONS: [&str; 7] = ["xlsx", "xlsm", "xls", "ods", "parquet", "npy", "npz"];

pub const FORMAT: Format = Format {
    matches: |bytes| bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06"),
    open: |bytes, file_name| open_nested(bytes, file_name, 0),
};

pub type Archive<'a> = ZipArchive<Cursor<SharedBytes<'a>>>;

/// A file's bytes, which several readers use without copying them.
#[derive(Clone)]
pub struct SharedBytes<'a>(Rc<Cow<'a, [u8]>>);

impl AsRef<[u8]> for SharedBytes<'_> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

struct Entry {
    index: usize,
    path: String,
    /// In lower case.
    extension: String,
    declared_size: u64,
}

struct ArchiveReader<'a> {
    archive: Archive<'a>,
    entries: Vec<Entry>,
    file_name: &'a str,
    depth: usize,
}

/// `depth` is the number of containers that enclose `bytes`.
pub fn open_nested<'a>(bytes: Cow<'a, [u8]>, file_name: &'a str, depth: usize) -> Result<Box<dyn FormatReader + 'a>> {
    let mut archive =
        ZipArchive::new(Cursor::new(SharedBytes(Rc::new(bytes)))).map_err(|_| make_corrupt_error(file_name))?;
    if xlsx::is_workbook(&archive) {
        return xlsx::open_workbook(archive, file_name);
    }
    if ods::is_workbook(&archive) {
        return ods::open_workbook(archive, file_name);
    }
    let entries = list_table_entries(&archive);
    match &entries[..] {
        [] => Err(Error::NoTableInArchive { file: file_name.into() }),
        [entry] => open_unpacked(unpack_entry(&mut archive, entry.index, file_name)?, file_name, depth + 1),
        _ => Ok(Box::new(ArchiveReader { archive, entries, file_name, depth })),
    }
}

impl FormatReader for ArchiveReader<'_> {
    fn read_content(&mut self, sheet_index: usize, options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
        let entry = &self.entries[sheet_index];
        let bytes = unpack_entry(&mut self.archive, entry.index, self.file_name)?;
        let mut reader = open_unpacked(bytes, &entry.path, self.depth + 1)?;
        let sheets = reader.list_sheets();
        let inner_index = sheets.iter().position(|sheet| !sheet.is_hidden).unwrap_or(0);
        if sheets.len() > 1 {
            let sheet_name = sheets[inner_index].name.clone();
            let message = FormatMessage::NestedSheetRead { sheet_name, path: entry.path.clone() };
            report.add_note(Note::new(Severity::Notice, message));
        }
        reader.read_content(inner_index, options, report)
    }

    fn list_sheets(&self) -> Vec<Sheet> {
        self.entries.iter().map(|entry| Sheet { name: entry.path.clone(), is_hidden: false }).collect()
    }

    fn is_text(&self) -> bool {
        self.entries.iter().any(|entry| !BINARY_TABLE_EXTENSIONS.contains(&&*entry.extension))
    }
}

/// Returns the entries that may be tables: those with a table's extension first, then those not named as metadata, then
/// the largest.
fn list_table_entries(archive: &Archive) -> Vec<Entry> {
    let read_entry = |index| {
        let data = archive.by_index_data(index).ok().filter(|data| !data.is_dir())?;
        let path = data.name().ok()?.into_owned();
        let lowercase_path = path.to_lowercase();
        let name = lowercase_path.rsplit(['/', '\\']).next()?;
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_system_file = lowercase_path
            .split(['/', '\\'])
            .any(|part| part == "__macosx" || part.starts_with("~$") || (part.starts_with('.') && part != "."));
        let is_document = DOCUMENT_EXTENSIONS.contains(&extension)
            || (matches!(extension, "" | "txt" | "cff" | "db")
                && DOCUMENT_NAMES.contains(&name.split(['.', '_', '-']).next()?));
        (!is_system_file && !is_document).then(|| Entry {
            index,
            path,
            extension: extension.into(),
            declared_size: data.size(),
        })
    };
    let entries: Vec<Entry> = (0..archive.len()).filter_map(read_entry).collect();
    let max_size = entries.iter().map(|entry| entry.declared_size).max().unwrap_or(0);
    sorting::sort_by_key(entries, |entry| {
        let has_table_extension =
            TEXT_TABLE_EXTENSIONS.iter().chain(&BINARY_TABLE_EXTENSIONS).any(|&known| known == entry.extension);
        // Entries of comparable size, such as one table per year, keep their order.
        let size = entry.declared_size.min(max_size / MAX_COMPARABLE_SIZE_RATIO);
        (!has_table_extension, entry.path.to_lowercase().contains("metadata"), Reverse(size))
    })
}

fn unpack_entry(archive: &mut Archive, index: usize, file_name: &str) -> Result<Vec<u8>> {
    let convert_error = |_| make_corrupt_error(file_name);
    let data = archive.by_index_data(index).map_err(convert_error)?;
    if data.encrypted() {
        return Err(Error::EncryptedFile { file: file_name.into() });
    }
    if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&data.compression()) {
        return Err(Error::UnsupportedCompression { file: file_name.into() });
    }
    let byte_count = measure_content(&mut archive.by_index(index).map_err(convert_error)?);
    let byte_count = byte_count.map_err(|_| make_corrupt_error(file_name))?;
    check_decompressed_size(byte_count.into(), file_name)?;
    unpack_content(&mut archive.by_index(index).map_err(convert_error)?, byte_count)
        .map_err(|_| make_corrupt_error(file_name))
}

/// Fails if all entries together are too large once unpacked. A corrupt entry is an error only when it is read.
pub fn check_entry_sizes(archive: &mut Archive, file_name: &str) -> Result<()> {
    let mut total_byte_count = 0;
    for index in 0..archive.len() {
        let Ok(entry) = archive.by_index(index) else { continue };
        // The remaining limit also counts the bytes that precede an error.
        let mut counted_entry = entry.take(u64::MAX);
        _ = measure_content(&mut counted_entry);
        total_byte_count += u128::from(u64::MAX - counted_entry.limit());
        check_decompressed_size(total_byte_count, file_name)?;
    }
    Ok(())
}

fn make_corrupt_error(file_name: &str) -> Error {
    Error::CorruptFile { file: file_name.into(), kind: "xlsx workbook, ods workbook or zip archive" }
}
