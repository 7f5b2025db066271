//! The steps of one weight update of a learning rule.

use super::worksheet::{create_matrix, subtract};
use super::{Dimension, Step, Worksheet, list_steps};
use crate::algorithms::neural::{HebbianRule, LinearLearner, UpdateRule, WeightUpdate};
use crate::base::Result;
use crate::base::format::truncate_text;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::{Matrix, compute_signs, copy_row, get_column, matmul, vector};
use crate::preprocessing::PreparedData;

static STEPS: [Step; 4] = [
    Step {
        id: "worked-input",
        title: "Input and weights",
        formula: "$input$",
        matrices: &[("x", "x"), ("w", "w")],
        caption: "$update$ $source$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-output",
        title: "Output",
        formula: "$output$",
        matrices: &[("y", "y"), ("R", "R"), ("Cw", "C w")],
        caption: "$outputNote$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-change",
        title: "Change of the weights",
        formula: "$change$",
        matrices: &[("rate", r"\mu"), ("dw", r"\Delta w")],
        caption: "$changeNote$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-weights",
        title: "New weights",
        formula: r"w_{\text{new}} = $sum$",
        matrices: &[("wNew", r"w_{\text{new}}")],
        ..Step::EMPTY
    },
];

/// Returns an update, and the weights after it.
pub(crate) type UpdateSource<'a> = Box<dyn Fn() -> Result<(WeightUpdate, Matrix)> + 'a>;

/// `learner` has taken `step_count` steps. `get_update` returns its last update, or its first if `step_count` is 0.
pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    learner: &'a dyn LinearLearner,
    step_count: usize,
    get_update: UpdateSource<'a>,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let centered = &data.expect_features().centered;
        let columns = &Dimension::from_columns(data);
        let (WeightUpdate { rule, previous_weights }, new_weights) = get_update()?;
        // Every rule commutes with negating a neuron, so the weights can be printed with the plot's signs.
        let signs = context.orient_signs(compute_signs(&learner.get_linear_map().encoder));
        let neuron_range = match rule {
            UpdateRule::Rayleigh { component, .. } => component..component + 1,
            _ => 0..signs.len(),
        };
        let first_neuron = neuron_range.start;
        let neurons = &Dimension::new(neuron_range.len(), &|k| format!("Neuron {}", first_neuron + k + 1));
        let orient = |weights: &Matrix| {
            create_matrix(columns.length, neurons.length, &|j, k| {
                weights[(j, first_neuron + k)] * signs[first_neuron + k]
            })
        };
        let weights = orient(&previous_weights);
        let new_weights = orient(&new_weights);
        sheet.add_matrix("w", columns, neurons, &weights);
        sheet.add_matrix("wNew", columns, neurons, &new_weights);
        let update_text = match (step_count, &rule) {
            (0, _) => "The first step, which is still to come.".into(),
            (_, UpdateRule::Adam) => format!("Step {step_count}."),
            _ => format!("The last update of step {step_count}."),
        };
        sheet.add_text("update", &update_text);

        let row = match rule {
            UpdateRule::Rayleigh { rate, gradient, .. } => {
                add_rayleigh_update(sheet, data, [columns, neurons], &weights, rate, &|j| {
                    gradient[j] * signs[first_neuron]
                });
                if first_neuron > 0 {
                    sheet.add_text("outputNote", "The earlier neurons' directions are projected out of C.");
                }
                return Ok(());
            }
            UpdateRule::Hebbian { rule, row, rate } => {
                let change = match rule {
                    _ if neurons.length == 1 => r"\Delta w = \mu\, y\, (x - y\, w)",
                    HebbianRule::Sanger => r"\Delta w_k = \mu\, y_k \Bigl(x - \sum_{l \le k} y_l\, w_l\Bigr)",
                    HebbianRule::Subspace => r"\Delta w_k = \mu\, y_k \Bigl(x - \sum_l y_l\, w_l\Bigr)",
                };
                sheet.add_text("change", change);
                sheet.add_text("changeNote", "μ is the current learning rate over the longest row's squared length.");
                sheet.add_scalar("rate", rate);
                row
            }
            UpdateRule::Adam => {
                sheet.add_text("change", r"\Delta w = \operatorname{Adam}(\nabla_w \lVert x - \hat x \rVert^2)");
                sheet.add_text("changeNote", "The encoder's change over the whole step, from batches of many rows.");
                context.focused_rows.last().copied().unwrap_or(0)
            }
        };
        let sample = copy_row(centered, row);
        sheet.add_text("input", r"x = x_i - \bar x");
        sheet.add_text("source", &format!("x is {}, centred.", truncate_text(&data.row_name(row), 40)));
        sheet.add_text("output", r"y = w^\top x");
        sheet.add_text("sum", r"w + \Delta w");
        sheet.add_column_vector("x", columns, &|j| sample[j]);
        sheet.add_row_vector("y", neurons, &|k| vector::dot(get_column(&weights, k), &sample));
        sheet.add_entries("dw", columns, neurons, &|j, k| subtract(new_weights[(j, k)], weights[(j, k)]));
        Ok(())
    };
    list_steps(data, &STEPS, None, Box::new(fill_sheet))
}

/// `direction` is the one column w, and `get_gradient(j)` is entry j of C w / R - w.
fn add_rayleigh_update(
    sheet: &mut Worksheet,
    data: &PreparedData,
    [columns, neuron]: [&Dimension; 2],
    direction: &Matrix,
    rate: f64,
    get_gradient: &dyn Fn(usize) -> f64,
) {
    let rows = &Dimension::from_rows(data);
    let outputs = matmul(&data.expect_features().centered, direction);
    let quotient = vector::dot(outputs.as_slice(), outputs.as_slice()) / (rows.length - 1) as f64;
    sheet.add_text("input", r"\lVert w \rVert = 1");
    sheet.add_text("source", "The input is the whole centred table.");
    sheet.add_text("output", "y = X_c\\, w\nC w = \\frac{X_c^\\top y}{n - 1}\nR = w^\\top C w");
    sheet.add_text("change", r"\Delta w = \mu \Bigl(\frac{C w}{R} - w\Bigr)");
    sheet.add_text("changeNote", "It is along the gradient of R, and is 0 where w is an eigenvector of C.");
    sheet.add_text("sum", r"\frac{w + \Delta w}{\lVert w + \Delta w \rVert}");
    sheet.add_matrix("y", rows, neuron, &outputs);
    sheet.add_scalar("R", quotient);
    sheet.add_entries("Cw", columns, neuron, &|j, _| quotient * (get_gradient(j) + direction[j]));
    sheet.add_scalar("rate", rate);
    sheet.add_entries("dw", columns, neuron, &|j, _| rate * get_gradient(j));
}
