// Export of the projection as SVG and PNG, and of a run as GIF.
import assert from "node:assert/strict";
import { generateLines } from "../../support/csv.js";
import { assertAllClose, assertClose, mean, sum } from "../../support/numbers.js";
import { clickButton, downloadFile, exportFile, selectOption, uploadFile } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION } from "../support/harness.js";
import { getStepLabel } from "../support/queries.js";
import { inspectSvg } from "../support/svg-inspector.js";

const pageTest = createPageTest();
const GROUP_COLORS = ["#0072b2", "#e69f00"];

const saveAndInspectSvg = async (page) => inspectSvg(page, await downloadFile(page, "Save SVG"));

/** Returns the squared Mahalanobis distance of `[x, y]` from the mean of `points`. */
function computeSquaredMahalanobis(points, [x, y]) {
  const meanX = mean(points.map((point) => point.x));
  const meanY = mean(points.map((point) => point.y));
  const computeMoment = (getTerm) =>
    sum(points.map((point) => getTerm(point.x - meanX, point.y - meanY))) / (points.length - 1);
  const varianceX = computeMoment((dx) => dx * dx);
  const varianceY = computeMoment((_, dy) => dy * dy);
  const covariance = computeMoment((dx, dy) => dx * dy);
  const dx = x - meanX;
  const dy = y - meanY;
  return (
    (varianceY * dx ** 2 - 2 * covariance * dx * dy + varianceX * dy ** 2) / (varianceX * varianceY - covariance ** 2)
  );
}

const parsePngHeader = (bytes) => ({
  width: bytes.readUInt32BE(16),
  height: bytes.readUInt32BE(20),
  pixelsPerMeter: bytes.readUInt32BE(bytes.indexOf("pHYs") + 4),
});

/** Runs in the page: returns the RGBA value of a PNG's pixel. */
async function readPixel({ base64, x, y }) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)])), -x, -y);
  return [...context.getImageData(0, 0, 1, 1).data];
}

/** Runs in the page: returns the sum of the channel values of each frame of a GIF. */
async function computeFrameChecksums(base64) {
  const decoder = new ImageDecoder({ data: Uint8Array.fromBase64(base64), type: "image/gif" });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const context = new OffscreenCanvas(960, 720).getContext("2d");
  const checksums = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    context.drawImage((await decoder.decode({ frameIndex })).image, 0, 0);
    checksums.push(context.getImageData(0, 0, 960, 720).data.reduce((total, value) => total + value));
  }
  return checksums;
}

pageTest(
  "a figure has the requested size, a light theme and SVG text on a dark, high-DPI screen",
  "#data=iris&shape=species&exclude=1-4&hide=biplot",
  async (page) => {
    await clickButton(page, "Export");
    await page.getByLabel("Width, mm").fill("90");
    await page.getByLabel("Height, mm").fill("80");
    await page.getByLabel("PNG, dpi").fill("600");
    await page.getByLabel("Type, pt").fill("7");
    const svgFile = await downloadFile(page, "Save SVG");
    const figure = await inspectSvg(page, svgFile);
    assert.equal(svgFile.name, "Iris-pca.svg");
    assert.partialDeepStrictEqual(figure, {
      width: "90mm",
      height: "80mm",
      background: "#ffffff",
      clippedTextCount: 0,
    });
    for (const tagName of ["foreignObject", "image", "script", "style"]) {
      assert.ok(!figure.tagNames.includes(tagName), `the SVG contains <${tagName}>`);
    }
    assert.match(
      figure.texts.join("|"),
      /PC1 \(92\.\d %\).*PC2 \(5\.\d %\).*setosa \(46\)\|versicolor \(50\)\|virginica \(50\).*Excluded 4 rows/,
    );
    assert.equal(figure.points.length, 146);
    assert.equal(new Set(figure.points.map(({ symbolPath, fill }) => symbolPath + fill)).size, 3);

    const { bytes } = await downloadFile(page, "Save PNG");
    assert.deepEqual(parsePngHeader(bytes), { width: 2126, height: 1890, pixelsPerMeter: 23622 });
    const { x, y, fill } = figure.points.at(-1);
    // SVG coordinates are CSS pixels, at 96 per inch, and the plot is offset by 4.67 of them.
    const toPngCoordinate = (coordinate) => ((coordinate + 4.67) * 600) / 96;
    const pixel = await page.evaluate(readPixel, {
      base64: bytes.toString("base64"),
      x: toPngCoordinate(x),
      y: toPngCoordinate(y),
    });
    assertAllClose(pixel.slice(0, 3), Buffer.from(fill.slice(1), "hex"), 30);
  },
  { colorScheme: "dark", viewport: { width: 900, height: 600 }, deviceScaleFactor: 2 },
);

