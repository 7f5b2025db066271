//! The evident order of a label column's levels.

use proptest::prelude::*;

use super::support::{create_proptest_config, load_dataset};
use crate::io::infer::level_order::to_ordered_values;
use crate::table::{Column, ColumnValues, Role};

/// Each entry is a heading, and its levels in ascending order with bars between them.
const ORDERED_COLUMNS: &[(&str, &str)] = &[
    ("answer", "Strongly disagree|Disagree|Neutral|Agree"),
    ("answer", "1 - Poor|2|3|4 - Excellent"),
    ("answer", "Not at all confident|Somewhat confident|Very confident"),
    ("health", "poor|fair|good|very good|excellent"),
    ("exercise", "Never|Rarely|Sometimes|Often|Always"),
    ("group", "None|Low|Medium|High"),
    ("group", "Low income|Lower middle income|Upper middle income|High income"),
    ("shelf", "Bad|Medium|Good"),
    ("firm", "small|medium|large"),
    ("shirt", "S|M|L|XL"),
    ("symptoms", "mild|moderate|severe"),
    ("sampled", "Jan|Feb|Sept|Dec"),
    ("sampled", "Thur|Fri|Sat|Sun"),
    ("sampled", "2019-12|2020-02|2020-10"),
    ("sampled", "2007|2008|2009"),
    ("group", "Under 18|18-24|25 – 34|35 to 64|65+"),
    ("group", "<5|5-9|10 and up"),
    ("group", "0|1|2|3 or more"),
    ("group", "Less than $10,000|$10,000 - $49,999|$50k-$100k|More than $100k"),
    ("group", "(-5,0]|(0,10]|(10,100]"),
    ("tenure", "1-6 months|1-2 years|3-5 years"),
    ("group", "day 1|day 2|day 10"),
    ("group", "Day-1|Day-2|Day-10"),
    ("group", "D0|D3|D14"),
    ("group", "Stage I|Stage IIA|Stage IIB|Stage III|Stage IV"),
    ("group", "grade 1|grade 2|grade 3"),
    ("TumourStage", "I|II|IV|IX"),
    ("Grade", "1|2|3"),
    ("group", "control|500 µg|5 mg|10 mg"),
    ("group", "0|30min|2h|12h|1d"),
    ("group", "-20 °C|4 °C|37 °C"),
    ("group", "0.5|1|2"),
];
const UNORDERED_COLUMNS: &[(&str, &str)] = &[
    ("group", "high|low"),
    ("group", "high|High|low"),
    ("group", "high|low|medium|blue"),
    ("label", "0|1|2|3"),
    ("group", "cluster 3|cluster 1|cluster 2"),
    ("group", "batch2|batch1|batch3"),
    ("group", "S3|S1|S2"),
    ("donor", "D3|D1|D2"),
    ("group", "type II|type I|type III"),
    ("group", "site M|site L|site H"),
    ("plot", "1-2|1-3|2-3"),
    ("group", "plate 1-2|plate 3-4|plate 5-6"),
    ("group", "2a|1a|1b"),
    ("group", "5 mg|2 h|10 mg"),
    ("group", "drug 5 mg|placebo 1 mg|drug 10 mg"),
    ("visit_id", "17|23|101"),
    ("stage", "larva|egg|pupa"),
];

fn order_cells(heading: &str, cells: &[Option<&str>]) -> ColumnValues {
    to_ordered_values(&Column::new_categorical(heading, Role::Label, cells.iter().copied()))
}

fn decode_cells(column: &ColumnValues) -> Vec<Option<&str>> {
    let levels = column.levels.as_ref().unwrap();
    column.values.0.iter().map(|&value| (!value.is_nan()).then(|| levels[value as usize].as_str())).collect()
}

#[test]
fn ordered_levels_ascend_from_any_rotation_of_the_rows() {
    for &(heading, levels) in ORDERED_COLUMNS {
        let expected: Vec<&str> = levels.split('|').collect();
        let mut cells: Vec<Option<&str>> = expected.iter().rev().copied().map(Some).chain([None]).collect();
        for _ in 0..cells.len() {
            cells.rotate_left(1);
            let actual = order_cells(heading, &cells);
            assert!(actual.ordered, "{levels}");
            assert_eq!(actual.levels.as_ref().unwrap(), &expected);
            assert_eq!(decode_cells(&actual), cells);
        }
    }
}

#[test]
fn classes_and_ids_keep_their_order() {
    for &(heading, levels) in UNORDERED_COLUMNS {
        let expected: Vec<&str> = levels.split('|').collect();
        let actual = order_cells(heading, &expected.iter().copied().map(Some).collect::<Vec<_>>());
        assert!(!actual.ordered, "{levels}");
        assert_eq!(actual.levels.unwrap(), expected);
    }
    for id in ["iris", "wine", "digits"] {
        assert!(load_dataset(id).columns.iter().all(|column| !to_ordered_values(column).ordered), "{id}");
    }
}

#[test]
fn a_non_answer_comes_last_and_is_not_a_rank() {
    let actual = order_cells("answer", &["Don't know", "Often", "Never", "Sometimes"].map(Some));
    assert_eq!(actual.levels.unwrap(), ["Never", "Sometimes", "Often", "Don't know"]);
    assert!(!actual.ordered);
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn every_row_keeps_its_level(texts in prop::collection::vec("(day |<|\\(|-|İ)?[0-9.,k–]{0,4}(\\+| mg|µ|iib)?", 0..6)) {
        let cells: Vec<Option<&str>> = texts.iter().map(|text| Some(text.as_str())).collect();
        let actual = order_cells("dose", &cells);
        prop_assert_eq!(decode_cells(&actual), cells);
    }
}
