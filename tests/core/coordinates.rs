//! Which tables open as ready-made coordinates.

use super::reader::read_file;
use super::support::*;
use crate::linalg::Matrix;
use crate::methods::Requirement;
use crate::workspace::Workspace;

/// Writes `header`, and each row of `values` within the text that `format_row` adds for its index.
fn format_file(header: &str, values: &Matrix, format_row: fn(usize, String) -> String) -> String {
    let rows = values.row_iter().enumerate().map(|(index, row)| {
        format_row(index, row.iter().map(|value| format!("{value:.5}")).collect::<Vec<_>>().join(" ")) + "\n"
    });
    header.to_owned() + &rows.collect::<String>()
}

/// Returns whether the method applies, and whether the page prefers it.
fn get_availability(text: &str) -> (bool, bool) {
    let methods = Workspace::new(read_file(text).into()).list_methods();
    let method = methods.iter().find(|method| method.id == "coordinates").unwrap();
    let is_available = method.unavailable.is_none();
    (is_available, is_available && method.requirements.contains(&Requirement::Coordinates))
}

#[test]
fn usual_headings_open_as_coordinates() {
    let values = generate_normal_matrix(12, 2, 1);
    for header in [
        "Dim.1 Dim.2",
        "Axis1 Axis2",
        "NMDS1 NMDS2",
        "PCoA1 PCoA2",
        "X_umap1 X_umap2",
        "DC1 DC2",
        "Comp.1 Comp.2",
        "x y",
        "PC1(45.2%) PC2(9.1%)",
        "tsne_x tsne_y",
    ] {
        assert_eq!(
            get_availability(&format_file(&format!("{header}\n"), &values, |_, row| row)),
            (true, true),
            "{header}"
        );
    }
    let values = generate_normal_matrix(12, 4, 1);
    for header in ["x y depth mass", "DC1 DC2 Tcell Bcell", "C1 C2 C3 C4", "V1 V2 V3 V4"] {
        assert_eq!(
            get_availability(&format_file(&format!("{header}\n"), &values, |_, row| row)),
            (false, false),
            "{header}"
        );
    }
}

#[test]
fn genetics_formats_open_as_coordinates() {
    let vectors = center_columns(generate_normal_matrix(30, 4, 1)).qr().q();
    let add_ids = |index, row| format!("fam{index} ind{index} {row}");
    for text in [
        format_file("", &vectors, add_ids),
        format_file("#FID IID PC1 PC2 PC3 PC4\n", &vectors, add_ids),
        format_file("FID IID SOL C1 C2 C3 C4\n", &vectors, |index, row| format!("fam{index} ind{index} 0 {row}")),
        format_file("   #eigvals:  3.125 2.250 1.500 1.125\n", &vectors, |index, row| {
            format!("  ind{index} {row} pop{}", index % 3)
        }),
    ] {
        assert_eq!(get_availability(&text), (true, true), "{text}");
        let coordinates = compute_coordinates(&read_file(&text).into(), "coordinates", options!());
        assert_matrix_close(&coordinates, &vectors.columns(0, 2).into_owned(), 1e-5);
    }
}

#[test]
fn headerless_scores_open_as_coordinates_and_headerless_measurements_only_on_request() {
    for seed in 0..20 {
        let samples = generate_normal_matrix(10 + 20 * seed, 2 + seed % 3, seed as u64);
        let scores = compute_coordinates(&create_table(&samples), "pca", options!("scaling": "none"));
        let stretched_scores = scores.map_with_location(|_, axis, score| score / (axis + 1) as f64);
        assert_eq!(get_availability(&format_file("", &stretched_scores, |_, row| row)), (true, true));
        assert_eq!(get_availability(&format_file("", &samples, |_, row| row)), (true, false));
    }
}
