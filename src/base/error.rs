//! The error type. Each variant holds the offending values, and its message says what to change.

use crate::base::format::{format_count, format_significant, format_thousands};
use crate::base::messages::MetadataError;

pub type Result<T> = std::result::Result<T, Error>;

/// A failure that the user can correct. The `Display` text is shown as it is.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    // Reading files.
    #[error("{file} is empty.")]
    EmptyFile { file: String },
    #[error("{file} is not a table of text. Save it as CSV or xlsx and open that.")]
    NotText { file: String },
    #[error("{file} is larger than the limit of {limit_mb} MB. Save fewer rows or columns.")]
    FileTooLarge { file: String, limit_mb: usize },
    #[error("The table has more than {} {unit}, which is the limit. Keep fewer rows or columns.", format_thousands(*limit))]
    TableTooLarge { limit: usize, unit: &'static str },
    #[error(
        "Line {line} has {} where the others have {expected}. Look there for a missing or extra separator, or an unclosed quote.", format_count(*actual, "cell")
    )]
    RaggedRow { line: usize, actual: usize, expected: usize },
    #[error("Line {line} opens a quote that is never closed.")]
    UnclosedQuote { line: usize },
    #[error(
        "“{cell}” on line {line} could have a decimal mark or a thousands separator. Save the file without thousands separators, or with another number of decimals."
    )]
    AmbiguousNumber { line: usize, cell: String },
    #[error("{file} is not a readable {kind}. Save or download it again, or save it as CSV.")]
    CorruptFile { file: String, kind: &'static str },
    #[error("Line {line} is not valid {format}: {reason}.")]
    InvalidSyntax { format: &'static str, line: usize, reason: String },
    #[error("{file} has {feature}, which cannot be read. {advice}")]
    UnsupportedFileFeature { file: String, feature: String, advice: &'static str },
    #[error("{file} describes the samples, but its matrix is empty. Open the series' supplementary file instead.")]
    EmptySeriesMatrix { file: String },
    #[error(
        "The table is not in long format, which needs a column of values, and columns that name each value's sample and variable once."
    )]
    NotLongFormat,
    #[error("{file} is {kind}, which cannot be read. Open it in a spreadsheet program, and save it as xlsx or CSV.")]
    UnsupportedFormat { file: String, kind: &'static str },
    #[error("{file} is encrypted. Save a copy without a password, and open that.")]
    EncryptedFile { file: String },
    #[error("{file} uses a compression method other than Deflate. Unpack it, and open the table.")]
    UnsupportedCompression { file: String },
    #[error("{file} has archives nested more than {limit} deep. Unpack it, and open the table.")]
    NestedArchives { file: String, limit: usize },
    #[error("{file} is an archive without a table.")]
    NoTableInArchive { file: String },
    #[error("{file} has a header but no rows under it.")]
    NoRows { file: String },
    #[error("{file} has {} for the table's {}, and none of its columns holds the table's row names. Make the rows or the names match.", format_count(*actual, "row"), format_thousands(*expected))]
    MetadataMismatch { file: String, actual: usize, expected: usize },
    #[error("{0}")]
    Metadata(MetadataError),

    // Constructing tables.
    #[error("Column “{column}” holds text where numbers are needed.")]
    NonNumericColumn { column: String },
    #[error(
        "No column holds numbers to analyse. Each row should be one sample, and each feature column one measurement."
    )]
    NoFeatures,
    #[error("Expected {expected} {unit}, but got {actual}.")]
    LengthMismatch { unit: &'static str, expected: usize, actual: usize },
    #[error("Row {row} of column “{column}” is not a finite number.")]
    NotFinite { column: String, row: usize },
    #[error("There is no column “{name}”.")]
    UnknownColumn { name: String },
    #[error("A distance matrix needs a column of numbers for each of its {row_count} rows, and zeros on its diagonal.")]
    NotSquare { row_count: usize },
    #[error("A similarity matrix needs one column of numbers for each of its rows.")]
    NotSquareSimilarities,

    // Validating requests.
    #[error("There is no {kind} “{name}”. Choose from: {valid_names}.")]
    UnknownName { kind: &'static str, name: String, valid_names: String },
    /// `name` is the label of the parameter's control, or a field of an algorithm's parameters.
    #[error("“{name}” must be {expected}, not {actual}.")]
    InvalidParameter { name: &'static str, expected: String, actual: String },
    #[error("{method} {reason}.")]
    Unavailable { method: &'static str, reason: UnmetRequirement },
    #[error("{method} cannot {action}.")]
    Unsupported { method: &'static str, action: &'static str },

    // Preprocessing.
    #[error("At least {min_count} rows with values are needed, and this table has {actual}.")]
    TooFewRows { min_count: usize, actual: usize },
    #[error("Every column has too many missing values. Allow more, or fill them instead.")]
    NoCompleteColumn,
    #[error(
        "“{row}” cannot be normalised, since its sum or length is not above zero. Exclude it, or turn off row normalisation."
    )]
    NonPositiveRowNorm { row: String },
    #[error("“{column}” is {} for “{row}”, where this logarithm is undefined. Choose another, or exclude that row or column.", format_significant(*value))]
    UndefinedLogarithm { column: String, row: String, value: f64 },
    #[error("All rows are the same, so the variance is zero. Choose columns that vary.")]
    ZeroVariance,
    #[error("Column “{column}” has values around {}, whose products overflow or underflow. Standardise, or change its units.", format_significant(*magnitude))]
    ExtremeValues { column: String, magnitude: f64 },
    #[error(
        "The distance from “{from}” to “{to}” is {forward}, but the reverse distance is {backward}. Make the two agree."
    )]
    AsymmetricDistances { from: String, to: String, forward: f64, backward: f64 },
    #[error("The distance between “{from}” and “{to}” is {reason}. Correct it.")]
    InvalidDistance { from: String, to: String, reason: &'static str },
    #[error("The similarity of “{from}” and “{to}” is {reason}. Correct it, or exclude one of them.")]
    InvalidSimilarity { from: String, to: String, reason: &'static str },
    #[error("No text has any word to analyse. Very common words and single letters do not count.")]
    EmptyVocabulary,

    // Resource limits.
    #[error("There is not enough memory for this. Use fewer rows or columns.")]
    OutOfMemory,
    #[error("{method} has memory for {} rows of {}, and this table has {}. Use fewer, or choose another method.", format_thousands(*max_row_count), format_count(*column_count, "column"), format_thousands(*row_count))]
    MemoryLimit { method: &'static str, row_count: usize, column_count: usize, max_row_count: usize },
    #[error("{operation} takes at most {} {unit}, and this table has {}. Use fewer, or choose another method.", format_thousands(*limit), format_thousands(*actual))]
    LimitExceeded { operation: &'static str, unit: &'static str, limit: usize, actual: usize },

    // Fitting.
    #[error("Floating-point overflow in {operation}. Standardise the data, or lower the method's parameters.")]
    Overflow { operation: &'static str },
    #[error("The {operation} of a {row_count} × {column_count} matrix failed. Standardise the data.")]
    DecompositionFailed { operation: &'static str, row_count: usize, column_count: usize },
    /// `label` and `value` are those of the parameter that regularizes `matrix`.
    #[error("Cholesky factorisation failed: the {size} × {size} {matrix} is not positive definite. Raise “{label}” (now {}).", format_significant(*value))]
    NotPositiveDefinite { matrix: &'static str, size: usize, label: &'static str, value: f64 },
    #[error("With gamma = {} the kernel is zero between all different rows, so the components would be arbitrary. Lower gamma.", format_significant(*gamma))]
    KernelTooNarrow { gamma: f64 },
    #[error(
        "The kernel matrix is constant, so it has no components. Change gamma, standardise the data, or choose another kernel."
    )]
    KernelConstant,
    #[error("The learning rate {} is too high: the weights diverged. Lower the rate.", format_significant(*rate))]
    Diverged { rate: f64 },
    #[error("The classes have the same mean, so no axis separates them. Try kernel LDA, or other labels.")]
    EqualClassMeans,
    #[error("Fewer than two classes have rows with values. Choose other labels.")]
    OneClass,
    #[error("“{column}” is in both blocks. Put each column in only one.")]
    SharedColumn { column: String },
    #[error("One of the two blocks has no column that varies. Choose other columns.")]
    EmptyBlock,
    #[error("The intersection of the sampled rows and columns is all zeros. Sample more, or change the seed.")]
    EmptyIntersection,
    #[error("“{row}” has no direction, so its {metric} distance is undefined. Choose another distance.")]
    ZeroNormRow { row: String, metric: &'static str },
}

/// Why a method does not apply to a table.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub enum UnmetRequirement {
    #[display("needs {}, and this table holds {actual}", expected.join(" or "))]
    InputKind { expected: Vec<&'static str>, actual: &'static str },
    #[display("needs a column of labels with two or more classes")]
    Labels,
    #[display("needs at least two columns of measurements")]
    TwoBlocks,
    #[display("needs columns named like PC1 and PC2, or UMAP1 and UMAP2")]
    Coordinates,
}

/// Returns an error if `count`, a number of `unit`, exceeds the `limit` of `operation`.
pub fn check_limit(operation: &'static str, count: usize, limit: usize, unit: &'static str) -> Result<()> {
    if count > limit { Err(Error::LimitExceeded { operation, unit, limit, actual: count }) } else { Ok(()) }
}
