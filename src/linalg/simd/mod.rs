//! Single-precision SIMD routines, for large inputs where that precision is sufficient.
//!
//! A *quad* is 4 consecutive points or rows, a *panel* is 8, and a *tile* holds the values of a quad against a panel.

mod block_operator;
mod gram_matrix;
mod math_f32;
mod panels;
mod symmetric;

pub use gram_matrix::compute_smaller_gram;
pub(super) use gram_matrix::create_gram_operator;
pub use math_f32::{exp2, log2, tanh_in_place};
pub use panels::{PANEL_SIZE, PointPanels, Tile, TileOp};
pub use symmetric::TiledSymmetricMatrix;
/// One wasm vector.
pub use wide::f32x4;
