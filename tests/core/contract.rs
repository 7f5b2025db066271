//! The contract that every registered method must satisfy.

use std::assert_matches;

use super::support::*;
use crate::base::Error;
use crate::fit::Fit;
use crate::linalg::Matrix;
use crate::methods::{MethodInfo, Requirement, registry};
use crate::params::Options;
use crate::workspace::{ViewRequest, Workspace};

/// Lists every method but `coordinates`, which needs special columns and has its own tests.
pub fn list_fitted_methods() -> Vec<MethodInfo> {
    let mut methods = registry::list_methods();
    methods.retain(|method| !method.requirements.contains(&Requirement::Coordinates));
    assert_eq!(methods.len(), registry::METHODS.len() - 1);
    methods
}

/// Builds every diagnostic, and checks that no number in any of them is NaN or infinite.
#[track_caller]
pub fn assert_diagnostics_are_finite(fitted: &Fit, context: &str) {
    for id in fitted.diagnostic_ids() {
        let text = format!("{:?}", fitted.diagnostic(id).unwrap_or_else(|error| panic!("{context}: {id}: {error}")));
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        assert!(!words.any(|word| word == "NaN" || word == "inf"), "{context}: {id} is not finite");
    }
}

#[test]
fn registry_entries_are_unique_and_documented() {
    let all = list_fitted_methods();
    for method in &all {
        assert_eq!(all.iter().filter(|other| other.id == method.id).count(), 1);
        assert_eq!(method.explanation.split_terminator(". ").count(), 2, "{}", method.id);
        for name in ["dims", "seed", "scaling"] {
            assert_eq!(method.params.iter().filter(|param| param.name == name).count(), 1, "{} {name}", method.id);
        }
        assert!(method.params.iter().all(|param| param.help.ends_with('.')), "{}", method.id);
    }
}

#[test]
fn explicit_defaults_give_the_default_result() {
    let wine = load_dataset("wine");
    for MethodInfo { id, .. } in list_fitted_methods() {
        let mut workspace = Workspace::new(wine.clone());
        workspace.configure(id, &Options::new());
        let params = workspace.get_snapshot(&ViewRequest::default(), None).params;
        let explicit_defaults =
            params.into_iter().fold(Options::new(), |options, param| options.with(param.name, param.default));
        assert_eq!(
            compute_coordinates(&wine, id, explicit_defaults),
            compute_coordinates(&wine, id, options!()),
            "{id}"
        );
    }
}

#[test]
fn stepping_and_seeking_match_reduce() {
    let iris = load_dataset("iris");
    for MethodInfo { id, .. } in list_fitted_methods() {
        let mut fitted = Fit::start(&iris, id, &Options::new()).unwrap();
        let mut seek = |target| {
            while !fitted.step_toward(target).unwrap() {}
            fitted.coordinates().unwrap()
        };
        let frames = [3, usize::MAX, 3, 0, 40, usize::MAX].map(&mut seek);
        assert_eq!(frames[0], frames[2], "{id}");
        assert_eq!(frames[1], frames[5], "{id}");
        assert_eq!(
            frames[5].transpose().as_slice(),
            crate::fit::reduce(&iris, id, &Options::new()).unwrap().coordinates.0,
            "{id}"
        );
    }
}

#[test]
fn step_toward_seeks_backward_after_step() {
    let iris = load_dataset("iris");
    for MethodInfo { id, .. } in list_fitted_methods() {
        let mut fitted = Fit::start(&iris, id, &Options::new()).unwrap();
        fitted.step().unwrap();
        let expected = fitted.coordinates().unwrap();
        (0..4).for_each(|_| fitted.step().unwrap());
        assert!((0..3).any(|_| fitted.step_toward(1).unwrap()), "{id} did not reach step 1");
        assert_eq!(fitted.coordinates().unwrap(), expected, "{id}");
    }
}

#[test]
fn project_returns_the_coordinates_of_training_rows() {
    let wine = load_dataset("wine");
    let mut unsupported = Vec::new();
    for MethodInfo { id, .. } in list_fitted_methods() {
        let fitted = fit_method(&wine, id, options!());
        match fitted.project(&get_features(&wine)) {
            Ok(projected) => assert_matrix_close(&projected, &fitted.coordinates().unwrap(), 1e-8),
            Err(error) => {
                assert_matches!(error, Error::Unsupported { .. }, "{id}");
                unsupported.push(id);
            }
        }
    }
    assert_eq!(unsupported, ["mds", "smacof", "lle", "isomap", "tsne", "umap"]);
}

