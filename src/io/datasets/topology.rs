//! Generated shapes in three dimensions that have no faithful embedding in the plane.

use std::f64::consts::TAU;

use crate::io::datasets::dataset::{Dataset, SHAPES_3D_GROUP};
use crate::io::datasets::sampler::{KernelAnchor, LatentVariable, Sampler, SamplerDefaults};
use crate::table::TrueShape;

/// The standard deviation of each coordinate of the core. The shell has radius 1.
const CORE_DEVIATION: f64 = 0.1;

pub const LINKED_RINGS: Dataset = Dataset {
    id: "linked-rings",
    name: "Linked rings",
    group: SHAPES_3D_GROUP,
    description: "Two rings that pass through each other without touching, like the links of a chain.",
    build: |parser| {
        let get_point = |ring: usize, angle: f64| {
            let (sin, cos) = angle.sin_cos();
            [[cos - 0.5, sin, 0.0], [cos + 0.5, 0.0, sin]][ring]
        };
        let anchors = [
            KernelAnchor { noise: 0.03, relative_gamma: 4.0, rank: 26 },
            KernelAnchor { noise: 0.12, relative_gamma: 4.0, rank: 14 },
        ];
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 300, noise: 0.03, max_noise: 0.3 })
            .with_shape(TrueShape::from_curves(2, 0.0..=TAU, get_point))
            .with_kernel_defaults(parser, anchors);
        let ring_size = sampler.row_count.div_ceil(2) as f64;
        let latent = LatentVariable::Class { column_name: "ring", class_names: &["A", "B"] };
        sampler.generate_table(latent, |row, random| {
            // The angles are stratified, because independent ones leave gaps at which a neighbor graph disconnects.
            let angle = TAU * ((row / 2) as f64 + random.sample_uniform(0.0, 1.0)) / ring_size;
            (get_point(row % 2, angle), (row % 2) as f64)
        })
    },
};

pub const NESTED_CLUSTERS: Dataset = Dataset {
    id: "nested-clusters",
    name: "Nested clusters",
    group: SHAPES_3D_GROUP,
    description: "A tight cluster at the centre of a hollow sphere.",
    build: |parser| {
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 600, noise: 0.02, max_noise: 0.3 });
        let latent = LatentVariable::Class { column_name: "cluster", class_names: &["shell", "core"] };
        sampler.generate_table(latent, |row, random| {
            let [x, y, z] = [(); 3].map(|()| random.sample_normal());
            let scale = [x.hypot(y).hypot(z).recip(), CORE_DEVIATION][row % 2];
            ([scale * x, scale * y, scale * z], (row % 2) as f64)
        })
    },
};
