import assert from "node:assert/strict";
import { test } from "node:test";
import { addReading, migrateState } from "../../www/src/model/migration.js";
import { createState } from "./support.js";

const STATE = createState({ dataId: "upload-1", roles: { a: "label" }, options: { exclude: "2-3" }, colorColumn: "a" });
const READING = {
  state: STATE,
  profile: { rowCount: 4, columnNames: ["a", "b"], sampleCells: [] },
  rowNames: ["ash", "birch", "cedar", "elm"],
};

function migrateTo({ columnNames, rowNames, isAligned, columnStyles = {} }) {
  const state = { ...STATE, columnStyles, dataOptions: { skip: 1 }, previousDataOptions: {} };
  const profile = { rowCount: rowNames.length, columnNames, sampleCells: [] };
  return migrateState(state, [READING], { profile, alignedFlags: [isAligned], columnNames, rowNames }, []);
}

test("migrateState shifts exclusions and renames columns in an aligned table", () => {
  const actual = migrateTo({ columnNames: ["x", "y"], rowNames: ["birch", "cedar", "elm"], isAligned: true });
  assert.deepEqual(actual.state.options, { exclude: "1-2" });
  assert.deepEqual(actual.state.roles, { x: "label" });
  assert.equal(actual.state.colorColumn, "x");
  assert.equal(actual.message, "");
});

test("migrateState renames the column of a style, and keeps the style of a column that is absent", () => {
  const columnStyles = { a: { labels: { p: "P" } }, absent: { scale: "log" } };
  const actual = migrateTo({ columnNames: ["x", "y"], rowNames: READING.rowNames, isAligned: true, columnStyles });
  assert.deepEqual(actual.state.columnStyles, { x: columnStyles.a, absent: columnStyles.absent });
});

test("migrateState matches rows by name in a different table, and reports what it drops", () => {
  const actual = migrateTo({ columnNames: ["x"], rowNames: ["oak", "yew", "fir", "box", "birch"], isAligned: false });
  assert.deepEqual(actual.state.options, { exclude: "5" });
  assert.deepEqual(actual.state.roles, {});
  assert.match(actual.message, /1 of 2 excluded rows\. Not applied.*the other excluded rows and the column roles\.$/);
});

test("addReading replaces the reading with the same options, and keeps only the newest row names", () => {
  const otherReading = { ...READING, state: { ...STATE, dataOptions: { skip: 1 } } };
  assert.deepEqual(addReading([otherReading, READING], READING), [READING, { ...otherReading, rowNames: null }]);
});

test("migrateState restores the state and the alignment of a revisited table, with the current style", () => {
  const style = { titles: { projection: "Trees" }, columnStyles: { a: { scale: "log" } } };
  const alignment = [1, 0, 0, -1];
  const transposedState = createState({ dataId: "upload-1", dataOptions: { transpose: true } });
  const transposedReading = { state: transposedState, profile: { rowCount: 2, columnNames: [] }, rowNames: null };
  const state = { ...transposedState, ...style, dataOptions: {}, previousDataOptions: transposedState.dataOptions };
  const inspection = { profile: READING.profile, alignedFlags: [false, true] };
  const actual = migrateState(state, [transposedReading, { ...READING, alignment }], inspection, []);
  assert.deepEqual(actual, { relation: "revisited", state: { ...STATE, ...style }, alignment, message: "" });
});

/** Returns a reading of unnamed rows, of which there is one for each of `lines`. */
const createLineReading = (state, lines, rowCount, columnNames) => ({
  state: { ...state, dataOptions: { lines } },
  profile: { rowCount, columnNames, sampleCells: [] },
  resolvedOptions: { lines, transpose: false },
  rowNames: null,
});

function migrateBetween(readings, { state, profile, resolvedOptions }) {
  const previousState = readings[0].state;
  const nextState = {
    ...previousState,
    dataOptions: state.dataOptions,
    previousDataOptions: previousState.dataOptions,
  };
  const alignedFlags = readings.map((reading) => reading.profile === profile);
  const inspection = { profile, resolvedOptions, alignedFlags, columnNames: profile.columnNames, rowNames: null };
  return migrateState(nextState, readings, inspection, []);
}

test("migrateState follows excluded rows by their lines, and keeps later edits when a line is taken back", () => {
  const full = createLineReading({ ...STATE, options: { exclude: "2,5" } }, "2-7", 6, ["a", "b"]);
  const partial = createLineReading(STATE, "2,4-7", 5, ["b"]);
  const narrowed = migrateBetween([full], partial);
  assert.deepEqual([narrowed.state.options, narrowed.state.roles], [{ exclude: "4" }, {}]);
  assert.match(narrowed.message, /^Not applied.*the other excluded rows and the column roles\.$/);

  const editedState = { ...narrowed.state, roles: { b: "ignored" }, options: { exclude: "5" } };
  const widened = migrateBetween([{ ...partial, state: editedState }, full], full);
  assert.deepEqual([widened.state.options, widened.state.roles], [{ exclude: "2,6" }, { a: "label", b: "ignored" }]);
  assert.equal(widened.message, "");
});

test("migrateState matches no column name across an inferred transposition", () => {
  const previous = { ...READING, resolvedOptions: { transpose: true } };
  const state = { ...STATE, dataOptions: { transpose: false }, previousDataOptions: {} };
  const profile = { rowCount: 2, columnNames: ["a", "c", "d"], sampleCells: [] };
  const inspection = { profile, alignedFlags: [false], columnNames: profile.columnNames, rowNames: null };
  assert.deepEqual(migrateState(state, [previous], inspection, []).state.roles, {});
});
