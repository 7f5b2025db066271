//! The maximum shape of a table. WebAssembly addresses 4 GB, and each row and column costs memory beyond its cells.

use crate::base::{Error, Result};

pub const MAX_CELL_COUNT: usize = 100_000_000;
pub const MAX_ROW_COUNT: usize = 10_000_000;
pub const MAX_COLUMN_COUNT: usize = 1_000_000;

fn check_count(count: usize, limit: usize, unit: &'static str) -> Result<()> {
    if count > limit { Err(Error::TableTooLarge { limit, unit }) } else { Ok(()) }
}

pub fn check_cell_count(cell_count: usize) -> Result<()> {
    check_count(cell_count, MAX_CELL_COUNT, "cells")
}

pub fn check_row_count(row_count: usize) -> Result<()> {
    check_count(row_count, MAX_ROW_COUNT, "rows")
}

pub fn check_column_count(column_count: usize) -> Result<()> {
    check_count(column_count, MAX_COLUMN_COUNT, "columns")
}

pub fn check_shape(row_count: usize, column_count: usize) -> Result<()> {
    check_cell_count(row_count.saturating_mul(column_count))?;
    check_row_count(row_count)?;
    check_column_count(column_count)
}
