//! Short generated documents on three topics.

use crate::base::random::Random;
use crate::io::datasets::dataset::{Dataset, OTHER_GROUP};
use crate::table::{Column, Role, Table};

/// Each word list is separated by spaces, with the most frequent word first.
struct Topic {
    name: &'static str,
    nouns: &'static str,
    verbs: &'static str,
}

const TOPICS: [Topic; 3] = [
    Topic {
        name: "space",
        nouns: "planet star orbit telescope moon rocket comet galaxy probe crater nebula eclipse",
        verbs: "circles observes launches tracks outshines",
    },
    Topic {
        name: "cooking",
        nouns: "oven sauce butter flour pan onion garlic dough soup recipe salt pepper",
        verbs: "warms flavours thickens browns softens",
    },
    Topic {
        name: "football",
        nouns: "goal team striker match keeper ball referee coach league penalty pitch crowd",
        verbs: "beats passes tackles cheers defends",
    },
];
const SHARED_NOUNS: &str = "day time week year place report";
const SHARED_ADJECTIVES: &str = "new good first old small late";
const SENTENCES_PER_DOCUMENT: usize = 3;

pub const DOCUMENTS: Dataset = Dataset {
    id: "documents",
    name: "Documents",
    group: OTHER_GROUP,
    description: "Short texts generated at random from three topics' word lists. They are not real writing.",
    build: |parser| {
        let row_count =
            parser.add_integer(("size", "Texts"), 10..=100_000, 300).help("How many texts are generated.").value();
        let mut random = Random::new(parser.add_seed().value() as u64);
        let get_topic = |row: usize| &TOPICS[row * TOPICS.len() / row_count];
        let documents: Vec<String> = (0..row_count).map(|row| generate_document(get_topic(row), &mut random)).collect();
        let topic_names = (0..row_count).map(|row| Some(get_topic(row).name));
        Ok(Table::new(vec![
            Column::new_categorical("text", Role::Feature, documents.iter().map(Some)),
            Column::new_categorical("topic", Role::Label, topic_names),
        ]))
    },
};

fn generate_document(topic: &Topic, random: &mut Random) -> String {
    let sentences: Vec<String> = (0..SENTENCES_PER_DOCUMENT).map(|_| generate_sentence(topic, random)).collect();
    sentences.join(" ")
}

fn generate_sentence(topic: &Topic, random: &mut Random) -> String {
    let adjective = sample_word(SHARED_ADJECTIVES, random);
    let subject = sample_word(topic.nouns, random);
    let verb = sample_word(topic.verbs, random);
    let object = sample_word(topic.nouns, random);
    let shared_noun = sample_word(SHARED_NOUNS, random);
    format!("The {adjective} {subject} {verb} the {object} this {shared_noun}.")
}

/// Samples from `word_list` with probabilities that decrease with rank, as in the Zipf-Mandelbrot law.
fn sample_word(word_list: &'static str, random: &mut Random) -> &'static str {
    let words: Vec<&str> = word_list.split(' ').collect();
    let weights: Vec<f64> = (0..words.len()).map(|rank| 1.0 / (rank + 3) as f64).collect();
    words[random.sample_weighted_index(&weights)]
}
