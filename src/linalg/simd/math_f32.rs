//! Fast `exp2`, `log2` and `tanh` for inner loops. The `wide` crate's versions handle every special case, at several
//! times the cost.

use crate::linalg::simd::f32x4;
use crate::linalg::vector::{f64x4, map_in_place};

const EXPONENT_BIAS: f32 = 127.0;
/// Adding this rounds to an integer, and leaves that integer plus the exponent bias in the lowest mantissa bits.
const ROUNDING_SHIFT: f32 = (3 << 22) as f32 + EXPONENT_BIAS;
/// At this magnitude, the lowest mantissa bit has the value 1.
const TWO_POW_23: f32 = 8_388_608.0;

/// Returns 2^`x` for `x` < 128, with a relative error below 2e-7. The result is at least 2^-60, so that later products
/// are never subnormal and slow.
#[inline(always)]
pub fn exp2(x: f32x4) -> f32x4 {
    let x = x.fast_max(f32x4::splat(-60.0));
    let shifted = x + ROUNDING_SHIFT;
    // A minimax polynomial approximates 2^r for the remainder r, which is between -1/2 and 1/2.
    let r = x - (shifted - ROUNDING_SHIFT);
    let r2 = r * r;
    let high_order_terms = (r * 0.055_507_13 + 0.240_221_2) + r2 * (r * 0.001_327_647 + 0.009_675_541);
    ((r * 0.693_146_97 + 1.000_000_1) + r2 * high_order_terms) * f32x4::from_bits(shifted.to_bits() << 23)
}

/// Returns log2(`x`) for `x` >= 0, with an error below 2e-5. Zero gives -127.
#[inline(always)]
pub fn log2(x: f32x4) -> f32x4 {
    let bits = x.to_bits();
    let exponent = f32x4::from_bits((bits >> 23) | f32x4::splat(TWO_POW_23).to_bits()) - (TWO_POW_23 + EXPONENT_BIAS);
    // A polynomial approximates log2(1 + r), where 1 + r is the mantissa.
    let r = f32x4::from_bits(((bits << 9) >> 9) | f32x4::ONE.to_bits()) - 1.0;
    let r2 = r * r;
    exponent + r * ((r * -0.709_662_9 + 1.441_965_6) + r2 * ((r * -0.196_269_7 + 0.417_595_8) + r2 * 0.046_385_37))
}

/// Replaces each of `values` by its tanh, with an error below 3e-7.
pub fn tanh_in_place(values: &mut [f64]) {
    map_in_place(values, |x| {
        let x = f32x4::from_array(x.to_array().map(|value| value as f32));
        let exponential = exp2(x.abs() * (-2.0 * std::f32::consts::LOG2_E));
        f64x4::from_array(((1.0 - exponential) / (1.0 + exponential)).copysign(x).to_array().map(f64::from))
    });
}
