//! Reading ARFF, GEO series matrices, GCT, npy, JSON and Parquet.

use std::path::Path;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::reader::{get_column_names, get_read_error, read_file};
use super::support::*;
use crate::base::Result;
use crate::io::formats::{Content, open_file};
use crate::io::read_options::ReadOptions;
use crate::io::read_table;
use crate::io::report::ReadReport;
use crate::params::Options;
use crate::table::{Column, Role, Severity, Table, Values};

const ARFF: &str = "% A comment, with commas\n\n@RELATION 'two trees'\n@Attribute\t\"stem\\\" width\"\tREAL\n\
    @attribute height integer [0, 99]\n@attribute note string\n@attribute day date \"yyyy-MM-dd\"\n\
    @attribute class{7,\n 3}\n@inputs height\n@DATA\n1.5, 20, 'it\\'s, ok', 2020-01-02, 3 % a comment\n% another\n\
    ?\t31 \"?\" ? 7\n2.5,<null>,50% of it,2020-01-03,3,{2}\n{0 4.5, 2 'a b'}, {0.5}\n";
const SERIES_MATRIX: &str = "!Series_title\t\"A study\"\n\n!Sample_title\t\"a\"\t\"b\"\t\"c\"\n\
    !Sample_organism_ch1\t\"yeast\"\t\"yeast\"\t\"yeast\"\n\
    !Sample_characteristics_ch1\t\"age: 31\"\t\"light: dim\"\t\"age: 45\"\n\
    !Sample_characteristics_ch1\t\"light: on: 2 h\"\t\"\"\t\"light: dim\"\n\
    !Sample_supplementary_file\t\"x\"\t\"y\"\t\"z\"\n!series_matrix_table_begin\n\
    \"ID_REF\"\t\"GSM1\"\t\"GSM2\"\t\"GSM3\"\n\"p1\"\t1.5\t2.5\t\n\"p2\"\t4.25\t5.5\t6.5\n!series_matrix_table_end\n";
const GCT: &str =
    "#1.3\n2\t3\t1\t1\nid\tlength\ts1\ts2\ts3\nlight\tna\tdim\ton\tdim\ng1\t900\t1.5\t2.5\t3\ng2\t70\t4\t5.5\t7\n";

fn load_file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/formats").join(name)).unwrap()
}

fn read_content(bytes: &[u8], options: &ReadOptions) -> Result<Content> {
    open_file(bytes.into(), "test")?.read_content(0, options, &mut ReadReport::default())
}

/// Returns the line number and the cells of each row, joined by "|".
#[track_caller]
fn read_rows(text: &str, options: &ReadOptions) -> Vec<(usize, String)> {
    let Content::Cells(table) = read_content(text.as_bytes(), options).unwrap() else { panic!("expected cells") };
    table.cells.rows().map(|row| (row.line_number, row.iter().collect::<Vec<_>>().join("|"))).collect()
}

#[track_caller]
fn read_joined_rows(text: &str) -> String {
    read_rows(text, &ReadOptions::default()).into_iter().map(|(_, row)| row).collect::<Vec<_>>().join("/")
}

/// Returns the name and the values of each column, before roles are inferred if the format is typed.
#[track_caller]
fn read_columns(bytes: &[u8]) -> Value {
    let columns = match read_content(bytes, &ReadOptions::default()).unwrap() {
        Content::Columns(columns) => columns,
        Content::Cells(_) => read_file(bytes).columns,
    };
    let convert_column = |column: &Column| match &column.values {
        Values::Numeric(numbers) => json!([column.name, numbers]),
        Values::Categorical(texts) => {
            json!([column.name, (0..column.len()).map(|row| texts.get(row)).collect::<Vec<_>>()])
        }
    };
    columns.iter().map(convert_column).collect()
}

fn find_note_severity(table: &Table, text: &str) -> Option<Severity> {
    table.notes.iter().find(|note| note.message.to_string().contains(text)).map(|note| note.severity)
}

