//! Reading delimited text: dialects, encodings, headers, missing values, roles and distance matrices.

use proptest::prelude::*;

use super::support::*;
use crate::io::read_table;
use crate::linalg::Matrix;
use crate::params::Options;
use crate::table::{InputKind, Role, Table};

#[track_caller]
pub fn read_file(bytes: impl AsRef<[u8]>) -> Table {
    read_table(bytes.as_ref(), "test.csv", &Options::new()).unwrap()
}

#[track_caller]
pub fn get_read_error(bytes: impl AsRef<[u8]>) -> String {
    read_table(bytes.as_ref(), "test.csv", &Options::new()).expect_err("read_table should return an error").to_string()
}

pub fn get_column_names(table: &Table, role: Role) -> Vec<&str> {
    table.columns_with_role(role).map(|column| column.name.as_str()).collect()
}

#[test]
fn read_table_returns_same_values_for_every_dialect() {
    let expected = Matrix::from_row_slice(3, 2, &[1.5, 2000.25, -3.0, 4.0, 0.5, 6.0]);
    for text in [
        "city,a,b\nNew York,1.5,2000.25\nOslo,-3,4\nRome,.5,6\n",
        "\u{feff}city,a,b\r\nNew York,1.5,2000.25\r\n\r\nOslo,-3,4\r\nRome,.5,6\r\n,,\r\n",
        "city,a,b\rNew York,1.5,2000.25\rOslo,-3,4\rRome,.5,6",
        "city;a;b\nNew York;1,5;2.000,25\nOslo;-3;4\nRome;0,5;6",
        "sep=;\ncity;a;b;\nNew York;1,5;2 000,25;\nOslo;−3;4;\nRome;0,5;6;",
        "city,a,b\nNew York,１．５,2000.25\nOslo,－３,4\nRome,.5,6",
        "city\ta\tb\nNew York\t1.5\t2,000.25\nOslo\t-3\t4\nRome\t5e-1\t6",
        "city | a | b\nNew York | 1.5 | 2'000.25\nOslo | -3 | +4\nRome | 0.5 | 6.",
        "city        a        b\nNew York  1.5  2000.25\nOslo       -3        4\nRome      0.5        6",
        "\"\",\"a\",\"b\"\n\"New York\",\"1.5\",\"2,000.25\"\n\"Oslo\",\"-3\",\"4\"\n\"Rome\",\"0.5\",\"6\"",
        "a,b\nNew York,1.5,2000.25\nOslo,-3,4\nRome,.5,6",
        "Survey of cities\n\n# made in 2020, by hand\ncity,a,b\nNew York,1.5,2000.25\nOslo,-3,4\nRome,.5,6\n=====\nNotes\nSource: a survey",
        "Survey,,\n,,\ncity,a,b\n,cm,kg\nNew York,1.5,2000.25\nOslo,-3,4\nRome,.5,6\nTotal,-1,2010.25",
        ",city,a,,b\n,New York,$1.5,,2000.25\n,Oslo,($3),,4\n,Rome,$.5,,6",
    ] {
        let table = read_file(text);
        assert_eq!(get_column_names(&table, Role::Feature), ["a", "b"], "{text}");
        assert_eq!(get_features(&table), expected, "{text}");
        assert_eq!(table.summary().row_names.unwrap(), ["New York", "Oslo", "Rome"], "{text}");
    }
}

#[test]
fn fixed_width_text_allows_spaces_in_names_and_blank_cells() {
    let table = read_file(
        "Results, 3 cars

               top speed  HS Grad
Mazda RX4 Wag       21.5      6.5
Datsun 710                   4.25
Valiant             18.1      8.0
",
    );
    assert_eq!(get_column_names(&table, Role::Feature), ["top speed", "HS Grad"]);
    assert_eq!(table.summary().row_names.unwrap(), ["Mazda RX4 Wag", "Datsun 710", "Valiant"]);
    assert_eq!(table.cells(&[1], &[1, 2]), [["", "4.25"]]);
}

#[test]
fn encoding_is_detected_for_utf16_and_windows_code_pages() {
    let utf16: Vec<u8> = "\u{feff}lieu\tx\nGabès\t1.5\nBéja\t2.5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_file(utf16).row_name(0), "Gabès");
    assert_eq!(
        read_file(encoding_rs::WINDOWS_1252.encode("lieu;température\nGabès;1,5\nBéja;2,5").0).row_name(0),
        "Gabès"
    );
    assert_eq!(
        read_file(encoding_rs::WINDOWS_1250.encode("miasto;średnia\nŁódź;1,5\nGdańsk;2,5\nBiałystok;3").0).row_name(0),
        "Łódź"
    );
}

