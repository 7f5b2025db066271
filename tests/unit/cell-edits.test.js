import assert from "node:assert/strict";
import { test } from "node:test";
import { CellInputError, normalizeNumber, parseBlock, shortenNumber } from "../../www/src/lib/cell-text.js";
import { matchCellEdits } from "../../www/src/model/cell-matching.js";
import { createEditableGrid } from "../../www/src/model/editable-grid.js";
import { formatView, parseView } from "../../www/src/model/link-codec.js";
import { migrateState } from "../../www/src/model/migration.js";
import { selectMethod, setOption } from "../../www/src/model/reducers.js";
import { recordEdit, undoEdit } from "../../www/src/model/undo-history.js";
import { inheritPrivateFields, removePrivateFields } from "../../www/src/model/view-state.js";
import { DEFAULT_VIEWPORT } from "../../www/src/model/viewport.js";
import { createState } from "./support.js";

const CARD = {
  rows: [0, 7],
  rowLabels: ["p", "q"],
  columnLabels: ["P", "Q"],
  columnNames: ["p", "q"],
  originalCells: { values: [0, 4, 4, 0] },
};

const createGrid = (state, { kind = "features", params = [] } = {}) =>
  createEditableGrid(state, { table: { kind, params } }, { ...CARD, isSymmetric: kind === "distances" });

const createSource = (options, rowCount, columnNames) => ({ options, rowCount, columnNames });

test("normalizeNumber reads a decimal comma, a Unicode minus and full-width digits, and nothing else", () => {
  const valid = [" 3,75 ", "−2.50", "–,5", "+1e3", "－４．５", "-0", " "];
  assert.deepEqual(valid.map(normalizeNumber), ["3.75", "-2.5", "-0.5", "1000", "-4.5", "0", ""]);
  for (const text of ["four", "1,2,3", "1.2,3", "0x10", "Infinity", "1e999", "-", "1 2", "2²"])
    assert.equal(normalizeNumber(text), null, text);
});

test("shortenNumber rounds only a long fraction", () => {
  const texts = ["5.1", "0.123456789012", "123456789012", "123456.789012", "1.23456789e-9"];
  assert.deepEqual(texts.map(shortenNumber), ["5.1", "0.1235", "123456789012", "123457", "1.235e-9"]);
});

test("parseBlock pads short rows, and rejects commas among decimal points", () => {
  assert.deepEqual(parseBlock("1\t2,5\r\n3\r\n"), [
    ["1", "2,5"],
    ["3", ""],
  ]);
  assert.throws(() => parseBlock("1,200\t0.5"), /“1,200” is ambiguous/);
});

test("a grid stores an edit by table row and column name, and drops it at the original value", () => {
  const edited = createGrid(createState()).writeBlock({ row: 2, column: 1 }, [["−1,5"]]);
  assert.deepEqual(edited.cellEdits, { "8.p": "-1.5" });
  assert.partialDeepStrictEqual(createGrid(edited).cells[2][1], { text: "-1.5", originalText: "4" });
  assert.deepEqual(createGrid(edited).writeBlock({ row: 2, column: 1 }, [["4.0"]]).cellEdits, {});
  assert.throws(() => createGrid(edited).writeBlock({ row: 2, column: 2 }, [["1", "2"]]), CellInputError);
});

test("a grid of distances stores one edit for both entries, and locks its diagonal", () => {
  const options = { kind: "distances" };
  const first = createGrid(createState(), options).writeBlock({ row: 1, column: 2 }, [["9"]]);
  const { cells, writeBlock } = createGrid(first, options);
  assert.deepEqual([cells[2][1].text, cells[1][1].isEditable], ["9", false]);
  assert.deepEqual(writeBlock({ row: 2, column: 1 }, [["7"]]).cellEdits, { "8.p": "7" });
});

test("a grid of a drawing moves the point itself", () => {
  const state = createState({ dataId: "drawn", dataOptions: { points: "1,2,0,3,4,1" } });
  const result = { table: { params: [{ name: "points", control: { kind: "points", reach: 10 } }] } };
  const grid = createEditableGrid(state, result, {
    rows: [1],
    rowLabels: ["Row 2"],
    columnLabels: ["x", "y"],
    columnNames: ["x", "y"],
  });
  assert.deepEqual(grid.writeBlock({ row: 1, column: 2 }, [["0"]]).dataOptions, { points: "1,2,0,3,0,1" });
  assert.throws(() => grid.writeBlock({ row: 1, column: 2 }, [["11"]]), /from −10 to 10/);
});

