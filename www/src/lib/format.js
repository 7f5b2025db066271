// Formats numbers and text for display.
import { format } from "d3";

const MAX_FILE_STEM_LENGTH = 60;

/** Four significant digits, or all digits of a large integer part, and an exponent otherwise. @param {number} value */
export function formatNumber(value) {
  const magnitude = Math.abs(value);
  if (magnitude >= 1e4 && magnitude < 1e15) return format(",.0f")(value);
  const needsExponent = !(magnitude === 0 || (magnitude >= 1e-4 && magnitude < 1e4));
  return format(needsExponent ? ".3~e" : ".4~r")(value);
}

/** @param {number} fraction */
export const formatPercent = (fraction) => `${(100 * fraction).toFixed(1)} %`;

/** "1 row", "1,200 rows". @param {number} count @param {string} noun In the singular. */
export const formatCount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** "a, b and c". @param {Iterable<string>} items */
export const formatList = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string} text @param {number} maxLength Includes the ellipsis. */
export const truncateText = (text, maxLength) =>
  text.length > maxLength ? `${text.slice(0, Math.max(1, maxLength - 1))}…` : text;

/** Returns `name` without its extensions, and with hyphens for all but letters and digits. @param {string} name */
export const toFileStem = (name) =>
  name
    .replace(/(\.\w{1,4}){1,2}$/, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, MAX_FILE_STEM_LENGTH) || "eigenlens";
