//! Reading values: number spellings, censored values, missing-value codes, ratings, labels and vectors.

use proptest::prelude::*;

use super::layout::read_with_options;
use super::reader::{get_column_names, read_file};
use super::support::*;
use crate::base::Message;
use crate::io::infer::values::is_measurement_text;
use crate::params::Options;
use crate::table::{Note, Role, Severity, Table};

/// Returns a tab-separated table of two measurements and the column "x", whose `cells` are separated by bars.
pub fn format_table(cells: &str) -> String {
    let format_row =
        |(row, cell): (usize, &str)| format!("{}.5\t{}.25\t{cell}\t{}.75\n", row * 7 % 5, row * 3 % 7, row % 4);
    "a\tb\tx\tc\n".to_owned() + &cells.split('|').enumerate().map(format_row).collect::<String>()
}

/// Returns the cells of the column `name`, separated by bars.
pub fn join_cells(table: &Table, name: &str) -> String {
    let column = table.column(name).unwrap();
    (0..table.row_count()).map(|row| column.format_cell(row).unwrap_or_default()).collect::<Vec<_>>().join("|")
}

#[track_caller]
pub fn find_note<'a>(table: &'a Table, text: &str) -> &'a Note {
    table
        .notes
        .iter()
        .find(|note| note.message.to_string().contains(text))
        .unwrap_or_else(|| panic!("{text}: {:?}", table.notes))
}

#[test]
fn formatted_cells_are_converted_and_named_in_a_note() {
    for (cells, expected, note_text) in [
        ("1.5|2.5-|3|10-", "1.5|-2.5|3|-10", "trailing minus"),
        ("1.5D+02|2.0d-1|3.0D0|4", "150|0.2|3|4", "D exponent"),
        ("7|125 b|12.5*|: |: c|3.5 ep|4.5(p)", "7|125|12.5|||3.5|4.5", "flag"),
        ("12 kg|13.5 kg|9 kg|NA", "12|13.5|9|", "unit"),
        ("12,5cm|13cm|9,25cm", "12.5|13|9.25", "unit"),
        ("4:31.5|4:02.25|58.5|5:00.0", "271.5|242.25|58.5|300", "seconds"),
        ("1:02:03|2:10:09|0:59:58", "3723|7809|3598", "seconds"),
        ("0.4|<0.1|< 0,2|<0.1|≤1", "0.4|0.05|0.1|0.05|0.5", "half the limit"),
        ("40|>100|7|>=50", "40|100|7|50", "as the limit"),
        ("4|<LOD|n.d.|bdl|< LOQ|6|ND", "4|2|2|2|2|6|2", "minimum"),
        ("4|n.d.|6", "4|2|6", "minimum"),
        ("-4|n.d.|6|5", "-4||6|5", "as missing"),
        ("1|inf|-Inf|Infinity|2", "1||||2", "infinity"),
        ("12.5|-999|14|13|15", "12.5||14|13|15", "-999"),
        ("1|99|4|98|2|99|3", "1||4||2||3", "99"),
        ("2.5|-200|4|-200|-200|3", "2.5||4|||3", "-200"),
        ("2.5|-9.99e33|-4|3", "2.5||-4|3", "e33"),
        ("Agree|Strongly disagree|neutral|Don’t know|StronglyAgree", "4|1|3||5", "scores"),
        ("Agree|Somewhat agree|Neutral|Disagree", "6|5|4|2", "scores"),
        ("4 - Agree|1 - Strongly disagree|2|3|2|3|2|3|2", "4|1|2|3|2|3|2|3|2", "scores"),
        ("Stimme zu|teils/teils|Stimme gar nicht zu", "4|3|1", "scores"),
    ] {
        let table = read_file(format_table(cells));
        assert_eq!(join_cells(&table, "x"), expected, "{cells}");
        assert_eq!(table.column("x").unwrap().role, Role::Feature, "{cells}");
        assert_eq!(find_note(&table, note_text).columns, ["x"], "{cells}");
    }
}

