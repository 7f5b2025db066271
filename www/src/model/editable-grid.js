// The grid of the worked example's first card, and where an edit of it is stored: in the typed table, in the drawing,
// or else in `cellEdits`. Row 0 of a grid holds the column names, and column 0 the row names.
import { formatCellKey } from "../lib/cell-keys.js";
import { CellInputError, formatCellValue, requireNumber, shortenNumber } from "../lib/cell-text.js";
import { filterKeys, withEntry } from "../lib/objects.js";
import { getDrawingArea, getPointsText, parsePoints, setPoints } from "./drawing.js";
import { CSV_OPTION, getRecords, writeBlock } from "./typed-table.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./fit-result.js").FitResult} FitResult
 * @typedef {import("eigenlens").CellGrid} CellGrid
 * @typedef {{ row: number, column: number }} GridPosition
 *
 * @typedef {object} GridCell
 * @property {string} text
 * @property {boolean} isNumber
 * @property {boolean} isEditable
 * @property {string} [exactText] Present if `text` is rounded.
 * @property {string} [originalText] Present if the cell is edited.
 *
 * @typedef {object} EditableGrid
 * @property {string} key Changes whenever a position may stand for another cell.
 * @property {GridCell[][]} cells
 * @property {(position: GridPosition, block: string[][]) => State} writeBlock Throws a `CellInputError`.
 * @property {{ records: string[][], limits: import("./typed-table.js").TableLimits }} [typedTable]
 *
 * @typedef {GridPosition & { text: string }} NumberChange Its position is among the numbers, without the names.
 */

/** @param {State} state @param {import("eigenlens").Param} param @param {import("./typed-table.js").TableLimits} limits @returns {EditableGrid} */
function createTypedGrid(state, param, limits) {
  const records = getRecords(state, param);
  const cells = records.map((record, row) =>
    record.map((text, column) => ({
      text,
      isNumber: row > 0 && column > 0 && column < record.length - 1,
      isEditable: row > 0 || column > 0,
    })),
  );
  return {
    key: JSON.stringify(records),
    cells,
    writeBlock: (position, block) => writeBlock(state, records, position, block, limits),
    typedTable: { records, limits },
  };
}

/**
 * @param {State} state
 * @param {CellGrid} data
 * @param {(position: GridPosition) => Pick<GridCell, "text"> & Partial<GridCell>} getCell Takes a position among the numbers.
 * @param {(changes: NumberChange[]) => State} applyChanges
 * @returns {EditableGrid}
 */
function createNumberGrid(state, { rows, rowLabels, columnLabels }, getCell, applyChanges) {
  /** @param {string} text @returns {GridCell} */
  const createLabel = (text) => ({ text, isNumber: false, isEditable: false });
  /** @param {GridPosition} position @returns {GridCell} */
  function createCell(position) {
    const cell = getCell(position);
    const text = cell.originalText === undefined ? shortenNumber(cell.text) : cell.text;
    return { isNumber: true, isEditable: true, ...cell, text, exactText: text === cell.text ? undefined : cell.text };
  }
  return {
    key: JSON.stringify([state.dataId, state.dataOptions, rows, columnLabels]),
    cells: [
      ["", ...columnLabels].map(createLabel),
      ...rowLabels.map((label, row) => [
        createLabel(label),
        ...columnLabels.map((_, column) => createCell({ row, column })),
      ]),
    ],
    writeBlock({ row, column }, block) {
      if (row + block.length - 1 > rows.length || column + block[0].length - 1 > columnLabels.length)
        throw new CellInputError("The pasted cells do not fit here. Paste outside the cells to open them as a file.");
      return applyChanges(
        block.flatMap((texts, i) =>
          texts.map((text, j) => ({ row: row - 1 + i, column: column - 1 + j, text: requireNumber(text) })),
        ),
      );
    },
  };
}

/** @param {State} state @param {FitResult} result @param {CellGrid} data @param {number} maxCoordinate */
function createDrawingGrid(state, result, data, maxCoordinate) {
  const points = parsePoints(getPointsText(state, result));
  const axes = data.columnNames.map((name) => ["x", "y"].indexOf(name));
  return createNumberGrid(
    state,
    data,
    ({ row, column }) => ({ text: String(points[data.rows[row]]?.[axes[column]] ?? "") }),
    (changes) => {
      const nextPoints = structuredClone(points);
      for (const { row, column, text } of changes) {
        if (text === "" || Math.abs(Number(text)) > maxCoordinate)
          throw new CellInputError(`A drawn point needs a number from −${maxCoordinate} to ${maxCoordinate}.`);
        nextPoints[data.rows[row]][axes[column]] = Number(text);
      }
      return setPoints(state, nextPoints, points.length);
    },
  );
}

/** @param {State} state @param {CellGrid} data @param {boolean} isDistanceMatrix */
function createOverlayGrid(state, data, isDistanceMatrix) {
  const { rows, columnNames, originalCells, isSymmetric } = data;
  /** The cell's key, and that of its opposite entry, of which at most one is stored. @param {GridPosition} position */
  const getKeys = ({ row, column }) => [
    formatCellKey(rows[row], columnNames[column]),
    ...(isSymmetric ? [formatCellKey(rows[column], columnNames[row])] : []),
  ];
  /** @param {GridPosition} position */
  const getOriginalText = ({ row, column }) => formatCellValue(originalCells.values[row * columnNames.length + column]);
  return createNumberGrid(
    state,
    data,
    (position) => {
      const editedKey = getKeys(position).find((key) => key in state.cellEdits);
      const isEditable = !(isDistanceMatrix && isSymmetric && position.row === position.column);
      const originalText = getOriginalText(position);
      return editedKey ? { text: state.cellEdits[editedKey], originalText } : { text: originalText, isEditable };
    },
    (changes) => {
      let { cellEdits } = state;
      for (const change of changes) {
        const keys = getKeys(change);
        cellEdits = filterKeys(cellEdits, (key) => !keys.includes(key));
        if (change.text !== getOriginalText(change)) cellEdits = withEntry(cellEdits, keys[0], change.text);
      }
      return { ...state, cellEdits };
    },
  );
}

/**
 * The values come from `state`, so that an edit shows before its fit.
 * @param {State} state It must be of the same data as `result`.
 * @param {FitResult} result
 * @param {CellGrid} data The card of `result`.
 */
export function createEditableGrid(state, result, data) {
  const param = result.table.params.find(({ name }) => name === CSV_OPTION);
  if (param?.control.kind === "table") return createTypedGrid(state, param, param.control);
  const drawingArea = getDrawingArea(result);
  if (drawingArea && data.columnNames.every((name) => name === "x" || name === "y"))
    return createDrawingGrid(state, result, data, drawingArea.reach);
  return createOverlayGrid(state, data, result.table.kind === "distances");
}
