//! SIMD `exp` and `tanh` in double precision, for the inner loops of kernels and networks.
//! In wasm, the `wide` crate's `exp` takes several times as long.

use crate::linalg::vector::f64x4;

/// Adding this rounds to an integer, and leaves that integer plus the exponent bias in the lowest mantissa bits.
const ROUNDING_SHIFT: f64 = (3u64 << 51) as f64 + 1023.0;
/// ln 2 is split into two terms, so that integer multiples of the first are exact.
const LN_2_HIGH: f64 = 0.693145751953125;
const LN_2_LOW: f64 = 1.4286068203094173e-6;
const FACTORIALS: [f64; 13] =
    [1., 1., 2., 6., 24., 120., 720., 5040., 40320., 362880., 3628800., 39916800., 479001600.];

/// Returns exp(-`x`) for `x` >= 0. The result is at least 1e-100, so that later products are never subnormal and slow.
#[inline(always)]
pub fn exp_neg(x: f64x4) -> f64x4 {
    let x = x.fast_min(f64x4::splat(230.0));
    // exp(-x) = exp(r) / 2^exponent, where |r| <= ln(2) / 2.
    let shifted = ROUNDING_SHIFT - x * std::f64::consts::LOG2_E;
    let exponent = ROUNDING_SHIFT - shifted;
    let r = (exponent * LN_2_HIGH - x) + exponent * LN_2_LOW;
    // Estrin's scheme evaluates the Taylor series of exp(r) in independent groups of terms.
    let r2 = r * r;
    let get_coefficient = |degree: usize| 1.0 / FACTORIALS[degree];
    let evaluate_cubic = |k: usize| {
        (r * get_coefficient(k + 1) + get_coefficient(k)) + r2 * (r * get_coefficient(k + 3) + get_coefficient(k + 2))
    };
    let r4 = r2 * r2;
    let series = evaluate_cubic(0) + r4 * (evaluate_cubic(4) + r4 * (evaluate_cubic(8) + r4 * get_coefficient(12)));
    series * f64x4::from_bits(shifted.to_bits() << 52)
}

#[inline(always)]
pub fn tanh(x: f64x4) -> f64x4 {
    let exponential = exp_neg(x.abs() * 2.0);
    ((1.0 - exponential) / (1.0 + exponential)).copysign(x)
}
