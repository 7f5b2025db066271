//! The warnings of preprocessing and fitting, and the enum that holds every message.

use derive_more::{Display, From};

use crate::base::approximation::MAX_ERROR;
use crate::base::format::{format_count, format_name_list, format_percent, format_significant, format_thousands};
use crate::base::messages::{FormatMessage, LayoutMessage, MetadataMessage, StructuredMessage, ValueMessage};

#[derive(Clone, Debug, Display, From, PartialEq)]
#[non_exhaustive]
pub enum Message {
    // Solvers
    #[display("The components are approximate: their sizes are too close to tell apart in reasonable time.")]
    EigensolverNotConverged,
    /// `first` and `last` are counted from 1.
    #[display(
        "Axes {first} {} {last} have near-equal eigenvalues (gaps under 1 %), so their directions are arbitrary: {}.",
        if *last == first + 1 { "and" } else { "to" },
        if *are_all_fitted { "any rotation of them fits as well" } else { "another picture fits as well" }
    )]
    NearEqualEigenvalues { first: usize, last: usize, are_all_fitted: bool },
    #[display("Neighbours are approximate: about {:.0} % of the true ones were found.", (100.0 * recall).floor())]
    ApproximateNeighbors { recall: f64 },
    #[display("{description} {}{}", format_error(*error), format_refinement_status(*error, *is_final))]
    Approximation { description: Box<Message>, error: Option<f64>, is_final: bool },

    // Reading
    #[from]
    Format(FormatMessage),
    #[from]
    Layout(LayoutMessage),
    #[from]
    Value(ValueMessage),
    #[from]
    Metadata(MetadataMessage),
    #[display("The table is symmetric, so its cells may be similarities between its rows.")]
    SimilaritiesSuggested,
    #[display("Read as a {kind} matrix.")]
    ReadAsSimilarities { kind: SimilarityKind },
    #[from]
    Structured(StructuredMessage),

    // Preprocessing
    #[display("Excluded {}.", format_count(*row_count, "row"))]
    RowsExcluded { row_count: usize },
    #[display("Edited {}.", format_count(*cell_count, "cell"))]
    CellsEdited { cell_count: usize },
    #[display("Left out {} with no values.", format_count(*row_count, "row"))]
    EmptyRowsDropped { row_count: usize },
    #[display("Left out {} with gaps.", format_count(*row_count, "row"))]
    IncompleteRowsDropped { row_count: usize },
    #[display("Left out {} with too many gaps: {}.", format_count(column_names.len(), "column"), format_name_list(column_names))]
    SparseColumnsDropped { column_names: Vec<String> },
    #[display("Left out {} with no variation: {}.", format_count(column_names.len(), "column"), format_name_list(column_names))]
    ConstantColumnsDropped { column_names: Vec<String> },
    #[display("Coded {} as 0 and 1: {}.", format_count(column_names.len(), "category column"), format_name_list(column_names))]
    OneHotEncoded { column_names: Vec<String> },
    #[display("Rows are scaled to equal sums.")]
    RowsNormalizedBySum,
    #[display("Rows are scaled to length 1.")]
    RowsNormalizedByLength,
    #[display("Values are log(x).")]
    LogTransformed,
    #[display("Values are log(1 + x).")]
    Log1pTransformed,
    #[display("Kept the {} most variable of {} columns.", format_thousands(*selected_count), format_thousands(*column_count))]
    FeaturesSelected { selected_count: usize, column_count: usize },
    #[display("Filled {} with the column's mean, in {}.", format_count(*value_count, "missing value"), format_name_list(column_names))]
    ImputedWithMean { value_count: usize, column_names: Vec<String> },
    #[display("Filled {} from a fit of rank {rank}, in {}.", format_count(*value_count, "missing value"), format_name_list(column_names))]
    ImputedWithLowRank { value_count: usize, rank: usize, column_names: Vec<String> },
    #[display("Averaged distances that differed slightly between the two directions.")]
    DistancesSymmetrized,
    #[display("Averaged similarities that differed slightly between the two directions.")]
    SimilaritiesSymmetrized,
    #[display(
        "In {}, the similarity exceeds the mean of the two diagonal entries, so the distance counts as 0.",
        format_count(*pair_count, "pair")
    )]
    NegativeSquaredDistances { pair_count: usize },
    #[display("Placed {} with only common words at the origin.", format_count(*document_count, "text"))]
    DocumentsWithoutTerms { document_count: usize },

    // Decompositions and kernels
    #[display("Projected {} with no class, but did not fit on them.", format_count(*row_count, "row"))]
    UnlabeledRowsNotFitted { row_count: usize },
    #[display(
        "The within-class scatter is singular, so it was shrunk by {shrinkage}. Separation this clean may not hold for new rows."
    )]
    SingularScatterShrunk { shrinkage: f64 },
    #[display(
        "The within-class scatter is singular only because columns repeat each other or do not vary; the fit uses the other {}.",
        format_count(*rank, "direction")
    )]
    CollinearColumns { rank: usize },
    #[display(
        "With this few rows any two such blocks correlate perfectly, which means nothing, so a ridge of {ridge} was added."
    )]
    CcaRidgeAdded { ridge: f64 },
    #[display("The squared inverse does not approximate the table: it leaves an error of {}.", format_percent(*relative_error))]
    CurSquaredInverse { relative_error: f64 },
    #[display(
        "This kernel can have negative eigenvalues. Only components with positive ones are used, and shares are approximate."
    )]
    IndefiniteKernel,
    /// `negative_ratio` is the magnitude of the most negative eigenvalue, relative to the largest.
    #[display(
        "The matrix has negative eigenvalues, the worst {} % of the largest. Their components are left out, so shares of the trace add up to over 100 %.",
        format_significant(100.0 * negative_ratio)
    )]
    IndefiniteMatrix { negative_ratio: f64 },
    #[display("The components are estimated from the kernel values of {} rows.", format_thousands(*row_count))]
    SampledKernelMatrix { row_count: usize },
    #[display(
        "Shares and the kernel matrix count only the first {component_count} components. A longer diffusion time makes the rest negligible."
    )]
    TruncatedDiffusionKernel { component_count: usize },

    // Neighbors, MDS, Isomap and LLE
    #[display(
        "The neighbour graph fell into {component_count} pieces, which were joined at their closest points. More neighbours may keep it whole."
    )]
    DisconnectedGraph { component_count: usize },
    #[display("The graph links {} random rows, and the others hang on the nearest of them.", format_thousands(*anchor_count))]
    AnchorGraph { anchor_count: usize },
    #[display("Rows are placed by their distances to {} landmarks.", format_thousands(*landmark_count))]
    LandmarkScaling { landmark_count: usize },
    #[display("The eigenvectors are found by iteration.")]
    IterativeEigenvectors,
    #[display("The classical start is approximate, with a measured error of {}.", format_percent(*error))]
    ApproximateSmacofStart { error: f64 },
    #[display("Stopped after {update_count} updates, before it had fully settled.")]
    SmacofNotConverged { update_count: usize },
    #[display(
        "The distances among {} random rows are matched, and the other rows are placed by those. The stress is that of the sample.",
        format_thousands(*sample_size)
    )]
    SampledSmacof { sample_size: usize },

    // Learning rules and networks
    /// `degrees` is the final angle to the PCA solution.
    #[display("It ended {degrees:.0}° from PCA. Learning is slow where variances are nearly equal, or very unequal.")]
    LearnerNotConverged { degrees: f64 },

    // Layouts, curves and metrics
    #[display("Neighbours are found among {} random texts only.", format_thousands(*document_count))]
    NeighborsAmongSampledDocuments { document_count: usize },

    // Fitting
    #[display("“{label}” was lowered from {requested} to {}, the most allowed here.", format_thousands(*max))]
    ParamClamped { label: &'static str, requested: f64, max: usize },
    #[display("This fit has only {} to show.", format_count(*axis_count, "independent direction"))]
    RankDeficient { axis_count: usize },
    #[display("Stopped after {} steps, before it had fully settled.", format_thousands(*step_count))]
    StepLimitReached { step_count: usize },
    #[display("One row, {}, carries nearly all of the first axis.", format_name_list(&[row_name]))]
    DominantRow { row_name: String },
    #[display("{} carries nearly all of the first axis, and its values may be ids.", format_name_list(&[column_name]))]
    DominantIdColumn { column_name: String },
}

