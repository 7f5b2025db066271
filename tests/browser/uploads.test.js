import assert from "node:assert/strict";
import { generateLines, joinRows } from "../support/csv.js";
import { readFixture } from "../support/files.js";
import { addCompanionFile, clickButton, createFilePayload, selectOption, uploadFile } from "./support/actions.js";
import { createPageTest, waitUntilIdle, withNewPage } from "./support/harness.js";
import { closeImportView, uploadIntoImportView } from "./support/import-view.js";
import { getAlert, getAxisTitles, getHash, getSummary, waitForAlert } from "./support/queries.js";
import { RAGGED_CSV } from "./support/sample-tables.js";

const pageTest = createPageTest();
const { arrests } = JSON.parse(readFixture("pca.json"));
const ARRESTS_ROWS = [
  ["", ...arrests.columns],
  ...arrests.values.map((values, row) => [arrests.states[row], ...values]),
];
const ARRESTS_AXIS_TITLES = "Projection: PC1 (62.0 %), PC2 (24.7 %)";

/** Runs in the page. */
function dispatchDrop(text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

/** Runs in the page. */
function dispatchPaste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}

pageTest("an upload is standardized by default, and one click disables that", "", async (page) => {
  await uploadFile(page, "arrests.csv", joinRows(ARRESTS_ROWS));
  assert.equal(await getAxisTitles(page), ARRESTS_AXIS_TITLES);
  assert.match(await getSummary(page), /50 rows, 4 features, standardised/);
  await clickButton(page, "None");
  assert.equal(await getAxisTitles(page), "Projection: PC1 (96.6 %), PC2 (2.8 %)");
});

for (const { eventType, dispatchTable, dataName } of [
  { eventType: "drop", dispatchTable: dispatchDrop, dataName: "dropped.csv" },
  { eventType: "paste", dispatchTable: dispatchPaste, dataName: "Pasted table" },
]) {
  pageTest(`a ${eventType} event opens a table`, "", async (page) => {
    await page.evaluate(dispatchTable, joinRows(ARRESTS_ROWS, "\t"));
    await page.locator(".summary", { hasText: dataName }).waitFor();
    await waitUntilIdle(page);
    assert.equal(await getAxisTitles(page), ARRESTS_AXIS_TITLES);
  });
}

pageTest("a refused file opens the import view over the previous plot, and one click reads it", "", async (page) => {
  await uploadFile(page, "arrests.csv", joinRows(ARRESTS_ROWS));
  await uploadIntoImportView(page, "ragged.csv", RAGGED_CSV);
  assert.match(await waitForAlert(page), /Line 4 has 3 cells where the others have 2/);
  assert.equal(await getAxisTitles(page), ARRESTS_AXIS_TITLES);
  await clickButton(page, "Leave out such lines");
  await closeImportView(page);
  assert.match(await getSummary(page), /^ragged.csv 3 rows, 2 features/);
});

