// Sorting, filtering and finding the rows of the data table, and the count of selected rows.
import assert from "node:assert/strict";
import { generateLines } from "../../support/csv.js";
import { clickButton, clickTab, exportFile, pressKey, setNumber, uploadFile } from "../support/actions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";

const pageTest = createPageTest();

const SAMPLES_CSV = `sample,a,b\n${generateLines(500, (row) => `s${row + 1},${(row * 37) % 500}.5,${row % 7}.25`)}`;

const getRowNames = (page) => page.locator(".data-table td.row-name").allTextContents();
const getSelectedNames = (page) =>
  page.locator(".data-table tr:has([aria-pressed=true]) td.row-name").allTextContents();
const getSelectionText = async (page) => (await page.locator("#selection .selected").allTextContents()).join();
const getSearchMessage = (page) => page.locator(".search-message").textContent();

async function findRow(page, text) {
  await page.getByRole("searchbox", { name: "Find rows by name" }).fill(text);
  await waitUntilIdle(page);
}

pageTest(
  "the keyboard sorts a column in both directions, and restores the order",
  "#section=Data+table",
  async (page) => {
    await uploadFile(page, "small.csv", "name,a,b\ns10,9.5,1.5\ns2,,2.5\ns1,10.5,0.5\ns3,-1.5,4.5\ns20,2.5,3.5");
    await page.getByRole("button", { name: "Sort by a", exact: true }).focus();
    for (const [direction, names] of [
      ["ascending", "s3,s20,s10,s1,s2"],
      ["descending", "s1,s10,s20,s3,s2"],
      [null, "s10,s2,s1,s3,s20"],
    ]) {
      await pressKey(page, "Enter");
      assert.equal((await getRowNames(page)).join(), names);
      assert.equal(await page.locator("th:has(:focus)").getAttribute("aria-sort"), direction);
    }
    await clickButton(page, "Sort by name");
    assert.equal((await getRowNames(page)).join(), "s1,s2,s3,s10,s20");
  },
);

pageTest("selection, filter and hover follow the sorted rows", "#section=Data+table", async (page) => {
  await uploadFile(page, "samples.csv", SAMPLES_CSV);
  for (let clickCount = 0; clickCount < 2; clickCount++) await clickButton(page, "Sort by sample");
  for (const name of ["s498", "s500"]) await page.getByRole("cell", { name, exact: true }).click();
  await page.getByLabel("Selected rows only").check();
  await waitUntilIdle(page);
  assert.deepEqual(await getRowNames(page), ["s500", "s498"]);
  assert.equal(await page.locator(".row-count").innerText(), "2 of 500 rows");

  await page.getByRole("button", { name: "Sort by sample" }).focus();
  await page.getByRole("cell", { name: "s500", exact: true }).hover();
  await pressKey(page, "Enter");
  assert.equal(await page.locator(".is-hovered .row-name").innerText(), "s498");
  const { bytes } = await exportFile(page, "Tables", "Selected rows");
  assert.deepEqual(String(bytes).match(/s\d+/g).sort(), ["s498", "s500"]);
});

pageTest("a distance matrix has names on its rows and columns", "#data=cities&section=Data+table", async (page) => {
  await page.getByRole("searchbox", { name: "Find columns" }).fill("lisb");
  await clickButton(page, "Sort by Lisbon");
  assert.deepEqual((await getRowNames(page)).slice(0, 2), ["Lisbon", "Madrid"]);
});

pageTest("the table scrolls to the exact match, also if it opens later or is sorted", "", async (page) => {
  await uploadFile(page, "samples.csv", SAMPLES_CSV);
  await findRow(page, "S40");
  assert.match(await getSelectionText(page), /^1 row selected/);
  await clickTab(page, "Data table");
  assert.deepEqual(await getSelectedNames(page), ["s40"]);
  await clickButton(page, "Sort by a");
  await findRow(page, "s400");
  assert.deepEqual(await getSelectedNames(page), ["s400"]);
});

pageTest("the table scrolls to a point that is chosen in a plot", "#section=Data+table", async (page) => {
  await uploadFile(page, "samples.csv", SAMPLES_CSV);
  for (let clickCount = 0; clickCount < 2; clickCount++) await clickButton(page, "Sort by sample");
  for (const key of ["n", "n", "Enter"]) await page.locator("#projection .scatter").press(key);
  await waitUntilIdle(page);
  assert.deepEqual(await getSelectedNames(page), ["s2"]);
});

pageTest("the search reports a missing or excluded row", "#section=Data+table", async (page) => {
  await uploadFile(page, "samples.csv", SAMPLES_CSV);
  await findRow(page, "x");
  assert.equal(await getSearchMessage(page), "No match");
  await findRow(page, "s300");
  await clickButton(page, "Exclude");
  await findRow(page, "s1");
  await findRow(page, "s300");
  assert.equal(await getSearchMessage(page), "That row is excluded");
  assert.equal(await getSelectionText(page), "");
  assert.equal(await page.locator(".excluded .row-name").innerText(), "s300");
  await findRow(page, "00");
  assert.match(await getSelectionText(page), /^4 rows selected/);
  assert.equal(await getSearchMessage(page), "1 row excluded");
});

pageTest(
  "the selection count omits excluded rows, and those beyond a smaller size",
  "#data=swiss-roll&data.size=300&exclude=191-195&select=191-250",
  async (page) => {
    assert.match(await getSelectionText(page), /^55 rows selected/);
    await setNumber(page, "Points", 200);
    assert.match(await getSelectionText(page), /^5 rows selected/);
  },
);
