//! Charts of linear projections: loadings, directions in input space, biplots and correlations.
//!
//! A `weights` or `directions` matrix is features by components. A component's name is `prefix` and its number.

use crate::base::format::make_numbered_names;
use crate::diagnostics::chart_data::FeatureChoices;
use crate::diagnostics::heatmap::{self, find_largest_rows, format_subset_note, select_names};
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, Emphasis, ImageRow, LazyDiagnostic, Line, LineStyle, Mark, Placement, Series,
    Space, weights,
};
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::{
    self, Matrix, RowMajorMatrix, copy_first_columns, get_column, matmul, matmul_tn, top_k_indices, vector,
};
use crate::preprocessing::{Features, PreparedData};

pub const LOADINGS_CAPTION: &str = "The weight of each column in each component.";
/// The correlation circle draws every feature up to this count, and otherwise a subset.
const MAX_FULL_CIRCLE_FEATURE_COUNT: usize = 30;
const DEFAULT_CIRCLE_FEATURE_COUNT: usize = 12;
const MAX_PICKED_FEATURE_COUNT: usize = 60;
const MAX_IMAGE_COUNT: usize = 12;
const IMAGES_PER_ROW: usize = 4;
const MAX_FEATURE_ARROW_COUNT: usize = 8;
const MAX_COMPONENT_ARROW_COUNT: usize = 3;
/// The length of a biplot's longest arrow, relative to the distance of its farthest point from the origin.
const BIPLOT_ARROW_SCALE: f64 = 0.7;

/// Shows `weights` as ranked bars, or as images if the rows of `data` are images.
pub fn create_loadings_card<'a>(
    placement: Placement,
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    weights: &'a Matrix,
    prefix: &'static str,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(placement, "loadings", "Loadings", move || {
        let Some(width) = data.image_width() else {
            return Ok(plot_ranked_loadings(context, data, weights, prefix));
        };
        let images =
            data.expand_loadings(context.orient_columns(copy_first_columns(weights, MAX_IMAGE_COUNT))).transpose();
        let create_row = |start: usize| {
            let image_count = (images.nrows() - start).min(IMAGES_PER_ROW);
            let label = format!("{prefix}{}–{}", start + 1, start + image_count);
            ImageRow { label, pixels: RowMajorMatrix::from(&images.rows(start, image_count).into_owned()) }
        };
        let rows = (0..images.nrows()).step_by(IMAGES_PER_ROW).map(create_row).collect();
        Ok(ChartData::Images { width, signed: true, rows }.with_caption("Each component as a picture."))
    })
}

pub fn plot_ranked_loadings(
    context: &DiagnosticContext,
    data: &PreparedData,
    loadings: &Matrix,
    prefix: &str,
) -> Chart {
    weights::plot_ranked_weights(context, &weights::list_variable_names(data), loadings, prefix)
        .with_caption(LOADINGS_CAPTION)
}

/// Returns the first columns of `directions` as arrows in input space.
pub fn create_arrows(context: &DiagnosticContext, directions: &Matrix, prefix: &str, emphasis: Emphasis) -> Mark {
    let tips = copy_first_columns(directions, MAX_COMPONENT_ARROW_COUNT).transpose();
    Mark::Arrows {
        tail: None,
        tips: context.select_visible_axes(Space::Input, &tips),
        labels: make_numbered_names(prefix, tips.nrows()),
        emphasis,
    }
}

/// Returns the first columns of `directions`, each scaled to a length of two standard deviations of the data along it.
pub fn scale_to_data(features: &Features, directions: &Matrix) -> Matrix {
    let mut directions = copy_first_columns(directions, MAX_COMPONENT_ARROW_COUNT);
    let projections = matmul(&features.centered, &directions);
    let get_factor = |component| {
        let deviation = vector::norm(get_column(&projections, component)) / ((projections.nrows() - 1) as f64).sqrt();
        2.0 * deviation / directions.column(component).norm_squared()
    };
    let factors: Vec<f64> = (0..directions.ncols()).map(get_factor).collect();
    linalg::scale_columns(&mut directions, factors);
    directions
}

