//! The spellings of a missing value, in any letter case.

const MISSING_IN_ANY_COLUMN: [&str; 8] = ["", "na", "n/a", "#n/a", "nan", "null", "<na>", "?"];
/// In a text column, these can be categories.
const MISSING_IN_NUMERIC_COLUMN: [&str; 20] = [
    ".", "..", "...", "-", "--", "–", "—", "none", "missing", "unknown", "nd", "n.d.", "n.a.", "\\n", "#div/0!",
    "#value!", "#num!", "#ref!", "#null!", "#nv",
];

/// These two lists omit dots and spaces.
const DETECTION_LIMIT_NAMES: [&str; 11] = ["lod", "loq", "lloq", "llod", "dl", "mdl", "rl", "ld", "lq", "bg", "nwg"];
const BELOW_DETECTION: [&str; 10] = ["nd", "bd", "bdl", "bld", "blq", "bql", "blod", "bloq", "notdetected", "belowlod"];

/// Returns whether `cell` is a missing value in a text column.
pub fn is_missing_text(cell: &str) -> bool {
    MISSING_IN_ANY_COLUMN.iter().any(|spelling| spelling.eq_ignore_ascii_case(cell))
}

/// Returns whether `cell` is a missing value in a numeric column.
pub fn is_missing_number(cell: &str) -> bool {
    is_missing_text(cell) || MISSING_IN_NUMERIC_COLUMN.iter().any(|spelling| spelling.eq_ignore_ascii_case(cell))
}

/// Returns whether `cell` says that a value is below the detection limit, without giving the limit.
pub fn is_below_detection(cell: &str) -> bool {
    let matches = |text: &str, spellings: &[&str]| {
        let letters = || text.bytes().filter(|byte| !b". ".contains(byte)).map(|byte| byte.to_ascii_lowercase());
        spellings.iter().any(|spelling| letters().eq(spelling.bytes()))
    };
    match cell.strip_prefix('<') {
        Some(limit_name) => matches(limit_name, &DETECTION_LIMIT_NAMES),
        None => matches(cell, &BELOW_DETECTION),
    }
}