#[track_caller]
fn assert_read_error(bytes: impl AsRef<[u8]>, expected: &str) {
    let actual = get_read_error(bytes);
    assert!(actual.contains(expected), "{actual}");
}

fn create_npy(dtype: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {dtype}, 'fortran_order': False, 'shape': {shape}}}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn fixtures_have_the_columns_that_their_writers_were_given() {
    for (name, expected) in load_fixture("formats").as_object().unwrap() {
        assert_eq!(&read_columns(&load_file(name)), expected, "{name}");
    }
}

#[test]
fn delimited_text_is_not_mistaken_for_another_format() {
    let first_cells = [
        "[1]",
        "{a}",
        "{}",
        "%",
        "@home",
        "@relation",
        "!x",
        "!Series_title",
        "PAR1",
        "#1.2",
        "[[a]]",
        "[0;10)",
        "[\"a\"]",
        "{\"a\":1}",
    ];
    let version_1_options = ReadOptions { is_version_1: true, ..ReadOptions::default() };
    for first_cell in first_cells {
        for rest in [",x,y\na,1,2\nb,3,4\n", "\t1\t2\n[2]\t3\t4\n", " 1 2\n"] {
            let text = format!("{first_cell}{rest}");
            assert_eq!(read_rows(&text, &ReadOptions::default()), read_rows(&text, &version_1_options), "{text}");
        }
    }
    assert_eq!(read_joined_rows("[2024]\nx,y\n1,2\n3,4\n"), "[2024]/x|y/1|2/3|4");
}

#[test]
fn version_1_projects_read_text_formats_as_delimited_text() {
    let options = ReadOptions { is_version_1: true, ..ReadOptions::default() };
    assert_eq!(read_rows(SERIES_MATRIX, &options)[0], (1, "!Series_title|A study".into()));
    assert!(read_rows(ARFF, &options)[0].1.starts_with('%'));
}

#[test]
fn arff_reads_quotes_comments_missing_values_weights_and_sparse_rows() {
    let expected = json!([
        ["stem\" width", [1.5, null, 2.5, 4.5]],
        ["height", [20.0, 31.0, null, 0.0]],
        ["note", ["it's, ok", "?", "50% of it", "a b"]],
        ["day", ["2020-01-02", null, "2020-01-03", null]],
        ["class", ["3", "7", "3", "7"]],
    ]);
    for line_break in ["\n", "\r\n", "\r"] {
        assert_eq!(read_columns(ARFF.replace('\n', line_break).as_bytes()), expected);
    }
    let table = read_file(ARFF);
    assert!(get_column_names(&table, Role::Label).contains(&"class"));
    assert_eq!(find_note_severity(&table, "weights of 2 rows"), Some(Severity::Notice));
}

#[test]
fn arff_errors_name_the_line_or_the_attribute() {
    let header = "@relation r\n@attribute a numeric\n@attribute b numeric\n";
    for (rest, expected) in [
        ("@data\n1,2\n1,2,3\n", "Line 6 has 3 cells"),
        ("@data\n1,x\n", "Line 5 is not valid ARFF: attribute “b” is numeric"),
        ("@data\n{2 1}\n", "an index below 2"),
        ("@data\n1,'2\n", "Line 5 opens a quote"),
        ("@data\n", "no rows"),
        ("1,2\n", "Line 4 is not valid ARFF"),
        ("@attribute bag relational\n", "the relational attribute “bag”"),
    ] {
        assert_read_error(format!("{header}{rest}"), expected);
    }
}

