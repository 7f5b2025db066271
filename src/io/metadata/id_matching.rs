//! Matching two lists of ids one to one, across the spellings that programs give the same id.

use std::collections::HashMap;

use crate::base::sorting;

/// An id is searched for among at most this many of the last words of a path.
const MAX_PATH_WORD_COUNT: usize = 32;
/// An id within a longer text has at most this many words.
const MAX_ID_WORD_COUNT: usize = 8;
/// A shorter number is found only at the start of a file name, since it may be a replicate or a lane elsewhere.
const MIN_EMBEDDED_DIGIT_COUNT: usize = 4;

type Normalizer = fn(&str) -> String;
/// The normalizers of the left and the right ids, from the strictest comparison to the loosest.
const STAGES: [(Normalizer, Normalizer); 4] = [
    (fold_case, fold_case),
    (fold_case_and_zeros, fold_case_and_zeros),
    (fold_case_and_zeros, make_r_name),
    (make_r_name, fold_case_and_zeros),
];

pub struct IdMatching {
    /// For each left id, the index of its right id.
    pub right_indices: Vec<Option<usize>>,
    /// The indices of the left ids that match several right ids, or share theirs with another left id.
    pub ambiguous_indices: Vec<usize>,
}

impl IdMatching {
    /// Matches equal ids. The ids within each list must be distinct.
    pub fn match_exactly(left_ids: &[&str], right_ids: &[&str]) -> Self {
        let index_by_id: HashMap<&str, usize> = right_ids.iter().copied().zip(0..).collect();
        let right_indices = left_ids.iter().map(|id| index_by_id.get(id).copied()).collect();
        Self { right_indices, ambiguous_indices: Vec::new() }
    }

    /// Matches equal ids, and then the remaining ones by ever looser comparisons.
    pub fn match_loosely(left_ids: &[&str], right_ids: &[&str]) -> Self {
        let mut matching = Self::match_exactly(left_ids, right_ids);
        for (normalize_left, normalize_right) in STAGES {
            let (is_left_free, is_right_free) = matching.find_unmatched(right_ids.len());
            let mut groups = HashMap::<String, Vec<usize>>::new();
            for right in (0..right_ids.len()).filter(|&right| is_right_free[right]) {
                groups.entry(normalize_right(right_ids[right])).or_default().push(right);
            }
            let mut pairs = Vec::new();
            for left in (0..left_ids.len()).filter(|&left| is_left_free[left]) {
                let group = groups.get(&normalize_left(left_ids[left]));
                pairs.extend(group.into_iter().flatten().take(2).map(|&right| (left, right)));
            }
            matching.add_pairs(&pairs);
        }
        matching.add_containments(left_ids, right_ids);
        matching
    }

    pub fn count_matches(&self) -> usize {
        self.right_indices.iter().flatten().count()
    }

    /// Returns, for each left and each right id, whether it is still to be matched.
    fn find_unmatched(&self, right_count: usize) -> (Vec<bool>, Vec<bool>) {
        let mut is_left_free: Vec<bool> = self.right_indices.iter().map(Option::is_none).collect();
        self.ambiguous_indices.iter().for_each(|&left| is_left_free[left] = false);
        let mut is_right_free = vec![true; right_count];
        self.right_indices.iter().flatten().for_each(|&right| is_right_free[right] = false);
        (is_left_free, is_right_free)
    }

    /// Accepts each of `pairs` whose indices are in no other pair. The left ids of the others are ambiguous.
    fn add_pairs(&mut self, pairs: &[(usize, usize)]) {
        let mut left_counts = HashMap::<usize, usize>::new();
        let mut right_counts = HashMap::<usize, usize>::new();
        for &(left, right) in pairs {
            *left_counts.entry(left).or_default() += 1;
            *right_counts.entry(right).or_default() += 1;
        }
        for &(left, right) in pairs {
            if left_counts[&left] == 1 && right_counts[&right] == 1 {
                self.right_indices[left] = Some(right);
            } else {
                self.ambiguous_indices.push(left);
            }
        }
        self.ambiguous_indices.sort_unstable();
        self.ambiguous_indices.dedup();
    }

