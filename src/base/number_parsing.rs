//! Parsing numbers with either decimal separator, thousands separators, currency signs or full-width digits.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalSeparator {
    Point,
    Comma,
}

impl DecimalSeparator {
    pub fn opposite(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    fn to_char(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

/// Returns whether `text` is a number with either decimal separator.
pub fn is_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let digit_count = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // The fast path: digits, and perhaps a point and more digits.
    let is_plain = match &unsigned[digit_count..] {
        [] => true,
        [b'.', decimals @ ..] => decimals.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    (is_plain && (1..=f64::MAX_10_EXP as usize).contains(&digit_count)) || parse_number(text).is_some()
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Parses `text` with a decimal point or, if that fails, with a decimal comma.
pub fn parse_number(text: &str) -> Option<f64> {
    parse_with_separator(text, DecimalSeparator::Point).or_else(|| parse_with_separator(text, DecimalSeparator::Comma))
}

/// The fast path: parses a finite number with a decimal point and no other formatting.
#[inline]
pub fn parse_unformatted(text: impl AsRef<[u8]>) -> Option<f64> {
    fast_float2::parse(text).ok().filter(|number: &f64| number.is_finite())
}

/// Like [`parse_unformatted`], for a decimal comma. Returns `None` if `text` is longer than 32 bytes.
pub fn parse_unformatted_with_comma(text: &str) -> Option<f64> {
    let mut buffer = [0; 32];
    let converted = buffer.get_mut(..text.len())?;
    for (target, byte) in converted.iter_mut().zip(text.bytes()) {
        *target = if byte == b',' { b'.' } else { byte };
    }
    fast_float2::parse(converted).ok().filter(|number: &f64| number.is_finite())
}

/// Parses a finite number that may be formatted, such as "$1,234.50", "12 %" or "(3)", which is -3.
pub fn parse_with_separator(text: &str, separator: DecimalSeparator) -> Option<f64> {
    if separator == DecimalSeparator::Point
        && let Some(number) = parse_unformatted(text)
    {
        return Some(number);
    }
    if !has_digit(text) {
        if !text.contains(|character| matches!(character, '０'..='９')) {
            return None;
        }
        return parse_with_separator(&text.chars().map(to_half_width).collect::<String>(), separator);
    }
    let signed = text.trim_start_matches('\'').trim_matches(is_unit_or_whitespace);
    let after_minus = signed.strip_circumfix('(', ')').or_else(|| signed.strip_prefix(['-', '−', '–']));
    let unsigned = after_minus.or(signed.strip_prefix('+')).unwrap_or(signed).trim_matches(is_unit_or_whitespace);
    let magnitude = parse_magnitude(unsigned, separator)?;
    Some(if after_minus.is_some() { -magnitude } else { magnitude })
}

/// Parses an unsigned number whose integer part may be split into groups of three digits.
fn parse_magnitude(text: &str, separator: DecimalSeparator) -> Option<f64> {
    let (integer_part, fractional_part) = text.split_once(separator.to_char()).unwrap_or((text, ""));
    let is_thousands_separator = |character: char| {
        character == separator.opposite().to_char() || character.is_whitespace() || "'’".contains(character)
    };
    let mut unformatted = String::with_capacity(text.len() + 1);
    for (index, group) in integer_part.split(is_thousands_separator).enumerate() {
        if index > 0 {
            let has_three_digits = group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
            let is_first_group_valid =
                index > 1 || ((1..=3).contains(&unformatted.len()) && !unformatted.starts_with('0'));
            if !has_three_digits || !is_first_group_valid {
                return None;
            }
        }
        unformatted.push_str(group);
    }
    if !fractional_part.is_empty() {
        unformatted.push('.');
        unformatted.push_str(fractional_part);
    }
    parse_unformatted(&unformatted).filter(|_| !unformatted.starts_with(['-', '+']))
}

fn is_unit_or_whitespace(character: char) -> bool {
    character.is_whitespace() || "%$€£¥".contains(character)
}

/// Maps the full-width forms that East Asian keyboards type to ASCII.
fn to_half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from(b'!' + (character as u32 - '！' as u32) as u8),
        _ => character,
    }
}
