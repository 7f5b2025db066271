//! The grid of the import view, and the readings that projects store.

use proptest::prelude::*;

use super::layout::read_with_options;
use super::reader::{get_column_names, read_file};
use super::support::*;
use crate::base::LayoutMessage;
use crate::io::file_grid::{FileGrid, RowKind, Target};
use crate::io::reading::{Reading, restore_table};
use crate::params::Options;
use crate::table::{Role, Table};

const REPORT: &str =
    "Survey\n\ntree;a;b\n;m;kg\noak;1,5;1.200\nelm;2,5;NA\nash;0,5;2.700\nMean;1,5;1.950\nSD;1;1.061\n";

fn open_grid(text: &str, options: &Options) -> FileGrid {
    FileGrid::new(text.as_bytes(), "test.csv", options).unwrap()
}

fn describe_target(target: &Option<Target>) -> Option<(&str, Role)> {
    target.as_ref().map(|target| (target.name.as_str(), target.role))
}

fn has_message(table: &Table, message: LayoutMessage) -> bool {
    let message = message.into();
    table.notes.iter().any(|note| note.message == message)
}

#[test]
fn grid_shows_what_each_line_column_and_cell_became() {
    use RowKind::{Data, Header, Skipped};
    let grid = open_grid(REPORT, &options!("skip": 2));
    let window = grid.get_window(0..100, 0..100);
    let rows: Vec<_> = window.rows.iter().map(|row| (row.line, row.kind)).collect();
    assert_eq!(
        rows,
        [(1, Skipped), (3, Header), (4, Skipped), (5, Data), (6, Data), (7, Data), (8, Skipped), (9, Skipped)]
    );
    let targets: Vec<_> = window.columns.iter().flat_map(|column| describe_target(&column.target)).collect();
    assert_eq!(targets, [("tree", Role::Name), ("a", Role::Feature), ("b", Role::Feature)]);
    assert_eq!(window.cells[3], ["oak", "1,5", "1.200"]);
    assert_eq!(window.values[3], [None, None, Some("1200".into())]);
    assert_eq!(window.values[4], [None, None, Some(String::new())]);
    assert_eq!(grid.find_row(5), 3);
}

#[test]
fn grid_of_transposed_file_maps_lines_to_columns() {
    let grid = open_grid("gene,Length,s1,s2,s3\ng1,900,1,2,4\ng2,800,7,NA,5\n", &options!("transpose": true));
    let window = grid.get_window(0..3, 0..5);
    assert!(grid.description.is_transposed);
    assert_eq!(describe_target(&window.rows[2].target), Some(("g2", Role::Feature)));
    assert_eq!(
        window.columns.iter().map(|column| column.is_skipped).collect::<Vec<_>>(),
        [false, true, false, false, false]
    );
    assert_eq!(window.values[2], [None, None, None, Some(String::new()), None]);
}

#[test]
fn grid_of_refused_file_has_the_error_and_actions_that_open_it() {
    let text = "a,b,c\n1,2,3\n4,5\n6,7,8\n9,1,2\n";
    let description = open_grid(text, &Options::new()).description;
    assert_eq!(description.error_line, Some(3));
    let row_counts: Vec<usize> =
        description.error_actions.iter().map(|action| read_with_options(text, &action.options).row_count()).collect();
    assert_eq!(row_counts, [3, 4]);
    let description = open_grid("a,b\n\"x, y\",2\n\"z,4\nw,5\nv,6", &Options::new()).description;
    assert_eq!((description.row_count, description.error_line), (5, Some(3)));
}

#[test]
fn restore_table_applies_the_recorded_reading_if_inference_differs() {
    let restore = |reading: &Reading| restore_table(REPORT.as_bytes(), "test.csv", &Options::new(), reading).unwrap();
    let inferred = read_file(REPORT);
    assert_eq!(restore(&Reading::from_table(&inferred).unwrap()).notes, inferred.notes);

    let saved =
        read_with_options(REPORT, &options!("lines": "5-8")).with_roles(&[("a".into(), Role::Ignored)].into()).unwrap();
    let reading = Reading::from_table(&saved).unwrap();
    let restored = restore(&reading);
    assert_eq!(restored.cells(&[0, 1, 2, 3, 4], &[0, 1, 2]), saved.cells(&[0, 1, 2, 3, 4], &[0, 1, 2]));
    assert_eq!(get_column_names(&restored, Role::Ignored), ["a"]);
    assert!(has_message(&restored, LayoutMessage::ReadingRestored));
    assert!(has_message(&restore(&Reading { checksum: "0".into(), ..reading }), LayoutMessage::ReadingDiffers));
}

#[test]
fn version_1_reading_keeps_its_rows_and_offers_the_current_one() {
    let table = read_with_options(REPORT, &options!("reader": 1));
    assert_eq!(table.summary().row_names.unwrap(), ["oak", "elm", "ash", "Mean", "SD"]);
    assert!(has_message(&table, LayoutMessage::Version1LayoutDiffers));

    let labeled = "name,a1,a2,b1,b2\nLabel,x,x,y,y\nm1,1,2,1,2\nm2,90,80,95,85\nm3,900,950,870,910\nm4,9,8,11,10\n";
    assert_eq!(get_column_names(&read_file(labeled), Role::Feature), ["m1", "m2", "m3", "m4"]);
    assert_eq!(
        get_column_names(&read_with_options(labeled, &options!("reader": 1)), Role::Feature),
        ["a1", "a2", "b1", "b2"]
    );
    assert_eq!(read_with_options("a,b\n1.5,2\n3,4.5\n", &options!("reader": 1)).notes, []);
}

proptest! {
    #![proptest_config(create_proptest_config(3000))]

    #[test]
    fn grid_agrees_with_read_table_for_arbitrary_cells_and_options(
        rows in prop::collection::vec(prop::collection::vec("|[0-9]{1,2}|20[0-2]0|[1-9]\\.[0-9]|[abc#-]|Total|gene|value|NA", 0..7), 0..14),
        width in prop::option::of(1..7usize),
        delimiter in prop::sample::select(vec![",", ";", " "]),
        settings in prop::sample::subsequence(
            vec![("transpose", "true"), ("skip", "1"), ("header", "2"), ("header", "false"), ("lines", "2-4,7"),
                ("columns", "2-3,5"), ("pivot", "true"), ("table", "2"), ("reader", "1")],
            0..4,
        ),
    ) {
        let format_row = |mut cells: Vec<String>| {
            cells.resize(width.unwrap_or(cells.len()), "1".into());
            cells.join(delimiter) + "\n"
        };
        let text: String = rows.into_iter().map(format_row).collect();
        let options = settings.iter().fold(Options::new(), |options, &(name, value)| options.with(name, value));
        let grid = open_grid(&text, &options);
        prop_assert_eq!(grid.get_window(0..20, 0..20).cells.len(), grid.description.row_count);
        let result = crate::io::read_table(text.as_bytes(), "test.csv", &options);
        prop_assert_eq!(result.err().map(|error| error.to_string()), grid.description.error);
    }
}
