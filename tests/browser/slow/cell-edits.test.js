// Editing cells in the worked example, and the typed data set.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { reduce, Table } from "../../package/harness.js";
import { createTempDirectory } from "../../support/files.js";
import {
  clickButton,
  clickTab,
  exportFile,
  navigateToHash,
  openProject,
  pressKey,
  reloadPage,
  selectOption,
  setNumber,
  uploadFile,
} from "../support/actions.js";
import { exportTable, parseCoordinates } from "../support/exported-tables.js";
import { createPageTest, REDUCED_MOTION, waitUntilIdle, withNewPage } from "../support/harness.js";
import { getAlert, getFitError, getHash, getSummary } from "../support/queries.js";

const pageTest = createPageTest();
const SECTION = "section=Worked+example";
const UPLOAD = "id,secret,b,c\nash,1,5,2\nbirch,4,2,9\ncedar,3,8,1\nelm,7,1,6\nfir,2,6,4\n";

const getCell = (page, label) => page.getByRole("textbox", { name: label, exact: true });
const getMessage = (page) => page.locator(".cell-grid [role=status]").textContent();
const getFocusedLabel = (page) => page.evaluate(() => document.activeElement.ariaLabel);

/** Returns the fields' texts, with a comma between cells and a semicolon between rows. */
const getGridText = (page) =>
  page
    .locator(".cell-grid tr")
    .evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("input")].map(({ value }) => value)).join(";"));

async function typeInCell(page, label, text) {
  await getCell(page, label).click();
  await page.keyboard.type(text);
  await pressKey(page, "Enter");
}

async function pasteInCell(page, label, text) {
  await getCell(page, label).click();
  await getCell(page, label).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await waitUntilIdle(page);
}

/** Asserts that the exported coordinates are those of PCA on `rows`, up to each axis's sign. */
async function assertFitOf(page, rows, scaling) {
  using table = Table.fromMatrix(Float64Array.from(rows.flat()), rows.length, rows[0].length);
  const expected = reduce(table, "pca", { scaling, dims: 2 }).coordinates;
  const actual = parseCoordinates(await exportTable(page, "Coordinates")).flat();
  assert.equal(actual.length, expected.length);
  for (const [index, value] of actual.entries())
    assert.ok(Math.abs(Math.abs(value) - Math.abs(expected[index])) < 1e-9);
}

pageTest("an edit reaches the table, the link and Compare, and is undone", `#data=ratings&${SECTION}`, async (page) => {
  await typeInCell(page, "Viewer A, Aelita", "−0,5");
  assert.match(await getSummary(page), /Edited 1 cell\./);
  assert.equal(await page.locator(".cell-grid .edited button").textContent(), "4");
  assert.equal(await getFocusedLabel(page), "Viewer B, Aelita");
  assert.match(getHash(page), /cell\.1\.Aelita=-0\.5/);
  await withNewPage(page, getHash(page), async (other) => {
    await clickTab(other, "Data table");
    assert.match(await other.locator(".data-table tbody tr").first().innerText(), /[-−]0\.5/);
    await navigateToHash(other, `${getHash(other)}&compare=dims`);
    assert.match(await other.locator("main").textContent(), /Edited 1 cell/);
  });
  await pressKey(page, "Control+z");
  assert.equal(await getCell(page, "Viewer A, Aelita").inputValue(), "4");
  assert.doesNotMatch(getHash(page), /cell\./);

  await typeInCell(page, "Viewer A, Aelita", "0");
  await clickButton(page, "Reset Viewer A, Aelita to 4");
  assert.doesNotMatch(await getSummary(page), /Edited/);
  await pressKey(page, "Control+z");
  await clickButton(page, "Reset cells");
  assert.equal(await page.locator(".cell-grid .edited").count(), 0);
});

pageTest("keys move between cells, and typed text survives a refit and a rejection", "#data=typed", async (page) => {
  await getCell(page, "A, x").click();
  for (const key of ["3", "Tab", "1"]) await page.keyboard.press(key);
  await waitUntilIdle(page);
  assert.match(getHash(page), /A,3,1,a/);
  await page.keyboard.type("2x");
  for (const key of ["Enter", "Tab"]) {
    await pressKey(page, key);
    assert.match(await getMessage(page), /“12x” is not a number/);
    assert.deepEqual([await getFocusedLabel(page), await getCell(page, "A, y").inputValue()], ["A, y", "12x"]);
  }
  await pressKey(page, "Escape");
  assert.deepEqual([await getMessage(page), await getCell(page, "A, y").inputValue()], ["", "1"]);
  const moves = { ArrowDown: "B, y", ArrowLeft: "B, x", ArrowUp: "A, x", ArrowRight: "A, y", Enter: "B, y" };
  for (const [key, expected] of Object.entries(moves)) {
    await pressKey(page, key);
    assert.equal(await getFocusedLabel(page), expected, key);
  }
});

