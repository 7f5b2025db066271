//! The presets of kernel PCA: a kernel that unrolls, and one that is tuned to denoise.

use crate::algorithms::kernel::tuning::{self, Trial, Tuning};
use crate::base::Result;
use crate::base::format::{format_significant, format_thousands, round_significant};
use crate::diagnostics::{Section, denoising};
use crate::methods::preset::{Preset, ResolvedPreset};
use crate::params::{Options, ResolvedParams};
use crate::preprocessing::PreparedData;

pub(super) const PRESETS: &[Preset] = &[
    Preset {
        id: "geodesic",
        label: "Unroll: geodesic",
        help: "Measures similarity by the shortest path from neighbour to neighbour.",
        resolve: |_, _| Ok(select_kernel("geodesic")),
    },
    Preset {
        id: "diffusion",
        label: "Unroll: diffusion",
        help: "Measures similarity by how heat spreads from neighbour to neighbour.",
        resolve: |_, _| Ok(select_kernel("diffusion")),
    },
    Preset {
        id: "denoise",
        label: "Tune for de-noising",
        help: "Finds the Gaussian kernel's gamma and m that remove the most noise, from the data alone.",
        resolve: tune_for_denoising,
    },
];

/// Selects the kernel `id` with its defaults.
fn select_kernel(id: &str) -> ResolvedPreset {
    let mut options = Options::new().with("kernel", id);
    for name in ["gamma", "t", "rank"] {
        options.set(name, None);
    }
    ResolvedPreset { options, ..ResolvedPreset::default() }
}

fn tune_for_denoising(data: &PreparedData, params: &ResolvedParams) -> Result<ResolvedPreset> {
    let features = data.expect_features();
    if data.image_width().is_some() {
        let [training_rows, noisy_rows, clean_rows] = denoising::create_tuning_rows(features, params);
        let best = tuning::tune_by_validation(&training_rows, &noisy_rows, &clean_rows)?;
        let message =
            format!("Tuned to restore {} images with this pixel noise, none of them a test image.", noisy_rows.nrows());
        return Ok(ResolvedPreset {
            options: to_options(best),
            message,
            overlay: None,
            section: Some(Section::DeNoising),
        });
    }
    let Tuning { best, noise_deviation, row_count } = tuning::tune_by_sure(&features.centered, params.get_seed())?;
    let sample_text = match row_count < data.table_rows.len() {
        true => format!(" on {} random rows", format_thousands(row_count)),
        false => String::new(),
    };
    let has_input_plot = features.columns.len() <= 3;
    Ok(ResolvedPreset {
        options: to_options(best),
        message: format!(
            "Tuned{sample_text}, for noise estimated at {} per feature.",
            format_significant(noise_deviation)
        ),
        overlay: has_input_plot.then_some("pre-images"),
        section: (!has_input_plot).then_some(Section::Reconstruction),
    })
}

/// Rounds gamma as the page displays it.
fn to_options(Trial { gamma, rank, .. }: Trial) -> Options {
    Options::new().with("kernel", "rbf").with("gamma", round_significant(gamma)).with("rank", rank)
}
