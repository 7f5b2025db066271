import assert from "node:assert/strict";
import { generateLines } from "../../support/csv.js";
import { clickButton, clickTab, selectOption, uploadFile } from "../support/actions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import { getSummary } from "../support/queries.js";
import { PLANTS_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();

pageTest("the data table sets the roles of several columns at once, and the upload retains them", "", async (page) => {
  await uploadFile(page, "plants.csv", PLANTS_CSV);
  await clickTab(page, "Data table");
  await page.getByRole("button", { name: "mass feature" }).click();
  await page.getByRole("button", { name: "rating feature" }).click({ modifiers: ["Shift"] });
  await clickButton(page, "Ignored");
  assert.match(await getSummary(page), /13 rows, 1 feature,/);
  await page.getByRole("searchbox", { name: "Find columns" }).fill("s");
  await clickButton(page, "Pick all");
  await clickButton(page, "Feature");
  assert.match(await getSummary(page), /3 features.*Coded 1 category column as 0 and 1: “site”/);
  await selectOption(page, "Data set", "iris");
  await selectOption(page, "Data set", { label: "plants.csv" });
  assert.match(await getSummary(page), /Coded 1 category column/);
});

pageTest(
  "the data table renders only its visible rows, and shares the plots' selection",
  "#data=swiss-roll&data.size=100000&section=Data+table",
  async (page) => {
    const getRowNumbers = async () => (await page.locator(".window tbody th").allTextContents()).map(Number);
    assert.ok((await getRowNumbers()).length < 20);
    await page.locator(".scroller").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
    await page.getByRole("button", { name: "Select row 100000", exact: true }).click();
    assert.match(await page.locator("#selection .selected").innerText(), /^1 row selected/);
    assert.equal(await page.locator(".cursor .hovered").count(), 2);
    assert.equal(await page.locator(".cursor .selected").count(), 2);
    await page.getByLabel("Selected rows only").check();
    await waitUntilIdle(page);
    assert.deepEqual(await getRowNumbers(), [100000]);
  },
);

pageTest("the data table and the tooltip escape markup in cells and headers", "#section=Data+table", async (page) => {
  const markup = "<b id=injected>x</b>";
  const lines = generateLines(5, (row) => `${markup}${row},${row}.5,${row % 2}`);
  await uploadFile(page, "markup.csv", `name,${markup},b\n${lines}`);
  assert.equal(await page.locator(".window tbody td").first().innerText(), `${markup}0`);
  // Scans a strip 8 positions wide down the middle of the plot, until a point is hovered.
  const { x, y, width, height } = await page.locator("#input .scatter").boundingBox();
  for (let step = 0; step < 900 && !(await page.locator("#tooltip").isVisible()); step++) {
    await page.mouse.move(x + width * (0.5 + (step % 8) / 80), y + (height * Math.floor(step / 8)) / 40);
  }
  assert.ok((await page.locator("#tooltip").innerText()).includes(markup));
  assert.equal(await page.locator("#injected").count(), 0);
});
