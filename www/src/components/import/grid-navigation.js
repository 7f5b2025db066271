// Moves the import view's active cell with the keyboard.

/** @typedef {{ row: number, column: number }} GridPosition Row −1 holds the headings, and column −1 the line numbers. */

/**
 * Returns null if the key does not move the active cell.
 * @param {GridPosition} position
 * @param {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey">} event
 * @param {{ rowCount: number, columnCount: number, pageRowCount: number }} grid
 * @returns {GridPosition | null}
 */
export function movePosition({ row, column }, { key, ctrlKey, metaKey }, { rowCount, columnCount, pageRowCount }) {
  const hasModifier = ctrlKey || metaKey;
  /** @type {Record<string, [number, number] | undefined>} */
  const targets = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - pageRowCount, column],
    PageDown: [row + pageRowCount, column],
    Home: hasModifier ? [0, column] : [row, -1],
    End: hasModifier ? [rowCount, column] : [row, columnCount],
  };
  const target = targets[key];
  /** @param {number} index @param {number} count */
  const clampIndex = (index, count) => Math.max(-1, Math.min(count - 1, index));
  return target ? { row: clampIndex(target[0], rowCount), column: clampIndex(target[1], columnCount) } : null;
}
