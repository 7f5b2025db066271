//! What the point cloud generators share: the size, noise and seed parameters, and the assembly of the table.

use std::ops::RangeInclusive;

use crate::base::Result;
use crate::base::random::Random;
use crate::params::ParamParser;
use crate::table::{Column, GroundTruth, KernelDefaults, Role, Scaling, Table, TrueShape, Values};

const AXIS_NAMES: [&str; 3] = ["x", "y", "z"];

/// The meaning of the value that a generator returns with each point. It becomes the label column.
pub enum LatentVariable {
    /// A continuous position along the shape.
    Position,
    /// An index into `class_names`.
    Class { column_name: &'static str, class_names: &'static [&'static str] },
}

pub struct SamplerDefaults {
    pub row_count: usize,
    pub noise: f64,
    /// The upper limit of the noise parameter.
    pub max_noise: f64,
}

/// The kernel PCA that denoises a shape at one noise level.
pub struct KernelAnchor {
    pub noise: f64,
    pub relative_gamma: f64,
    pub rank: usize,
}

pub struct Sampler {
    pub row_count: usize,
    /// The standard deviation of the Gaussian noise on each coordinate.
    noise: f64,
    pub random: Random,
    shape: Option<TrueShape>,
    kernel_defaults: Option<KernelDefaults>,
}

pub fn parse_row_count(parser: &mut ParamParser, default: usize) -> usize {
    parser.add_integer(("size", "Points"), 10..=100_000, default).help("How many points are drawn.").value()
}

impl Sampler {
    pub fn new(parser: &mut ParamParser, defaults: SamplerDefaults) -> Self {
        Self {
            row_count: parse_row_count(parser, defaults.row_count),
            noise: parser
                .add_number(("noise", "Noise"), 0.0..=defaults.max_noise, defaults.noise)
                .help("The standard deviation added to each coordinate.")
                .value(),
            random: Random::new(parser.add_seed().value() as u64),
            shape: None,
            kernel_defaults: None,
        }
    }

    pub fn with_shape(self, shape: TrueShape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Interpolates geometrically between two `anchors`, the less noisy first. Beyond them, the nearer one applies.
    pub fn with_kernel_defaults(self, parser: &mut ParamParser, [low, high]: [KernelAnchor; 2]) -> Self {
        let is_specified = parser.has_option("kernelDefaults");
        let is_enabled = parser
            .add_bool(("kernelDefaults", "Kernel PCA defaults for this set"), true)
            .help("Gamma and m start at values that de-noise this shape, and not at those for any table.")
            .visible(is_specified)
            .value();
        let fraction = (self.noise / low.noise).log(high.noise / low.noise).clamp(0.0, 1.0);
        let interpolate = |start: f64, end: f64| start * (end / start).powf(fraction);
        let kernel_defaults = KernelDefaults {
            relative_gamma: interpolate(low.relative_gamma, high.relative_gamma),
            rank: interpolate(low.rank as f64, high.rank as f64).round() as usize,
        };
        Self { kernel_defaults: is_enabled.then_some(kernel_defaults), ..self }
    }

    /// Builds a table of noisy points. Given a row index, `sample_point` returns the point without noise, and the value
    /// of `latent` for it.
    pub fn generate_table<const DIMENSION: usize>(
        mut self,
        latent: LatentVariable,
        sample_point: impl Fn(usize, &mut Random) -> ([f64; DIMENSION], f64),
    ) -> Result<Table> {
        let mut points = Vec::with_capacity(self.row_count);
        let mut latent_values = Vec::with_capacity(self.row_count);
        for row in 0..self.row_count {
            let (point, latent_value) = sample_point(row, &mut self.random);
            // Noise is sampled even if its scale is zero, so that changing the scale displaces the same points.
            points.push(point.map(|coordinate| coordinate + self.noise * self.random.sample_normal()));
            latent_values.push(latent_value);
        }
        let mut columns: Vec<Column> = (0..DIMENSION)
            .map(|axis| Column::new_feature(AXIS_NAMES[axis], points.iter().map(|point| point[axis]).collect()))
            .collect();
        let ground_truth = self.shape.map(|shape| GroundTruth {
            shape,
            positions: matches!(latent, LatentVariable::Position).then(|| latent_values.clone()),
            kernel_defaults: self.kernel_defaults,
        });
        columns.push(latent.into_column(latent_values));
        Ok(Table { default_scaling: Scaling::None, ground_truth, ..Table::new(columns) })
    }

    /// Builds a table of points on the sheet that a curve in the plane y = 0 sweeps up to y = `width`. The curve's
    /// parameter is uniform over `range`, and is the position.
    pub fn generate_sheet(
        self,
        range: RangeInclusive<f64>,
        width: f64,
        get_point: fn(usize, f64) -> [f64; 3],
    ) -> Result<Table> {
        let shape = TrueShape::from_curves(1, range.clone(), get_point).with_width(width);
        self.with_shape(shape).generate_table(LatentVariable::Position, |_, random| {
            let position = random.sample_uniform(*range.start(), *range.end());
            let [x, _, z] = get_point(0, position);
            ([x, random.sample_uniform(0.0, width), z], position)
        })
    }
}

impl LatentVariable {
    fn into_column(self, values: Vec<f64>) -> Column {
        match self {
            Self::Position => Column { name: "position".into(), role: Role::Label, values: Values::Numeric(values) },
            Self::Class { column_name, class_names } => Column::new_categorical(
                column_name,
                Role::Label,
                values.iter().map(|&class| Some(class_names[class as usize])),
            ),
        }
    }
}
