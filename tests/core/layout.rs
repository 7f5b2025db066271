//! Finding a table in a file: headers, titles, summaries, stacked tables, orientation and long format.

use proptest::prelude::*;

use super::reader::{get_column_names, get_read_error, read_file};
use super::support::*;
use crate::io::read_table;
use crate::params::Options;
use crate::table::{Role, Severity, Table};

const BODY: &str = "oak,1.5,20,0.3\nelm,2.5,31,0.1\nash,0.5,27,0.8\nfir,3.5,12,0.4\nyew,2.25,40,0.6\nbox,1.75,35,0.9\n";
const BODY_NAMES: [&str; 6] = ["oak", "elm", "ash", "fir", "yew", "box"];

#[track_caller]
pub fn read_with_options(text: impl AsRef<[u8]>, options: &Options) -> Table {
    read_table(text.as_ref(), "test.csv", options).unwrap()
}

/// Reads `text` again, with the options of the action that has `label`.
#[track_caller]
fn apply_action(text: &str, label: &str) -> Table {
    let notes = read_file(text).notes;
    let action = notes.iter().flat_map(|note| &note.actions).find(|action| action.label == label);
    read_with_options(text, &action.unwrap_or_else(|| panic!("no action {label} in {notes:?}")).options)
}

fn has_doubt(table: &Table) -> bool {
    table.notes.iter().any(|note| note.severity >= Severity::Doubt)
}

/// Returns the rows of a table of counts with a gene in each row. `format_start` gives the cells before the counts.
fn generate_counts(sample_count: usize, format_start: impl Fn(usize) -> String) -> String {
    let noise = generate_normal_matrix(40, sample_count, 3);
    let format_row = |gene: usize| {
        let level = 2.0 + (gene * 7 % 40) as f64 / 6.0;
        let counts =
            noise.row(gene).iter().map(|value| format!(",{:.0}", (level + 0.2 * value).exp())).collect::<String>();
        format!("{}{counts}\n", format_start(gene))
    };
    (0..40).map(format_row).collect()
}

#[test]
fn header_is_found_among_titles_units_and_rules() {
    let expected = get_features(&read_file(format!("tree,a,b,c\n{BODY}")));
    for start in [
        "tree,a,b,c\n-,-,-,-\n",
        "tree,a,b,c\n,m,kg,%\n",
        ",Size,Size,Age\ntree,a,b,c\n",
        "Forest survey,,,\n,Size,,Age\ntree,a,b,c\n",
        "Site,North,Operator,Kim\n\ntree,a,b,c\n",
        "Gain,12,Offset,3\nRuns,5,Rate,2.5\n\ntree,a,b,c\n",
        "tree,a,b,c\n----,----,----,----\n",
    ] {
        let table = read_file(format!("{start}{BODY}"));
        assert_eq!(get_column_names(&table, Role::Feature), ["a", "b", "c"], "{start}");
        assert_eq!(get_features(&table), expected, "{start}");
    }
    let long_preamble: String = (0..300).map(|index| format!("setting {index},{index}\n")).collect();
    assert_eq!(get_features(&read_file(format!("{long_preamble}tree,a,b,c\n{BODY}"))), expected);
}

#[test]
fn header_rows_are_joined_if_one_does_not_tell_the_columns_apart() {
    let get_names = |header: &str| get_column_names(&read_file(format!("{header}{BODY}")), Role::Feature).join("|");
    assert_eq!(get_names(",Spring,,Autumn\ntree,min,max,min\n"), "Spring min|Spring max|Autumn min");
    assert_eq!(get_names("tree,2019,,2020\n,F,M,F\n"), "2019 F|2019 M|2020 F");
    assert_eq!(get_names("tree,Height,,\n,2019,2020,2021\n"), "2019|2020|2021");
}

#[test]
fn numeric_headings_are_recognized_by_their_values() {
    let rows = generate_normal_matrix(8, 5, 1);
    let format_row = |row: usize| rows.row(row).iter().map(|value| format!(",{value:.3}")).collect::<String>();
    let body: String = (0..8).map(|row| format!("s{row}{}\n", format_row(row))).collect();
    for header in ["mass,301.2,88.1,154.9,612.4,97.3\n", "nm,400,410,420,430,440\neV,93.1,92.4,91.7,90.2,89.5\n"] {
        let table = read_file(format!("{header}{body}"));
        assert_eq!(table.row_count(), 8, "{header}");
        assert_eq!(table.row_name(0), "s0", "{header}");
    }
    assert_eq!(read_file(&body).row_count(), 8);
}

