//! How an embedding changes the separation and the sizes of classes. These cards are built only on request, by id.

use crate::algorithms::decomposition::Classes;
use crate::algorithms::decomposition::lda::Discriminant;
use crate::algorithms::metrics::class_separation::ClassGeometry;
use crate::base::error::check_limit;
use crate::base::{Error, Result};
use crate::diagnostics::{Chart, ChartData, DiagnosticContext, LazyDiagnostic, Placement, Ranking, class_histograms};
use crate::linalg::{self, Matrix, matmul, vector};
use crate::preprocessing::PreparedData;

const MAX_CLASS_COUNT: usize = 30;

/// The classes are those of the color column, or else of the first label column. The list is empty unless `data` has
/// both features and classes.
pub fn list_diagnostics<'a>(
    data: &'a PreparedData,
    context: &'a DiagnosticContext,
    get_visible_coordinates: impl Fn() -> Result<Matrix> + Copy + 'a,
) -> Vec<LazyDiagnostic<'a>> {
    let Some(features) = data.features() else { return Vec::new() };
    let color_label = context.color_column.as_deref().filter(|name| data.has_classes(name));
    let Some(label) = color_label.or(data.find_first_label()) else { return Vec::new() };
    vec![
        LazyDiagnostic::new(Placement::Unlisted, "best-cut", "Linear separability", move || {
            plot_discriminant_histogram(get_visible_coordinates()?, &data.encode_classes(label)?)
        }),
        LazyDiagnostic::new(Placement::Unlisted, "group-sizes", "Relative class radii", move || {
            plot_class_radii(&features.centered, &get_visible_coordinates()?, &data.encode_classes(label)?)
        }),
    ]
}

/// Plots the classes along the first linear discriminant of `embedding`.
fn plot_discriminant_histogram(mut embedding: Matrix, classes: &Classes) -> Result<Chart> {
    linalg::center_columns(&mut embedding);
    let axis = match Discriminant::fit(&embedding, &vec![0.0; embedding.ncols()], classes, 0.0, 1) {
        // No direction separates the classes, so any axis will do.
        Err(Error::EqualClassMeans | Error::ZeroVariance) => Matrix::identity(embedding.ncols(), 1),
        result => result?.axes,
    };
    Ok(class_histograms::plot_histogram(
        matmul(&embedding, &axis).as_slice(),
        classes,
        "Linear discriminant of the projection".into(),
    ))
}

fn plot_class_radii(input: &Matrix, embedding: &Matrix, classes: &Classes) -> Result<Chart> {
    let class_count = classes.names.len();
    check_limit("Comparing the groups' sizes", class_count, MAX_CLASS_COUNT, "classes")?;
    let input_geometry = ClassGeometry::measure(input, &classes.class_indices, class_count);
    let embedding_geometry = ClassGeometry::measure(embedding, &classes.class_indices, class_count);
    let create_ranking = |title, geometry: &ClassGeometry| {
        let items = classes.names.iter().cloned().zip(geometry.relative_radii.iter().copied());
        Ranking::new(title, items, |radius| format!("{radius:.1}"))
    };
    let lists = vec![create_ranking("Input space", &input_geometry), create_ranking("Projection", &embedding_geometry)];
    Ok(ChartData::Rankings { lists }
        .with_caption("Each group's width, as a multiple of the narrowest.")
        .with_number("dataWidths", vector::find_min_max(&input_geometry.relative_radii).1)
        .with_number("pictureWidths", vector::find_min_max(&embedding_geometry.relative_radii).1)
        .with_number("dataGaps", input_geometry.centroid_distance_ratio)
        .with_number("pictureGaps", embedding_geometry.centroid_distance_ratio))
}