#[test]
fn names_categories_and_times_of_day_keep_their_text() {
    for cells in [
        "1E2|1E3|2E2|2E4",
        "1E2|1E3|1E4|1F1",
        "007|012|113|020",
        "1-2|1-3|2-1|2-2",
        "1a|1b|2a|2b",
        "1st|2nd|3rd|4th",
        "12 kg|500 g|3 lb|7 kg",
        "10 mg|20 mg|10 mg|20 mg",
        "09:15|14:30|23:59|07:41",
        "9:15:02|14:30:11|23:59:00",
        "00:00:01|00:00:02|00:00:03",
        "<30|>30|<30|>30",
        "TRUE|FALSE|TRUE|TRUE",
        "yes|no|no|yes",
        "good|poor|fair|good",
        "EU|NA|AS|NA",
        "ZA|NA|BW|NA",
    ] {
        let table = read_file(format_table(cells));
        assert_eq!(join_cells(&table, "x"), cells);
        assert_ne!(table.column("x").unwrap().role, Role::Feature, "{cells}");
    }
}

#[test]
fn ordinary_numbers_are_unchanged_and_get_no_note() {
    for cells in [
        "95|99|97|99|80|62",
        "-200|-150|-200|30|-90",
        "0|0|99|0|0",
        "-1|1|-1|0|-1|1",
        "1|3|99|2",
        "9|1|9|7|9|4",
        "1.125|870|2.375",
    ] {
        let table = read_file(format_table(cells));
        assert_eq!(join_cells(&table, "x"), cells);
        assert_eq!(table.notes, [], "{cells}");
    }
}

#[test]
fn dots_separate_thousands_only_on_evidence() {
    let table = read_file("town;people;firms\nA;3.677.472;9.120\nB;563.290;1.481\nC;246.243;870");
    assert_eq!([join_cells(&table, "people"), join_cells(&table, "firms")], ["3677472|563290|246243", "9120|1481|870"]);
    assert_eq!(find_note(&table, "thousands").columns, ["people", "firms"]);
    let mixed = read_file("town;people;mg;ph\nA;3.677.472;1.250;7.5\nB;563.290;2.500;6.25\nC;246.243;30;7");
    assert_eq!([join_cells(&mixed, "people"), join_cells(&mixed, "mg")], ["3677472|563290|246243", "1.25|2.5|30"]);
    let padded = read_file("town;a;b\nA;563.290;12\nB;870;15\nC;1.481;11");
    assert_eq!(join_cells(&padded, "a"), "563290|870|1481");
    assert_eq!(find_note(&padded, "thousands").severity, Severity::Doubt);
    let text = "town;a;b\nA;563.291;12\nB;246.243;15\nC;1.481;11";
    let ambiguous = read_file(text);
    let note = find_note(&ambiguous, "thousands");
    assert_eq!((join_cells(&ambiguous, "a").as_str(), note.severity), ("563.291|246.243|1.481", Severity::Ambiguity));
    assert_eq!(join_cells(&read_with_options(text, &note.actions[0].options), "a"), "563291|246243|1481");
    assert_eq!(read_file(text.replace(';', ",")).notes, []);
}

#[test]
fn missing_code_is_shared_between_columns_and_can_be_undone() {
    let text = "co,sensor,balance\n2.5,900,-200\n-200,-200,-350\n3.5,2000,40\n-200,1500,90\n1.5,700,10\n-200,800,5";
    let table = read_file(text);
    assert_eq!(
        [join_cells(&table, "sensor"), join_cells(&table, "balance")],
        ["900||2000|1500|700|800", "-200|-350|40|90|10|5"]
    );
    let resolved_options = &table.source.as_ref().unwrap().resolved_options;
    assert_eq!(resolved_options.get("missingCodes").unwrap().as_list().unwrap(), ["co=-200", "sensor=-200"]);
    assert_eq!(join_cells(&read_with_options(text, resolved_options), "co"), "2.5||3.5||1.5|");
    let undone = read_with_options(text, &find_note(&table, "-200").actions[0].options);
    assert_eq!(join_cells(&undone, "co"), "2.5|-200|3.5|-200|1.5|-200");
}