#[test]
fn series_matrix_aligns_ragged_characteristics_and_drops_constant_lines() {
    let expected = [
        (1, "ID_REF|GSM1|GSM2|GSM3"),
        (2, "title|a|b|c"),
        (3, "age|31||45"),
        (4, "light|on: 2 h|dim|dim"),
        (5, "p1|1.5|2.5|"),
        (6, "p2|4.25|5.5|6.5"),
    ];
    assert_eq!(read_rows(SERIES_MATRIX, &ReadOptions::default()), expected.map(|(line, row)| (line, row.to_owned())));
    let probe_offset = SERIES_MATRIX.find("\"p1\"").unwrap();
    assert_read_error(format!("{}!series_matrix_table_end\n", &SERIES_MATRIX[..probe_offset]), "its matrix is empty");
    assert_read_error(&SERIES_MATRIX[..probe_offset + 7], "Line 10 has 2 cells");
}

#[test]
fn expression_matrices_have_their_samples_in_columns() {
    for (text, feature_names) in [(SERIES_MATRIX, ["p1", "p2"]), (GCT, ["g1", "g2"])] {
        let table = read_file(text);
        assert_eq!(get_column_names(&table, Role::Feature), feature_names);
        assert!(get_column_names(&table, Role::Label).contains(&"light"));
        assert_eq!(table.columns[0].len(), 3);
    }
}

#[test]
fn resolved_options_reproduce_the_table() {
    let texts = [ARFF, SERIES_MATRIX, GCT].map(Vec::from);
    for bytes in texts.into_iter().chain(load_files(".")) {
        let table = read_file(&bytes);
        let options = &table.source.as_ref().unwrap().resolved_options;
        let restored_table = read_table(&bytes, "test", options).unwrap();
        assert_eq!(format!("{:?}", restored_table.columns), format!("{:?}", table.columns));
    }
}

