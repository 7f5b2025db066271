//! Zip archives, gzip, and their nesting.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::reader::{get_column_names, get_read_error, read_file};
use super::support::*;
use crate::io::formats::open_file;
use crate::io::read_table;
use crate::table::Role;

const TABLE: &[u8] = b"a,b\n1.5,2\n3,4.5\n0.5,7\n";
const WORKBOOK: &[u8] = include_bytes!("../fixtures/workbooks/sheets.xlsx");

pub fn create_zip(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in entries {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        writer.start_file(path.as_ref(), options).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Pairs of a position and the byte to write there.
pub fn generate_mutations() -> impl Strategy<Value = Vec<(prop::sample::Index, u8)>> {
    prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), Just(0), Just(255)]), 1..6)
}

pub fn mutate_bytes(bytes: &[u8], mutations: &[(prop::sample::Index, u8)]) -> Vec<u8> {
    let mut mutated = bytes.to_vec();
    for (index, byte) in mutations {
        *index.get_mut(&mut mutated) = *byte;
    }
    mutated
}

/// Reads every sheet of `bytes`. Each must give cells or an error that names the file or a limit.
pub fn assert_readable_or_refused(bytes: &[u8]) {
    let results = match open_file(bytes.into(), "test") {
        Ok(mut reader) => (0..reader.list_sheets().len().max(1))
            .map(|index| reader.read_content(index, &Default::default(), &mut Default::default()).err())
            .collect(),
        Err(error) => vec![Some(error)],
    };
    for message in results.into_iter().flatten().map(|error| error.to_string()) {
        assert!(["test", "limit", "Line "].iter().any(|text| message.contains(text)), "{message}");
    }
}

/// Sets the byte at `offset` in the first local header of `archive`, and the same field in its central header.
fn set_header_byte(archive: &mut [u8], offset: usize, byte: u8) {
    let central_offset = archive.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    archive[offset] = byte;
    archive[central_offset + offset + 2] = byte;
}

#[test]
fn zip_with_one_table_is_read_as_that_table() {
    let paths = ["__MACOSX/d/._t.csv", "d/.DS_Store", "README.txt", "LICENSE", "d/t.names", "d/licenses_by_state.csv"];
    let table = read_file(create_zip(&paths.map(|path| (path, TABLE))));
    assert_eq!(get_features(&table), get_features(&read_file(TABLE)));
    assert!(table.notes.is_empty());
    assert!(get_read_error(create_zip(&[("readme.md", TABLE)])).contains("archive without a table"));
}

#[test]
fn zip_with_several_tables_has_likeliest_sheet_first() {
    let long_table = b"x,y\n1.5,2\n2,1\n".repeat(9);
    let archive = create_zip(&[
        ("Index", &long_table[..]),
        ("Metadata_Country.csv", &long_table),
        ("small.csv", b"c,d\n1.5,2\n3,1\n"),
        ("API_values.csv", TABLE),
    ]);
    let sheets = open_file((&archive).into(), "test").unwrap().list_sheets();
    let names: Vec<&str> = sheets.iter().map(|sheet| &*sheet.name).collect();
    assert_eq!(names, ["API_values.csv", "small.csv", "Metadata_Country.csv", "Index"]);
    assert_eq!(get_column_names(&read_file(&archive), Role::Feature), ["a", "b"]);
    let chosen = read_table(&archive, "test", &options!("sheet": "small.csv", "separator": "comma")).unwrap();
    assert_eq!(get_column_names(&chosen, Role::Feature), ["c", "d"]);
}

#[test]
fn any_format_is_read_inside_up_to_three_containers() {
    let zipped = create_zip(&[("book.xlsx", WORKBOOK)]);
    for bytes in [compress_gzip(WORKBOOK), compress_gzip(&zipped), zipped.clone()] {
        let table = read_table(&bytes, "test", &options!("sheet": "Old")).unwrap();
        assert_eq!(get_column_names(&table, Role::Feature), ["x", "y"]);
    }
    assert!(get_read_error(compress_gzip(&compress_gzip(&zipped))).contains("nested more than 3 deep"));
    let notes = read_file(create_zip(&[("book.xlsx", WORKBOOK), ("t.csv", TABLE)])).summary().notes;
    assert!(notes.iter().any(|note| note.starts_with("Read sheet “Plain” of book.xlsx")));
}

#[test]
fn unreadable_zip_entry_is_refused_with_cause() {
    for (offset, byte, expected) in [(6, 1, "is encrypted"), (8, 12, "compression method"), (22, 1, "not a readable")] {
        let mut archive = create_zip(&[("t.csv", TABLE)]);
        set_header_byte(&mut archive, offset, byte);
        let message = get_read_error(archive);
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn mutated_archive_is_read_or_refused(mutations in generate_mutations()) {
        let archive = create_zip(&[("test.csv", TABLE), ("test.csv.gz", &compress_gzip(TABLE))]);
        assert_readable_or_refused(&mutate_bytes(&archive, &mutations));
        assert_readable_or_refused(&mutate_bytes(&compress_gzip(&archive), &mutations));
    }
}

#[test]
fn npz_is_read_as_an_archive_of_arrays() {
    let array: &[u8] = include_bytes!("../fixtures/formats/f8.npy");
    assert_eq!(read_file(create_zip(&[("x.npy", array)])).summary().rows, read_file(array).summary().rows);
}
