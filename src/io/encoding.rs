//! Decoding a file's bytes as text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::*;

use crate::base::format::truncate_text;
use crate::base::{Error, FormatMessage, Result};
use crate::io::code_page::{Alternative, detect_code_page};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

/// Every encoding that can be detected, and Mac Roman.
pub static SELECTABLE_ENCODINGS: &[&Encoding] = &[
    UTF_8,
    UTF_16LE,
    UTF_16BE,
    WINDOWS_1250,
    WINDOWS_1251,
    WINDOWS_1252,
    WINDOWS_1253,
    WINDOWS_1254,
    WINDOWS_1255,
    WINDOWS_1256,
    WINDOWS_1257,
    WINDOWS_1258,
    WINDOWS_874,
    ISO_8859_2,
    ISO_8859_4,
    ISO_8859_5,
    ISO_8859_6,
    ISO_8859_7,
    ISO_8859_8,
    ISO_8859_13,
    KOI8_U,
    IBM866,
    MACINTOSH,
    SHIFT_JIS,
    EUC_JP,
    EUC_KR,
    GBK,
    BIG5,
];
/// For a version 1 project, the detector reads this many bytes past the first one that is not ASCII.
const VERSION_1_DETECTION_BYTE_COUNT: usize = 200_000;
/// A control character below tab within this many bytes of the start marks a file as binary.
const BINARY_CHECK_BYTE_COUNT: usize = 4096;
const MAX_SAMPLE_WORD_LENGTH: usize = 30;

/// Decodes `bytes` with `options.encoding`, which is detected if it is `None`. A byte-order mark overrides both.
pub fn decode_text<'a>(
    bytes: &'a [u8],
    file_name: &str,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Cow<'a, str>> {
    let known_encoding = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or(options.encoding)
        .or_else(|| options.is_version_1.then(|| detect_version_1_encoding(bytes)));
    let decode = |encoding: &'static Encoding| (encoding.decode(bytes).0, encoding);
    let (text, encoding) = match known_encoding {
        Some(encoding) => decode(encoding),
        None => match UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(text) => (text, UTF_8),
            None => decode(detect_encoding(bytes, options.locale.as_deref(), report)),
        },
    };
    if text.bytes().take(BINARY_CHECK_BYTE_COUNT).any(|byte| byte < b'\t') {
        return Err(Error::NotText { file: file_name.into() });
    }
    report.resolve_option("encoding", encoding.name());
    Ok(text)
}

/// Detects the encoding of `bytes`, which are not valid UTF-8, and names it in a note.
fn detect_encoding(bytes: &[u8], locale: Option<&str>, report: &mut ReadReport) -> &'static Encoding {
    let (encoding, alternatives) = detect_code_page(bytes, locale);
    let decode_word = |encoding: &'static Encoding, word: &[u8]| {
        truncate_text(&encoding.decode_without_bom_handling(word).0, MAX_SAMPLE_WORD_LENGTH)
    };
    let mut note = match alternatives.first() {
        None if encoding == UTF_8 => Note::new(Severity::Notice, FormatMessage::InvalidUtf8),
        None => Note::new(Severity::Detail, FormatMessage::EncodingDetected { encoding: encoding.name() }),
        Some(alternative) => {
            let word = decode_word(encoding, alternative.word);
            Note::new(Severity::Doubt, FormatMessage::EncodingAmbiguous { encoding: encoding.name(), word })
        }
    };
    for Alternative { encoding, word } in alternatives {
        let label = format!("“{}” ({})", decode_word(encoding, word), encoding.name());
        note = note.with_action(Action::set_option(label, "encoding", encoding.name()));
    }
    report.add_note(note);
    encoding
}

fn detect_version_1_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample_length = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + VERSION_1_DETECTION_BYTE_COUNT);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_length], sample_length == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
