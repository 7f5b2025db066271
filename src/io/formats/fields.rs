//! Converting the fields of a typed format to columns, with one for each component of a vector.

use chrono::DateTime;

use crate::base::format::make_names_unique;
use crate::base::{Error, Result, StructuredMessage};
use crate::io::formats::Content;
use crate::io::infer::values::missing_values::is_missing_number;
use crate::io::report::ReadReport;
use crate::table::limits::check_shape;
use crate::table::{Action, Categories, Column, Note, Role, Severity, Values};

/// A vector of at least this length, and no shorter than the number of numeric fields beside it, is an embedding. Those
/// fields are then not features.
const MIN_EMBEDDING_LENGTH: usize = 8;
/// `f64` represents every integer up to this magnitude. Larger ones are ids, which are kept as text.
pub const MAX_EXACT_INTEGER: u64 = 1 << f64::MANTISSA_DIGITS;
pub const NANOSECONDS_PER_SECOND: i64 = 1_000_000_000;
pub const NANOSECONDS_PER_DAY: i64 = 86_400 * NANOSECONDS_PER_SECOND;

pub struct Field {
    /// It may be empty or repeated.
    pub name: String,
    pub values: FieldValues,
}

pub enum FieldValues {
    Numbers(Vec<f64>),
    Texts(Categories),
    /// The values of all rows, for each component.
    Vector(Vec<Vec<f64>>),
    /// The field has no representation as columns.
    Unreadable,
}

impl FieldValues {
    /// Returns numbers if each of `cells` is a missing value, or a number whose spelling is not that of an id.
    pub fn infer_from_texts<S: AsRef<str>>(cells: impl Iterator<Item = Option<S>> + Clone) -> Self {
        let parse_cell = |cell: Option<S>| {
            let text = cell.as_ref().map_or("", AsRef::as_ref);
            let has_leading_zero = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
            let is_inexact =
                text.parse::<i128>().is_ok_and(|integer| integer.unsigned_abs() > MAX_EXACT_INTEGER.into());
            let number = fast_float2::parse(text).ok().filter(|_| !has_leading_zero && !is_inexact);
            number.or_else(|| is_missing_number(text).then_some(f64::NAN))
        };
        let numbers: Option<Vec<f64>> = cells.clone().map(parse_cell).collect();
        numbers.map_or_else(|| Self::Texts(Categories::new(cells)), Self::Numbers)
    }

    pub fn count_columns(&self) -> usize {
        match self {
            Self::Numbers(_) | Self::Texts(_) => 1,
            Self::Vector(components) => components.len(),
            Self::Unreadable => 0,
        }
    }
}

/// Returns the columns of `fields`, each of which has `row_count` values.
pub fn convert_fields(
    fields: Vec<Field>,
    row_count: usize,
    file_name: &str,
    report: &mut ReadReport,
) -> Result<Content> {
    if row_count == 0 {
        return Err(Error::NoRows { file: file_name.into() });
    }
    check_shape(row_count, fields.iter().map(|field| field.values.count_columns()).sum())?;
    let scalar_count = fields.iter().filter(|field| matches!(field.values, FieldValues::Numbers(_))).count();
    let min_embedding_length = MIN_EMBEDDING_LENGTH.max(scalar_count);
    let has_embedding = fields.iter().any(|field| field.values.count_columns() >= min_embedding_length);
    let mut columns = Vec::new();
    let mut unreadable_names = Vec::new();
    for Field { name, values } in fields {
        let is_beside_embedding = has_embedding && values.count_columns() < min_embedding_length;
        let role = if is_beside_embedding { Role::Ignored } else { Role::Feature };
        match values {
            FieldValues::Numbers(numbers) => columns.push(Column { name, role, values: Values::Numeric(numbers) }),
            FieldValues::Texts(texts) => {
                columns.push(Column { name, role: Role::Label, values: Values::Categorical(texts) });
            }
            FieldValues::Vector(components) => {
                let length = components.len();
                columns.extend((1..).zip(components).map(|(number, numbers): (usize, _)| Column {
                    name: format!("{name} {number}"),
                    role,
                    values: Values::Numeric(numbers),
                }));
                report.add_note(Note::new(Severity::Detail, StructuredMessage::VectorExpanded { name, length }));
            }
            FieldValues::Unreadable => unreadable_names.push(name),
        }
    }
    if columns.is_empty() {
        return Err(Error::NoFeatures);
    }
    report_unreadable_fields(unreadable_names, report);
    make_names_unique(columns.iter_mut().map(|column| &mut column.name));
    report_ignored_columns(&columns, report);
    Ok(Content::Columns(columns))
}

pub fn report_unreadable_fields(field_names: Vec<String>, report: &mut ReadReport) {
    if !field_names.is_empty() {
        let message = StructuredMessage::UnreadableFields { field_names: field_names.clone() };
        report.add_note(Note::new(Severity::Notice, message).with_columns(field_names));
    }
}

fn report_ignored_columns(columns: &[Column], report: &mut ReadReport) {
    let ignored_columns = columns.iter().filter(|column| column.role == Role::Ignored);
    let column_names: Vec<String> = ignored_columns.map(|column| column.name.clone()).collect();
    if !column_names.is_empty() {
        let action = Action::set_role("Analyse them too", &column_names, Role::Feature);
        let message = StructuredMessage::ScalarsBesideVector { column_names: column_names.clone() };
        report.add_note(Note::new(Severity::Detail, message).with_columns(column_names).with_action(action));
    }
}

/// Formats the time `tick_count` ticks after the Unix epoch as ISO 8601, without a time of day if a tick is a day or
/// longer. Returns `None` if the year is out of range.
pub fn format_timestamp(tick_count: i64, nanoseconds_per_tick: i64) -> Option<String> {
    let nanoseconds = i128::from(tick_count) * i128::from(nanoseconds_per_tick);
    let seconds = nanoseconds.div_euclid(NANOSECONDS_PER_SECOND.into()).try_into().ok()?;
    let subsecond_nanoseconds = nanoseconds.rem_euclid(NANOSECONDS_PER_SECOND.into()) as u32;
    let timestamp = DateTime::from_timestamp(seconds, subsecond_nanoseconds)?;
    let date = timestamp.date_naive();
    Some(if nanoseconds_per_tick >= NANOSECONDS_PER_DAY {
        date.to_string()
    } else {
        format!("{date}T{}", timestamp.time())
    })
}
