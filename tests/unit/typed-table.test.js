import assert from "node:assert/strict";
import { test } from "node:test";
import { parseBlock } from "../../www/src/lib/cell-text.js";
import { addColumn, addRow, getRecords, removeRow, writeBlock } from "../../www/src/model/typed-table.js";
import { recordEdit, undoEdit } from "../../www/src/model/undo-history.js";
import { createState } from "./support.js";

const PARAM = { default: "name,x,y,class\nA,1,2,a\nB,3,4,b" };
const LIMITS = { maxRowCount: 4, maxFeatureCount: 3 };
const STATE = createState({ dataId: "typed" });
const RECORDS = getRecords(STATE, PARAM);

const paste = (text, row, column, state = STATE) =>
  writeBlock(state, RECORDS, { row, column }, parseBlock(text), LIMITS);
const getLines = (state) => state.dataOptions.csv.split("\n");

test("addRow and addColumn append zeros under unused names", () => {
  assert.equal(getLines(addRow(STATE, RECORDS)).at(-1), "C,0,0,b");
  assert.deepEqual(getLines(addColumn(STATE, RECORDS)), ["name,x,y,z,class", "A,1,2,0,a", "B,3,4,0,b"]);
});

test("removeRow shifts the exclusions, and one undo restores both", () => {
  const state = createState({ dataId: "typed", options: { exclude: "2" } });
  const next = removeRow(state, RECORDS, 1);
  assert.deepEqual([getLines(next), next.options], [["name,x,y,class", "B,3,4,b"], { exclude: "1" }]);
  const history = recordEdit([], { state, draft: null }, { state: next, draft: null });
  assert.deepEqual(undoEdit(history, { state: next, draft: null }).editable.state, state);
});

test("writeBlock grows the table for a block of numbers", () => {
  assert.deepEqual(getLines(paste("5\t6,5\n7\t−8", 2, 2)), [
    "name,x,y,z,class",
    "A,1,2,0,a",
    "B,3,5,6.5,b",
    "C,0,7,-8,b",
  ]);
  assert.deepEqual(getLines(paste("u\nv\nv", 1, 3)).slice(1), ["A,1,2,u", "B,3,4,v", "C,0,0,v"]);
  assert.equal(getLines(paste("Z\t8\t9\tc", 1, 0))[1], "Z,8,9,c");
});

test("writeBlock replaces the table by a block with a header, names or classes", () => {
  const cases = [
    ["\th, cm\tkind\nAl\t1\tm\nBo\t2\tf", ['name,"h, cm",kind', "Al,1,m", "Bo,2,f"]],
    ["p\tq\n1\t2\n3\t4", ["name,p,q,class", "A,1,2,", "B,3,4,"]],
    ["m\t1\nm\t2\nf\t3", ["name,x,class", "A,1,m", "B,2,m", "C,3,f"]],
    ["Al\t1\t2\nBo\t3\t4", ["name,x,y,class", "Al,1,2,", "Bo,3,4,"]],
  ];
  for (const [text, expected] of cases) assert.deepEqual(getLines(paste(text, 2, 2)), expected);
});

test("writeBlock moves a renamed column's role and color", () => {
  const state = { ...STATE, roles: { y: "label" }, colorColumn: "y" };
  assert.partialDeepStrictEqual(paste("mass", 0, 2, state), { roles: { mass: "label" }, colorColumn: "mass" });
});

test("writeBlock rejects text among numbers, repeated names and a table over the limit", () => {
  assert.throws(() => paste("1\tfour", 1, 0), /“four” is not a number/);
  assert.throws(() => paste("x", 0, 2), /both be named “x”/);
  assert.throws(() => paste("1\n2\n3\n4", 2, 1), /5 × 2 numbers, and the limit is 4 × 3/);
  assert.throws(() => paste("a\tb\tc\td\n1\t2\t3\t4", 1, 1), /1 × 4 numbers/);
});