#[test]
fn header_inference_distinguishes_headings_from_data() {
    assert_eq!(read_file("1,2,3\n4,5,7\n2,2,9").row_count(), 3);
    assert_eq!(read_file("5.1,3.5,setosa\n4.9,3.0,setosa\n6.3,3.3,virginica").row_count(), 3);
    assert_eq!(read_file("5.1,,\n4.9,3.0,1\n6.3,3.3,2\n1,2,3").row_count(), 4);
    assert_eq!(
        get_column_names(&read_file("country,1999,2000\nPeru,2.5,2.4\nChad,7.1,7.0"), Role::Feature),
        ["1999", "2000"]
    );
    assert_eq!(get_column_names(&read_file("0,1,2\n0.5,1.5,0.1\n2.5,0.2,0.3"), Role::Feature), ["0", "1", "2"]);
    assert_eq!(get_column_names(&read_file("# x y\n0.5 1.5\n2.5 0.2\n1.5 3"), Role::Feature), ["x", "y"]);
    assert_eq!(get_column_names(&read_file("x,x,\n0.5,1.5,2\n2.5,0.2,3.5"), Role::Feature), ["x", "x (2)", "Column 3"]);
    assert_eq!(get_features(&read_file("x\n1,5\n2,25\n3,5")).as_slice(), [1.5, 2.25, 3.5]);
}

#[test]
fn missing_values_are_recognized_in_common_spellings() {
    let table = read_file(
        "x,y,sex,region\nNA,1.5,NA,NA\n?,n/a,male,EU\n,#DIV/0!,male,NA\n-,NaN,female,EU\n2.5,.,male,AS\n1,2,male,AS",
    );
    assert_eq!(get_features(&table).iter().filter(|value| value.is_nan()).count(), 8);
    assert_eq!(table.column("sex").unwrap().format_cell(0), None);
    assert_eq!(table.column("region").unwrap().format_cell(0).unwrap(), "NA");
    let with_text_cell = read_file("x,y\n1.5,2\nlost,3\n2.5,4\n3.5,1");
    assert_eq!(
        with_text_cell.summary().notes,
        ["Read 1 cell of text among numbers as missing, such as “lost” in “x” on line 3."]
    );
}

#[test]
fn role_inference_separates_ids_years_and_class_codes_from_features() {
    let mut text = String::from("PatientID,year,class,rating,visits,body mass index,date\n");
    for row in 0..20 {
        let id = 900 + 7 * row;
        let year = 2000 + row % 3;
        let class = row % 2;
        let rating = 1 + row % 5;
        let visit_count = row * row % 7;
        let body_mass_index = row % 4;
        let day = row + 1;
        text += &format!("{id},{year},{class},{rating},{visit_count},{body_mass_index}.5,2020-01-{day:02}\n");
    }
    let table = read_file(text);
    assert_eq!(get_column_names(&table, Role::Feature), ["rating", "visits", "body mass index"]);
    assert_eq!(get_column_names(&table, Role::Label), ["year", "class"]);
    assert_eq!(get_column_names(&table, Role::Name), ["PatientID"]);
    let without_header =
        read_file((0..20).map(|row| format!("{},{row}.5,{}.25\n", 1 + row / 10, row % 3)).collect::<String>());
    assert_eq!(get_column_names(&without_header, Role::Label), ["Column 1"]);
}

