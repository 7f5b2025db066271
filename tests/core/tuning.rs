//! The presets of kernel PCA, and its tuning for denoising.

use super::support::*;
use crate::algorithms::kernel::tuning::tune_by_sure;
use crate::fit::Fit;
use crate::linalg::Matrix;
use crate::workspace::Workspace;

/// Returns `row_count` evenly spaced points of a helix, in the first 3 of 8 columns.
fn generate_helix(row_count: usize) -> Matrix {
    Matrix::from_fn(row_count, 8, |row, column| {
        let angle = 12.0 * row as f64 / row_count as f64;
        [angle.cos(), angle.sin(), angle / 4.0].get(column).copied().unwrap_or(0.0)
    })
}

#[test]
fn tuning_recovers_the_noise_level_and_removes_most_of_the_noise() {
    let clusters = Matrix::from_fn(200, 12, |row, column| if row % 5 == column { 3.0 } else { 0.0 });
    for (clean, deviation) in [(generate_helix(300), 0.08), (clusters, 0.4)] {
        let noise = generate_normal_matrix(clean.nrows(), clean.ncols(), 5) * deviation;
        let noisy = &clean + &noise;
        let estimate = tune_by_sure(&center_columns(noisy.clone()), 1).unwrap().noise_deviation;
        assert!((estimate / deviation - 1.0).abs() < 0.2, "{estimate} for {deviation}");

        let table = create_table(&noisy);
        let preset = fit_method(&table, "kpca", options!("scaling": "none")).resolve_preset("denoise").unwrap();
        let fit = fit_method(&table, "kpca", preset.options.with("scaling", "none"));
        let error = fit.reconstruct(fit.params.get_number("rank") as usize, None).unwrap() - clean;
        assert!(error.norm() < 0.55 * noise.norm(), "{}", error.norm() / noise.norm());
    }
}

#[test]
fn tuning_denoises_the_spiral_from_its_values_alone() {
    let spiral = load_dataset("spiral");
    let anonymous_fit = fit_method(&create_table(&get_features(&spiral)), "kpca", options!("scaling": "none"));
    let fit = fit_method(&spiral, "kpca", anonymous_fit.resolve_preset("denoise").unwrap().options);
    assert!(get_diagnostic_number(&fit, "shape-distance", "ratio") < 0.5);
}

#[test]
fn tuning_gives_valid_options_for_tiny_and_repeated_rows() {
    let repeated = Matrix::from_fn(40, 2, |row, column| ((row + column) % 3) as f64);
    for values in [generate_normal_matrix(3, 1, 1), generate_normal_matrix(4, 30, 1), repeated] {
        let table = create_table(&values);
        let preset = fit_method(&table, "kpca", options!()).resolve_preset("denoise").unwrap();
        assert!(!preset.message.contains("NaN"), "{}", preset.message);
        let fit = Fit::start(&table, "kpca", &preset.options).unwrap();
        assert!(fit.params.warnings.is_empty());
    }
}

#[test]
fn workspace_resolves_a_preset_after_a_failed_fit_and_rejects_an_unknown_one() {
    let mut workspace = Workspace::new(generate_dataset("parabola", &options!("size": 60)));
    workspace.configure("kpca", &options!("gamma": 1e12));
    assert!(
        workspace.resolve_preset("kpca", "denoise").unwrap().options.get("gamma").unwrap().as_number() < Some(200.0)
    );
    assert!(
        workspace.resolve_preset("kpca", "unroll").unwrap_err().to_string().contains("geodesic, diffusion, denoise")
    );
}
