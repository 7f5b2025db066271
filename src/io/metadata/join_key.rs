//! Finding the column of the metadata whose ids match those of the table.

use std::borrow::Cow;

use crate::io::metadata::id_matching::{IdMatching, split_words};
use crate::io::metadata::sheet::is_text_of_names;
use crate::table::{Categories, Column, Role, Table};

/// Only the first this many possible ids of each file are tried as the join key.
const MAX_METADATA_CANDIDATE_COUNT: usize = 100;
const MAX_TABLE_CANDIDATE_COUNT: usize = 8;
/// The last word of a heading under which a counter identifies the samples.
const ID_WORDS: [&str; 8] = ["id", "iid", "index", "row", "name", "sample", "subject", "patient"];

/// A column of text or integers, which may hold ids.
pub struct IdColumn<'a> {
    /// The index of the column in its table.
    pub index: usize,
    pub name: &'a str,
    pub role: Role,
    pub ids: Cow<'a, Categories>,
}

impl<'a> IdColumn<'a> {
    pub fn new(index: usize, column: &'a Column) -> Option<Self> {
        let ids = match column.categories() {
            Some(categories) => Cow::Borrowed(categories),
            None if column.numbers()?.iter().any(|value| value.fract().abs() > 0.0) => return None,
            None => Cow::Owned(Categories::new((0..column.len()).map(|row| column.format_cell(row)))),
        };
        Some(Self { index, name: &column.name, role: column.role, ids })
    }

    fn list_ids(&self) -> Vec<&str> {
        self.ids.levels.iter().map(String::as_str).collect()
    }

    /// Returns the ids that `other` lacks, or all of them if it lacks none.
    pub fn list_ids_not_in(&self, other: &Self) -> Vec<String> {
        let matching = IdMatching::match_exactly(&self.list_ids(), &other.list_ids());
        let has_all = matching.count_matches() == self.ids.levels.len();
        let ids = self.ids.levels.iter().zip(matching.right_indices);
        ids.filter(|(_, index)| has_all || index.is_none()).map(|(id, _)| id.clone()).collect()
    }

    pub fn is_mostly_distinct(&self) -> bool {
        2 * self.ids.levels.len() > self.ids.codes.iter().flatten().count()
    }

    /// Returns whether the distinct ids are consecutive integers from 0 or 1.
    pub fn is_counter(&self) -> bool {
        let first_number = usize::from(self.ids.levels.first().is_some_and(|id| id != "0"));
        self.ids.levels.iter().zip(first_number..).all(|(id, number)| *id == number.to_string())
    }

    /// Returns whether the ids only number the rows in order, which identifies no sample.
    pub fn is_row_number(&self) -> bool {
        let is_in_order = self.ids.codes.iter().zip(0..).all(|(code, row)| *code == Some(row));
        let is_generated = || matches!(self.ids.get(0), Some("Row 1" | "Column 1"));
        is_in_order && (self.is_counter() || is_generated())
    }

    fn has_heading(&self) -> bool {
        !matches!(split_words(self.name).first().map(String::as_str), None | Some("column" | "unnamed"))
    }

    pub fn has_heading_of(&self, other: &Self) -> bool {
        self.has_heading() && split_words(self.name).concat() == split_words(other.name).concat()
    }
}

/// Returns the columns of `metadata` that may hold ids.
pub fn list_metadata_ids(metadata: &Table) -> Vec<IdColumn<'_>> {
    let columns = metadata.columns.iter().enumerate().take(MAX_METADATA_CANDIDATE_COUNT);
    columns.filter_map(|(index, column)| IdColumn::new(index, column)).collect()
}

/// Returns the columns of `table` that may hold ids, the row names first. In a table without row names, a feature may
/// do so if it is the first column and `metadata` has its heading.
pub fn list_table_ids<'a>(table: &'a Table, metadata: &Table) -> Vec<IdColumn<'a>> {
    let with_role = |role| table.columns.iter().enumerate().filter(move |(_, column)| column.role == role);
    let feature = table.columns.first().filter(|column| {
        column.role == Role::Feature && !table.has_role(Role::Name) && metadata.column(&column.name).is_ok()
    });
    let feature = feature.and_then(|column| IdColumn::new(0, column)).filter(IdColumn::is_mostly_distinct);
    let others = [Role::Name, Role::Ignored, Role::Label].into_iter().flat_map(with_role);
    let others = others.filter_map(|(index, column)| IdColumn::new(index, column));
    feature.into_iter().chain(others.take(MAX_TABLE_CANDIDATE_COUNT)).collect()
}

/// A column of the metadata, matched to ids of the table.
pub struct JoinKey {
    pub table_index: usize,
    pub metadata_index: usize,
    /// The number of distinct ids that match.
    pub match_count: usize,
    /// For each id of the table, the first metadata row that has it.
    pub metadata_rows: Vec<Option<usize>>,
    /// The ids of the table that do not match one to one.
    pub ambiguous_ids: Vec<String>,
    /// The matching ids that are in several identical rows of the metadata.
    pub repeated_ids: Vec<String>,
    /// The matching ids that are in several different rows of the metadata.
    pub conflicting_ids: Vec<String>,
}

