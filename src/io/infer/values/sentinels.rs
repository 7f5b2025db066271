//! Inferring missing-value codes: numbers such as -999 that lie far outside the range of a column's other values.

use indexmap::{IndexMap, IndexSet};

use crate::base::ValueMessage;
use crate::base::format::format_exact;
use crate::io::infer::ParsedColumn;
use crate::io::infer::values::missing_codes::{create_code_action, format_column_code};
use crate::io::infer::values::value_range::ValueRange;
use crate::io::report::ReadReport;
use crate::table::{Note, Severity};

/// Distances from the other values, as multiples of their range.
const CERTAIN_DISTANCE: f64 = 3.0;
const SUSPICIOUS_DISTANCE: f64 = 1.0;
/// This distance suffices once another column has established the code.
const SUPPORTED_DISTANCE: f64 = 0.25;
/// Fill values such as 1e20 and -3.4e38 are at least this large.
const MIN_FILL_MAGNITUDE: f64 = 1e20;
const INTEGER_TYPE_LIMITS: [f64; 6] = [-32768.0, -32767.0, 32767.0, 65535.0, -2147483648.0, 2147483647.0];
/// In a wide table some column ends in 99 by chance, so a short code needs evidence in one of this many columns.
const COLUMNS_PER_EVIDENCE: usize = 100;
const MIN_OTHER_VALUE_COUNT: usize = 3;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Evidence {
    None,
    /// It is a code if another column says so.
    Compatible,
    Suspicious,
    Certain,
}

/// A possible code in one column.
struct Candidate<'a> {
    column_name: &'a str,
    /// The code itself, or the one that it accompanies: 99 for 98.
    principal_code: f64,
    /// The number of cells that hold the principal code.
    cell_count: usize,
    /// The range of the column without its possible codes.
    others: ValueRange,
}

/// Returns the `missingCodes` that are certain, and adds a doubt for the rest. `ranges` has one entry per column.
pub fn infer_missing_codes(columns: &[ParsedColumn], ranges: &[ValueRange], report: &mut ReadReport) -> Vec<String> {
    let mut candidates_by_code = IndexMap::<u64, Vec<Candidate>>::new();
    for (ParsedColumn { column, .. }, range) in columns.iter().zip(ranges) {
        let Some(values) = column.numbers() else { continue };
        let codes = list_possible_codes(range);
        if codes.is_empty() {
            continue;
        }

        let others = ValueRange::new(values.iter().filter(|value| codes.iter().all(|(code, _)| code != *value)));
        for (code, principal_code) in codes {
            if values.contains(&code) {
                let cell_count = values.iter().filter(|&&value| value == principal_code).count();
                let candidate = Candidate { column_name: &column.name, principal_code, cell_count, others };
                candidates_by_code.entry(code.to_bits()).or_default().push(candidate);
            }
        }
    }
    let mut certain_codes = Vec::new();
    let mut doubts = Vec::new();
    for (bits, candidates) in candidates_by_code {
        let code = f64::from_bits(bits);
        let text = format_exact(code);
        let (column_names, is_certain) = select_columns(code, &candidates, columns.len());
        let contains_code =
            |parsed: &&ParsedColumn| parsed.column.numbers().is_some_and(|values| values.contains(&code));
        if !is_certain {
            doubts.extend(column_names.into_iter().map(|name| (name, text.clone())));
        } else if columns.iter().filter(contains_code).count() == column_names.len() {
            certain_codes.push(text);
        } else {
            certain_codes.extend(column_names.into_iter().map(|name| format_column_code(name, &text)));
        }
    }
    if !doubts.is_empty() {
        let action = create_code_action(
            "Read as missing",
            doubts.iter().map(|(name, code)| format_column_code(name, code)).collect(),
        );
        let (names, codes): (IndexSet<&str>, IndexSet<String>) = doubts.into_iter().unzip();
        let column_names: Vec<String> = names.into_iter().map(String::from).collect();
        let message = ValueMessage::PossibleMissingCodes {
            codes: codes.into_iter().collect(),
            column_names: column_names.clone(),
        };
        report.add_note(Note::new(Severity::Doubt, message).with_columns(column_names).with_action(action));
    }
    certain_codes
}

