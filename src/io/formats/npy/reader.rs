//! Checking the header of an npy file, and mapping its shape and dtype to fields.

use std::borrow::Cow;

use npyz::{DType, NpyHeader, TypeChar, TypeStr};

use crate::base::{Error, Result};
use crate::io::formats::fields::{Field, FieldValues, convert_fields};
use crate::io::formats::npy::elements::{Rows, decode_text, get_number_decoder, has_inexact_integer};
use crate::io::formats::{Content, Format, FormatReader};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::Categories;
use crate::table::limits::check_shape;

const SIGNATURE: &[u8] = b"\x93NUMPY";
/// The time that parsing a header takes doubles with each level of brackets.
const MAX_HEADER_DEPTH: usize = 8;
const MAX_HEADER_BYTES: usize = 1_000_000;

pub const FORMAT: Format = Format {
    matches: |bytes| bytes.starts_with(SIGNATURE),
    open: |bytes, file_name| Ok(Box::new(NpyReader { bytes, file_name })),
};

struct NpyReader<'a> {
    bytes: Cow<'a, [u8]>,
    file_name: &'a str,
}

impl FormatReader for NpyReader<'_> {
    fn read_content(
        &mut self,
        _sheet_index: usize,
        _options: &ReadOptions,
        report: &mut ReadReport,
    ) -> Result<Content> {
        let create_error = || Error::CorruptFile { file: self.file_name.into(), kind: "npy file" };
        let (header, data) = parse_header(&self.bytes).ok_or_else(create_error)?;
        if header.uses_pickled_array() {
            return Err(Error::UnsupportedFileFeature {
                file: self.file_name.into(),
                feature: "pickled Python objects".into(),
                advice: "Convert the array with astype(float), and save it again.",
            });
        }
        let dtype = header.dtype();
        let shape: Vec<usize> = header.shape().iter().map(|&length| convert_length(length)).collect();
        let row_count = shape.first().copied().unwrap_or(1);
        let element_count = shape.iter().skip(1).fold(1, |count: usize, &length| count.saturating_mul(length));
        check_shape(row_count, element_count.saturating_mul(count_columns(&dtype)))?;
        let item_size = dtype.num_bytes().ok_or_else(create_error)?;
        if row_count == 0 || element_count == 0 || item_size == 0 {
            return Err(Error::EmptyFile { file: self.file_name.into() });
        }
        if data.len() / item_size / row_count < element_count {
            return Err(create_error());
        }
        let strides: Vec<usize> = header.strides().iter().map(|&stride| stride as usize * item_size).collect();
        let mut offsets = vec![0];
        for (&length, &stride) in shape.iter().zip(&strides).skip(1) {
            offsets = add_axis(&offsets, length, stride);
        }
        let rows = Rows { bytes: data, count: row_count, stride: strides.first().copied().unwrap_or(0) };
        let fields = self.read_fields(rows, "", &dtype, &offsets)?;
        convert_fields(fields, row_count, self.file_name, report)
    }
}

