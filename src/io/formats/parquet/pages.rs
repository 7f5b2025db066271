//! Reading and decompressing the pages of a column chunk. The `parquet` crate's Zstandard codec needs a C compiler,
//! and its codecs allocate the size that a page declares, so it is made to return the pages as they are stored.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use parquet::basic::{CompressionCodec, Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use ruzstd::decoding::StreamingDecoder;

use crate::io::limits::MAX_FILE_BYTES;

pub const SUPPORTED_CODECS: [CompressionCodec; 4] =
    [CompressionCodec::UNCOMPRESSED, CompressionCodec::SNAPPY, CompressionCodec::GZIP, CompressionCodec::ZSTD];
/// Snappy's densest instruction copies 64 bytes and takes 3.
const MAX_SNAPPY_RATIO: usize = 22;

/// The decompressed pages of a column chunk.
pub struct PageQueue(VecDeque<Page>);

/// Returns the pages of `chunk`, or `None` if they are corrupt or have more values than `chunk` declares.
pub fn read_pages(file: &Arc<Bytes>, chunk: &ColumnChunkMetaData) -> Option<PageQueue> {
    if chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset()) < 0 || chunk.compressed_size() < 0 {
        return None;
    }
    let stored_chunk =
        chunk.clone().into_builder().set_compression_codec(CompressionCodec::UNCOMPRESSED).build().ok()?;
    let mut remaining_byte_count = MAX_FILE_BYTES as usize;
    let mut remaining_value_count = u64::try_from(chunk.num_values()).ok()?;
    let mut pages = VecDeque::new();
    for page in SerializedPageReader::new(file.clone(), &stored_chunk, 0, None).ok()? {
        let mut page = decompress_page(page.ok()?, chunk.compression_codec(), remaining_byte_count)?;
        remaining_byte_count = remaining_byte_count.checked_sub(page.buffer().len())?;
        if page.is_data_page() {
            remaining_value_count = remaining_value_count.checked_sub(page.num_values().into())?;
        }
        if chunk.column_type() == Type::BYTE_ARRAY && (page.is_dictionary_page() || page.encoding() == Encoding::PLAIN)
        {
            terminate_byte_arrays(&mut page)?;
        }
        // The decoders panic without a dictionary, and allocate the number of entries that one declares.
        let is_valid = match page.encoding() {
            _ if page.is_dictionary_page() => page.num_values() as usize <= page.buffer().len(),
            Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY => {
                pages.front().is_some_and(Page::is_dictionary_page)
            }
            _ => true,
        };
        pages.push_back(is_valid.then_some(page)?);
    }
    Some(PageQueue(pages))
}

/// Returns the buffer of `page`, the length of the levels that a version 2 page stores uncompressed at its start, and
/// whether the chunk's codec applies to the rest.
fn get_buffer(page: &mut Page) -> Option<(&mut Bytes, u32, bool)> {
    Some(match page {
        Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0, true),
        Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, is_compressed, .. } => {
            (buf, def_levels_byte_len.checked_add(*rep_levels_byte_len)?, *is_compressed)
        }
    })
}

/// The decoder of plain byte arrays panics if a page ends where it expects a length. This checks the lengths, which
/// also precede the levels of a version 1 page, and appends one that makes the decoder return an error instead.
fn terminate_byte_arrays(page: &mut Page) -> Option<()> {
    let (buffer, level_byte_count, _) = get_buffer(page)?;
    let mut rest = buffer.get(level_byte_count as usize..)?;
    while !rest.is_empty() {
        let (length, tail) = rest.split_first_chunk()?;
        rest = tail.get(u32::from_le_bytes(*length) as usize..)?;
    }
    *buffer = [&buffer[..], &1u32.to_le_bytes()].concat().into();
    Some(())
}

fn decompress_page(mut page: Page, codec: CompressionCodec, max_byte_count: usize) -> Option<Page> {
    let (buffer, level_byte_count, is_compressed) = get_buffer(&mut page)?;
    let (levels, input) = buffer.split_at_checked(level_byte_count as usize)?;
    if !is_compressed || input.is_empty() || codec == CompressionCodec::UNCOMPRESSED {
        return Some(page);
    }
    let mut output = levels.to_vec();
    let read_limit = max_byte_count as u64 + 1;
    match codec {
        CompressionCodec::SNAPPY => {
            let length = snap::raw::decompress_len(input).ok()?;
            (length <= max_byte_count && length / MAX_SNAPPY_RATIO <= input.len()).then_some(())?;
            output.resize(levels.len() + length, 0);
            snap::raw::Decoder::new().decompress(input, &mut output[levels.len()..]).ok()?
        }
        CompressionCodec::GZIP => MultiGzDecoder::new(input).take(read_limit).read_to_end(&mut output).ok()?,
        CompressionCodec::ZSTD => StreamingDecoder::new(input).ok()?.take(read_limit).read_to_end(&mut output).ok()?,
        _ => return None,
    };
    *buffer = output.into();
    Some(page)
}

impl Iterator for PageQueue {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.0.pop_front().map(Ok)
    }
}

impl PageReader for PageQueue {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        Ok(self.0.pop_front())
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        Ok(self.0.front().map(|page| PageMetadata {
            num_rows: None,
            num_levels: Some(page.num_values() as usize),
            is_dict: page.is_dictionary_page(),
        }))
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.pop_front();
        Ok(())
    }
}
