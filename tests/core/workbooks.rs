//! The cells that xlsx, xls and ods workbooks give. `tests/fixtures/make_workbooks.py` writes the same sheets in each.

use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use zip::ZipArchive;

use super::archives::{assert_readable_or_refused, create_zip, generate_mutations, mutate_bytes};
use super::reader::{get_column_names, get_read_error, read_file};
use super::support::*;
use crate::io::formats::{Content, open_file};
use crate::io::read_options::ReadOptions;
use crate::io::read_table;
use crate::io::report::ReadReport;
use crate::table::{Note, Role, Severity};

const XLSX: &[u8] = include_bytes!("../fixtures/workbooks/sheets.xlsx");
const XLS: &[u8] = include_bytes!("../fixtures/workbooks/sheets.xls");
const ODS: &[u8] = include_bytes!("../fixtures/workbooks/sheets.ods");
const WORKBOOKS: [&[u8]; 3] = [XLSX, XLS, ODS];
const PLAIN_ROWS: [&str; 5] = ["1 id|a|b", "2 p & q|1.234|2", "3 r|2.5|2", "4 s|0.5|9.25", "5 t|4|1.5"];

/// Returns each row as its line number and its cells, and the format's notes.
fn read_rows(bytes: &[u8], sheet_name: &str, options: &ReadOptions) -> (Vec<String>, Vec<Note>) {
    let mut reader = open_file(bytes.into(), "test").unwrap();
    let sheet_index = reader.list_sheets().iter().position(|sheet| sheet.name == sheet_name).unwrap();
    let mut report = ReadReport::default();
    let Content::Cells(table) = reader.read_content(sheet_index, options, &mut report).unwrap() else { panic!() };
    let rows = table.cells.rows().map(|row| format!("{} {}", row.line_number, Vec::from_iter(row.iter()).join("|")));
    (rows.collect(), report.notes)
}

fn get_texts(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| note.message.to_string()).collect()
}

/// Returns the xlsx or ods file `bytes`, with `edit` applied to the path and content of each entry.
fn edit_entries(bytes: &[u8], edit: impl Fn(&str, String) -> String) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let edit_entry = |index| {
        let mut entry = archive.by_index(index).unwrap();
        let mut content = String::new();
        entry.read_to_string(&mut content).unwrap();
        let path = entry.name().unwrap().into_owned();
        let content = edit(&path, content);
        (path, content)
    };
    let entry_count = ZipArchive::new(Cursor::new(bytes)).unwrap().len();
    create_zip(&Vec::from_iter((0..entry_count).map(edit_entry)))
}

#[test]
fn plain_sheet_is_unchanged_and_hidden_sheet_is_skipped() {
    for bytes in WORKBOOKS {
        let options = ReadOptions { skipped_line_count: Some(2), ..Default::default() };
        assert_eq!(read_rows(bytes, "Plain", &options), (PLAIN_ROWS.map(String::from).into(), vec![]));
        assert_eq!(get_column_names(&read_file(bytes), Role::Feature), ["a", "b"]);
    }
}

#[test]
fn ods_is_read_without_mimetype_and_manifest() {
    let mut content = Vec::new();
    ZipArchive::new(Cursor::new(ODS)).unwrap().by_name("content.xml").unwrap().read_to_end(&mut content).unwrap();
    assert_eq!(read_rows(&create_zip(&[("content.xml", content)]), "Plain", &ReadOptions::default()).0, PLAIN_ROWS);
}

#[test]
fn hidden_rows_and_columns_are_read_and_named() {
    for bytes in WORKBOOKS {
        let (rows, notes) = read_rows(bytes, "Filtered", &ReadOptions::default());
        assert_eq!(rows, PLAIN_ROWS);
        assert_eq!(get_texts(&notes), ["The table includes hidden row 3 and hidden column B."]);
        assert_eq!(
            (notes[0].severity, &notes[0].lines, &notes[0].columns),
            (Severity::Doubt, &vec![3], &vec!["a".into()])
        );
        assert_eq!(notes[0].actions[0].options, options!("hidden": false));

        let (rows, notes) =
            read_rows(bytes, "Filtered", &ReadOptions { skips_hidden_cells: true, ..Default::default() });
        assert_eq!(rows, ["1 id||b", "2 p & q||2", "4 s||9.25", "5 t||1.5"]);
        assert_eq!(get_texts(&notes), ["Left out hidden row 3 and hidden column B."]);
    }
}

