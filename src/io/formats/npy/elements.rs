//! Decoding the elements of a NumPy array.

use half::f16;
use npyz::{Endianness, TimeUnits, TypeChar, TypeStr};

use crate::io::formats::fields::{MAX_EXACT_INTEGER, NANOSECONDS_PER_DAY, NANOSECONDS_PER_SECOND, format_timestamp};

/// The number of rows that are transposed at a time, so that they stay in the cache.
const BLOCK_ROW_COUNT: usize = 64;
/// NumPy's "not a time".
const MISSING_TIME: i64 = i64::MIN;

/// Decodes the number at the start of `bytes`.
pub type DecodeFn = fn(bytes: &[u8]) -> f64;

/// The data of an array, whose length has been checked against its shape.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub bytes: &'a [u8],
    pub count: usize,
    /// The distance between consecutive rows, in bytes.
    pub stride: usize,
}

impl<'a> Rows<'a> {
    /// Returns a column for each of `offsets`, which are the byte offsets of the first row's elements.
    pub fn read_numbers(self, offsets: &[usize], decode: DecodeFn) -> Vec<Vec<f64>> {
        let mut columns: Vec<Vec<f64>> = offsets.iter().map(|_| Vec::with_capacity(self.count)).collect();
        for first_row in (0..self.count).step_by(BLOCK_ROW_COUNT) {
            let block = first_row..self.count.min(first_row + BLOCK_ROW_COUNT);
            for (column, offset) in columns.iter_mut().zip(offsets) {
                column.extend(block.clone().map(|row| decode(&self.bytes[offset + row * self.stride..])));
            }
        }
        columns
    }

    /// Returns the `size` bytes at `offset` of each row.
    pub fn iterate_elements(self, offset: usize, size: usize) -> impl Iterator<Item = &'a [u8]> + Clone {
        (0..self.count).map(move |row| &self.bytes[offset + row * self.stride..][..size])
    }
}

/// Returns the decoder of a real number of `element_type`, or of one part of a complex number.
pub fn get_number_decoder(element_type: &TypeStr) -> Option<DecodeFn> {
    macro_rules! create_decoder {
        ($type:ty, $convert:expr) => {
            Some(if element_type.endianness() == Endianness::Big {
                |bytes| $convert(<$type>::from_be_bytes(take_array(bytes)))
            } else {
                |bytes| $convert(<$type>::from_le_bytes(take_array(bytes)))
            })
        };
    }
    match (element_type.type_char(), element_type.size_field()) {
        (TypeChar::Bool | TypeChar::Uint, 1) => create_decoder!(u8, f64::from),
        (TypeChar::Uint, 2) => create_decoder!(u16, f64::from),
        (TypeChar::Uint, 4) => create_decoder!(u32, f64::from),
        (TypeChar::Uint, 8) => create_decoder!(u64, |integer| integer as f64),
        (TypeChar::Int, 1) => create_decoder!(i8, f64::from),
        (TypeChar::Int, 2) => create_decoder!(i16, f64::from),
        (TypeChar::Int, 4) => create_decoder!(i32, f64::from),
        (TypeChar::Int, 8) => create_decoder!(i64, |integer| integer as f64),
        (TypeChar::TimeDelta, 8) => {
            create_decoder!(i64, |ticks| if ticks == MISSING_TIME { f64::NAN } else { ticks as f64 })
        }
        (TypeChar::Float, 2) => create_decoder!(f16, f64::from),
        (TypeChar::Float, 4) | (TypeChar::Complex, 8) => create_decoder!(f32, f64::from),
        (TypeChar::Float, 8) | (TypeChar::Complex, 16) => create_decoder!(f64, f64::from),
        _ => None,
    }
}

/// Returns whether `numbers`, which have `element_type`, include an integer that `f64` may have rounded.
pub fn has_inexact_integer(numbers: &[f64], element_type: &TypeStr) -> bool {
    matches!(element_type.type_char(), TypeChar::Int | TypeChar::Uint)
        && numbers.iter().any(|number| number.abs() >= MAX_EXACT_INTEGER as f64)
}

/// Decodes a string, a date or a 64-bit integer. Returns `None` for a missing value.
pub fn decode_text(bytes: &[u8], element_type: &TypeStr) -> Option<String> {
    let is_big_endian = element_type.endianness() == Endianness::Big;
    let decode_u32 = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    let decode_i64 = if is_big_endian { i64::from_be_bytes } else { i64::from_le_bytes };
    let text: String = match element_type.type_char() {
        TypeChar::Int => decode_i64(take_array(bytes)).to_string(),
        TypeChar::Uint => decode_i64(take_array(bytes)).cast_unsigned().to_string(),
        TypeChar::DateTime => format_date(decode_i64(take_array(bytes)), element_type.time_units()?)?,
        TypeChar::UnicodeStr => {
            let code_points = bytes.as_chunks().0.iter().map(|&chunk| decode_u32(chunk));
            code_points.map(|code_point| char::from_u32(code_point).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    Some(text.trim_end_matches('\0').to_owned()).filter(|text| !text.is_empty())
}

fn format_date(tick_count: i64, unit: TimeUnits) -> Option<String> {
    const EPOCH_YEAR: i64 = 1970;
    let nanoseconds_per_tick = match unit {
        _ if tick_count == MISSING_TIME => return None,
        TimeUnits::Year => return Some(tick_count.checked_add(EPOCH_YEAR)?.to_string()),
        TimeUnits::Month => {
            return Some(format!("{}-{:02}", EPOCH_YEAR + tick_count.div_euclid(12), tick_count.rem_euclid(12) + 1));
        }
        TimeUnits::Week => 7 * NANOSECONDS_PER_DAY,
        TimeUnits::Day => NANOSECONDS_PER_DAY,
        TimeUnits::Hour => 3600 * NANOSECONDS_PER_SECOND,
        TimeUnits::Minute => 60 * NANOSECONDS_PER_SECOND,
        TimeUnits::Second => NANOSECONDS_PER_SECOND,
        TimeUnits::Millisecond => 1_000_000,
        TimeUnits::Microsecond => 1000,
        TimeUnits::Nanosecond => 1,
        _ => return Some(format!("{tick_count} {unit}")),
    };
    format_timestamp(tick_count, nanoseconds_per_tick)
}

fn take_array<const LENGTH: usize>(bytes: &[u8]) -> [u8; LENGTH] {
    *bytes.first_chunk().expect("the data length was checked against the shape")
}
