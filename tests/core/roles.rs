//! Inferring roles from values: counters, ids, dates, class codes, row names, and tables of only categories.

use super::reader::{get_column_names, read_file};
use super::support::*;
use super::values::{find_note, format_table};
use crate::table::{InputKind, Role, Severity, Table};

const ROW_COUNT: usize = 60;

/// Returns the value of a row index.
type Generator = fn(usize) -> usize;
/// Returns the cells of a row index.
type Formatter = fn(usize) -> String;

fn format_rows(format_row: impl Fn(usize) -> String) -> String {
    (0..ROW_COUNT).map(|row| format_row(row) + "\n").collect()
}

/// Reads a table whose first column has `heading` and the values of `generate`, before three measurements.
fn read_first_column(heading: &str, generate: Generator) -> Table {
    read_file(
        format!("{heading},a,b,c\n")
            + &format_rows(|row| format!("{},{}.5,{}.25,{}.75", generate(row), row % 7, row % 5, row % 3)),
    )
}

#[test]
fn counters_ids_and_dates_are_named_and_are_not_features() {
    let cases: [(&str, Generator, &str); 13] = [
        ("sorszám", |row| row + 1, "a counter"),
        ("SEQN", |row| 83_732 + row + row / 7, "a counter"),
        ("node", |row| 1 + row * 37 % ROW_COUNT, "ids"),
        ("azonosító", |row| 500 + row * 37 % 101, "ids"),
        ("Sample Number", |row| 1 + row % 23, "ids"),
        ("válaszadó", |row| 3_292_879_998 - row * row * 7_919_011 % 99_999_989, "ids"),
        ("nap", |row| 20_310_301 + row / 28 * 100 + row % 28, "dates"),
        ("hónap", |row| 201_901 + row / 12 * 100 + row % 12, "dates"),
        ("t", |row| 1_700_000_000 + 3600 * row, "dates"),
        ("t", |row| 1_700_000_000_000 + 977 * row * row, "dates"),
        ("hét", |row| 44_197 + 7 * row, "dates"),
        ("év", |row| 2001 + row % 9, "years"),
        ("csoport", |row| 1 + row / 20, "class codes"),
    ];
    for (heading, generate, reason) in cases {
        let table = read_first_column(heading, generate);
        assert_eq!(get_column_names(&table, Role::Feature), ["a", "b", "c"], "{heading}");
        assert_eq!(find_note(&table, reason).actions[0].roles[heading], Role::Feature);
    }
}

#[test]
fn integer_measurements_stay_features() {
    let cases: [(&str, Generator); 8] = [
        ("Sales to date", |row| 40_000 + row * row * 37 % 9973),
        ("population", |row| 1_000_003 + row * row * 104_729 % 8_000_009),
        ("population", |row| 1_000_000_007 + row * (7_000_003 - row * 1009) - 300_000_000),
        ("price", |row| 1_750_000 + row * 35_000 + row * row * 1000),
        ("mass", |row| 1500 + row * row / 3 + 5 * row),
        ("depth", |row| 400 + 2 * row),
        ("rating", |row| 1 + row * row % 7 % 5),
        ("count", |row| row * row % 31),
    ];
    for (heading, generate) in cases {
        let table = read_first_column(heading, generate);
        assert_eq!(get_column_names(&table, Role::Feature), [heading, "a", "b", "c"]);
        assert!(table.notes.iter().all(|note| note.severity == Severity::Detail), "{:?}", table.notes);
    }
    let ranks = format_rows(|row| [7, 11, 13].map(|factor| (1 + row * factor % ROW_COUNT).to_string()).join(","));
    assert_eq!(get_column_names(&read_file("p,q,r\n".to_owned() + &ranks), Role::Feature), ["p", "q", "r"]);
}

#[test]
fn counter_is_recognized_in_any_column_and_per_group() {
    assert_eq!(get_column_names(&read_file(format_table("1|2|3|4|5|6|7|8|9")), Role::Name), ["x"]);
    let rows = format_rows(|row| format!("g{},{},{}.5,{}.25", row / 15, 1 + row % 15, row % 7, row % 4));
    let table = read_file("site,ismétlés,a,b\n".to_owned() + &rows);
    assert_eq!(get_column_names(&table, Role::Feature), ["a", "b"]);
    assert_eq!(find_note(&table, "a counter").severity, Severity::Doubt);
}

