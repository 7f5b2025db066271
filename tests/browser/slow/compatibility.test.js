// Projects, links, lessons and browser storage that earlier versions wrote must open without loss.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { splitRows } from "../../support/csv.js";
import { createTempDirectory, readFixture } from "../../support/files.js";
import { assertAllClose } from "../../support/numbers.js";
import { clickButton, navigateToHash, openProject, reloadPage, selectOption } from "../support/actions.js";
import { exportTable, parseCoordinates, selectFittedRows } from "../support/exported-tables.js";
import { createMultiTabTest, PAGE_PATH } from "../support/harness.js";
import { acceptRestoreOffer } from "../support/persistence.js";
import { getAlert, getHash, getSummary } from "../support/queries.js";
import { dumpStorage, findPlaintext, loadStorage, waitForStorage } from "../support/storage.js";
import { assertSameView, captureView } from "../support/view-snapshot.js";

const multiTabTest = createMultiTabTest();
const EXPECTED = JSON.parse(readFixture("373b541/expected.json"));
const STORAGE_ENTRIES = JSON.parse(readFixture("373b541/storage.json"));
const PROJECT = readFixture("373b541/project.eigenlens");

async function assertView(page, expected) {
  assert.equal(await getAlert(page), "");
  assertSameView(await captureView(page), expected);
}

async function assertLessonSteps(page) {
  await assertView(page, EXPECTED.lessonSteps[0]);
  await clickButton(page, "Next");
  await assertView(page, EXPECTED.lessonSteps[1]);
}

/** Calls `body` with the URL of a copy of the page that embeds `base64` as its project. */
async function withWebPage(base64, body) {
  using directory = createTempDirectory();
  const path = join(directory.path, "saved.html");
  writeFileSync(path, readFileSync(PAGE_PATH, "utf8").replace('<template id="project">', `$&${base64}`));
  await body(pathToFileURL(path).href);
}

multiTabTest("a project in format 1 restores its tables, coordinates and lesson", async (openTab) => {
  const page = await openTab();
  await openProject(page, readFixture("project-1.eigenlens"));
  assert.match(await getSummary(page), /^wine.csv.*178 rows, 12 features.*Joined batches.csv.*Excluded 2 rows/);
  assert.match(await page.locator("#projection .caption").innerText(), /convex hull.*3 new rows/);
  assert.equal(await page.locator("#legend strong").innerText(), "batch");
  const actualRows = selectFittedRows(await exportTable(page, "Coordinates"));
  const expectedRows = splitRows(readFixture("project-1.csv"));
  const getLabelCells = (rows) => rows.slice(1).map((cells) => cells.slice(0, -2));
  assert.deepEqual(getLabelCells(actualRows), getLabelCells(expectedRows));
  // The project mirrors its first axis, which the stored CSV does not.
  const expectedCoordinates = parseCoordinates(expectedRows).flatMap(([x, y]) => [-x, y]);
  assertAllClose(parseCoordinates(actualRows).flat(), expectedCoordinates, 1e-9);
  assert.equal(await page.locator(".lesson h3").innerText(), "Our wines");
  await clickButton(page, "Next");
  assert.match(await page.locator(".words").innerText(), /PC1 holds 92.5 %/);
});

multiTabTest("a project restores its view, also after a reload", async (openTab) => {
  const page = await openTab();
  await openProject(page, PROJECT);
  await assertView(page, EXPECTED.project);
  await reloadPage(page);
  await assertView(page, EXPECTED.project);
});

multiTabTest("a lesson file restores every step", async (openTab) => {
  const page = await openTab();
  await openProject(page, readFixture("373b541/lesson.eigenlens"));
  await assertLessonSteps(page);
});

