//! Reading one leaf of a Parquet schema from all row groups, and converting its values by their logical type.

use std::sync::Arc;

use bytes::Bytes;
use half::f16;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{
    AsBytes, BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type, Int64Type,
    Int96Type,
};
use parquet::file::metadata::RowGroupMetaData;
use parquet::schema::types::ColumnDescPtr;

use crate::io::formats::fields::{MAX_EXACT_INTEGER, NANOSECONDS_PER_DAY, format_timestamp};
use crate::io::formats::parquet::pages::read_pages;

const NANOSECONDS_PER_MICROSECOND: i64 = 1000;
const NANOSECONDS_PER_MILLISECOND: i64 = 1_000_000;

pub struct LeafReader<'a> {
    pub file: &'a Arc<Bytes>,
    pub row_groups: &'a [RowGroupMetaData],
    pub index: usize,
    pub descriptor: ColumnDescPtr,
    /// Empty if the leaf is required.
    pub definition_levels: Vec<i16>,
    /// Empty unless the leaf is in a list.
    pub repetition_levels: Vec<i16>,
}

/// The values that are not null.
pub enum LeafValues {
    Numbers(Box<dyn Iterator<Item = f64>>),
    Texts(Box<dyn Iterator<Item = Option<String>>>),
    Binary,
}