    /// Matches the ids of one list to the paths or longer texts in the other that contain them. That must be how most
    /// ids match: among equal names, "Sudan" is not "South Sudan".
    fn add_containments(&mut self, left_ids: &[&str], right_ids: &[&str]) {
        let match_count = self.count_matches();
        if 2 * match_count >= left_ids.len().min(right_ids.len()) {
            return;
        }
        let (is_left_free, is_right_free) = self.find_unmatched(right_ids.len());
        let forward = find_contained_ids(left_ids, right_ids);
        let backward = find_contained_ids(right_ids, left_ids).into_iter().map(|(right, left)| (left, right));
        let mut pairs: Vec<(usize, usize)> = forward.into_iter().chain(backward).collect();
        pairs.retain(|&(left, right)| is_left_free[left] && is_right_free[right]);
        pairs = sorting::sort_by_key(pairs, |&pair| pair);
        pairs.dedup();
        if pairs.len() > match_count {
            self.add_pairs(&pairs);
        }
    }
}

/// Returns the index of each of `texts` with that of each of `ids` that it contains as whole words. An id within a
/// longer id does not count, nor does one in a directory if the file name has one.
fn find_contained_ids(texts: &[&str], ids: &[&str]) -> Vec<(usize, usize)> {
    let mut indices_by_words = HashMap::<Vec<String>, Vec<usize>>::new();
    for (index, id) in ids.iter().enumerate() {
        indices_by_words.entry(split_words(id)).or_default().push(index);
    }
    let max_length = indices_by_words.keys().map(Vec::len).max().unwrap_or(0).min(MAX_ID_WORD_COUNT);
    let mut pairs = Vec::new();
    for (text_index, text) in texts.iter().enumerate() {
        let words = split_words(text);
        let file_name = text.rsplit(['/', '\\']).next().unwrap_or(text);
        let file_name_start = words.len() - split_words(file_name).len();
        let has_letter = text.contains(char::is_alphabetic);
        let mut matches = Vec::new();
        let mut covered_end = 0;
        for start in words.len().saturating_sub(MAX_PATH_WORD_COUNT)..words.len() {
            let is_short_number = |id: &[String]| matches!(id, [word] if word.len() < MIN_EMBEDDED_DIGIT_COUNT && !word.contains(char::is_alphabetic));
            let longest = (covered_end.max(start) + 1..=words.len().min(start + max_length))
                .rev()
                .filter(|&end| !is_short_number(&words[start..end]) || (start == file_name_start && has_letter))
                .find_map(|end| Some((end, indices_by_words.get(&words[start..end])?)));
            if let Some((end, indices)) = longest {
                covered_end = end;
                matches.extend(indices.iter().take(2).map(|&index| (end > file_name_start, index)));
            }
        }
        let has_match_in_file_name = matches.iter().any(|&(is_in_file_name, _)| is_in_file_name);
        matches.retain(|&(is_in_file_name, _)| is_in_file_name == has_match_in_file_name);
        pairs.extend(matches.into_iter().map(|(_, index)| (text_index, index)));
    }
    pairs
}

/// Returns the runs of letters and digits in `text`, in lower case and without leading zeros.
pub fn split_words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(fold_case_and_zeros).collect()
}

fn fold_case(id: &str) -> String {
    id.trim().to_lowercase()
}

/// Also removes the leading zeros of each number in `id`, but not those of a decimal fraction.
fn fold_case_and_zeros(id: &str) -> String {
    let mut folded = String::with_capacity(id.len());
    let lowercase = fold_case(id);
    let mut characters = lowercase.chars().peekable();
    while let Some(character) = characters.next() {
        let is_within_number =
            folded.strip_suffix('.').unwrap_or(&folded).ends_with(|last: char| last.is_ascii_digit());
        if character != '0' || is_within_number || !characters.peek().is_some_and(char::is_ascii_digit) {
            folded.push(character);
        }
    }
    folded
}

/// Returns `id` as R's `make.names` writes it, folded like `fold_case_and_zeros`.
fn make_r_name(id: &str) -> String {
    let id = id.trim();
    let has_valid_start = match id.strip_prefix('.') {
        Some(rest) => !rest.starts_with(|first: char| first.is_ascii_digit()),
        None => id.starts_with(char::is_alphabetic),
    };
    let name = id.replace(|character: char| !character.is_alphanumeric() && character != '_', ".");
    fold_case_and_zeros(&if has_valid_start { name } else { format!("X{name}") })
}
