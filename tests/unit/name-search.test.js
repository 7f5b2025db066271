import assert from "node:assert/strict";
import { test } from "node:test";
import { createRowFinder } from "../../www/src/model/name-search.js";

const findRows = createRowFinder(["s10", "s1", "S1", "s11", "Zürich", "Zürich Nord", "s1"]);

test("a name in exact case wins over every other match", () => {
  assert.deepEqual(findRows("s1"), [1, 6]);
  assert.deepEqual(findRows("S1"), [2]);
});

test("a whole name wins over a part of one, apart from case and diacritics", () => {
  assert.deepEqual(findRows("zurich"), [4]);
});

test("without a whole name, every name that contains the query matches", () => {
  assert.deepEqual(findRows("ZUR"), [4, 5]);
  assert.deepEqual(findRows("s2"), []);
});
