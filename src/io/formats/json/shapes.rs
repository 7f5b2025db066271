//! Finding the table in a JSON document: an array of rows, an object of arrays or of objects, or one of these under a key.

use indexmap::IndexMap;

use crate::base::format::{format_column_name, make_names_unique};
use crate::base::{Error, Result, StructuredMessage};
use crate::io::cells::{Cells, DecimalPolicy, RawTable};
use crate::io::formats::Content;
use crate::io::formats::json::frame::Frame;
use crate::io::formats::json::node::{Kind, Members, Node};
use crate::io::formats::json::orientation::{Series, are_series_rows, build_frame};
use crate::io::report::ReadReport;
use crate::table::{Note, Severity};

/// The search for a table descends through at most this many keys.
const MAX_WRAPPER_DEPTH: usize = 8;
/// The keys under which the headings of an array of arrays may be.
const HEADING_KEYS: [&str; 6] = ["columns", "column_names", "feature_names", "fields", "header", "headers"];

pub struct TableFinder<'a> {
    pub file_name: &'a str,
    pub decimal_policy: DecimalPolicy,
    pub transpose: Option<bool>,
    pub report: &'a mut ReadReport,
}

impl TableFinder<'_> {
    /// Reads the table in `node`, to which the keys in `path` lead.
    pub fn read_node(&mut self, node: Node, path: &[&str]) -> Result<Content> {
        let members = match (node.parse_elements(), node.parse_members()) {
            // Some web services return an object that describes the response, and then an array of rows.
            (Some(elements), _) => match elements[..] {
                [head, body] if (head.get_kind(), body.get_kind()) == (Kind::Object, Kind::Array) => {
                    Members::from([("0".into(), head), ("1".into(), body)])
                }
                _ => {
                    self.report_path(path);
                    return self.read_rows(&elements);
                }
            },
            (_, Some(members)) if path.len() < MAX_WRAPPER_DEPTH => members,
            _ => return Err(Error::NoFeatures),
        };
        let containers = members.iter().filter(|(_, member)| member.is_container());
        let Some((largest_key, &largest)) = containers.rev().max_by_key(|(_, member)| member.0.len()) else {
            let mut frame = Frame::from_row_names(members.keys().cloned().collect());
            members.values().enumerate().try_for_each(|(row, &member)| frame.set_cell(row, "value", member))?;
            return self.convert_frame(frame);
        };
        let frame = match self.read_split_table(&members, largest)? {
            Some(frame) => Some(frame),
            None => self.read_series(&members, largest)?,
        };
        if let Some(frame) = frame {
            self.report_path(path);
            return self.convert_frame(frame);
        }
        self.report_skipped_members(&members, |key| key == largest_key);
        self.read_node(largest, &[path, &[largest_key]].concat())
    }

    /// Reads `rows`, which are objects, arrays or scalars.
    pub fn read_rows(&mut self, rows: &[Node]) -> Result<Content> {
        if rows.is_empty() {
            return Err(Error::EmptyFile { file: self.file_name.into() });
        }
        if let Some(cells) = convert_to_cells(rows)? {
            return Ok(Content::Cells(RawTable { cells, decimal_policy: self.decimal_policy, known_layout: None }));
        }
        let is_geojson = rows[0].parse_members().is_some_and(|members| {
            members.contains_key("properties") && members.get("type").is_some_and(|node| node.to_text() == "Feature")
        });
        if is_geojson {
            self.report.add_note(Note::new(Severity::Detail, StructuredMessage::GeometrySkipped));
        }
        let mut frame = Frame::new(rows.len());
        for (row, &node) in rows.iter().enumerate() {
            if is_geojson && let Some(members) = node.parse_members() {
                for (key, name) in [("id", "id"), ("properties", "")] {
                    if let Some(&member) = members.get(key).filter(|member| member.get_kind() != Kind::Null) {
                        frame.set_cell(row, name, member)?;
                    }
                }
            } else if node.parse_vector().is_some() {
                frame.set_cell(row, "Column", node)?;
            } else if let Some(elements) = node.parse_elements() {
                for (index, element) in elements.into_iter().enumerate() {
                    frame.set_cell(row, &format_column_name(index), element)?;
                }
            } else if node.get_kind() != Kind::Null {
                frame.set_cell(row, "", node)?;
            }
        }
        self.convert_frame(frame)
    }

    /// Reads an array of arrays whose headings are under another key, as in pandas' `split` orientation. Other arrays
    /// with an element per row are further columns.
    fn read_split_table<'a>(&mut self, members: &Members<'a>, largest: Node<'a>) -> Result<Option<Frame<'a>>> {
        let find_headings = |key| Some((key, members.get(key)?.parse_elements()?));
        let Some((heading_key, headings)) = HEADING_KEYS.into_iter().find_map(find_headings) else { return Ok(None) };
        let data = members.get("data").copied().unwrap_or(largest);
        let parse_row = |row: &Node<'a>| row.parse_elements().filter(|cells| cells.len() == headings.len());
        let Some(rows) = data.parse_elements().and_then(|rows| rows.iter().map(parse_row).collect::<Option<Vec<_>>>())
        else {
            return Ok(None);
        };
        let is_data = |member: &Node| std::ptr::eq(member.0, data.0);
        let other_members = members.iter().filter(|(key, member)| *key != heading_key && !is_data(member));
        let mut other_columns: IndexMap<&str, Vec<Node>> = other_members
            .filter_map(|(key, member)| {
                Some((key.as_str(), member.parse_elements().filter(|cells| cells.len() == rows.len())?))
            })
            .collect();
        self.report_skipped_members(members, |key| {
            key == heading_key || is_data(&members[key]) || other_columns.contains_key(key)
        });
        let mut frame = match other_columns.shift_remove("index") {
            Some(index) => Frame::from_row_names(index.iter().map(|name| name.to_text().into_owned()).collect()),
            None => Frame::new(rows.len()),
        };
        let heading_texts = headings.iter().map(|heading| heading.to_text().into_owned());
        let mut names: Vec<String> = heading_texts.chain(other_columns.keys().map(|&key| key.to_owned())).collect();
        make_names_unique(names.iter_mut());
        for (row, cells) in rows.into_iter().enumerate() {
            let cells = cells.into_iter().chain(other_columns.values().map(|nodes| nodes[row]));
            names.iter().zip(cells).try_for_each(|(name, node)| frame.set_cell(row, name, node))?;
        }
        Ok(Some(frame))
    }

    /// Reads the members that resemble `largest` as rows or as columns. Returns `None` if there are no others.
    fn read_series<'a>(&mut self, members: &Members<'a>, largest: Node<'a>) -> Result<Option<Frame<'a>>> {
        let Some(series) = Series::collect(members, largest) else { return Ok(None) };
        self.report_skipped_members(members, |key| series.contains_key(key));
        let are_rows = are_series_rows(&series, self.transpose.is_some(), self.report);
        build_frame(series, are_rows).map(Some)
    }

    fn convert_frame(&mut self, frame: Frame) -> Result<Content> {
        frame.into_content(self.file_name, self.decimal_policy, self.report)
    }

    fn report_path(&mut self, path: &[&str]) {
        if !path.is_empty() {
            self.report
                .add_note(Note::new(Severity::Detail, StructuredMessage::NestedTableRead { key: path.join(".") }));
        }
    }

    /// The note is shown beside the plot only if a skipped member may be a table or a column.
    fn report_skipped_members(&mut self, members: &Members, is_read: impl Fn(&str) -> bool) {
        let keys: Vec<String> = members.keys().filter(|key| !is_read(key)).cloned().collect();
        let has_data = |node: Node| {
            let elements = node.parse_elements().unwrap_or_default();
            elements.len() > 1 && elements.iter().any(|element| element.get_kind() != Kind::String)
        };
        let severity = if keys.iter().any(|key| has_data(members[key])) { Severity::Notice } else { Severity::Detail };
        if !keys.is_empty() {
            self.report.add_note(Note::new(severity, StructuredMessage::JsonKeysSkipped { keys }));
        }
    }
}

/// Returns `None` unless each of `rows` is a scalar or an array of scalars.
fn convert_to_cells(rows: &[Node]) -> Result<Option<Cells>> {
    let mut cells = Cells::default();
    for (index, &row) in rows.iter().enumerate() {
        let nodes = row.parse_elements().unwrap_or_else(|| vec![row]);
        if nodes.iter().any(|node| node.is_container()) {
            return Ok(None);
        }
        cells.push_row(index + 1, &nodes.into_iter().map(Node::to_text).collect::<Vec<_>>())?;
    }
    Ok(Some(cells))
}