#[test]
fn merged_labels_and_headings_are_filled_but_titles_and_values_are_not() {
    let expected = [
        "1 Survey||||",
        "2 group|Length|Length|Width|Width",
        "3 group|min|max|min|max",
        "4 low|1.5|2.5|3.5|4.5",
        "5 low|7.5||1|2",
        "6 high|lost||3|4",
        "7 high|5|6|7|8",
    ];
    for bytes in WORKBOOKS {
        let (rows, notes) = read_rows(bytes, "Merged", &ReadOptions::default());
        assert_eq!(rows, expected);
        assert_eq!(get_texts(&notes), ["Repeated the merged cells A2, B2, D2, A4, A6 in the cells covered."]);
    }
}

#[test]
fn percentages_are_read_as_shown_and_durations_as_seconds() {
    for bytes in WORKBOOKS {
        let (rows, notes) = read_rows(bytes, "Formats", &ReadOptions::default());
        assert_eq!(
            rows[1..],
            ["2 7%|271.5|108000|09:05:00|2020-05-01|true", "3 12.5%|59|7200|17:00:30|2021-01-02|false"]
        );
        assert_eq!(
            get_texts(&notes),
            ["Read the percentages in column A as shown: 12% is 12.", "Read the durations in columns B, C as seconds."]
        );
        assert_eq!(notes[1].columns, ["lap", "total"]);
    }
}

#[test]
fn decimal_commas_in_text_do_not_affect_native_numbers() {
    for bytes in WORKBOOKS {
        for options in [options!("sheet": "Commas"), options!("sheet": "Commas", "decimal": "comma")] {
            let table = read_table(bytes, "test", &options).unwrap();
            assert_eq!(get_features(&table).as_slice(), [0.987, 1.234, 2.25, 1.234, 2.345, 3.456]);
        }
    }
}

#[test]
fn ambiguous_text_numbers_follow_other_text_cells_or_have_doubt() {
    let replace_texts = |first: &'static str, last: &'static str, heading: &'static str| {
        edit_entries(ODS, |_, xml| xml.replace("0,987", first).replace("2,25", last).replace(">id<", heading))
    };
    let (rows, notes) = read_rows(&replace_texts("1,987", "2,250", ">0,5<"), "Commas", &ReadOptions::default());
    assert_eq!((&*rows[1], notes), ("2 p|1,987|1,2340", vec![]));
    let (rows, notes) = read_rows(&replace_texts("1,987", "2,250", ">id<"), "Commas", &ReadOptions::default());
    assert_eq!(rows[1], "2 p|1,987|1.234");
    assert_eq!(get_texts(&notes), ["Read the comma in “1,987” as a thousands separator."]);
    assert_eq!(notes[0].actions[0].options, options!("decimal": "comma"));
}

#[test]
fn stray_cells_are_left_out_and_named() {
    for (bytes, addresses) in [(XLSX, "XFD2, A1048576"), (XLS, "DX2, A1100"), (ODS, "XFD2, A1048576")] {
        let (rows, notes) = read_rows(bytes, "Stray", &ReadOptions::default());
        assert_eq!(rows, PLAIN_ROWS);
        assert_eq!(get_texts(&notes), [format!("Left out cells {addresses}, far from the table.")]);
    }
}

#[test]
fn version_1_keeps_cells_as_stored() {
    let options = ReadOptions { is_version_1: true, ..Default::default() };
    assert_eq!(read_rows(XLSX, "Merged", &options).0[1..3], ["2 group|Length||Width|", "3 |min|max|min|max"]);
    assert_eq!(read_rows(XLSX, "Stray", &options).0.len(), 6);
    assert_eq!(read_rows(XLSX, "Commas", &options).0[1], "2 p|0,987|1.234");
    assert_eq!(
        read_rows(XLSX, "Formats", &options).0[1],
        "2 0.07|1899-12-31 00:04:31|1.25|1899-12-31 09:05:00|2020-05-01|true"
    );
}

