import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCells, formatStepLatex } from "../../www/src/model/printed-matrix.js";
import { require } from "./support.js";

const temml = require("temml");

const createCells = (rows) => ({ rows: rows.length, columns: rows[0].length, values: Float64Array.from(rows.flat()) });

const formatRows = (rows) =>
  formatCells(createCells(rows)).map((row) =>
    row.map(({ digits, exponent }) => (exponent ? `${digits}e${exponent}` : digits)).join(" "),
  );

test("integers have no decimals, also after rounding error", () => {
  assert.deepEqual(formatRows([[4, -2.0000000000000004, 3e-16, -0]]), ["4 -2 0 0"]);
  assert.deepEqual(formatRows([[1.7e12, 0.25]]), ["1700000000000 0.25"]);
});

test("other entries share the fewest decimals that are exact, or else enough for their size", () => {
  assert.deepEqual(formatRows([[5.1, 0.25, 3]]), ["5.10 0.25 3"]);
  assert.deepEqual(formatRows([[1 / 3, 2.5]]), ["0.333 2.500"]);
  assert.deepEqual(formatRows([[1000 / 3, 2.5]]), ["333.33 2.50"]);
  assert.deepEqual(formatRows([[0.01 / 3, 0.001]]), ["0.00333 0.00100"]);
});

test("a negative entry that rounds to zero has no sign", () => {
  assert.deepEqual(formatRows([[1 / 3, -0.0004]]), ["0.333 0.000"]);
});

test("a column of tiny entries, and a huge entry, have exponents", () => {
  const rows = [
    [1 / 3, 1.234e-6],
    [2, -5e-7],
  ];
  assert.deepEqual(formatRows(rows), ["0.333 1.23e-6", "2 -5.00e-7"]);
  assert.deepEqual(formatRows([[3e-40, 0]]), ["3.00e-40 0"]);
  assert.deepEqual(formatRows([[1.2345e40]]), ["1.23e40"]);
});

test("a step's LaTeX has its formula, labels, ellipses and size", () => {
  const matrix = { symbol: "C", cells: createCells([[1, -0.5]]), rowLabels: ["a"], columnLabels: ["a", "b"] };
  const scalar = { symbol: "n", cells: createCells([[2e-9]]), rowLabels: [], columnLabels: [] };
  const matrices = [
    { ...matrix, rowCount: 20, columnCount: 30 },
    { ...scalar, rowCount: 1, columnCount: 1 },
  ];
  const expected = String.raw`\begin{gather*}
C = S / n \\
C = \left[\begin{array}{l|rrr}
 & \text{a} & \text{b} &  \\ \hline
\text{a} & 1 & -0.5 & \cdots \\
 & \vdots & \vdots & \ddots
\end{array}\right]_{20 \times 30} \\
n = 2.00 \times 10^{-9}
\end{gather*}
`;
  assert.equal(formatStepLatex({ formula: "C = S / n", matrices }), expected);
});

test("names stay text in LaTeX", () => {
  const name = "50% & $x_1^2$ #{~} \\input|a\nb";
  const matrix = { symbol: "x", cells: createCells([[1]]), rowLabels: [name], columnLabels: [] };
  const latex = formatStepLatex({ formula: "", matrices: [{ ...matrix, rowCount: 1, columnCount: 1 }] });
  const mathml = temml.renderToString(latex, { displayMode: true, throwOnError: true });
  const text = mathml.replace(/<[^>]*>/g, "").replaceAll("\u00a0", " ");
  assert.ok(text.includes("50% &amp; $x_1^2$ #{~} \\input|a b"), text);
});
