//! Documents as a sparse tf-idf matrix, with the conventions of scikit-learn's `TfidfVectorizer`.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use crate::base::{Error, Message, Result};
use crate::linalg::SparseMatrix;
use crate::table::Categories;

/// Splits a document into its terms.
pub struct Tokenizer {
    stop_words: HashSet<&'static str>,
}

impl Default for Tokenizer {
    fn default() -> Self {
        Self { stop_words: include_str!("../../assets/stop-words.txt").split_whitespace().collect() }
    }
}

/// Matches letters, digits, the underscore and combining marks, such as the virama inside a Hindi word.
fn is_word_character(character: char) -> bool {
    let is_middle_dot = matches!(character, '·' | '・' | '･');
    character.is_alphanumeric() || (unicode_ident::is_xid_continue(character) && !is_middle_dot)
}

impl Tokenizer {
    /// Returns the lower-case words of `text` that have two or more characters and are not stop words.
    pub fn tokenize(&self, text: &str) -> Vec<String> {
        let lower_case = text.to_lowercase();
        let words = lower_case.split(|character| !is_word_character(character));
        words
            .filter(|word| word.chars().nth(1).is_some() && !self.stop_words.contains(word))
            .map(String::from)
            .collect()
    }
}

#[derive(Debug)]
pub struct Documents {
    /// Documents by terms. Each row has a Euclidean norm of 1, unless its document has no terms.
    pub weights: Rc<SparseMatrix>,
    /// The vocabulary, in alphabetical order.
    pub terms: Vec<String>,
}

/// The weight of one term in one document.
struct Posting {
    document: usize,
    weight: f64,
}

impl Documents {
    /// Vectorizes the `table_rows` of `texts`.
    pub(crate) fn new(texts: &Categories, table_rows: &[usize], warnings: &mut Vec<Message>) -> Result<Self> {
        let document_count = table_rows.len();
        let mut inverted_index = count_terms(texts, table_rows);
        if inverted_index.is_empty() {
            return Err(Error::EmptyVocabulary);
        }
        let mut squared_norms = vec![0.0; document_count];
        for postings in inverted_index.values_mut() {
            let inverse_document_frequency = ((1 + document_count) as f64 / (1 + postings.len()) as f64).ln() + 1.0;
            for posting in postings {
                posting.weight *= inverse_document_frequency;
                squared_norms[posting.document] += posting.weight * posting.weight;
            }
        }
        let empty_document_count = squared_norms.iter().filter(|&&squared_norm| squared_norm == 0.0).count();
        if empty_document_count > 0 {
            warnings.push(Message::DocumentsWithoutTerms { document_count: empty_document_count });
        }
        let squared_norms = &squared_norms;
        let entries = inverted_index.values().enumerate().flat_map(|(term_index, postings)| {
            postings.iter().map(move |&Posting { document, weight }| {
                (document, term_index, weight / squared_norms[document].sqrt())
            })
        });
        let weights = Rc::new(SparseMatrix::new(document_count, inverted_index.len(), entries)?);
        Ok(Self { weights, terms: inverted_index.into_keys().collect() })
    }
}

/// Returns, for each term, the documents that contain it, weighted by its number of occurrences.
fn count_terms(texts: &Categories, table_rows: &[usize]) -> BTreeMap<String, Vec<Posting>> {
    let tokenizer = Tokenizer::default();
    let mut inverted_index = BTreeMap::<String, Vec<Posting>>::new();
    for (document, &row) in table_rows.iter().enumerate() {
        for term in tokenizer.tokenize(texts.get(row).unwrap_or_default()) {
            let postings = inverted_index.entry(term).or_default();
            match postings.last_mut() {
                Some(posting) if posting.document == document => posting.weight += 1.0,
                _ => postings.push(Posting { document, weight: 1.0 }),
            }
        }
    }
    inverted_index
}