#[test]
fn json_records_are_never_comments() {
    let table = read_file(r##"[{"a": "#fff", "x": 1.5}, {"a": "red", "x": 2.5}, {"a": "blue", "x": 4}]"##);
    assert_eq!(table.columns[1].numbers().unwrap(), [1.5, 2.5, 4.0]);
}

#[test]
fn json_orientation_action_transposes_the_table() {
    let text = br#"{"a": [1.5, 2], "b": [3, 4.5], "c": [5.5, 1]}"#;
    let notes = read_file(text).notes;
    let doubt = notes.iter().find(|note| note.severity == Severity::Doubt).unwrap();
    let table = read_table(text, "test", &doubt.actions[0].options).unwrap();
    assert_eq!(get_column_names(&table, Role::Feature), ["a", "b", "c"]);
}

#[test]
fn npy_reads_the_header_that_python_2_wrote() {
    assert_eq!(read_columns(&create_npy("'|u1'", "(2L, 1L)", &[7, 9])), json!([["Column 1", [7.0, 9.0]]]));
}

#[test]
fn parquet_rejects_a_wrong_string_length() {
    let bytes = load_file("pandas-plain.parquet");
    let offset = bytes.array_windows().position(|window| window == b"\x03\0\0\0fir").unwrap();
    // With 10, the string includes the page's last entry.
    for length in [8, 10] {
        let mut corrupt_bytes = bytes.clone();
        corrupt_bytes[offset] = length;
        assert_read_error(corrupt_bytes, "not a readable Parquet file");
    }
}

#[test]
fn gct_drops_the_annotation_columns() {
    assert_eq!(read_joined_rows(GCT), "id|s1|s2|s3/light|dim|on|dim/g1|1.5|2.5|3/g2|4|5.5|7");
    assert_eq!(read_joined_rows("#1.2\t\n1\t2\nName\tDescription\ts1\ts2\ng1\tna\t1\t2\n"), "Name|s1|s2/g1|1|2");
    assert_read_error(GCT.replace("2\t3\t1", "2\t4\t1"), "Line 3 is not valid GCT");
}

#[test]
fn json_finds_the_table_in_each_shape() {
    for (text, expected) in [
        ("\u{feff}[{\"b\": 1, \"a\": {\"x\": \"2.5\"}}, {\"c\": \"\\u00e9\", \"b\": NaN}]", "b|a.x|c/1|2.5|/||é"),
        (r#"{"a": "NaN \" NaN", "b": 12345678901234567890}{"b": 2}"#, "a|b/NaN \" NaN|12345678901234567890/|2"),
        (r#"[["x", "y"], [1, 2], [3, null]]"#, "x|y/1|2/3|"),
        ("[1, 2]\n[3, 4]\n", "1|2/3|4"),
        (r#"{"meta": {"page": 1}, "result": {"count": 2, "items": [{"x": 1}, {"x": 2}]}}"#, "x/1/2"),
        (r#"[{"page": 1}, [{"x": 1}, {"x": 2}]]"#, "x/1/2"),
        (r#"{"x": [1, 2, 3], "y": [4, 5, 6], "unit": "m"}"#, "x|y/1|4/2|5/3|6"),
        (r#"{"a": [1, 2], "b": [3, 4], "c": [5, 6]}"#, "|Column 1|Column 2/a|1|2/b|3|4/c|5|6"),
        (r#"{"x": {"0": 1}, "y": {"0": 2}, "z": {"0": 3}}"#, "|x|y|z/0|1|2|3"),
        (r#"{"0": {"x": 1, "y": 2, "z": 3}, "1": {"x": 4, "z": 6}}"#, "|x|y|z/0|1|2|3/1|4||6"),
        (r#"{"data": [[1, 2], [3, 4]], "feature_names": ["x", "x"], "target": [0, 1]}"#, "x|x (2)|target/1|2|0/3|4|1"),
        (
            r#"{"features": [{"type": "Feature", "id": "a", "properties": {"x": 1}, "geometry": {"coordinates": [7, 8]}}]}"#,
            "id|x/a|1",
        ),
    ] {
        assert_eq!(read_joined_rows(text), expected, "{text}");
    }
}

#[test]
fn json_doubts_only_an_unclear_orientation() {
    let get_severity = |text: &str| find_note_severity(&read_file(text), "Read the keys");
    assert_eq!(get_severity(r#"{"a": [1.5, 2], "b": [3, 4.5], "c": [5.5, 1]}"#), Some(Severity::Doubt));
    assert_eq!(get_severity(r#"{"x": [1.5, 2, 7, 3, 9, 4], "y": [3, 4.5, 1, 8, 2, 6]}"#), Some(Severity::Detail));
}

#[test]
fn json_errors_name_the_line() {
    assert_read_error("[\n{\"a\": 1},\n{\"a\": 2,}\n]", "Line 3 is not valid JSON");
    assert_read_error("{\"a\": 1}\n{\"a\": 2}\n\n{\"a\": ", "Line 4 is not valid JSON");
    assert_read_error("[]", "is empty");
}

#[test]
fn deeply_nested_json_does_not_overflow_the_stack() {
    let text = format!("{}1{}", "{\"a\":".repeat(50_000), "}".repeat(50_000));
    assert_read_error(&text, "No column holds numbers");
    assert_read_error(format!("[{text}]"), "No column holds numbers");
}

#[test]
fn only_an_embedding_is_analyzed_and_a_ragged_list_is_named() {
    for name in ["embeddings-polars.parquet", "embeddings-pandas.parquet", "embeddings.jsonl"] {
        let table = read_file(load_file(name));
        let expected: Vec<String> = (1..=8).map(|number| format!("vector {number}")).collect();
        assert_eq!(get_column_names(&table, Role::Feature), expected, "{name}");
        assert_eq!(get_column_names(&table, Role::Name), ["word"], "{name}");
        assert_eq!(find_note_severity(&table, "Left out “tokens”"), Some(Severity::Notice), "{name}");
    }
}

#[test]
fn pandas_index_names_the_rows() {
    assert_eq!(get_column_names(&read_file(load_file("pandas-snappy.parquet")), Role::Name), ["index"]);
}

#[test]
fn infinities_become_missing_with_a_note() {
    let npy = create_npy("'<f8'", "(3,)", [1.5, f64::NEG_INFINITY, 2.5].map(f64::to_le_bytes).as_flattened());
    assert_eq!(read_columns(&npy), json!([["Column 1", [1.5, null, 2.5]]]));
    assert_eq!(find_note_severity(&read_file(npy), "infinite values in “Column 1”"), Some(Severity::Notice));
    let text = br#"[{"v": [1.5, -Infinity]}, {"v": [Infinity, 2.5]}]"#;
    assert_eq!(read_columns(text), json!([["v 1", [1.5, null]], ["v 2", [null, 2.5]]]));
}

#[test]
fn unreadable_binary_files_are_rejected_with_the_reason() {
    assert_read_error(load_file("pickled.npy"), "pickled Python objects");
    assert_read_error(load_file("brotli.parquet"), "BROTLI compression");
    assert_read_error(&load_file("polars.parquet")[..300], "not a readable Parquet file");
    assert_read_error(create_npy("'<f8'", "(3, 2)", &[0; 40]), "not a readable npy file");
    assert_read_error(create_npy("'<f8'", "(1000000, 1000)", &[]), "100,000,000 cells");
    assert_read_error(create_npy("'<f16'", "(1,)", &[0; 16]), "the dtype “<f16”");
    assert_read_error(
        create_npy(&format!("{}{}", "[".repeat(99), "]".repeat(99)), "(1,)", &[]),
        "not a readable npy file",
    );
}

/// Returns one of `files` with a few bytes replaced, removed, or copied from elsewhere in it.
fn generate_mutated_file(files: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let mutation = (0..8, any::<prop::sample::Index>(), any::<prop::sample::Index>(), any::<u8>());
    (prop::sample::select(files), prop::collection::vec(mutation, 1..4)).prop_map(|(mut bytes, mutations)| {
        for (kind, target, source, byte) in mutations {
            let offset = target.index(bytes.len());
            let copied_byte = *source.get(&bytes);
            match kind {
                0 => _ = bytes.remove(offset),
                1 => bytes.insert(offset, copied_byte),
                2 | 3 => bytes[offset] = copied_byte,
                4 | 5 => bytes[offset] ^= 1 << (byte % 8),
                _ => bytes[offset] = byte,
            }
        }
        bytes
    })
}

fn load_files(extension: &str) -> Vec<Vec<u8>> {
    let expected = load_fixture("formats");
    expected.as_object().unwrap().keys().filter(|name| name.contains(extension)).map(|name| load_file(name)).collect()
}

/// Reading must return, and a table must have columns of equal length without infinities.
fn assert_valid_result(bytes: &[u8]) {
    let Ok(table) = read_table(bytes, "test", &Options::new()) else { return };
    for column in &table.columns {
        assert_eq!(column.len(), table.columns[0].len());
        assert!(!column.numbers().unwrap_or_default().iter().any(|number| number.is_infinite()));
    }
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn mutated_arff_does_not_panic(bytes in generate_mutated_file(vec![ARFF.into()])) {
        assert_valid_result(&bytes);
    }

    #[test]
    fn mutated_expression_matrix_does_not_panic(bytes in generate_mutated_file(vec![SERIES_MATRIX.into(), GCT.into()])) {
        assert_valid_result(&bytes);
    }

    #[test]
    fn mutated_json_does_not_panic(bytes in generate_mutated_file(load_files(".json"))) {
        assert_valid_result(&bytes);
    }

    #[test]
    fn mutated_npy_does_not_panic(bytes in generate_mutated_file(load_files(".npy"))) {
        assert_valid_result(&bytes);
    }

    #[test]
    fn mutated_parquet_does_not_panic(bytes in generate_mutated_file(load_files(".parquet"))) {
        assert_valid_result(&bytes);
    }
}
