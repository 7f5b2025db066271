// The undo history that exclusions, roles, drawings and lesson edits share.
import assert from "node:assert/strict";
import {
  clickButton,
  clickTab,
  dragPointer,
  excludeRowsByName,
  openLessonEditor,
  pressKey,
  selectOption,
  uploadFile,
} from "../support/actions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import { getSummary } from "../support/queries.js";
import { PLANTS_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();
const INPUT_PLOT = "#input .scatter";

const pressUndo = (page) => pressKey(page, "Control+z");
const listStepTitles = (page) => page.locator(".editor li > button").allTextContents();

async function excludeClass(page, name) {
  await clickButton(page, name, "#legend");
  await clickButton(page, "Exclude");
}

/** Uploads plants.csv, excludes one row, and then ignores one of its three features. */
async function editPlants(page) {
  await uploadFile(page, "plants.csv", PLANTS_CSV);
  await excludeRowsByName(page, "giant");
  await clickTab(page, "Data table");
  await page.getByRole("button", { name: "mass feature" }).click();
  await clickButton(page, "Ignored");
  assert.match(await getSummary(page), /2 features.*Excluded 1 row/);
}

async function createSteps(page, stepCount) {
  await openLessonEditor(page);
  for (let index = 0; index < stepCount; index++) await clickButton(page, "Add this view as a step");
}

pageTest("Ctrl+Z reverts an upload's edits in reverse order, and only while it is open", "", async (page) => {
  await editPlants(page);
  await selectOption(page, "Data set", "wine");
  const wineSummary = await getSummary(page);
  await pressUndo(page);
  assert.equal(await getSummary(page), wineSummary);

  await selectOption(page, "Data set", { label: "plants.csv" });
  await pressUndo(page);
  assert.match(await getSummary(page), /3 features.*Excluded 1 row/);
  await pressUndo(page);
  assert.doesNotMatch(await getSummary(page), /Excluded/);
});

pageTest("the Undo button of the selection bar reverts the last exclusion, and not a later role", "", async (page) => {
  await editPlants(page);
  await clickButton(page, "Undo", "#selection");
  assert.match(await getSummary(page), /2 features/);
  assert.doesNotMatch(await getSummary(page), /Excluded/);
  await pressUndo(page);
  assert.match(await getSummary(page), /3 features/);
});

pageTest("the history survives Back, despite edits of another data set", "#data=iris", async (page) => {
  await excludeClass(page, "setosa");
  await excludeClass(page, "virginica");
  await selectOption(page, "Data set", "wine");
  await page.locator("#legend .group").first().click();
  await clickButton(page, "Exclude");
  await page.goBack();
  await page.locator(".summary", { hasText: "Excluded 100 rows" }).waitFor();
  await waitUntilIdle(page);
  await pressUndo(page);
  assert.match(await getSummary(page), /Excluded 50 rows/);
});

pageTest("each stroke is undone as a whole, also after switching data sets", "#data=drawn", async (page) => {
  const initialSummary = await getSummary(page);
  await dragPointer(page, INPUT_PLOT, [0.35, 0.2], [0.7, 0.2]);
  const firstStrokeSummary = await getSummary(page);
  await dragPointer(page, INPUT_PLOT, [0.35, 0.8], [0.7, 0.8]);
  await selectOption(page, "Data set", "wine");
  await selectOption(page, "Data set", "drawn");
  assert.equal(new Set([initialSummary, firstStrokeSummary, await getSummary(page)]).size, 3);

  await clickButton(page, "Undo");
  assert.equal(await getSummary(page), firstStrokeSummary);
  await pressUndo(page);
  assert.equal(await getSummary(page), initialSummary);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
});

pageTest("Ctrl+Z on a new drawing does not restore an earlier drawing", "#data=drawn", async (page) => {
  await dragPointer(page, INPUT_PLOT, [0.35, 0.2], [0.7, 0.2]);
  await selectOption(page, "Data set", "moons");
  await clickButton(page, "Edit points");
  await pressUndo(page);
  assert.match(await getSummary(page), /600 rows/);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
});

pageTest("removing and moving a lesson step are undone in order with an exclusion", "#data=iris", async (page) => {
  await createSteps(page, 3);
  await clickButton(page, "Earlier");
  await excludeClass(page, "setosa");
  await clickButton(page, "Remove", ".editor");
  assert.deepEqual(await listStepTitles(page), ["Step 1", "Step 2"]);

  await pressUndo(page);
  assert.deepEqual(await listStepTitles(page), ["Step 1", "Step 3", "Step 2"]);
  assert.match(await getSummary(page), /Excluded 50 rows/);
  await pressUndo(page);
  assert.doesNotMatch(await getSummary(page), /Excluded/);
  await selectOption(page, "Data set", "wine");
  await pressUndo(page);
  assert.deepEqual(await listStepTitles(page), ["Step 1", "Step 2", "Step 3"]);
});

pageTest("Ctrl+Z in a text field undoes only the typing", "#data=iris", async (page) => {
  await createSteps(page, 1);
  await page.getByLabel("Notes").pressSequentially("Draft");
  await excludeClass(page, "setosa");
  await page.getByLabel("Notes").focus();
  await pressUndo(page);
  assert.ok((await page.getByLabel("Notes").inputValue()).length < "Draft".length);
  assert.match(await getSummary(page), /Excluded 50 rows/);
});
