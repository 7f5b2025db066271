// Missing values, transforms and row exclusion.
import assert from "node:assert/strict";
import { clickButton, excludeRowsByName, pressKey, selectOption, uploadFile } from "../support/actions.js";
import { createPageTest } from "../support/harness.js";
import { getAxisTitles, getHash, getSummary } from "../support/queries.js";
import { PLANTS_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();
const CSV_WITH_MISSING_VALUE = "a,b\n1,2.5\nNA,4\n5,6\n8,3";

pageTest("the summary reports imputed values", "", async (page) => {
  await uploadFile(page, "missing.csv", CSV_WITH_MISSING_VALUE);
  assert.match(await getSummary(page), /Filled 1 missing value with the column's mean, in “a”/);
});

pageTest("the sidebar sets the missing value policy and the transform", "", async (page) => {
  await uploadFile(page, "missing.csv", CSV_WITH_MISSING_VALUE);
  await selectOption(page, "Missing values", "rows");
  await page.getByText("Prepare and add to it").click();
  await clickButton(page, "log x");
  assert.match(await getSummary(page), /Left out 1 row with gaps\. Values are log\(x\)/);
  assert.equal(await getAxisTitles(page, "#input"), "Input space: log(a), log(b)");
});

pageTest("Undo reverts the isolation of a group, and then the exclusion of a row found by name", "", async (page) => {
  await uploadFile(page, "plants.csv", PLANTS_CSV);
  const initialAxisTitles = await getAxisTitles(page);
  await excludeRowsByName(page, "GIANT");
  const axisTitlesWithoutOutlier = await getAxisTitles(page);
  assert.notEqual(axisTitlesWithoutOutlier, initialAxisTitles);
  assert.match(await getSummary(page), /Excluded 1 row\./);
  await clickButton(page, "b", "#legend");
  await clickButton(page, "Isolate");
  assert.match(await getSummary(page), /Excluded 7 rows/);
  await clickButton(page, "Undo");
  assert.equal(await getAxisTitles(page), axisTitlesWithoutOutlier);
  await pressKey(page, "Control+z");
  assert.equal(await getAxisTitles(page), initialAxisTitles);
});

pageTest("Isolate retains earlier exclusions", "#data=iris&exclude=1-5", async (page) => {
  await clickButton(page, "setosa", "#legend");
  await clickButton(page, "Isolate");
  assert.match(getHash(page), /exclude=1-5,51-150&/);
  await clickButton(page, "Undo");
  assert.match(await getSummary(page), /Excluded 5 rows/);
});
