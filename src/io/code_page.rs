//! Selecting the words and the hints that chardetng is given, for text that is not valid UTF-8. All scoring is its own.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1250, WINDOWS_1252};
use indexmap::IndexSet;

/// The detector is slow, so it reads about this many bytes of distinct words.
const MAX_SAMPLE_BYTE_COUNT: usize = 200_000;
/// The number of words that are also detected one by one, to measure the support for an alternative.
const MAX_VOTING_WORD_COUNT: usize = 100;
/// An alternative is offered unless the chosen encoding has more than this many times its votes.
const DECISIVE_VOTE_RATIO: usize = 3;
const WESTERN_DOMAIN: &str = "de";
/// A top-level domain for each family of Latin code pages: Western, Central European, Turkish and Baltic.
const LATIN_DOMAINS: [&str; 4] = [WESTERN_DOMAIN, "cz", "tr", "lt"];
/// A top-level domain, and the languages that share its code pages. English is no hint, since browsers everywhere use
/// it. chardetng expects ISO-8859-2 for `hu` and `pl`, where spreadsheets use the code page of `cz`.
const LANGUAGE_DOMAINS: [(&str, &str); 14] = [
    (WESTERN_DOMAIN, "ca da de es eu fi fr gl it nb nl nn no pt sv"),
    ("cz", "bs cs hr hu pl ro sk sl"),
    ("tr", "az tr"),
    ("lt", "et lt lv"),
    ("ru", "be bg kk mk ru uk"),
    ("gr", "el"),
    ("il", "he"),
    ("sa", "ar fa ur"),
    ("vn", "vi"),
    ("th", "th"),
    ("jp", "ja"),
    ("kr", "ko"),
    ("tw", "zh-tw zh-hk zh-mo zh-hant"),
    ("cn", "zh"),
];

/// Another plausible encoding, and a word that it decodes differently.
pub struct Alternative<'a> {
    pub encoding: &'static Encoding,
    pub word: &'a [u8],
}

/// Returns the likeliest encoding of `bytes`, and its alternatives. `locale` is a language tag such as `hu-HU`.
pub fn detect_code_page<'a>(bytes: &'a [u8], locale: Option<&str>) -> (&'static Encoding, Vec<Alternative<'a>>) {
    let mut words = collect_words(bytes);
    // UTF-8 that was cut off in a character, or has a few corrupt bytes.
    if words.iter().filter(|word| str::from_utf8(word).is_err()).count() * 10 < words.len() {
        return (UTF_8, Vec::new());
    }
    words.retain(|word| !is_unit_symbol(word));
    if words.is_empty() {
        return (WINDOWS_1252, Vec::new());
    }
    let detector = run_detector(&words);
    let first_guess = guess_encoding(&detector, None);
    let latin_guesses = LATIN_DOMAINS.map(|domain| guess_encoding(&detector, Some(domain)));
    let unhinted_guess =
        latin_guesses.into_iter().fold(first_guess, |guess, candidate| compare_encodings(&words, guess, candidate));
    let hinted_guess = locale.and_then(find_domain).map(|domain| guess_encoding(&detector, Some(domain)));
    let encoding = hinted_guess.unwrap_or(unhinted_guess);

    let mut alternatives: Vec<Alternative> = Vec::new();
    let is_confirmed = hinted_guess.is_some() && select_differing_words(&words, encoding, unhinted_guess).is_empty();
    for candidate in [unhinted_guess, first_guess].into_iter().chain(latin_guesses).filter(|_| !is_confirmed) {
        let differing_words = select_differing_words(&words, encoding, candidate);
        let is_new = |other: &Alternative| !select_differing_words(&words, other.encoding, candidate).is_empty();
        if let Some(&word) = differing_words.first()
            && alternatives.iter().all(is_new)
            && ([unhinted_guess, first_guess].contains(&candidate)
                || has_support(&differing_words, encoding, candidate))
        {
            let first_word = alternatives.first().map(|first| first.word).filter(|word| differing_words.contains(word));
            alternatives.push(Alternative { encoding: candidate, word: first_word.unwrap_or(word) });
        }
    }
    (encoding, alternatives)
}

