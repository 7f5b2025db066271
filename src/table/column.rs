//! One typed column and its role.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::base::number_parsing::parse_number;
use crate::linalg::vector::are_all_finite;
use crate::linalg::{F64Array, invert_permutation};
use crate::table::Categories;

/// A numeric column with more distinct values than this stays numeric when it becomes a label.
const MAX_CLASS_COUNT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Feature,
    Label,
    Name,
    Ignored,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub role: Role,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// NaN marks a missing value.
    Numeric(Vec<f64>),
    Categorical(Categories),
}

/// A column as numbers. If it has `levels`, the values are indices into that list. NaN marks a missing value.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ColumnValues {
    pub name: String,
    pub values: F64Array,
    pub levels: Option<Vec<String>>,
    /// Whether `levels` ascend in an evident order, such as low, medium and high.
    pub ordered: bool,
}

impl ColumnValues {
    /// Moves the level at index `order[i]` to index `i`, and updates the values.
    pub(crate) fn reorder_levels(&mut self, order: &[usize]) {
        let Some(levels) = &mut self.levels else { return };
        *levels = order.iter().map(|&index| std::mem::take(&mut levels[index])).collect();
        let new_indices = invert_permutation(order);
        for value in self.values.0.iter_mut().filter(|value| !value.is_nan()) {
            *value = new_indices[*value as usize] as f64;
        }
    }
}

impl Column {
    /// Creates a numeric column with the feature role.
    pub fn new_feature(name: impl Into<String>, values: Vec<f64>) -> Self {
        Self { name: name.into(), role: Role::Feature, values: Values::Numeric(values) }
    }

    /// Creates a categorical column. A cell that is `None` is a missing value.
    pub fn new_categorical<S: AsRef<str>>(
        name: impl Into<String>,
        role: Role,
        cells: impl Iterator<Item = Option<S>>,
    ) -> Self {
        Self { name: name.into(), role, values: Values::Categorical(Categories::new(cells)) }
    }

    pub(crate) fn len(&self) -> usize {
        match &self.values {
            Values::Numeric(numbers) => numbers.len(),
            Values::Categorical(categories) => categories.codes.len(),
        }
    }

    pub fn numbers(&self) -> Option<&[f64]> {
        match &self.values {
            Values::Numeric(numbers) => Some(numbers),
            Values::Categorical(_) => None,
        }
    }

    pub fn categories(&self) -> Option<&Categories> {
        match &self.values {
            Values::Numeric(_) => None,
            Values::Categorical(categories) => Some(categories),
        }
    }

    /// Returns the value of `row` as text, or `None` if it is missing.
    pub fn format_cell(&self, row: usize) -> Option<String> {
        match &self.values {
            Values::Numeric(numbers) => (!numbers[row].is_nan()).then(|| numbers[row].to_string()),
            Values::Categorical(categories) => categories.get(row).map(str::to_owned),
        }
    }

    /// Returns the values as numbers, parsing the levels of a categorical column. `None` if a level is not a number.
    pub fn to_numbers(&self) -> Option<Cow<'_, [f64]>> {
        match &self.values {
            Values::Numeric(numbers) => Some(Cow::Borrowed(numbers)),
            Values::Categorical(Categories { levels, codes }) => {
                let level_values: Vec<f64> = levels.iter().map(|level| parse_number(level)).collect::<Option<_>>()?;
                Some(codes.iter().map(|code| code.map_or(f64::NAN, |code| level_values[code as usize])).collect())
            }
        }
    }

    /// Returns the one-hot indicator of `level`: 1 where the value is `level`, NaN where it is missing, else 0.
    pub fn encode_one_hot(&self, level: &str) -> Vec<f64> {
        let equals_level = |row| match &self.values {
            Values::Numeric(_) => self.format_cell(row).map(|cell| cell == level),
            Values::Categorical(categories) => categories.get(row).map(|cell| cell == level),
        };
        (0..self.len()).map(|row| equals_level(row).map_or(f64::NAN, f64::from)).collect()
    }

    pub fn has_missing_values(&self) -> bool {
        match &self.values {
            Values::Numeric(numbers) => !are_all_finite(numbers),
            Values::Categorical(categories) => categories.codes.contains(&None),
        }
    }

    /// Returns a column of the values at `rows`, with a missing value for each `None`.
    pub fn select_rows(&self, rows: &[Option<usize>]) -> Self {
        let values = match &self.values {
            Values::Numeric(numbers) => {
                Values::Numeric(rows.iter().map(|row| row.map_or(f64::NAN, |row| numbers[row])).collect())
            }
            Values::Categorical(categories) => {
                Values::Categorical(Categories::new(rows.iter().map(|&row| categories.get(row?))))
            }
        };
        Self { name: self.name.clone(), role: self.role, values }
    }

    /// Sets the role and converts the values: a feature becomes numeric if all its levels are numbers, and a label
    /// becomes categorical if it has at most `MAX_CLASS_COUNT` distinct values.
    pub fn set_role(&mut self, role: Role) {
        self.role = role;
        match role {
            Role::Feature => {
                if let Some(Cow::Owned(numbers)) = self.to_numbers() {
                    self.values = Values::Numeric(numbers);
                }
            }
            Role::Label => {
                let categories = Categories::new((0..self.len()).map(|row| self.format_cell(row)));
                if categories.levels.len() <= MAX_CLASS_COUNT {
                    self.values = Values::Categorical(categories);
                }
            }
            Role::Name | Role::Ignored => {}
        }
    }

    pub fn to_column_values(&self) -> ColumnValues {
        let values = match &self.values {
            Values::Numeric(numbers) => F64Array(numbers.clone()),
            Values::Categorical(categories) => {
                categories.codes.iter().map(|code| code.map_or(f64::NAN, f64::from)).collect()
            }
        };
        let levels = self.categories().map(|categories| categories.levels.clone());
        ColumnValues { name: self.name.clone(), values, levels, ordered: false }
    }
}
