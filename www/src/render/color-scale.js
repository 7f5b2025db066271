// Maps a column's values to colors.
import { extent, hcl, interpolateViridis, range } from "d3";
import { getOwnEntry } from "../lib/style-options.js";
import { assignGroupSlots, MISSING_VALUE_LABEL } from "./groups.js";

/**
 * @typedef {import("eigenlens").ColumnValues} ColumnValues
 * @typedef {import("./theme.js").Theme} Theme
 * @typedef {import("./groups.js").Group & { color: string }} ColorGroup
 * @typedef {import("../lib/style-options.js").ColumnStyle} ColumnStyle
 * @typedef {{ min: number, max: number, isLogarithmic: boolean }} RampDomain
 * @typedef {RampDomain & { colors: string[] }} ColorRamp
 *
 * @typedef {object} ColorScale
 * @property {string | null} columnName Null if all rows have one color.
 * @property {string[]} palette
 * @property {Uint8Array | null} slotByRow Per table row, an index into `palette`. Null gives every row slot 0.
 * @property {ColorGroup[]} groups The legend's entries, in its order.
 * @property {ColorRamp | null} ramp Set for a numeric column.
 * @property {boolean} isDistortion
 */

/** The first six are Okabe and Ito's colors, which remain distinct under color blindness. */
const CATEGORY_COLORS = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#7a52c7",
  "#a9a42a",
  "#8a5a3c",
  "#5d6b78",
];
const LIGHTNESS_LEVEL_COUNT = 3;
const MAX_GROUP_COUNT = LIGHTNESS_LEVEL_COUNT * CATEGORY_COLORS.length;
const RAMP_STEP_COUNT = 64;
const MISSING_SLOT = RAMP_STEP_COUNT;
/** For the values that a logarithmic ramp cannot show. */
const NON_POSITIVE_SLOT = RAMP_STEP_COUNT + 1;
/** It is neither on the ramp nor the gray of missing values. */
const NON_POSITIVE_COLOR = "#d9967a";

/** After ten categories the hues repeat, first lighter and then darker. @param {number} index @param {Theme} theme */
export function getCategoryColor(index, { isDark }) {
  const color = hcl(CATEGORY_COLORS[index % CATEGORY_COLORS.length]);
  const lightnessLevels = isDark ? [Math.max(color.l, 58), 82, 42] : [color.l, 82, 30];
  color.l = lightnessLevels[Math.floor(index / CATEGORY_COLORS.length) % LIGHTNESS_LEVEL_COUNT];
  return color.formatHex();
}

/** Omits the end of viridis that has too little contrast with the background. @param {number} fraction @param {Theme} theme */
const getRampColor = (fraction, { isDark }) => interpolateViridis(isDark ? 0.2 + 0.8 * fraction : 0.92 * fraction);

/** True if the levels of `column` are colored along a ramp. @param {ColumnValues} column @param {ColumnStyle} columnStyle */
export const hasOrderedPalette = ({ ordered }, { scale }) =>
  scale === "ordered" || (scale !== "distinct" && Boolean(ordered));

/**
 * A distinct color stays with its level when the groups are reordered, and an ordered one with its position.
 * @param {ColumnValues} column
 * @param {string[]} levels
 * @param {Theme} theme
 * @param {ColumnStyle} columnStyle
 * @returns {ColorScale}
 */
function createCategoricalScale(column, levels, theme, columnStyle) {
  const { slotByRow, groups } = assignGroupSlots(column.values, levels, MAX_GROUP_COUNT, columnStyle);
  const lastRank = groups.findLastIndex(({ isRemainder }) => !isRemainder);
  const isOrdered = hasOrderedPalette(column, columnStyle);
  /** @param {import("./groups.js").Group} group @param {number} rank */
  const getColor = ({ level, slot }, rank) => {
    if (level === null) return theme.faint;
    const paletteColor = isOrdered ? getRampColor(rank / (lastRank || 1), theme) : getCategoryColor(slot, theme);
    return getOwnEntry(columnStyle.colors ?? {}, level) ?? paletteColor;
  };
  const colorGroups = groups.map((group, rank) => ({ ...group, color: getColor(group, rank) }));
  const palette = colorGroups.toSorted((a, b) => a.slot - b.slot).map(({ color }) => color);
  return { columnName: column.name, palette, slotByRow, groups: colorGroups, ramp: null, isDistortion: false };
}

