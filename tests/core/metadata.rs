//! Joining metadata: matching ids, refusing a wrong join, transposing to match, and choosing the metadata file.

use proptest::prelude::*;

use super::reader::{get_column_names, read_file};
use super::support::*;
use crate::base::Result;
use crate::io::metadata::find_metadata_index;
use crate::io::read_table;
use crate::params::{Options, Value};
use crate::table::{Role, Severity, Table};

const VECTORS: &str = "0.1\t0.2\n0.3\t0.1\n0.5\t0.9\n0.2\t0.2\n0.7\t0.4";
const COUNTS: &str =
    "gene,chr,length,s1.bam,s2.bam,s3.bam\nga,x,900,1,2,3\ngb,x,450,40,50,60\ngc,y,720,7,9,8\ngd,y,310,0,5,2";
const SAMPLE_SHEET: &str = "sample,group\ns3,case\ns1,control\ns2,case";

fn format_data(ids: &[&str]) -> String {
    ids.iter().zip(1..).fold("id,a,b".into(), |text, (id, row)| format!("{text}\n{id},{row}.5,0.{}1", row * 7 % 10))
}

/// The column `value` holds each row's index plus 0.5.
fn format_sheet(ids: &[&str]) -> String {
    ids.iter().zip(0..).fold("sample,value".into(), |text, (id, row)| format!("{text}\n{id},{row}.5"))
}

fn join_files(data: &str, metadata: &str, options: Options) -> Result<Table> {
    read_table(data.as_bytes(), "data", &options)?.with_metadata(metadata.as_bytes(), "meta")
}

/// Returns the index in `sheet_ids` that each of `table_ids` was joined to.
fn join_ids(table_ids: &[&str], sheet_ids: &[&str]) -> Result<Vec<Option<usize>>> {
    let table = join_files(&format_data(table_ids), &format_sheet(sheet_ids), options!())?;
    Ok(table
        .column("value")?
        .numbers()
        .unwrap()
        .iter()
        .map(|value| (!value.is_nan()).then_some(*value as usize))
        .collect())
}

fn list_cells(table: &Table, name: &str) -> Vec<String> {
    (0..table.row_count()).map(|row| table.column(name).unwrap().format_cell(row).unwrap_or_default()).collect()
}

fn has_note(table: &Table, text: &str) -> bool {
    table.summary().notes.iter().any(|note| note.contains(text))
}

#[test]
fn ids_match_across_spellings_in_both_directions() {
    for (ids, other_ids) in [
        (["S1", "S10", "Wt"], ["WT", "s1", "s10"]),
        (["0041", "0410", "0007"], ["7", "41", "410"]),
        (["S01", "S10", "S02"], ["S2", "S1", "S10"]),
        (["X1.a", "b.c", "X20"], ["20", "1-a", "b c"]),
        (["/data/S2/S1.sorted.bam", "/data/S10.sorted.bam", "C:\\run\\S2_R1.fq"], ["S2", "S1", "S10"]),
        (["S1.bam", "S1_2.bam", "X.data.S3.bam"], ["S3", "S1", "S1_2"]),
        (["a", "A", "b"], ["B", "a", "A"]),
    ] {
        assert_eq!(join_ids(&ids, &other_ids), Ok(vec![Some(1), Some(2), Some(0)]), "{ids:?}");
        assert_eq!(join_ids(&other_ids, &ids), Ok(vec![Some(2), Some(0), Some(1)]), "{ids:?}");
    }
}

#[test]
fn similar_names_among_equal_names_stay_unmatched_and_are_named() {
    let table_ids = ["Chad", "Mali", "Peru", "South Sudan", "CD4+"];
    let sheet_ids = ["Peru", "Sudan", "Mali", "Chad", "CD4-"];
    assert_eq!(join_ids(&table_ids, &sheet_ids), Ok(vec![Some(3), Some(2), Some(0), None, None]));
    let table = join_files(&format_data(&table_ids), &format_sheet(&sheet_ids), options!()).unwrap();
    assert!(has_note(&table, "nothing for 2 rows: “South Sudan”, “CD4+”"));
}