/// Returns the distinct words of `bytes` that are not ASCII.
fn collect_words(bytes: &[u8]) -> Vec<&[u8]> {
    // Digits and the bytes from `@` on can be part of a multi-byte character.
    let is_boundary = |byte: &u8| *byte < b'@' && !byte.is_ascii_digit();
    let mut words = IndexSet::new();
    let mut byte_count = 0;
    let mut remainder = bytes;
    while byte_count < MAX_SAMPLE_BYTE_COUNT {
        let (ascii, tail) = remainder.split_at(Encoding::ascii_valid_up_to(remainder));
        if tail.is_empty() {
            break;
        }
        let start = ascii.iter().rposition(is_boundary).map_or(0, |offset| offset + 1);
        let end = ascii.len() + tail.iter().position(is_boundary).unwrap_or(tail.len());
        let word = &remainder[start..end.min(start + MAX_SAMPLE_BYTE_COUNT)];
        if words.insert(word) {
            byte_count += word.len();
        }
        remainder = &remainder[end..];
    }
    words.into_iter().collect()
}

/// Returns whether the only non-ASCII byte of `word` is a symbol as in µg, °C, m², ±2 or £5 in Windows-1252. chardetng
/// scores pairs of letters and gives symbols nothing, so any encoding that makes a letter of one would win.
fn is_unit_symbol(word: &[u8]) -> bool {
    let (prefix, tail) = word.split_at(Encoding::ascii_valid_up_to(word));
    let Some((symbol, suffix)) = tail.split_first().filter(|(_, suffix)| suffix.is_ascii()) else { return false };
    let follows_letter = prefix.last().is_some_and(u8::is_ascii_alphabetic);
    let precedes_letter = suffix.first().is_some_and(u8::is_ascii_alphabetic);
    match symbol {
        0xb0 => true,
        0xb1 | 0xb5 => !follows_letter,
        0xb2 | 0xb3 => !precedes_letter && (prefix.len() < 2 || prefix.ends_with(b"m")),
        0x80 | 0xa3 => !follows_letter && !precedes_letter,
        _ => false,
    }
}

fn run_detector(words: &[&[u8]]) -> EncodingDetector {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for word in words {
        detector.feed(b" ", false);
        detector.feed(word, false);
    }
    detector.feed(b" ", true);
    detector
}

fn guess_encoding(detector: &EncodingDetector, domain: Option<&str>) -> &'static Encoding {
    detector.guess(domain.map(str::as_bytes), Utf8Detection::Deny)
}

fn find_domain(locale: &str) -> Option<&'static str> {
    let subtags = format!("{}-", locale.to_ascii_lowercase());
    let is_match = |language: &str| subtags.strip_prefix(language).is_some_and(|rest| rest.starts_with('-'));
    LANGUAGE_DOMAINS.iter().find(|(_, languages)| languages.split(' ').any(is_match)).map(|&(domain, _)| domain)
}

fn select_differing_words<'a>(
    words: &[&'a [u8]],
    first: &'static Encoding,
    second: &'static Encoding,
) -> Vec<&'a [u8]> {
    let is_different =
        |word: &&[u8]| first.decode_without_bom_handling(word).0 != second.decode_without_bom_handling(word).0;
    words.iter().copied().filter(is_different).collect()
}

/// Returns whether chardetng, given only `words`, decodes them as `encoding` does.
fn is_preferred(words: &[&[u8]], encoding: &'static Encoding) -> bool {
    select_differing_words(words, guess_encoding(&run_detector(words), None), encoding).is_empty()
}

/// Returns `candidate` if it wins on the words that the two encodings decode differently, and otherwise `guess`.
/// Letters that both share, such as é, score differently in each, and can outweigh the letters that tell them apart.
fn compare_encodings(words: &[&[u8]], guess: &'static Encoding, candidate: &'static Encoding) -> &'static Encoding {
    let differing_words = select_differing_words(words, guess, candidate);
    // Czech č and ě are the likelier è and ì in Windows-1252, so they are no evidence against Windows-1250.
    let is_comparable = !differing_words.is_empty() && guess != WINDOWS_1250;
    if is_comparable && is_preferred(&differing_words, candidate) { candidate } else { guess }
}

/// Returns whether enough of `differing_words`, each detected alone, favor `candidate` over `encoding`.
fn has_support(differing_words: &[&[u8]], encoding: &'static Encoding, candidate: &'static Encoding) -> bool {
    let count_votes = |encoding| {
        differing_words.iter().take(MAX_VOTING_WORD_COUNT).filter(|word| is_preferred(&[word], encoding)).count()
    };
    let candidate_vote_count = count_votes(candidate);
    candidate_vote_count > 0 && DECISIVE_VOTE_RATIO * candidate_vote_count >= count_votes(encoding)
}