#[test]
fn excessive_dims_is_clamped_with_a_warning() {
    for MethodInfo { id, .. } in list_fitted_methods() {
        let fitted = fit_method(&load_dataset("iris"), id, options!("dims": 5000));
        assert!(fitted.coordinates().unwrap().ncols() < 150, "{id}");
        assert!(has_warning(&fitted, "lowered from 5000"), "{id}: {:?}", fitted.warnings());
    }
}

#[test]
fn fit_returns_error_for_unknown_parameter() {
    for MethodInfo { id, .. } in list_fitted_methods() {
        assert!(get_fit_error(&load_dataset("iris"), id, options!("dimz": 2)).contains("no parameter “dimz”"), "{id}");
    }
}

#[test]
fn standardized_fit_is_invariant_to_units_and_offsets() {
    let wine = load_dataset("wine");
    let labels: Vec<String> = (0..178).map(|row| wine.column("cultivar").unwrap().format_cell(row).unwrap()).collect();
    // Whole numbers and powers of two, so that the shifted table holds exactly the same information.
    let values = (get_features(&wine) * 1000.0).map(f64::round);
    let shifted_values =
        values.map_with_location(|_, j, value| if j % 2 == 0 { value + 1.7e12 } else { value * 2_f64.powi(-300) });
    for MethodInfo { id, .. } in list_fitted_methods() {
        let [expected, actual] = [&values, &shifted_values].map(|values| {
            compute_coordinates(&create_labeled_table(values, Some(&labels)), id, options!("scaling": "standard"))
        });
        assert!((&expected - actual).amax() <= 1e-4 * expected.amax(), "{id}");
    }
}

#[test]
fn axes_follow_the_sign_convention() {
    for MethodInfo { id, .. } in list_fitted_methods() {
        let fitted = fit_method(&load_dataset("wine"), id, options!());
        let loadings = fitted.report().unwrap().loadings;
        assert_sign_rule(&loadings.map_or(fitted.coordinates().unwrap(), |loadings| loadings.to_matrix()));
    }
}

#[test]
fn reconstruct_approximates_the_input_and_has_a_diagnostic() {
    let (iris, mut reconstructing_count) = (load_dataset("iris"), 0);
    for MethodInfo { id, .. } in list_fitted_methods() {
        let fitted = fit_method(&iris, id, options!());
        let Ok(reconstruction) = fitted.reconstruct(4, None) else { continue };
        reconstructing_count += 1;
        assert!(
            (reconstruction - get_features(&iris)).norm_squared()
                < 0.1 * center_columns(get_features(&iris)).norm_squared(),
            "{id}"
        );
        assert!(fitted.diagnostic_ids().contains(&"reconstruction"), "{id}");
    }
    assert_eq!(reconstructing_count, 12);
}

#[test]
fn default_parameters_are_scale_invariant() {
    let values = generate_normal_matrix(60, 3, 1) * Matrix::from_partial_diagonal(3, 3, &[3.0, 2.0, 0.5]);
    let labels: Vec<String> = values.column(0).iter().map(|value| (*value > 0.0).to_string()).collect();
    for MethodInfo { id, .. } in list_fitted_methods() {
        let embed = |power| {
            compute_coordinates(
                &create_labeled_table(&(&values * 2_f64.powi(power)), Some(&labels)),
                id,
                options!("scaling": "none"),
            )
            .normalize()
        };
        // Not exactly: a default gamma is rounded to three digits.
        assert!([-60, 60].iter().all(|&power| (embed(power) - embed(0)).norm() < 0.02), "{id}");
    }
}

#[test]
fn explained_variance_matches_the_coordinates_where_a_method_has_it() {
    let wine = load_dataset("wine");
    let mut ids_with_ratio = Vec::new();
    for MethodInfo { id, .. } in list_fitted_methods() {
        let fitted = fit_method(&wine, id, options!("scaling": "standard"));
        let result = fitted.report().unwrap();
        if let Some(actual) = &result.explained_variance {
            let coordinates = center_columns(fitted.coordinates().unwrap());
            let expected: Vec<f64> = coordinates.column_iter().map(|column| column.norm_squared() / 177.0).collect();
            assert_close(actual, &expected, 1e-9);
        }
        if let Some(ratios) = &result.explained_variance_ratio {
            assert_eq!(ratios.len(), result.dims, "{id}");
            ids_with_ratio.push(id);
        }
    }
    assert_eq!(ids_with_ratio, ["pca", "svd", "lda", "kpca", "kda"]);
}