impl NpyReader<'_> {
    /// Reads the elements of `dtype` at `offsets` in each row. `name` is empty unless they are a field of a record.
    fn read_fields(&self, rows: Rows, name: &str, dtype: &DType, offsets: &[usize]) -> Result<Vec<Field>> {
        let get_size = |dtype: &DType| dtype.num_bytes().expect("it is part of a dtype whose size is known");
        match dtype {
            _ if get_size(dtype) == 0 => Ok(Vec::new()),
            DType::Plain(element_type) => self.read_scalars(rows, name, element_type, offsets),
            DType::Array(length, inner) => {
                self.read_fields(rows, name, inner, &add_axis(offsets, *length as usize, get_size(inner)))
            }
            DType::Record(members) => {
                let mut fields = Vec::new();
                let mut member_offsets = offsets.to_vec();
                for member in members {
                    // A member without a name is padding.
                    if !member.name.is_empty() {
                        let path =
                            if name.is_empty() { member.name.clone() } else { format!("{name}.{}", member.name) };
                        fields.extend(self.read_fields(rows, &path, &member.dtype, &member_offsets)?);
                    }
                    member_offsets.iter_mut().for_each(|offset| *offset += get_size(&member.dtype));
                }
                Ok(fields)
            }
        }
    }

    fn read_scalars(&self, rows: Rows, name: &str, element_type: &TypeStr, offsets: &[usize]) -> Result<Vec<Field>> {
        let size = element_type.num_bytes().expect("it is part of a dtype whose size is known");
        let create_field = |values| Field { name: name.into(), values };
        let read_texts = |offset| rows.iterate_elements(offset, size).map(|bytes| decode_text(bytes, element_type));
        let columns = match (element_type.type_char(), get_number_decoder(element_type)) {
            (TypeChar::Complex, Some(decode)) => rows.read_numbers(&add_axis(offsets, 2, size / 2), decode),
            (_, Some(decode)) => rows.read_numbers(offsets, decode),
            (TypeChar::ByteStr | TypeChar::UnicodeStr | TypeChar::DateTime, _) => {
                return Ok(offsets
                    .iter()
                    .map(|&offset| create_field(FieldValues::infer_from_texts(read_texts(offset))))
                    .collect());
            }
            _ if !name.is_empty() => return Ok(vec![create_field(FieldValues::Unreadable)]),
            _ => {
                return Err(Error::UnsupportedFileFeature {
                    file: self.file_name.into(),
                    feature: format!("the dtype “{element_type}”"),
                    advice: "Convert the array with astype(float), and save it again.",
                });
            }
        };
        Ok(match &columns[..] {
            [numbers] if has_inexact_integer(numbers, element_type) => {
                vec![create_field(FieldValues::Texts(Categories::new(read_texts(offsets[0]))))]
            }
            [_, _, ..] if !name.is_empty() => vec![create_field(FieldValues::Vector(columns))],
            _ => columns.into_iter().map(FieldValues::Numbers).map(create_field).collect(),
        })
    }
}

/// Returns the header and the data. The header's length and depth are checked first, because `npyz` trusts them.
fn parse_header(bytes: &[u8]) -> Option<(NpyHeader, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(SIGNATURE)? {
        [1, _, low, high, ref rest @ ..] => (u16::from_le_bytes([low, high]).into(), rest),
        [_, _, ref rest @ ..] => rest.split_first_chunk().map(|(length, rest)| (u32::from_le_bytes(*length), rest))?,
        _ => return None,
    };
    let (text, data) = rest.split_at_checked(length as usize).filter(|(text, _)| text.len() <= MAX_HEADER_BYTES)?;
    text.iter().try_fold(0, |depth: usize, byte| match byte {
        b'(' | b'[' | b'{' => (depth < MAX_HEADER_DEPTH).then_some(depth + 1),
        b')' | b']' | b'}' => Some(depth.saturating_sub(1)),
        _ => Some(depth),
    })?;
    let header = NpyHeader::from_reader(bytes)
        .or_else(|_| NpyHeader::from_reader(&remove_long_suffixes(&bytes[..bytes.len() - data.len()], text.len())[..]));
    Some((header.ok()?, data))
}

/// Python 2 wrote lengths such as `3L`. Replaces each such suffix in the last `text_length` bytes with a space.
fn remove_long_suffixes(header: &[u8], text_length: usize) -> Vec<u8> {
    let mut header = header.to_vec();
    for offset in header.len() - text_length..header.len() {
        if header[offset] == b'L' && header[offset - 1].is_ascii_digit() {
            header[offset] = b' ';
        }
    }
    header
}

fn convert_length(length: u64) -> usize {
    length.try_into().unwrap_or(usize::MAX)
}

fn count_columns(dtype: &DType) -> usize {
    match dtype {
        DType::Plain(element_type) => 1 + usize::from(element_type.type_char() == TypeChar::Complex),
        DType::Array(length, inner) => convert_length(*length).saturating_mul(count_columns(inner)),
        DType::Record(members) => {
            members.iter().map(|member| count_columns(&member.dtype)).fold(0, usize::saturating_add)
        }
    }
}

/// Replaces each of `offsets` with those of `length` elements that start there and are `stride` bytes apart.
fn add_axis(offsets: &[usize], length: usize, stride: usize) -> Vec<usize> {
    offsets.iter().flat_map(|offset| (0..length).map(move |index| offset + index * stride)).collect()
}
