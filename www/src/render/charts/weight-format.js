// Formats the entries of a weight matrix with a common number of decimals, so that their digits align.
import { format } from "d3";

/** A matrix that would need more decimals, or more integer digits, is printed with exponents. */
const MAX_DIGIT_COUNT = 6;

/**
 * @param {number} maxMagnitude Of the values to format.
 * @param {number} significantDigits Of a value of `maxMagnitude`. One from 1 to 10 gets an extra digit.
 * @returns {(value: number) => string}
 */
export function createWeightFormatter(maxMagnitude, significantDigits) {
  const integerDigits = maxMagnitude > Number.MIN_VALUE ? Math.ceil(Math.log10(maxMagnitude)) : 0;
  const decimals = integerDigits === 1 ? significantDigits : Math.max(0, significantDigits - integerDigits);
  const needsExponent = Math.max(decimals, integerDigits) > MAX_DIGIT_COUNT;
  return format(needsExponent ? `.${significantDigits - 1}e` : `.${decimals}f`);
}
