//! The description of a built-in data set.

use serde::Serialize;

use crate::base::Result;
use crate::params::ParamParser;
use crate::table::Table;

// The groups of the data set menu.
pub const REAL_DATA_GROUP: &str = "Real data";
pub const SHAPES_2D_GROUP: &str = "Shapes in 2D";
pub const SHAPES_3D_GROUP: &str = "Shapes in 3D";
pub const OTHER_GROUP: &str = "Other kinds of data";

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Dataset {
    pub id: &'static str,
    pub name: &'static str,
    pub group: &'static str,
    /// What it is and where it comes from.
    pub description: &'static str,
    /// Declares the data set's parameters on the parser, and builds the table from their values.
    #[serde(skip)]
    pub(super) build: fn(&mut ParamParser) -> Result<Table>,
}
