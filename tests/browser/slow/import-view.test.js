import assert from "node:assert/strict";
import { generateLines } from "../../support/csv.js";
import { clickButton, excludeRowsByName, pressKey, reloadPage, selectOption, uploadFile } from "../support/actions.js";
import { assertWorkerCount } from "../support/assertions.js";
import { exportTable } from "../support/exported-tables.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import {
  closeImportView,
  getCell,
  getColumnHeading,
  getImportMessage,
  getImportStatus,
  getLineHeading,
  isImportViewOpen,
  openImportView,
  selectMenuItem,
  uploadIntoImportView,
} from "../support/import-view.js";
import { listUploads, waitForSidebarText } from "../support/persistence.js";
import { getAlert, getHash, getSummary } from "../support/queries.js";
import { RAGGED_CSV, SURVEY_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();

const getText = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();
const getActiveCellText = (page) => getText(page.locator("#import-active-cell"));

async function openSurvey(page) {
  await uploadFile(page, "survey.csv", SURVEY_CSV);
  await openImportView(page);
}

pageTest("the grid names each region, and a read option shows what was guessed", "", async (page) => {
  await openSurvey(page);
  const lineHeadings = await Promise.all([1, 2, 3].map((line) => getText(getLineHeading(page, line))));
  assert.deepEqual(lineHeadings, ["skipped 1", "header 2", "3"]);
  const columnHeadings = await Promise.all([1, 2, 5].map((column) => getText(getColumnHeading(page, column))));
  assert.deepEqual(columnHeadings, ["name 1 tree", "feature 2 height", "label 5 site"]);
  assert.equal(await getText(getCell(page, 4, 3)), "NA missing");
  assert.equal(await page.getByLabel("Separator").locator(":checked").innerText(), "Guess: Semicolon");
  await closeImportView(page);
  await assertWorkerCount(page, 1);
});

pageTest("the menus set the data range, a role, a missing-value code and the header", "", async (page) => {
  await openSurvey(page);
  await selectMenuItem(page, getLineHeading(page, 5), "Leave out this line");
  await selectMenuItem(page, getLineHeading(page, 9), "Data ends at this line");
  assert.equal(await getImportStatus(page), "6 rows, 3 features");
  await selectMenuItem(page, getLineHeading(page, 5), "Take this line back");
  await selectMenuItem(page, getColumnHeading(page, 4), "Leave out this column");
  await selectMenuItem(page, getColumnHeading(page, 2), "Ignored");
  assert.equal(await getImportStatus(page), "7 rows, 1 feature");
  await pressKey(page, "Control+z");
  await selectMenuItem(page, getCell(page, 3, 2), "“4,5” is missing in this variable");
  assert.equal(await getText(getCell(page, 3, 2)), "4,5 missing");
  assert.equal(await getImportStatus(page), "7 rows, 2 features");
  assert.match(getHash(page), /^#data=upload-\w+&method=pca(&turn=[-\d,]+)?&v=2$/);

  await closeImportView(page);
  await waitForSidebarText(page, "A reload restores it");
  await reloadPage(page);
  await openImportView(page);
  assert.equal(await getImportStatus(page), "7 rows, 2 features");
  await clickButton(page, "Reset all");
  await selectMenuItem(page, getLineHeading(page, 3), "Lines 2–3 are the header");
  assert.equal(await getImportStatus(page), "7 rows, 3 features");
  await selectMenuItem(page, getLineHeading(page, 3), "Data starts at this line");
  await selectMenuItem(page, getColumnHeading(page, 1), "Samples are in columns");
  assert.equal(await getText(getLineHeading(page, 2)), "name 2");
});

pageTest("an exclusion stays on its unnamed row when an earlier line is left out", "", async (page) => {
  const lines = generateLines(8, (row) => `${Math.sin(row)},${Math.cos(3 * row)},${row < 6 ? "in" : "out"}`);
  await uploadFile(page, "unnamed.csv", `a,b,kind\n${lines}`);
  await clickButton(page, "out", "#legend");
  await clickButton(page, "Exclude");
  await openImportView(page);
  await selectMenuItem(page, getLineHeading(page, 4), "Leave out this line");
  assert.equal(await getImportMessage(page), "");
  await closeImportView(page);
  const kinds = (await exportTable(page, "Coordinates")).slice(1).map(([, kind]) => kind);
  assert.deepEqual(kinds, Array(5).fill("in"));
});

pageTest("a change that makes the file unreadable leaves the view usable, and loses no edit", "", async (page) => {
  await uploadFile(page, "survey.csv", SURVEY_CSV);
  await excludeRowsByName(page, "birch");
  const expected = await getSummary(page);
  await openImportView(page);
  for (const text of ["200-300", "no range"]) {
    await page.getByLabel("Data lines").fill(text);
    await pressKey(page, "Enter");
    assert.notEqual(await getImportMessage(page), "");
    assert.equal(await getText(getCell(page, 3, 1)), "alder");
  }
  await clickButton(page, "Discard this change");
  assert.equal(await getSummary(page), expected);
  await openImportView(page);
  assert.equal(await getImportStatus(page), "8 rows, 3 features");
});

pageTest("closing the view of a refused file discards it, and a file without cells opens no view", "", async (page) => {
  await uploadIntoImportView(page, "ragged.csv", RAGGED_CSV);
  assert.equal(await getText(getLineHeading(page, 4)), "error 4");
  await pressKey(page, "Escape");
  assert.deepEqual(await listUploads(page), []);
  await uploadFile(page, "empty.csv", "");
  assert.match(await getAlert(page), /empty/);
  assert.equal(await isImportViewOpen(page), false);
  assert.deepEqual(await listUploads(page), []);
  await assertWorkerCount(page, 1);
});

pageTest(
  "closing the view while cells are being fetched leaves the page idle, and the view usable",
  "",
  async (page) => {
    await openSurvey(page);
    await page.locator("#import").evaluate((dialog) => {
      dialog.querySelector(".scroller").dispatchEvent(new Event("scroll"));
      dialog.requestClose();
    });
    await waitUntilIdle(page);
    await openImportView(page);
    assert.equal(await getText(getCell(page, 3, 1)), "alder");
  },
);

pageTest("the keyboard and the scroll bars reach every cell of a large file", "", async (page) => {
  const formatLine = (row) =>
    generateLines(60, (column) => `${(row * 7 + column * column) % 97}.5`).replaceAll("\n", ",");
  await uploadFile(page, "large.csv", generateLines(3000, formatLine));
  await openImportView(page);
  for (const key of ["Control+End", "End"]) await pressKey(page, key);
  assert.equal(await getActiveCellText(page), formatLine(2999).split(",").at(-1));
  assert.ok((await page.locator("#import td").count()) < 500);
  for (const key of ["Home", "ArrowUp"]) await pressKey(page, key);
  assert.equal(await getActiveCellText(page), "2999");
  for (const key of ["Enter", "Escape", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await pressKey(page, key);
  assert.equal(await getImportStatus(page), "2,999 rows, 60 features");
  assert.equal(await page.locator(":focus").getAttribute("role"), "grid");
  await page.locator("#import .scroller").evaluate((scroller) => scroller.scrollTo(0, 0));
  await getCell(page, 1, 1).waitFor();
});

pageTest("a method that the page chose does not carry over to the next file, and the user's does", "", async (page) => {
  const getMethod = () => page.getByRole("combobox", { name: "Method" }).inputValue();
  await selectOption(page, "Data set", "cities");
  assert.equal(await getMethod(), "mds");
  await uploadFile(page, "first.csv", SURVEY_CSV);
  assert.equal(await getMethod(), "pca");
  await selectOption(page, "Method", "kpca");
  await selectOption(page, "Data set", "cities");
  await uploadFile(page, "second.csv", SURVEY_CSV);
  await waitUntilIdle(page);
  assert.equal(await getMethod(), "kpca");
});