#[test]
fn action_makes_cells_missing_and_keeps_inferred_codes() {
    for (cells, note_text, expected) in [
        ("20|99|45|99|33", "may stand for", "20||45||33"),
        ("4|<LOD|6|n.d.|5", "minimum", "4||6||5"),
        ("4|<=0.5|6|7|5", "half the limit", "4||6|7|5"),
        ("4|lost|6|lost|5|lost|8|9", "as text", "4||6||5||8|9"),
    ] {
        let text = format_table(cells).replacen("0.25", "-999", 1);
        let table = read_with_options(&text, &find_note(&read_file(&text), note_text).actions[0].options);
        assert_eq!(join_cells(&table, "x"), expected);
        assert!(join_cells(&table, "b").starts_with("|3.25"), "{cells}");
    }
    let table = read_with_options(format_table("u|none|other|u"), &Options::new().with("missingCodes", "x=other"));
    assert_eq!(join_cells(&table, "x"), "u|none||u");
}

#[test]
fn columns_of_one_scale_share_their_scores() {
    let table =
        read_file("q1,q2,q3,q4\nNever,Always,Poor,Good\nRarely,Often,Fair,Excellent\nSometimes,Always,Good,Very good");
    assert_eq!(["q1", "q2", "q3", "q4"].map(|name| join_cells(&table, name)), ["1|2|3", "5|4|5", "1|2|3", "3|5|4"]);
}

#[test]
fn labels_are_normalized() {
    let table = read_file(format_table("Gabe\u{300}s|Gabès|New  York|New\u{a0}York"));
    assert_eq!(join_cells(&table, "x"), "Gabès|Gabès|New York|New York");
    assert_eq!(join_cells(&read_file(format_table("WT|NA|KO|WT")), "x"), "WT||KO|WT");
}

#[test]
fn vector_in_a_cell_expands_to_features() {
    for template in [
        "[A, B]",
        "[ A\n  B ]",
        "array([A, B], dtype=float32)",
        "tensor([[A, B]])",
        "{A,B}",
        "[np.float64(A), np.float64(B)]",
    ] {
        let format_row = |row: usize| {
            let vector = template.replace('A', &format!("{row}.5")).replace('B', "-2e-1");
            format!("{},the text of row {row},\"{vector}\"\n", 30 - row * row)
        };
        let text = "tokens,text,v\n".to_owned() + &(0..3).map(format_row).collect::<String>();
        let table = read_file(&text);
        assert_eq!(get_column_names(&table, Role::Feature), ["v 1", "v 2"], "{template}");
        assert_eq!([join_cells(&table, "v 1"), join_cells(&table, "v 2")], ["0.5|1.5|2.5", "-0.2|-0.2|-0.2"]);
        assert_eq!(table.row_name(1), "the text of row 1");
        assert_eq!(read_with_options(&text, &options!("reader": 1.0)).columns.len(), 3);
    }
    find_note(&read_file(format_table("[1 2 3]|[1 2 ... 9]|[4 5 6]")), "abbreviated");
}

#[test]
fn measurement_text_includes_every_numeric_spelling() {
    assert!(["1,5", "125 b", "<0.1", "<LOD", "12 kg", "4:31.5", "3-", "1.0D+3"].into_iter().all(is_measurement_text));
    assert!(!["", "NA", "kg", "1A2", "2020-01-01", "3rd", "12 Main Street"].into_iter().any(is_measurement_text));
}

