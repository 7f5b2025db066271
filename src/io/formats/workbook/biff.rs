//! What calamine does not expose of an xls file's BIFF records: number formats, and hidden rows and columns.
//! The record layouts are those of the [MS-XLS] specification.

use std::collections::HashMap;

use super::cell_value::FormatKind;
use super::worksheet::SheetStructure;

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000a;
const FILE_PASS: u16 = 0x002f;
const COLUMN_INFO: u16 = 0x007d;
const BOUND_SHEET: u16 = 0x0085;
const MULTIPLE_RK: u16 = 0x00bd;
const XF: u16 = 0x00e0;
const MERGED_CELLS: u16 = 0x00e5;
const NUMBER: u16 = 0x0203;
const ROW: u16 = 0x0208;
const RK: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
const BOF: u16 = 0x0809;
const BIFF8_VERSION: u16 = 0x0600;
const HIDDEN_ROW_FLAG: u16 = 0x20;
const HIDDEN_COLUMN_FLAG: u16 = 0x01;
/// The size of a range in a `MERGED_CELLS` record, which starts with their count.
const RANGE_BYTE_COUNT: usize = 8;
/// The size of a format index and a number in a `MULTIPLE_RK` record.
const RK_ITEM_BYTE_COUNT: usize = 6;

/// The records that precede the sheets.
#[derive(Default)]
pub struct Globals {
    pub is_encrypted: bool,
    sheet_offsets: Vec<usize>,
    /// By the index of the cell format (XF).
    format_kinds: Vec<FormatKind>,
}

#[derive(Default)]
pub struct SheetRecords {
    pub structure: SheetStructure,
    /// By row and column, for the numbers whose kind is not `Other`.
    pub format_kinds: HashMap<(u32, u32), FormatKind>,
}

impl Globals {
    pub fn parse(stream: &[u8]) -> Self {
        let mut globals = Self::default();
        let mut custom_kinds = HashMap::new();
        let mut format_ids = Vec::new();
        let mut is_biff8 = true;
        for (record_type, data) in iterate_substream(stream) {
            match record_type {
                BOF => is_biff8 = read_u16(data, 0) == Some(BIFF8_VERSION),
                FILE_PASS => globals.is_encrypted = true,
                BOUND_SHEET => {
                    globals.sheet_offsets.extend(data.first_chunk().map(|&bytes| u32::from_le_bytes(bytes) as usize))
                }
                XF => format_ids.push(read_u16(data, 2)),
                FORMAT => {
                    // The code follows its id, its length and, in BIFF8, a flag for UTF-16. Only ASCII matters.
                    let code_bytes = data.get(if is_biff8 { 5 } else { 3 }..).unwrap_or_default();
                    let step = if is_biff8 && data.get(4) == Some(&1) { 2 } else { 1 };
                    let decode_unit = |unit: &[u8]| if unit[1..] > [0][..] { ' ' } else { char::from(unit[0]) };
                    let code: String = code_bytes.chunks(step).map(decode_unit).collect();
                    custom_kinds.insert(read_u16(data, 0), FormatKind::from_code(&code));
                }
                _ => {}
            }
        }
        let get_kind =
            |id: &Option<u16>| custom_kinds.get(id).copied().or(id.map(get_builtin_kind)).unwrap_or_default();
        globals.format_kinds = format_ids.iter().map(get_kind).collect();
        globals
    }

    /// Returns whether a sheet has a `MERGED_CELLS` record that is shorter than it declares, on which calamine panics.
    pub fn has_truncated_record(&self, stream: &[u8]) -> bool {
        let mut records =
            self.sheet_offsets.iter().filter_map(|&offset| stream.get(offset..)).flat_map(iterate_substream);
        records.any(|(record_type, data)| {
            record_type == MERGED_CELLS
                && read_u16(data, 0).is_none_or(|count| data.len() < 2 + usize::from(count) * RANGE_BYTE_COUNT)
        })
    }

    pub fn parse_sheet(&self, stream: &[u8], sheet_index: usize) -> SheetRecords {
        let mut records = SheetRecords::default();
        let substream = self.sheet_offsets.get(sheet_index).and_then(|&offset| stream.get(offset..));
        for (record_type, data) in iterate_substream(substream.unwrap_or_default()) {
            let (Some(first), Some(second)) = (read_u16(data, 0), read_u16(data, 2)) else { continue };
            let first = u32::from(first);
            let second = u32::from(second);
            let has_flag = |offset, flag: u16| read_u16(data, offset).is_some_and(|flags| flags & flag != 0);
            match record_type {
                ROW if has_flag(12, HIDDEN_ROW_FLAG) => records.structure.hidden_rows.push(first..=first),
                COLUMN_INFO if has_flag(8, HIDDEN_COLUMN_FLAG) => records.structure.hidden_columns.push(first..=second),
                NUMBER | RK | FORMULA | MULTIPLE_RK => {
                    let cell_count = if record_type == MULTIPLE_RK { (data.len() - 4) / RK_ITEM_BYTE_COUNT } else { 1 };
                    for index in 0..cell_count {
                        let xf_index = read_u16(data, 4 + index * RK_ITEM_BYTE_COUNT);
                        let kind = xf_index.and_then(|xf_index| self.format_kinds.get(usize::from(xf_index)));
                        if let Some(&kind) = kind.filter(|&&kind| kind != FormatKind::Other) {
                            records.format_kinds.insert((first, second + index as u32), kind);
                        }
                    }
                }
                _ => {}
            }
        }
        records
    }
}

fn get_builtin_kind(format_id: u16) -> FormatKind {
    match format_id {
        9 | 10 => FormatKind::Percentage,
        18..=21 => FormatKind::Time,
        45 | 47 => FormatKind::Duration,
        _ => FormatKind::Other,
    }
}

/// Returns the type and data of each record up to the substream's `EOF`, except those of embedded charts.
fn iterate_substream(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let record_type = read_u16(stream, 0)?;
            let (record, remainder) = stream.split_at_checked(4 + usize::from(read_u16(stream, 2)?))?;
            stream = remainder;
            match record_type {
                EOF if depth <= 1 => return None,
                EOF => depth -= 1,
                BOF => depth += 1,
                _ => {}
            }
            if depth <= 1 {
                return Some((record_type, &record[4..]));
            }
        }
    })
}

fn read_u16(bytes: &[u8], offset: usize) -> Option<u16> {
    bytes.get(offset..)?.first_chunk().copied().map(u16::from_le_bytes)
}