#[test]
fn summary_rows_are_left_out_by_label_or_by_value_and_can_be_restored() {
    for end in [
        "Total,12,165,3.1\n",
        "Összesen,12,165,3.1\n",
        ",2,27.5,0.517\n",
        "Min,0.5,12,0.1\nMax,3.5,40,0.9\n",
        "\nMean,2,27,0.5\nS.D.,1,10,0.3\nn,6,6,6\n",
    ] {
        let text = format!("tree,a,b,c\n{BODY}{end}");
        assert_eq!(read_file(&text).summary().row_names.unwrap(), BODY_NAMES, "{end}");
        assert_eq!(apply_action(&text, "Read them as samples").row_count(), 6 + end.trim().lines().count(), "{end}");
    }
    assert_eq!(read_file(format!("tree,a,b,c\nGesamt,12,165,3.1\n{BODY}")).summary().row_names.unwrap(), BODY_NAMES);
    for end in ["Max,1,30,0.2\n", "SD,1,30,0.2\n", "oak 2,1.5,20,0.3\n"] {
        assert_eq!(read_file(format!("tree,a,b,c\n{BODY}{end}")).row_count(), 7, "{end}");
    }
}

#[test]
fn footers_and_section_titles_are_skipped_and_named() {
    let table = read_file(format!("tree,a,b,c\nNorth\n{BODY}\nSource:,a survey\nUpdated,2020\n"));
    assert_eq!(table.summary().row_names.unwrap(), BODY_NAMES);
    assert_eq!(table.notes.iter().flat_map(|note| note.lines.clone()).collect::<Vec<_>>(), [2, 10, 11]);
}

#[test]
fn first_stacked_table_is_read_and_the_others_are_offered() {
    let text = format!("Spring\ntree,a,b,c\n{BODY}\nAutumn\nplot,x,y\np,1,2.5\nq,3,1.5\nr,2,0.5\n");
    assert_eq!(read_file(&text).summary().row_names.unwrap(), BODY_NAMES);
    assert_eq!(get_column_names(&apply_action(&text, "Open “Autumn”"), Role::Feature), ["x", "y"]);
    let paginated = read_file(format!("tree,a,b,c\n{BODY}\ntree,a,b,c\n{BODY}"));
    assert_eq!(paginated.row_count(), 12);
    assert!(!has_doubt(&paginated));
}

#[test]
fn short_rows_are_padded_only_if_they_are_common_or_selected() {
    let trimmed = read_file(format!("tree,a,b,c\n{BODY}p,1,2\nq,2\nr,3,4\ns,1,2,3\n"));
    assert_eq!(trimmed.cells(&[7], &[0, 1, 2, 3]), [["q", "2", "", ""]]);
    let damaged = format!("tree,a,b,c\np,1,2\n{BODY}");
    assert!(get_read_error(&damaged).starts_with("Line 2 has 3 cells"));
    assert_eq!(read_with_options(&damaged, &options!("lines": "2-8")).row_count(), 7);
}

#[test]
fn annotation_columns_never_become_samples() {
    let header = "gene,a1,a2,b1,b2\n";
    let expected = read_with_options(
        format!("{header}{}", generate_counts(4, |gene| format!("g{gene}"))),
        &options!("transpose": true),
    );
    let cases: [(&str, &dyn Fn(usize) -> String); 4] = [
        ("gene,Chr,Start,Length", &|gene| {
            format!("g{gene},{},{},{}", 1 + gene / 20, 9000 * gene, 900 + gene * 131 % 800)
        }),
        ("gene,Hossz", &|gene| format!("g{gene},{}", 900 + gene * 131 % 800)),
        ("gene,score,symbol", &|gene| format!("g{gene},{},S{gene}", gene * 37 % 101)),
        ("entry", &|gene| format!("{}", 70_000 + gene * 7919 % 9000)),
    ];
    for (start, format_start) in cases {
        let text = format!("{start},a1,a2,b1,b2\n{}", generate_counts(4, format_start));
        let table = read_with_options(text, &options!("transpose": true));
        assert_eq!(table.summary().row_names.unwrap(), ["a1", "a2", "b1", "b2"], "{start}");
        assert_eq!(get_features(&table), get_features(&expected), "{start}");
    }
}

