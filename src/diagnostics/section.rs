//! The tabs beside the plots.

use serde::{Deserialize, Serialize};

/// It is serialized as its id, such as `against-pca`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    AgainstPca,
    Axes,
    Classes,
    Components,
    Correlations,
    Covariance,
    DeNoising,
    Decoded,
    Dimensions,
    Draw,
    Fit,
    Kernel,
    Learning,
    Loadings,
    Matrices,
    Outliers,
    Pairs,
    PairsPlot,
    Quality,
    Reconstruction,
    Selection,
    Signals,
    Spread,
    Terms,
    Texts,
    WorkedExample,
    YourLine,
    /// Any other id, such as that of the page's own tab.
    #[serde(other)]
    Unknown,
}

impl Section {
    pub fn get_title(self) -> &'static str {
        match self {
            Self::AgainstPca => "Against PCA",
            Self::Axes => "Axes",
            Self::Classes => "Classes",
            Self::Components => "Components",
            Self::Correlations => "Correlations",
            Self::Covariance => "Covariance",
            Self::DeNoising => "De-noising",
            Self::Decoded => "Decoded",
            Self::Dimensions => "Dimensions",
            Self::Draw => "Draw",
            Self::Fit => "Fit",
            Self::Kernel => "Kernel",
            Self::Learning => "Learning",
            Self::Loadings => "Loadings",
            Self::Matrices => "Matrices",
            Self::Outliers => "Outliers",
            Self::Pairs => "Pairs",
            Self::PairsPlot => "Pairs plot",
            Self::Quality => "Quality",
            Self::Reconstruction => "Reconstruction",
            Self::Selection => "Selection",
            Self::Signals => "Signals",
            Self::Spread => "Spread",
            Self::Terms => "Terms",
            Self::Texts => "Texts",
            Self::WorkedExample => "Worked example",
            Self::YourLine => "Your line",
            Self::Unknown => "",
        }
    }
}
