import assert from "node:assert/strict";
import { clickButton, navigateToHash, uploadFile } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION, require } from "../support/harness.js";
import { closeImportView, getColumnHeading, openImportView, uploadIntoImportView } from "../support/import-view.js";
import { RAGGED_CSV, SURVEY_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();

const SCANNED_LINKS = [
  "#data=iris",
  "#data=wine&section=Data+table&select=1-3",
  "#data=drawn&method=oja&show=line",
  "#data=typed",
  "#data=cities&section=Worked+example&cell.1.x3=900",
  "#data=documents",
  "#data=wine&method=cur&section=Worked+example",
  "#data=spiral&diagnostics=0&exclude=1",
  "#data=digits&show=decode",
  "#data=cities&compare=methods",
  "#data=nowhere",
  "#lesson=kernel&step=5",
];

async function assertNoSeriousViolations(page, message) {
  await page.evaluate(require("axe-core").source);
  const { violations } = await page.evaluate(() => axe.run({ preload: false }));
  const descriptions = violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
  assert.deepEqual(descriptions, [], message);
}

async function scanViews(page) {
  for (const link of SCANNED_LINKS) {
    await navigateToHash(page, link);
    await assertNoSeriousViolations(page, link);
  }
  await clickButton(page, "Help");
  await assertNoSeriousViolations(page, "Help");
  await page.keyboard.press("Escape");
  await clickButton(page, "Export");
  for (const tabName of ["Figure", "Tables", "Methods and script", "Project"]) {
    await clickButton(page, tabName);
    await assertNoSeriousViolations(page, tabName);
  }
  await page.keyboard.press("Escape");
  await clickButton(page, "Edit");
  await clickButton(page, "Lift them into 3D");
  await clickButton(page, "Lessons");
  await assertNoSeriousViolations(page, "the lesson editor and the lesson menu");
}

async function scanImportView(page) {
  await uploadFile(page, "survey.csv", SURVEY_CSV);
  await openImportView(page);
  await assertNoSeriousViolations(page, "the import view");
  await getColumnHeading(page, 2).click();
  await assertNoSeriousViolations(page, "a column's menu");
  await page.keyboard.press("Escape");
  await closeImportView(page);
  await uploadIntoImportView(page, "ragged.csv", RAGGED_CSV);
  await assertNoSeriousViolations(page, "a refused file");
}

for (const colorScheme of ["light", "dark"]) {
  const options = { ...REDUCED_MOTION, colorScheme };
  pageTest(`axe reports no serious violation in the ${colorScheme} color scheme`, "", scanViews, options);
  pageTest(`axe reports none in the import view in the ${colorScheme} color scheme`, "", scanImportView, options);
}
