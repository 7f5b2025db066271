//! The built-in data sets: seeded generators, and the tables under `assets/`.

pub(crate) mod bundled;
pub(crate) mod dataset;
pub(crate) mod documents;
pub(crate) mod drawn;
pub(crate) mod sampler;
pub(crate) mod shapes;
pub(crate) mod synthetic;
pub(crate) mod topology;
pub(crate) mod typed;

use crate::base::{Error, Result};
use crate::params::{Options, ParamParser};
use crate::table::Table;

pub use dataset::Dataset;

/// Every data set, in the order of the menu.
pub static ALL: &[Dataset] = &[
    bundled::IRIS,
    bundled::WINE,
    bundled::DIGITS,
    bundled::FITNESS,
    synthetic::CLOUD,
    shapes::PARABOLA,
    shapes::SPIRAL,
    shapes::RINGS,
    shapes::MOONS,
    synthetic::TWO_CLASSES,
    synthetic::BLOBS,
    drawn::DRAWN,
    shapes::SWISS_ROLL,
    shapes::S_CURVE,
    topology::LINKED_RINGS,
    topology::NESTED_CLUSTERS,
    synthetic::CUBE,
    synthetic::SIGNALS,
    typed::TYPED,
    bundled::RATINGS,
    bundled::CITIES,
    documents::DOCUMENTS,
];

/// Builds the data set `id`. `options` are its parameters, such as `size`, `noise` and `seed` for a generator.
pub fn load(id: &str, options: &Options) -> Result<Table> {
    let Some(dataset) = ALL.iter().find(|dataset| dataset.id == id) else {
        let valid_ids: Vec<&str> = ALL.iter().map(|dataset| dataset.id).collect();
        return Err(Error::UnknownName { kind: "data set", name: id.into(), valid_names: valid_ids.join(", ") });
    };
    let mut parser = ParamParser::new(options);
    let table = (dataset.build)(&mut parser)?;
    let (resolved_params, validation) = parser.finish();
    validation?;
    Ok(table.with_params(resolved_params))
}