pageTest(
  "a distance stays symmetric, and one that fails is corrected in place",
  `#data=cities&${SECTION}`,
  async (page) => {
    await typeInCell(page, "Amsterdam, Berlin", "-5");
    assert.match(await getFitError(page), /negative/);
    assert.equal(await getFocusedLabel(page), "Athens, Berlin");
    await typeInCell(page, "Berlin, Amsterdam", "900");
    assert.equal(await getCell(page, "Amsterdam, Berlin").inputValue(), "900");
    assert.match(await getSummary(page), /Edited 1 cell\./);
    assert.equal(await page.locator("#projection .error-message").count(), 0);
  },
);

pageTest("an upload's edit stays out of the link, and survives a reload and both saved forms", "", async (page) => {
  await uploadFile(page, "trees.csv", UPLOAD);
  await clickTab(page, "Worked example");
  await typeInCell(page, "birch, secret", "98765");
  assert.doesNotMatch(getHash(page), /secret|98765|cell/);
  const rows = UPLOAD.replace("birch,4", "birch,98765").trim().split("\n").slice(1);
  const values = rows.map((line) => line.split(",").slice(1).map(Number));
  await reloadPage(page);
  await assertFitOf(page, values, "standard");
  using directory = createTempDirectory();
  const webPagePath = join(directory.path, "saved.html");
  writeFileSync(webPagePath, (await exportFile(page, "Project", "Save as web page")).bytes);
  await withNewPage(page, pathToFileURL(webPagePath).href, (other) => assertFitOf(other, values, "standard"));
  const project = await exportFile(page, "Project", "Save project");
  await withNewPage(page, "", async (other) => {
    await openProject(other, project.bytes);
    assert.equal(await getCell(other, "birch, secret").inputValue(), "98765");
  });

  const transposeCheckbox = page.locator("#sidebar [data-name=transpose] input");
  await transposeCheckbox.click();
  await waitUntilIdle(page);
  assert.match(await getAlert(page), /until you switch back: the edited cells/);
  assert.doesNotMatch(await getSummary(page), /Edited/);
  await transposeCheckbox.click();
  await waitUntilIdle(page);
  assert.equal(await getCell(page, "birch, secret").inputValue(), "98765");
});

pageTest("another size resets a generated table's edits, with a message", `#data=cloud&${SECTION}`, async (page) => {
  await typeInCell(page, "Row 2, x", "9");
  await setNumber(page, "Points", 50);
  assert.match(await getAlert(page), /edited cells were reset/);
  assert.doesNotMatch(getHash(page), /cell\./);
});

pageTest(
  "a link's edits of cells that do not exist are dropped",
  "#data=ratings&cell.10.Aelita=1&cell.1.viewer=1&cell.1.Aelita=1",
  async (page) => {
    assert.match(await getAlert(page), /invalid fields: cell\.10\.Aelita, cell\.1\.viewer\./);
    assert.match(await getSummary(page), /Edited 1 cell\./);
  },
);

pageTest(
  "a typed table is resized, renamed and pasted, and outlasts other data and a reload",
  "",
  async (page) => {
    await selectOption(page, "Data set", "typed");
    await clickButton(page, "Add a column");
    await getCell(page, "B, x").click();
    await clickButton(page, "Remove row B");
    await typeInCell(page, "Name of column 3", "<b>, cm");
    await pasteInCell(page, "D, y", "2\t4\r\n0\t1\r\n3\t5\r\n");
    const expected = "x,y,<b>, cm,class;A,1,1,0,a;C,7,3,0,b;D,7,2,4,b;E,8,0,1,b;B,0,3,5,b";
    assert.equal(await getGridText(page), expected);
    const values = expected
      .split(";")
      .slice(1)
      .map((line) => line.split(",").slice(1, -1).map(Number));
    await assertFitOf(page, values, "none");
    await withNewPage(page, getHash(page), async (other) => assert.equal(await getGridText(other), expected));

    await selectOption(page, "Data set", "wine");
    await reloadPage(page);
    await selectOption(page, "Data set", "typed");
    assert.equal(await getGridText(page), expected);

    await pasteInCell(page, "A, x", "1\n".repeat(21));
    assert.match(await getMessage(page), /the limit is 20 × 8/);
    await pasteInCell(page, "A, x", "p\tq\n1\t1\n1\t1\n");
    assert.equal(await getGridText(page), "p,q,class;A,1,1,;B,1,1,");
    assert.notEqual(await getFitError(page), "");
    await pressKey(page, "Control+z");
    assert.equal(await getGridText(page), expected);
  },
  REDUCED_MOTION,
);