test("a link holds the edits of built-in data, and never those of an upload", () => {
  const cellEdits = { "3.a.b & c": "-1.5", "4.x": "" };
  const createView = (dataId) => ({ state: createState({ dataId, cellEdits }), viewport: DEFAULT_VIEWPORT });
  const toLinkView = (view) => parseView(formatView(removePrivateFields(view, [])));
  assert.deepEqual(toLinkView(createView("iris")).state.cellEdits, cellEdits);
  const uploadLinkView = toLinkView(createView("upload-1"));
  assert.deepEqual(uploadLinkView.state.cellEdits, {});
  assert.deepEqual(inheritPrivateFields(uploadLinkView, createView("upload-1")).state.cellEdits, cellEdits);
  assert.deepEqual(parseView("cell.1.x=four&cell.2.x=1e999").invalidFields, ["cell.1.x", "cell.2.x"]);
});

test("a generator's option resets the edits, and undo does not bring them to the new table", () => {
  const edited = createState({ dataId: "cloud", cellEdits: { "1.x": "9" } });
  assert.deepEqual(setOption(edited, "dataOptions", "size", 50).cellEdits, {});
  assert.deepEqual(setOption(edited, "options", "exclude", "2").cellEdits, edited.cellEdits);
  const reset = { ...edited, cellEdits: {} };
  const history = recordEdit([], { state: edited, draft: null }, { state: reset, draft: null });
  assert.deepEqual(undoEdit(history, { state: reset, draft: null }).editable.state, edited);
  assert.equal(undoEdit(history, { state: setOption(reset, "dataOptions", "size", 50), draft: null }), null);
});

test("selectMethod keeps the worked example open", () => {
  assert.equal(selectMethod(createState({ section: "worked-example" }), "lda", []).section, "worked-example");
});

test("matchCellEdits follows the file's lines and columns, and not the generated names", () => {
  const previous = createSource({ lines: "1-4", columns: "1-3" }, 4, ["column 1", "column 2", "column 3"]);
  const current = createSource({ lines: "2,4", columns: "2-3" }, 2, ["column 1", "column 2"]);
  const cellEdits = { "4.column 2": "1", "4.column 1": "2", "3.column 3": "3", "2.dose": "4" };
  assert.deepEqual(matchCellEdits(cellEdits, previous, current, false), { "2.column 1": "1", "1.dose": "4" });
});

test("matchCellEdits follows the lines of both samples in a distance matrix", () => {
  const previous = createSource({ lines: "2-5", columns: "1-5", distances: true }, 4, ["x1", "x2", "x3", "x4", "name"]);
  const current = createSource({ lines: "2,4-5", columns: "1-2,4-5", distances: true }, 3, ["x1", "x2", "x3", "name"]);
  assert.deepEqual(matchCellEdits({ "1.x2": "7", "1.x3": "8" }, previous, current, false), { "1.x2": "8" });
});

test("matchCellEdits matches nothing in another sheet or orientation", () => {
  const options = { lines: "2-4", columns: "1-2", sheet: "first" };
  const matchIn = (changes, isAligned) =>
    matchCellEdits(
      { "1.a": "0" },
      createSource(options, 3, ["a", "b"]),
      createSource({ ...options, ...changes }, 3, ["a", "b"]),
      isAligned,
    );
  assert.deepEqual(matchIn({ decimal: "comma" }, true), { "1.a": "0" });
  assert.deepEqual(matchIn({ sheet: "second" }, true), {});
  assert.deepEqual(matchIn({ transpose: true }, false), {});
});

test("migrateState reports the edits on lines that are left out, and restores them with those lines", () => {
  const createTable = (lines, rowCount) => ({
    profile: { rowCount, columnNames: ["a"], sampleCells: [] },
    resolvedOptions: { lines, columns: "1" },
    columnNames: ["a"],
    rowNames: null,
  });
  const full = createTable("2-5", 4);
  const part = createTable("3-4", 2);
  const state = createState({ dataId: "upload-1", cellEdits: { "1.a": "7", "3.a": "8" } });
  const partState = { ...state, dataOptions: { lines: "3-4" }, previousDataOptions: {} };
  const first = migrateState(partState, [{ ...full, state }], { ...part, alignedFlags: [false] }, []);
  assert.deepEqual(first.state.cellEdits, { "2.a": "8" });
  assert.match(first.message, /until you switch back: the other edited cells/);
  const readings = [
    { ...part, state: first.state },
    { ...full, state },
  ];
  const fullState = { ...first.state, dataOptions: {}, previousDataOptions: { lines: "3-4" } };
  const second = migrateState(fullState, readings, { ...full, alignedFlags: [false, true] }, []);
  assert.deepEqual(second.state.cellEdits, state.cellEdits);
});
