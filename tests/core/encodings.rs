//! Detecting and reporting text encodings.

use encoding_rs::*;
use proptest::prelude::*;

use super::support::*;
use crate::io::encoding::{SELECTABLE_ENCODINGS, decode_text};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::params::Options;
use crate::table::Severity;

const HUNGARIAN_TEXT: &str = "Megnevezés;18–29 éves;30–49 éves;50 év felett\nErdőgazdálkodó;1\nSzőlőművelő;2\n\
    Fűtőberendezés szerelő;3\nGépkezelő;4\nMűszerész;5\nTetőfedő;6\nKőműves;7\nSütőipari dolgozó;8\n";

fn decode_bytes(bytes: &[u8], options: &ReadOptions) -> (String, ReadReport) {
    let mut report = ReadReport::default();
    (decode_text(bytes, "test", options, &mut report).unwrap().into_owned(), report)
}

fn decode_with_locale(text: &str, encoding: &'static Encoding, locale: Option<&str>) -> (String, ReadReport) {
    decode_bytes(&encoding.encode(text).0, &ReadOptions { locale: locale.map(String::from), ..Default::default() })
}

#[test]
fn unambiguous_text_is_decoded_without_doubt() {
    for (text, encoding) in [
        ("sample,Conc (µg/L),b", WINDOWS_1252),
        ("T (°C),µm,µS/cm,m³,±SD,£", WINDOWS_1252),
        ("Größe;Länge;München", WINDOWS_1252),
        ("São Paulo;regiões;Camões;população", WINDOWS_1252),
        ("août;coût;élève;Orléans", WINDOWS_1252),
        ("Москва;население;площадь", WINDOWS_1251),
        ("東京;大阪;ソフトの表", SHIFT_JIS),
        ("北京;上海;人口数量", GBK),
    ] {
        let (decoded, report) = decode_with_locale(text, encoding, None);
        assert_eq!(decoded, text);
        assert_eq!(Vec::from_iter(report.notes.iter().map(|note| note.severity)), [Severity::Detail], "{text}");
        assert_eq!(report.resolved_options, Options::new().with("encoding", encoding.name()));
    }
}

#[test]
fn unicode_text_has_no_note() {
    let utf_16: Vec<u8> = "\u{feff}ő,b".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (bytes, expected, name) in
        [(&b"a,b"[..], "a,b", "UTF-8"), ("ő,b".as_bytes(), "ő,b", "UTF-8"), (&utf_16, "ő,b", "UTF-16BE")]
    {
        let (decoded, report) = decode_bytes(bytes, &ReadOptions::default());
        assert_eq!((&*decoded, report.notes.len()), (expected, 0));
        assert_eq!(report.resolved_options, Options::new().with("encoding", name));
    }
}

#[test]
fn ambiguous_text_has_doubt_with_alternatives() {
    for locale in [None, Some("en-US")] {
        let (decoded, report) = decode_with_locale(HUNGARIAN_TEXT, WINDOWS_1250, locale);
        assert_eq!(decoded, HUNGARIAN_TEXT);
        let note = &report.notes[0];
        assert_eq!(note.severity, Severity::Doubt);
        assert!(note.message.to_string().starts_with("Read the text as windows-1250, which gives “Erdőgazdálkodó”."));
        assert_eq!(note.actions[0].label, "“Erdõgazdálkodó” (windows-1252)");
        assert_eq!(note.actions[0].options, options!("encoding": "windows-1252"));
    }
}

#[test]
fn locale_decides_short_text() {
    for (text, locale) in [("Győr;Pécs", "hu"), ("Plzeň;Třebíč", "cs-CZ"), ("Łódź;µg", "PL")] {
        assert_eq!(decode_with_locale(text, WINDOWS_1250, Some(locale)).0, text);
    }
    let (_, report) = decode_with_locale(HUNGARIAN_TEXT, WINDOWS_1250, Some("hu-HU"));
    assert_eq!(report.notes[0].severity, Severity::Detail);
    let (_, report) = decode_with_locale("élève;crème", WINDOWS_1252, Some("hu-HU"));
    assert_eq!(report.notes[0].actions[0].label, "“élève” (windows-1252)");
}

#[test]
fn words_late_in_large_file_are_used_except_in_version_1() {
    let text = format!("év\n{}{HUNGARIAN_TEXT}", "1;2\n".repeat(51_000));
    let bytes = WINDOWS_1250.encode(&text).0;
    assert!(decode_bytes(&bytes, &ReadOptions::default()).0.ends_with(HUNGARIAN_TEXT));
    assert!(decode_bytes(&bytes, &ReadOptions { is_version_1: true, ..Default::default() }).0.contains("Kõmûves"));
}

#[test]
fn utf_8_with_corrupt_byte_stays_utf_8() {
    let (decoded, report) = decode_bytes(&[HUNGARIAN_TEXT.as_bytes(), b"\xc5"].concat(), &ReadOptions::default());
    assert_eq!(decoded, format!("{HUNGARIAN_TEXT}\u{fffd}"));
    assert_eq!(report.notes[0].severity, Severity::Notice);
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn resolved_encoding_is_selectable_and_gives_same_text(
        bytes in prop::collection::vec(b'\t'.., 0..24),
        locale in prop::option::of("hu|ja|zh-TW|ru|he|ar|.{0,4}"),
    ) {
        let (decoded, report) = decode_bytes(&bytes, &ReadOptions { locale, ..Default::default() });
        let encoding = SELECTABLE_ENCODINGS
            .iter()
            .copied()
            .find(|encoding| report.resolved_options == Options::new().with("encoding", encoding.name()));
        prop_assert!(encoding.is_some());
        prop_assert_eq!(decode_bytes(&bytes, &ReadOptions { encoding, ..Default::default() }).0, decoded);
    }
}
