// Drawing points, rotating a projection line, and decoding a position of the projection.
import assert from "node:assert/strict";
import { assertClose } from "../../support/numbers.js";
import { clickButton, dragPointer, navigateToHash, pressKey, reloadPage, selectOption } from "../support/actions.js";
import { assertScreenshot } from "../support/assertions.js";
import { createPageTest, waitUntilIdle, withNewPage } from "../support/harness.js";
import {
  captureScreenshot,
  getAxisTitles,
  getCaption,
  getFitError,
  getSummary,
  waitForHash,
} from "../support/queries.js";

const pageTest = createPageTest();
const INPUT_PLOT = "#input .scatter";

const getRowCount = async (page) => Number((await getSummary(page)).match(/([\d,]+) rows?/)[1].replace(",", ""));

/** Returns the percentage of the variance that PC1 explains. */
const getPc1Percent = async (page) => Number((await getAxisTitles(page)).match(/PC1 \(([\d.]+)/)[1]);

pageTest("drawing, moving and erasing points refits the method and updates the link", "#data=drawn", async (page) => {
  await clickButton(page, "Clear");
  assert.match(await getFitError(page), /At least 2 rows/);
  await dragPointer(page, INPUT_PLOT, [0.35, 0.5], [0.75, 0.5]);
  const lineRowCount = await getRowCount(page);
  assert.ok(lineRowCount > 8);
  assert.ok((await getPc1Percent(page)) > 95);

  await dragPointer(page, INPUT_PLOT, [0.2, 0.2]);
  assert.equal(await getRowCount(page), lineRowCount + 1);
  await pressKey(page, "Control+z");
  assert.equal(await getRowCount(page), lineRowCount);

  await clickButton(page, "Draw class B");
  await dragPointer(page, INPUT_PLOT, [0.55, 0.1]);
  const percentWithOutlier = await getPc1Percent(page);
  assert.equal(await getRowCount(page), lineRowCount + 1);
  assert.ok(percentWithOutlier < 85);
  await clickButton(page, "Move");
  await dragPointer(page, INPUT_PLOT, [0.55, 0.1], [0.55, 0.3]);
  assert.equal(await getRowCount(page), lineRowCount + 1);
  assert.ok((await getPc1Percent(page)) > percentWithOutlier + 5);

  await selectOption(page, "Method", "lda");
  const link = await waitForHash(page, /data\.points=.*,1&method=lda/);
  const screenshot = await captureScreenshot(page, "#projection");
  await withNewPage(page, link, (otherPage) => assertScreenshot(otherPage, "#projection", screenshot));

  await clickButton(page, "Erase");
  await dragPointer(page, INPUT_PLOT, [0.55, 0.3]);
  assert.equal(await getRowCount(page), lineRowCount);
  await clickButton(page, "Undo");
  assert.equal(await getRowCount(page), lineRowCount + 1);
});

pageTest("Edit points copies a built-in data set, and the keyboard adds points to it", "#data=moons", async (page) => {
  const originalPercent = await getPc1Percent(page);
  await clickButton(page, "Edit points");
  assert.equal(await getRowCount(page), 600);
  assertClose(await getPc1Percent(page), originalPercent, 0.11);
  await clickButton(page, "Draw");
  await page.locator(INPUT_PLOT).focus();
  for (const key of ["ArrowUp", "Enter", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await waitUntilIdle(page);
  assert.equal(await getRowCount(page), 602);
});

pageTest("a drawing persists across another data set, a lesson's drawing and a reload", "#data=drawn", async (page) => {
  const getDrawingStatistics = async () => ({
    rowCount: await getRowCount(page),
    pc1Percent: await getPc1Percent(page),
  });
  await clickButton(page, "Clear");
  await dragPointer(page, INPUT_PLOT, [0.35, 0.5], [0.75, 0.3]);
  const expected = await getDrawingStatistics();
  for (const leaveDrawing of [
    () => selectOption(page, "Data set", "wine"),
    () => navigateToHash(page, "#lesson=rotation&step=5").then(() => navigateToHash(page, "#data=wine")),
    () => selectOption(page, "Data set", "wine").then(() => reloadPage(page)),
  ]) {
    await leaveDrawing();
    await selectOption(page, "Data set", "drawn");
    assert.deepEqual(await getDrawingStatistics(), expected);
  }
  await selectOption(page, "Data set", "moons");
  await clickButton(page, "Edit points");
  assert.equal(await getRowCount(page), 600);
});

pageTest(
  "dragging rotates the projection line, and the optimum appears only on request",
  "#data=cloud",
  async (page) => {
    await clickButton(page, "Turn a line");
    assert.match(await getCaption(page, "line-score"), /At 0° it keeps 49.1 %. The two always add up to 5.79/);
    assert.equal(await page.getByRole("button", { name: "Principal axes" }).getAttribute("aria-pressed"), "false");
    await dragPointer(page, INPUT_PLOT, [0.8, 0.45], [0.75, 0.12]);
    const caption = await getCaption(page, "line-score");
    const [, angle, retainedPercent] = caption.match(/At (\d+)° it keeps ([\d.]+)/).map(Number);
    assert.ok(angle > 30 && angle < 65 && retainedPercent > 75, caption);
    await clickButton(page, "Reveal the best");
    assert.equal(await getCaption(page, "line-angles"), "The maximum over all directions is 4.81.");
  },
);

pageTest(
  "dragging in the projection decodes a digit, which a reload restores",
  "#data=digits&show=decode",
  async (page) => {
    const getDecodedImage = () =>
      page.locator('[data-id="decoded-row"] canvas').evaluate((canvas) => canvas.toDataURL());
    const initialImage = await getDecodedImage();
    await dragPointer(page, "#projection .scatter", [0.4, 0.3], [0.55, 0.8]);
    const draggedImage = await getDecodedImage();
    assert.notEqual(draggedImage, initialImage);
    await waitForHash(page, /probe=/);
    await reloadPage(page);
    assert.equal(await getDecodedImage(), draggedImage);
  },
);

pageTest("decoded values are red when they exceed their means", "#data=iris&show=decode&probe=2,1", async (page) => {
  const colors = await page
    .locator('.card[data-id="decoded-row"] i')
    .evaluateAll((bars) => bars.map((bar) => bar.style.backgroundColor.match(/\d+/g).map(Number)));
  assert.equal(colors.filter(([red, , blue]) => red > blue).length, 4);
});
