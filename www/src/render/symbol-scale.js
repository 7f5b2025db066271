// Maps a categorical column to point symbols: a second channel beside color, which also survives grayscale.
import {
  symbol,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from "d3";
import { assignGroupSlots } from "./groups.js";

/**
 * A slot is a symbol's index.
 * @typedef {{ columnName: string, slotByRow: Uint8Array, groups: import("./groups.js").Group[] }} SymbolScale
 */

const SYMBOL_TYPES = [symbolCircle, symbolTriangle, symbolSquare, symbolDiamond, symbolCross, symbolStar, symbolWye];

export const SYMBOL_COUNT = SYMBOL_TYPES.length;
export const CIRCLE_SYMBOL = 0;

/**
 * Returns SVG path data, centered on the origin.
 * @param {number} symbolIndex
 * @param {number} radius The symbol has the area of a circle of this radius.
 */
export const getSymbolPath = (symbolIndex, radius) =>
  symbol(SYMBOL_TYPES[symbolIndex], Math.PI * radius ** 2).digits(2)() ?? "";

/**
 * Returns null, which draws every point as a circle, unless `column` is categorical.
 * @param {import("eigenlens").ColumnValues | null} column
 * @param {import("../lib/style-options.js").ColumnStyle} [columnStyle]
 * @returns {SymbolScale | null}
 */
export function createSymbolScale(column, columnStyle) {
  if (!column?.levels) return null;
  const requiredSymbolCount = column.levels.length + Number(column.values.some(Number.isNaN));
  const maxGroupCount = requiredSymbolCount > SYMBOL_COUNT ? SYMBOL_COUNT - 1 : SYMBOL_COUNT;
  return { columnName: column.name, ...assignGroupSlots(column.values, column.levels, maxGroupCount, columnStyle) };
}
