//! The worked example's listing, limits and errors. A browser test compares its printed numbers with NumPy.

use super::contract::list_fitted_methods;
use super::support::*;
use crate::diagnostics::ChartData;
use crate::fit::Fit;
use crate::linalg::Matrix;

fn list_step_ids(fitted: &Fit) -> Vec<&'static str> {
    fitted.diagnostic_ids().into_iter().filter(|id| id.starts_with("worked-")).collect()
}

#[test]
fn steps_are_never_reported_and_print_only_corners() {
    let wine = load_dataset("wine");
    let mut method_count = 0;
    for method in list_fitted_methods() {
        let fitted = Fit::start(&wine, method.id, &options!()).unwrap();
        let reported = fitted.report().unwrap().diagnostics;
        assert!(reported.iter().all(|diagnostic| !diagnostic.id.starts_with("worked-")), "{}", method.id);
        let step_ids = list_step_ids(&fitted);
        method_count += usize::from(step_ids.contains(&"worked-scaling"));
        for id in step_ids {
            let ChartData::Worked(step) = fitted.diagnostic(id).unwrap().data else { continue };
            assert!(!step.matrices.is_empty() && !step.formula.is_empty(), "{} {id}", method.id);
            assert!(step.matrices.iter().all(|matrix| matrix.cells.rows <= 12 && matrix.cells.columns <= 12));
        }
    }
    assert_eq!(method_count, 12);
}

#[test]
fn divisor_changes_only_the_worked_example() {
    let iris = load_dataset("iris");
    let [sample, population] = ["n-1", "n"].map(|divisor| fit_method(&iris, "pca", options!("divisor": divisor)));
    assert_eq!(sample.report().unwrap().explained_variance, population.report().unwrap().explained_variance);
    let variance = sample.report().unwrap().explained_variance.unwrap()[0];
    let actual = [&sample, &population].map(|fitted| get_diagnostic_number(fitted, "worked-eigenvalues", "lambda_1"));
    assert_close(&actual, &[variance, variance * 149.0 / 150.0], 1e-12);
}

#[test]
fn cur_rejects_draws_that_are_out_of_range_or_all_zeros() {
    let table = create_table(&Matrix::from_row_slice(3, 2, &[1.0, 2.0, 0.0, 0.0, 4.0, 1.0]));
    let get_error = |rows: &str| get_fit_error(&table, "cur", options!("scaling": "none", "drawnRows": rows));
    assert!(get_error("1, 2").contains("2, which is all zeros"), "{}", get_error("1, 2"));
    for rows in ["0", "4", "1.5", "first", &"1,".repeat(101)] {
        assert!(get_error(rows).contains("up to 100 numbers from 1 to 3"), "{rows}");
    }
}

#[test]
fn large_kernel_matrix_has_an_estimated_mean_and_says_so() {
    let table = create_table(&generate_normal_matrix(3000, 2, 1));
    let fitted = fit_method(&table, "kpca", options!("scaling": "none", "gamma": 0.5));
    let step = fitted.diagnostic("worked-centred-kernel").unwrap();
    assert!(step.caption.contains("estimated from 2,132 evenly spaced rows"), "{}", step.caption);
    // For standard normal rows in d dimensions, the kernel's expected value is (1 + 4 gamma)^(-d / 2).
    assert!((step.numbers["g"] - 1.0 / 3.0).abs() < 0.02, "{}", step.numbers["g"]);
}
