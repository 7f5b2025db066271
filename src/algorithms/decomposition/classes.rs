//! Class labels for the supervised methods.

use indexmap::IndexSet;

use crate::algorithms::validation::check_range;
use crate::base::{Error, Result};

/// The class of each row.
#[derive(Clone, Debug)]
pub struct Classes {
    /// Every class has at least one row.
    pub names: Vec<String>,
    /// Per row, an index into `names`, or `None` for an unlabeled row.
    pub class_indices: Vec<Option<usize>>,
}

impl Classes {
    /// Takes one label per row, and numbers the classes in order of first appearance.
    pub fn from_labels(labels: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut names = IndexSet::new();
        let class_indices = labels.into_iter().map(|label| Some(names.insert_full(label.to_string()).0)).collect();
        Self { names: names.into_iter().collect(), class_indices }
    }

    /// Checks that there are `row_count` labels and two or more classes, and that no class is empty.
    pub(crate) fn validate(&self, row_count: usize) -> Result<()> {
        if self.class_indices.len() != row_count {
            return Err(Error::LengthMismatch {
                unit: "labels",
                expected: row_count,
                actual: self.class_indices.len(),
            });
        }
        let class_count = self.names.len();
        if class_count < 2 {
            return Err(Error::OneClass);
        }
        let mut has_rows = vec![false; class_count];
        for &class in self.class_indices.iter().flatten() {
            check_range("class index", class, 0..=class_count - 1)?;
            has_rows[class] = true;
        }
        let nonempty_count = has_rows.into_iter().filter(|&has_rows| has_rows).count();
        if nonempty_count < class_count {
            return Err(Error::LengthMismatch {
                unit: "classes with rows",
                expected: class_count,
                actual: nonempty_count,
            });
        }
        Ok(())
    }
}
