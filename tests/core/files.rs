//! Workbooks, gzip, transposed files, metadata, read options and size limits.

use super::archives::compress_gzip;
use super::layout::read_with_options;
use super::reader::{get_column_names, get_read_error, read_file};
use super::support::*;
use crate::io::read_table;
use crate::linalg::Matrix;
use crate::table::{InputKind, Role, Table};

const WORKBOOK: &[u8] = include_bytes!("../fixtures/workbook.xlsx");

fn get_cells(table: &Table, column_name: &str) -> Vec<String> {
    (0..table.row_count()).map(|row| table.column(column_name).unwrap().format_cell(row).unwrap_or_default()).collect()
}

#[test]
fn workbook_is_read_from_first_sheet_with_table() {
    let table = read_file(WORKBOOK);
    assert_eq!(table.summary().notes[0], "Read sheet “Plots”, one of 3.");
    assert_eq!(
        [Role::Name, Role::Feature, Role::Label].map(|role| get_column_names(&table, role)),
        [vec!["plot"], vec!["height", "mass"], vec!["grazed"]]
    );
    assert_eq!(
        [get_cells(&table, "height"), get_cells(&table, "mass")],
        [["1.234", "", "2.125", "3.5"], ["10", "12.5", "", "11"]]
    );
    assert_eq!(get_cells(&table, "visited")[0], "2020-05-01");
    assert_eq!(get_column_names(&read_with_options(WORKBOOK, &options!("sheet": "2021")), Role::Feature), ["a", "b"]);
    assert!(get_read_error(&WORKBOOK[..WORKBOOK.len() / 2]).contains("not a readable xlsx workbook"));
}

#[test]
fn gzip_is_decompressed_and_rejected_if_truncated() {
    let compressed = compress_gzip(b"a;b\n1,5;2\n3;4\n");
    assert_eq!(get_features(&read_file(&compressed)), Matrix::from_row_slice(2, 2, &[1.5, 2.0, 3.0, 4.0]));
    assert!(get_read_error(&compressed[..compressed.len() - 9]).contains("not a readable gzip file"));
}

#[test]
fn file_is_rejected_above_byte_or_cell_limit() {
    assert!(get_read_error(vec![0; 500_000_001]).contains("larger than the limit of 500 MB"));
    assert!(
        get_read_error(compress_gzip(&vec![b'0'; 1_000_000]).repeat(501))
            .starts_with("Unpacked, test.csv is larger than the limit of 500 MB")
    );
    assert!(get_read_error(("1,".repeat(99) + "1\n").repeat(1_000_001)).contains("more than 100,000,000 cells"));
}

#[test]
fn transpose_turns_annotation_rows_into_labels() {
    let annotated_text = ";pathway;s1;s2;s3;s4\ntissue;;gut;gut;skin;skin\ngrade;;1;2;2;1\nage;;41.5;50;NA;62\ng1;repair;0.5;1.5;2.5;3\ng2;growth;7;5;3;3\ng3;growth;1;0;NA;1";
    let table = read_with_options(annotated_text, &options!("transpose": true));
    assert_eq!(table.summary().row_names.unwrap(), ["s1", "s2", "s3", "s4"]);
    assert_eq!(
        [Role::Feature, Role::Label, Role::Ignored].map(|role| get_column_names(&table, role)),
        [vec!["g1", "g2", "g3"], vec!["tissue", "grade"], vec!["age"]]
    );

    let r_table = read_with_options(
        "s1\ts2\ts3\ntissue\tgut\tgut\tskin\ng1\t0.5\t1.5\t2\ng2\t7\t5\t3\ng3\t1\t2\t1",
        &options!("transpose": true),
    );
    assert_eq!(get_cells(&r_table, "g2"), ["7", "5", "3"]);
    assert_eq!(get_cells(&r_table, "tissue")[2], "skin");
    assert_eq!(r_table.row_name(0), "s1");
}

