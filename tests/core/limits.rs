//! A table that exceeds a size limit is rejected with an error that names the limit.

use super::support::*;
use crate::base::Error;
use crate::io::read_table;
use crate::table::Table;

#[test]
fn line_with_too_many_cells_is_rejected_for_every_delimiter() {
    for delimiter in [",", ";", "\t", "|", " "] {
        let line = format!("1{delimiter}").repeat(1_000_001);
        for text in [line.clone(), format!("1{delimiter}2\n").repeat(500) + &line] {
            let error = read_table(text.as_bytes(), "wide.csv", &options!()).unwrap_err();
            assert_eq!(error, Error::TableTooLarge { limit: 1_000_000, unit: "columns" }, "{delimiter:?}");
        }
    }
}

#[test]
fn transposition_into_too_many_columns_is_rejected() {
    let error = read_table("1,2\n".repeat(1_000_002).as_bytes(), "tall.csv", &options!("transpose": true)).unwrap_err();
    assert_eq!(error, Error::TableTooLarge { limit: 1_000_000, unit: "columns" });
}

#[test]
fn too_many_rows_are_rejected_in_a_file_and_in_a_matrix() {
    let expected = Error::TableTooLarge { limit: 10_000_000, unit: "rows" };
    for line in ["1,2,3\n", "1,2,3\r"] {
        assert_eq!(read_table(line.repeat(10_100_000).as_bytes(), "tall.csv", &options!()).unwrap_err(), expected);
    }
    assert_eq!(Table::from_matrix(&[], 30_000_000, 3, None).unwrap_err(), expected);
    assert!(expected.to_string().starts_with("The table has more than 10,000,000 rows"));
}