pageTest(
  "group ellipses match R's quantiles for 3 and 50 points, hulls join points, and Flip x mirrors them",
  "#data=iris&exclude=4-50&hide=biplot",
  async (page) => {
    await clickButton(page, "Export");
    // From R: qchisq(0.95, 2), and 2 * (n - 1) / (n * (n - 2)) * qf(0.95, 2, n - 2) for n = 3 and 50.
    for (const { outline, squaredRadii, caption } of [
      { outline: "data", squaredRadii: [5.9915, 5.9915], caption: /cover 95 %/ },
      { outline: "mean", squaredRadii: [266, 0.13029], caption: /confidence regions for each group's mean/ },
    ]) {
      await selectOption(page, "Outlines", outline);
      const { points, groupOutlines, texts } = await saveAndInspectSvg(page);
      assert.match(texts.join(" "), caption);
      for (const [group, squaredRadius] of squaredRadii.entries()) {
        const groupPoints = points.filter(({ fill }) => fill === GROUP_COLORS[group]);
        for (const vertex of groupOutlines[group]) {
          assertClose(computeSquaredMahalanobis(groupPoints, vertex), squaredRadius, 0.03 * squaredRadius);
        }
      }
    }

    await selectOption(page, "Outlines", "hull");
    const original = await saveAndInspectSvg(page);
    for (const [x, y] of original.groupOutlines.flat()) {
      assert.ok(original.points.some((point) => Math.hypot(point.x - x, point.y - y) < 0.05));
    }
    await clickButton(page, "Flip x");
    const flipped = await saveAndInspectSvg(page);
    const xSums = original.points.map(({ x }, row) => x + flipped.points[row].x);
    assertClose(Math.min(...xSums), Math.max(...xSums), 0.05);
  },
);

pageTest("row labels are escaped and do not overlap, and omitted labels are counted", "", async (page) => {
  const markupName = "</text><script>&amp;";
  const formatRow = (row) =>
    row === 0 ? `${markupName},3,1` : `sample ${row},${Math.sin(row * row)},${Math.cos(row ** 3)}`;
  await uploadFile(page, "named.csv", `name,<b>a,b\n${generateLines(400, formatRow)}`);
  await clickButton(page, "Export");
  await clickButton(page, "Biplot", "#export");
  await selectOption(page, "Row names", "all");
  await page.getByLabel("Shade by density").check();
  const { texts, overlappingTextCount, tagNames, densityBandCount } = await saveAndInspectSvg(page);
  const labelCount = texts.filter((text) => text.startsWith("sample")).length + 1;
  assert.ok(texts.includes(markupName));
  assert.ok(!tagNames.includes("script"));
  assert.ok(labelCount > 15, `${labelCount} labels`);
  assert.equal(overlappingTextCount, 0);
  assert.equal(densityBandCount, 5);
  assert.equal(Number(texts.join(" ").match(/(\d+) names left out/)[1]), 400 - labelCount);
});

pageTest(
  "a recorded GIF has one frame per step, and recording preserves the current step",
  "#data=signals&data.size=200&method=ica",
  async (page) => {
    const stepLabel = await getStepLabel(page);
    const { bytes } = await exportFile(page, "Figure", "Record the run");
    const checksums = await page.evaluate(computeFrameChecksums, bytes.toString("base64"));
    assert.equal(`Step ${checksums.length - 1}`, stepLabel);
    assert.ok(new Set(checksums).size > 2);
    assert.equal(await getStepLabel(page), stepLabel);
  },
  REDUCED_MOTION,
);
