// The scatter plots: axes, renderers, pointer gestures and the camera.
import assert from "node:assert/strict";
import { assertClose, mean } from "../support/numbers.js";
import { clickButton, dragThroughPixels, selectOption } from "./support/actions.js";
import { createPageTest, discardExpectedErrors, waitUntilIdle } from "./support/harness.js";
import { captureScreenshot, getAxisTitles } from "./support/queries.js";

const pageTest = createPageTest();
const SETOSA_RGB = [0, 114, 178];
const VERSICOLOR_RGB = [230, 159, 0];

const waitForNextFrame = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));

/** Runs in the page: returns the `[x, y]` of each pixel of a PNG whose channels are all within 30 of `rgb`. */
async function findImagePixels({ base64, rgb }) {
  const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const pixels = [];
  for (let index = 0; index < data.length / 4; index++) {
    const isMatch = rgb.every((value, channel) => Math.abs(data[4 * index + channel] - value) < 30);
    if (isMatch) pixels.push([index % image.width, Math.floor(index / image.width)]);
  }
  return pixels;
}

/** Returns the page coordinates of the pixels of a panel's plot whose color is close to `rgb`. */
async function findPixels(page, panelSelector, rgb) {
  const box = await page.locator(`${panelSelector} .scatter`).boundingBox();
  const pixels = await page.evaluate(findImagePixels, { base64: await captureScreenshot(page, panelSelector), rgb });
  return pixels.map(([x, y]) => [box.x + x, box.y + y]);
}

const computeCentroid = (pixels) => ({ x: mean(pixels.map(([x]) => x)), y: mean(pixels.map(([, y]) => y)) });

/** Returns the corners of the bounding box of `pixels`, enlarged by `margin` on each side. */
function computeBoundingCorners(pixels, margin) {
  const xs = pixels.map(([x]) => x);
  const ys = pixels.map(([, y]) => y);
  const left = Math.min(...xs) - margin;
  const right = Math.max(...xs) + margin;
  const top = Math.min(...ys) - margin;
  const bottom = Math.max(...ys) + margin;
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

pageTest("the axis menus select any columns in 1D, 2D and 3D", "", async (page) => {
  await selectOption(page, "Projection y axis", "3");
  assert.equal(await getAxisTitles(page), "Projection: PC1 (92.5 %), PC4 (0.5 %)");
  await clickButton(page, "3D", "#projection");
  assert.equal(await getAxisTitles(page), "Projection: PC1 (92.5 %), PC4 (0.5 %), PC2 (5.3 %)");
  await clickButton(page, "1D", "#projection");
  assert.equal(await getAxisTitles(page), "Projection: PC1 (92.5 %)");
  await clickButton(page, "Input");
  await clickButton(page, "2D", "#input");
  await selectOption(page, "Input space y axis", { label: "sepal width" });
  assert.equal(await getAxisTitles(page, "#input"), "Input space: sepal length, sepal width");
});

pageTest(
  "the software renderer draws the same points after WebGL loses its context",
  "?painter=webgl",
  async (page) => {
    const pointCanvas = page.locator("#projection [data-painter]");
    assert.equal(await pointCanvas.getAttribute("data-painter"), "webgl");
    const webglPixels = await findPixels(page, "#projection", SETOSA_RGB);
    await pointCanvas.evaluate((canvas) =>
      canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
    );
    await page.locator('#projection [data-painter="pixels"]').waitFor();
    const softwarePixels = await findPixels(page, "#projection", SETOSA_RGB);
    assert.ok(webglPixels.length > 500, `${webglPixels.length} pixels`);
    assertClose(webglPixels.length / softwarePixels.length, 1, 0.1, "the ratio of the pixel counts");
    const webglCentroid = computeCentroid(webglPixels);
    const softwareCentroid = computeCentroid(softwarePixels);
    assert.ok(Math.hypot(webglCentroid.x - softwareCentroid.x, webglCentroid.y - softwareCentroid.y) < 1);
    discardExpectedErrors(page, "CONTEXT_LOST_WEBGL");
  },
);

for (const renderer of ["pixels", "webgl"]) {
  pageTest(
    `hover and lasso affect both plots with the ${renderer} renderer`,
    `?painter=${renderer}#plots=both`,
    async (page) => {
      const setosaPixels = await findPixels(page, "#projection", SETOSA_RGB);
      await page.mouse.move(...setosaPixels[Math.floor(setosaPixels.length / 2)]);
      assert.match(
        await page.locator("#tooltip").innerText(),
        /species\s+setosa[\s\S]*petal length\s+1\.\d[\s\S]*PC1 \(92.5 %\)\s+−2\.\d+/,
      );
      assert.equal(await page.locator(".cursor .hovered").count(), 2);

      assert.ok((await findPixels(page, "#input", VERSICOLOR_RGB)).length > 20);
      await clickButton(page, "Lasso", "#projection");
      await dragThroughPixels(page, computeBoundingCorners(setosaPixels, 9), 4);
      await waitForNextFrame(page);
      assert.match(await page.locator("#selection .selected").innerText(), /^50 rows selected/);
      assert.equal((await findPixels(page, "#input", VERSICOLOR_RGB)).length, 0);
    },
  );
}

pageTest(
  "dragging, the wheel and arrow keys move each plot's camera, and Reset restores it",
  "#plots=both",
  async (page) => {
    for (const panelSelector of ["#input", "#projection"]) {
      const plot = page.locator(`${panelSelector} .scatter`);
      const getCentroid = async () => computeCentroid(await findPixels(page, panelSelector, SETOSA_RGB));
      const { x, y } = await plot.boundingBox();
      const startPosition = [x + 70, y + 20];
      const initialCentroid = await getCentroid();
      for (const moveCamera of [
        () => dragThroughPixels(page, [startPosition, [x + 110, y + 30]], 4),
        () => page.mouse.move(...startPosition).then(() => page.mouse.wheel(0, 200)),
        () => plot.press("ArrowRight"),
      ]) {
        await moveCamera();
        await waitForNextFrame(page);
        assert.notDeepEqual(await getCentroid(), initialCentroid);
        await clickButton(page, "Reset the view", panelSelector);
        await waitForNextFrame(page);
        assert.deepEqual(await getCentroid(), initialCentroid);
      }
    }
  },
);

pageTest("clicking a point shows the path to its pre-image", "#data=moons&method=kpca&show=path", async (page) => {
  // The second class of any data set has the color of versicolor.
  const secondClassPixels = await findPixels(page, "#input", VERSICOLOR_RGB);
  await page.mouse.click(...secondClassPixels[40]);
  await waitUntilIdle(page);
  assert.match(await page.locator("#input .caption").textContent(), /Row \d+ reaches its pre-image in \d+ steps?/);
});
