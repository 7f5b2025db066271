import assert from "node:assert/strict";
import { test } from "node:test";
import { formatPercentageInput, parsePercentageInput } from "../../www/src/lib/percentage.js";

test("parsePercentageInput reads percentages and fractions within the range", () => {
  const expectedByText = {
    99: 0.99,
    "99 %": 0.99,
    "99,5%": 0.995,
    ".9": 0.9,
    1: 1,
    30: undefined,
    120: undefined,
    "9 9": undefined,
    "": undefined,
  };
  for (const [text, expected] of Object.entries(expectedByText))
    assert.equal(parsePercentageInput(text, { min: 0.5, max: 1 }), expected, text);
  assert.equal(parsePercentageInput("1", { min: 0, max: 1 }), 0.01);
  assert.equal(parsePercentageInput("0.5 %", { min: 0, max: 1 }), 0.005);
});

test("a formatted percentage parses to the same fraction", () => {
  for (let permille = 0; permille <= 1000; permille++)
    assert.equal(parsePercentageInput(formatPercentageInput(permille / 1000), { min: 0, max: 1 }), permille / 1000);
});
