//! The `missingCodes` option: parsing it, applying it, and the actions that extend it.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::base::ValueMessage;
use crate::base::format::format_exact;
use crate::base::number_parsing::parse_number;
use crate::io::infer::ParsedColumn;
use crate::io::infer::values::labels::map_levels;
use crate::io::report::ReadReport;
use crate::params::Value;
use crate::table::{Action, Note, Severity, Values};

const OPTION_NAME: &str = "missingCodes";
/// As the only code, it turns inference off.
const NO_CODES: &str = "none";

#[derive(Default)]
pub struct MissingCodes<'a> {
    shared: CodeList<'a>,
    by_column: HashMap<&'a str, CodeList<'a>>,
}

#[derive(Default)]
struct CodeList<'a> {
    texts: Vec<&'a str>,
    numbers: Vec<f64>,
}

/// The codes that apply to one column.
pub struct ColumnCodes<'a>([Option<&'a CodeList<'a>>; 2]);

impl<'a> MissingCodes<'a> {
    pub fn new(codes: &'a [String]) -> Self {
        let mut parsed = Self::default();
        for code in codes.iter().filter(|&code| code != NO_CODES) {
            // The sign in a cell such as "<=5" does not follow a column's name.
            let separator_index =
                code.rmatch_indices('=').map(|(index, _)| index).find(|&index| !code[..index].ends_with(['<', '>']));
            let (list, text) = match separator_index {
                Some(index) => (parsed.by_column.entry(code[..index].trim()).or_default(), code[index + 1..].trim()),
                None => (&mut parsed.shared, code.trim()),
            };
            list.texts.push(text);
            list.numbers.extend(parse_number(text));
        }
        parsed
    }

    pub fn select_column(&self, name: &str) -> ColumnCodes<'_> {
        ColumnCodes([Some(&self.shared).filter(|list| !list.texts.is_empty()), self.by_column.get(name)])
    }
}

impl ColumnCodes<'_> {
    pub fn contains_text(&self, cell: &str) -> bool {
        self.0.iter().flatten().any(|list| list.texts.iter().any(|text| text.eq_ignore_ascii_case(cell)))
    }

    fn contains_number(&self, value: f64) -> bool {
        self.0.iter().flatten().any(|list| list.numbers.contains(&value))
    }

    /// Makes the matching `values` missing, adds their texts to `found_codes`, and returns how many there were.
    fn apply(&self, values: &mut Values, found_codes: &mut IndexSet<String>) -> usize {
        match values {
            _ if self.0.iter().all(Option::is_none) => 0,
            Values::Numeric(numbers) => {
                let mut cell_count = 0;
                for value in numbers.iter_mut().filter(|value| self.contains_number(**value)) {
                    found_codes.insert(format_exact(std::mem::replace(value, f64::NAN)));
                    cell_count += 1;
                }
                cell_count
            }
            Values::Categorical(categories) => {
                found_codes.extend(categories.levels.iter().filter(|level| self.contains_text(level)).cloned());
                let observed_count = categories.codes.iter().flatten().count();
                *categories = map_levels(categories, |level| (!self.contains_text(level)).then_some(level.into()));
                observed_count - categories.codes.iter().flatten().count()
            }
        }
    }
}

pub fn format_column_code(column_name: &str, code: &str) -> String {
    format!("{column_name}={code}")
}

/// Creates an action that adds `codes`. `apply_missing_codes` completes it with the codes that are in effect.
pub fn create_code_action(label: &str, codes: Vec<String>) -> Action {
    Action::set_option(label, OPTION_NAME, codes)
}

/// Makes the cells that match `codes` missing, and resolves the option.
pub fn apply_missing_codes(columns: &mut [ParsedColumn], codes: &[String], report: &mut ReadReport) {
    let active_codes = || codes.iter().filter(|&code| code != NO_CODES).cloned();
    for action in report.notes.iter_mut().flat_map(|note| &mut note.actions) {
        if let Some(added_codes) = action.options.get(OPTION_NAME).and_then(Value::as_list) {
            action.options.set(OPTION_NAME, Some(active_codes().chain(added_codes).collect::<Vec<_>>().into()));
        }
    }
    let no_codes = vec![NO_CODES.to_owned()];
    report.resolve_option(OPTION_NAME, if codes.is_empty() { no_codes.clone() } else { codes.to_vec() });
    let missing_codes = MissingCodes::new(codes);
    let mut found_codes = IndexSet::new();
    let mut column_names = Vec::new();
    let mut cell_count = 0;
    for ParsedColumn { column, .. } in columns {
        let match_count = missing_codes.select_column(&column.name).apply(&mut column.values, &mut found_codes);
        column_names.extend((match_count > 0).then(|| column.name.clone()));
        cell_count += match_count;
    }
    if cell_count > 0 {
        let codes = found_codes.into_iter().collect();
        let message = ValueMessage::CodesReadAsMissing { codes, cell_count, column_names: column_names.clone() };
        let action = Action::set_option("Keep as values", OPTION_NAME, no_codes);
        report.add_note(Note::new(Severity::Notice, message).with_columns(column_names).with_action(action));
    }
}
