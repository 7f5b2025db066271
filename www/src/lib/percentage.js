// Converts between a fraction and the text of a box that shows it as a percentage.

const PERCENTAGE_PATTERN = /^\s*(\d+[.,]?\d*|[.,]\d+)\s*(%?)\s*$/;

/** Removes the rounding error of a multiplication or division by 100. @param {number} value */
const roundProduct = (value) => Number(value.toPrecision(12));

/** "95 %", with only the digits that `fraction` has. @param {number} fraction */
export const formatPercentageInput = (fraction) => `${roundProduct(100 * fraction)} %`;

/**
 * Returns the fraction that `text` means, or undefined unless that is a number from `min` to `max`. A number without
 * a percent sign is a percentage too, unless it is below 1, or is 1 where 1 % is below `min`.
 * @param {string} text
 * @param {{ min: number, max: number }} range
 */
export function parsePercentageInput(text, { min, max }) {
  const [, digits, percentSign] = text.match(PERCENTAGE_PATTERN) ?? [];
  const number = Number(digits?.replace(",", "."));
  const isFraction = !percentSign && (number < 1 || (number === 1 && min > 0.01));
  const fraction = isFraction ? number : roundProduct(number / 100);
  return fraction >= min && fraction <= max ? fraction : undefined;
}