/** Returns the slot of `value`, which is clamped to the ramp. @param {RampDomain} domain @param {number} value */
function getRampSlot({ min, max, isLogarithmic }, value) {
  if (Number.isNaN(value)) return MISSING_SLOT;
  if (isLogarithmic && value <= 0) return NON_POSITIVE_SLOT;
  const fraction = isLogarithmic
    ? (Math.log(value) - Math.log(min)) / (Math.log(max) - Math.log(min) || 1)
    : (value - min) / (max - min || 1);
  return Math.round(Math.max(0, Math.min(1, fraction)) * (RAMP_STEP_COUNT - 1));
}

/** A logarithmic domain spans the positive values, and is linear if there are none. @param {Float64Array} values @param {boolean} isLogarithmic @returns {RampDomain} */
function computeRampDomain(values, isLogarithmic) {
  const positiveValues = isLogarithmic ? values.filter((value) => value > 0) : [];
  const [min = 0, max = 0] = extent(positiveValues.length > 0 ? positiveValues : values);
  return { min, max, isLogarithmic: positiveValues.length > 0 };
}

/** @param {ColumnValues} column @param {RampDomain} domain @param {Theme} theme @returns {ColorScale} */
function createSequentialScale({ name, values }, domain, theme) {
  const colors = range(RAMP_STEP_COUNT).map((step) => getRampColor(step / (RAMP_STEP_COUNT - 1), theme));
  const palette = [...colors, theme.faint, NON_POSITIVE_COLOR];
  const slotByRow = new Uint8Array(values.length).map((_, row) => getRampSlot(domain, values[row]));
  /** @param {number} slot @param {string} label */
  const createGroup = (slot, label) => {
    const rowCount = slotByRow.filter((rowSlot) => rowSlot === slot).length;
    return { level: null, label, color: palette[slot], rowCount, slot, isRemainder: true };
  };
  const groups = [createGroup(NON_POSITIVE_SLOT, "zero or less"), createGroup(MISSING_SLOT, MISSING_VALUE_LABEL)];
  return {
    columnName: name,
    palette,
    slotByRow,
    groups: groups.filter(({ rowCount }) => rowCount > 0),
    ramp: { ...domain, colors },
    isDistortion: false,
  };
}

/**
 * Its domain is always [0, 1], so that one legend serves every plot of a comparison.
 * @param {ColumnValues} distortion
 * @param {Theme} theme
 * @returns {ColorScale}
 */
const createDistortionScale = (distortion, theme) => ({
  ...createSequentialScale(distortion, { min: 0, max: 1, isLogarithmic: false }, theme),
  isDistortion: true,
});

/**
 * @param {ColumnValues | null} column Null gives all rows one color.
 * @param {boolean} isDistortion Whether `column` holds each row's distortion.
 * @param {Theme} theme
 * @param {ColumnStyle} [columnStyle]
 * @returns {ColorScale}
 */
export function createColorScale(column, isDistortion, theme, columnStyle = {}) {
  if (!column) {
    const palette = [getCategoryColor(0, theme)];
    return { columnName: null, palette, slotByRow: null, groups: [], ramp: null, isDistortion: false };
  }
  if (isDistortion) return createDistortionScale(column, theme);
  if (column.levels) return createCategoricalScale(column, column.levels, theme, columnStyle);
  return createSequentialScale(column, computeRampDomain(column.values, columnStyle.scale === "log"), theme);
}

/**
 * Applies `colorScale` to a column of another table. The result maps a row to its color, or to undefined if the
 * scale has none for its value.
 * @param {ColorScale} colorScale
 * @param {ColumnValues | null} column
 * @returns {(row: number) => string | undefined}
 */
export function createColorLookup({ groups, ramp, palette }, column) {
  const colorByLevel = new Map(groups.map(({ level, color }) => [level, color]));
  return (row) => {
    const value = column?.levels ? column.levels[column.values[row]] : column?.values[row];
    if (!ramp) return colorByLevel.get(String(value));
    const slot = getRampSlot(ramp, Number(value));
    return slot === MISSING_SLOT ? undefined : palette[slot];
  };
}
