//! Levels that are the words of a known sequence: a rating scale, sizes, months or weekdays.

use crate::io::infer::values::graded_words::{find_graded_position, find_graded_word, is_opposite};
use crate::io::infer::values::likert_scales::{SCALES, find_synonym_position, normalize_answer, parse_numbered_answer};

/// Sequences that label rows and are never scored. Commas separate positions, from the lowest, and bars synonyms.
const SEQUENCES: [&str; 18] = [
    "none|no|zero,very low|lowest,low|lo|lower|l,medium low|low medium|lower middle,\
     medium|med|mid|middle|moderate|intermediate|average|normal|m,medium high|upper middle,high|hi|higher|upper|h,\
     very high|highest,extreme|critical",
    "xxs,xs|extra small|very small|tiny,s|small,m|medium|med|mid|midsize,l|large|big,xl|extra large|very large|huge,\
     xxl|2xl,xxxl|3xl",
    "none|no|absent|normal|healthy|control,minimal|trace,mild|slight|light|weak,moderate|medium,moderately severe,\
     severe|marked|heavy|strong,very severe|critical|extreme",
    "bad|poor,medium|moderate,good",
    "very short,short,medium|average,long|tall,very long|very tall",
    "early,mid|middle|intermediate,late|advanced",
    "beginner|novice|basic,intermediate,advanced,expert",
    "very negative,negative,neutral,positive,very positive",
    "cold,cool,mild,warm,hot",
    "underweight,normal|normal weight|healthy,overweight,obese",
    "infant|baby,child,adolescent|teen|teenager|juvenile,young|young adult,adult,middle|middle aged,\
     old|senior|elderly|aged",
    "none|no education,primary|elementary,secondary|high school,some college,\
     tertiary|higher|college|university|bachelor|bachelors|bachelor's,master|masters|master's,phd|doctorate",
    "first|1st,second|2nd,third|3rd,fourth|4th,fifth|5th,sixth|6th,seventh|7th,eighth|8th,ninth|9th,tenth|10th",
    "january|jan,february|feb,march|mar,april|apr,may,june|jun,july|jul,august|aug,september|sep|sept,october|oct,\
     november|nov,december|dec",
    "monday|mon,tuesday|tue|tues,wednesday|wed,thursday|thu|thur|thurs,friday|fri,saturday|sat,sunday|sun",
    "spring,summer,autumn|fall,winter",
    "morning,noon|midday,afternoon,evening,night",
    "q1,q2,q3,q4",
];

/// Returns the position of each of `levels` in the first sequence that has them all.
pub fn rank_levels(levels: &[&str]) -> Option<Vec<f64>> {
    let answers: Vec<String> = levels.iter().map(|level| normalize_answer(level)).collect();
    let scores = levels.iter().map(|level| parse_numbered_answer(level).or(level.parse().ok()).map(f64::from));
    let has_numbered_answer = levels.iter().any(|level| parse_numbered_answer(level).is_some());
    (scores.collect::<Option<_>>().filter(|_| has_numbered_answer))
        .or_else(|| rank_answers(&answers))
        .or_else(|| rank_answers(&remove_shared_words(&answers)))
}

fn rank_answers(answers: &[String]) -> Option<Vec<f64>> {
    let rank_by = |find_position: &dyn Fn(&str) -> Option<usize>| {
        answers.iter().map(|answer| Some(find_position(answer)? as f64)).collect::<Option<Vec<f64>>>()
    };
    let rank_by_sequence = |sequence: &&str| {
        let positions: Vec<&str> = sequence.split(',').collect();
        rank_by(&|answer| find_synonym_position(&positions, answer))
    };
    (SCALES.iter().find_map(|scale| rank_by(&|answer| scale.find_position(answer))))
        .or_else(|| SEQUENCES.iter().find_map(rank_by_sequence))
        .or_else(|| {
            let word = find_graded_word(answers)?;
            let is_bipolar = answers.iter().any(|answer| is_opposite(answer, word));
            rank_by(&|answer| find_graded_position(answer, word, is_bipolar))
        })
}

/// Removes the words that all `answers` have, such as "risk" in "low risk" and "high risk". Single letters that remain
/// are codes ("site L", "site M"), so they are removed too.
fn remove_shared_words(answers: &[String]) -> Vec<String> {
    let is_distinctive =
        |word: &&str| word.len() > 1 && !answers.iter().all(|answer| answer.split(' ').any(|other| other == *word));
    answers.iter().map(|answer| answer.split(' ').filter(is_distinctive).collect::<Vec<_>>().join(" ")).collect()
}
