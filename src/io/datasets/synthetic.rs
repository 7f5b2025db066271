//! Generated point clouds that follow no curve or sheet.

use std::f64::consts::TAU;

use crate::base::format::make_numbered_names;
use crate::base::random::Random;
use crate::io::datasets::dataset::{Dataset, OTHER_GROUP, SHAPES_2D_GROUP};
use crate::io::datasets::sampler::{LatentVariable, Sampler, SamplerDefaults, parse_row_count};
use crate::linalg::{self, Matrix, vector};
use crate::table::{Column, Scaling, Table, TableKind};

pub const CLOUD: Dataset = Dataset {
    id: "cloud",
    name: "Correlated cloud",
    group: SHAPES_2D_GROUP,
    description: "A Gaussian cloud with variances 2.84 and 2.95 and covariance 1.914, before noise.",
    build: |parser| {
        let mut sampler = Sampler::new(parser, SamplerDefaults { row_count: 1000, noise: 0.0, max_noise: 2.0 });
        let mut gaussian = linalg::sample_normal_matrix(&mut sampler.random, sampler.row_count, 2);
        linalg::center_columns(&mut gaussian);
        // Whitening the sample first gives it exactly the stated covariance, for any seed.
        let whitened = linalg::find_nearest_orthogonal(&gaussian)? * ((sampler.row_count - 1) as f64).sqrt();
        let x_deviation = 2.84_f64.sqrt();
        let off_diagonal = 1.914 / x_deviation;
        let residual_deviation = (2.95 - off_diagonal * off_diagonal).sqrt();
        let cholesky_factor = Matrix::from_row_slice(2, 2, &[x_deviation, off_diagonal, 0.0, residual_deviation]);
        let points = whitened * cholesky_factor;
        sampler.generate_table(LatentVariable::Position, |row, _| {
            ([points[(row, 0)], points[(row, 1)]], points.row(row).sum() / 2_f64.sqrt())
        })
    },
};

pub const TWO_CLASSES: Dataset = Dataset {
    id: "two-classes",
    name: "Two classes",
    group: SHAPES_2D_GROUP,
    description: "Two long, thin classes side by side: their widest direction says nothing about which is which.",
    build: |parser| {
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 400, noise: 0.3, max_noise: 1.5 });
        let latent = LatentVariable::Class { column_name: "class", class_names: &["A", "B"] };
        sampler.generate_table(latent, |row, random| {
            let major = 2.0 * random.sample_normal();
            let minor = [0.9, -0.9][row % 2];
            // Rotates the major and minor axes by about 30 degrees.
            ([0.87 * major - 0.5 * minor, 0.5 * major + 0.87 * minor], (row % 2) as f64)
        })
    },
};

pub const BLOBS: Dataset = Dataset {
    id: "blobs",
    name: "Unequal groups",
    group: SHAPES_2D_GROUP,
    description: "Three round groups: a tight one, a wide one beside it, and one far away.",
    build: |parser| {
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 450, noise: 0.0, max_noise: 3.0 });
        let latent = LatentVariable::Class { column_name: "group", class_names: &["tight", "wide", "far"] };
        sampler.generate_table(latent, |row, random| {
            let center = [[0.0, 0.0], [7.0, 8.0], [45.0, 0.0]][row % 3];
            let deviation = [0.25, 2.0, 0.8][row % 3];
            (center.map(|mean| mean + deviation * random.sample_normal()), (row % 3) as f64)
        })
    },
};

pub const CUBE: Dataset = Dataset {
    id: "cube",
    name: "Random cube",
    group: OTHER_GROUP,
    description: "Points spread evenly over a cube of any dimension, with no structure to find.",
    build: |parser| {
        let row_count = parse_row_count(parser, 200);
        let column_count =
            parser.add_integer(("columns", "Dimensions, d"), 2..=200, 3).help("How many columns each has.").value();
        let bin_count = parser
            .add_integer(("parts", "Bins per axis, M"), 2..=10, 5)
            .help("Each axis is cut into this many parts.")
            .value();
        let mut random = Random::new(parser.add_seed().value() as u64);
        let sample_column =
            |name| Column::new_feature(name, (0..row_count).map(|_| random.sample_uniform(0.0, 1.0)).collect());
        let columns = make_numbered_names("x", column_count).into_iter().map(sample_column).collect();
        let layout = TableKind::Hypercube { cells_per_axis: bin_count };
        Ok(Table { default_scaling: Scaling::None, table_kind: layout, ..Table::new(columns) })
    },
};

pub const SIGNALS: Dataset = Dataset {
    id: "signals",
    name: "Mixed signals",
    group: OTHER_GROUP,
    description: "Three generated recordings, each a different mixture of a sine, a square and a sawtooth wave.",
    build: |parser| {
        let sampler = Sampler::new(parser, SamplerDefaults { row_count: 1000, noise: 0.01, max_noise: 0.5 });
        let mut table = sampler.generate_table(LatentVariable::Position, |row, _| {
            let time = row as f64;
            let sine = (time * TAU / 71.0).sin();
            let square = (time * TAU / 113.3).sin().signum();
            let sawtooth = (time / 47.0).fract() * 2.0 - 1.0;
            let mixing_matrix = [[1.0, 0.6, 0.8], [0.4, 1.0, 0.9], [1.1, 0.5, -0.7]];
            (mixing_matrix.map(|weights| vector::dot(&weights, &[sine, square, sawtooth])), time)
        })?;
        for (column, name) in table.columns.iter_mut().zip(["mix 1", "mix 2", "mix 3", "time"]) {
            column.name = name.into();
        }
        Ok(table)
    },
};
