//! Inferring each column's role. Ids, dates, years and class codes are numeric, but they are not features.

mod assignment;
mod class_codes;
mod companions;
mod dates;
mod heading;
mod identifiers;
mod numeric_columns;
mod text_columns;

pub use assignment::infer_roles;
pub use companions::is_code_of;
pub use dates::{YEAR_RANGE, detect_date};
pub use heading::Heading;
pub use text_columns::{use_categories_as_features, use_declared_scores_as_features};