impl Message {
    /// True if the message only repeats an option that the user set.
    pub(crate) fn is_user_choice(&self) -> bool {
        matches!(
            self,
            Self::RowsExcluded { .. }
                | Self::CellsEdited { .. }
                | Self::RowsNormalizedBySum
                | Self::RowsNormalizedByLength
                | Self::LogTransformed
                | Self::Log1pTransformed
                | Self::FeaturesSelected { .. }
        )
    }
}

#[derive(Clone, Copy, Debug, Display, PartialEq)]
pub enum SimilarityKind {
    /// The diagonal is 1, which the values alone cannot tell from cosine or Jaccard similarities.
    #[display("correlation or similarity")]
    Correlation,
    #[display("covariance or similarity")]
    Covariance,
    #[display("similarity")]
    Similarity,
}

fn format_error(error: Option<f64>) -> String {
    match error {
        Some(error) => format!("The measured error is {}.", format_percent(error.min(1.0))),
        None => "The error is unknown, and may be large.".into(),
    }
}

fn format_refinement_status(error: Option<f64>, is_final: bool) -> &'static str {
    match error {
        _ if !is_final => " Refinement is in progress.",
        Some(..MAX_ERROR) => "",
        _ => " Refinement stopped at its work limit; fewer rows give a smaller error.",
    }
}