impl LeafReader<'_> {
    /// Fills the levels and returns the values, or `None` if the file is corrupt.
    pub fn read_values(&mut self) -> Option<LeafValues> {
        Some(match self.descriptor.physical_type() {
            Type::BOOLEAN if self.descriptor.max_rep_level() > 0 => {
                map_to_numbers(self.decode::<BoolType>()?, f64::from)
            }
            Type::BOOLEAN => map_to_texts(self.decode::<BoolType>()?, |flag| Some(flag.to_string())),
            Type::FLOAT => map_to_numbers(self.decode::<FloatType>()?, f64::from),
            Type::DOUBLE => map_to_numbers(self.decode::<DoubleType>()?, f64::from),
            Type::INT32 => {
                let is_unsigned = self.is_unsigned();
                let widen = |integer: i32| if is_unsigned { integer.cast_unsigned().into() } else { integer.into() };
                let integers = self.decode::<Int32Type>()?.into_iter().map(widen).collect();
                self.convert_integers(integers)
            }
            Type::INT64 => {
                let integers = self.decode::<Int64Type>()?;
                self.convert_integers(integers)
            }
            Type::INT96 => map_to_texts(self.decode::<Int96Type>()?, |timestamp| {
                format_timestamp(timestamp.to_micros(), NANOSECONDS_PER_MICROSECOND)
            }),
            Type::BYTE_ARRAY => {
                let arrays = self.decode::<ByteArrayType>()?;
                self.convert_byte_arrays(arrays)
            }
            Type::FIXED_LEN_BYTE_ARRAY => {
                // The decoders panic on a length of zero.
                (self.descriptor.type_length() > 0).then_some(())?;
                let arrays = self.decode::<FixedLenByteArrayType>()?;
                self.convert_byte_arrays(arrays)
            }
        })
    }

    fn decode<T: DataType>(&mut self) -> Option<Vec<T::T>> {
        let mut values = Vec::new();
        for row_group in self.row_groups.iter().filter(|row_group| row_group.num_rows() > 0) {
            let pages = read_pages(self.file, row_group.columns().get(self.index)?)?;
            let mut reader = ColumnReaderImpl::<T>::new(self.descriptor.clone(), Box::new(pages));
            let expected_count = row_group.num_rows() as usize;
            let definition_levels = Some(&mut self.definition_levels);
            let repetition_levels = Some(&mut self.repetition_levels);
            let (row_count, ..) =
                reader.read_records(expected_count, definition_levels, repetition_levels, &mut values).ok()?;
            (row_count == expected_count).then_some(())?;
        }
        Some(values)
    }

    fn is_unsigned(&self) -> bool {
        matches!(self.descriptor.converted_type(), ConvertedType::UINT_32 | ConvertedType::UINT_64)
    }

    /// Returns the power of ten by which the stored integers are divided, if they are decimals.
    fn get_decimal_divisor(&self) -> Option<f64> {
        (self.descriptor.converted_type() == ConvertedType::DECIMAL).then(|| 10f64.powi(self.descriptor.type_scale()))
    }

    fn convert_integers(&self, integers: Vec<i64>) -> LeafValues {
        if let Some(divisor) = self.get_decimal_divisor() {
            return map_to_numbers(integers, move |integer| integer as f64 / divisor);
        }
        let logical_type = self.descriptor.logical_type_ref();
        let nanoseconds_per_tick = match (logical_type, self.descriptor.converted_type()) {
            (Some(LogicalType::Timestamp(time_type) | LogicalType::Time(time_type)), _) => Some(match time_type.unit {
                TimeUnit::MILLIS => NANOSECONDS_PER_MILLISECOND,
                TimeUnit::MICROS => NANOSECONDS_PER_MICROSECOND,
                TimeUnit::NANOS => 1,
            }),
            (_, ConvertedType::DATE) => Some(NANOSECONDS_PER_DAY),
            (_, ConvertedType::TIMESTAMP_MILLIS) => Some(NANOSECONDS_PER_MILLISECOND),
            (_, ConvertedType::TIMESTAMP_MICROS) => Some(NANOSECONDS_PER_MICROSECOND),
            _ => None,
        };
        if let Some(nanoseconds_per_tick) = nanoseconds_per_tick {
            let is_time_of_day = matches!(logical_type, Some(LogicalType::Time(_)));
            return map_to_texts(integers, move |tick_count| {
                let text = format_timestamp(tick_count, nanoseconds_per_tick)?;
                Some(if is_time_of_day { text.split_once('T')?.1.to_owned() } else { text })
            });
        }
        let is_unsigned = self.is_unsigned();
        let widen = move |integer: i64| if is_unsigned { integer.cast_unsigned().into() } else { i128::from(integer) };
        if integers.iter().any(|&integer| widen(integer).unsigned_abs() > MAX_EXACT_INTEGER.into()) {
            return map_to_texts(integers, move |integer| Some(widen(integer).to_string()));
        }
        map_to_numbers(integers, |integer| integer as f64)
    }

    fn convert_byte_arrays<T: AsBytes + 'static>(&self, arrays: Vec<T>) -> LeafValues {
        if let Some(divisor) = self.get_decimal_divisor() {
            return map_to_numbers(arrays, move |array| decode_twos_complement(array.as_bytes()) / divisor);
        }
        match self.descriptor.logical_type_ref() {
            Some(LogicalType::Float16) => map_to_numbers(arrays, |array| {
                array.as_bytes().try_into().map_or(f64::NAN, |bytes| f16::from_le_bytes(bytes).into())
            }),
            Some(LogicalType::Uuid) => map_to_texts(arrays, |array| {
                let digits = format!("{:032x}", u128::from_be_bytes(array.as_bytes().try_into().ok()?));
                Some([0..8, 8..12, 12..16, 16..20, 20..32].map(|range| &digits[range]).join("-"))
            }),
            _ if arrays.iter().all(|array| str::from_utf8(array.as_bytes()).is_ok()) => map_to_texts(arrays, |array| {
                Some(String::from_utf8_lossy(array.as_bytes()).into_owned()).filter(|text| !text.is_empty())
            }),
            _ => LeafValues::Binary,
        }
    }
}

/// Decodes a big-endian signed integer of any length.
fn decode_twos_complement(bytes: &[u8]) -> f64 {
    let sign_extension = if bytes.first().is_some_and(|byte| byte.cast_signed() < 0) { -1.0 } else { 0.0 };
    bytes.iter().fold(sign_extension, |number, &byte| 256.0 * number + f64::from(byte))
}

fn map_to_numbers<T: 'static>(values: Vec<T>, convert: impl Fn(T) -> f64 + 'static) -> LeafValues {
    LeafValues::Numbers(Box::new(values.into_iter().map(convert)))
}

fn map_to_texts<T: 'static>(values: Vec<T>, convert: impl Fn(T) -> Option<String> + 'static) -> LeafValues {
    LeafValues::Texts(Box::new(values.into_iter().map(convert)))
}
