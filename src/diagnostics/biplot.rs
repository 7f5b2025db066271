//! Checks of what a biplot and a correlation circle approximate: a row's values, and the features' correlations.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::base::format::{format_significant, truncate_text};
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::{
    ChartData, DiagnosticContext, Emphasis, LazyDiagnostic, Line, LineStyle, Mark, Placement, Series, Space, linear,
};
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::{Matrix, RowMajorMatrix, copy_row, get_column, vector};
use crate::preprocessing::{Features, PreparedData};

const CLICK_HINT: &str = "Click another point to read its value.";
/// An arrow of the correlation circle counts as long from this length.
const MIN_LONG_ARROW_LENGTH: f64 = 0.8;

/// Returns the overlay that projects the clicked row onto the biplot axis of the feature that colors the points.
/// Returns `None` if no feature does, or if `map` whitens, since the biplot's arrows then differ from those axes.
pub fn create_reading_overlay<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    map: &'a LinearMap,
    scores: &'a Matrix,
) -> Option<LazyDiagnostic<'a>> {
    let features = data.expect_features();
    let color_column = context.color_column.as_ref()?;
    let feature_index = features.columns.iter().position(|feature| feature.name == *color_column)?;
    let build_chart = move || {
        let feature = &features.columns[feature_index];
        let row = context.focused_rows.last().copied().unwrap_or(0);
        let scores = scores.select_columns(&context.projection_axes);
        let point = copy_row(&scores, row);
        let loadings = copy_row(&map.decoder.select_columns(&context.projection_axes), feature_index);
        let reconstruction = vector::dot(&point, &loadings);
        let length = vector::norm(&loadings).max(f64::MIN_POSITIVE);
        let radius = vector::find_max_abs(&compute_squared_row_norms(&scores)).sqrt();
        let get_axis_point = |distance: f64| loadings.iter().map(|loading| loading / length * distance).collect();
        let to_matrix = |points: &[Vec<f64>]| RowMajorMatrix {
            rows: points.len(),
            columns: loadings.len(),
            values: points.concat().into_iter().collect(),
        };
        let perpendicular = [point, get_axis_point(reconstruction / length)];
        let marks = vec![
            Mark::from_edges(to_matrix(&[get_axis_point(-radius), get_axis_point(radius)]), &[[0, 1]]),
            Mark::Path { points: to_matrix(&perpendicular), emphasis: Emphasis::Reference, dotted: true },
        ];
        let [estimate, actual] = [reconstruction, features.centered[(row, feature_index)]]
            .map(|value| feature.center + feature.scale * value);
        let caption = format!(
            "{} reads {} on “{}”, where its value is {}. {CLICK_HINT}",
            truncate_text(&data.row_name(row), 40),
            format_significant(estimate),
            truncate_text(&data.format_axis_title(feature.source_index), 40),
            format_significant(actual)
        );
        Ok(Space::Projection
            .plot_marks(marks)
            .with_caption(caption)
            .with_hint(CLICK_HINT)
            .with_number("estimate", estimate)
            .with_number("actual", actual))
    };
    (map.encoder == map.decoder).then(|| {
        LazyDiagnostic::new(Space::Projection.to_overlay_placement(false), "reading", "Read a value", build_chart)
    })
}

/// Plots, for each pair of arrows in the correlation circle of the principal `axes`, the features' correlation against
/// the cosine of the arrows' angle.
pub fn create_arrow_angles_card<'a>(
    context: &'a DiagnosticContext,
    features: &'a Features,
    axes: &'a Matrix,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(Placement::Unlisted, "arrow-angles", "Angles against correlations", move || {
        let tips = linear::compute_circle_tips(context, features, axes);
        let (drawn_rows, description) = linear::select_circle_features(context, features, &tips);
        let note = format_subset_note(drawn_rows.len(), tips.nrows(), description);
        let compute_cosine =
            |a: &[f64], b: &[f64]| vector::dot(a, b) / (vector::norm(a) * vector::norm(b)).max(f64::MIN_POSITIVE);
        let tips = tips.transpose();
        let mut lines = ["Two long arrows", "Other pairs"].map(|name| Line::new(name, LineStyle::Dots, []));
        let mut error_sums = [0.0; 2];
        for (index, &first) in drawn_rows.iter().enumerate() {
            for &second in &drawn_rows[..index] {
                let [cosine, correlation] = [&tips, &features.centered]
                    .map(|columns| compute_cosine(get_column(columns, first), get_column(columns, second)));
                let is_short = |feature| vector::norm(get_column(&tips, feature)) < MIN_LONG_ARROW_LENGTH;
                let group = usize::from(is_short(first) || is_short(second));
                lines[group].x.0.push(cosine);
                lines[group].y.0.push(correlation);
                error_sums[group] += (cosine - correlation).abs();
            }
        }
        let [long_error, short_error] = [0, 1].map(|group| {
            let pair_count = lines[group].x.0.len();
            (pair_count > 0).then(|| error_sums[group] / pair_count as f64)
        });
        let mut lines = Vec::from(lines);
        lines.retain(|line| !line.x.0.is_empty());
        lines.push(Line::new("Equal", LineStyle::Reference, [(-1.0, -1.0), (1.0, 1.0)]));
        Ok(ChartData::Series(Series::new("Cosine of the angle", "Correlation", lines))
            .with_caption(format!("A dot is a pair of columns. An arrow is long from {MIN_LONG_ARROW_LENGTH}.{note}"))
            .with_optional_number("longError", long_error)
            .with_optional_number("shortError", short_error))
    })
}
