//! Rating scales that grade one word, such as "very confident", "somewhat confident" and "not confident".

/// The words before the graded word, and the degree that they express. Degree 0 is the opposite of the word.
const MODIFIERS: [(&str, usize); 18] = [
    ("not at all ", 0),
    ("not very ", 2),
    ("not so ", 2),
    ("not too ", 2),
    ("less ", 2),
    ("not ", 1),
    ("a little ", 3),
    ("slightly ", 3),
    ("somewhat ", 4),
    ("moderately ", 5),
    ("fairly ", 5),
    ("quite ", 7),
    ("very ", 8),
    ("highly ", 8),
    ("strongly ", 8),
    ("extremely ", 9),
    ("completely ", 9),
    ("", 6),
];
const NEGATING_PREFIXES: [&str; 4] = ["un", "dis", "in", "im"];
/// The position of a neutral answer. The degrees of the word lie above it, and those of its opposite below.
const NEUTRAL_POSITION: usize = 10;
/// A neutral answer stands between "slightly" and "somewhat" if the scale has no opposite.
const UNIPOLAR_NEUTRAL_DEGREE: usize = 3;

/// Returns the shortest word that has a modifier in `answers`, which must be results of `normalize_answer`.
pub fn find_graded_word(answers: &[String]) -> Option<&str> {
    let graded_answers =
        answers.iter().map(|answer| split_modifier(answer)).filter(|(modifier, _)| !modifier.is_empty());
    graded_answers.map(|(_, word)| word).min_by_key(|word| word.len())
}

/// Returns the position of `answer` on a scale of `word`. `is_bipolar` says whether the scale has its opposite too.
pub fn find_graded_position(answer: &str, word: &str, is_bipolar: bool) -> Option<usize> {
    if answer == "neutral" || answer.starts_with("neither ") {
        return Some(NEUTRAL_POSITION + if is_bipolar { 0 } else { UNIPOLAR_NEUTRAL_DEGREE });
    }
    let (modifier, rest) = split_modifier(answer);
    let &(_, degree) = MODIFIERS.iter().find(|&&(other, _)| other == modifier)?;
    if rest == word {
        Some(NEUTRAL_POSITION + degree)
    } else {
        is_opposite(answer, word).then(|| NEUTRAL_POSITION - degree)
    }
}

pub fn is_opposite(answer: &str, word: &str) -> bool {
    split_modifier(answer).1.strip_suffix(word).is_some_and(|prefix| NEGATING_PREFIXES.contains(&prefix))
}

fn split_modifier(answer: &str) -> (&str, &str) {
    MODIFIERS.iter().find_map(|&(modifier, _)| Some((modifier, answer.strip_prefix(modifier)?))).unwrap_or(("", answer))
}