impl JoinKey {
    pub fn compute_coverage(&self) -> f64 {
        self.metadata_rows.iter().flatten().count() as f64 / self.metadata_rows.len() as f64
    }
}

/// Returns the first pair of columns with the most matching ids, if those are at least half the ids of either column.
pub fn find_join_key(table_columns: &[IdColumn], metadata: &Table) -> Option<JoinKey> {
    let metadata_columns = list_metadata_ids(metadata);
    let mut best_key: Option<JoinKey> = None;
    for is_exact in [true, false] {
        for table_column in table_columns {
            for metadata_column in &metadata_columns {
                let max_match_count = table_column.ids.levels.len().min(metadata_column.ids.levels.len());
                let best_count = best_key.as_ref().map_or(0, |key| key.match_count);
                if max_match_count > best_count
                    && let Some(key) = match_columns(table_column, metadata_column, metadata, is_exact)
                    && (key.match_count > best_count || best_key.is_none())
                {
                    best_key = Some(key);
                }
            }
        }
    }
    best_key
}

fn match_columns(
    table_column: &IdColumn,
    metadata_column: &IdColumn,
    metadata: &Table,
    is_exact: bool,
) -> Option<JoinKey> {
    let has_same_heading = table_column.has_heading_of(metadata_column);
    let is_name = table_column.role == Role::Name;
    // Classes are no ids, though they may occur within ids, as in "control_1".
    let may_be_ids = is_text_of_names(&metadata_column.ids) || has_same_heading || (is_name && is_exact);
    if !may_be_ids || !(has_same_heading || may_be_related(table_column, metadata_column)) {
        return None;
    }
    let table_ids = table_column.list_ids();
    let metadata_ids = metadata_column.list_ids();
    let match_ids = if is_exact { IdMatching::match_exactly } else { IdMatching::match_loosely };
    let matching = match_ids(&table_ids, &metadata_ids);
    let found_count = matching.count_matches() + matching.ambiguous_indices.len();
    // A few classes that happen to equal a few ids are no match either.
    let metadata_count = if metadata_column.is_mostly_distinct() { metadata_ids.len() } else { metadata.row_count() };
    if found_count == 0 || 2 * found_count < table_ids.len().min(metadata_count) {
        return None;
    }
    let mut rows_by_id = vec![Vec::new(); metadata_ids.len()];
    for (row, code) in metadata_column.ids.codes.iter().enumerate() {
        code.inspect(|&code| rows_by_id[code as usize].push(row));
    }
    let are_rows_equal = |rows: &[usize]| {
        let is_constant =
            |column: &Column| rows.iter().all(|&row| column.format_cell(row) == column.format_cell(rows[0]));
        metadata.columns.iter().all(is_constant)
    };
    let repeated_indices = matching.right_indices.iter().flatten().filter(|&&index| rows_by_id[index].len() > 1);
    let (repeated, conflicting): (Vec<usize>, Vec<usize>) =
        repeated_indices.partition(|&&index| are_rows_equal(&rows_by_id[index]));
    if !conflicting.is_empty() && !is_name && !table_column.is_mostly_distinct() {
        return None;
    }
    let find_row = |code: &Option<u32>| rows_by_id[matching.right_indices[(*code)? as usize]?].first().copied();
    let select_ids = |ids: &[&str], indices: &[usize]| indices.iter().map(|&index| ids[index].to_owned()).collect();
    Some(JoinKey {
        table_index: table_column.index,
        metadata_index: metadata_column.index,
        match_count: matching.count_matches(),
        metadata_rows: table_column.ids.codes.iter().map(find_row).collect(),
        ambiguous_ids: select_ids(&table_ids, &matching.ambiguous_indices),
        repeated_ids: select_ids(&metadata_ids, &repeated),
        conflicting_ids: select_ids(&metadata_ids, &conflicting),
    })
}

/// Returns whether equal values in two columns with different headings are evidence of the same samples. Small integers
/// are not, unless both columns are evidently ids: any counter matches any other.
fn may_be_related(table_column: &IdColumn, metadata_column: &IdColumn) -> bool {
    let is_first = metadata_column.index == 0;
    let is_table_counter = table_column.is_counter();
    if !is_table_counter && !metadata_column.is_counter() {
        // Among other columns, integers may be ages or scores.
        let is_text = || metadata_column.ids.levels.iter().any(|id| id.parse::<u8>().is_err());
        return is_first || metadata_column.role == Role::Name || is_text();
    }
    let are_row_numbers = table_column.is_row_number() && metadata_column.is_row_number();
    if table_column.role != Role::Name || (are_row_numbers && table_column.ids != metadata_column.ids) {
        return false;
    }
    let last_word = split_words(metadata_column.name).pop().unwrap_or_default();
    let has_id_heading = ID_WORDS.contains(&last_word.as_str()) || metadata_column.name.ends_with("ID");
    let are_table_ids_chosen = table_column.has_heading() || !table_column.is_row_number();
    has_id_heading || (is_first && (are_table_ids_chosen || !metadata_column.has_heading()))
}
