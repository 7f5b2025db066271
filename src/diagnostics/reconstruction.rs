//! Reconstructed rows compared with the originals, for any method that can reconstruct.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::base::format::{format_percent, format_significant};
use crate::base::{Result, random};
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, Emphasis, ImageRow, LazyDiagnostic, Mark, Placement, Section, Space,
};
use crate::linalg::{Matrix, RowMajorMatrix};
use crate::preprocessing::PreparedData;

pub const SECTION: Placement = Placement::Section(Section::Reconstruction);
pub const MAX_IMAGE_COUNT: usize = 10;
/// More residual lines than this are indistinguishable, so a larger table is sampled.
const MAX_ROW_COUNT: usize = 2000;
/// A reconstruction whose relative squared error is below this is reported as exact.
const EXACT_TOLERANCE: f64 = 1e-20;

type ReconstructFn<'a> = dyn Fn(&Matrix) -> Result<Matrix> + 'a;

/// Creates diagnostics that share one lazily computed reconstruction.
pub struct Reconstructor<'a> {
    data: &'a PreparedData,
    context: &'a DiagnosticContext,
    /// Identifies the reconstruction in captions, such as "m = 2".
    label: String,
    emphasis: Emphasis,
    reconstruct: Box<ReconstructFn<'a>>,
    cached_reconstruction: OnceCell<Result<Reconstruction>>,
}

struct Reconstruction {
    /// The sampled prepared rows.
    rows: Vec<usize>,
    original: Matrix,
    reconstructed: Matrix,
}

impl<'a> Reconstructor<'a> {
    /// `reconstruct` takes and returns preprocessed rows.
    pub fn new(
        data: &'a PreparedData,
        context: &'a DiagnosticContext,
        label: String,
        emphasis: Emphasis,
        reconstruct: impl Fn(&Matrix) -> Result<Matrix> + 'a,
    ) -> Rc<Self> {
        let reconstruct = Box::new(reconstruct);
        Rc::new(Self { data, context, label, emphasis, reconstruct, cached_reconstruction: OnceCell::new() })
    }

    /// Returns a diagnostic that joins each point in input space to its reconstruction.
    pub fn create_residual_diagnostic(
        self: &Rc<Self>,
        placement: Placement,
        id: &'static str,
        title: &'static str,
    ) -> LazyDiagnostic<'a> {
        let reconstructor = self.clone();
        LazyDiagnostic::new(placement, id, title, move || reconstructor.plot_residuals())
    }

    /// Returns an overlay on the input plot, and a card. For images, the overlay is never visible by default.
    pub fn list_diagnostics(self: &Rc<Self>, is_overlay_visible: bool) -> [LazyDiagnostic<'a>; 2] {
        let image_width = self.data.image_width();
        let overlay_placement = Space::Input.to_overlay_placement(is_overlay_visible && image_width.is_none());
        let reconstructor = self.clone();
        let card = LazyDiagnostic::new(SECTION, "reconstruction", "Reconstruction", move || match image_width {
            Some(width) => reconstructor.plot_images(width),
            None => reconstructor.plot_residuals(),
        });
        [self.create_residual_diagnostic(overlay_placement, "residuals", "Residuals"), card]
    }

    fn get_reconstruction(&self) -> Result<&Reconstruction> {
        let compute_reconstruction = || {
            let rows = sample_rows(self.data, self.context.params.get_seed());
            let original = self.data.expect_features().centered.select_rows(&rows);
            Ok(Reconstruction { reconstructed: (self.reconstruct)(&original)?, rows, original })
        };
        self.cached_reconstruction.get_or_init(compute_reconstruction).as_ref().map_err(Clone::clone)
    }

    fn plot_residuals(&self) -> Result<Chart> {
        let reconstruction = self.get_reconstruction()?;
        let mark = Mark::Residuals {
            rows: reconstruction.rows.as_slice().into(),
            positions: self.context.select_visible_axes(Space::Input, &reconstruction.reconstructed),
            emphasis: self.emphasis,
        };
        Ok(self.add_error_caption(Space::Input.plot_marks(vec![mark]), reconstruction))
    }

    fn plot_images(&self, width: usize) -> Result<Chart> {
        let reconstruction = self.get_reconstruction()?;
        let features = self.data.expect_features();
        let rows = vec![
            create_image_row("Original", &features.inverse_transform(&reconstruction.original)),
            create_image_row("Reconstructed", &features.inverse_transform(&reconstruction.reconstructed)),
        ];
        Ok(self.add_error_caption(ChartData::Images { width, signed: false, rows }, reconstruction))
    }

    fn add_error_caption(&self, chart_data: ChartData, reconstruction: &Reconstruction) -> Chart {
        let Reconstruction { rows, original, reconstructed } = reconstruction;
        let squared_error = (original - reconstructed).norm_squared();
        let mean_squared_error = squared_error / rows.len() as f64;
        let relative_error = squared_error / original.norm_squared().max(f64::MIN_POSITIVE);
        let summary = if relative_error < EXACT_TOLERANCE {
            "exact reconstruction".into()
        } else {
            format!(
                "mean squared error {}, {} of the variance",
                format_significant(mean_squared_error),
                format_percent(relative_error)
            )
        };
        let note = format_subset_note(rows.len(), self.data.table_rows.len(), "rows, chosen at random");
        chart_data
            .with_caption(format!("{}: {summary}.{note}", self.label))
            .with_number("error", mean_squared_error)
            .with_number("share", relative_error)
    }
}

/// Returns the prepared rows that are reconstructed for a chart or a score.
pub fn sample_rows(data: &PreparedData, seed: u64) -> Vec<usize> {
    random::sample_indices(data.table_rows.len(), MAX_ROW_COUNT, seed)
}

/// Returns the first rows of `pixels`, each of which is one image.
pub fn create_image_row(label: &str, pixels: &Matrix) -> ImageRow {
    let image_count = MAX_IMAGE_COUNT.min(pixels.nrows());
    ImageRow { label: label.into(), pixels: RowMajorMatrix::from(&pixels.rows(0, image_count).into_owned()) }
}
