// Maps the levels of a categorical column to a limited number of slots, such as colors or symbols.
import { range } from "d3";
import { getLevelLabel } from "../lib/style-options.js";

/**
 * @typedef {object} Group
 * @property {string | null} level Its text in the table. Null for a remainder.
 * @property {string} label
 * @property {number} rowCount In the whole table.
 * @property {number} slot It does not depend on the order in which groups are listed.
 * @property {boolean} isRemainder True for the group of the rows whose level is missing or got no slot.
 */

/** @typedef {{ slotByRow: Uint8Array | null, groups: Group[] }} GroupedScale */

export const MISSING_VALUE_LABEL = "no value";

/**
 * Assigns a slot to each of the `maxGroupCount` most frequent levels, in their order, and one more to all other rows.
 * The groups have the labels and the order of `columnStyle`.
 * @param {Float64Array} levelIndices Per row, an index into `levels`, or NaN.
 * @param {string[]} levels
 * @param {number} maxGroupCount
 * @param {import("../lib/style-options.js").ColumnStyle} [columnStyle]
 * @returns {{ slotByRow: Uint8Array, groups: Group[] }}
 */
export function assignGroupSlots(levelIndices, levels, maxGroupCount, columnStyle = {}) {
  const rowCounts = new Uint32Array(levels.length);
  for (const level of levelIndices) if (level >= 0) rowCounts[level]++;
  const levelsByFrequency = range(levels.length).sort((a, b) => rowCounts[b] - rowCounts[a]);
  const keptLevels = levelsByFrequency.slice(0, maxGroupCount).sort((a, b) => a - b);

  const remainderSlot = keptLevels.length;
  const slotByLevel = new Uint8Array(levels.length).fill(remainderSlot);
  /** @type {Group[]} */
  const groups = [];
  let remainderRowCount = levelIndices.length;
  for (const [slot, level] of keptLevels.entries()) {
    slotByLevel[level] = slot;
    remainderRowCount -= rowCounts[level];
    const label = getLevelLabel(columnStyle, levels[level]);
    groups.push({ level: levels[level], label, rowCount: rowCounts[level], slot, isRemainder: false });
  }
  /** @type {Map<string | null, number>} */
  const rankByLevel = new Map(columnStyle.order?.map((level, rank) => [level, rank]));
  /** @param {Group} group */
  const getRank = ({ level }) => rankByLevel.get(level) ?? Number.MAX_SAFE_INTEGER;
  groups.sort((a, b) => getRank(a) - getRank(b));
  if (remainderRowCount > 0) {
    const mergedLevelCount = levels.length - keptLevels.length;
    const label = mergedLevelCount > 0 ? `${mergedLevelCount} smaller groups` : MISSING_VALUE_LABEL;
    groups.push({ level: null, label, rowCount: remainderRowCount, slot: remainderSlot, isRemainder: true });
  }
  const slotByRow = new Uint8Array(levelIndices.length).map(
    (_, row) => slotByLevel[levelIndices[row]] ?? remainderSlot,
  );
  return { slotByRow, groups };
}

/** Returns the number of `rows` in each slot. @param {GroupedScale} scale @param {Iterable<number>} rows */
export function countRowsBySlot({ slotByRow }, rows) {
  const rowCounts = new Uint32Array(2 ** 8);
  if (slotByRow) for (const row of rows) rowCounts[slotByRow[row]]++;
  return rowCounts;
}
