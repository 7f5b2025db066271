//! Levels that hold numbers: ranges, amounts with a unit, numbered stages, and dates.

use crate::base::number_parsing::{DecimalSeparator, parse_with_separator};
use crate::io::infer::level_order::is_listed;
use crate::io::infer::roles::{Heading, YEAR_RANGE};

/// Words in a heading or beside a number that make it a quantity or a rank, unlike "cluster", "batch" or "sample".
const ORDINAL_WORDS: &str = "age|concentration|conc|cycle|cylinder|cyl|day|decile|depth|dosage|dose|dpf|dpi|duration|\
    generation|grade|hour|hpf|hpi|income|level|minute|month|passage|phase|quality|quarter|quartile|quintile|rank|rating|\
    score|semester|severity|size|stage|star|temp|temperature|tertile|tier|time|timepoint|tp|trimester|visit|wave|week|\
    wk|year";
/// Time points, as in "D0", "D3" and "D7". Numbers that start at 1 may be those of donors or treatments instead.
const TIME_PREFIXES: &str = "d|t|w";
/// A level that precedes every amount.
const BASELINE_WORDS: &str = "baseline|control|ctrl|mock|none|normal|untreated|vehicle";
const UPPER_BOUND_WORDS: &str = "<|≤|under|below|less|fewer|up|younger";
const LOWER_BOUND_WORDS: &str = ">|≥|+|over|above|more|greater|plus|older";
const ROMAN_NUMERALS: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];
/// Each unit of time, and its length in hours.
const TIME_UNITS: [(&str, f64); 7] = [
    ("s|sec|second", 1.0 / 3600.0),
    ("min|minute", 1.0 / 60.0),
    ("h|hr|hour", 1.0),
    ("d|day", 24.0),
    ("w|wk|week", 168.0),
    ("mo|month", 730.5),
    ("y|yr|year", 8766.0),
];
const METRIC_UNITS: &str = "g|l|m|mol|hz|v|pa|gy";
const METRIC_PREFIXES: [(&str, f64); 7] =
    [("", 1.0), ("k", 1e3), ("c", 1e-2), ("m", 1e-3), ("u|µ|μ", 1e-6), ("n", 1e-9), ("p", 1e-12)];
const OTHER_UNITS: &str = "%|°|x|ppm|ppb|rpm|iu|lb|oz|ft|inch|mph|psi|db|gb";

/// The numbers of a level, and its words and signs in lower case.
struct Tokens {
    numbers: Vec<f64>,
    words: Vec<String>,
    /// The number of `words` before the first number.
    prefix_length: usize,
}

/// Returns a sort key for each of `levels`, or `None` if their numbers may be mere codes.
pub fn rank_levels(levels: &[&str], heading: &Heading) -> Option<Vec<f64>> {
    let is_baseline = |level: &str| is_listed(&level.to_lowercase(), BASELINE_WORDS);
    let tokens: Vec<Tokens> = levels.iter().filter(|level| !is_baseline(level)).map(|level| tokenize(level)).collect();
    let has_ordinal_heading = has_ordinal_word(&heading.words) && !heading.is_id();
    let mut ranks = (rank_dates(&tokens).or_else(|| rank_ranges(&tokens)).or_else(|| rank_amounts(&tokens)))
        .or_else(|| rank_stages(&tokens, has_ordinal_heading))?
        .into_iter();
    levels.iter().map(|level| if is_baseline(level) { Some(f64::MIN) } else { ranks.next() }).collect()
}

