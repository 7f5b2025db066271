//! Reading text columns, and normalizing their levels.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::io::infer::roles::Heading;
use crate::io::infer::values::missing_values::is_missing_text;
use crate::table::{Categories, Column, Role};

/// The codes of regions beside which NA is North America.
const REGION_CODES: [&str; 13] =
    ["EU", "AS", "AF", "SA", "OC", "AN", "EUR", "APAC", "EMEA", "LATAM", "ROW", "JP", "EUW"];
const REGION_WORDS: [&str; 7] = ["country", "continent", "region", "iso", "iso2", "iso2c", "element"];
/// Beside this many distinct two-letter codes, NA is Namibia.
const MIN_COUNTRY_CODE_COUNT: usize = 8;
/// Beside fewer, it is if all of them are among these.
const COMMON_COUNTRY_CODES: &str = "AO AR AT AU BE BR BW CA CH CN CZ DE DK EG ES FI FR GB GH GR HU IE IN IT KE KR LS MW MX MZ \
    NG NL NO NZ PL PT RU SE SZ TR TZ UG UK US ZA ZM ZW";
const MAX_CODE_LENGTH: usize = 5;

pub fn parse_text_column(name: &str, cells: &[&str]) -> Column {
    let is_na_a_level = cells.contains(&"NA") && is_na_a_code(name, cells);
    let is_level = |cell: &str| !is_missing_text(cell) || (is_na_a_level && cell == "NA");
    Column::new_categorical(name, Role::Label, cells.iter().map(|&cell| is_level(cell).then_some(cell)))
}

/// Returns whether `column` has short upper-case codes, among which its `cells` of NA were read as missing.
pub fn has_ambiguous_na(column: &Column, cells: &[&str]) -> bool {
    column.categories().is_some_and(|categories| {
        categories.levels.iter().all(|level| is_uppercase_code(level) && level != "NA") && cells.contains(&"NA")
    })
}

fn is_na_a_code(name: &str, cells: &[&str]) -> bool {
    if !cells.iter().all(|cell| cell.is_empty() || is_uppercase_code(cell)) {
        return false;
    }
    let codes = Categories::new(cells.iter().map(|&cell| (!is_missing_text(cell)).then_some(cell))).levels;
    let have_two_letters = codes.iter().all(|code| code.len() == 2);
    codes.iter().any(|code| REGION_CODES.contains(&code.as_str()))
        || (have_two_letters && codes.len() >= MIN_COUNTRY_CODE_COUNT)
        || (have_two_letters && Heading::new(Some(name)).contains(&REGION_WORDS))
        || (have_two_letters
            && codes.len() > 1
            && codes.iter().all(|code| COMMON_COUNTRY_CODES.contains(code.as_str())))
}

fn is_uppercase_code(cell: &str) -> bool {
    (2..=MAX_CODE_LENGTH).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Converts the levels to NFC with single spaces. Returns whether that merged any of them.
pub fn normalize_levels(categories: &mut Categories) -> bool {
    if categories.levels.iter().all(|level| is_normalized(level)) {
        return false;
    }
    let level_count = categories.levels.len();
    *categories = map_levels(categories, |level| {
        Some(level.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect::<String>().into())
    });
    categories.levels.len() < level_count
}

fn is_normalized(level: &str) -> bool {
    // Fast path: printable ASCII without a space.
    level.bytes().all(|byte| byte.is_ascii_graphic())
        || (level.split(' ').all(|word| !word.is_empty() && !word.contains(char::is_whitespace)) && is_nfc(level))
}

/// Replaces each level by the result of `convert`, in which `None` is a missing value.
pub fn map_levels(categories: &Categories, convert: impl Fn(&str) -> Option<Cow<str>>) -> Categories {
    let levels: Vec<_> = categories.levels.iter().map(|level| convert(level)).collect();
    Categories::new(categories.codes.iter().map(|&code| levels[code? as usize].as_deref()))
}
