// Stored work opens with the table that it was saved with, although the reader now infers another.
import assert from "node:assert/strict";
import { readFixture } from "../../support/files.js";
import { clickButton, exportFile, openProject, reloadPage } from "../support/actions.js";
import { exportTable } from "../support/exported-tables.js";
import { createMultiTabTest, require } from "../support/harness.js";
import { getImportStatus, getLineHeading, openImportView } from "../support/import-view.js";
import { acceptRestoreOffer, listLessons } from "../support/persistence.js";
import { getAlert, getSummary } from "../support/queries.js";
import { loadStorage } from "../support/storage.js";
import { assertSameView, captureView } from "../support/view-snapshot.js";

const { strFromU8, strToU8, unzipSync, zipSync } = require("fflate");

const multiTabTest = createMultiTabTest();
const EXPECTED = JSON.parse(readFixture("247f8d1/expected.json"));
const STORAGE = JSON.parse(readFixture("247f8d1/storage.json"));
const REREAD_LABEL = "Read it anew";

const listIncludedNames = async (page) => (await exportTable(page, "Coordinates")).slice(1).map(([, name]) => name);

async function openVersion1Project(openTab, name) {
  const page = await openTab();
  await openProject(page, readFixture(`247f8d1/${name}.eigenlens`));
  assert.equal(await getAlert(page), "");
  return page;
}

multiTabTest("a version 1 project keeps its summary rows until it is read anew, with its edits", async (openTab) => {
  const page = await openVersion1Project(openTab, "summary-rows");
  assertSameView(await captureView(page), EXPECTED["summary-rows"]);
  const otherPage = await openTab();
  await openProject(otherPage, (await exportFile(page, "Project", "Save project")).bytes);
  assertSameView(await captureView(otherPage), EXPECTED["summary-rows"]);

  await clickButton(page, REREAD_LABEL);
  assert.match(await getSummary(page), /12 rows, 2 features.*Excluded 1 row/);
  assert.match(await getAlert(page), /^Not applied.*the other excluded rows\.$/);
  assert.ok(!(await listIncludedNames(page)).includes("s4"));
});

multiTabTest("a version 1 project in long format is not pivoted, and names what pivoting loses", async (openTab) => {
  const page = await openVersion1Project(openTab, "long-format");
  assertSameView(await captureView(page), EXPECTED["long-format"]);
  await clickButton(page, REREAD_LABEL);
  assert.match(await getSummary(page), /7 rows, 4 features/);
  assert.match(await getAlert(page), /^Not applied.*the excluded rows\.$/);
});

multiTabTest("a version 1 project whose values now differ says so, and keeps its exclusion", async (openTab) => {
  const page = await openVersion1Project(openTab, "dot-thousands");
  assert.match(await page.locator("#status").innerText(), /saved/i);
  assert.deepEqual(await listIncludedNames(page), ["Berlin", "Hamburg", "Bremen", "Jena", "Ulm"]);
});

multiTabTest("a tab with version 2 storage restores its view and its lesson after a reload", async (openTab) => {
  const page = await openTab();
  await loadStorage(page, STORAGE.entries);
  await page.evaluate((state) => history.replaceState(state, "", state.hash), STORAGE.historyState);
  for (let visit = 0; visit < 2; visit++) {
    await reloadPage(page);
    assert.equal(await getAlert(page), "");
    assertSameView(await captureView(page), EXPECTED["summary-rows"]);
    assert.deepEqual(await listLessons(page), ["Summaries"]);
    assert.equal(await page.locator(".offer").count(), 0);
  }
  const newTab = await openTab();
  await acceptRestoreOffer(newTab, "summary-rows.csv");
  await clickButton(newTab, "Lessons");
  await clickButton(newTab, "Summaries");
  assertSameView({ ...(await captureView(newTab)), lesson: "" }, EXPECTED["summary-rows"]);
});

multiTabTest("a version 2 project restores each step's table", async (openTab) => {
  const page = await openTab();
  await openProject(page, readFixture("project-2.eigenlens"));
  assert.match(
    await getSummary(page),
    /12 rows, 2 features, standardised\. Left out “Mean”, “SD”[^.]*\. Excluded 1 row\.$/,
  );
  assert.equal(await page.locator("#status :is(.doubt, .alert)").count(), 0);
  await clickButton(page, "Lessons");
  await clickButton(page, "Summaries");
  assert.match(await getSummary(page), /6 rows, 2 features/);
  assert.deepEqual(await listIncludedNames(page), ["s0", "s1", "s2", "s3", "s5"]);
});

multiTabTest("a stored reading overrides inference, in the plot and in the import view", async (openTab) => {
  const page = await openTab();
  const entries = unzipSync(readFixture("project-2.eigenlens"));
  const manifest = JSON.parse(strFromU8(entries["project.json"]));
  // As if the reader that saved the view had inferred the lines that the lesson's step sets.
  const [viewReading, stepReading] = manifest.files[0].readings;
  viewReading.reading = stepReading.reading;
  await openProject(page, zipSync({ ...entries, "project.json": strToU8(JSON.stringify(manifest)) }));
  await openImportView(page);
  assert.equal(await getImportStatus(page), "6 rows, 2 features");
  assert.match(await getLineHeading(page, 8).innerText(), /^skipped/);
});
