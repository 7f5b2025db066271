//! Sparse matrices as text. They are recognized only to be refused, since their lines would pass for a table's rows.

use crate::base::Error;
use crate::io::formats::Format;
use crate::io::formats::structured_text::{open_text, skip_preamble};

/// A line of the LIBSVM format is recognized by this many `index:value` pairs after its label.
const MIN_PAIR_COUNT: usize = 3;
const MAX_EXAMINED_LENGTH: usize = 1000;

pub const FORMAT: Format = Format {
    matches: |bytes| bytes.starts_with(b"%%MatrixMarket") || is_libsvm(skip_preamble(bytes)),
    open: |bytes, file_name| {
        open_text(bytes, file_name, |_, file_name, _, _| {
            Err(Error::UnsupportedFileFeature {
                file: file_name.into(),
                feature: "a sparse matrix in the Matrix Market or LIBSVM format".into(),
                advice: "Save it with all its zeros, as CSV or npy.",
            })
        })
    },
};

fn is_libsvm(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_EXAMINED_LENGTH)]);
    let mut words = start.lines().next().unwrap_or("").split(' ');
    let has_label = words.next().is_some_and(|label| label.parse::<f64>().is_ok());
    let parse_index =
        |word: &str| word.split_once(':').filter(|(_, value)| value.parse::<f64>().is_ok())?.0.parse::<usize>().ok();
    let indices: Vec<usize> = words.map_while(parse_index).collect();
    has_label && indices.len() >= MIN_PAIR_COUNT && indices.is_sorted_by(|index, next_index| index < next_index)
}
