//! Points sampled along known curves and sheets, with noise.

use std::f64::consts::{PI, TAU};

use crate::io::datasets::dataset::{Dataset, SHAPES_2D_GROUP, SHAPES_3D_GROUP};
use crate::io::datasets::sampler::{KernelAnchor, LatentVariable, Sampler, SamplerDefaults};
use crate::table::TrueShape;

pub const PARABOLA: Dataset = Dataset {
    id: "parabola",
    name: "Parabola",
    group: SHAPES_2D_GROUP,
    description: "Points along y = x², a curve that no straight axis can follow.",
    build: |parser| {
        let get_point = |_, x: f64| [x, x * x];
        let anchors = [
            KernelAnchor { noise: 0.05, relative_gamma: 1.3, rank: 5 },
            KernelAnchor { noise: 0.15, relative_gamma: 1.7, rank: 4 },
        ];
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 500, noise: 0.05, max_noise: 0.3 })
            .with_shape(TrueShape::from_curves(1, -1.0..=1.0, get_point))
            .with_kernel_defaults(parser, anchors);
        sampler.generate_table(LatentVariable::Position, |_, random| {
            let x = random.sample_uniform(-1.0, 1.0);
            (get_point(0, x), x)
        })
    },
};

pub const SPIRAL: Dataset = Dataset {
    id: "spiral",
    name: "Spiral",
    group: SHAPES_2D_GROUP,
    description: "One line wound twice around its centre.",
    build: |parser| {
        const ANGLE_PER_RADIUS: f64 = 2.5 * TAU;
        let get_point = |_, radius: f64| get_polar_point(radius, ANGLE_PER_RADIUS * radius);
        let anchors = [
            KernelAnchor { noise: 0.02, relative_gamma: 14.0, rank: 36 },
            KernelAnchor { noise: 0.05, relative_gamma: 14.0, rank: 30 },
        ];
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 600, noise: 0.02, max_noise: 0.15 })
            .with_shape(TrueShape::from_curves(1, 0.2..=1.0, get_point))
            .with_kernel_defaults(parser, anchors);
        sampler.generate_table(LatentVariable::Position, |_, random| {
            // The square root makes the density uniform along the curve.
            let radius = random.sample_uniform(0.04, 1.0).sqrt();
            (get_point(0, radius), ANGLE_PER_RADIUS * radius)
        })
    },
};

pub const RINGS: Dataset = Dataset {
    id: "rings",
    name: "Rings",
    group: SHAPES_2D_GROUP,
    description: "One ring inside another, which no straight line can separate.",
    build: |parser| {
        let get_point = |ring: usize, angle| get_polar_point([1.0, 0.25][ring], angle);
        let anchors = [
            KernelAnchor { noise: 0.05, relative_gamma: 4.2, rank: 16 },
            KernelAnchor { noise: 0.15, relative_gamma: 4.2, rank: 10 },
        ];
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 600, noise: 0.05, max_noise: 0.3 })
            .with_shape(TrueShape::from_curves(2, 0.0..=TAU, get_point))
            .with_kernel_defaults(parser, anchors);
        let latent = LatentVariable::Class { column_name: "ring", class_names: &["outer", "inner"] };
        sampler.generate_table(latent, |row, random| {
            (get_point(row % 2, random.sample_uniform(0.0, TAU)), (row % 2) as f64)
        })
    },
};

pub const MOONS: Dataset = Dataset {
    id: "moons",
    name: "Moons",
    group: SHAPES_2D_GROUP,
    description: "Two interlocking half circles.",
    build: |parser| {
        let get_point = |moon: usize, angle: f64| {
            let (sin, cos) = angle.sin_cos();
            [[cos, sin], [1.0 - cos, 0.5 - sin]][moon]
        };
        let anchors = [
            KernelAnchor { noise: 0.06, relative_gamma: 15.0, rank: 16 },
            KernelAnchor { noise: 0.2, relative_gamma: 8.0, rank: 8 },
        ];
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 600, noise: 0.06, max_noise: 0.4 })
            .with_shape(TrueShape::from_curves(2, 0.0..=PI, get_point))
            .with_kernel_defaults(parser, anchors);
        let latent = LatentVariable::Class { column_name: "moon", class_names: &["upper", "lower"] };
        sampler.generate_table(latent, |row, random| {
            (get_point(row % 2, random.sample_uniform(0.0, PI)), (row % 2) as f64)
        })
    },
};

pub const SWISS_ROLL: Dataset = Dataset {
    id: "swiss-roll",
    name: "Swiss roll",
    group: SHAPES_3D_GROUP,
    description: "A flat sheet rolled up in three dimensions.",
    build: |parser| {
        let anchors = [
            KernelAnchor { noise: 0.05, relative_gamma: 1.3, rank: 64 },
            KernelAnchor { noise: 0.5, relative_gamma: 2.05, rank: 50 },
        ];
        Sampler::new(parser, SamplerDefaults { row_count: 1500, noise: 0.05, max_noise: 2.0 })
            .with_kernel_defaults(parser, anchors)
            .generate_sheet(1.5 * PI..=4.5 * PI, 21.0, |_, angle| [angle * angle.cos(), 0.0, angle * angle.sin()])
    },
};

pub const S_CURVE: Dataset = Dataset {
    id: "s-curve",
    name: "S-curve",
    group: SHAPES_3D_GROUP,
    description: "A flat sheet bent into an S.",
    build: |parser| {
        let anchors = [
            KernelAnchor { noise: 0.02, relative_gamma: 2.5, rank: 50 },
            KernelAnchor { noise: 0.15, relative_gamma: 3.0, rank: 24 },
        ];
        Sampler::new(parser, SamplerDefaults { row_count: 1500, noise: 0.02, max_noise: 0.3 })
            .with_kernel_defaults(parser, anchors)
            .generate_sheet(-1.5 * PI..=1.5 * PI, 2.0, |_, angle| {
                [angle.sin(), 0.0, angle.signum() * (angle.cos() - 1.0)]
            })
    },
};

fn get_polar_point(radius: f64, angle: f64) -> [f64; 2] {
    [radius * angle.cos(), radius * angle.sin()]
}
