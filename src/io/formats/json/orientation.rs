//! An object whose members are all arrays or all objects: deciding whether they are rows or columns.

use indexmap::{IndexMap, IndexSet};

use crate::base::format::make_numbered_names;
use crate::base::{Result, StructuredMessage};
use crate::io::formats::json::frame::Frame;
use crate::io::formats::json::node::{Kind, Members, Node};
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

/// If nothing else decides, the longer dimension is the samples. That is a doubt unless it is this many times longer.
const MIN_CLEAR_ASPECT_RATIO: usize = 3;
/// The lengths of common word and sentence embeddings.
const EMBEDDING_LENGTHS: [usize; 9] = [128, 256, 300, 384, 512, 768, 1024, 1536, 3072];

/// A row or a column.
pub struct Series<'a> {
    /// `None` for an array.
    keys: Option<Vec<String>>,
    nodes: Vec<Node<'a>>,
}

pub type SeriesMap<'a> = IndexMap<String, Series<'a>>;

impl<'a> Series<'a> {
    fn parse(node: Node<'a>) -> Option<Self> {
        let Some(members) = node.parse_members() else {
            return Some(Self { keys: None, nodes: node.parse_elements()? });
        };
        let (keys, nodes) = members.into_iter().unzip();
        Some(Self { keys: Some(keys), nodes })
    }

    /// Returns the arrays among `members` that are as long as `largest`, or the objects if most share a key with it.
    /// Returns `None` if that is only `largest`, or if `largest` is an array of records.
    pub fn collect(members: &Members<'a>, largest: Node<'a>) -> Option<SeriesMap<'a>> {
        let candidates = members.iter().filter(|(_, member)| member.get_kind() == largest.get_kind());
        candidates.clone().nth(1)?;
        let reference = Self::parse(largest)?;
        if reference.keys.is_none() && reference.nodes.first()?.get_kind() == Kind::Object {
            return None;
        }
        let mut series: SeriesMap =
            candidates.filter_map(|(key, &member)| Some((key.clone(), Self::parse(member)?))).collect();
        if let Some(reference_keys) = reference.keys {
            let reference_keys = IndexSet::<String>::from_iter(reference_keys);
            let similar_count =
                series.values().filter(|other| other.iterate_keys().any(|key| reference_keys.contains(key))).count();
            return (2 * similar_count > series.len()).then_some(series);
        }
        series.retain(|_, other| other.nodes.len() == reference.nodes.len());
        (series.len() > 1).then_some(series)
    }

    fn iterate_keys(&self) -> impl Iterator<Item = &String> {
        self.keys.iter().flatten()
    }

    fn iterate_kinds(&self) -> impl Iterator<Item = Kind> {
        self.nodes.iter().map(|node| node.get_kind()).filter(|&kind| kind != Kind::Null)
    }

    fn has_mixed_kinds(&self) -> bool {
        let mut kinds = self.iterate_kinds();
        kinds.next().is_some_and(|first_kind| kinds.any(|kind| kind != first_kind))
    }
}

/// Returns whether each of `series` is a sample. A column has values of one kind, and pandas numbers its rows.
pub fn are_series_rows(series: &SeriesMap, is_orientation_explicit: bool, report: &mut ReadReport) -> bool {
    if 2 * series.values().filter(|member| member.has_mixed_kinds()).count() > series.len() {
        return true;
    }
    let mut first_kinds = series.values().filter_map(|member| member.iterate_kinds().next());
    if first_kinds.next().is_some_and(|first_kind| first_kinds.any(|kind| kind != first_kind)) {
        return false;
    }
    let is_integer = |key: &String| key.parse::<i64>().is_ok();
    let is_array = series[0].keys.is_none();
    let has_outer_numbering = series.keys().all(is_integer);
    let has_inner_numbering = !is_array && series.values().flat_map(Series::iterate_keys).all(is_integer);
    let length = series.values().map(|member| member.nodes.len()).max().unwrap_or(0);
    let are_embeddings = is_array
        && EMBEDDING_LENGTHS.contains(&length)
        && series.values().all(|member| member.nodes.iter().any(|node| node.0.starts_with('-')));
    let (are_rows, is_clear) = if has_outer_numbering != has_inner_numbering && !is_array {
        (has_outer_numbering, true)
    } else if are_embeddings {
        (true, series.len() > length)
    } else {
        (series.len() > length, series.len().max(length) >= MIN_CLEAR_ASPECT_RATIO * series.len().min(length))
    };
    if !is_orientation_explicit {
        let message = StructuredMessage::JsonOrientation { keys: series.keys().cloned().collect(), are_rows };
        let action =
            Action::set_option(if are_rows { "They are features" } else { "They are samples" }, "transpose", true);
        report.add_note(
            Note::new(if is_clear { Severity::Detail } else { Severity::Doubt }, message).with_action(action),
        );
    }
    are_rows
}

pub fn build_frame(series: SeriesMap<'_>, are_rows: bool) -> Result<Frame<'_>> {
    let is_array = series[0].keys.is_none();
    let row_names: IndexSet<&String> =
        if are_rows { series.keys().collect() } else { series.values().flat_map(Series::iterate_keys).collect() };
    let mut frame = if is_array && !are_rows {
        Frame::new(series[0].nodes.len())
    } else {
        Frame::from_row_names(row_names.iter().map(|&name| name.clone()).collect())
    };
    let numbered_names = make_numbered_names("Column ", if is_array && are_rows { series[0].nodes.len() } else { 0 });
    for (outer_index, (outer_key, member)) in series.iter().enumerate() {
        for (inner_index, &node) in member.nodes.iter().enumerate() {
            let inner_key = member.keys.as_ref().map(|keys| &keys[inner_index]);
            if are_rows {
                frame.set_cell(outer_index, inner_key.unwrap_or_else(|| &numbered_names[inner_index]), node)?;
            } else {
                let row = inner_key.and_then(|key| row_names.get_index_of(key)).unwrap_or(inner_index);
                frame.set_cell(row, outer_key, node)?;
            }
        }
    }
    Ok(frame)
}