/// Returns the columns in which `code` may stand for a missing value, and whether that is certain.
fn select_columns<'a>(code: f64, candidates: &[Candidate<'a>], column_count: usize) -> (Vec<&'a str>, bool) {
    let select = |minimum| candidates.iter().filter(move |candidate| candidate.assess(code) >= minimum);
    let is_distant = |candidate: &&Candidate| candidate.compute_distance(code) >= CERTAIN_DISTANCE;
    let distant_count = select(Evidence::Compatible).filter(is_distant).count();
    let suspicious_count = select(Evidence::Suspicious).count();
    let is_negative_nines = code < 0.0 && count_nines(code) > 0;
    let is_long = is_negative_nines && code <= -99.0 || code.abs() >= MIN_FILL_MAGNITUDE;
    if !is_long && suspicious_count.max(distant_count) * COLUMNS_PER_EVIDENCE < column_count {
        return (Vec::new(), false);
    }
    let is_certain = select(Evidence::Certain).next().is_some()
        || (count_nines(code) > 1 && distant_count > 1)
        || (is_negative_nines && suspicious_count > 1);
    let minimum = if is_certain { Evidence::Compatible } else { Evidence::Suspicious };
    (select(minimum).map(|candidate| candidate.column_name).collect(), is_certain)
}

impl Candidate<'_> {
    /// Returns the distance from `code` to the other values as a multiple of their range, or 0 if they do not vary.
    fn compute_distance(&self, code: f64) -> f64 {
        let ValueRange { min, max, count } = self.others;
        if count >= MIN_OTHER_VALUE_COUNT && max > min { (min - code).max(code - max) / (max - min) } else { 0.0 }
    }

    fn assess(&self, code: f64) -> Evidence {
        let distance = self.compute_distance(code);
        let is_only_negative = code < 0.0 && self.others.min >= 0.0;
        let is_repeated = self.cell_count > 1;
        let is_frequent = self.cell_count > 2;
        let nine_count = count_nines(self.principal_code);
        let (is_certain, is_suspicious) = if code.abs() >= MIN_FILL_MAGNITUDE {
            // Measurements on this scale vary by orders of magnitude.
            let is_distant = distance >= MIN_FILL_MAGNITUDE.sqrt();
            (is_distant, false)
        } else if code == -1.0 {
            (false, is_frequent && self.others.min > 0.0 && self.others.max > 2.0 && distance > 0.0)
        } else if code.abs() < 10.0 && nine_count < 3 {
            (
                false,
                is_frequent
                    && self.others.min >= 0.0
                    && (distance >= SUSPICIOUS_DISTANCE || (is_only_negative && distance > 0.0)),
            )
        } else if code < 0.0 && nine_count > 1 {
            let is_distant = distance >= CERTAIN_DISTANCE || (is_only_negative && distance > 0.0);
            (
                is_distant && (is_repeated || nine_count > 2),
                is_distant || (is_repeated && distance >= SUSPICIOUS_DISTANCE),
            )
        } else {
            (
                is_repeated && distance >= CERTAIN_DISTANCE && (nine_count > 1 || is_frequent),
                (is_repeated && distance >= SUSPICIOUS_DISTANCE)
                    || (is_frequent && is_only_negative && distance > 0.0)
                    || (nine_count > 2 && distance >= CERTAIN_DISTANCE),
            )
        };
        let is_outside_constant =
            self.others.min >= self.others.max && (nine_count > 2 || code.abs() >= MIN_FILL_MAGNITUDE);
        if is_certain {
            Evidence::Certain
        } else if is_suspicious {
            Evidence::Suspicious
        } else if distance >= SUPPORTED_DISTANCE || is_only_negative || is_outside_constant {
            Evidence::Compatible
        } else {
            Evidence::None
        }
    }
}

/// Returns the ends of `range` that are conventional codes, each with those that accompany it, such as 98 beside 99.
/// Each is paired with its principal code.
fn list_possible_codes(range: &ValueRange) -> Vec<(f64, f64)> {
    let mut codes = Vec::new();
    let extremes = [Some(range.min).filter(|&min| min < 0.0), Some(range.max).filter(|&max| max > 0.0)];
    for code in extremes.into_iter().flatten().filter(|code| code.is_finite()) {
        let nine_count = count_nines(code);
        let is_round_negative = code == -1.0 || (code < 0.0 && (code % 100.0 == 0.0 || code % 111.0 == 0.0));
        if nine_count > 0
            || is_round_negative
            || code.abs() >= MIN_FILL_MAGNITUDE
            || INTEGER_TYPE_LIMITS.contains(&code)
        {
            codes.push((code, code));
        }
        if nine_count > 1 && code % 9.0 == 0.0 && code.abs() < MIN_FILL_MAGNITUDE {
            let companions = [code - code.signum(), code - 2.0 * code.signum(), code / 9.0 * 8.0, code / 9.0 * 7.0];
            codes.extend(companions.map(|companion| (companion, code)));
        }
    }
    codes
}

/// Returns the number of digits of a `value` such as 9, -999 or 99.9, and 0 for any other value.
fn count_nines(value: f64) -> usize {
    if value.abs() < 9.0 {
        return 0;
    }
    let digits = value.abs().to_string().replace('.', "");
    if digits.bytes().all(|digit| digit == b'9') { digits.len() } else { 0 }
}