multiTabTest("a saved web page restores its view, also at the URL that it displays", (openTab) =>
  withWebPage(readFixture("373b541/web-page.eigenlens").toString("base64"), async (url) => {
    const page = await openTab(url);
    await assertView(page, EXPECTED.webPage);
    for (const address of [page.url(), url + EXPECTED.webPageAddress]) {
      const otherPage = await openTab(address);
      await assertView(otherPage, EXPECTED.webPage);
      await reloadPage(otherPage);
      await assertView(otherPage, EXPECTED.webPage);
    }
    // The URL overrides the embedded project in every field that a link can hold.
    const editedPage = await openTab(url + EXPECTED.webPageAddress.replace("&transform=log", ""));
    const summary = await getSummary(editedPage);
    assert.match(summary, /12 rows, 5 features.*Joined samples.csv.*Excluded 2 rows/);
    assert.doesNotMatch(summary, /log/);
    assert.deepEqual(await dumpStorage(page), []);
  }),
);

multiTabTest("a saved web page restores its lesson step at the URL that it displays", (openTab) =>
  withWebPage(PROJECT.toString("base64"), async (url) => {
    const page = await openTab(url);
    await assertView(await openTab(page.url()), EXPECTED.project);
    await clickButton(page, "Next");
    await assertView(await openTab(page.url()), EXPECTED.lessonSteps[1]);
  }),
);

multiTabTest("a saved web page reports an error and starts when its base64 is invalid", (openTab) =>
  withWebPage("*", async (url) => {
    const page = await openTab(url);
    assert.match(await getAlert(page), /The project in this page is not a whole Eigenlens project/);
    assert.equal(await page.locator(".summary strong").innerText(), "Iris");
  }),
);

multiTabTest("links restore their views, and the URL retains every field", async (openTab) => {
  const page = await openTab();
  // `turn` depends on the sign convention of the axes.
  // The other two are those of the upgrade from link version 1.
  const ignoredNames = ["turn", "v", "data.kernelDefaults"];
  const parseLesson = (text) => JSON.parse(text, (key, value) => (key === "view" ? parseFields(`#${value}`) : value));
  const parseFields = (link) =>
    [...new URLSearchParams(link.slice(1))]
      .filter(([name]) => !ignoredNames.includes(name))
      .map(([name, value]) => [name, name === "text" ? parseLesson(value) : value]);
  const assertHashFields = async (link) => {
    await page.waitForTimeout(300);
    assert.deepEqual(parseFields(getHash(page)), parseFields(link));
  };
  for (const { link, view } of EXPECTED.links) {
    await navigateToHash(page, link);
    await assertHashFields(link);
    await assertView(page, view);
  }
  for (const link of EXPECTED.runLinks) {
    await navigateToHash(page, link);
    await assertHashFields(link);
    assert.equal(await getAlert(page), "");
  }
});

multiTabTest("unencrypted browser storage is offered, restored and then encrypted", async (openTab) => {
  const page = await openTab();
  const failedSave = { view: "data=upload-failed", lessons: [], open: null, at: 1, key: "record upload-failed" };
  const failedFile = { id: "upload-failed", name: "failed.csv", companion: false };
  await loadStorage(page, [...STORAGE_ENTRIES, [failedSave.key, { ...failedSave, files: [failedFile] }]]);
  for (let visit = 0; visit < 2; visit++) {
    await reloadPage(page);
    const offer = await page.locator(".offer").innerText();
    assert.deepEqual(offer.match(/\w+\.csv|Tissues/g).sort(), ["Tissues", "genes.csv", "plots.csv"]);
    await clickButton(page, "Not now");
  }
  await reloadPage(page);
  await acceptRestoreOffer(page, "genes.csv");
  await assertView(page, { ...EXPECTED.project, lesson: "" });
  const plaintexts = [".csv", "gene_c", "liver", "peat", "Tissues"];
  assert.deepEqual(findPlaintext(STORAGE_ENTRIES, plaintexts), plaintexts);
  await waitForStorage(page, (entries) => findPlaintext(entries, plaintexts).length === 0);

  await reloadPage(page);
  assert.equal(await page.locator(".offer").count(), 0);
  await selectOption(page, "Data set", { label: "plots.csv" });
  await assertView(page, EXPECTED.plots);
  await clickButton(page, "Lessons");
  await clickButton(page, "Tissues");
  await assertLessonSteps(page);
});