#[test]
fn transposition_is_applied_on_clear_evidence_and_offered_on_weak_evidence() {
    let counts = generate_counts(4, |gene| format!("m{gene}"));
    let labeled = format!("name,a1,a2,b1,b2\nLabel,case,case,control,control\n{counts}");
    assert_eq!(get_column_names(&read_file(&labeled), Role::Label), ["Label"]);
    assert_eq!(read_with_options(&labeled, &options!("transpose": false)).row_count(), 40);

    let max_quant_rows = generate_counts(4, |protein| format!("P{protein},{},{}", 2 + protein % 9, 20 + protein));
    let max_quant =
        format!("Protein IDs,Peptides,Score,Intensity a,Intensity b,LFQ intensity a,LFQ intensity b\n{max_quant_rows}");
    assert_eq!(read_file(max_quant).summary().row_names.unwrap(), ["LFQ intensity a", "LFQ intensity b"]);

    let unlabeled = format!("name,a1,a2,b1,b2\n{counts}");
    assert_eq!(read_file(&unlabeled).row_count(), 40);
    assert_eq!(apply_action(&unlabeled, "Samples are in columns").row_count(), 4);
    for header in ["name,2018,2019,2020,2021\n", "name,a,b,c,d\nunit,mg/L,mg/L,%,%\n"] {
        assert_eq!(read_file(format!("{header}{counts}")).row_count(), 40, "{header}");
    }
    assert!(!has_doubt(&read_file(format!("tree,a,b,c\n{BODY}"))));
}

#[test]
fn long_table_is_pivoted_to_its_wide_form() {
    let wide = read_file(format!("tree,a,b,c\n{BODY}"));
    let mut text = String::from("code,tree,site,variable,unit,value\n");
    for (column_index, name) in ["a", "b", "c"].into_iter().enumerate() {
        for (row, line) in BODY.lines().enumerate() {
            let cells: Vec<&str> = line.split(',').collect();
            let site = ["north", "south"][row % 2];
            text += &format!("{},{},{site},{name},u{name},{}\n", 40 + row, cells[0], cells[1 + column_index]);
        }
    }
    let table = read_file(&text);
    assert_eq!(get_features(&table), get_features(&wide));
    assert_eq!(table.summary().row_names.unwrap(), BODY_NAMES);
    assert_eq!(get_column_names(&table, Role::Label), ["site"]);
    assert_eq!(apply_action(&text, "Keep it long").row_count(), 18);
    assert_eq!(apply_action(&text, "Swap rows and columns").row_count(), 3);
    assert_eq!(read_file(text.clone() + "40,oak,north,a,ua,9\n").row_count(), 19, "a repeated key rules out pivoting");
    assert!(read_table(BODY.as_bytes(), "test.csv", &options!("pivot": true)).is_err());
}

#[test]
fn options_select_header_rows_lines_and_columns() {
    let text = format!("Title\r\rtree,a,b,c\r,m,kg,g\r{}", BODY.replace('\n', "\r"));
    let table = read_with_options(text, &options!("skip": 2, "header": 2, "lines": "6-7,10", "columns": "1,3-4"));
    assert_eq!(get_column_names(&table, Role::Feature), ["b kg", "c g"]);
    assert_eq!(table.summary().row_names.unwrap(), ["elm", "ash", "box"]);
}

#[test]
fn text_that_a_spreadsheet_or_a_typist_altered_gives_the_same_table() {
    let text = format!("tree,a,b,c\n{BODY}");
    let map_lines = |format_line: &dyn Fn(usize, &str) -> String| -> String {
        text.lines().enumerate().map(|(index, line)| format_line(index, line) + "\n").collect()
    };
    for altered in [
        map_lines(&|_, line| format!("\"{line}\"")),
        map_lines(&|_, line| format!("{line};;")),
        map_lines(&|index, line| format!("{line}{}", if index > 0 { ",,," } else { "" })),
        map_lines(&|index, line| line.replacen(',', &"\t".repeat(1 + index % 2), 1).replace(',', "\t")),
        map_lines(&|index, line| line.replace(',', " ") + if index == 6 { " Provisional" } else { "" }),
        map_lines(&|_, line| line.replace("tree", "name of tree").replace(',', "   ")),
        text.replace("oak", "\"an \"old\" oak\"").replace("elm", "\"elm, young\""),
    ] {
        assert_eq!(read_file(&altered).columns[1..], read_file(&text).columns[1..], "{altered}");
    }
}

