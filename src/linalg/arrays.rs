//! Numeric arrays in serialized results. The `wasm` module converts them to JavaScript typed arrays.

use serde::Serialize;

use crate::linalg::Matrix;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(not(target_arch = "wasm32"), derive(Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Float64Array"))]
#[cfg_attr(test, ts(rename = "Floats"))]
pub struct F64Array(pub Vec<f64>);

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(not(target_arch = "wasm32"), derive(Serialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Uint32Array"))]
#[cfg_attr(test, ts(rename = "Indices"))]
pub struct U32Array(pub Vec<u32>);

/// A matrix in row-major order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Grid"))]
pub struct RowMajorMatrix {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    pub values: F64Array,
}

impl FromIterator<f64> for F64Array {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl From<&[usize]> for U32Array {
    fn from(indices: &[usize]) -> Self {
        Self(indices.iter().map(|&index| index as u32).collect())
    }
}

impl From<&Matrix> for RowMajorMatrix {
    fn from(matrix: &Matrix) -> Self {
        Self { rows: matrix.nrows(), columns: matrix.ncols(), values: F64Array(matrix.transpose().data.into()) }
    }
}

impl RowMajorMatrix {
    pub fn to_matrix(&self) -> Matrix {
        Matrix::from_row_slice(self.rows, self.columns, &self.values.0)
    }
}
