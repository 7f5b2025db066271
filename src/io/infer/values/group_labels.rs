//! Filling in a group's label, where it is written only on the group's first row.

use crate::base::ValueMessage;
use crate::io::infer::ParsedColumn;
use crate::io::report::ReadReport;
use crate::table::{Note, Severity, Values};

/// Fills down the first column if it is text that starts in the first row, never repeats, and is mostly empty.
pub fn fill_group_labels(columns: &mut [ParsedColumn], report: &mut ReadReport) {
    let Some(ParsedColumn { column, .. }) = columns.first_mut() else { return };
    let Values::Categorical(categories) = &mut column.values else { return };
    let label_count = categories.codes.iter().flatten().count();
    if label_count < 2
        || label_count != categories.levels.len()
        || 2 * label_count > categories.codes.len()
        || categories.codes[0].is_none()
    {
        return;
    }
    let mut previous_code = None;
    for code in &mut categories.codes {
        previous_code = code.or(previous_code);
        *code = previous_code;
    }
    let message = ValueMessage::GroupLabelsFilled { column_name: column.name.clone() };
    report.add_note(Note::new(Severity::Notice, message).with_columns(vec![column.name.clone()]));
}