#[test]
fn rows_of_years_and_index_names_below_the_header_are_not_samples() {
    for header in ["tree,a,b,c\n,2021,2021,2021\n", "TIME,2019,2020,2021\nGEO,,,\n", ",0,1,2\n"] {
        assert_eq!(read_file(format!("{header}{BODY}")).summary().row_names.unwrap(), BODY_NAMES, "{header}");
    }
}

#[test]
fn spectra_in_columns_are_offered_for_transposition() {
    let format_row = |row: usize| {
        let peak = (-((row as f64 - 40.0) / 15.0).powi(2)).exp();
        let cells: String = (1..=12).map(|scale| format!(",{:.4}", 0.1 + peak * f64::from(10 + scale))).collect();
        format!("{}{cells}\n", 400.5 + 2.0 * row as f64)
    };
    let body: String = (0..80).map(format_row).collect();
    assert_eq!(apply_action(&body, "Samples are in columns").row_count(), 12);
    let header: String = ('a'..='l').map(|name| format!(",{name}")).collect();
    assert!(!has_doubt(&read_file(format!("time{header}\n{body}"))));
}

#[test]
fn sparse_text_formats_are_refused() {
    for text in
        ["1 1:13.50 2:0.5 7:1\n0 2:4.25 3:1 4:2\n", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n"]
    {
        assert!(get_read_error(text).contains("a sparse matrix"), "{text}");
    }
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn surroundings_do_not_change_the_table(
        row_count in 8..30usize,
        column_count in 3..8usize,
        seed: u64,
        delimiter in prop::sample::select(vec![",", ";", "\t"]),
        line_ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        [has_title, has_settings, has_units, has_total, has_footer, has_second_table, is_padded, is_upper_case]: [bool; 8],
    ) {
        let expected = generate_normal_matrix(row_count, column_count, seed).map(|value| (5000.0 + value * 1000.0).round() / 100.0);
        let mut lines: Vec<Vec<String>> = Vec::new();
        let mut add_lines = |is_present: bool, text: &str| {
            lines.extend(text.split('\n').filter(|_| is_present).map(|line| line.split('|').map(String::from).collect()));
        };
        let format_row = |name: &str, format_cell: &dyn Fn(usize) -> String| {
            (0..column_count).fold(name.to_owned(), |line, column| line + "|" + &format_cell(column))
        };
        add_lines(has_title, "Results of 2020\n");
        add_lines(has_settings, "Gain|12\nOperator|Kim\n");
        add_lines(true, &format_row("name", &|column| format!("v{column}")));
        add_lines(has_units, &format_row("", &|_| "mg/L".into()));
        for row in 0..row_count {
            add_lines(true, &format_row(&format!("r{row}"), &|column| format!("{:.2}", expected[(row, column)])));
        }
        add_lines(has_total, &format_row("Somme", &|column| format!("{:.2}", expected.column(column).sum())));
        add_lines(has_footer, "\nSource: a survey\nVersion|3");
        add_lines(has_second_table, "\nOther results\nplot|x|y\np|1|2.5\nq|3|1.5\nr|2|0.5");
        let mut text = String::new();
        for mut cells in lines {
            cells.resize(if is_padded { column_count + 1 } else { cells.len() }, String::new());
            text += &(cells.join(delimiter) + line_ending);
        }
        let text = if is_upper_case { text.to_uppercase() } else { text };
        let table = read_table(text.as_bytes(), "test.csv", &Options::new());
        prop_assert_eq!(table.as_ref().map(get_features), Ok(expected), "{}", text);

        let table = table.unwrap();
        let resolved_table = read_with_options(&text, &table.source.as_ref().unwrap().resolved_options);
        prop_assert_eq!(resolved_table.columns, table.columns, "{}", text);
    }
}