#[test]
fn only_changed_readings_are_new_since_version_1() {
    let is_new = |cells| {
        let table = read_file(format_table(cells));
        table
            .notes
            .iter()
            .any(|note| matches!(&note.message, Message::Value(message) if message.is_new_since_version_1()))
    };
    assert_eq!(["1|lost|4|2", "1|<0.5|4|2", "1|-999|4|2"].map(is_new), [false, true, true]);
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn table_reads_the_same_in_any_number_and_date_spelling(seed: u64, row_count in 8..20usize, number_style in 0..8, date_style in 0..6) {
        let mut expected = generate_normal_matrix(row_count, 3, seed).map(|value| (value * 3e5).round() / 100.0);
        expected.columns_mut(0, 2).apply(|value| *value = value.abs());
        let format_number = |&value: &f64| {
            let plain = format!("{:.2}", value.abs());
            let sign = if value < 0.0 { "-" } else { "" };
            let (thousands, rest) = plain.split_at(plain.len().saturating_sub(6));
            let group = |mark: &str, rest: &str| format!("{sign}{thousands}{}{rest}", if thousands.is_empty() { "" } else { mark });
            match number_style {
                0 => group(",", rest),
                1 => group(".", &rest.replace('.', ",")),
                2 => group(" ", &rest.replace('.', ",")),
                3 => format!("{plain}{sign}"),
                4 => format!("{value:.7E}").replace('E', "D"),
                5 => format!("{sign}{plain} kg"),
                6 => format!("{sign}{plain}{}", if value > 0.0 { " b" } else { "" }),
                _ => format!("{value:e}"),
            }
        };
        let format_date = |day: usize| match date_style {
            0 => format!("2021-03-{day:02}"),
            1 => format!("{day:02}.03.2021"),
            2 => format!("202103{day:02}"),
            3 => format!("{}", 1_614_470_400 + 86_400 * day),
            4 => format!("{}", 44_255 + day),
            _ => format!("3/{day}/2021"),
        };
        let mut text = String::from("nap;site;a;b;c\n");
        for (index, row) in expected.row_iter().enumerate() {
            let cells: Vec<String> = row.iter().map(format_number).collect();
            text += &format!("{};s{};{}\n", format_date(index + 1), index % 2, cells.join(";"));
        }
        let table = read_with_options(&text, &options!("header": true));
        prop_assert_eq!(get_features(&table), expected, "{}", text);
        prop_assert_eq!(table.row_name(0), format_date(1));
    }

    #[test]
    fn arbitrary_cells_do_not_panic(cells in prop::collection::vec("[-<>=≤:.,*(\\[\\]) 0-9bDEé]{0,7}|-?9{1,4}|n\\.d\\.|Agree", 1..12)) {
        let table = read_with_options(format_table(&cells.join("|")), &options!("separator": "tab", "decimal": "point", "header": true));
        prop_assert!(table.columns.iter().filter_map(|column| column.numbers()).flatten().all(|value| !value.is_infinite()));
    }
}

#[test]
fn uncertainties_and_marker_words_do_not_make_a_column_text() {
    let read_cells = |cells: &str| join_cells(&read_file(format_table(cells)), "x");
    assert_eq!(read_cells("1.5±0.2|2.5 +/- 0.1|3.25±0.3|4.5#|---"), "1.5|2.5|3.25|4.5|");
    assert_eq!(
        read_cells(&format!("1.5|2.5|3|4|5.5|6|7|8.5{}", "|MM".repeat(9))),
        format!("1.5|2.5|3|4|5.5|6|7|8.5{}", "|".repeat(9))
    );
}

#[test]
fn answers_that_grade_one_word_are_scores() {
    let table = read_file(
        "p,q\nVery confident,Not confident\nConfident,Somewhat confident\nNot confident,Confident\nConfident,Confident\n",
    );
    assert_eq!([join_cells(&table, "p"), join_cells(&table, "q")], ["4|3|1|3", "1|2|3|3"]);
    let table = read_file(
        "p,q\nVery unfair,Very fair\nSomewhat unfair,Neutral\nSomewhat fair,Neutral\nVery unfair,Very fair\n",
    );
    assert_eq!([join_cells(&table, "p"), join_cells(&table, "q")], ["1|2|4|1", "5|3|3|5"]);
}

#[test]
fn group_label_on_its_first_row_is_filled_down() {
    let table = read_file("group,a,b\nfed,1.5,2\n,2.5,3\nfasted,3.5,1\n,0.5,7\n,1.25,4\n");
    assert_eq!(join_cells(&table, "group"), "fed|fed|fasted|fasted|fasted");
}
