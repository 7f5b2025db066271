//! Named columns of JSON values, and their conversion to cells or, if there are vectors, to typed columns.

use std::borrow::Cow;

use indexmap::IndexMap;

use crate::base::{Error, Result};
use crate::io::cells::{Cells, DecimalPolicy, KnownLayout, RawTable};
use crate::io::formats::Content;
use crate::io::formats::fields::{Field, FieldValues, convert_fields, report_unreadable_fields};
use crate::io::formats::json::node::{Kind, Node};
use crate::io::report::ReadReport;
use crate::table::Categories;
use crate::table::limits::check_shape;

/// Objects that are nested more deeply in a record are not flattened.
const MAX_FLATTENED_DEPTH: usize = 8;

pub struct Frame<'a> {
    row_count: usize,
    /// The key of each row, if the rows are the members of an object.
    row_names: Option<Vec<String>>,
    columns: IndexMap<String, Vec<Node<'a>>>,
}

impl<'a> Frame<'a> {
    pub fn new(row_count: usize) -> Self {
        Self { row_count, row_names: None, columns: IndexMap::new() }
    }

    pub fn from_row_names(row_names: Vec<String>) -> Self {
        Self { row_count: row_names.len(), row_names: Some(row_names), columns: IndexMap::new() }
    }

    /// Sets the cell of `row` in the column `name`. The members of an object go to columns with dotted names.
    pub fn set_cell(&mut self, row: usize, name: &str, node: Node<'a>) -> Result<()> {
        self.set_nested_cell(row, name, node, 0)
    }

    fn set_nested_cell(&mut self, row: usize, name: &str, node: Node<'a>, depth: usize) -> Result<()> {
        if depth < MAX_FLATTENED_DEPTH
            && let Some(members) = node.parse_members()
        {
            return members.into_iter().try_for_each(|(key, member)| {
                let path = if name.is_empty() { key } else { format!("{name}.{key}") };
                self.set_nested_cell(row, &path, member, depth + 1)
            });
        }
        if !self.columns.contains_key(name) {
            check_shape(self.row_count, self.columns.len() + 1)?;
            self.columns.insert(name.into(), vec![Node::NULL; self.row_count]);
        }
        self.columns[name][row] = node;
        Ok(())
    }

    pub fn into_content(
        self,
        file_name: &str,
        decimal_policy: DecimalPolicy,
        report: &mut ReadReport,
    ) -> Result<Content> {
        let mut column_count = 0;
        let mut nested_values = Vec::new();
        for nodes in self.columns.values() {
            let values = nodes.iter().any(|node| node.is_container()).then(|| parse_vectors(nodes)).transpose()?;
            column_count += values.as_ref().map_or(1, FieldValues::count_columns);
            check_shape(self.row_count, column_count)?;
            nested_values.push(values);
        }
        let has_vector = nested_values.iter().any(|values| matches!(values, Some(FieldValues::Vector(_))));
        let columns = self.columns.into_iter().zip(nested_values);
        if has_vector {
            let name_field = self.row_names.map(|names| Field {
                name: "name".into(),
                values: FieldValues::Texts(Categories::new(names.iter().map(Some))),
            });
            let fields = columns.map(|((name, nodes), values)| {
                let cells = nodes.iter().map(|node| Some(node.to_text()).filter(|text| !text.is_empty()));
                Field { name, values: values.unwrap_or_else(|| FieldValues::infer_from_texts(cells)) }
            });
            return convert_fields(name_field.into_iter().chain(fields).collect(), self.row_count, file_name, report);
        }
        let (scalar_columns, nested_columns): (Vec<_>, Vec<_>) = columns.partition(|(_, values)| values.is_none());
        report_unreadable_fields(nested_columns.into_iter().map(|((name, _), _)| name).collect(), report);
        let (names, columns): (Vec<_>, Vec<_>) = scalar_columns.into_iter().map(|(column, _)| column).unzip();
        if columns.is_empty() {
            return Err(Error::NoFeatures);
        }
        let mut cells = Cells::default();
        let name_heading = self.row_names.as_ref().map(|_| String::new());
        cells.push_row(1, &name_heading.into_iter().chain(names).collect::<Vec<_>>())?;
        for row in 0..self.row_count {
            let row_name = self.row_names.as_ref().map(|names| Cow::from(&names[row]));
            let texts = row_name.into_iter().chain(columns.iter().map(|nodes| nodes[row].to_text()));
            cells.push_row(row + 2, &texts.collect::<Vec<_>>())?;
        }
        let known_layout = Some(KnownLayout { annotation_row_count: 0, has_samples_in_columns: false });
        Ok(Content::Cells(RawTable { cells, decimal_policy, known_layout }))
    }
}

/// Returns a vector if `nodes` are numeric arrays of one length. Null or an empty array has missing values.
fn parse_vectors(nodes: &[Node]) -> Result<FieldValues> {
    let mut components = Vec::new();
    for (row, node) in nodes.iter().enumerate().filter(|(_, node)| node.get_kind() != Kind::Null) {
        let Some(vector) = node.parse_vector() else { return Ok(FieldValues::Unreadable) };
        if components.is_empty() && !vector.is_empty() {
            check_shape(nodes.len(), vector.len())?;
            components = vec![vec![f64::NAN; nodes.len()]; vector.len()];
        } else if !vector.is_empty() && vector.len() != components.len() {
            return Ok(FieldValues::Unreadable);
        }
        for (component, number) in components.iter_mut().zip(vector) {
            component[row] = number;
        }
    }
    Ok(if components.is_empty() { FieldValues::Unreadable } else { FieldValues::Vector(components) })
}