/// A hyphen is a minus sign unless it follows a letter or a digit.
fn tokenize(level: &str) -> Tokens {
    let text = level.to_lowercase();
    let mut tokens = Tokens { numbers: Vec::new(), words: Vec::new(), prefix_length: 0 };
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let measure_run = |is_member: fn(char) -> bool| rest.len() - rest.trim_start_matches(is_member).len();
        let mut length = first.len_utf8();
        if first.is_ascii_digit() {
            let digits =
                rest[..measure_run(|next| next.is_ascii_digit() || ".,".contains(next))].trim_end_matches(['.', ',']);
            // The comma of an interval such as "(10,100]" separates its ends.
            let is_interval = text.starts_with(['(', '[']);
            let digits = digits.split_once(',').filter(|_| is_interval).map_or(digits, |(start, _)| start);
            length = digits.len();
            let separators = [DecimalSeparator::Point, DecimalSeparator::Comma];
            let number = separators.into_iter().find_map(|separator| parse_with_separator(digits, separator));
            let is_negative = text[..text.len() - rest.len()].strip_suffix(['-', '−']).is_some_and(|before| {
                !before.ends_with(char::is_alphanumeric)
                    && (tokens.numbers.is_empty() || is_interval || before.ends_with("to "))
            });
            tokens.numbers.push(number.unwrap_or(f64::NAN) * if is_negative { -1.0 } else { 1.0 });
        } else if first.is_alphabetic() || "<>≤≥+%°".contains(first) {
            length = length.max(measure_run(char::is_alphabetic));
            match (&rest[..length], tokens.numbers.last_mut()) {
                ("k", Some(number)) => *number *= 1000.0,
                (word, _) => tokens.words.push(word.to_owned()),
            }
            tokens.prefix_length += usize::from(tokens.numbers.is_empty());
        }
        rest = &rest[length..];
    }
    // A number that cannot be parsed, such as "1.2.3", matches no rule.
    if tokens.numbers.iter().any(|number| number.is_nan()) {
        tokens.numbers.clear();
    }
    tokens
}

/// Like `is_listed`, and also accepts the plural.
fn is_listed_noun(word: &str, nouns: &str) -> bool {
    is_listed(word, nouns) || word.strip_suffix('s').is_some_and(|noun| noun.len() > 1 && is_listed(noun, nouns))
}

fn has_ordinal_word(words: &[String]) -> bool {
    words.iter().any(|word| is_listed_noun(word, ORDINAL_WORDS))
}

/// Ranks years, and dates that start with the year: "2021-03", "2021-03-15" or "2021 Q1".
fn rank_dates(levels: &[Tokens]) -> Option<Vec<f64>> {
    let rank_date = |level: &Tokens| {
        let (year, parts) = level.numbers.split_first()?;
        let is_date = YEAR_RANGE.contains(year)
            && parts.len() <= 2
            && parts.iter().all(|part| (1.0..=31.0).contains(part))
            && level.words.iter().all(|word| word == "q");
        is_date.then(|| year + parts.iter().zip([1e-2, 1e-4]).map(|(part, weight)| part * weight).sum::<f64>())
    };
    levels.iter().map(rank_date).collect()
}

/// Ranks intervals that do not overlap, such as "under 18", "18-24" and "65+". Single numbers may be among them.
fn rank_ranges(levels: &[Tokens]) -> Option<Vec<f64>> {
    let parse_range = |level: &Tokens| {
        let has_word = |words| level.words.iter().any(|word| is_listed(word, words));
        let has_suffix_up = level.words[level.prefix_length..].iter().any(|word| word == "up");
        let unit = level.words.iter().rev().filter(|word| word.len() > 1).find_map(|word| parse_unit(word));
        let factor = unit.map_or(1.0, |(_, factor)| factor);
        let range = match level.numbers[..] {
            [low, high] if low < high => [low, high],
            [low] if has_word(LOWER_BOUND_WORDS) || has_suffix_up => [low, f64::INFINITY],
            [high] if has_word(UPPER_BOUND_WORDS) => [f64::NEG_INFINITY, high],
            [value] => [value, value],
            _ => return None,
        };
        // Text before the numbers marks an id, such as "plate 1-2".
        let is_range_word = |word: &String| {
            [UPPER_BOUND_WORDS, LOWER_BOUND_WORDS, ORDINAL_WORDS, "than|to|from|between|aged"]
                .iter()
                .any(|words| is_listed_noun(word, words))
        };
        level.words[..level.prefix_length].iter().all(is_range_word).then(|| range.map(|end| end * factor))
    };
    let ranges: Vec<[f64; 2]> = levels.iter().map(parse_range).collect::<Option<_>>()?;
    let is_before = |first: &[f64; 2], second: &[f64; 2]| first[1] <= second[0] && first != second;
    let ranks: Vec<usize> =
        ranges.iter().map(|range| ranges.iter().filter(|other| is_before(other, range)).count()).collect();
    // The ranks are a permutation only if every two ranges are disjoint.
    let are_disjoint = (0..ranks.len()).all(|rank| ranks.contains(&rank));
    (are_disjoint && ranges.iter().any(|[low, high]| low < high))
        .then(|| ranks.iter().map(|&rank| rank as f64).collect())
}