#[test]
fn read_error_names_cause_for_malformed_file() {
    assert_eq!(get_read_error(" \n\n"), "test.csv is empty.");
    assert_eq!(get_read_error("a,b\n"), "test.csv has a header but no rows under it.");
    assert!(get_read_error(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("not a table of text"));
    assert!(get_read_error("a,b\nx,y\nz,w").starts_with("No column holds numbers"));
    assert!(
        get_read_error("a,b,c\r\n1,2,3\r\n\r\n4,5\r\n6,7,8\r\n9,1,2")
            .starts_with("Line 4 has 2 cells where the others have 3.")
    );
    assert!(get_read_error("a,b\n1,2\n3,4\n5,6,7\n8,9").starts_with("Line 4 has 3 cells"));
    assert_eq!(get_read_error("a,b\n\"x, y\",2\n\"z,4\nw,5\nv,6"), "Line 3 opens a quote that is never closed.");
    assert!(
        get_read_error("a\tb\n1,234\t5\n2,345\t6")
            .starts_with("“1,234” on line 2 could have a decimal mark or a thousands separator.")
    );
}

proptest! {
    #![proptest_config(create_proptest_config(2000))]

    #[test]
    fn read_table_does_not_panic_on_arbitrary_bytes(bytes: Vec<u8>, text in "([0-9]{1,4}|[,;\t \"\n\r.#aé-]|NA|\n){0,60}") {
        for content in [&bytes, text.as_bytes()] {
            if let Ok(table) = read_table(content, "test.csv", &Options::new()) {
                prop_assert!(table.summary().rows > 0);
            }
        }
    }

    #[test]
    fn table_round_trips_through_any_dialect(
        row_count in 3..12usize,
        column_count in 2..6usize,
        seed: u64,
        delimiter in prop::sample::select(vec![",", ";", "\t", "  ", "|"]),
        line_ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        [has_decimal_comma, is_quoted, has_header, has_row_names, has_trailing_delimiter, has_title]: [bool; 6],
    ) {
        let expected = generate_normal_matrix(row_count, column_count, seed).map(|value| (value * 3e5).round() / 100.0);
        let quote_cell = |cell: String| if is_quoted || cell.contains(delimiter) { format!("\"{cell}\"") } else { cell };
        let format_line = |row_name: String, cells: Vec<String>| {
            let cells: Vec<String> = has_row_names.then_some(row_name).into_iter().chain(cells).map(quote_cell).collect();
            cells.join(delimiter) + if has_trailing_delimiter { delimiter } else { "" } + line_ending
        };
        let format_number = |value: &f64| format!("{value:.2}").replace('.', if has_decimal_comma { "," } else { "." });
        let mut text = String::new();
        if has_title && has_header {
            text += &format!("Results{line_ending}{line_ending}");
        }
        if has_header {
            text += &format_line("name".into(), (0..column_count).map(|column| format!("v{column}")).collect());
        }
        for (index, row) in expected.row_iter().enumerate() {
            text += &format_line(format!("r{index}"), row.iter().map(format_number).collect());
        }
        let table = read_table(text.as_bytes(), "test.csv", &Options::new());
        prop_assert_eq!(table.map(|table| get_features(&table)), Ok(expected), "{}", text);
    }
}

#[test]
fn distance_matrix_is_recognized_if_square_or_triangular() {
    let read_and_embed = |text: &str| {
        let table = read_file(text);
        assert_eq!(table.kind(), InputKind::Distances, "{text}");
        (table.row_name(0), table.row_name(4), compute_coordinates(&table.into(), "mds", options!()))
    };
    let expected = read_and_embed(",a,b,c,d,e\na,0,3,4,5,9\nb,3,0,5,4,8\nc,4,5,0,3,7\nd,5,4,3,0,6\ne,9,8,7,6,0");
    for text in [
        "a,b,c,d,e\n0,3,4,5,9\n3,0,5,4,8\n4,5,0,3,7\n5,4,3,0,6\n9,8,7,6,0",
        ",a,b,c,d,e\na,0,,,,\nb,3,0,,,\nc,4,5,0,,\nd,5,4,3,0,\ne,9,8,7,6,0",
        ",a,b,c,d,e\na,0,0,0,0,0\nb,3,0,0,0,0\nc,4,5,0,0,0\nd,5,4,3,0,0\ne,9,8,7,6,0",
        ",a,b,c,d,e\na,-,3,4,5,9\nb,,-,5,4,8\nc,,,-,3,7\nd,,,,-,6\ne,,,,,-",
        "a\t0\nb\t3\t0\nc\t4\t5\t0\nd\t5\t4\t3\t0\ne\t9\t8\t7\t6\t0",
        "  a b c d\nb 3\nc 4 5\nd 5 4 3\ne 9 8 7 6",
        "5\na\nb 3\nc 4 5\nd 5 4 3\ne 9 8 7 6",
        ",b,c,d,e\na,3,4,5,9\nb,,5,4,8\nc,,,3,7\nd,,,,6",
    ] {
        assert_eq!(read_and_embed(text), expected, "{text}");
    }
    let (_, _, expected_embedding) = expected;
    let (_, _, embedding_without_names) = read_and_embed("0\n3 0\n4 5 0\n5 4 3 0\n9 8 7 6 0");
    assert_eq!(embedding_without_names, expected_embedding);
    for text in ["a,b,c\n0,5,1\n2,0,9\n7,3,0", "a,b,c,d\n1,2,3,4\n5,6,7,8\n1,2,3,\n1,2,,\n1,,,"] {
        assert_eq!(read_file(text).kind(), InputKind::Features, "{text}");
    }
}

#[test]
fn sentences_are_read_as_documents_despite_unclosed_quotes() {
    let table = read_file(
        "It works, but not for long.\t0\n\"Great sound, easy to use.\t1\nThe 2 cables broke in 3 days.\t0\nI like the \"new\" case a lot.\t1",
    );
    assert_eq!(table.kind(), InputKind::Documents);
    assert_eq!(table.row_count(), 4);
    assert_eq!(get_column_names(&table, Role::Label), ["Column 2"]);
}