#[test]
fn parts_of_a_date_beside_a_year_are_not_features() {
    let rows = format_rows(|row| format!("{},{},{},{}.5", 2001 + row / 12, 1 + row % 12, row * row % 11, row % 7));
    assert_eq!(get_column_names(&read_file("év,hó,eső,hő\n".to_owned() + &rows), Role::Feature), ["eső", "hő"]);
}

#[test]
fn long_ids_and_class_codes_are_recognized_without_header() {
    let table = read_file(format_rows(|row| {
        let scores = [3, 7, 9, 13, 17].map(|factor| (1 + (row * factor + row / factor) % 10).to_string());
        format!("{},{},{}", 1_000_025 + row.min(56) * row.min(56) * 97, scores.join(","), 2 + 2 * (row * row % 3))
    }));
    assert_eq!([Role::Name, Role::Label].map(|role| get_column_names(&table, role)), [["Column 1"], ["Column 7"]]);
}

#[test]
fn best_name_column_names_the_rows() {
    let rows = format_rows(|row| format!("{row},2020-01-01 00:{row:02},town {row},{}.5,{}.25", row % 7, row % 4));
    assert_eq!(read_file(",when,town,a,b\n".to_owned() + &rows).row_name(3), "town 3");
    assert_eq!(read_file("plot,a,b\n1,2.5,1\n2,1.5,3\n3,4,2\n3a,5,7\n4,1,1").row_name(3), "3a");
}

#[test]
fn table_of_only_categories_is_one_hot_encoded() {
    let answers = ["by bus or by train", "on foot or by bike", "in my own small car"];
    for text in [
        "colour,shape\n".to_owned()
            + &format_rows(|row| format!("{},{}", ["red", "blue"][row % 2], ["flat", "bell", "cone"][row % 3])),
        "travel\n".to_owned() + &format_rows(|row| answers[row % 3].to_owned()),
    ] {
        let table = read_file(text);
        assert_eq!(table.kind(), InputKind::Features);
        assert_eq!(find_note(&table, "each category").columns.len(), table.columns.len());
        let coordinates = compute_coordinates(&table.into(), "pca", options!());
        assert!((coordinates.row(0) - coordinates.row(6)).norm() < 1e-9);
        assert!((coordinates.row(0) - coordinates.row(1)).norm() > 0.1);
    }
}

#[test]
fn codes_are_recognized_by_the_columns_around_them() {
    let format_measurements = |row: usize| format!("{}.5,{}.25,{}.75,{}.125", row % 7, row % 5, row % 3, row % 11);
    let cases: [(&str, Formatter); 6] = [
        ("kód,megye", |row| format!("{},m{}", 311 + row % 6 * 37, row % 6)),
        ("Area Code (M49),Area", |row| format!("{}.5,m{}", row * 7 % 40, row % 6)),
        ("FICE,College", |row| format!("{},c{row}", 1061 + row * row * 31 % 9001)),
        ("site,judge", |row| format!("s{},{}", row % 2, 1 + row * 7 % 10)),
        ("site,RecordedDate,Duration,UserLanguage", |row| format!("s{},today,{},EN", row % 2, 20 + row * row % 400)),
        ("site,mean", |row| format!("s{},{}", row / 3, if row % 3 == 0 { format!("{row}.5") } else { String::new() })),
    ];
    for (headings, format_start) in cases {
        let rows = format_rows(|row| format!("{},{}", format_start(row), format_measurements(row)));
        let table = read_file(format!("{headings},a,b,c,d\n{rows}"));
        assert_eq!(get_column_names(&table, Role::Feature), ["a", "b", "c", "d"], "{headings}");
    }
    let rows = format_rows(|row| format!("m{},{},{}", row % 6, 311 + row % 6 * 37, format_measurements(row)));
    let table = read_file(format!("county,area,a,b,c,d\n{rows}"));
    assert_eq!(get_column_names(&table, Role::Feature), ["area", "a", "b", "c", "d"]);
}

#[test]
fn declared_numbered_classes_are_scores_if_there_is_little_else() {
    let attributes: String =
        ["a", "b", "c", "class"].iter().map(|name| format!("@attribute {name} {{0,1,2,3}}\n")).collect();
    let rows = format_rows(|row| format!("{},{},{},{}", row * row % 3, row * 7 % 11 % 4, row % 7 % 4, row % 2));
    let table = read_file(format!("@relation r\n{attributes}@data\n{rows}"));
    assert!(table.columns_with_role(Role::Feature).all(|column| column.numbers().is_some()));
    assert_eq!(get_column_names(&table, Role::Label), ["class"]);
}
