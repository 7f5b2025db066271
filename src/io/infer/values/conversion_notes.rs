//! Collecting the cells that were not read as plain numbers, for one note per kind of conversion.

use indexmap::{IndexMap, IndexSet};

use crate::base::{Conversion, ValueMessage};
use crate::io::cells::Row;
use crate::io::infer::values::formatted_columns::NumericColumn;
use crate::io::infer::values::missing_codes::{create_code_action, format_column_code};
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Role, Severity};

/// An action lists at most this many cell texts.
const MAX_CODE_COUNT: usize = 200;

#[derive(Default)]
pub struct ConversionNotes<'a> {
    /// The key's second part is `NumericColumn::is_uncertain`.
    groups: IndexMap<(Conversion, bool), CellGroup<'a>>,
    partly_numeric_columns: Vec<String>,
    /// The `missingCodes` that would make those columns numeric.
    word_codes: Vec<String>,
}

#[derive(Default)]
struct CellGroup<'a> {
    cell_count: usize,
    first_line_number: usize,
    texts: IndexSet<&'a str>,
    column_names: Vec<String>,
}

impl<'a> ConversionNotes<'a> {
    pub fn add_numeric_column(&mut self, name: &str, column: &NumericColumn, cells: &[&'a str], rows: &[Row]) {
        for &(row, kind) in &column.conversions {
            let group = self
                .groups
                .entry((kind, column.is_uncertain && kind == Conversion::Duration))
                .or_insert_with(|| CellGroup { first_line_number: rows[row].line_number, ..CellGroup::default() });
            group.cell_count += 1;
            if group.texts.len() <= MAX_CODE_COUNT {
                group.texts.insert(cells[row]);
            }
            if group.column_names.last().is_none_or(|last_name| last_name != name) {
                group.column_names.push(name.into());
            }
        }
    }

    pub fn add_partly_numeric_column(&mut self, name: &str, text_rows: &[usize], cells: &[&str]) {
        self.partly_numeric_columns.push(name.into());
        let words: IndexSet<&str> = text_rows.iter().map(|&row| cells[row]).collect();
        // Text that does not repeat is more likely to be part of a name than a remark.
        if words.len() <= MAX_CODE_COUNT && 2 * words.len() <= text_rows.len() {
            self.word_codes.extend(words.into_iter().map(|word| format_column_code(name, word)));
        }
    }

    pub fn write_to_report(self, report: &mut ReadReport) {
        for ((kind, is_uncertain), group) in self.groups {
            let severity = match kind {
                _ if is_uncertain => Severity::Doubt,
                Conversion::Notation | Conversion::Unit => Severity::Detail,
                _ => Severity::Notice,
            };
            let message = ValueMessage::CellsConverted {
                kind,
                cell_count: group.cell_count,
                first_cell: group.texts[0].into(),
                column_name: group.column_names[0].clone(),
                line_number: group.first_line_number,
            };
            let mut note = Note::new(severity, message);
            note.actions.extend(match kind {
                Conversion::BelowLimit | Conversion::AboveLimit | Conversion::BelowDetection => {
                    let codes: Vec<String> = group.texts.into_iter().map(String::from).collect();
                    (codes.len() <= MAX_CODE_COUNT).then(|| create_code_action("Read as missing", codes))
                }
                Conversion::Duration | Conversion::Unit => {
                    Some(Action::set_role("Leave out of the features", &group.column_names, Role::Ignored))
                }
                _ => None,
            });
            report.add_note(note.with_columns(group.column_names));
        }
        if !self.partly_numeric_columns.is_empty() {
            let message = ValueMessage::NumbersReadAsText { column_names: self.partly_numeric_columns.clone() };
            let note = match self.word_codes.is_empty() {
                true => Note::new(Severity::Notice, message),
                false => Note::new(Severity::Doubt, message)
                    .with_action(create_code_action("Read the words as missing", self.word_codes)),
            };
            report.add_note(note.with_columns(self.partly_numeric_columns));
        }
    }
}
