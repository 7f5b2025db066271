//! The words of a column's heading.

/// The last word of a heading that names an id.
const ID_WORDS: [&str; 11] =
    ["id", "idx", "rowid", "uuid", "key", "code", "zip", "zipcode", "postcode", "phone", "barcode"];
/// These name an id only as the entire heading: "index" does, and "body mass index" does not.
const ID_HEADINGS: [&str; 15] = [
    "index",
    "no",
    "nr",
    "number",
    "row",
    "rownames",
    "unnamed 0",
    "sample",
    "subject",
    "patient",
    "participant",
    "case",
    "obs",
    "observation",
    "name",
];

/// The last word of a heading that names class codes.
const CLASS_WORDS: [&str; 20] = [
    "class",
    "label",
    "target",
    "group",
    "cluster",
    "species",
    "type",
    "category",
    "sex",
    "gender",
    "batch",
    "origin",
    "status",
    "outcome",
    "cultivar",
    "variety",
    "digit",
    "region",
    "treatment",
    "diagnosis",
];

pub struct Heading {
    /// In lower case.
    pub words: Vec<String>,
    /// Whether the file has a header. If so, `words` may still be empty.
    pub is_present: bool,
    /// Whether it ends like "Plot #".
    pub has_number_sign: bool,
}

impl Heading {
    pub fn new(text: Option<&str>) -> Self {
        Self {
            words: text.map(split_words).unwrap_or_default(),
            is_present: text.is_some(),
            has_number_sign: text.is_some_and(|text| text.ends_with('#')),
        }
    }

    pub fn contains(&self, candidates: &[&str]) -> bool {
        self.words.iter().any(|word| candidates.contains(&word.as_str()))
    }

    pub fn starts_with(&self, candidates: &[&str]) -> bool {
        self.words.first().is_some_and(|word| candidates.contains(&word.as_str()))
    }

    pub fn ends_with(&self, candidates: &[&str]) -> bool {
        self.words.last().is_some_and(|word| candidates.contains(&word.as_str()))
    }

    /// Returns whether the entire heading is one of `candidates`.
    pub fn equals(&self, candidates: &[&str]) -> bool {
        candidates.iter().any(|candidate| candidate.split(' ').eq(&self.words))
    }

    pub fn is_class(&self) -> bool {
        self.ends_with(&CLASS_WORDS)
    }

    pub fn is_id(&self) -> bool {
        self.ends_with(&ID_WORDS) || self.starts_with(&["id"]) || self.equals(&ID_HEADINGS)
    }
}

/// Splits `heading` into lower-case words: "PassengerId" and "passenger_id" both give "passenger" and "id".
fn split_words(heading: &str) -> Vec<String> {
    let mut spaced_heading = String::new();
    let mut follows_lowercase = false;
    for character in heading.chars() {
        if follows_lowercase && character.is_uppercase() {
            spaced_heading.push(' ');
        }
        follows_lowercase = character.is_lowercase();
        spaced_heading.extend(character.to_lowercase());
    }
    let words = spaced_heading.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