#[test]
fn repeated_ods_cells_are_expanded_up_to_limit() {
    let repeat_cells = |count: u32| {
        edit_entries(ODS, |_, xml| {
            xml.replace("<table:table-row ", &format!("<table:table-row table:number-rows-repeated=\"{count}\" "))
                .replace("<table:table-cell ", &format!("<table:table-cell table:number-columns-repeated=\"{count}\" "))
        })
    };
    let (rows, _) = read_rows(&repeat_cells(2), "Old", &ReadOptions::default());
    assert_eq!(rows[1..4], ["2 x|x|y|y", "3 1.5|1.5|2|2", "4 1.5|1.5|2|2"]);
    assert!(get_read_error(repeat_cells(16_000)).contains("more than 33,000,000 cells"));
}

#[test]
fn unreadable_workbook_is_refused_with_cause() {
    let create_container = |stream_name: &str, content: &[u8]| {
        let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        container.create_stream(stream_name).unwrap().write_all(content).unwrap();
        container.into_inner().into_inner()
    };
    let add_encryption = |_: &str, xml: String| xml.replace("</manifest:manifest>", "<manifest:encryption-data/>");
    for (bytes, expected) in [
        (create_container("EncryptedPackage", b"data"), "is encrypted"),
        (create_container("Workbook", b"\x2f\x00\x02\x00\x00\x00"), "is encrypted"),
        (edit_entries(ODS, add_encryption), "is encrypted"),
        // A sheet at offset 16, whose record of merged cells has one byte.
        (
            create_container("Workbook", b"\x85\0\x08\0\x10\0\0\0\0\0\0\0\x0a\0\0\0\xe5\0\x01\0\x01"),
            "not a readable xls workbook",
        ),
        (create_container("WordDocument", b"data"), "not a readable xls workbook"),
        (create_zip(&[("_rels/.rels", ""), ("xl/workbook.bin", "")]), "xlsb"),
        ("\u{feff}\n<HTML><table><tr><td>1,2".into(), "a web page or an XML document"),
        ("<?xml version=\"1.0\"?><Workbook>".into(), "a web page or an XML document"),
    ] {
        let message = get_read_error(bytes);
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(get_column_names(&read_file("<5,>5\n1.5,2\n3,1\n2,7"), Role::Feature).len(), 2);
}

proptest! {
    #![proptest_config(create_proptest_config(30))]

    #[test]
    fn workbook_with_mutated_bytes_is_read_or_refused(mutations in generate_mutations()) {
        for bytes in WORKBOOKS {
            assert_readable_or_refused(&mutate_bytes(bytes, &mutations));
        }
    }

    /// Replaces attribute values and text nodes, so that most documents stay well-formed.
    #[test]
    fn workbook_with_mutated_xml_is_read_or_refused(
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), "|0|-1|1e999|NaN|4294967295|4294967296|[A-Z]{1,8}[0-9]{1,10}|A[1-9]:[A-Z]{1,7}[0-9]{1,10}|B9:A1|PT9e99H|é|&x;|<"),
            1..4,
        ),
    ) {
        let edit = |path: &str, xml: String| {
            if !(path.contains("worksheets") || path == "content.xml" || path == "xl/styles.xml") {
                return xml;
            }
            let mut parts: Vec<String> = xml.split_inclusive(['"', '<', '>']).map(String::from).collect();
            let is_value = |index: &usize| parts[index - 1].ends_with("=\"") || parts[index - 1] == "v>";
            let value_indices: Vec<usize> = (1..parts.len()).filter(is_value).collect();
            for (index, text) in &edits {
                let part = &mut parts[*index.get(&value_indices)];
                part.replace_range(..part.len() - 1, text);
            }
            parts.concat()
        };
        for bytes in [XLSX, ODS] {
            assert_readable_or_refused(&edit_entries(bytes, edit));
        }
    }
}