/// Draws the features with the largest weights as arrows among the `scores`.
pub fn create_biplot_overlay<'a>(
    context: &'a DiagnosticContext,
    features: &'a Features,
    weights: &'a Matrix,
    scores: &'a Matrix,
) -> LazyDiagnostic<'a> {
    let placement = Space::Projection.to_overlay_placement(features.columns.len() <= MAX_FEATURE_ARROW_COUNT);
    LazyDiagnostic::new(placement, "biplot", "Biplot", move || {
        let weights = weights.select_columns(&context.projection_axes);
        let rows = find_largest_rows(&weights, MAX_FEATURE_ARROW_COUNT);
        let get_max_row_norm = |points: &Matrix| vector::find_min_max(&compute_squared_row_norms(points)).1.sqrt();
        let scale = BIPLOT_ARROW_SCALE * get_max_row_norm(&scores.select_columns(&context.projection_axes))
            / get_max_row_norm(&weights);
        let tips = RowMajorMatrix::from(&(weights.select_rows(&rows) * scale));
        let labels = select_names(&features.names(), &rows);
        let mark = Mark::Arrows { tail: None, tips, labels, emphasis: Emphasis::Result };
        let x_weights = get_column(&weights, 0);
        let max_share = (vector::find_max_abs(x_weights) / vector::norm(x_weights)).powi(2);
        let note = format_subset_note(rows.len(), weights.nrows(), "columns, the strongest");
        Ok(Space::Projection
            .plot_marks(vec![mark])
            .with_caption(format!("Arrows are loadings, stretched to fit.{note}"))
            .with_number("maxShare", max_share))
    })
}

/// Returns the Pearson correlations, features by columns of the centered `scores`. Those of a constant feature are 0.
pub fn compute_correlations(features: &Features, scores: &Matrix) -> Matrix {
    let dot_products = matmul_tn(&features.centered, scores);
    let score_norms: Vec<f64> =
        (0..scores.ncols()).map(|component| vector::norm(get_column(scores, component))).collect();
    let degrees_of_freedom = (scores.nrows() - 1) as f64;
    dot_products.map_with_location(|feature, component, dot_product| match features.columns[feature].variance {
        0.0 => 0.0,
        variance => dot_product / ((variance * degrees_of_freedom).sqrt() * score_norms[component]),
    })
}

/// Plots the features' correlations with the first two visible components. `weights` has at least two columns.
pub fn create_correlation_circle_card<'a>(
    placement: Placement,
    context: &'a DiagnosticContext,
    features: &'a Features,
    weights: &'a Matrix,
    prefix: &'static str,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(placement, "correlations", "Correlation circle", move || {
        let [x_title, y_title] = get_circle_components(context).map(|component| format!("{prefix}{}", component + 1));
        let tips = compute_circle_tips(context, features, weights);
        let (min_share, max_share) = vector::find_min_max(&compute_squared_row_norms(&tips));
        let (rows, description) = select_circle_features(context, features, &tips);
        let note = format_subset_note(rows.len(), tips.nrows(), description);
        let circle = ChartData::Circle {
            x_title,
            y_title,
            labels: select_names(&features.names(), &rows),
            tips: RowMajorMatrix::from(&tips.select_rows(&rows)),
            choices: (tips.nrows() > MAX_FULL_CIRCLE_FEATURE_COUNT)
                .then(|| list_circle_choices(features, &tips, &rows)),
        };
        Ok(circle
            .with_caption(format!("Columns near the rim are well captured.{note}"))
            .with_number("minShare", min_share)
            .with_number("maxShare", max_share))
    })
}

fn get_circle_components(context: &DiagnosticContext) -> [usize; 2] {
    context.projection_axes.first_chunk().copied().unwrap_or([0, 1])
}

/// Returns each feature's correlations with the two components of the correlation circle.
pub(super) fn compute_circle_tips(context: &DiagnosticContext, features: &Features, weights: &Matrix) -> Matrix {
    let components = get_circle_components(context);
    let mut scores = matmul(&features.centered, &weights.select_columns(&components));
    linalg::scale_columns(&mut scores, components.map(|component| context.get_sign(component)));
    compute_correlations(features, &scores)
}

