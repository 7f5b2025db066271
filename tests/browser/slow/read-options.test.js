// A change of sheet, encoding or another read option migrates the edits that still apply, and only those.
import assert from "node:assert/strict";
import { joinRows } from "../../support/csv.js";
import {
  addCompanionFile,
  clickButton,
  clickTab,
  excludeRowsByName,
  selectOption,
  setNumber,
  uploadFile,
} from "../support/actions.js";
import { exportTable } from "../support/exported-tables.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import { withImportView } from "../support/import-view.js";
import { getAlert, getSummary } from "../support/queries.js";
import { captureView } from "../support/view-snapshot.js";
import { createWorkbook } from "../support/workbook.js";

const pageTest = createPageTest();

const createRows = (names, seed) =>
  names.map((name, row) => [name, ...[1, 2, 3].map((column) => (5 + Math.sin(seed + row * column)).toFixed(2))]);
const TREES = ["alder", "birch", "cedar", "elm", "fir", "hazel"];
const METADATA = joinRows([["tree", "site"], ...TREES.map((name, row) => [name, row % 2 ? "north" : "south"])]);

const WORKBOOK = createWorkbook({
  Spring: [["tree", "height", "girth", "age"], ...createRows(TREES, 1)],
  Autumn: [["tree", "age", "height", "girth"], ...createRows(TREES.toReversed(), 2)],
  Birds: [["bird", "wing", "beak", "mass"], ...createRows(["crow", "dove", "finch", "gull", "jay"], 3)],
});

const listIncludedNames = async (page) => (await exportTable(page, "Coordinates")).slice(1).map(([, name]) => name);

async function ignoreColumn(page, name) {
  await clickTab(page, "Data table");
  await page.getByRole("button", { name: `${name} feature` }).click();
  await clickButton(page, "Ignored");
}

/** Adds metadata, excludes the row "birch", ignores `columnName` and takes logarithms. */
async function applyEdits(page, columnName) {
  await addCompanionFile(page, "Add metadata", "sites.csv", METADATA);
  await excludeRowsByName(page, "birch");
  await ignoreColumn(page, columnName);
  await page.getByText("Prepare and add to it").click();
  await clickButton(page, "log x");
}

pageTest("changing the encoding retains every edit, also on a column whose name changes", "", async (page) => {
  await uploadFile(page, "trees.csv", joinRows([["tree", "height", "größe", "age"], ...createRows(TREES, 1)]));
  await applyEdits(page, "größe");
  const expected = await captureView(page);
  await withImportView(page, () => selectOption(page, "Encoding", "windows-1252"));
  assert.equal(await page.getByRole("button", { name: "grÃ¶ÃŸe ignored" }).count(), 1);
  assert.deepEqual(await captureView(page), expected);
  assert.equal(await getAlert(page), "");
  await excludeRowsByName(page, "elm");
  await withImportView(page, () => selectOption(page, "Encoding", "auto"));
  assert.deepEqual(await listIncludedNames(page), ["alder", "cedar", "fir", "hazel"]);
});

pageTest(
  "changing the sheet migrates edits by name, and changing back restores the original edits",
  "",
  async (page) => {
    await uploadFile(page, "survey.xlsx", WORKBOOK);
    await applyEdits(page, "girth");
    const expected = await captureView(page);

    await selectOption(page, "Sheet", "Autumn");
    assert.match(await getSummary(page), /6 rows, 2 features.*Joined sites.csv.*Excluded 1 row.*log/);
    assert.match(
      await getAlert(page),
      /^Matched by name.*1 of 1 excluded rows and 1 of 1 column roles\. Check that the metadata/,
    );
    assert.deepEqual(await listIncludedNames(page), ["hazel", "fir", "elm", "cedar", "alder"]);

    await selectOption(page, "Sheet", "Birds");
    assert.match(await getSummary(page), /5 rows, 3 features.*log/);
    assert.doesNotMatch(await getSummary(page), /Excluded|Joined/);
    assert.match(await getAlert(page), /^Not applied.*the excluded rows, the column roles and the metadata\.$/);
    await excludeRowsByName(page, "jay");

    // Spring was first opened as the default sheet, and not by name.
    await selectOption(page, "Sheet", "Spring");
    assert.equal(await getAlert(page), "");
    assert.deepEqual(await captureView(page), expected);
    await selectOption(page, "Sheet", "Birds");
    assert.deepEqual(await listIncludedNames(page), ["crow", "dove", "finch", "gull"]);
  },
);

pageTest("Undo never applies another sheet's exclusions", "", async (page) => {
  await uploadFile(page, "survey.xlsx", WORKBOOK);
  await excludeRowsByName(page, "birch");
  await excludeRowsByName(page, "elm");
  await selectOption(page, "Sheet", "Autumn");
  await clickButton(page, "Undo");
  assert.equal((await listIncludedNames(page)).length, 6);
});

pageTest("skipping lines shifts the exclusions of unnamed rows", "", async (page) => {
  const rows = createRows(TREES, 1).map(([, ...cells], row) => [...cells, row === 3 || row === 4 ? "out" : "in"]);
  await uploadFile(page, "unnamed.csv", joinRows(rows));
  await clickButton(page, "out", "#legend");
  await clickButton(page, "Exclude");
  await withImportView(page, () => setNumber(page, "Lines to skip", 1));
  assert.deepEqual(
    (await exportTable(page, "Coordinates")).slice(1).map((cells) => cells.slice(0, 2).join()),
    ["1,in", "2,in", "5,in"],
  );
  assert.equal(await getAlert(page), "");
});

pageTest(
  "transposing drops row and column edits with a message, and transposing back restores them",
  "",
  async (page) => {
    await uploadFile(page, "trees.csv", joinRows([["tree", "height", "girth", "age"], ...createRows(TREES, 1)]));
    await applyEdits(page, "girth");
    const expected = await captureView(page);
    await page.getByLabel("Samples are in columns").click();
    await waitUntilIdle(page);
    assert.match(
      await getSummary(page),
      /3 rows, 6 features, standardised\. Left out 1 column [^.]*\. Values are log\(x\)/,
    );
    assert.match(await getAlert(page), /^Not applied/);
    await page.getByLabel("Samples are in columns").click();
    await waitUntilIdle(page);
    assert.deepEqual(await captureView(page), expected);
  },
);

pageTest("consecutive sheet changes migrate edits from the sheet on which they were made", "", async (page) => {
  await uploadFile(page, "survey.xlsx", WORKBOOK);
  await excludeRowsByName(page, "birch");
  await page.getByRole("combobox", { name: "Sheet" }).evaluate((select) => {
    for (const value of ["Birds", "Autumn"]) Object.assign(select, { value }).dispatchEvent(new Event("change"));
  });
  await waitUntilIdle(page);
  assert.deepEqual(await listIncludedNames(page), ["hazel", "fir", "elm", "cedar", "alder"]);
});

pageTest("metadata can be removed after the role of one of its columns was changed", "", async (page) => {
  await uploadFile(page, "survey.xlsx", WORKBOOK);
  await addCompanionFile(page, "Add metadata", "sites.csv", METADATA);
  await clickTab(page, "Data table");
  await page.getByRole("button", { name: "site label" }).click();
  await clickButton(page, "Ignored");
  await page.getByLabel("Remove sites.csv").dispatchEvent("click");
  await waitUntilIdle(page);
  assert.doesNotMatch(await getSummary(page), /Joined/);
  assert.equal(await getAlert(page), "");
});
