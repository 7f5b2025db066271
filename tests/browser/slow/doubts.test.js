// What the page does about a reading that may be wrong, and about the files that accompany a table.
import assert from "node:assert/strict";
import { generateLines, joinRows } from "../../support/csv.js";
import {
  addCompanionFile,
  clickButton,
  createFilePayload,
  exportFile,
  pressKey,
  reloadPage,
  selectOption,
  uploadFile,
} from "../support/actions.js";
import { assertScreenshot } from "../support/assertions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import {
  closeImportView,
  getCell,
  getImportStatus,
  isImportViewOpen,
  openImportView,
  uploadIntoImportView,
} from "../support/import-view.js";
import { waitForSidebarText } from "../support/persistence.js";
import { captureScreenshot, getAlert, getSummary } from "../support/queries.js";

const pageTest = createPageTest();

const SAMPLES = ["dry1", "dry2", "wet1", "wet2"];
const createCounts = (row) => SAMPLES.map((_, column) => (10 + 4 * Math.sin(row * (column + 2))).toFixed(2));
const COUNTS_CSV = joinRows([
  ["compound", ...SAMPLES],
  ...[..."abcdef"].map((name, row) => [name, ...createCounts(row)]),
]);
const SAMPLE_SHEET_CSV = joinRows([["sample", "soil"], ...SAMPLES.map((name) => [name, name.slice(0, 3)])]);

pageTest("an ambiguous file opens the import view once, and a button applies the other reading", "", async (page) => {
  await uploadIntoImportView(
    page,
    "towns.csv",
    "town;area;stores\nAsh;3.125;12\nElm;7.412;31\nOak;1.906;17\nYew;5.033;8",
  );
  await closeImportView(page);
  await selectOption(page, "Method", "kpca");
  await waitForSidebarText(page, "A reload restores it");
  await reloadPage(page);
  assert.equal(await isImportViewOpen(page), false);
  await page.locator("#status .doubt button").first().click();
  await waitUntilIdle(page);
  assert.equal(await page.locator("#status .doubt").count(), 0);
  await openImportView(page);
  assert.equal(await getCell(page, 2, 2).locator("ins").innerText(), "3125");
});

pageTest("a row that carries the first axis is named, also in a figure, and left out undoably", "", async (page) => {
  const lines = generateLines(
    30,
    (row) => `plot ${row},${[1, 2, 3].map((column) => Math.sin(row * column).toFixed(2))}`,
  );
  await uploadFile(page, "plots.csv", `name,a,b,c\nQuarry,310.5,270.25,455.75\n${lines}`);
  const doubt = page.locator("#status .doubt");
  assert.match(await doubt.innerText(), /Quarry/);
  assert.match(String((await exportFile(page, "Figure", "Save SVG")).bytes), /“Quarry”/);
  await doubt.getByRole("button").click();
  await waitUntilIdle(page);
  assert.match(await getSummary(page), /Excluded 1 row/);
  await pressKey(page, "Control+z");
  assert.match(await doubt.innerText(), /Quarry/);
});

pageTest("a sample sheet is recognized by its content, and its orientation is adopted", "", async (page) => {
  const files = [createFilePayload("design.csv", SAMPLE_SHEET_CSV), createFilePayload("metabolites.csv", COUNTS_CSV)];
  await page.getByLabel("Open a file").setInputFiles(files);
  await page.locator(".summary strong", { hasText: "metabolites.csv" }).waitFor();
  await waitUntilIdle(page);
  assert.match(await getSummary(page), /4 rows, 6 features.*coloured by soil/);
  assert.equal(await getAlert(page), "");
  assert.ok(await page.getByLabel("Samples are in columns").isChecked());
  await openImportView(page);
  assert.equal(await page.getByRole("combobox", { name: "Samples are in columns" }).inputValue(), "true");
  await clickButton(page, "Reset all");
  assert.equal(await getImportStatus(page), "4 rows, 6 features");
});

pageTest("metadata that transposes an open table moves no exclusion to another row", "", async (page) => {
  await uploadFile(page, "metabolites.csv", COUNTS_CSV);
  await page.getByRole("searchbox", { name: "Find rows by name" }).fill("b");
  await clickButton(page, "Exclude");
  await addCompanionFile(page, "Add metadata", "design.csv", SAMPLE_SHEET_CSV);
  assert.doesNotMatch(await getSummary(page), /Excluded/);
  assert.match(await getAlert(page), /^Not applied.*the excluded rows\.$/);
});

pageTest("new rows take the table's decimal mark, unless they are written with the other", "", async (page) => {
  await uploadFile(
    page,
    "towns.csv",
    "town;people;area\nAsh;1.203.400;2,5\nElm;563.290;7,25\nOak;98.100;3\nYew;410.750;4",
  );
  await addCompanionFile(page, "Project new rows", "plain.csv", "town;people;area\nOak;198100;3\nYew;710755;4");
  const expected = await captureScreenshot(page, "#projection");
  for (const [name, content] of [
    ["same.csv", "town;people;area\nOak;198.100;3\nYew;710.755;4"],
    ["other.csv", "town,people,area\nOak,198100.0,3.0\nYew,710755.0,4.0"],
  ]) {
    await addCompanionFile(page, "Project new rows", name, content);
    await assertScreenshot(page, "#projection", expected);
  }
});
