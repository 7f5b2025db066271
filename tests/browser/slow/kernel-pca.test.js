// Kernel PCA's defaults and presets, and the ground truth of the generated sets.
import assert from "node:assert/strict";
import { createUint32Generator } from "../../support/numbers.js";
import {
  clickButton,
  clickTab,
  navigateToHash,
  reloadPage,
  selectOption,
  setNumber,
  uploadFile,
} from "../support/actions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import { captureScreenshot, getAlert, getCaption, getHash } from "../support/queries.js";

const pageTest = createPageTest();

const getNumber = async (page, name) => Number(await page.getByRole("spinbutton", { name, exact: true }).inputValue());
const isPressed = async (page, name) =>
  (await page.getByRole("button", { name, exact: true }).getAttribute("aria-pressed")) === "true";
const getShapeRatio = async (page) => Number((await getCaption(page, "shape-distance")).match(/([\d.]+) times/)[1]);
const getTileHeadings = (page) => page.locator(".tile h3").allTextContents();

pageTest("the spiral and the roll open with pre-images that lie on the shape", "", async (page) => {
  for (const [link, maxRatio] of [
    ["data=spiral", 0.5],
    ["data=swiss-roll&data.noise=0.5", 0.7],
  ]) {
    await navigateToHash(page, `#${link}&method=kpca`);
    assert.ok(await isPressed(page, "Pre-images"), link);
    await clickTab(page, "Quality");
    assert.ok((await getShapeRatio(page)) < maxRatio, link);
  }
  const screenshot = await captureScreenshot(page, "#input");
  await clickButton(page, "True shape");
  assert.notEqual(await captureScreenshot(page, "#input"), screenshot);
});

pageTest(
  "a version 1 link keeps the general defaults, also after a reload",
  "#data=swiss-roll&method=kpca&v=1",
  async (page) => {
    for (let visit = 0; visit < 2; visit++) {
      // These are the defaults of the released page.
      assert.deepEqual([await getNumber(page, "Gamma"), await getNumber(page, "Components, m")], [0.00777, 10]);
      assert.equal(await isPressed(page, "Pre-images"), false);
      await reloadPage(page);
    }
    await page.getByRole("checkbox", { name: "Kernel PCA defaults for this set" }).check();
    await waitUntilIdle(page);
    assert.ok((await getNumber(page, "Components, m")) > 40);
  },
);

pageTest(
  "one click on either graph kernel unrolls the spiral",
  "#data=spiral&method=kpca&gamma=5&section=Quality",
  async (page) => {
    for (const kernel of ["geodesic", "diffusion"]) {
      await clickButton(page, `Unroll: ${kernel}`);
      assert.match(getHash(page), new RegExp(`method=kpca&kernel=${kernel}&section=`));
      const text = await page.locator('.card[data-id="true-position"] .body').textContent();
      assert.match(text, /KPC1\s*(0\.99\d|1\.000)/);
    }
  },
);

pageTest("tuning finds the noise level of an upload, and shows its pre-images", "", async (page) => {
  const nextUint32 = createUint32Generator(3);
  // Uniform noise with a standard deviation of 0.05.
  const sampleNoise = () => (nextUint32() / 2 ** 32 - 0.5) * 0.05 * Math.sqrt(12);
  const rows = Array.from({ length: 400 }, (_, row) =>
    [Math.cos(row), Math.sin(row), Math.sin(2 * row)].map((value) => value + sampleNoise()).join(),
  );
  await uploadFile(page, "loop.csv", ["a,b,c", ...rows].join("\n"));
  await selectOption(page, "Method", "kpca");
  await clickButton(page, "Tune for de-noising");
  const status = page.getByRole("group", { name: "Presets" }).getByRole("status");
  // Each column is standardized from a deviation of 0.71.
  const deviation = 0.71 * Number((await status.textContent()).match(/estimated at ([\d.]+\d)/)[1]);
  assert.ok(Math.abs(deviation - 0.05) < 0.01, String(deviation));
  assert.ok(await isPressed(page, "Pre-images"));
  await setNumber(page, "Gamma", 1.234);
  assert.equal(await status.textContent(), "");
});

pageTest(
  "a change of data during tuning discards its result without an error",
  "#data=swiss-roll&method=kpca",
  async (page) => {
    await page.getByRole("button", { name: "Tune for de-noising" }).click();
    await navigateToHash(page, "#data=parabola&method=kpca");
    assert.doesNotMatch(getHash(page), /gamma|rank/);
    assert.equal(await getAlert(page), "");
  },
);

pageTest(
  "a sweep of gamma names the panel that de-noises the spiral",
  "#data=spiral&method=kpca&compare=gamma",
  async (page) => {
    const labeledHeadings = (await getTileHeadings(page)).filter((heading) => heading.includes("("));
    assert.equal(labeledHeadings.length, 1);
    const gamma = Number(labeledHeadings[0].match(/^Gamma: ([\d.]+) \(de-noises best\)$/)[1]);
    assert.ok(gamma > 10 && gamma < 50);
    await selectOption(page, "Compare", "kernel");
    assert.match(
      (await getTileHeadings(page)).join("\n"),
      /^(Geodesic|Diffusion|Kernel: (Geodesic|Diffusion)).*unrolls best/m,
    );
  },
);