/// Returns the base unit of `word`, and the factor that converts to it.
fn parse_unit(word: &str) -> Option<(&str, f64)> {
    let parse_metric = |unit: &'static str| {
        let prefix = word.strip_suffix(unit)?;
        METRIC_PREFIXES.iter().find(|(prefixes, _)| is_listed(prefix, prefixes)).map(|&(_, factor)| (unit, factor))
    };
    (TIME_UNITS.iter().find(|(names, _)| is_listed_noun(word, names)).map(|&(_, hours)| ("h", hours)))
        .or_else(|| METRIC_UNITS.split('|').find_map(parse_metric))
        .or_else(|| is_listed_noun(word, OTHER_UNITS).then_some((word, 1.0)))
}

/// Ranks amounts of one kind, such as "500 ug" and "1 mg", whose other words are the same. Zero needs no unit.
fn rank_amounts(levels: &[Tokens]) -> Option<Vec<f64>> {
    let mut shared_parts = None;
    let rank_amount = |index: usize| {
        let Tokens { numbers, words, prefix_length } = &levels[index];
        let [number] = numbers[..] else { return None };
        if number == 0.0 && words.is_empty() {
            return Some(0.0);
        }
        let (prefix, suffix) = words.split_at(*prefix_length);
        let (unit, factor) = parse_unit(suffix.first()?)?;
        let parts = (prefix, unit, &suffix[1..]);
        (*shared_parts.get_or_insert(parts) == parts).then_some(number * factor)
    };
    (0..levels.len()).map(rank_amount).collect()
}

/// Splits a level into its number and its other words. The number may be Roman, and a letter after it, as in "IIb",
/// adds a fraction.
fn parse_stage(level: &Tokens) -> Option<(f64, &[String])> {
    let parse_substage = |letter: &str| ["", "a", "b", "c"].iter().position(|other| *other == letter);
    let (last_word, other_words) = level.words.split_last().map_or(("", &[][..]), |(last, rest)| (last.as_str(), rest));
    match level.numbers[..] {
        [number] => Some(match parse_substage(last_word).filter(|_| level.prefix_length < level.words.len()) {
            Some(substage) => (number + substage as f64 / 10.0, other_words),
            None => (number, &level.words),
        }),
        [] => ROMAN_NUMERALS.iter().zip(1..).find_map(|(numeral, number)| {
            let substage = parse_substage(last_word.strip_prefix(numeral)?)?;
            Some((f64::from(number) + substage as f64 / 10.0, other_words))
        }),
        _ => None,
    }
}

/// Ranks levels that differ only in a number, if their words, the heading or the numbers themselves imply an order.
fn rank_stages(levels: &[Tokens], has_ordinal_heading: bool) -> Option<Vec<f64>> {
    let stages: Vec<(f64, &[String])> = levels.iter().map(parse_stage).collect::<Option<_>>()?;
    let &(_, words) = stages.first()?;
    let ranks: Vec<f64> = stages.iter().map(|&(rank, _)| rank).collect();
    let is_quantity = match words {
        [] => levels.iter().flat_map(|level| &level.numbers).any(|number| number.fract() != 0.0),
        [prefix] if is_listed(prefix, TIME_PREFIXES) => ranks.contains(&0.0),
        _ => has_ordinal_word(words),
    };
    let have_same_words = stages.iter().all(|&(_, other_words)| other_words == words);
    (have_same_words && (is_quantity || has_ordinal_heading)).then_some(ranks)
}
