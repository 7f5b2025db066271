//! The data of every chart and overlay, and the functions that build it. The data is tagged by shape, so that the page
//! needs no code per method.

pub mod biplot;
pub mod cca;
pub mod cell_grid;
pub mod chart;
pub mod chart_data;
pub mod class_histograms;
pub mod class_separation;
pub mod context;
pub mod cur;
pub mod decoder_surface;
pub mod denoising;
pub mod diagnostic;
pub mod dimensionality;
pub mod discriminant;
pub mod distances;
pub mod heatmap;
pub mod ica;
pub mod input_neighbors;
pub mod isomap;
pub mod kernel;
pub mod learning;
pub mod linear;
pub mod lle;
pub mod marks;
pub mod mds;
pub mod neighbor_embedding;
pub mod neighbor_graph;
pub mod outliers;
pub mod pca;
pub mod preimages;
pub mod principal_curve;
pub mod quality;
pub mod reconstruction;
pub mod scree;
pub mod section;
pub mod svd;
pub mod terms;
pub mod true_shape;
pub mod tsne;
pub mod variance_gradient;
pub mod weights;
pub mod worked_example;

pub use chart::Chart;
pub use chart_data::{
    ChartData, EquationTerm, Heatmap, ImageRow, Line, LineStyle, RankCriterion, Ranking, Series, Spectrum,
};
pub use context::DiagnosticContext;
pub use diagnostic::{Diagnostic, DragTarget, LazyDiagnostic, Placement};
pub use marks::{Emphasis, Mark, ScalarField, Space};
pub use section::Section;