#[test]
fn different_repeated_or_ambiguous_ids_are_refused_and_named() {
    for (table_ids, sheet_ids, expected) in [
        (["p", "q", "r", "s"], ["p", "u", "v", "w"], "the table has “q”, “r”, “s”, and meta has “u”, “v”, “w”"),
        (["S1", "S2", "S3", "S4"], ["S10", "S20", "S30", "S40"], "The names do not match"),
        (["p", "q", "r", "s"], ["p", "q", "q", "s"], "repeats “q” in rows that differ"),
        (["S1_a.fq", "S1_b.fq", "S2_a.fq", "S3_a.fq"], ["S1", "S2", "S3", "S4"], "“S1_a.fq”, “S1_b.fq” one to one"),
    ] {
        let error = join_ids(&table_ids, &sheet_ids).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn identical_rows_count_once_and_repeated_table_names_join_many_to_one() {
    let table = join_files(&format_data(&["p", "q", "r"]), "id,site\nq,n\np,e\nq,n\nr,e", options!()).unwrap();
    assert_eq!(list_cells(&table, "site"), ["e", "n", "e"]);
    assert!(has_note(&table, "repeats “q”"));
    assert_eq!(join_ids(&["p", "p", "q", "q"], &["q", "p"]), Ok(vec![Some(1), Some(1), Some(0), Some(0)]));
}

#[test]
fn counter_is_a_key_only_if_it_is_an_id() {
    let data = "\"\",a,b\n\"1\",1.5,2.5\n\"2\",0.5,3.5\n\"3\",2.5,1.5\n\"4\",4.5,0.5";
    for (metadata, expected) in [
        ("status,run_order\nx,3\nx,4\ny,1\ny,2", ["x", "x", "y", "y"]),
        ("run_order,status\n3,x\n4,x\n1,y\n2,y", ["x", "x", "y", "y"]),
        (",status\n0,x\n1,x\n2,y\n3,y", ["x", "x", "y", "y"]),
        ("sample_id,status\n3,x\n4,x\n1,y\n2,y", ["y", "y", "x", "x"]),
        ("name,status\np,x\nq,x\nr,y\ns,y", ["x", "x", "y", "y"]),
    ] {
        assert_eq!(list_cells(&join_files(data, metadata, options!()).unwrap(), "status"), expected, "{metadata}");
    }
}

#[test]
fn labels_without_ids_join_by_line_and_a_second_id_column_is_a_key() {
    let data = format_data(&["case_1", "case_2", "control_1", "control_2"]);
    let table = join_files(&data, "group,dose\ncontrol,1\ncase,2\ncase,1\ncontrol,2", options!()).unwrap();
    assert_eq!(list_cells(&table, "group"), ["control", "case", "case", "control"]);
    let plink = "f1 i1 0.1 0.2\nf2 i2 0.3 -0.1\nf3 i3 -0.2 0.4";
    assert_eq!(
        list_cells(&join_files(plink, "i3,eur\ni1,afr\ni2,afr", options!()).unwrap(), "Column 2 (metadata)"),
        ["afr", "afr", "eur"]
    );
}

#[test]
fn each_line_of_projector_metadata_is_one_row() {
    for tokens in [
        ["moss", "\"", "fern", "\"", "vine"],
        ["moss", "", "null", "#", ","],
        ["New York", "a,b", "# of", "one two three", "Total"],
        ["item 1", "item 2", "item 3", "item 4", ""],
    ] {
        let table = join_files(VECTORS, &(tokens.join("\n") + "\n"), options!()).unwrap();
        assert_eq!(list_cells(&table, &table.columns[2].name), tokens);
        assert_eq!(table.columns[2].role, Role::Name);
        let rows: String = tokens.iter().zip(1..).map(|(token, count)| format!("{token}\t{}\r\n", 7 * count)).collect();
        let table = join_files(VECTORS, &format!("word\tcount\r\n{rows}"), options!()).unwrap();
        assert_eq!(list_cells(&table, "count"), ["7", "14", "21", "28", "35"], "{tokens:?}");
    }
    assert!(
        join_files(VECTORS, "word,kind\ncat,n\nrun,v\ndog,n\nsit,v", options!()).is_err(),
        "the header is not a row"
    );
}

#[test]
fn table_is_transposed_if_its_headings_are_the_ids() {
    let table = join_files(COUNTS, SAMPLE_SHEET, options!()).unwrap();
    assert_eq!(get_column_names(&table, Role::Feature), ["ga", "gb", "gc", "gd"]);
    assert_eq!(list_cells(&table, "gb"), ["40", "50", "60"]);
    assert_eq!(list_cells(&table, "group"), ["control", "case", "case"]);
    assert_eq!(table.row_name(2), "s3.bam");
    assert!(has_note(&table, "does not list: “chr”, “length”"));
    let source = table.source.unwrap();
    assert!(source.is_transposed);
    assert_eq!(source.resolved_options.get("transpose"), Some(&Value::Bool(true)));
    assert_eq!(source.resolved_options.get("columns"), Some(&"1,4-6".into()));
    let error = join_files(COUNTS, SAMPLE_SHEET, options!("transpose": false)).unwrap_err().to_string();
    assert!(error.contains("match the table's column headings"), "{error}");
}

#[test]
fn version_1_project_keeps_its_join_and_gets_a_doubt_if_that_is_wrong() {
    let join_stored =
        |ids| join_files(&format_data(&["p", "q", "r"]), &format_sheet(ids), options!("reader": 1)).unwrap();
    let has_doubt = |table: &Table| table.notes.iter().any(|note| note.severity == Severity::Doubt);
    for ids in [&["R", "P", "Q"], &["u", "v", "w"]] {
        let table = join_stored(ids);
        assert_eq!(list_cells(&table, "value"), ["0.5", "1.5", "2.5"]);
        assert!(has_doubt(&table));
    }
    assert!(!has_doubt(&join_stored(&["r", "p", "q"])));
}

#[test]
fn metadata_file_is_chosen_by_content() {
    let huge_vectors = "0.125\t0.25\t0.5\n0.375\t0.75\t0.25\n".repeat(20_000);
    for (data, metadata) in [
        (VECTORS, "moss\n\"\nfern\nreed\nvine"),
        (&huge_vectors, "word\tcount\ncat\t4\ndog\t9"),
        (COUNTS, "sample,age,mass\ns3.bam,30.5,61.5\ns1.bam,41.5,80.5\ns2.bam,28.5,77.5"),
        (
            "id,a,b\np,1.5,2.5\nq,0.5,3.5\nr,2.5,1.5",
            "id,age,mass,dose,sex,site\np,30,61.5,1.5,f,n\nq,41,80.5,2.5,m,n\nr,28,77.5,0.5,f,e",
        ),
    ] {
        let files = [(data.as_bytes(), "metabolites.csv"), (metadata.as_bytes(), "samples.csv")];
        assert_eq!(find_metadata_index(files), 1, "{metadata}");
        assert_eq!(find_metadata_index([files[1], files[0]]), 0, "{metadata}");
    }
}

proptest! {
    #![proptest_config(create_proptest_config(48))]

    #[test]
    fn shuffled_and_respelled_ids_join_their_own_rows(
        order in Just((0..12).collect::<Vec<usize>>()).prop_shuffle(),
        spelling in 0..4,
    ) {
        let respell = |number: usize| match spelling {
            0 => format!("s-{number}"),
            1 => format!("S-{number:03}"),
            2 => format!("S.{number}"),
            _ => format!("/run/2/S-{number}.sorted.bam"),
        };
        let table_ids: Vec<String> = order.iter().map(|&index| respell(index + 1)).collect();
        let sheet_ids: Vec<String> = (1..=12).map(|number| format!("S-{number}")).collect();
        let [table_ids, sheet_ids] = [&table_ids, &sheet_ids].map(|ids| ids.iter().map(String::as_str).collect::<Vec<_>>());
        prop_assert_eq!(join_ids(&table_ids, &sheet_ids), Ok(order.into_iter().map(Some).collect()));
    }

    #[test]
    fn arbitrary_metadata_joins_or_fails_without_changing_the_features(text in "[pq01\",#\t\n ./X]{0,40}") {
        for data in [VECTORS.to_owned(), format_data(&["p", "q", "1"])] {
            if let Ok(table) = join_files(&data, &text, options!()) {
                prop_assert_eq!(get_features(&table), get_features(&read_file(&data)));
            }
        }
    }
}