/// Returns the rows of `tips` to draw, ascending, and their description for the caption.
pub(super) fn select_circle_features(
    context: &DiagnosticContext,
    features: &Features,
    tips: &Matrix,
) -> (Vec<usize>, &'static str) {
    let rows = 0..tips.nrows();
    if rows.len() <= MAX_FULL_CIRCLE_FEATURE_COUNT {
        return (rows.collect(), "columns");
    }
    let is_picked = |&row: &usize| context.circle_features.contains(&features.columns[row].source_index);
    let picked_rows: Vec<usize> = rows.filter(is_picked).take(MAX_PICKED_FEATURE_COUNT).collect();
    if picked_rows.is_empty() {
        (find_largest_rows(tips, DEFAULT_CIRCLE_FEATURE_COUNT), "columns, the strongest")
    } else {
        (picked_rows, "columns, as picked")
    }
}

fn list_circle_choices(features: &Features, tips: &Matrix, drawn_rows: &[usize]) -> FeatureChoices {
    let get_source_indices =
        |rows: &[usize]| rows.iter().map(|&row| features.columns[row].source_index).collect::<Vec<_>>();
    let rows = top_k_indices(&compute_squared_row_norms(tips), tips.nrows());
    FeatureChoices {
        names: select_names(&features.names(), &rows),
        indices: get_source_indices(&rows).as_slice().into(),
        drawn_indices: get_source_indices(drawn_rows),
        max_drawn_count: MAX_PICKED_FEATURE_COUNT,
    }
}

/// Returns the sample covariance matrix of the columns of `centered`.
pub fn compute_covariance(centered: &Matrix) -> Matrix {
    linalg::compute_column_gram(centered) / (centered.nrows() - 1) as f64
}

/// Plots the covariance matrix of the columns of `centered` as a heatmap.
pub fn plot_covariance(centered: &Matrix, column_names: Vec<String>) -> ChartData {
    heatmap::create_heatmap(&compute_covariance(centered), column_names.clone(), column_names)
}

/// Draws `directions` in the input plot, together with the principal axes, whose signs are aligned with them.
pub fn create_pca_comparison_overlay<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    directions: &'a Matrix,
    prefix: &'static str,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(
        Space::Input.to_overlay_placement(data.image_width().is_none()),
        "axes",
        "Axes, and PCA's",
        move || {
            let features = data.expect_features();
            let directions = context.orient_columns(scale_to_data(features, directions));
            let pca_axes = copy_first_columns(
                &features.compute_principal_components(directions.ncols())?.vectors,
                directions.ncols(),
            );
            let pca_directions = linalg::align_signs(scale_to_data(features, &pca_axes), &directions);
            let marks = vec![
                create_arrows(context, &pca_directions, "PC", Emphasis::Reference),
                create_arrows(context, &directions, prefix, Emphasis::Result),
            ];
            Ok(Space::Input.plot_marks(marks).with_caption(""))
        },
    )
}

/// Plots `evaluate` of a unit vector in the plane against its angle, with a dot at each of the named
/// `marked_directions`.
pub fn plot_against_angle(
    quantity_name: &str,
    evaluate: impl Fn([f64; 2]) -> f64,
    marked_directions: &[(&str, &[f64])],
) -> ChartData {
    let get_point = |degrees: f64| (degrees, evaluate([degrees.to_radians().cos(), degrees.to_radians().sin()]));
    let curve = (0..=180).map(|degrees| get_point(f64::from(degrees)));
    let mut lines = vec![Line::new(quantity_name, LineStyle::Solid, curve)];
    for &(name, direction) in marked_directions {
        let degrees = direction[1].atan2(direction[0]).to_degrees().rem_euclid(180.0);
        lines.push(Line::new(name, LineStyle::Dots, [get_point(degrees)]));
    }
    ChartData::Series(Series::new("Angle, in degrees", quantity_name, lines))
}