#[test]
fn metadata_is_joined_by_name_or_by_position() {
    let read_and_join = |data: &str, metadata: &str| read_file(data).with_metadata(metadata.as_bytes(), "meta.tsv");
    let by_name =
        read_and_join("id,a\np,1.5\nq,2\nr,4\ns,1", "age,sample,site\n30.5,r,north\n41,p,south\n9,z,north\n12,s,north")
            .unwrap();
    assert_eq!(
        [get_cells(&by_name, "site"), get_cells(&by_name, "age")],
        [["south", "", "north", "north"], ["41", "", "30.5", "12"]]
    );
    assert_eq!(get_column_names(&by_name, Role::Feature), ["a"]);
    assert_eq!(by_name.summary().notes[0], "Joined meta.tsv by “sample”; it has nothing for 1 row: “q”.");

    let vectors = "0.1\t0.2\n0.3\t0.1\n0.5\t0.9\n0.2\t0.2";
    assert_eq!(
        read_and_join(vectors, "#\nthe\n\"\nsum").unwrap().summary().row_names.unwrap(),
        ["#", "the", "\"", "sum"]
    );
    let with_header = read_and_join(vectors, "word\tkind\ncat\tnoun\nrun\tverb\ndog\tnoun\nsit\tverb").unwrap();
    assert_eq!(with_header.row_name(3), "sit");
    assert_eq!(get_column_names(&with_header, Role::Label), ["kind"]);
    assert!(
        read_and_join(vectors, "word\tkind\ncat\tnoun\nrun\tverb\ndog\tnoun").is_err(),
        "the header must not count as a row"
    );
    assert!(
        read_and_join(vectors, "word\ncat\ndog")
            .unwrap_err()
            .to_string()
            .starts_with("meta.tsv has 2 rows for the table's 4")
    );
}

#[test]
fn read_options_override_inference() {
    assert_eq!(
        get_column_names(&read_with_options("1,2\n3,4\n5,7", &options!("header": true)), Role::Feature),
        ["1", "2"]
    );
    assert_eq!(
        get_cells(&read_with_options("a\tb\n1,234\t5\n2,345\t6", &options!("decimal": "comma")), "a"),
        ["1.234", "2.345"]
    );
    assert_eq!(
        get_cells(&read_with_options("a;b\n1.234;5\n2.345;6", &options!("decimal": "comma")), "a"),
        ["1234", "2345"]
    );
    assert_eq!(
        get_features(&read_with_options("1,5\n2,5\n3,5", &options!("separator": "none"))).as_slice(),
        [1.5, 2.5, 3.5]
    );
    assert_eq!(
        get_column_names(&read_with_options("9,9\n8,8\na,b\n1,2\n3,4", &options!("skip": 2)), Role::Feature),
        ["a", "b"]
    );
    assert_eq!(read_with_options(b"n,x\n\xa3a,1.5\nb,2", &options!("encoding": "windows-1250")).row_name(0), "Ła");
    assert_eq!(read_with_options("0,1,2\n1,0,3\n2,3,0", &options!("distances": false)).kind(), InputKind::Features);
    assert!(read_table(b"1,2\n3,4", "test", &options!("transposed": true)).is_err());
}

#[test]
fn with_roles_converts_between_features_and_labels() {
    let table = read_file("year,rating,mass\n2001,1,2.5\n2002,2,3.5\n2001,2,1.5");
    let changed = table.with_roles(&[("year".into(), Role::Feature), ("rating".into(), Role::Label)].into()).unwrap();
    assert_eq!(get_features(&changed).as_slice(), [2001.0, 2002.0, 2001.0, 2.5, 3.5, 1.5]);
    assert_eq!(changed.column("rating").unwrap().categories().unwrap().levels, ["1", "2"]);
    assert!(table.with_roles(&[("age".into(), Role::Label)].into()).is_err());
}

#[test]
fn precomputed_coordinates_are_returned_unchanged() {
    let table = read_file("cell,depth,UMAP_1,UMAP_2\na,900,-7.5,2.25\nb,1200,1,3\nc,400,2,-8").into();
    assert_matrix_close(
        &compute_coordinates(&table, "coordinates", options!()),
        &Matrix::from_row_slice(3, 2, &[-7.5, 2.25, 1.0, 3.0, 2.0, -8.0]),
        1e-14,
    );
    assert!(get_fit_error(&load_dataset("iris"), "coordinates", options!()).contains("needs columns named like PC1"));
}
