//! Refusing a fit that cannot fit in the 4 GB that WebAssembly addresses, before it runs out of memory.

use crate::base::{Error, Result};

/// The address space, less the stack and the program's own data.
const MAX_BYTES: u64 = if usize::BITS == 32 { 4_200_000_000 } else { u64::MAX };

/// The growth of a method's peak memory on its defaults, the table included. `benches/memory.js` measures it.
#[derive(Clone, Copy)]
pub struct MemoryCost {
    pub bytes_per_cell: u64,
    pub bytes_per_row: u64,
}

impl MemoryCost {
    pub fn check(self, method: &'static str, row_count: usize, column_count: usize) -> Result<()> {
        let max_row_count = MAX_BYTES / (self.bytes_per_row + self.bytes_per_cell * column_count as u64);
        if row_count as u64 <= max_row_count {
            return Ok(());
        }
        Err(Error::MemoryLimit { method, row_count, column_count, max_row_count: max_row_count as usize })
    }
}
