import assert from "node:assert/strict";
import { test } from "node:test";
import { addRange, formatRanges, parseRanges, RowRanges, removeRange } from "../../www/src/lib/row-ranges.js";

test("parseRanges merges overlapping ranges, sorts them and clips them to the row count", () => {
  assert.deepEqual(parseRanges("7,3-5,4,9-999999999", 10), [2, 3, 4, 6, 8, 9]);
  assert.deepEqual(parseRanges("", 10), []);
});

test("formatRanges merges adjacent and repeated rows", () => {
  assert.equal(formatRanges([6, 2, 3, 4, 3, 10]), "3-5,7,11");
});

test("RowRanges counts and formats a huge range without expanding it", () => {
  const ranges = new RowRanges("5-999999999,1,2-6");
  assert.equal(ranges.size, 999999999);
  assert.equal(ranges.toString(), "1-999999999");
});

test("addRange and removeRange agree with a set, for every range over every subset of six rows", () => {
  const rows = [0, 1, 2, 3, 4, 5];
  for (let mask = 0; mask < 2 ** rows.length; mask++) {
    const members = rows.filter((row) => mask & (1 << row));
    for (const [first, last] of rows.flatMap((first) => rows.map((last) => [first, last]))) {
      const isInRange = (row) => row >= first && row <= last;
      const text = formatRanges(members);
      assert.equal(addRange(text, first + 1, last + 1), formatRanges([...members, ...rows.filter(isInRange)]));
      assert.equal(removeRange(text, first + 1, last + 1), formatRanges(members.filter((row) => !isInRange(row))));
    }
  }
});
