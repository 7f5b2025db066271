// Export of CSV tables, the Python script and the methods paragraph.
import assert from "node:assert/strict";
import { quoteCell } from "../../support/csv.js";
import { readRepositoryFile } from "../../support/files.js";
import { assertClose, computeMaxErrorUpToSign, sum } from "../../support/numbers.js";
import { runPythonScripts } from "../../support/python.js";
import { clickButton, exportFile, uploadFile } from "../support/actions.js";
import { exportTable, parseCoordinates } from "../support/exported-tables.js";
import { createPageTest, require } from "../support/harness.js";

const pageTest = createPageTest();
const { unzipSync } = require("fflate");

pageTest("exported tables agree with each other, with the script and with the paragraph", "", async (page) => {
  await uploadFile(page, "wine.csv", readRepositoryFile("assets/wine.csv"));
  await clickButton(page, "cultivar 3");
  const selectedRows = await exportTable(page, "Selected rows");
  assert.equal(selectedRows.length, 49);
  assert.equal(selectedRows[0].length, 17);
  assert.equal(selectedRows[1][0], "131");

  await clickButton(page, "Exclude");
  const coordinates = await exportTable(page, "Coordinates");
  const loadings = await exportTable(page, "Loadings");
  const spectrum = await exportTable(page, "Spectrum");
  const reconstructions = await exportTable(page, "Reconstructions");
  assert.deepEqual(coordinates[0], ["row", "cultivar", "PC1", "PC2"]);
  assert.equal(coordinates.length, 131);
  assert.equal(loadings[1][0], "alcohol");

  const scores = parseCoordinates(coordinates);
  const variances = spectrum.slice(1).map((cells) => Number(cells[1]));
  assertClose(sum(scores.map(([pc1]) => pc1 ** 2)) / 129, variances[0], 1e-9, "the variance of PC1");
  assertClose(Number(spectrum.at(-1)[3]), sum(variances) / 13, 1e-9, "the cumulative variance ratio");
  // Reconstructed alcohol is an affine function of the scores times its loadings.
  const standardizedAlcohol = scores.map(([pc1, pc2]) => pc1 * loadings[1][1] + pc2 * loadings[1][2]);
  const reconstructedAlcohol = reconstructions.slice(1).map((cells) => Number(cells[2]));
  const computeSlope = (row) =>
    (reconstructedAlcohol[row] - reconstructedAlcohol[0]) / (standardizedAlcohol[row] - standardizedAlcohol[0]);
  assertClose(computeSlope(5), computeSlope(100), 1e-9, "the slope");

  const archive = await exportFile(page, "Methods and script", "Python script");
  assert.equal(archive.name, "wine-pca-script.zip");
  const { "wine-pca.py": script, "cleaned-table.csv": cleanedTable } = unzipSync(archive.bytes);
  const [scriptResult] = runPythonScripts([{ script, cleanedTable }]);
  assert.equal(scriptResult.error, undefined);
  assert.ok(computeMaxErrorUpToSign(scriptResult.embedding, scores) < 1e-6);

  const paragraph = await exportFile(page, "Methods and script", "Paragraph");
  assert.match(
    paragraph.bytes.toString(),
    /^PCA was applied to 130 rows and 13 columns .* of wine.csv.* Excluded 48 rows \(rows 131–178\)\. Each column was standardised/,
  );
});

pageTest("CSV export escapes text that looks like a formula, but not negative numbers", "", async (page) => {
  const names = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", 'a,"b"', "plain"];
  const lines = names.map((name, row) => `${quoteCell(name)},${-1.5 * row * row},${(row * 7) % 5}.5`);
  await uploadFile(page, "formulas.csv", `name,=a,b\n${lines.join("\n")}`);
  const reconstructions = await exportTable(page, "Reconstructions");
  const actualNames = reconstructions.map((cells) => cells[1]);
  assert.deepEqual(actualNames, ["name", "'=1+1", "'+cmd|x", "'-2+3", "'@SUM(A1)", 'a,"b"', "plain"]);
  assert.equal(reconstructions[0][2], "'=a");
  assert.ok(Number(reconstructions[6][2]) < -10);
});
