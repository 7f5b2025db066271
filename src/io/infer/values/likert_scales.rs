//! The answers of common rating scales.

use crate::io::infer::values::missing_values::is_missing_number;

pub struct Scale {
    /// The answers at each position, from the lowest. Bars separate synonyms.
    pub positions: &'static [&'static str],
    /// Whether it has seven positions around a neutral one.
    pub is_bipolar: bool,
}

pub const SCALES: [Scale; 7] = [
    Scale {
        is_bipolar: true,
        positions: &[
            "strongly disagree|completely disagree|totally disagree|disagree strongly|stimme überhaupt nicht zu|\
             stimme gar nicht zu|trifft gar nicht zu|trifft überhaupt nicht zu|pas du tout d'accord|\
             totalmente en desacuerdo|muy en desacuerdo|discordo totalmente|fortemente in disaccordo|\
             per niente d'accordo|helemaal oneens|helemaal mee oneens|sangat tidak setuju|非常不同意",
            "disagree|moderately disagree|mostly disagree|stimme nicht zu|trifft nicht zu|pas d'accord|en desacuerdo|\
             discordo|in disaccordo|oneens|mee oneens|tidak setuju|不同意",
            "somewhat disagree|slightly disagree|disagree somewhat|tend to disagree|disagree a little|\
             stimme eher nicht zu|trifft eher nicht zu|plutôt pas d'accord|algo en desacuerdo|discordo parcialmente",
            "neutral|undecided|neither|neither agree nor disagree|neither agree or disagree|neither disagree nor agree|\
             teils teils|weder noch|neutre|ni d'accord ni pas d'accord|ni en désaccord ni d'accord|neutro|indiferente|\
             ni de acuerdo ni en desacuerdo|nem concordo nem discordo|não concordo nem discordo|neutrale|\
             né d'accordo né in disaccordo|neutraal|netral|一般|中立",
            "somewhat agree|slightly agree|agree somewhat|tend to agree|agree a little|stimme eher zu|trifft eher zu|\
             plutôt d'accord|algo de acuerdo|concordo parcialmente",
            "agree|moderately agree|mostly agree|stimme zu|trifft zu|d'accord|de acuerdo|concordo|d'accordo|eens|\
             mee eens|setuju|同意",
            "strongly agree|completely agree|totally agree|agree strongly|stimme voll zu|stimme voll und ganz zu|\
             stimme völlig zu|trifft voll zu|trifft voll und ganz zu|tout à fait d'accord|totalmente de acuerdo|\
             muy de acuerdo|concordo totalmente|fortemente d'accordo|completamente d'accordo|helemaal eens|\
             helemaal mee eens|sangat setuju|非常同意",
        ],
    },
    Scale {
        is_bipolar: true,
        positions: &[
            "very dissatisfied|extremely dissatisfied|very unsatisfied|not at all satisfied",
            "dissatisfied|unsatisfied|moderately dissatisfied|not satisfied",
            "somewhat dissatisfied|slightly dissatisfied|somewhat unsatisfied",
            "neutral|neither|neither satisfied nor dissatisfied|neither dissatisfied nor satisfied",
            "somewhat satisfied|slightly satisfied",
            "satisfied|moderately satisfied",
            "very satisfied|extremely satisfied",
        ],
    },
    Scale {
        is_bipolar: true,
        positions: &[
            "very unlikely|extremely unlikely",
            "unlikely",
            "somewhat unlikely",
            "neutral|neither likely nor unlikely",
            "somewhat likely",
            "likely",
            "very likely|extremely likely",
        ],
    },
    Scale {
        is_bipolar: false,
        positions: &[
            "never",
            "almost never|very rarely|hardly ever",
            "rarely|seldom",
            "occasionally",
            "sometimes|some of the time",
            "about half the time",
            "often|frequently|fairly often",
            "very often|very frequently|usually|most of the time",
            "almost always",
            "always|all of the time",
        ],
    },
    Scale {
        is_bipolar: false,
        positions: &[
            "never",
            "yearly|annually",
            "monthly|once a month",
            "weekly|once a week",
            "several times a week",
            "daily|every day",
        ],
    },
    Scale {
        is_bipolar: false,
        positions: &[
            "terrible",
            "very poor|very bad",
            "poor|bad",
            "below average",
            "fair",
            "average|neutral|acceptable|ok|satisfactory",
            "above average",
            "good",
            "very good",
            "excellent",
            "outstanding",
        ],
    },
    Scale {
        is_bipolar: false,
        positions: &[
            "not at all important|not important at all|very unimportant",
            "not important|unimportant",
            "not very important|not so important|somewhat unimportant",
            "slightly important",
            "neutral|neither important nor unimportant",
            "somewhat important",
            "moderately important|fairly important",
            "important",
            "very important",
            "extremely important|essential",
        ],
    },
];
const NON_ANSWERS: &str = "don't know|dont know|do not know|i don't know|not sure|unsure|no opinion|no answer|not applicable|\
    prefer not to say|prefer not to answer|refused|can't say|weiß nicht|keine angabe|ne sait pas|je ne sais pas|no sé|\
    no sabe|não sei|non so|weet niet";
/// Longer text is not an answer.
const MAX_ANSWER_LENGTH: usize = 60;

impl Scale {
    /// `answer` must be a result of `normalize_answer`.
    pub fn find_position(&self, answer: &str) -> Option<usize> {
        find_synonym_position(self.positions, answer)
    }
}

/// Returns the index of the entry of `positions` that has `answer` among its synonyms, which bars separate.
pub fn find_synonym_position(positions: &[&str], answer: &str) -> Option<usize> {
    // Statistics programs write "StronglyAgree".
    let is_match = |synonym: &str| synonym.split(' ').flat_map(str::bytes).eq(answer.split(' ').flat_map(str::bytes));
    positions.iter().position(|synonyms| synonyms.split('|').any(is_match))
}

/// Returns the words of `text` in lower case, without punctuation other than apostrophes.
pub fn normalize_answer(text: &str) -> String {
    let lowercase = text.to_lowercase().replace('’', "'");
    let words = lowercase.split(|character: char| !character.is_alphanumeric() && character != '\'');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn is_non_answer(text: &str) -> bool {
    let answer = normalize_answer(text);
    let words = answer.trim_start_matches(|character: char| character.is_ascii_digit() || character == ' ');
    is_missing_number(text) || answer.ends_with(" n a") || NON_ANSWERS.split('|').any(|non_answer| non_answer == words)
}

/// Returns the score of an answer such as "4 - Agree" or "Agree (4)".
pub fn parse_numbered_answer(text: &str) -> Option<u8> {
    if text.len() > MAX_ANSWER_LENGTH || text.starts_with('-') || text.contains("(-") {
        return None;
    }
    let answer = normalize_answer(text);
    let splits = [answer.split_once(' '), answer.rsplit_once(' ').map(|(words, number)| (number, words))];
    splits.into_iter().flatten().find_map(|(number, words)| {
        number.parse().ok().filter(|_| SCALES.iter().any(|scale| scale.find_position(words).is_some()))
    })
}
