import assert from "node:assert/strict";
import { test } from "node:test";
import { describeOmittedMethods, resolveMethodIds } from "../../www/src/model/comparison.js";

const METHODS = [..."abcdefghijk"].map((id) => ({
  id,
  name: id.toUpperCase(),
  shortlisted: "bcd".includes(id),
  unavailable: id === "d" ? "Needs labels." : null,
}));

test("unknown and inapplicable ids are left out, and named", () => {
  const checkedIds = ["e", "typo", "d", "a", "a"];
  assert.deepEqual(resolveMethodIds(METHODS, checkedIds), ["a", "e"]);
  assert.equal(describeOmittedMethods(METHODS, checkedIds), "Unknown: typo. Not for this data: D.");
});

test("the shortlist is compared if no id applies", () => {
  for (const checkedIds of [null, [], ["d", "typo"]])
    assert.deepEqual(resolveMethodIds(METHODS, checkedIds), ["b", "c"]);
  assert.equal(describeOmittedMethods(METHODS, null), "");
});

test("at most nine methods are compared", () => {
  const checkedIds = [..."abcefghijk"];
  assert.deepEqual(resolveMethodIds(METHODS, checkedIds), checkedIds.slice(0, 9));
  assert.equal(describeOmittedMethods(METHODS, checkedIds), "Over the limit of 9: K.");
});
