//! Mirroring or rotating an embedding to match the previous one, so that moving a slider never flips the plot.

use crate::base::Result;
use crate::diagnostics::{ChartData, Mark};
use crate::fit::Fit;
use crate::linalg::{self, Matrix, RowMajorMatrix, matmul, matmul_tn};
use crate::methods::model::Invariance;

/// The embedding on screen.
pub struct PreviousEmbedding {
    /// The table row of each point, ascending.
    pub rows: Vec<usize>,
    pub points: Matrix,
}

pub struct Alignment {
    /// The orthogonal matrix by which the plotted coordinates are multiplied.
    pub matrix: Matrix,
    /// The components that `matrix` negates. A rotation mixes components, so it has none.
    pub mirrored_axes: Vec<usize>,
}

impl Alignment {
    /// Returns the alignment of `points`, the coordinates of `fit` along `axes`. It is the row-major matrix `stored` if that
    /// has the right size, or else the best match with `previous`, or else the identity.
    pub fn resolve(
        fit: &Fit,
        axes: &[usize],
        points: &Matrix,
        stored: &[f64],
        previous: Option<&PreviousEmbedding>,
    ) -> Result<Self> {
        // Rotating only some of the axes would not be a rotation of the embedding.
        let invariance = if axes.len() == fit.get_axis_count() { fit.model.get_invariance() } else { Invariance::Sign };
        // Another program's coordinates are mirrored only on request.
        let previous = previous.filter(|_| !fit.is_precomputed());
        let matrix = match (parse_matrix(stored, axes.len(), invariance), previous) {
            (Some(matrix), _) => matrix,
            (None, Some(previous)) => fit_procrustes(previous, &fit.data.table_rows, points, invariance)?,
            (None, None) => Matrix::identity(axes.len(), axes.len()),
        };
        let is_mirrored = |&index: &usize| invariance == Invariance::Sign && matrix[(index, index)] < 0.0;
        let mirrored_axes = (0..axes.len()).filter(is_mirrored).map(|index| axes[index]).collect();
        Ok(Self { matrix, mirrored_axes })
    }
}

/// Returns the matrix, among those that `invariance` allows, that maps `points` closest to `previous` over the rows that
/// both have. `rows` holds the table row of each of `points`.
fn fit_procrustes(
    previous: &PreviousEmbedding,
    rows: &[usize],
    points: &Matrix,
    invariance: Invariance,
) -> Result<Matrix> {
    let find_previous =
        |row: &usize| previous.rows.binary_search(row).ok().filter(|&index| index < previous.points.nrows());
    let (previous_indices, indices): (Vec<usize>, Vec<usize>) =
        rows.iter().enumerate().filter_map(|(index, row)| Some((find_previous(row)?, index))).unzip();
    let dims = points.ncols();
    if indices.len() < 2 {
        return Ok(Matrix::identity(dims, dims));
    }
    let mut target = previous.points.select_rows(&previous_indices).resize_horizontally(dims, 0.0);
    linalg::center_columns(&mut target);
    let cross_products = matmul_tn(&points.select_rows(&indices), &target);
    match invariance {
        Invariance::Rotation if previous.points.ncols() == dims => linalg::find_nearest_orthogonal(&cross_products),
        _ => Ok(to_sign_matrix(&cross_products)),
    }
}

/// Returns the matrix that `invariance` allows and that is nearest to the row-major `values`, if they are `dims` × `dims`.
fn parse_matrix(values: &[f64], dims: usize, invariance: Invariance) -> Option<Matrix> {
    let matrix = (values.len() == dims * dims).then(|| Matrix::from_row_slice(dims, dims, values))?;
    match invariance {
        Invariance::Rotation if matrix.is_orthogonal(1e-12) => Some(matrix),
        // A matrix from an edited link must not stretch the plot.
        Invariance::Rotation => linalg::find_nearest_orthogonal(&matrix).ok(),
        Invariance::Sign => Some(to_sign_matrix(&matrix)),
    }
}

/// Returns the diagonal matrix of the signs on the diagonal of `matrix`.
fn to_sign_matrix(matrix: &Matrix) -> Matrix {
    Matrix::from_diagonal(&matrix.diagonal().map(|value| if value < 0.0 { -1.0 } else { 1.0 }))
}

/// Multiplies the positions of the marks in `data` by `alignment`.
pub fn align_marks(data: &mut ChartData, alignment: &Matrix) {
    let ChartData::Geometry { marks, .. } = data else { return };
    let align_positions =
        |positions: &mut RowMajorMatrix| *positions = RowMajorMatrix::from(&matmul(&positions.to_matrix(), alignment));
    for mark in marks {
        if let Mark::Arrows { tail: Some(tail), .. } = mark {
            align_positions(tail);
        }
        if let Mark::Arrows { tips: positions, .. }
        | Mark::Residuals { positions, .. }
        | Mark::Path { points: positions, .. }
        | Mark::Mesh { points: positions, .. }
        | Mark::Marker { points: positions }
        | Mark::NewRows { points: positions, .. } = mark
        {
            align_positions(positions);
        }
    }
}
