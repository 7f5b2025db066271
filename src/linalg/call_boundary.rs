//! A function call that the compiler does not inline, for the body of a long loop.

/// Calls `body` in a function of its own.
///
/// A browser starts wasm unoptimized, and switches to the optimized code only at a function's next call. A long loop
/// that is inlined into one call therefore stays several times slower until it ends.
#[inline(never)]
pub fn call_uninlined<T>(body: impl FnOnce() -> T) -> T {
    body()
}
