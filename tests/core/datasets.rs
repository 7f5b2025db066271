//! The built-in data sets.

use std::f64::consts::PI;

use nalgebra::Vector3;

use super::support::*;
use crate::table::Role;

#[test]
fn bundled_tables_have_published_shapes() {
    for (id, expected_shape, expected_class_count) in
        [("iris", (150, 4), 3), ("wine", (178, 13), 3), ("digits", (1797, 64), 10)]
    {
        let table = load_dataset(id);
        assert_eq!(get_features(&table).shape(), expected_shape);
        assert_eq!(
            table.columns_with_role(Role::Label).next().unwrap().categories().unwrap().levels.len(),
            expected_class_count
        );
        assert!(table.notes.is_empty(), "{:?}", table.notes);
    }
    assert_eq!(get_features(&load_dataset("digits")).max(), 1.0);
}

#[test]
fn generators_apply_size_seed_and_noise() {
    for id in
        ["cloud", "parabola", "spiral", "rings", "moons", "swiss-roll", "s-curve", "linked-rings", "nested-clusters"]
    {
        let generate_points = |seed: usize, noise: f64| {
            get_features(&generate_dataset(id, &options!("size": 2000, "seed": seed, "noise": noise)))
        };
        assert_eq!(generate_points(1, 0.0).nrows(), 2000);
        assert_eq!(generate_points(1, 0.1), generate_points(1, 0.1));
        assert_ne!(generate_points(1, 0.1), generate_points(2, 0.1));
        assert_close(&[(generate_points(1, 0.1) - generate_points(1, 0.0)).variance().sqrt()], &[0.1], 0.005);
        assert_eq!(load_dataset(id).columns_with_role(Role::Label).count(), 1);
    }
}

#[test]
fn swiss_roll_radius_equals_latent_position() {
    let roll = generate_dataset("swiss-roll", &options!("noise": 0));
    let radii: Vec<f64> = get_features(&roll).row_iter().map(|point| point[0].hypot(point[2])).collect();
    assert_close(&radii, roll.column("position").unwrap().numbers().unwrap(), 1e-12);
}

/// Returns the noise-free points of the even rows and of the odd rows, which are the two classes.
fn generate_class_points(id: &str) -> [Vec<Vector3<f64>>; 2] {
    let points = get_features(&generate_dataset(id, &options!("noise": 0)));
    [0, 1]
        .map(|class| points.row_iter().skip(class).step_by(2).map(|row| Vector3::new(row[0], row[1], row[2])).collect())
}

#[test]
fn linked_rings_are_disjoint_and_have_linking_number_one() {
    let [first_segments, second_segments] = generate_class_points("linked-rings").map(|ring| {
        let get_segment = |(start, end): (&Vector3<f64>, &Vector3<f64>)| ((start + end) / 2.0, end - start);
        ring.iter().zip(ring.iter().cycle().skip(1)).map(get_segment).collect::<Vec<_>>()
    });
    let mut gauss_integral = 0.0;
    for (first_midpoint, first_step) in &first_segments {
        for (second_midpoint, second_step) in &second_segments {
            let offset = first_midpoint - second_midpoint;
            assert!(offset.norm() > 0.99);
            gauss_integral += offset.dot(&first_step.cross(second_step)) / offset.norm().powi(3);
        }
    }
    assert_close(&[gauss_integral.abs() / (4.0 * PI)], &[1.0], 0.01);
}

#[test]
fn nested_clusters_have_their_core_inside_a_whole_unit_sphere() {
    let [shell, core] = generate_class_points("nested-clusters");
    assert!(shell.iter().all(|point| (point.norm() - 1.0).abs() < 1e-12));
    assert!(shell.iter().sum::<Vector3<f64>>().norm() < 0.15 * shell.len() as f64);
    assert!(core.iter().all(|point| point.norm() < 0.5));
}