pageTest("markup in an upload is escaped, and the link contains nothing of the file", "", async (page) => {
  const markup = "<img src=x id=injected>";
  await uploadFile(page, `${markup}.csv`, `${markup},b,kind\n1.5,2,${markup}\n2,1,${markup}\n4,4,y\n5,3,y`);
  await selectOption(page, "Colour", markup);
  assert.ok((await getAxisTitles(page, "#input")).includes(markup));
  assert.equal(await page.locator("#injected").count(), 0);
  assert.match(getHash(page), /^#data=upload-\w+&method=pca&v=2$/);
  await withNewPage(page, page.url(), async (otherPage) => {
    assert.match(await getAlert(otherPage), /Open the file again/);
  });
});

pageTest("the legend gives 30 groups distinct colors, and merges any further groups", "", async (page) => {
  const lines = generateLines(200, (row) => `${Math.sin(row)},${Math.cos(3 * row)},site ${row % 30},plot ${row % 45}`);
  await uploadFile(page, "groups.csv", `a,b,site,plot\n${lines}`);
  const colors = await page
    .locator("#legend .glyph path")
    .evaluateAll((swatches) => swatches.map((swatch) => swatch.getAttribute("fill")));
  assert.equal(new Set(colors).size, 30);
  assert.ok(await page.locator(".groups").evaluate((groups) => groups.scrollHeight <= groups.clientHeight));
  await clickButton(page, "site 29");
  assert.match(await page.locator("#selection .selected").innerText(), /^6 rows selected/);
  await selectOption(page, "Colour", "plot");
  assert.equal(await page.locator("#legend .group").last().innerText(), "15 smaller groups");
});

pageTest("a workbook opens, and the Sheet menu switches to another sheet", "", async (page) => {
  await uploadFile(page, "book.xlsx", readFixture("workbook.xlsx"));
  assert.match(
    await getSummary(page),
    /4 rows, 2 features, standardised, coloured by grazed\. Filled 2 .* Read sheet “Plots”/,
  );
  await selectOption(page, "Sheet", "2021");
  assert.equal(await getAxisTitles(page, "#input"), "Input space: a, b");
  await selectOption(page, "Sheet", "Read me");
  assert.match(await waitForAlert(page), /no rows/);
  await clickButton(page, "Discard this change");
  assert.equal(await getAxisTitles(page, "#input"), "Input space: a, b");
});

pageTest("one click transposes a table whose samples are in columns", "", async (page) => {
  await uploadFile(page, "genes.csv", "gene,s1,s2,s3\ng1,1.5,2,4\ng2,2,1,1\ng3,7,5,2\ng4,1,1,3");
  await page.getByLabel("Samples are in columns").click();
  await waitUntilIdle(page);
  assert.match(await getSummary(page), /3 rows, 4 features/);
});

pageTest("precomputed coordinates open without scaling", "", async (page) => {
  await uploadFile(page, "map.csv", `UMAP_1,UMAP_2\n${generateLines(6, (row) => `${row}.5,${(row * row) % 5}`)}`);
  assert.equal(await getAxisTitles(page), "Projection: UMAP_1, UMAP_2");
  assert.match(await getSummary(page), /not scaled/);
});

pageTest("the Embedding Projector's vectors and metadata open together", "", async (page) => {
  const vectors = generateLines(9, (row) => `${Math.sin(row)}\t${Math.cos(row)}\t${Math.sin(3 * row)}`);
  const metadata = `word\tkind\n${generateLines(9, (row) => `w${row}\t${"ab"[row % 2]}`)}`;
  const files = [
    createFilePayload("metadata.tsv", metadata, "text/plain"),
    createFilePayload("vectors.tsv", vectors, "text/plain"),
  ];
  await page.getByLabel("Open a file").setInputFiles(files);
  await page.locator(".summary", { hasText: "vectors.tsv" }).waitFor();
  assert.match(
    await getSummary(page),
    /9 rows, 3 features, standardised, coloured by kind\. Joined metadata.tsv line by line/,
  );
  await page.getByLabel("Remove metadata.tsv").dispatchEvent("click");
  await waitUntilIdle(page);
  await addCompanionFile(page, "Add metadata", "short.tsv", "a\nb");
  assert.match(await waitForAlert(page), /short.tsv has 1 row for the table's 9/);
  assert.match(await getSummary(page), /9 rows, 3 features, standardised\.$/);
});

pageTest("new rows are projected without changing the fit", "", async (page) => {
  const getProjectionCaption = () => page.locator("#projection .caption").innerText();
  const newRows = "petal width,petal length,sepal width,sepal length\n0.2,1.4,3.5,5.1\n2.1,,3,6.5";
  await addCompanionFile(page, "Project new rows", "new.csv", newRows);
  assert.match(await getProjectionCaption(), /Diamonds: 2 new rows, not fitted, with 1 gap filled/);
  assert.match(await getAxisTitles(page), /92.5 %/);
  await selectOption(page, "Method", "mds");
  assert.match(await getProjectionCaption(), /cannot project new rows/);
});
